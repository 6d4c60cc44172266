"""Whether a table suits its study. Where it may not, the learner is told or asked before anything is fitted."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from linreg_course.tables.dates import read_dates
from linreg_course.tables.options import Options
from linreg_helpers.errors import InputError

from .study import Study, as_code
from .terms import DAY, as_written

FEWEST_ROWS = 14  # leaves two rows each to validate and to test
YEARS = (1700, 2200)  # any four digits can be read as a year, but 1001, 1002, … only number the rows


def check_size(study: Study, table: pd.DataFrame) -> None:
    if len(table) < FEWEST_ROWS:
        raise InputError(
            f"There are only {len(table)} usable rows. It takes at least {FEWEST_ROWS} to train, validate "
            "and test, and a few dozen before the scores mean much."
        )
    if study.split_by and table[study.split_by].nunique() < 3:
        raise InputError(
            f"{study.split_by!r} has fewer than three different values, and training, validation and test "
            "each need their own. Split by a finer column, or use a random split."
        )


def check_logs(study: Study, table: pd.DataFrame) -> None:
    possible = [name for name in study.logs if table[name].min() > 0]
    for name in study.logs:
        if name not in possible:
            bad = table[name][table[name] <= 0]
            raise InputError(
                f"{name!r} is {bad.iloc[0]:g} in row {bad.index[0]}, and only positive numbers have a logarithm. "
                f"If that value is right, change the study to:  logs={as_code(possible)}"
            )


def check_target(study: Study, table: pd.DataFrame) -> None:
    y = table[study.target]
    if y.nunique() == 2:
        raise InputError(
            f"{study.target!r} is always {as_written(y.min())} or {as_written(y.max())}. A choice between two "
            "outcomes needs logistic regression, which chapter 17 teaches. scikit-learn has it as "
            "LogisticRegression. A straight line can predict values beyond both, and its ranges would mislead."
        )
    if y.min() in (0, 1) and y.max() > 1 and (y % 1 == 0).all():
        print(
            f"{study.target!r} holds whole numbers from {y.min():g} up. If it is a count, Poisson regression is "
            "the usual model (PoissonRegressor in scikit-learn): it never predicts less than 0."
        )


def find_series(study: Study, table: pd.DataFrame) -> list[str]:
    """What says whose row it is: `series`, or else the categories, if they tell apart the rows of each time."""
    if study.series:
        return [study.series]
    if study.split != "time" or not table.duplicated(study.split_by).any():
        return []
    if table.duplicated([study.split_by, *study.categories]).any():
        return []
    names = ", ".join(study.categories)
    if len(study.categories) == 1:
        print(f"Rows with the same {names} count as one series, as they never share a time.")
    else:
        print(f"Rows with the same values in all of {names} count as one series, as they never share a time.")
    return study.categories


def ask_about_time(study: Study, table: pd.DataFrame, first_rows: pd.DataFrame, options: Options) -> None:
    """A random split of a series in time tests on rows whose neighbours it has seen, which flatters the model."""
    for name in study.dates:
        if table[name].nunique() > len(table) / 2:
            raise _time_question(name)
    for column, cells in first_rows.items():
        for years in _readings_as_years(cells, options):
            if _in_order(years.diff()):
                raise _time_question(str(column))
            for series, whose in first_rows.items():
                if _in_order(years.groupby(whose).diff()):
                    raise _time_question(str(column), str(series))


def _readings_as_years(cells: pd.Series, options: Options) -> list[pd.Series]:
    """Each way in which these cells can be years or dates, as years with fractions."""
    readings = [pd.to_numeric(cells, errors="coerce").dropna()]
    for day_first in (True, False):
        with suppress(InputError):
            dates = read_dates(cells, replace(options, day_first=day_first, last_year=2068)).dropna()
            readings.append(1970 + (dates - pd.Timestamp("1970-01-01")) / (365.25 * DAY))
    return [years for years in readings if len(years) >= FEWEST_ROWS and years.between(*YEARS).all()]


def _in_order(steps: pd.Series) -> bool:
    """Whether half the rows or more have one before them, and time always moves the same way from it."""
    known = steps.dropna()
    return len(known) >= len(steps) // 2 and bool((known > 0).all() or (known < 0).all())


def _time_question(time: str, series: str | None = None) -> InputError:
    answer = f'split="time", split_by={as_code(time)},'  # not words
    if series:
        answer += f" series={as_code(series)},"  # not words
    return InputError(
        f"Judging by the column {time!r}, these rows may be a series in time. Then a random split can make a "
        "useless model look good (chapter 10). Put one of these lines in the study, in place of its lines for "
        "split, split_by and series."
        f"\n  If each row follows on from an earlier one:  {answer}"
        '\n  If the rows are separate cases, such as houses:  split="random",'
    )
