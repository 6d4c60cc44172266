"""The projects accept any sound result, and name a leak or a diverged run."""

import numpy as np
import pytest
from chapters import code_cells, exercise_cells, printed, read, run
from scipy import stats
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import linreg_helpers as lh
from linreg_course.catalogue import BY_CHAPTER
from linreg_course.chapters.project_1_penguins.exercises import chance_of_differing
from linreg_helpers import datasets
from linreg_helpers.exercises import check, progress, solution

x, y = datasets.penguins()[["flipper_length_mm", "body_mass_g"]].to_numpy().T
TRAIN, TEST = SETS = lh.random_split(342, seed=3)
Z = (x - x[TRAIN].mean()) / 10
concrete = datasets.concrete_project()
X, STRENGTH, MIX = concrete.iloc[:, 1:9], concrete["strength_mpa"].to_numpy(), concrete["mix"].to_numpy()


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_worked_solution_passes_in_the_projects_own_cells(number, tmp_path):
    project, worked = read(f"project {number}"), read(f"solution {number}")
    steps, waiting = exercise_cells(project), [cell.source for cell in code_cells(worked)]
    for name, cell in steps.items():
        assert (
            printed(cell).startswith("○ Not attempted yet.") and f"solution_{number}" in solution(name).text
        )
        assert any(f": `{name}`" in cell.source for cell in worked.cells)
        end = 1 + next(i for i, code in enumerate(waiting) if code.endswith(cell.source.splitlines()[-1]))
        cell.source, waiting = "\n".join(waiting[:end]), waiting[end:]
    assert f"Project {number}: {len(steps)} of {len(steps)} solved" in printed(*run(project, tmp_path).cells)
    assert not exercise_cells(worked), "its ticks would count as the learner's"


def history(z, labels, rate=0.1, steps=400):
    w = b = 0.0
    for _ in range(steps):
        with np.errstate(all="ignore"):
            e = w * z + b - labels
            w, b, loss = w - rate * np.mean(e * z), b - rate * np.mean(e), np.mean(e**2)
        yield loss


def miss(fit, scored, degree=1):
    return np.sqrt(np.mean((np.polyval(np.polyfit(x[fit], y[fit], degree), x[scored]) - y[scored]) ** 2))


@pytest.mark.parametrize("seed", range(100))
def test_any_sound_way_through_project_1_passes(seed):
    share = [0.6, 0.7, 0.8, 0.9][seed % 4]
    train, test = sets = lh.random_split(342, (share, 1 - share), seed)
    z = (x - [200, x[train].mean(), x[train].min()][seed % 3]) / [10, x[train].std(), 20, 50, 100][seed % 5]
    w, b = np.polyfit(x[train], y[train], 1)
    answers = {
        "penguin_split": (list(train), np.isin(range(342), test)),
        "penguin_scaling": (*sets, z[train], z[test]),
        "penguin_descent": (
            *sets,
            2 * lh.gradient_descent(z[train], y[train], lh.max_stable_rate(z) / 2, 2000).cost,
        ),
        "penguin_score": (*sets, round(miss(train, test)), miss(train, test, 0)),
        "penguin_formula": (w, 210 * w + b),
    }
    assert [name for name, answer in answers.items() if not check(name, answer).passed] == []


EVERY, RIGHT = np.arange(342), (miss(TRAIN, TEST), miss(TRAIN, TEST, 0))
PENGUIN_FAULTS = [
    ("split", (EVERY, TEST), "leak"),
    ("split", (EVERY[:270], EVERY[270:]), "sorted by species"),
    ("split", np.split(np.argsort(x), [270]), "different flippers"),
    ("split", np.split(np.argsort(y), [270]), "different masses"),
    ("split", (np.r_[:150, 180:342], EVERY[150:180]), "Shuffle"),
    (
        "scaling",
        (*SETS, (x[TRAIN] - x[TEST].mean()) / 10, (x[TEST] - x[TEST].mean()) / 10),
        "test rows' mean",
    ),
    ("scaling", (*SETS, (x[TRAIN] - 200) / x.std(), (x[TEST] - 200) / x.std()), "spread of all"),
    ("formula", (45, 4650), "not the slope of your line"),
    ("split", (x[TRAIN], x[TEST]), "not the measurements"),
    ("split", (270, 72), "is one number"),
    ("split", (TEST, TRAIN), "at least half"),
    ("split", (TRAIN, ...), "`test_rows` is still"),
    ("split", TRAIN, "The last line must be"),
    ("split", ("a", "b"), "must hold numbers"),
    ("scaling", (..., ..., Z[TRAIN], Z[TEST]), "earlier step"),
    ("scaling", (*SETS, x[TRAIN], x[TEST]), "ten thousand steps"),
    ("scaling", (*SETS, Z[TRAIN], Z[TEST] - Z[TEST].mean()), "scaled differently"),
    ("scaling", (*SETS, x[TRAIN] - x.mean(), x[TEST] - x.mean()), "small leak"),
    ("scaling", (*SETS, Z, Z), "274 numbers"),
    ("scaling", (*SETS, Z[TRAIN] * np.nan, Z[TEST]), "flipper lengths"),
    ("descent", (*SETS, list(history(Z[TRAIN], y[TRAIN], 1.2, 20))), "diverged"),
    ("descent", (*SETS, list(history(x[TRAIN], y[TRAIN]))), "diverged"),
    ("descent", (*SETS, list(history(Z[TRAIN], y[TRAIN], 0.001))), "not arrived"),
    ("descent", (*SETS, list(history(Z, y))), "leak"),
    ("descent", (*SETS, list(history(Z[TRAIN], y[:274]))), "same order"),
    ("descent", (*SETS, np.array(list(history(Z[TRAIN], y[TRAIN]))) / 2), "holds J"),
    ("score", (*SETS, miss(EVERY, TEST), RIGHT[1]), "`line_miss` is a leak"),
    ("score", (*SETS, RIGHT[0], y[TEST].std()), "`baseline_miss` is a leak"),
    ("score", (*SETS, miss(TRAIN, TRAIN), RIGHT[1]), "on the training rows"),
    ("score", (*SETS, RIGHT[0] ** 2, RIGHT[1]), "square root"),
    ("score", (*SETS, np.nan, RIGHT[1]), "does not fit"),
    ("formula", (497, 4650), "per millimetre"),
    ("formula", (49.7, 108_000), "Scale 210"),
    ("formula", (np.nan, np.inf), "diverged"),
]


@pytest.mark.parametrize(("step", "answer", "words"), PENGUIN_FAULTS)
def test_faults_in_project_1_are_named(step, answer, words):
    check("penguin_split", SETS)
    feedback = check(f"penguin_{step}", answer)
    assert not feedback.passed and words in feedback.text


def logged(table):
    return table.assign(age_days=np.log(table["age_days"]))


def curved(X_train, y_train, X_new):
    return LinearRegression().fit(logged(X_train), y_train).predict(logged(X_new))


def claim(model, groups=MIX, seed=0):
    fold = (np.random.RandomState(seed).permutation(groups.max() + 1) % 5)[groups]
    y_pred = np.zeros(len(X))
    for k in range(5):
        y_pred[fold == k] = model(X[fold != k], STRENGTH[fold != k], X[fold == k])
    return model, lh.rmse(STRENGTH, y_pred)


def with_columns(**formulas):
    def model(X_train, y_train, X_new):
        train, new = (logged(table).assign(**formulas) for table in (X_train, X_new))
        return lh.least_squares(train, y_train).predict(new)

    return model


def tuned_by_an_inner_cross_validation(X_train, y_train, X_new):
    model = make_pipeline(PolynomialFeatures(), StandardScaler(), RidgeCV([0.01, 0.1, 1], cv=3))
    return model.fit(logged(X_train), y_train).predict(logged(X_new))


def test_project_2_can_be_done_with_scikit_learn():
    fold, rounds = np.zeros(len(X)), list(GroupKFold(5).split(X, groups=MIX))
    for k, (_, rows) in enumerate(rounds):
        fold[rows] = k + 1
    scores = [
        lh.rmse(STRENGTH, cross_val_predict(LinearRegression(), F, STRENGTH, cv=rounds)) for F in (0 * X, X)
    ]
    answers = [fold, (fold, *scores), claim(curved), claim(tuned_by_an_inner_cross_validation)]
    for step, answer in zip(BY_CHAPTER["project 2"], answers, strict=True):
        assert check(step.name, answer).passed, step.name
    assert "Project 2: 4 of 4" in repr(progress("Project 2"))


@pytest.mark.parametrize(
    "formulas",
    [
        {"a": lambda t: t.plasticiser**0.5},
        {"a": lambda t: t.plasticiser**2, "b": lambda t: t.slag * t.age_days},
        {"a": lambda t: t.water / t.cement, "b": lambda t: t.slag * t.age_days, "c": lambda t: t.age_days**2},
    ],
)
def test_a_few_well_chosen_columns_pass_whatever_the_folds(formulas):
    assert all(
        check("concrete_products", claim(with_columns(**formulas), seed=seed)).passed for seed in range(5)
    )


def test_the_sealed_mixes_are_strangers_and_their_score_is_what_another_route_gives():
    whole = datasets.concrete()
    sealed = whole[~whole["mix"].isin(MIX)]
    assert (len(whole), whole["mix"].nunique(), len(sealed) + len(X)) == (1030, 427, 1030)
    gaps = np.abs(sealed.iloc[:, 1:8].to_numpy()[:, None] - X.iloc[:, :7].to_numpy()).max(axis=2)
    assert gaps.min() > 1
    rmse = np.sqrt(np.mean((curved(X, STRENGTH, sealed[X.columns]) - sealed["strength_mpa"]) ** 2))
    assert (
        f"RMSE of 7.30. On the sealed mixes it is {rmse:.2f}" in check("concrete_curve", (curved, 7.3)).text
    )


MEAN_OF_MIX = concrete.groupby("cement")["strength_mpa"].mean()
from_held_out_labels = with_columns(leak=lambda t: t.cement.map(MEAN_OF_MIX).fillna(STRENGTH.mean()))
BY_ROW = np.random.RandomState(0).permutation(779) % 5


def diverging(X_train, y_train, X_new):
    w = np.zeros(8)
    for _ in range(200):
        w = w - 0.1 * X_train.to_numpy().T @ (X_train.to_numpy() @ w - y_train) / len(y_train)
    return X_new.to_numpy() @ w


def endless(X_train, y_train, X_new):
    while True:
        pass


CONCRETE_FAULTS = [
    ("folds", BY_ROW, "leak"),
    ("folds", MIX, "five different"),
    ("folds", MIX * 5 // 427, "about equal"),
    ("folds", np.arange(427) % 5, "779 numbers"),
    ("scores", (BY_ROW, 16.7, 10.5), "leak"),
    ("scores", (MIX % 5, STRENGTH.std(), 10.55), "`baseline_rmse` is a leak"),
    ("curve", lambda X, y, new: lh.least_squares(X, y).predict(new), "The goal is 8"),
    ("curve", claim(from_held_out_labels), "promises more"),
    ("curve", (curved, 1), "promises more"),
    ("curve", (curved, ...), "`curved_rmse` is still"),
    ("curve", lambda X, y, new: STRENGTH[new.index], "past the end"),
    ("curve", lambda X, y, new: curved(X, y, X), "numbers, but it has the shape"),
    ("curve", lambda X, y, new: curved(np.log(X), y, np.log(new)), "take its logarithm"),
    (
        "curve",
        lambda X, y, new: lh.least_squares(logged(X).to_numpy(), y).predict(new.to_numpy()),
        "change `X_new`",
    ),
    ("curve", lambda X, y, new: X[:, 7], "by name"),
    ("curve", lambda X, y, new: X["age"], "`age_days`"),
    ("folds", lh.k_fold(779), "one number for each row"),
    ("curve", lambda X, y, new: None, "return the predictions"),
    ("curve", diverging, "diverged"),
    ("curve", endless, "was stopped"),
    ("curve", (7.3, 7.3), "function itself"),
    ("products", curved, "The goal is 7.2"),
]


@pytest.mark.parametrize(("step", "answer", "words"), CONCRETE_FAULTS)
def test_faults_in_project_2_are_named(step, answer, words):
    feedback = check(f"concrete_{step}", (answer, 99) if callable(answer) else answer)
    assert not feedback.passed and words in feedback.text


@pytest.mark.parametrize("seed", range(10))
def test_the_test_of_a_split_is_smirnovs_and_errs_toward_accepting(seed):
    train, test = lh.random_split(342, seed=seed)
    first, second = y[train], y[test] + 400 + 30 * seed  # with ties, and far enough apart to matter
    exact = stats.ks_2samp(first, second)
    smirnov = stats.kstwobign.sf(exact.statistic * np.sqrt(len(train) * len(test) / 342))
    assert chance_of_differing(first, second) == pytest.approx(smirnov, rel=1e-3)
    assert chance_of_differing(first, second) >= exact.pvalue
