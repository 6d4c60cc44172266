"""The solvers against scikit-learn and NumPy, and their growth with the rows."""

import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
from sklearn.linear_model import LinearRegression

import linreg_helpers as lh
from linreg_helpers.inputs import Array
from linreg_helpers.plots.style import plain

from . import report

Solver = Callable[[Array, Array], object]
REPEATS = 3
SOLVERS: dict[str, Solver] = {
    "`least_squares`": lh.least_squares,
    "`ridge`": lh.ridge,
    "`lasso`": lh.lasso,
    "`gradient_descent`, 50 steps": partial(lh.gradient_descent, steps=50),
    "`minibatch_descent`, 1 epoch": partial(lh.minibatch_descent, epochs=1),
}


def samples(rows: int, columns: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns))
    return X, X @ rng.normal(size=columns) + 5 + rng.normal(size=rows)


def milliseconds(solver: Solver, X: Array, y: Array) -> float:
    calls = max(1, 25_000 // len(y))
    solver(X, y)
    return 1000 * median(timeit.repeat(lambda: solver(X, y), number=calls, repeat=REPEATS)) / calls


def megabytes(solver: Solver, X: Array, y: Array) -> float:
    """The most that the solver allocates at once, beyond its inputs."""
    tracemalloc.start()
    solver(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def against_libraries() -> None:
    report.header("Size", "`least_squares`", "Library", "Its time", "Ours ÷ theirs")
    small, large = samples(50, 1), samples(1_000_000, 10)
    with_ones = np.column_stack([large[0], np.ones(len(large[1]))])  # made outside lstsq's time
    rivals: list[tuple[tuple[Array, Array], str, Solver]] = [
        (small, "scikit-learn's `LinearRegression`", lambda X, y: LinearRegression().fit(X, y)),
        (large, "`numpy.linalg.lstsq`", lambda _, y: np.linalg.lstsq(with_ones, y)),
    ]
    for (X, y), name, rival in rivals:
        ours, theirs = milliseconds(lh.least_squares, X, y), milliseconds(rival, X, y)
        size = "{:,} × {}".format(*X.shape)
        report.row(size, f"{plain(ours)} ms", name, f"{plain(theirs)} ms", f"{ours / theirs:.2f}")


def growth() -> None:
    sizes = "100,000 × 10", "1,000,000 × 10"
    report.header("Solver", *sizes, "Time grows", "Memory grows")
    sets = samples(100_000, 10), samples(1_000_000, 10)
    for name, solver in SOLVERS.items():
        small, large = costs = np.array([[milliseconds(solver, *s), megabytes(solver, *s)] for s in sets])
        cells = (f"{time:,.0f} ms, {memory:,.0f} MB" for time, memory in costs)
        report.row(name, *cells, *(f"{factor:.1f}×" for factor in large / small))


def main() -> None:
    against_libraries()
    growth()
