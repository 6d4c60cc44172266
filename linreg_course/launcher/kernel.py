"""What happens in the kernel when a chapter's cell fails. Only frontend/running.js switches it on."""

import re
import time
import traceback
from typing import Any

from linreg_course.catalogue import BY_NAME
from linreg_course.checker.feedback import Note
from linreg_course.checker.keyboard import advice_on_signs
from linreg_course.checker.kinds import Question
from linreg_course.checker.verdicts import checked_names
from linreg_course.shell import running_shell

from .names import SETS_A_CHOICE

SECONDS_FOR_RUN_ALL_TO_ARRIVE = 1
QUOTES = {
    "path": 'A file\'s name needs a straight quote at each end, as in `path = "my_file.csv"`. '
    "If the name includes folders, separate them with `/`.",
    "reading": 'Each word needs a straight quote at each end, as in `reading = {"sheet": "Sales"}`.',
    "study": 'Each column\'s name needs a straight quote at each end, as in `target="Price"`. '
    "Each line inside the brackets ends with a comma.",
    "new_rows": 'Each name needs a straight quote at each end, as in `new_rows = "tomorrow.csv"` '
    'or `new_rows = [{"area": 120}]`.',
    "new_reading": 'Each word needs a straight quote at each end, as in `new_reading = {"sheet": "Sales"}`.',
}

_forgotten: set[str] = set()


def watch_next_cell(one_of_many: bool) -> None:
    shell = running_shell()

    def after_the_cell(result: Any) -> None:
        shell.events.unregister("post_run_cell", after_the_cell)
        if result is None or result.success:
            return
        code = result.info.raw_cell
        error = result.error_before_exec or result.error_in_exec
        advice = " ".join(filter(None, [advice_on_signs(error), advice_on(error, code)]))
        if advice:
            Note("Tip.", advice).show()
        forget_choices(code, shell.user_ns)
        if one_of_many:
            # After an error, the kernel cancels only the cells that have reached it.
            time.sleep(SECONDS_FOR_RUN_ALL_TO_ARRIVE)

    shell.events.register("post_run_cell", after_the_cell)


def forget_choices(code: str, variables: dict[str, Any]) -> None:
    """Otherwise the cells below would go on with the file or the columns that were chosen before."""
    for name in SETS_A_CHOICE.findall(code):
        variables.pop(name, None)
        _forgotten.add(name)


def advice_on(error: BaseException, code: str) -> str | None:
    """Python reads a word without quotes as a variable, and its message then speaks of something else."""
    unknown_name = error.name if isinstance(error, NameError) else None
    statement = _failed_statement(error, code)
    choice = SETS_A_CHOICE.match(statement)
    if unknown_name in _forgotten:
        return f"The cell that sets `{unknown_name}` has failed. Correct it, and then run it again."
    if unknown_name and re.search(rf"\b{unknown_name}(\.\w+)+\(", statement):
        # A call such as datasets.Study(…) is no name of a file: the cells above have not been run.
        return None
    if choice:
        return QUOTES[choice[1]]
    is_question = any(isinstance(BY_NAME.get(name), Question) for name in checked_names(code))
    if is_question and statement.startswith("answer") and unknown_name and len(unknown_name) == 1:
        return f'Put the letter in quotes: `answer = "{unknown_name}"`. Without them, Python looks for a variable.'
    return None


def _failed_statement(error: BaseException, code: str) -> str:
    """The first line of the statement that failed. It is empty if the error came from inside a call."""
    lines = code.lstrip("\n").splitlines()  # IPython numbers the lines without the blank ones at the top
    if isinstance(error, SyntaxError):
        number = error.lineno
    elif isinstance(error, NameError | AttributeError):
        frame, number = list(traceback.walk_tb(error.__traceback__))[-1]
        if frame.f_globals.get("__name__") != "__main__" or frame.f_code.co_name != "<module>":
            return ""
    else:
        return ""
    starts = [line for line in lines[:number] if re.match(r"\w", line)]
    return starts[-1] if starts else ""
