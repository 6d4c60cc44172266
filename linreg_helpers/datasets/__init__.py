"""The course's data: generated sets, small real sets, and a reader for your own table."""

from importlib import import_module
from typing import Any

from .columns import SETS, arrays
from .generated import noisy_wave, toy_houses, two_scales

# These need pandas, and so are imported on first use: the rest works with NumPy alone.
_MODULE_OF = {
    **dict.fromkeys([*SETS, "example_file", "untidy_file"], ".real"),
    "concrete_project": ".sealed",
    "peek_table": "linreg_course.tables",
    "read_table": "linreg_course.tables",
    "Study": "linreg_course.study.study",  # not words
    "prepare": "linreg_course.study.prepared",
    "load_model": "linreg_course.study.model_file",
}
__all__ = ["arrays", "noisy_wave", "toy_houses", "two_scales", *_MODULE_OF]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"datasets has no {name!r}. It has: {', '.join(__all__)}.")
    return getattr(import_module(_MODULE_OF[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
