"""Standard errors against statsmodels and refitting, and intervals against simulation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

import linreg_helpers as lh


@given(st.integers(0, 9999), st.integers(1, 5), st.integers(3, 40), st.booleans(), st.floats(0.5, 0.999))
def test_it_agrees_with_statsmodels_in_any_units(seed, d, spare, robust, level):
    random = np.random.RandomState(seed)
    X, units = random.randn(d + spare, d), 10.0 ** random.randint(-8, 9, d)
    y = X.sum(axis=1) + X[:, 0] * random.randn(len(X))
    theirs = sm.OLS(y, sm.add_constant(X)).fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    ours = lh.uncertainty((X + 1000) * units, y, robust)
    assert ours.standard_errors * units == pytest.approx(theirs.bse[1:], rel=1e-6)
    assert ours.intervals(level) * units[:, None] == pytest.approx(
        theirs.conf_int(1 - level)[1:], rel=1e-5, abs=1e-8
    )


@given(st.integers(0, 9999), st.integers(4, 9))
def test_groups_are_left_out_as_refitting_would(seed, count):
    random = np.random.RandomState(seed)
    X, y, groups = random.randn(40, 3), random.randn(40), random.permutation(40) ** 2 % 97 % count
    names, fit = np.unique(groups), lh.uncertainty(X, y, groups=groups.astype(str))
    moves = [
        sm.OLS(y[groups != g], sm.add_constant(X[groups != g])).fit().params[1:] - fit.model.w for g in names
    ]
    assert fit.standard_errors == pytest.approx(
        np.sqrt(np.sum(np.square(moves), axis=0) * (1 - 1 / len(names)))
    )
    assert fit.degrees_of_freedom == len(names) - 1


X50, TEN_GROUPS = np.linspace(0, 10, 50), np.arange(50) // 5


@pytest.mark.parametrize(
    ("noise", "options", "low", "high"),
    [
        (lambda r: r.randn(50), {"robust": False}, 0.935, 0.965),
        (lambda r: r.randn(50), {}, 0.935, 0.97),
        (lambda r: (X50 - 5) ** 2 * r.randn(50), {"robust": False}, 0.79, 0.85),
        (lambda r: (X50 - 5) ** 2 * r.randn(50), {}, 0.935, 0.97),
        (lambda r: r.exponential(size=50), {}, 0.935, 0.97),
        (lambda r: r.randn(10)[TEN_GROUPS] + 0.5 * r.randn(50), {}, 0.5, 0.75),
        (lambda r: r.randn(10)[TEN_GROUPS] + 0.5 * r.randn(50), {"groups": TEN_GROUPS}, 0.925, 0.975),
    ],
)
def test_coverage(noise, options, low, high):
    random = np.random.RandomState(0)
    ends = np.array([lh.uncertainty(X50, X50 + noise(random), **options).intervals()[0] for _ in range(2000)])
    assert low < np.mean((ends[:, 0] < 1) & (ends[:, 1] > 1)) < high


@pytest.mark.parametrize("options", [{}, {"groups": TEN_GROUPS}, {"robust": False}])
def test_a_weight_that_cannot_be_checked_has_an_infinite_error_and_spoils_no_other(options):
    random = np.random.RandomState(0)
    a, b, y = random.randn(3, 50)
    errors = lh.uncertainty(np.column_stack([a, b, 1.8 * b + 32, np.ones(50)]), y, **options).standard_errors
    assert errors[0] == pytest.approx(
        lh.uncertainty(np.column_stack([a, b]), y, **options).standard_errors[0]
    )
    assert np.isinf(errors[1:]).all()
    lone = lh.uncertainty(np.column_stack([a, np.arange(50) == 7]), y, **options)
    assert np.isfinite(lone.standard_errors).tolist() == [True, options == {"robust": False}]
    assert not np.isnan(lone.intervals()).any()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: lh.uncertainty([1, 2], [3, 5]), "leaves none"),
        (lambda: lh.uncertainty(X50, X50).intervals(95), "such as 0.95"),
        (lambda: lh.uncertainty(X50, X50, groups=[1, 2]), "each of the 50 rows"),
        (lambda: lh.uncertainty(X50, X50, groups=[1] * 50), "two different"),
        (lambda: lh.uncertainty(X50, X50, False, TEN_GROUPS), "independent rows"),
        (lambda: lh.uncertainty(X50, pd.Series(X50), groups=pd.Series(TEN_GROUPS)[::-1]), "order"),
    ],
)
def test_plain_explanations(call, words):
    with pytest.raises(ValueError, match=words):
        call()
