import numpy as np

from linreg_course.chapters import slips
from linreg_course.checker.kinds import ByHand, Coding, Function, Inputs, Scalar, numbers, varied
from linreg_helpers.inputs import Array

NO_SIGMOID = "That is for a straight line. Put the score through the sigmoid before you subtract the label."
SQUARED_LOSS = "That is for the squared loss. With the log loss, the sigmoid's slope p(1 − p) cancels."
DECIDED_EARLY = "You rounded the probabilities to 0 or 1. Training needs the probabilities themselves."


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def log_loss(y: Array, p: Array) -> Scalar:
    losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
    return np.mean(losses)


def logistic_gradient(x: Array, y: Array, w: float, b: float) -> tuple[Scalar, Scalar]:
    e = 1 / (1 + np.exp(-(w * x + b))) - y
    return np.mean(e * x), np.mean(e)


def train_logistic(x: Array, y: Array, learning_rate: float, steps: int) -> tuple[float, float]:
    w, b = 0.0, 0.0
    for _ in range(steps):
        e = 1 / (1 + np.exp(-(w * x + b))) - y
        w, b = w - learning_rate * np.mean(e * x), b - learning_rate * np.mean(e)
    return w, b


def cheapest_threshold(false_alarm_cost: float, miss_cost: float) -> float:
    return false_alarm_cost / (false_alarm_cost + miss_cost)


def _labels(random: np.random.RandomState, n: int) -> Array:
    """Both classes, in unequal numbers."""
    return random.permutation(np.arange(n) < n // 4 + n % 2).astype(float)


def _birds(random: np.random.RandomState, n: int) -> Inputs:
    return varied(random, n, n), _labels(random, n)


# What stands in the place of e, from the score and the label.
WRONG_RESIDUALS: dict[str, Function] = {
    NO_SIGMOID: lambda z, y: z - y,
    "The sigmoid is around too much. Apply it to the score, and only then subtract the label.": (
        lambda z, y: sigmoid(z - y)
    ),
    SQUARED_LOSS: lambda z, y: (sigmoid(z) - y) * sigmoid(z) * (1 - sigmoid(z)),
    "Your sigmoid falls. It needs `np.exp(-z)`, with brackets around the whole score.": (
        lambda z, y: sigmoid(-z) - y
    ),
    DECIDED_EARLY: lambda z, y: (z > 0) - y,
    slips.SUMMED_GRADIENT: lambda z, y: len(y) * (sigmoid(z) - y),
}


def _gradient_with(residual: Function) -> Function:
    return lambda x, y, w, b: (np.mean(residual(w * x + b, y) * x), np.mean(residual(w * x + b, y)))


def _training_with(residual: Function) -> Function:
    def faulty(x: Array, y: Array, learning_rate: float, steps: int) -> tuple[float, float]:
        w, b = 0.0, 0.0
        for _ in range(steps):
            dw, db = _gradient_with(residual)(x, y, w, b)
            w, b = w - learning_rate * dw, b - learning_rate * db
        return w, b

    return faulty


EXERCISES = [
    Coding(
        name="sigmoid",
        reference=sigmoid,
        inputs=lambda random, n: (np.append([-2, 0, 0.5], varied(random, n, n - 3)),),
        hints=[
            "`np.exp` works on a whole array.",
            "The whole of `1 + np.exp(-z)` goes below the line, in brackets.",
        ],
        why="The bottom is always above 1, so the result always lies between 0 and 1.",
        mistakes={
            "Your curve falls from 1 to 0. The formula has exp(−z), with a minus sign.": lambda z: sigmoid(
                -z
            ),
            "Only the 1 is below your line. Put brackets around `1 + np.exp(-z)`.": lambda z: 1 + np.exp(-z),
            "The 1 is missing from the bottom, so your result can be above 1.": lambda z: np.exp(z),
        },
    ),
    Coding(
        name="log_loss",
        reference=log_loss,
        inputs=lambda random, n: (_labels(random, n), numbers(random, n) / 10 - 0.05),
        hints=[
            "Write the formula for one sample. NumPy then applies it to them all.",
            "It has two parts, `-y * np.log(p)` and `-(1 - y) * np.log(1 - p)`. Add them, and take the mean.",
        ],
        why="Each sample pays minus the logarithm of the probability that its true class was given.",
        mistakes={
            "The logarithm of a probability is negative, and a loss must be positive. Both parts need a minus.": [
                lambda y, p: -log_loss(y, p),
                lambda y, p: np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p)),
            ],
            "You score only the samples with y = 1. Add the part for y = 0.": lambda y, p: np.mean(
                -y * np.log(p)
            ),
            "The two parts are swapped. Where y is 1, the true class has the probability p.": (
                lambda y, p: log_loss(1 - y, p)
            ),
            "Use the natural logarithm, `np.log`.": [
                lambda y, p: log_loss(y, p) / np.log(2),
                lambda y, p: log_loss(y, p) / np.log(10),
            ],
            "For y = 0 you need `np.log(1 - p)`. That is not the same as `1 - np.log(p)`.": (
                lambda y, p: np.mean(-y * np.log(p) - (1 - y) * (1 - np.log(p)))
            ),
            slips.SUMMED: lambda y, p: len(y) * log_loss(y, p),
            "Those are the losses of the single samples. Return their mean.": (
                lambda y, p: -y * np.log(p) - (1 - y) * np.log(1 - p)
            ),
        },
    ),
    Coding(
        name="logistic_gradient",
        reference=logistic_gradient,
        results=("dw", "db"),
        inputs=lambda random, n: (*_birds(random, n), (-1) ** n * (0.2 + n / 40), -1.5 + n / 10),
        hints=[
            "Compute the score `w * x + b`, and turn it into a probability with the sigmoid.",
            "The residual is that probability minus y. The rest is chapter 3's `gradient`.",
        ],
        why="It is chapter 3's gradient, with a probability as the prediction.",
        mistakes={
            **{sentence: _gradient_with(residual) for sentence, residual in WRONG_RESIDUALS.items()},
            "The sign is flipped. The residual is the probability minus the label.": (
                _gradient_with(lambda z, y: y - sigmoid(z))
            ),
            "The minus sign reaches only `w * x`. Put brackets around the whole score.": (
                lambda x, y, w, b: logistic_gradient(x, y, w, -b)
            ),
        },
    ),
    Coding(
        name="train_logistic",
        reference=train_logistic,
        results=("w", "b"),
        inputs=lambda random, n: (*_birds(random, n), 0.4 / n, n // 2 + 1),
        hints=[
            "Start from w = b = 0. In each step, find both slopes, and move against them.",
            "You may call your own `logistic_gradient` inside the loop.",
        ],
        why="One changed line has turned regression into classification.",
        mistakes={
            **{sentence: _training_with(residual) for sentence, residual in WRONG_RESIDUALS.items()},
            slips.UPHILL: _training_with(lambda z, y: y - sigmoid(z)),
            "You take only one step. Is your `return` inside the loop?": (
                lambda x, y, learning_rate, steps: train_logistic(x, y, learning_rate, 1)
            ),
            "Use `x` as it is given. Do not standardise it here.": (
                lambda x, y, learning_rate, steps: train_logistic(
                    (x - x.mean()) / x.std(), y, learning_rate, steps
                )
            ),
        },
    ),
    Coding(
        name="cheapest_threshold",
        reference=cheapest_threshold,
        inputs=lambda random, n: (2 + n % 5 / 2, 30 / n),
        hints=[
            "Saying yes costs (1 − p) times a false alarm. Saying no costs p times a miss.",
            "Set the two equal, collect the terms with p on one side, and divide.",
        ],
        why="With equal costs it is 0.5. The more a miss costs, the lower it goes.",
        mistakes={
            "Your threshold rises when misses cost more. It should fall, so that you say yes more often.": (
                lambda false_alarm, miss: miss / (false_alarm + miss)
            ),
            "That is a ratio of the two costs, and can be above 1. Saying yes is wrong with the chance 1 − p.": [
                lambda false_alarm, miss: false_alarm / miss,
                lambda false_alarm, miss: miss / false_alarm,
            ],
            "0.5 is right only when both mistakes cost the same.": lambda false_alarm, miss: 0.5,
        },
    ),
    ByHand(
        name="recall_and_precision",
        answer=(30 / 50, 30 / 40),
        results=("recall", "precision"),
        hints=["How many spam messages are there in all?", "Both fractions have 30 on top."],
        why="It found 30 of the 50 spam messages, and 30 of its 40 alarms were right.",
        mistakes={
            "The precision is right. For the recall, divide by all the spam: the 30 found and the 20 missed.": (
                30 / 60,
                30 / 40,
            ),
            "Those are the shares of mistakes. Subtract each from 1.": (20 / 50, 10 / 40),
            "The precision is right. But only 30 of the 40 marked messages count as spam that was found.": (
                40 / 60,
                30 / 40,
            ),
        },
    ),
]
