"""Standard errors for one series in time, whose neighbouring rows may share their noise.

The method is the equal-weighted cosine estimator of Lazarus, Lewis, Stock and Watson, "HAR Inference:
Recommendations for Practice" (2018), with their number of cosines. It is a relative of Newey and West's,
which is too sure of itself on short series.
"""

import numpy as np
import pandas as pd
from scipy.fft import dct

from linreg_helpers.inference import Uncertainty
from linreg_helpers.inputs import Array
from linreg_helpers.jackknife import Columns
from linreg_helpers.model import Model
from linreg_helpers.splits import Rows

FEWEST_EFFECTIVE_TIMES = 30  # with fewer, simulated intervals miss far more often than 5 times in 100


def effective_times(e: Array, times: Rows) -> float:
    """How many independent times the series is worth, by the correlation of each residual with the next."""
    by_time = np.bincount(times, e) / np.bincount(times)
    correlation = max(float(by_time[1:] @ by_time[:-1] / (by_time @ by_time or 1)), 0)
    return float(len(by_time) * (1 - correlation) / (1 + correlation))


def uncertainty_in_time(model: Model, X: Array, e: Array, times: Rows) -> Uncertainty:
    """`times` numbers the times in order, from 0."""
    columns = Columns(X)
    changes, lost = columns.changes_without_each_row(e)
    by_time = pd.DataFrame(changes).groupby(times).sum().to_numpy()
    count = int(0.4 * len(by_time) ** (2 / 3))
    slowest_cosines = dct(by_time, axis=0, norm="ortho")[1 : count + 1]
    errors = columns.errors(slowest_cosines, lost) * np.sqrt(len(by_time) / count)
    return Uncertainty(model, errors[:-1], float(errors[-1]), count)
