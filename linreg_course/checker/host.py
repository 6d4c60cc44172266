"""Where the checker is running. It is Jupyter, unless the site has called `use_host` with its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from linreg_course.shell import running_shell

from .isolation import in_another_process


@dataclass(frozen=True)
class Host:
    # Takes a note as HTML and as text, and options for IPython's `display`.
    show: Callable[..., None]
    # Takes a function that may hang or fill the memory, and its arguments. Gives its result, or None.
    run_safely: Callable[..., Any]

    # The sentences that tell a learner to do something. {name} is an exercise's, a function's or a library's.
    edit_the_function: str
    fill_in_the_code: str
    fill_in_the_answer: str
    go_step_by_step: str
    ask_for_next_hint: str
    ask_for_solution: str
    define_first: str
    import_first: str
    write_step_first: str
    look_up_progress: str = ""  # from a host that has no saved notebooks for `progress` to read


def _show_in_notebook(html: str, text: str, **options: Any) -> None:
    if running_shell() is None:
        print(text)
        return
    from IPython.display import display

    display({"text/html": html, "text/plain": text}, raw=True, **options)


JUPYTER = Host(
    show=_show_in_notebook,
    run_safely=in_another_process,
    edit_the_function="Edit the function, then run the cell again.",
    fill_in_the_code="Replace each `...` with your code, then run the cell again.",
    fill_in_the_answer="Replace the `...` with your answer, then run the cell again.",
    go_step_by_step='Go through it one step at a time, or ask for `hint("{name}")`.',
    ask_for_next_hint="Run this again for another.",
    ask_for_solution='Still stuck? Try `solution("{name}")`.',
    define_first="`{name}` is not defined yet. Run its exercise cell first.",
    import_first="`{name}` is not imported. Run the cell that imports it, or add an `import` line.",
    write_step_first=(
        "Your step function is not written yet. Write it above, run its cell, and then run this one again."
    ),
)
_host = JUPYTER


def current_host() -> Host:
    return _host


def use_host(host: Host) -> None:
    global _host
    _host = host
