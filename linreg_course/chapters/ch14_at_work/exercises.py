"""The libraries are imported where they are used, so that the checker itself needs NumPy alone."""

from typing import Any

import numpy as np

from linreg_course.checker.kinds import ByHand, OnData, Question, Scalar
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


def filled_gap() -> Scalar:
    import pandas as pd
    from sklearn.impute import SimpleImputer

    train = pd.DataFrame({"area": [50, 60, None, 70, 200]})
    test = pd.DataFrame({"area": [100, None, 120]})
    return SimpleImputer(strategy="median").fit(train).transform(test)[1, 0]


def oddest_car() -> Scalar:
    import statsmodels.formula.api as smf

    fit = smf.ols("mpg ~ weight_lb + horsepower", datasets.cars()).fit()
    return np.abs(fit.get_influence().resid_studentized_external).max()


def _car_fit() -> Any:
    import statsmodels.formula.api as smf

    return smf.ols("mpg ~ weight_lb + horsepower", datasets.cars()).fit()


def grams_per_millimetre() -> tuple[Scalar, Scalar]:
    import statsmodels.formula.api as smf

    fit = smf.ols("body_mass_g ~ flipper_length_mm - 1", datasets.penguins()).fit(cov_type="HC3", use_t=True)
    low, high = fit.conf_int().loc["flipper_length_mm"]
    return low, high


EXERCISES = [
    OnData(
        name="filled_gap",
        needs="scikit-learn",
        reference=filled_gap,
        hints=[
            "The imputer learns in `fit`, and only from the rows that it is given there.",
            "The training areas that are known are 50, 60, 70 and 200. Their median is halfway between the middle two.",
        ],
        why="It is the median of the training rows. The test rows teach the imputer nothing.",
        mistakes={
            "That is the middle of the test rows. The imputer must learn from the training rows alone.": lambda: (
                110
            ),
            "That is the median of all the rows, which lets the test rows leak in.": lambda: 85,
            'That is the training mean, the imputer\'s default. Ask for `strategy="median"`.': lambda: 95,
        },
    ),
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
    ByHand(
        name="alpha",
        answer=(200 * 0.05, 0.05),
        results=("ridge_alpha", "lasso_alpha"),
        hints=[
            "Which of the two library costs uses a sum, and which a mean?",
            "Ridge takes nλ, and Lasso takes λ.",
        ],
        why="Ridge takes nλ, which is 200 × 0.05 = 10. Lasso takes λ as it is, 0.05.",
        mistakes={
            "Ridge's alpha is off by n: that library adds up the squares, where we average them.": (
                0.05,
                0.05,
            ),
            "Only Ridge needs the factor n. Lasso's cost is the same as ours.": (10, 10),
            "Multiply by n, do not divide: a sum of squares is n times larger, so the penalty must be too.": (
                0.05 / 200,
                0.05,
            ),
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
    ByHand(
        name="adjusted_r2",
        answer=1 - (1 - 0.7) * (21 - 1) / (21 - 10 - 1),
        hints=[
            "The formula is 1 − (1 − R²)(n − 1) / (n − d − 1).",
            "The share that is left is 0.3. Multiply it by 20 / 10.",
        ],
        why="1 − 0.3 × 20 / 10 = 0.4. Even ten useless columns would give these 21 rows an R² of about 0.5.",
        mistakes={
            "That is the adjusted share that is left. Subtract it from 1.": 0.3 * 20 / 10,
            "The fraction is upside down: n − 1 goes on top.": 1 - 0.3 * 10 / 20,
            "The bias uses a degree of freedom too: divide by n − d − 1.": 1 - 0.3 * 20 / 11,
            "You multiplied R² by the fraction. Multiply the share that is left, 1 − R².": 1 - 0.7 * 20 / 10,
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
        name="grams_per_millimetre",
        needs="statsmodels",
        reference=grams_per_millimetre,
        results=("low", "high"),
        hints=[
            "End the formula with `- 1`, to leave out the bias.",
            "`conf_int()` is a table with a row for each weight, and the two ends as its columns.",
        ],
        why="The interval is narrow, and yet far from project 1's 50 grams. An interval cannot tell you that "
        "the model is wrong: this line has been forced through a point 170 mm from the data.",
        mistakes={
            "That model has a bias. Leave it out, with `- 1` in the formula.": (
                lambda: _fitted("flipper_length_mm", cov_type="HC3", use_t=True).conf_int().iloc[1]
            ),
            "That is the interval of a bias, and this model should have none.": (
                lambda: _fitted("flipper_length_mm", cov_type="HC3", use_t=True).conf_int().iloc[0]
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
        why="That is about twice project 1's RMSE, to each side.",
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
    OnData(
        name="oddest_car",
        needs="statsmodels",
        reference=oddest_car,
        hints=[
            "Fit `mpg ~ weight_lb + horsepower`, and call `get_influence()` on the result.",
            "Take `resid_studentized_external`, drop the signs, and find the largest.",
        ],
        why="Bell-shaped noise would reach this far in only one of 25 such tables. That car is worth looking up, "
        "and so is the curve that this model lacks.",
        mistakes={
            "That is the largest residual, in mpg. The studentised one is in units of its own spread.": (
                lambda: _car_fit().resid.abs().max()
            ),
            "Check two things: the formula joins its columns with `+`, and you need `resid_studentized_external`.": (
                lambda: np.abs(_car_fit().get_influence().resid_studentized_internal).max()
            ),
            "That is the largest leverage, which does not look at the labels.": (
                lambda: _car_fit().get_influence().hat_matrix_diag.max()
            ),
            "That is the car's row number. Give the size of its studentised residual.": (
                lambda: np.abs(_car_fit().get_influence().resid_studentized_external).argmax()
            ),
        },
    ),
]
