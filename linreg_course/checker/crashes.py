"""Python's commonest error messages, in words that a beginner can act on."""

import inspect
import re
from difflib import get_close_matches

import numpy as np

from linreg_course.catalogue import BY_CHAPTER
from linreg_helpers.errors import InputError

from .host import current_host
from .kinds import Coding, Function

UNFINISHED = "There is still a `...` to replace, in your function or in one that it calls."
ERROR_ADVICE = {
    "^UnboundLocalError": "A variable is used before any line has given it a value.",
    "^RecursionError": "Your function calls itself, again and again, and never returns.",
    "NoneType": "A value is `None`, as comes from `shuffle`, `append`, `sort` or a function with no `return`.",
    "^TypeError.*ellipsis": UNFINISHED,
    r"^TypeError.*(xor|for \^)": "In Python, a power is written `x ** 2`. The sign `^` means something else.",
    "^TypeError.*(int|float|float64|ndarray)' object is not callable": (
        "Round brackets follow a number or an array. To multiply, write `*`; to pick an element, use `[ ]`."
    ),
    "^TypeError.*function_or_method": "A method needs brackets to run: `x.mean()`, not `x.mean`.",
    "^IndexError.*(must be of integer|only integers)|^TypeError.*(indices must be|as an integer)": (
        "A row number or a count must be a whole number, and yours is not."
    ),
    "scalar variable|too many indices|(float|int)[0-9]*' (object )?(is not subs|is not iter|has no len)": (
        "A value has fewer dimensions than your code expects. Print its `np.shape(…)`."
    ),
    "multiply sequence|operand.*'list'|concatenate list|'list' object has no": (
        "A plain list or tuple cannot do arithmetic. Turn it into an array with `np.array(…)`."
    ),
    "Cannot interpret .* as a data type": "A shape is one argument, in brackets of its own: `np.zeros((n, d))`.",
    "same number of dimensions": "A flat array cannot be joined to a table in this way. `np.column_stack` can do it.",
    "^TypeError.*missing [0-9]+ required": "A call lacks an argument. A method also needs an object before its dot.",
    "inhomogeneous": "Arrays of different lengths cannot be the rows of one table. To join them, use `np.concatenate`.",
    "element with a sequence|arrays can be converted": "A whole array stands where one number is needed.",
    "^IndexError.*out of (bounds|range)": "An index is past the end. With n elements, they run from 0 to n − 1.",
    "^TypeError.*bitwise": "`|` and `&` are worked out before `<` and `>`. Put each comparison in brackets.",
    "^ValueError.*(matmul|not aligned)": (
        "In `A @ B`, the last size of A must equal the first of B. Check the order, and whether a `.T` is missing."
    ),
    "^ValueError.*(broadcast|concatenation)": "Two shapes do not fit together. Print each array's `.shape`.",
    "^ValueError.*values to unpack": "There are more or fewer values than names to the left of the `=`.",
    "^ValueError.*truth value": (
        "`if`, `and`, `or`, `not` and `max` handle one number at a time. "
        "For arrays, use `np.where`, `&`, `|`, `~` and `np.maximum`."
    ),
}


def explain_crash(exercise: Coding, function: Function, error: BaseException) -> str | None:
    names = list(inspect.signature(exercise.reference).parameters)
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        return f"Your function must take these arguments, in this order: `{', '.join(names)}`."
    except ValueError:  # a built-in function has no signature to read
        pass
    if isinstance(error, InputError):
        return "A course function could not use what your code gave it."
    if type(error) is NameError and error.name:
        return _unknown_name(exercise, error.name, getattr(function, "__code__", None))
    return advice_on(error)


def advice_on(error: BaseException) -> str | None:
    said = f"{type(error).__name__}: {error}"
    return next((advice for pattern, advice in ERROR_ADVICE.items() if re.search(pattern, said)), None)


def _unknown_name(exercise: Coding, name: str, code: object) -> str:
    known = [*getattr(code, "co_varnames", ()), *getattr(code, "co_cellvars", ())]
    for chapter, exercises in BY_CHAPTER.items():
        if name in [other.name for other in exercises if isinstance(other, Coding)]:
            if exercise in exercises:
                return current_host().define_first.format(name=name)
            return (
                f"`{name}` is a function from chapter {chapter}, and notebooks do not share their functions. "
                "Copy it into this cell, above your code."
            )
    for first in known:
        second = name.removeprefix(first)
        if name.startswith(first) and second in known:
            return f"Python reads `{name}` as one name. To multiply, write `{first} * {second}`."
    if name in ("np", "lh", "torch", "math", "random"):
        return current_host().import_first.format(name=name)
    if name in ("n", "m", "N"):
        return f"Python does not know `{name}` until you set it. For the number of samples, use `len`."
    if callable(getattr(np, name, None)):
        return f"`{name}` is NumPy's: put `np.` before it."
    near = [other for other in known if other.lower() == name.lower()] or get_close_matches(name, known, n=1)
    guess = f" Did you mean `{near[0]}`?" if near else ""
    return f"`{name}` is not one of your function's arguments, and no line sets it.{guess}"
