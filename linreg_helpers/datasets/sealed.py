"""Project 2's share of the concrete tests, and the rest, on which its checks score a model."""

import pandas as pd
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from .real import concrete

INGREDIENTS = ["cement", "slag", "fly_ash", "water", "plasticiser", "gravel", "sand"]


def concrete_project() -> pd.DataFrame:
    """779 of the concrete tests. The other mixes are sealed away, for project 2's checks."""
    return _open_and_sealed()[0].drop(columns="family")


def sealed_concrete() -> pd.DataFrame:
    return _open_and_sealed()[1]


def _open_and_sealed() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Mixes whose amounts all agree within 1 kg are one family, and every fourth family is sealed."""
    table = concrete()
    alike = cdist(table[INGREDIENTS], table[INGREDIENTS], "chebyshev") <= 1
    table["family"] = connected_components(alike)[1]
    is_sealed = table["family"] % 4 == 1
    # The sealed rows are numbered after the open ones, so that no number leads from one to the other.
    both = pd.concat([table[~is_sealed], table[is_sealed]], ignore_index=True)
    open_rows = len(table) - is_sealed.sum()
    return both[:open_rows], both[open_rows:]
