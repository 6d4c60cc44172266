import numpy as np

from linreg_course.checker.kinds import ByHand, Coding, Function, Question, Scalar, columns_for, varied
from linreg_helpers.inputs import Array


def solve_by_qr(X: Array, y: Array) -> Array:
    X_ones = np.column_stack([X, np.ones(len(X))])
    Q, R = np.linalg.qr(X_ones)
    return np.linalg.solve(R, Q.T @ y)


def _with_ones(X: Array) -> Array:
    return np.column_stack([X, np.ones(len(X))])


def _on_design(solve: Function) -> Function:
    """For a mistake that is made on X with its column of ones."""
    return lambda X, y: solve(_with_ones(X), y)


def _some_nearly_dependent(random: np.random.RandomState, n: int) -> tuple[Array, Array]:
    d = columns_for(n)
    X = varied(random, n, n, d)
    if n < 20:
        return X, varied(random, n, n)
    X[:, 1] = X[:, 0] + 1e-7 * X[:, 1]
    return X, X @ varied(random, n, d) + 3


def penalty_for_zero(Z: Array, y: Array) -> Scalar:
    e = y.mean() - y
    slopes = Z.T @ e / len(y)
    return np.max(np.abs(slopes))


def _standardised(random: np.random.RandomState, n: int) -> tuple[Array, Array]:
    X = varied(random, n, n, columns_for(n))
    return (X - X.mean(axis=0)) / X.std(axis=0), varied(random, n, n)


def _bias_afterwards(X: Array, y: Array) -> Array:
    w = np.linalg.lstsq(X, y)[0]
    return np.append(w, y.mean() - X.mean(axis=0) @ w)


EXERCISES = [
    ByHand(
        name="shadow",
        answer=(2 * 3, 2 * 4),
        results=("first", "second"),
        hints=[
            "The prediction is w·(3, 4). The residuals must be at right angles to (3, 4).",
            "So 3·(3w − 2) + 4·(4w − 11) = 0, which gives w = 2.",
        ],
        why="The residuals of w·(3, 4) must be at right angles to (3, 4). So 3·(3w − 2) + 4·(4w − 11) = 0, which "
        "gives w = 2. The projection is (6, 8), and its residuals are (4, −3).",
        mistakes={
            "That is w. Multiply the column by it, to get the two predictions.": 2,
            "Those are the residuals. The projection is the prediction, w·(3, 4).": (4, -3),
            "You multiplied the column by x·y. Divide by x·x as well.": (150, 200),
            "You divided by the column's length, 5. Divide by its square, x·x = 25.": (30, 40),
            "That is y itself, which is not on the line through (3, 4).": (2, 11),
        },
    ),
    ByHand(
        name="shortest_weights",
        answer=(10 / 5, 20 / 5),
        results=("w1", "w2"),
        hints=[
            "The best weights are all those with w₁ + 2·w₂ = 10. Which point of that line is closest to (0, 0)?",
            "The shortest way to the line runs along (1, 2). Put w = c·(1, 2) into the equation, and c = 2.",
        ],
        why="Every pair with w₁ + 2·w₂ = 10 fits, and the shortest lies along (1, 2): it is (2, 4). The larger "
        "column gets the larger weight, so the pseudo-inverse's choice depends on the units.",
        mistakes={
            "Equal weights are shortest only for equal columns. These fit, but a shorter pair exists.": (
                10 / 3,
                10 / 3,
            ),
            "These fit, and each column does half the work. But a pair shorter than 5.6 exists.": (
                5,
                2.5,
            ),
            "These fit, with the length 5. Giving a little to w₁ makes the pair shorter still.": (0, 5),
            "These do not fit: the second column is twice as large, so they predict 15·x.": (5, 5),
        },
    ),
    ByHand(
        name="two_stretches",
        answer=(20 / 0.5, (20 / 0.5) ** 2),
        results=("first", "second"),
        hints=[
            "A condition number is the largest stretch divided by the smallest.",
            "XᵀX stretches along the same directions twice, so its stretches are 20² and 0.5².",
        ],
        why="20 / 0.5 = 40, and 400 / 0.25 = 1,600. A thin oval becomes far thinner.",
        mistakes={
            "The first is right. But stretching twice multiplies the stretches, and does not add them.": (
                40,
                80,
            ),
            "The first is right. But XᵀX has other stretches than X: each is squared.": (40, 40),
            "You multiplied the two stretches. Divide the largest by the smallest.": (10, 100),
            "The fraction is upside down: the largest stretch goes on top.": (1 / 40, 1 / 1600),
        },
    ),
    Coding(
        name="solve_by_qr",
        reference=solve_by_qr,
        inputs=_some_nearly_dependent,
        hints=[
            "Add the column of ones first, on the right. Then `Q, R = np.linalg.qr(X_ones)`.",
            "The equations are R·θ = Qᵀy, and `np.linalg.solve` takes the matrix and the right-hand side.",
        ],
        why="It keeps its digits even when two columns are nearly alike, because XᵀX is never formed.",
        mistakes={
            "The bias is missing. Add a column of ones before you call `qr`.": lambda X, y: np.linalg.lstsq(
                X, y
            )[0],
            "You form XᵀX. That works on easy columns, but it loses the answer when two are nearly alike. Use `qr`.": [
                _on_design(lambda A, y: np.linalg.solve(A.T @ A, A.T @ y)),
                _on_design(lambda A, y: np.linalg.inv(A.T @ A) @ A.T @ y),
                _on_design(lambda A, y: np.linalg.inv(A.T @ A) @ (A.T @ y)),
            ],
            "Your bias comes first. Put the column of ones last.": lambda X, y: np.roll(solve_by_qr(X, y), 1),
            "That is Qᵀy, the right-hand side. You still have to solve with R.": (
                lambda X, y: np.linalg.qr(_with_ones(X))[0].T @ y
            ),
            "You multiplied by R. To undo R, use `np.linalg.solve`.": (
                _on_design(lambda A, y: np.linalg.qr(A).R @ np.linalg.qr(A).Q.T @ y)
            ),
            "You fit without a bias, and work it out afterwards. That gives other weights, unless X is centred. "
            "Add a column of ones before you call `qr`.": _bias_afterwards,
        },
    ),
    Question(
        name="other_noise",
        answer="b",
        hints=["Take the negative logarithm of exp(−|e|).", "That leaves |e| for each sample. Add them up."],
        why="The negative log-likelihood is now the sum of the absolute residuals. Each kind of noise has its loss.",
        mistakes={
            "a": "The square came from the e² inside the bell curve. This curve has |e| in that place.",
            "c": "Every sample's likelihood is in the product, so every residual counts, and not only the largest.",
            "d": "The curve depends on |e|, so the signs are gone, and residuals cannot cancel.",
        },
    ),
    ByHand(
        name="steps_needed",
        answer=np.log(0.01) / np.log(1 - 0.04 * 0.05),
        hints=[
            "The flat direction is the slow one. Its factor is 1 − 0.04 × 0.05 = 0.998.",
            "Solve 0.998ᵏ = 0.01. Taking logarithms gives k × log(0.998) = log(0.01).",
        ],
        why="The flat direction is the slow one, with the factor 1 − 0.04 × 0.05 = 0.998. Solving 0.998ᵏ = 0.01 "
        "gives k = log(0.01) / log(0.998), about 2,300 steps.",
        mistakes={
            "That is for the steep direction, which finishes first. We must wait for the flat one.": (
                np.log(0.01) / np.log(0.6)
            ),
            "After 10 steps only the steep direction is done. We must wait for the flat one.": 10,
            "You subtract 0.002 at each step. But each step multiplies the error, so the steps get shorter.": 495,
            "That takes the error down to 10%. Go on to 1%.": np.log(0.1) / np.log(0.998),
        },
    ),
    Coding(
        name="penalty_for_zero",
        reference=penalty_for_zero,
        inputs=_standardised,
        sizes=(4, 5, 7, 9, 12, 23),
        hints=[
            "Start coordinate descent from w = 0. Each weight's `a` is then minus its slope.",
            "Soft-thresholding gives 0 when |a| is at most λ. That must hold for every feature.",
        ],
        why="At this penalty, even the steepest slope cannot move its weight from zero. Weight paths end here.",
        mistakes={
            "A strongly negative slope moves a weight too. Take absolute values before the largest.": [
                lambda Z, y: np.max(Z.T @ y) / len(y),
                lambda Z, y: np.max(-Z.T @ y) / len(y),
            ],
            "Your result is n times too large. A slope is a mean, so divide by n.": (
                lambda Z, y: len(y) * penalty_for_zero(Z, y)
            ),
            "That is the smallest slope. The penalty must hold back the largest.": (
                lambda Z, y: np.abs(Z.T @ y).min() / len(y)
            ),
            "That is one number for each feature. One penalty must hold them all at zero.": (
                lambda Z, y: np.abs(Z.T @ y) / len(y)
            ),
            "You used the least-squares weights. With all the others at zero, a weight's `a` is a different number.": (
                lambda Z, y: np.abs(solve_by_qr(Z, y)[:-1]).max()
            ),
            "That is the largest correlation. A slope is a correlation times the spread of y.": (
                lambda Z, y: penalty_for_zero(Z, y) / y.std()
            ),
        },
    ),
]
