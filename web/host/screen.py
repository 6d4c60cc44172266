"""What a cell shows, collected in the form of a notebook's outputs."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from typing import Any

Output = dict[str, Any]
MOST_PRINTED = 10_000


class Outputs(StringIO):
    """Takes the place of the screen, and keeps printed text and notes in their order."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Output] = []
        self._room = MOST_PRINTED

    def write(self, text: str) -> int:
        if text and self._room > 0:
            if not self.shown or self.shown[-1]["output_type"] != "stream":
                self.shown.append({"output_type": "stream", "name": "stdout", "text": ""})
            self.shown[-1]["text"] += text[: self._room]
            if len(text) >= self._room:
                self.shown[-1]["text"] += "\n… and more\n"
            self._room -= len(text)
        return len(text)


def show(html: str, text: str, metadata: Output | None = None) -> None:
    if isinstance(sys.stdout, Outputs):
        data = {"text/html": html, "text/plain": text}
        sys.stdout.shown.append({"output_type": "display_data", "data": data, "metadata": metadata or {}})


@contextmanager
def collected() -> Iterator[list[Output]]:
    # A warning is shown once for each place, and each run is to show it afresh.
    with redirect_stdout(Outputs()) as outputs, redirect_stderr(outputs), warnings.catch_warnings():
        yield outputs.shown
