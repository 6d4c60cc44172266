"""How far the weights would move with other samples."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from .errors import InputError
from .exact import least_squares
from .inputs import Array, as_flag, as_samples, require_same_order
from .jackknife import Columns
from .model import Model


@dataclass(frozen=True, eq=False, repr=False)
class Uncertainty:
    """A least-squares model, with a standard error for each weight. One that the data cannot give is infinite."""

    model: Model
    standard_errors: Array
    bias_standard_error: float
    degrees_of_freedom: int

    def intervals(self, level: float = 0.95) -> Array:
        """A confidence interval for each weight, w ± t·SE, as the rows of a (d, 2) table."""
        from scipy.stats import t

        if not isinstance(level, Real) or not 0 < level < 1:
            raise InputError(f"level is a share between 0 and 1, such as 0.95 for 95%, not {level!r}.")
        half_width = t.ppf((1 + level) / 2, self.degrees_of_freedom) * self.standard_errors
        return np.column_stack([self.model.w - half_width, self.model.w + half_width])

    def __repr__(self) -> str:
        return f"{self.model}\nstandard errors of the weights: {', '.join(f'{e:.4g}' for e in self.standard_errors)}"


def uncertainty(
    X: ArrayLike, y: ArrayLike, robust: bool = True, groups: ArrayLike | None = None
) -> Uncertainty:
    """Fit least squares, and find each weight's standard error (chapter 13).

    The textbook formula, with robust=False, assumes that the noise is equally large everywhere.
    The robust one (HC3) leaves out each row in turn, and adds up the squared changes of the weight.
    If rows come in `groups` that share their noise, it leaves out a whole group at a time.
    """
    model = least_squares(X, y)
    require_same_order(y, groups)
    X, y = as_samples(X, y)
    e, columns = model.predict(X) - y, Columns(X)
    rows_left = len(y) - columns.rank
    if rows_left < 1:
        raise InputError(
            f"{len(y)} rows fit these weights exactly, which leaves none to measure the noise with."
        )

    if not as_flag(robust, "robust"):
        if groups is not None:
            raise InputError(
                "The textbook formula assumes independent rows. With groups, leave robust as True."
            )
        errors, degrees_of_freedom = np.sqrt(e @ e / rows_left) * columns.error_per_unit_noise(), rows_left
    elif groups is None:
        errors, degrees_of_freedom = columns.error_without_each_row(e), rows_left
    else:
        errors, count = columns.error_without_each_group(e, groups)
        degrees_of_freedom = count - 1
    return Uncertainty(model, errors[:-1], float(errors[-1]), degrees_of_freedom)
