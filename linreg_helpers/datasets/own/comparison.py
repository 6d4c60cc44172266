"""Models and baselines, scored by cross-validation and on the test rows, in the target's own units."""

import numpy as np
import pandas as pd

from ...inputs import Array, seeded
from ...metrics import mae, r2, rmse
from ...scaling import spread
from ...splits import Rows
from .digits import Report, aligned, shown
from .encoder import Encoder
from .study import Study
from .validation import LAST_MEAN, MOST_ROWS, affordable, folds, held_out

PENALTIES = [0, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 3]
PLAIN, CHANGED, MEAN = "your columns, unchanged", "with your changes", "the mean"
FEW_ROWS, LEAST_GAIN_FROM_RIDGE = 30, 0.02


class Comparison:
    """`rows` are the held-out rows, and `predictions` has each model's for them. `penalty` is the one to use."""

    def __init__(self, study: Study, table: pd.DataFrame, repeats: pd.DataFrame, file_name: str) -> None:
        self._study, self._file_name, self._all_rows = study, file_name, len(table)
        table = affordable(table)
        rounds, y = folds(study, table), table[study.target].to_numpy()
        self.rows = table.iloc[np.concatenate([out for _, out in rounds])]
        self._y = self.rows[study.target].to_numpy()
        self._parts = np.split(np.arange(len(self.rows)), np.cumsum([len(out) for _, out in rounds])[:-1])

        self.predictions = {
            MEAN: np.concatenate([np.full(len(out), y[train].mean()) for train, out in rounds])
        }
        self.predictions |= {str(name): repeats[name][self.rows.index].to_numpy() for name in repeats}
        self._baselines = list(self.predictions)
        if study.has_changes:
            self.predictions[PLAIN] = held_out(Encoder(study.plain(), table), table, rounds, [0])[0]
        self._own = CHANGED if study.has_changes else PLAIN
        fits = study.in_units(held_out(Encoder(study, table), table, rounds, PENALTIES))
        best = 1 + int(np.argmin([rmse(self._y, y_pred) for y_pred in fits[1:]]))
        self._ridge = f"and with ridge, λ = {PENALTIES[best]:g}"
        self.predictions |= {self._own: fits[0], self._ridge: fits[best]}
        worth_it = self._score(self._ridge) < (1 - LEAST_GAIN_FROM_RIDGE) * self._score(self._own)
        self.penalty = PENALTIES[best] if worth_it else 0
        self._chosen = self._ridge if worth_it else self._own

    def _by_fold(self, name: str) -> Array:
        return np.array([rmse(self._y[part], self.predictions[name][part]) for part in self._parts])

    def _score(self, name: str) -> float:
        return rmse(self._y, self.predictions[name])

    def _wins(self, name: str, other: str) -> int:
        return int(np.sum(self._by_fold(name) < self._by_fold(other)))

    def _clearly_better(self, name: str, other: str) -> bool:
        """By 5% and by two standard errors over all the rows, and in four folds of five."""
        lead = (self.predictions[other] - self._y) ** 2 - (self.predictions[name] - self._y) ** 2
        gain = self._score(other) - self._score(name)
        return bool(
            gain > max(0.05 * self._score(other), 1e-9 * self._y.std())
            and lead.mean() > 2 * spread(lead) / np.sqrt(len(lead))
            and self._wins(name, other) >= 0.8 * len(self._parts)
        )

    def _verdict(self, name: str, other: str) -> str:
        change = self._score(name) / (self._score(other) or np.inf) - 1
        facts = f"its RMSE is {abs(change):.0%} {'higher' if change > 0 else 'lower'}, "
        facts += f"and it wins {self._wins(name, other)} of {len(self._parts)} folds."
        if self._clearly_better(other, name):
            return f"is worse: {facts}" if self._score(other) else "is worse."
        if self._clearly_better(name, other):
            return f"is better: {facts}"
        return (
            f"may be {'worse' if change > 0 else 'better'}, or it may be luck: {facts}"
            if abs(change) > 0.05
            else "is about as good."
        )

    def residuals(self) -> dict[str, tuple[Array, Array]]:
        """For `plots.residuals`: each title's labels and predictions, on the scale on which it was fitted."""
        fits = {"Your columns, unchanged": (self._y, self.predictions[PLAIN])}
        if self._study.has_changes:
            scale = np.log if self._study.target in self._study.logs else np.asarray
            fits["With your changes"] = scale(self._y), scale(self.predictions[CHANGED])
        return fits

    @property
    def units(self) -> list[str]:
        return ["", "logarithm"] if self._study.target in self._study.logs else []

    def largest_misses(self, count: int = 3) -> Report:
        y_pred, miss = self.predictions[self._chosen], self._score(self._chosen)
        lines = [
            f"row {self.rows.index[i]}: actual {self._y[i]:,.12g}, predicted {shown(y_pred[i], miss)}"
            for i in np.argsort(-np.abs(y_pred - self._y))[:count]
        ]
        return Report("\n".join([f"In {self._file_name}:", *lines]))

    def __repr__(self) -> str:
        table, miss = [["", "RMSE", "best fold", "worst fold", "MAE", "R²"]], self._score(self._own)
        for name, y_pred in self.predictions.items():
            errors = [
                self._score(name),
                min(self._by_fold(name)),
                max(self._by_fold(name)),
                mae(self._y, y_pred),
            ]
            label = f"baseline: {name}" if name in self._baselines else name
            table.append(
                [
                    label,
                    *(shown(e, max(miss / 10, self._y.std() * 1e-4)) for e in errors),
                    f"{r2(self._y, y_pred):z.2f}",
                ]
            )
        lines, baseline = [], min(self._baselines, key=self._score)
        if self._study.has_changes:
            lines.append(f"The model with your changes {self._verdict(CHANGED, PLAIN)}")
            if self._score(CHANGED) > self._score(PLAIN):
                lines.append("Your changes are still used. To drop them, edit the study.")
        lines.append(
            "Ridge helps, so we go on with it."
            if self.penalty
            else "Ridge gains little or nothing, so we go on without it."
        )
        lines.append(
            f"Against the best baseline, {baseline}, your model {self._verdict(self._chosen, baseline)}"
        )
        if LAST_MEAN in self._baselines:
            lines.append(
                "Careful: several rows share each time, so these baselines may be too easy. If each row belongs to\n"
                'one shop, country or the like, name that column in the study, as in series="country".'
            )
        rows = f"{len(self.rows):,} held-out rows{' (a sample)' * (self._all_rows > MOST_ROWS)}"
        by = f"by {self._study.split_by}" if self._study.split_by else "at random"
        title = f"{self._file_name}: {rows}, in {len(self._parts)} folds, {by}"
        return "\n".join([title, "", aligned(table), "", *lines])


def test_report(y: Array, predictions: dict[str, Array], units: Rows) -> str:
    """The model comes first. `units` numbers the rows that belong together, which the bootstrap keeps together."""
    y_pred, *baselines = predictions.values()
    miss, squares, sizes = rmse(y, y_pred), np.bincount(units, (y_pred - y) ** 2), np.bincount(units)
    within = max(miss / 10, y.std() * 1e-4)
    table = [["", "RMSE", "MAE", "R²"]]
    table += [
        [name, shown(rmse(y, p), within), shown(mae(y, p), within), f"{r2(y, p):z.2f}"]
        for name, p in predictions.items()
    ]
    if len(sizes) < FEW_ROWS:
        count = f"{len(y)} rows" if len(sizes) == len(y) else f"{len(sizes)} group(s) or time(s)"
        luck = f"The test set has only {count}, so these scores depend heavily on luck. "
        luck += "Trust the cross-validation more."
    else:
        random = seeded(0)
        picks = (random.randint(len(sizes), size=len(sizes)) for _ in range(200))
        low, high = np.quantile([np.sqrt(squares[p].sum() / sizes[p].sum()) for p in picks], [0.025, 0.975])
        between = f"{shown(low, within)} to {shown(high, within)}"
        luck = f"With other test rows like these, the model's RMSE could be about {between}."
    beaten = "The model does not beat every baseline here.\n" * any(rmse(y, p) <= miss for p in baselines)
    return f"{aligned(table)}\n\n{beaten}{luck}"
