"""Which rows equal a sum or another statistic of other rows, and how often chance alone would make such a row."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ...inputs import Array

DOUBT = 0.003  # a match that chance gives more often than this means nothing
WORD = 1e-3  # how much less likely chance is, if the row's label names the very statistic that it matches
FOOT, MOST_MATCHES, LONGEST_BLOCK = 12, 12, 5000


def _last_place(values: Array) -> Array:
    """The unit of each number's last digit, such as 0.1 for 43.1."""
    unit = np.where(np.isnan(values), np.nan, 1e-9)
    for places in range(6, -1, -1):
        unit[np.round(values, places) == values] = 10.0**-places
    return unit


def _matches(cells: Array, target: Array, terms: Array, unit: Array, is_sum: bool) -> np.ndarray:
    """Files hold numbers as displayed, so both sides are rounded. An empty cell matches anything."""
    slack = (is_sum <= (unit < 1)) * _last_place(cells) + (unit < 1) * unit * terms ** (is_sum - 0.5)
    return np.isnan(cells) | (np.abs(cells - target) <= slack / 2 + 1e-9 * np.abs(target))


def _above(values: Array) -> Array:
    return np.cumsum(np.append(0, values[:-1]))


def _others(values: Array) -> Array:
    return values.sum() - values


class Arithmetic:
    """`words` has, for each row, the statistic that its label names, such as "sum", or "" for none."""

    def __init__(self, values: Array, words: np.ndarray, labelled: np.ndarray) -> None:
        self.values, self.words, self.labelled = values, words, labelled
        self.some = values[:: len(values) // 2000 + 1]
        self.places = _last_place(self.some)
        self.unit = np.nanquantile(self.places, 0.3, axis=0, method="lower")
        low, self.middle, high = np.nanpercentile(self.some, [16, 50, 84], axis=0)
        self.spread = high - low
        # A column that follows an earlier one matches when that one does, and adds little evidence.
        likeness = np.nan_to_num(pd.DataFrame(self.some).rank().corr(min_periods=10).to_numpy())
        self.freedom = np.sqrt(np.maximum(1 - np.tril(likeness**2, -1).max(axis=1), 0))

    def summaries(self) -> dict[int, float]:
        """The matching rows, each with its chance."""
        rows, found = np.arange(len(self.values)), dict[int, float]()
        for direction in (1, -1):  # a total may stand below its rows, or above them
            rest = np.delete(rows, list(found))[::direction]
            found |= self._at_the_foot(rest, self._subtotals(rest))
        rest = np.delete(rows, list(found))
        return found | (self._of_all_the_others(rest) if len(rest) > 3 else {})

    def _chance(self, row: int, columns: np.ndarray | slice = slice(None)) -> float:
        """Of hitting these very numbers: small if they lie far out, or look unlike the other rows'."""
        cells, count = self.values[row], len(self.some)
        same, shown = (self.some == cells)[:, columns], _last_place(cells)
        near = np.fmin(shown / self.freedom / np.maximum(self.spread, 2 * abs(cells - self.middle)), 1)
        written_alike = np.where(
            np.isnan(cells), 1, np.maximum((self.places == shown).sum(axis=0), 1) / count
        )
        each = np.maximum((near * written_alike)[columns], (same.sum(axis=0) - 1) / count)
        return float(max(each.prod(), (same.all(axis=1).sum() - 1) / count))

    def _sums_and_means(self, rows: np.ndarray, add_up: Callable[[Array], Array]) -> dict[int, float]:
        """Those rows that have, in each column, the sum or the mean of the rows `_above` them, or of the `_others`."""
        summed, averaged = np.zeros((2, len(rows), self.values.shape[1]), bool)
        near, totals, found = np.arange(len(rows)), (self.words == "sum")[rows], {}
        for j, unit in enumerate(self.unit):
            if len(near):
                known = np.isfinite(column := self.values[rows, j])
                sums, terms = add_up(np.where(known, column, 0))[near], add_up(known * 1.0)[near]
                enough = (terms > 1) | totals[near] & (terms > 0) | ~known[near]
                summed[near, j] = enough & _matches(column[near], sums, terms, unit, True)
                averaged[near, j] = enough & _matches(column[near], sums / terms, terms, unit, False)
                near = near[summed[near, j] | averaged[near, j] | totals[near]]
        twins = pd.DataFrame(self.values[rows[near]]).duplicated(keep=False).to_numpy()
        for i in near[~twins | (self.words[rows[near]] != "")][:MOST_MATCHES]:
            row, true_sums = int(rows[i]), summed[i] & np.isfinite(self.values[rows[i]])
            if totals[i] and true_sums.any():  # one is enough: other columns may hold ratios
                found[row] = WORD * self._chance(row, true_sums)
            elif self.words[row] == "mean" and averaged[i].all():
                found[row] = WORD * self._chance(row)
            elif (summed[i] | averaged[i]).all() and not self._in_step(row):
                found[row] = self._chance(row)
        return found

    def _in_step(self, row: int) -> bool:
        """In 1, 2, 3, 4, 5, the 3 is both a sum and a mean. But it is plainly the next number."""
        runs = [self.values[max(start, 0) : start + 3] for start in (row - 2, row)]
        steps = [np.diff(run, axis=0) for run in runs if len(run) == 3]
        return any((np.isclose(a, b, rtol=0.02, atol=0) & (a != 0)).any() for a, b in steps)

    def _statistic(self, row: int, samples: Array, follows: bool) -> float:
        """Ordinary rows are often the largest or the middle one, so those count only where a summary is expected."""
        count, sd = np.isfinite(samples).sum(axis=0).astype(float), np.nanstd(samples, axis=0, ddof=1)
        targets = {"mean": np.nanmean(samples, axis=0), "sum": np.nansum(samples, axis=0), "count": count}
        targets |= {"sd": sd, "sd of all": np.nanstd(samples, axis=0), "var": sd**2, "se": sd / count**0.5}
        if follows or self.words[row]:
            ranks = np.nanpercentile(samples, [0, 25, 50, 75, 100], axis=0)
            targets |= zip(["min", "q1", "median", "q3", "max"], ranks, strict=True)
        cells = self.values[row]
        met = [
            name
            for name, aim in targets.items()
            if _matches(cells, aim, count, self.unit, name == "sum").all()
        ]
        return self._chance(row) * (WORD if self.words[row] in met else len(targets)) if met else np.inf

    def _subtotals(self, rows: np.ndarray) -> dict[int, float]:
        """Each is the sum or the mean of the rows since the last one, and may have more statistics below it."""
        found, rest, together = dict[int, float](), rows, 1.0
        while len(rest) > 1:
            ahead = rest[: LONGEST_BLOCK if found else None]
            hits = self._sums_and_means(ahead, _above)
            if (hit := next((row for row in hits if hits[row] * abs(row - ahead[0]) < 0.1), None)) is None:
                break
            found[hit], end = hits[hit], int(np.argmax(ahead == hit))
            block, rest, together = self.values[rest[:end]], rest[end + 1 :], together * hits[hit] * end
            while len(rest) and self.words[rest[0]] and (chance := self._statistic(rest[0], block, True)) < 1:
                found[int(rest[0])], rest = chance, rest[1:]
        if len(found) > 1 and len(rest) <= 1:  # they divide up the whole table, so each supports the others
            return dict.fromkeys(found, together) if together < DOUBT else {}
        return self._unlikely(found, rows)

    def _at_the_foot(self, rows: np.ndarray, known: dict[int, float]) -> dict[int, float]:
        """Statistics of all the samples above. Several in a row support each other."""
        found = dict(known)
        for start in range(max(len(rows) - FOOT, 2), len(rows)):
            first, run = rows[start], dict[int, float]()
            before = found.get(rows[start - 1], len(rows) - start)
            if first in found or not (
                before < 1 or self.words[first] or self.labelled[first] and start < 20_000
            ):
                continue
            samples = self.values[np.setdiff1d(rows[:start], list(found), assume_unique=True)]
            for row in rows[start:].tolist():
                chance = found.get(row) or self._statistic(row, samples, bool(run) or before < 1)
                if chance == np.inf:
                    break
                run[row] = chance
            if not run or (together := before * float(np.prod(list(run.values())))) > DOUBT:
                continue
            if before < 1 or run[first] < DOUBT:
                found |= dict.fromkeys(run, together)
            elif self._statistic(rows[start + 1], np.vstack([samples, self.values[first]]), True) == np.inf:
                found |= dict.fromkeys(run, together) | {first: DOUBT / 2}  # only the next row vouches for it
        return found

    def _of_all_the_others(self, rows: np.ndarray) -> dict[int, float]:
        hits = self._sums_and_means(rows, _others)
        found = self._unlikely(hits, rows)
        # A few small whole numbers prove little. But if they fit with no rounding, the learner should look.
        for row in hits.keys() - found.keys() if self.values.shape[1] > 1 else ():
            sums = self.values[rows].sum(axis=0) - self.values[row]
            if np.isclose(self.values[row], [sums, sums / (len(rows) - 1)], 1e-12, 0).any(axis=0).all():
                found[row] = DOUBT / 2
        return found

    def _unlikely(self, hits: dict[int, float], rows: np.ndarray) -> dict[int, float]:
        """Away from the two ends, every row has had its chance to match."""
        tries = {row: 1 if row in rows[[0, -1]] or self.words[row] else len(rows) for row in hits}
        return {row: hits[row] * tries[row] for row in hits if hits[row] * tries[row] < DOUBT}
