"""The solvers against scikit-learn, and their growth with the rows. All in processor time, on one thread."""

import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from threadpoolctl import threadpool_limits

import linreg_helpers as lh
from linreg_course.drawing.numbers import plain
from linreg_helpers.inputs import Array

from . import Table

Solver = Callable[[Array, Array], object]


def samples(rows: int, columns: int, useful: int = 10) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns))
    return X, X[:, :useful] @ rng.normal(size=min(columns, useful)) + 5 + rng.normal(size=rows)


def milliseconds(solver: Solver, X: Array, y: Array) -> float:
    calls = max(1, 250_000 // X.size)
    with threadpool_limits(1):
        return 1000 * min(timeit.repeat(lambda: solver(X, y), timer=time.process_time, number=calls)) / calls


def megabytes(solver: Solver, X: Array, y: Array) -> float:
    """The most that the solver allocates at once, beyond its inputs."""
    tracemalloc.start()
    solver(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def against_libraries() -> Table:
    """scikit-learn's lasso gets a tolerance at which it is about as exact as ours."""
    yield "Size", "Useful columns", "`least_squares`", "`ridge`", "`lasso`"
    shapes = [(50, 1), (400, 20), (70, 1500), (2000, 300), (300_000, 12), (1_000_000, 10)]
    for shape, useful in [*((shape, min(shape[1], 10)) for shape in shapes), ((2000, 300), 300)]:
        X, y = samples(*shape, useful)
        rivals = {
            lh.least_squares: LinearRegression(),
            lh.ridge: Ridge(0.1 * len(y)),
            lh.lasso: Lasso(0.1, tol=1e-10, max_iter=100_000),
        }
        times = [
            (milliseconds(ours, X, y), milliseconds(theirs.fit, X, y)) for ours, theirs in rivals.items()
        ]
        yield [
            "{:,} × {:,}".format(*shape),
            str(useful),
            *(f"{plain(ours)} ms ({ours / theirs:.2f})" for ours, theirs in times),
        ]


def growth() -> Table:
    yield "Call", "100,000 × 10", "1,000,000 × 10", "Time grows"
    solvers: dict[str, Solver] = {
        "A bare `X @ w`": lambda X, _: X @ X[0],
        **{f"`{solver.__name__}`": solver for solver in (lh.least_squares, lh.ridge, lh.lasso)},
        "`gradient_descent`, 50 steps": partial(lh.gradient_descent, steps=50),
        "`minibatch_descent`, 1 epoch": partial(lh.minibatch_descent, epochs=1),
    }
    sets = samples(100_000, 10), samples(1_000_000, 10)
    for name, solver in solvers.items():
        costs = [(milliseconds(solver, *data), megabytes(solver, *data)) for data in sets]
        yield [
            name,
            *(f"{plain(ms)} ms, {mb:.0f} MB" for ms, mb in costs),
            f"{costs[1][0] / costs[0][0]:.1f}×",
        ]
