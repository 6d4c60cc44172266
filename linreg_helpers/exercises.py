"""Exercises that name your mistake: check(name, answer), hint(name), solution(name), progress()."""

from linreg_course.exercises import check, hint, progress, solution

__all__ = ["check", "hint", "progress", "solution"]
