import numpy as np

import linreg_helpers as lh
from linreg_course.chapters.ch06_many_features.exercises import (
    WRONG_MATRIX_GRADIENTS,
    matrix_gradient,
    matrix_inputs,
)
from linreg_course.checker.kinds import (
    Coding,
    Function,
    Inputs,
    Question,
    Scalar,
    columns_for,
    varied,
)
from linreg_helpers.inputs import Array


def ridge_gradient(X: Array, y: Array, w: Array, b: float, penalty: float) -> tuple[Array, Scalar]:
    e = X @ w + b - y
    return X.T @ e / len(y) + penalty * w, np.mean(e)


def _ridge(
    plain: Function = matrix_gradient, extra: Function = lambda penalty, w, n: penalty * w
) -> Function:
    def faulty(X: Array, y: Array, w: Array, b: float, penalty: float) -> tuple[Array, float]:
        dw, db = plain(X, y, w, b)
        return dw + extra(penalty, w, len(y)), db

    return faulty


def soft_threshold(values: Array, threshold: float) -> Array:
    return np.sign(values) * np.maximum(np.abs(values) - threshold, 0)


def _both_signs(random: np.random.RandomState, n: int) -> tuple[Array, float]:
    values = np.append([-4.5, -0.5, 1.25, 6], varied(random, n, n - 4))
    threshold = 1.5 + n / 8 if n < 20 else 0.7
    if n > 4:
        values = np.append(values, threshold * np.array([-1.125, -1, 0, 1, 1.125]))
    return random.permutation(values), threshold


def best_penalty(Z_train: Array, y_train: Array, Z_valid: Array, y_valid: Array, penalties: Array) -> Scalar:
    scores = []
    for penalty in penalties:
        model = lh.ridge(Z_train, y_train, penalty)
        scores.append(lh.mse(y_valid, model.predict(Z_valid)))
    return penalties[np.argmin(scores)]


def _noisy_sets(random: np.random.RandomState, n: int) -> Inputs:
    d = columns_for(n)
    Z = random.randn(2 * n + 1, d).round(1)
    y = (Z @ random.randn(d) + 3 + n**0.5 / 2 * random.randn(2 * n + 1)).round(1)
    penalties = [0.01, 0.1, 1, 10] if n < 5 else random.permutation(np.geomspace(0.02, 5, 12).round(2))
    return Z[:n], y[:n], Z[n:], y[n:], np.array(penalties)


def _picking(choose: Function) -> Function:
    """choose(scores, penalties) gives the result."""
    return lambda Z, y, Z_valid, y_valid, penalties: choose(
        [lh.mse(y_valid, lh.ridge(Z, y, penalty).predict(Z_valid)) for penalty in penalties], penalties
    )


def ridge_by_formula(X: Array, y: Array, penalty: float) -> tuple[Array, Scalar]:
    n, d = X.shape
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + n * penalty * np.eye(d), centred.T @ y)
    b = y.mean() - X.mean(axis=0) @ w
    return w, b


def faulty_ridge(X: Array, y: Array, penalty: float) -> tuple[Array, Scalar]:
    n, d = X.shape
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + penalty * np.eye(d), centred.T @ y)
    b = y.mean()
    return w, b


def neighbours(x: Array, y: Array, x_new: float, k: int) -> Scalar:
    nearest = np.argsort(np.abs(x - x_new))[:k]
    return y[nearest].mean()


def _scattered_points(random: np.random.RandomState, n: int) -> Inputs:
    x = varied(random, n, n + 2)
    return x, varied(random, n, n + 2), round(float(np.median(x)) + 0.02, 2), 2 + n // 7


EXERCISES = [
    Question(
        name="more_data",
        answer="c",
        hints=[
            "Which of the two learning curves above ends like this?",
            "More points close the gap between the two errors. How large is the gap here?",
        ],
        why="The two errors have met, so little variance is left. What remains is bias, or noise. "
        "Only a better model, or better features, can reduce those.",
        mistakes={
            "a": "More rows close the gap between the two errors, and that gap has already closed.",
            "b": "Fewer features would cure overfitting. But then the validation MSE would be far above the other.",
            "d": "The model does as well on new rows as on its own. More fitting to these rows gains nothing.",
        },
    ),
    Coding(
        name="neighbours",
        reference=neighbours,
        inputs=_scattered_points,
        hints=[
            "The distances are `np.abs(x - x_new)`. `np.argsort` lists the row numbers, from the nearest on.",
            "Keep the first k of those row numbers. Pick their labels from y, and take the mean.",
        ],
        why="Averaging k labels averages their noise too. But the larger k is, the further away the neighbours are.",
        mistakes={
            "That is the label of the single nearest point. Average the k nearest.": (
                lambda x, y, x_new, k: neighbours(x, y, x_new, 1)
            ),
            "You picked the k smallest values of x. A distance has no sign: use `np.abs`.": (
                lambda x, y, x_new, k: y[np.argsort(x)[:k]].mean()
            ),
            "You picked the k furthest points. `np.argsort` puts the smallest distance first.": (
                lambda x, y, x_new, k: y[np.argsort(np.abs(x - x_new))[-k:]].mean()
            ),
            "You averaged the neighbours' x. The prediction is the mean of their labels.": (
                lambda x, y, x_new, k: neighbours(x, x, x_new, k)
            ),
            "You added up the k labels. Take their mean.": lambda x, y, x_new, k: (
                k * neighbours(x, y, x_new, k)
            ),
            "You averaged one neighbour too many. `[:k]` keeps k of them.": (
                lambda x, y, x_new, k: neighbours(x, y, x_new, k + 1)
            ),
            "That is the median of their labels. Take the mean.": (
                lambda x, y, x_new, k: np.median(y[np.argsort(np.abs(x - x_new))[:k]])
            ),
            "`[k]` picks one row, the one at position k. `[:k]` keeps the first k.": (
                lambda x, y, x_new, k: y[np.argsort(np.abs(x - x_new))[k]]
            ),
            "You skipped the nearest point. Positions start at 0.": (
                lambda x, y, x_new, k: y[np.argsort(np.abs(x - x_new))[1 : k + 1]].mean()
            ),
        },
    ),
    Question(
        name="choose_penalty",
        answer="a",
        hints=[
            "Least squares has, by definition, the lowest training MSE.",
            "Any penalty moves the weights away from it.",
        ],
        why="A penalty can only raise the training MSE. Its benefit shows on other rows, so choose it there.",
        mistakes={
            "b": "That λ is best on new data, but the training MSE cannot see overfitting.",
            "c": "The largest λ flattens the model, which gives the highest training MSE.",
            "d": "The outcome is certain: no weights beat least squares on the rows that it was fitted to.",
        },
    ),
    Coding(
        name="best_penalty",
        reference=best_penalty,
        inputs=_noisy_sets,
        picks=True,
        sizes=(4, 6, 7, 9, 12, 15, 23),
        hints=[
            "For each penalty, fit `lh.ridge` on the training rows, and score it with `lh.mse` on the validation rows.",
            "Keep the scores in a list. `np.argmin` gives the position of the lowest, and you need the penalty there.",
        ],
        why="Fit on one set, and choose on another. Only rows that the fit has not seen can reward a penalty.",
        mistakes={
            "You always get the smallest penalty. Two things to check: do you score on rows that the model was not "
            "fitted to, and do you compare the scores, and not the penalties?": (
                _picking(lambda _, penalties: min(penalties))
            ),
            "That is the best penalty's position in the list. Return the penalty itself.": (
                _picking(lambda scores, penalties: np.argmin(scores))
            ),
            "That is the lowest score. Return the penalty that gave it.": _picking(
                lambda scores, _: min(scores)
            ),
            "You chose the highest MSE. For an error, lower is better.": (
                _picking(lambda scores, penalties: penalties[np.argmax(scores)])
            ),
            "You always get the last penalty. Does your loop remember both the best one so far and its score?": (
                _picking(lambda _, penalties: penalties[-1])
            ),
            "The two sets are swapped: you fit on the validation rows.": (
                lambda Z, y, Z_valid, y_valid, penalties: best_penalty(Z_valid, y_valid, Z, y, penalties)
            ),
            "Your choice fits a penalty that is n times too weak, as with scikit-learn's `Ridge(alpha=penalty)`. "
            "That needs alpha = nλ. Or use `lh.ridge`.": (
                lambda Z, y, Z_valid, y_valid, penalties: (
                    len(y) * best_penalty(Z, y, Z_valid, y_valid, penalties / len(y))
                )
            ),
        },
    ),
    Coding(
        name="ridge_gradient",
        reference=ridge_gradient,
        results=("dw", "db"),
        inputs=lambda random, n: (*matrix_inputs(random, n), 0.3 + n / 10),
        hints=[
            "Start from chapter 6's gradient: `X.T @ e / n` and `np.mean(e)`.",
            "The slope of (λ/2)·w² is λ·w. Add that to `dw`, and leave `db` alone.",
        ],
        why="The penalty adds a pull of λ·w toward zero on each weight, and nothing on the bias.",
        mistakes={
            **{
                sentence: [_ridge(version) for version in versions]
                for sentence, versions in WRONG_MATRIX_GRADIENTS.items()
            },
            "You penalised the bias. It only sets the overall level, so it is left free.": (
                lambda X, y, w, b, penalty: (
                    ridge_gradient(X, y, w, b, penalty)[0],
                    matrix_gradient(X, y, w, b)[1] + penalty * b,
                )
            ),
            "The penalty is missing. Add its slope to `dw`.": _ridge(extra=lambda penalty, w, n: 0),
            "Your λ is n times too weak: only the data's part is divided by n.": (
                _ridge(extra=lambda penalty, w, n: penalty * w / n)
            ),
            "Your λ is n times too strong. The n in nλI belongs to the normal equations, not to the gradient.": (
                _ridge(extra=lambda penalty, w, n: penalty * w * n)
            ),
            "The penalty's slope is λ·w: its ½ cancels the 2 from the square.": [
                _ridge(extra=lambda penalty, w, n: 2 * penalty * w),
                _ridge(extra=lambda penalty, w, n: penalty * w / 2),
            ],
            "You added the penalty itself. The gradient needs its slope, λ·w.": [
                _ridge(extra=lambda penalty, w, n: penalty / 2 * (w @ w)),
                _ridge(extra=lambda penalty, w, n: penalty / 2 * w**2),
                _ridge(extra=lambda penalty, w, n: penalty * w**2),
            ],
            "You added λ alone. Multiply it by w, so that large weights are pulled hardest.": (
                _ridge(extra=lambda penalty, w, n: penalty)
            ),
        },
    ),
    Coding(
        name="ridge_by_formula",
        reference=ridge_by_formula,
        starter=faulty_ridge,
        results=("w", "b"),
        inputs=lambda random, n: (*matrix_inputs(random, n)[:2], 0.3 + n / 10),
        hints=[
            "Compare the line for w with the formula. One of `n` and `d` is never used.",
            "The formula has nλI. And chapter 4's bias was ȳ − w·x̄: what if the features' means are not 0?",
        ],
        why="The penalty is multiplied by n, and the fit passes through the mean point, as in chapter 4.",
        mistakes={
            "Both bugs are still there. Start with w, and compare it with the formula.": lambda X, y, penalty: (
                faulty_ridge(X, y, penalty)
            ),
            "`w` is right now. But your bias is ȳ, which is right only if every column of the "
            "original `X` has the mean 0.": (
                lambda X, y, penalty: (ridge_by_formula(X, y, penalty)[0], y.mean())
            ),
            "The bias fits your weights now. But the penalty is still n times too weak.": (
                lambda X, y, penalty: ridge_by_formula(X, y, penalty / len(y))
            ),
        },
    ),
    Coding(
        name="soft_threshold",
        reference=soft_threshold,
        inputs=_both_signs,
        hints=[
            "Work on the size, `np.abs(values)`, and put the sign back at the end.",
            "`np.maximum(size - threshold, 0)` shrinks the size and stops at zero. `np.sign` gives −1, 0 or 1.",
        ],
        why="Every size shrinks by the threshold, none goes past zero, and each keeps its sign.",
        mistakes={
            "Small values become zero, but large ones must shrink by the threshold too.": [
                lambda v, t: np.where(np.abs(v) > t, v, 0),
                lambda v, t: np.where(np.abs(v) >= t, v, 0),
            ],
            "The signs are lost: a negative value should stay negative.": lambda v, t: np.abs(
                soft_threshold(v, t)
            ),
            "All negative values became zero. Large negative ones should survive, and move up by the threshold.": (
                lambda v, t: np.maximum(v - t, 0)
            ),
            "Small values overshoot to the other side. They should stop at zero.": lambda v, t: (
                v - t * np.sign(v)
            ),
            "Negative values move away from zero. For them, add the threshold.": [
                lambda v, t: np.where(np.abs(v) > t, v - t, 0),
                lambda v, t: v - t,
            ],
            "You kept the part that should be removed. Subtract this from the values.": lambda v, t: np.clip(
                v, -t, t
            ),
            "All your values have one size. `np.max` finds the one largest number, and `np.maximum` compares "
            "element by element.": [
                lambda v, t: np.sign(v) * np.max(np.abs(v) - t, 0),
                lambda v, t: np.max(v - t, 0) + np.min(v + t, 0),
            ],
        },
    ),
]
