"""The libraries are imported where they are used, so that the checker itself needs NumPy alone."""

from typing import Any

import numpy as np

from linreg_course.checker.kinds import OnData, Question, Scalar
from linreg_helpers import datasets


def car_pipeline() -> Scalar:
    from sklearn.compose import ColumnTransformer
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    cars = datasets.cars()
    numbers = ("numbers", StandardScaler(), ["horsepower", "weight_lb"])
    columns = ColumnTransformer([numbers, ("words", OneHotEncoder(), ["origin"])])
    model = Pipeline([("columns", columns), ("ridge", Ridge(alpha=0.5 * len(cars)))])
    model.fit(cars, cars["mpg"])
    return model.predict(cars.iloc[[0]])[0]


def _first_car(alpha: float, scaled: bool = True, dummies: slice = slice(None)) -> Scalar:
    from sklearn.linear_model import Ridge

    cars = datasets.cars()
    X, origin = cars[["horsepower", "weight_lb"]].to_numpy(), cars["origin"].to_numpy(dtype=str)
    X = np.column_stack([X / X.std(axis=0) if scaled else X, origin[:, None] == np.unique(origin)[dummies]])
    return Ridge(alpha).fit(X, cars["mpg"]).predict(X)[0]


def species_gap() -> tuple[Scalar, Scalar]:
    import statsmodels.formula.api as smf

    penguins = datasets.penguins()
    fit = smf.ols("body_mass_g ~ flipper_length_mm + C(species)", penguins).fit(cov_type="HC3", use_t=True)
    return fit.params["C(species)[T.Gentoo]"], fit.bse["C(species)[T.Gentoo]"]


def _fitted(formula: str, **options: Any) -> Any:
    import statsmodels.formula.api as smf

    return smf.ols(f"body_mass_g ~ {formula}", datasets.penguins()).fit(**options)


def _gap(formula: str, species: str, cov_type: str = "HC3") -> tuple[Scalar, Scalar]:
    fit, name = _fitted(formula, cov_type=cov_type), f"C(species)[T.{species}]"
    return fit.params[name], fit.bse[name]


def one_penguin() -> tuple[Scalar, Scalar]:
    import statsmodels.formula.api as smf

    fit = smf.ols("body_mass_g ~ flipper_length_mm", datasets.penguins()).fit()
    table = fit.get_prediction({"flipper_length_mm": [210]}).summary_frame()
    return table["obs_ci_lower"][0], table["obs_ci_upper"][0]


def _at_210(**options: Any) -> Any:
    return _fitted("flipper_length_mm").get_prediction({"flipper_length_mm": [210]}).conf_int(**options)[0]


def _against_both_others() -> tuple[Scalar, Scalar]:
    fit = _fitted("flipper_length_mm + I(1 * (species == 'Gentoo'))", cov_type="HC3")
    return fit.params.iloc[-1], fit.bse.iloc[-1]


EXERCISES = [
    Question(
        name="best_score",
        answer="b",
        hints=["scikit-learn turns the sign of an error.", "Remove the minus signs. Which RMSE is lowest?"],
        why="For scikit-learn, higher is always better, and −31 is the highest. It means an RMSE of 31.",
        mistakes={
            "a": "−48 is the lowest number, but it means an RMSE of 48, the largest error.",
            "c": "−35 means an RMSE of 35. Another model has a smaller one.",
            "d": "That would be so for R². These are RMSEs with their signs turned.",
        },
    ),
    OnData(
        name="car_pipeline",
        needs="scikit-learn",
        reference=car_pipeline,
        otherwise="Check that alpha is n times λ, with n the number of cars, and that you keep all three origins.",
        hints=[
            "Copy the chapter's `ColumnTransformer`, and change the columns' names. Keep all three dummy variables.",
            "`Ridge` takes alpha = nλ. After `fit`, `predict(cars.iloc[[0]])` gives an array with one number.",
        ],
        why="The pipeline scales, encodes and predicts in one call, from the table as it is.",
        mistakes={
            "Your penalty is far too weak. scikit-learn's `Ridge` needs alpha = nλ.": lambda: _first_car(0.5),
            "The numbers are not standardised, so the penalty hardly touches them.": lambda: _first_car(
                196, False
            ),
            "The origin is missing from your model.": lambda: _first_car(196, dummies=slice(0)),
            "One origin has no column. With a penalty that changes the result, so keep all three.": (
                lambda: _first_car(196, dummies=slice(1, None))
            ),
        },
    ),
    OnData(
        name="species_gap",
        needs="statsmodels",
        reference=species_gap,
        results=("grams", "standard_error"),
        hints=[
            "The formula needs the flipper's length, and `C(species)`. Adelie comes first, so it is the reference.",
            'Fit with `cov_type="HC3"`. Then read the row for Gentoo, from the summary or from `params` and `bse`.',
        ],
        why="Gentoos are about 1,400 g heavier than Adelies, but their longer flippers explain most of that.",
        mistakes={
            "That standard error is not HC3. statsmodels gives that one only if you ask for it.": (
                lambda: _gap("flipper_length_mm + C(species)", "Gentoo", "nonrobust")
            ),
            "That compares all Gentoos with all Adelies. To hold the flipper fixed, add it to the formula.": (
                lambda: _gap("C(species)", "Gentoo")
            ),
            "That is the row for Chinstrap penguins.": lambda: _gap(
                "flipper_length_mm + C(species)", "Chinstrap"
            ),
            "Your formula has an interaction, as `*` makes, so that row is the gap at a flipper of "
            "length 0. Use `+`.": (lambda: _gap("flipper_length_mm * C(species)", "Gentoo")),
            "That compares Gentoos with both other species together. With `C(species)`, Adelie is the reference.": (
                _against_both_others
            ),
        },
    ),
    OnData(
        name="one_penguin",
        needs="statsmodels",
        reference=one_penguin,
        results=("low", "high"),
        hints=[
            'Fit the formula, and call `get_prediction({"flipper_length_mm": [210]})` on the result.',
            "Its `summary_frame()` has two intervals. The columns that start with `obs` are for one new sample.",
        ],
        why="That is about twice project 1's typical miss, to each side.",
        mistakes={
            "That is the interval for the mean of many such penguins. One bird needs the wider one.": _at_210,
            "That is a 5% interval. In statsmodels, `alpha` is the share that is left out: 0.05.": (
                lambda: _at_210(obs=True, alpha=0.95)
            ),
            "That is the interval for the weight, in grams per millimetre. You need one for a bird's mass.": (
                lambda: _fitted("flipper_length_mm").conf_int().iloc[1]
            ),
            "You put the ends of the weight's interval into the line. One bird's mass needs a prediction interval.": (
                lambda: (
                    _fitted("flipper_length_mm").params.iloc[0]
                    + 210 * _fitted("flipper_length_mm").conf_int().iloc[1]
                )
            ),
            "You put the ends of both intervals into the line. One bird's mass needs a prediction interval.": (
                lambda: np.array([1, 210]) @ _fitted("flipper_length_mm").conf_int().to_numpy()
            ),
            "Both ends are infinite. Did you apply `np.exp`? This label is not a logarithm.": (
                lambda: (np.inf, np.inf)
            ),
        },
    ),
]
