"""Find the wrong line by trying small edits of the learner's code. A slip is named only if undoing it works."""

import ast
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import combinations, islice, pairwise

from ..inputs.trial import quietly
from .edits import KINDS, Edit
from .grading import Grader
from .kinds import Coding, Function
from .program import Program, program_of

MOST_SECONDS, NEAREST = 0.7, 16
ADDED = ("missing", "term")  # many additions fit by luck
Change = tuple[Edit, ...]


def find_slips(exercise: Coding, function: Function, already_named: bool = False) -> str | None:
    """Words for the one or two slips whose undoing makes the function right, if there is time to find them."""
    deadline, program, solution = (
        time.monotonic() + MOST_SECONDS,
        program_of(function),
        program_of(exercise.reference),
    )
    if not (program and solution):
        return None
    search = Search(program, Grader(exercise), solution.tokens(), deadline)
    with quietly(), suppress(TimeoutError):
        search.one_slip()
        if not (search.repairs or already_named):
            search.two_slips()
    # One slip can often be hidden by a second, elsewhere. The true repair is the one most like the solution.
    best = min(
        search.repairs, key=lambda c: search.distance(c) + 2 * sum(e.kind in ADDED for e in c), default=()
    )
    if already_named and search.distance(best) > search.distance(()):
        return None
    return "\n".join(_in_words(program, best)) or None


@dataclass
class Search:
    program: Program
    grader: Grader
    solution: Counter[str]
    deadline: float
    repairs: list[Change] = field(default_factory=list)
    misses: dict[float, Change] = field(default_factory=dict)  # equal marks come from equal results

    def one_slip(self) -> None:
        """A slip that was made twice, such as a sum for a mean in both `dw` and `db`, counts once."""
        singles, alike = self.program.edits(), defaultdict(list)
        for edit in singles:
            if edit.kind not in ADDED or edit.kind == "missing" and not isinstance(edit.at, ast.Name):
                alike[edit.gist()].append(edit)
        twins = [pair for same in alike.values() for pair in pairwise(same)]
        common = [(edit,) for edit in singles if edit.kind != "term"]
        self.misses[self._mark(())] = ()
        for change in [*common, *twins]:
            self._try(change)
        for edit in singles[len(common) :] if not self.repairs else ():
            self._try((edit,))

    def two_slips(self) -> None:
        """There is no time for every pair, so start from the edits that came nearest."""
        nearest = [
            self.misses[mark] for mark in sorted(self.misses, reverse=True) if mark and self.misses[mark]
        ]
        for first, second in combinations(nearest[:NEAREST], 2):
            self._try(first + second)
        for first in nearest:
            if self.repairs:
                return
            with _made(first):
                seconds = [edit for edit in self.program.edits() if edit.kind != "term"]
                self.repairs += [
                    (*first, edit) for edit in islice((e for e in seconds if self._mark((e,)) == 1), 1)
                ]

    def distance(self, change: Change) -> int:
        with _made(change):
            tokens = self.program.tokens()
        return (tokens - self.solution).total() + (self.solution - tokens).total()

    def _try(self, change: Change) -> None:
        if (mark := self._mark(change)) < 1:
            self.misses.setdefault(mark, change)
        elif len(change) == 1 or all(
            self._mark(fewer) < 1 for fewer in combinations(change, len(change) - 1)
        ):
            self.repairs.append(change)

    def _mark(self, change: Change) -> float:
        if time.monotonic() > self.deadline:
            raise TimeoutError
        try:
            with _made(change):
                return self.grader.mark(self.program.function())
        except Exception:  # it cannot be defined, as when a `break` is moved out of its loop
            return 0


@contextmanager
def _made(change: Change) -> Iterator[None]:
    with ExitStack() as stack:
        for edit in change:
            stack.enter_context(edit.made())
        yield


def _in_words(program: Program, change: Change) -> Iterator[str]:
    owners = {node: name for name, tree in program.trees.items() for node in ast.walk(tree)}
    twins = defaultdict(list)
    for edit in sorted(change, key=lambda edit: (edit.at.lineno, edit.at.col_offset)):
        twins[edit.gist()].append(edit)
    for edit, *others in twins.values():
        name, number = owners.get(edit.at) or owners[change[0].at], edit.at.lineno
        where = "" if name == next(iter(program.trees)) else f" (in `{name}`)"
        line = program.lines[name][number - 1]
        # After a first edit, a piece of the tree may show that edit. The learner's own text never does.
        piece = ast.get_source_segment("".join(program.lines[name]), edit.at) or line
        line, piece = (" ".join(text.split()).replace("`", "'") for text in (line, piece))
        again = "".join(
            " That line has the same mistake twice." if n == number else f" The same mistake is in line {n}."
            for n in sorted({other.at.lineno for other in others})
        )
        yield f"Look at line {number}{where}, `{line}`: {KINDS[edit.kind].format(piece)}{again}"
