"""Find the wrong line by trying small edits of the learner's code. A slip is named only if undoing it works."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, islice, pairwise, product

from linreg_course.catalogue import BY_NAME

from .edits import KINDS, Edit
from .grading import Grader, is_right
from .grafts import grafts
from .host import current_host
from .kinds import Coding, Function
from .program import Program, program_of
from .trial import quietly

MOST_TRIES, NEAREST, MOST_SIMILAR = 6000, 24, 50
ADDED = ("missing", "term")  # many additions fit by luck
CERTAIN = ("lost", "uncalled", "shared", "copy", "overwrite", "restart", "forget")  # these do not fit by luck
Change = tuple[Edit, ...]


class OutOfTries(Exception):
    pass


def find_slips(exercise: Coding, function: Function, already_named: bool = False) -> str | None:
    """Words for the one or two slips whose undoing makes the function right."""
    program = program_of(function)
    if not program:
        return None
    for name in list(program.trees)[1:]:
        own_exercise = BY_NAME.get(name)
        if isinstance(own_exercise, Coding) and is_right(own_exercise, program.namespace[name]):
            program.sound.add(name)
    return current_host().run_safely(
        search_for_slips, exercise.name, program.without_functions(), already_named
    )


def search_for_slips(name: str, program: Program, already_named: bool) -> str | None:
    exercise = BY_NAME[name]
    assert isinstance(exercise, Coding)
    solution = program_of(exercise.reference)
    assert solution
    search = Search(program, Grader(exercise), solution)
    with quietly():
        try:
            search.one_slip()
            if not (search.repairs or already_named):
                search.one_value()
        except OutOfTries:
            return None  # an edit that was not tried may be the true one
        if not (search.repairs or already_named):
            with suppress(OutOfTries):
                search.two_slips()
    best = min(
        search.without_additions() if already_named else search.repairs, key=search.implausibility, default=()
    )
    # Beside a sentence that gives the cause, a line is worth naming only if no other line could be meant.
    lines = {min(edit.at.lineno for edit in change) for change in search.without_additions()}
    is_nearer = search.distance(best) < search.distance(()) or search.tokens(best) == search.tokens(())
    is_certain = all(edit.kind in CERTAIN for edit in best)
    if already_named and not (is_certain or (len(lines) == 1 and is_nearer)):
        return None
    return "\n".join(_report(search, best, already_named)) or None


def _report(search: "Search", best: Change, already_named: bool) -> Iterator[str]:
    own_nodes = {node for tree in search.program.trees.values() for node in ast.walk(tree)}
    if any(edit.at not in own_nodes for edit in best):  # the second edit changed what the first had put in
        best = tuple(replace(edit, kind="value") for edit in best if edit.at in own_nodes)
    # A missing step can be added in many places, and beside another slip only one place has been tried.
    named = tuple(edit for edit in best if edit.kind not in ADDED) or best
    yield from _in_words(search.program, named)
    if len(named) < len(best):
        yield "That alone is not enough: a second change is needed."
    elif len(best) == 1 and not already_named:
        lines = {change[0].at.lineno for change in search.without_additions() if len(change) == 1} - {
            best[0].at.lineno
        }
        numbers = ", ".join(map(str, sorted(lines)))
        if len(lines) == 1:
            yield f"A change in line {numbers} would also mend it."
        elif lines:
            yield f"A change in any one of the lines {numbers} would also mend it."


@dataclass
class Search:
    program: Program
    grader: Grader
    solution: Program
    tries: int = 0
    tried: list[Change] = field(default_factory=list)  # one slip at a time
    repairs: list[Change] = field(default_factory=list)
    misses: dict[float, Change] = field(
        default_factory=dict
    )  # by score, as equal scores come from equal results

    def one_slip(self) -> None:
        """A slip that was made twice, such as a sum for a mean in both `dw` and `db`, counts once."""
        singles, alike = self.program.edits(), defaultdict(list)
        for edit in singles:
            if edit.kind not in ADDED or edit.kind == "missing" and not isinstance(edit.at, ast.Name):
                alike[edit.signature()].append(edit)
        twins = [pair for same in alike.values() for pair in pairwise(same)]
        changes: list[Change] = [*((edit,) for edit in singles), *twins]
        self.misses[self._mark(())] = ()
        for change in sorted(changes, key=lambda change: list(KINDS).index(change[0].kind)):
            if change[0].kind == "term" and self.repairs:
                return
            self._try(change)
            self.tried.append(change)

    def one_value(self) -> None:
        function, solution = (next(iter(each.trees.values())) for each in (self.program, self.solution))
        if isinstance(function, ast.FunctionDef) and len(self.program.trees) == 1:
            working = (edit for edit in grafts(function, solution) if self._mark((edit,)) == 1)
            self.repairs += [(edit,) for edit in islice(working, 1)]

    def two_slips(self) -> None:
        """There are too many pairs to try, so start from the edits whose results or code came nearest."""
        nearest = [
            self.misses[mark] for mark in sorted(self.misses, reverse=True) if mark and self.misses[mark]
        ]
        most_similar = sorted(self.tried, key=self.implausibility)[:MOST_SIMILAR]
        for first, second in [*combinations(nearest[:NEAREST], 2), *product(nearest[:NEAREST], most_similar)]:
            self._try(first + second)
        for first in nearest:
            if self.repairs:
                return
            with _made(first):
                seconds = [edit for edit in self.program.edits() if edit.kind not in ADDED]
                working = (edit for edit in seconds if self._mark((edit,)) == 1)
                self.repairs += [(*first, edit) for edit in islice(working, 1)]

    def tokens(self, change: Change) -> Counter[str]:
        with _made(change):
            return self.program.tokens()

    def distance(self, change: Change) -> int:
        """How many words and signs the changed code and the solution do not share."""
        tokens = self.tokens(change)
        return (tokens - self._solutions_tokens).total() + (self._solutions_tokens - tokens).total()

    @cached_property
    def _solutions_tokens(self) -> Counter[str]:
        return self.solution.tokens()

    def implausibility(self, change: Change) -> tuple[int, int]:
        """A slip can often be hidden by a second, elsewhere. The true repair is the one most like the solution."""
        added_on_lines = [edit.at.lineno for edit in change if edit.kind in ADDED]
        # Between equals, what is missing is most often a last step.
        return self.distance(change) + 2 * len(added_on_lines), -sum(added_on_lines)

    def without_additions(self) -> list[Change]:
        """The repairs that add nothing, if there are any."""
        return [change for change in self.repairs if change[0].kind not in ADDED] or self.repairs

    def _try(self, change: Change) -> None:
        mark = self._mark(change)
        if mark < 1:
            self.misses.setdefault(mark, change)
        elif len(change) == 1 or all(
            self._mark(fewer) < 1 for fewer in combinations(change, len(change) - 1)
        ):
            self.repairs.append(change)

    def _mark(self, change: Change) -> float:
        self.tries += 1
        if self.tries > MOST_TRIES:
            raise OutOfTries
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
        twins[edit.signature()].append(edit)
    for edit, *others in twins.values():
        name, number = owners[edit.at], edit.at.lineno
        line = program.lines[name][number - 1]
        # After a first edit, a piece of the tree may show that edit. The learner's own text never does.
        piece = ast.get_source_segment("".join(program.lines[name]), edit.at) or line
        line, piece = (" ".join(text.split()).replace("`", "'") for text in (line, piece))
        sentences = [KINDS[edit.kind].format(number=number, line=line, piece=piece)]
        if name != next(iter(program.trees)):
            sentences.append(f"That line is in `{name}`.")
        for other_number in sorted({other.at.lineno for other in others}):
            if other_number == number:
                sentences.append("That line needs the same change twice.")
            else:
                sentences.append(f"Line {other_number} needs the same change.")
        yield " ".join(sentences)
