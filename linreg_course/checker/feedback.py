"""Messages to the learner, as HTML in a notebook and as plain text anywhere."""

import re
from dataclasses import dataclass
from html import escape
from typing import Any

from linreg_course.shell import running_shell

from .host import current_host

GREEN, RED, GREY = "#009e73", "#d55e00", "#888888"


@dataclass(repr=False)
class Note:
    """`text` is ours, with `code` in backticks. `listing` may come from the learner, and stays verbatim."""

    title: str
    text: str = ""
    listing: str = ""
    colour: str = GREY

    def show(self, **options: Any) -> None:
        """The options go to IPython's `display`."""
        self._options = options
        self._shown_in = _current_run()
        current_host().show(self.as_html(), repr(self), **options)

    def _ipython_display_(self) -> None:
        # It has shown itself already; being the cell's last line must not show it twice.
        if getattr(self, "_shown_in", None) != _current_run():
            self.show(**getattr(self, "_options", {}))

    def as_html(self) -> str:
        # No text colour and no background: those come from the theme, light or dark.
        text = re.sub("`([^`]+)`", r"<code>\1</code>", escape(self.text)).replace("\n", "<br>")
        listing = f'<pre style="margin:0.5em 0 0;white-space:pre-wrap">{escape(self.listing)}</pre>'
        return (
            f'<div class="feedback mathjax_ignore" style="border-left:4px solid {self.colour};'
            f'padding:0.3em 0.8em;line-height:1.5;max-width:62em"><b>{escape(self.title)}</b> {text}'
            f"{listing if self.listing else ''}</div>"
        )

    def __repr__(self) -> str:
        return f"{self.title} {self.text}\n{self.listing}".strip()


@dataclass(repr=False)
class Feedback(Note):
    """The outcome of a check. `mistake` names what went wrong, or is None when nothing is known for sure."""

    passed: bool = False
    attempted: bool = True
    afresh: bool = False  # the starting code is back, so earlier verdicts no longer count
    mistake: str | None = None


def correct(why: str) -> Feedback:
    return Feedback("✓ Correct.", why, colour=GREEN, passed=True)


def not_attempted(advice: str) -> Feedback:
    return Feedback("○ Not attempted yet.", advice, attempted=False, afresh=True)


def not_checked(reason: str) -> Feedback:
    return Feedback("○ Not checked.", reason, attempted=False)


def wrong(mistake: str, listing: str = "") -> Feedback:
    return Feedback("✗ Not yet.", mistake, listing, RED, mistake=mistake)


def unexplained(text: str, listing: str = "") -> Feedback:
    return Feedback("✗ Not yet.", text, listing, RED)


def _current_run() -> int | None:
    shell = running_shell()
    return shell.execution_count if shell else None
