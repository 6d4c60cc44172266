from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import linreg_helpers as lh
from linreg_helpers import datasets
from linreg_helpers.descent import gradient
from linreg_helpers.surface import CostSurface

seeds = st.integers(0, 10**6)


def problem(seed):
    random = np.random.RandomState(seed)
    n, d = random.randint(5, 30), random.randint(1, 4)
    return random.randn(n, d) * random.uniform(0.5, 3, d) + random.randn(d), random.randn(n) + 2


def test_every_step_matches_exact_fractions():
    x, y, rate = [1, 2, 4], [2, 3, 7], Fraction(1, 20)
    run = lh.gradient_descent(x, y, learning_rate=0.05, steps=6)
    w = b = Fraction(0)
    for k in range(7):
        e = np.array([w * xi + b - yi for xi, yi in zip(x, y, strict=True)])
        assert (run.w[k, 0], run.b[k], run.cost[k]) == pytest.approx([float(v) for v in (w, b, e @ e / 6)])
        w, b = w - rate * (e @ x) / 3, b - rate * e.sum() / 3


@given(seeds)
def test_gradient_matches_finite_differences(seed):
    X, y = problem(seed)
    theta = np.random.RandomState(seed).randn(X.shape[1] + 1)

    def cost(t):
        return np.mean((X @ t[:-1] + t[-1] - y) ** 2) / 2

    nudged = [(cost(theta + h) - cost(theta - h)) / 2e-5 for h in 1e-5 * np.eye(len(theta))]
    assert np.append(*gradient(X, y, theta[:-1], theta[-1])) == pytest.approx(nudged, abs=1e-6)


@given(seeds, st.floats(0.001, 1.05))
def test_the_closed_form_path_is_the_loop(seed, share_of_limit):
    X, y = problem(seed)
    rate = share_of_limit * lh.max_stable_rate(X)
    run = lh.gradient_descent(X, y, rate, 60)
    path = CostSurface(X, y).path(rate, np.arange(61))
    assert path == pytest.approx(np.column_stack([run.w, run.b]), rel=1e-7, abs=1e-8)


@given(seeds)
def test_the_limit_separates_falling_from_rising_cost(seed):
    X, y = problem(seed)
    limit = lh.max_stable_rate(X)
    below, above = (lh.gradient_descent(X, y, share * limit, 400) for share in (0.98, 1.02))
    assert np.all(np.diff(below.cost) <= 1e-12) and below.status != "diverged"
    assert above.cost[-1] > above.cost[0] and above.status == "diverged"


@pytest.mark.parametrize(
    ("rate", "steps", "status"),
    [
        (1e-12, 100, "descending"),
        (0.01, 2000, "descending"),
        (0.05, 2000, "converged"),
        (0.0582, 0, "descending"),
        (0.0582, 3, "diverged"),
        (5, 2000, "diverged"),
    ],
)
def test_status(rate, steps, status):
    assert lh.gradient_descent(*datasets.toy_houses(), rate, steps).status == status


def test_right_predictions_with_unsettled_weights_are_not_converged():
    x = np.linspace(-1, 1, 20)
    X = np.column_stack([x, x + 1e-7 * np.cos(9 * x)])
    assert lh.gradient_descent(X, X @ [3, -1], 0.5, 2000).status == "descending"


def test_a_diverged_run_has_no_model_and_names_the_limit():
    run = lh.gradient_descent(*datasets.toy_houses(), 5, 2000)
    assert run.cost[-1] == np.inf and "0.0581" in repr(run)
    with pytest.raises(ValueError, match="0.0581"):
        _ = run.model


def test_cost_does_not_cancel_for_huge_labels():
    x, y = datasets.toy_houses()
    run = lh.gradient_descent(x, y + 1e8, 0.05, 5000)
    assert run.cost[-1] == pytest.approx(lh.mse(y, lh.least_squares(x, y).predict(x)) / 2, rel=1e-6)


def test_one_full_batch_is_plain_descent():
    X, y = problem(1)
    batches, plain = lh.minibatch_descent(X, y, 0.02, 30, len(y)), lh.gradient_descent(X, y, 0.02, 30)
    assert batches.w == pytest.approx(plain.w) and batches.cost == pytest.approx(plain.cost)


def test_minibatch_decay_and_short_last_batch():
    run = lh.minibatch_descent([0, 0, 0], [1, 1, 1], 0.5, epochs=2, batch_size=2, decay=1)
    assert 1 - run.b == pytest.approx(np.cumprod([1, 0.5, 0.5, 0.75, 0.75]))


def test_minibatch_shuffle_follows_the_seed():
    X, y = problem(2)
    first, again, other = (lh.minibatch_descent(X, y, 0.01, 3, 2, seed=s).b for s in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_single_rows_can_diverge_below_the_full_batch_limit():
    explosive = lh.minibatch_descent(np.eye(30) * 10, np.arange(30), 0.3, 20, 1)
    assert explosive.learning_rate < explosive.stable_limit
    assert explosive.status == "diverged" and "small batches" in repr(explosive)


def test_batches_that_end_above_their_start_are_not_called_descending():
    run = lh.minibatch_descent(*datasets.toy_houses(), 0.055, 20, 4)
    assert run.cost[-1] > run.cost[0] and run.status == "diverged"


def test_bounded_jitter_is_not_divergence():
    above_start = 0
    for seed in range(40):
        random = np.random.RandomState(seed)
        X = random.randn(65, 5)
        run = lh.minibatch_descent(X, 0.1 * X[:, 0] + random.randn(65), 0.1, seed=seed)
        assert run.status == "descending" and run.cost.max() < 10 * run.cost[0] and run.model.unique
        above_start += "jitter" in repr(run)
    assert above_start > 0


@given(seeds, st.floats(0.05, 1), st.integers(1, 8))
def test_batches_that_really_blow_up_are_always_called_diverged(seed, share_of_limit, batch_size):
    X, y = problem(seed)
    run = lh.minibatch_descent(X, y, share_of_limit * lh.max_stable_rate(X), 30, batch_size)
    assert run.status == "diverged" or run.cost[-1] < 1000 * run.cost[0]


@pytest.mark.parametrize("descend", [lh.gradient_descent, lh.minibatch_descent])
def test_dependent_columns_get_the_same_note_as_the_exact_solver(descend):
    x, y = datasets.toy_houses()
    run = descend(np.c_[x, np.ones(50)], y)
    assert "not unique" in repr(run) and not run.model.unique
    assert "not unique" not in repr(descend(x, y))
