"""The course's data: generated sets, small real sets, and a reader for your own table."""

from .real import ames, anscombe, cars, co2, example_file, penguins

__all__ = ["ames", "anscombe", "cars", "co2", "example_file", "penguins"]
