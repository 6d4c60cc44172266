"""The model, ŷ = Xw + b."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from .errors import InputError
from .inputs import Array, Names, as_new_features, as_results

MOST_TERMS_PRINTED = 6


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """One weight per feature, and a bias."""

    w: Array
    b: float
    names: Names = None
    unique: bool = True
    shaky: bool = False  # some columns are nearly dependent

    def __post_init__(self) -> None:
        w, b = as_results(self.w, "w"), as_results(self.b, "b")
        if len(b) != 1:
            raise InputError(f"A model has one bias, but b holds {len(b)} numbers. The order is Model(w, b).")
        vars(self).update(w=w, b=float(b[0]))  # the way to set a frozen class's fields

    def predict(self, X: ArrayLike) -> Array:
        """One prediction per row of X."""
        return as_new_features(X, len(self.w), self.names) @ self.w + self.b

    def __repr__(self) -> str:
        d = len(self.w)
        names = self.names or (["x"] if d == 1 else [f"x{j + 1}" for j in range(d)])
        terms = [f"{weight:.5g}·{name}" for weight, name in zip(self.w + 0.0, names, strict=True)]
        if d > MOST_TERMS_PRINTED:
            terms[MOST_TERMS_PRINTED - 1 :] = [f"… ({d} features in all)"]
        equation = " + ".join([*terms, f"{self.b + 0.0:.5g}"]).replace("+ -", "- ")
        return f"ŷ = {equation}  ({self.caution})" if self.caution else f"ŷ = {equation}"

    @property
    def caution(self) -> str:
        if not self.unique:
            return "the weights are not unique: others fit equally well"
        return "some columns almost copy others, so their weights are unreliable" if self.shaky else ""
