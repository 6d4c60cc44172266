"""Python's commonest error messages, in words that a beginner can act on."""

import inspect
import re

from ..inputs.errors import InputError
from .kinds import Function

UNFINISHED = "There is still a `...` to replace, in your function or in one that it calls."
ERROR_ADVICE = {
    "^UnboundLocalError": "A variable is used before it has a value. Give it a starting value inside the function.",
    "^NameError: name '(mean|sqrt|std|sign|maximum|zeros|ones)'": "That function is NumPy's: put `np.` before it.",
    "^NameError: name 'n'": "Python does not know `n` until you set it, for example with `n = len(y)`.",
    "^NameError": "Your code uses a name that Python does not know. Check its spelling, and run the cells above.",
    "^TypeError.*ellipsis": UNFINISHED,
    r"^TypeError.*(xor|for \^)": "In Python, a power is written `e ** 2`. The sign `^` means something else.",
    "^TypeError.*(int|float|float64|ndarray)' object is not callable": (
        "Round brackets follow a number or an array. To multiply, write `*`; to pick an element, use `[ ]`."
    ),
    "^TypeError.*function_or_method": "A method needs brackets to run: `x.mean()`, not `x.mean`.",
    "^IndexError.*(must be of integer|only integers)": "Only whole numbers can pick rows, and yours are decimals.",
    "^TypeError.*bitwise": "`|` and `&` are worked out before `<` and `>`. Put each comparison in brackets.",
    "^ValueError.*(matmul|not aligned)": (
        "In `A @ B`, the last size of A must equal the first of B. Check the order, and whether a `.T` is missing."
    ),
    "^ValueError.*(broadcast|concatenation)": "Two shapes do not fit together. Print each array's `.shape`.",
    "^ValueError.*values to unpack": "There are more or fewer values than names to the left of the `=`.",
    "^ValueError.*truth value": (
        "`if`, `and`, `or` and `max` handle one number at a time. For arrays, use `np.where`, `&`, `|`, `np.maximum`."
    ),
}


def explain_crash(function: Function, error: BaseException, names: list[str]) -> str:
    try:
        inspect.signature(function).bind(*names)
    except TypeError:
        return f"Your function must take these arguments, in this order: `{', '.join(names)}`."
    except ValueError:  # a built-in function has no signature to read
        pass
    if isinstance(error, InputError):
        return "A course function could not use what your code gave it:"
    said = f"{type(error).__name__}: {error}"
    return next(
        (advice for pattern, advice in ERROR_ADVICE.items() if re.search(pattern, said)),
        "Your code stopped with an error:",
    )
