"""A short message, for a call whose arguments a library refuses."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from linreg_helpers.errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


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
                f"{call.__name__}({names}) stopped with {type(error).__name__}: {error!s:.200}\n"
                "Check each argument. If they are all right, the fault is in the course, and not in your code."
            ).with_traceback(error.__traceback__) from error

    return call_or_explain
