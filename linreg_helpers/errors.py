"""How a mistake looks in a notebook: one sentence, and Run All stops there."""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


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


def explained(call: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a call whose arguments go on to pandas or matplotlib, which would complain from far inside."""

    @wraps(call)
    def call_or_explain(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return call(*args, **kwargs)
        except InputError:
            raise
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            names = ", ".join(name for name in inspect.signature(call).parameters if name != "self")
            raise InputError(
                f"{call.__qualname__.removesuffix('.__init__')}({names}) could not use what it was given. "
                f"Check each argument. ({type(error).__name__}: {error!s:.200})"
            ).with_traceback(error.__traceback__) from error

    return call_or_explain


def running_shell() -> Any:
    """IPython's, or None. It is looked up and not imported, so that NumPy alone is enough."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
