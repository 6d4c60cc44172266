"""The model-written answers in tests/answers, and a way to check one as its cell would.

`python tools/answer_sets.py FILE` prints the feedback on each answer of a set, and its time, as a line of JSON.
With `--quick` after the file, it searches for slips only in the answers that expect or forbid some words.
"""

import json
import linecache
import sys
import time
import tomllib
import traceback
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

import linreg_helpers as lh
from linreg_course.catalogue import BY_NAME
from linreg_course.checker.feedback import Feedback, unexplained
from linreg_course.checker.host import JUPYTER, use_host
from linreg_course.checker.kinds import Coding
from linreg_course.checker.trial import quietly
from linreg_helpers import datasets
from linreg_helpers.exercises import check

SETS = Path(__file__).resolve().parents[1] / "tests" / "answers"
_cell_numbers = count()


@dataclass
class Answer:
    exercise: str
    right: bool
    code: str
    cause: str = ""
    lines: list[int] = field(default_factory=list)  # where the mistake is
    says: str = ""  # words that the feedback must keep
    never: str = ""  # false advice that it must not give


def read_set(path: Path) -> list[Answer]:
    return [Answer(**answer) for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]]


def run_cell(code: str, **variables: Any) -> dict[str, Any]:
    """With a file name under which the checker finds the source."""
    file = f"<cell {next(_cell_numbers)}>"
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    namespace = {"__name__": "__main__", "np": np, "lh": lh, "datasets": datasets} | variables
    exec(compile(code, file, "exec"), namespace)
    return namespace


def feedback_on(answer: Answer) -> Feedback:
    name = answer.exercise if isinstance(BY_NAME[answer.exercise], Coding) else "answer"
    with quietly():
        try:
            given = run_cell(answer.code)[name]
        except Exception as error:
            own = [frame for frame in traceback.extract_tb(error.__traceback__) if "<cell" in frame.filename]
            place = f"line {own[-1].lineno}:  {own[-1].line}\n" if own else ""
            return unexplained(
                "The cell stopped before its check.", f"{place}{type(error).__name__}: {error}"
            )
        return check(answer.exercise, given)


if __name__ == "__main__":
    for each in read_set(Path(sys.argv[1])):
        searches = each.says or each.never or "--quick" not in sys.argv
        use_host(JUPYTER if searches else replace(JUPYTER, run_safely=lambda *_: None))
        start = time.perf_counter()
        feedback = feedback_on(each)
        facts = {"passed": feedback.passed, "text": feedback.text, "listing": feedback.listing}
        print(
            json.dumps({"cause": each.cause, **facts, "seconds": round(time.perf_counter() - start, 2)}),
            flush=True,
        )
