"""How a mistake looks in a notebook: one sentence, and Run All stops there."""

import traceback


class InputError(ValueError):
    """A course call was given something that it cannot use. The message says what to do."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback through the course's files."""
        places = [
            f"    line {number}:  {summary.line}"
            for (frame, number), summary in zip(
                traceback.walk_tb(self.__traceback__), traceback.extract_tb(self.__traceback__), strict=True
            )
            if frame.f_globals.get("__name__") == "__main__"
        ]
        return [str(self), *places[-1:]]
