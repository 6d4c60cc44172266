"""The course's data: generated sets, small real sets, and a reader for your own table."""

from .generated import noisy_wave, toy_houses, true_wave, two_scales
from .real import ames, anscombe, cars, co2, example_file, penguins
from .table import peek_table, read_table

__all__ = [
    "peek_table",
    "read_table",
    "ames",
    "anscombe",
    "cars",
    "co2",
    "example_file",
    "noisy_wave",
    "penguins",
    "toy_houses",
    "true_wave",
    "two_scales",
]
