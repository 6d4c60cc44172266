"""The course's data: generated sets, small real sets, and a reader for your own table."""

from .encoder import Encoder
from .generated import noisy_wave, toy_houses, two_scales
from .prepared import prepare
from .real import ames, anscombe, cars, co2, example_file, penguins
from .study import Study
from .table import peek_table, read_table

__all__ = [
    "Encoder",
    "Study",
    "ames",
    "anscombe",
    "cars",
    "co2",
    "example_file",
    "noisy_wave",
    "peek_table",
    "penguins",
    "prepare",
    "read_table",
    "toy_houses",
    "two_scales",
]
