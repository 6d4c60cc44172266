"""PyTorch is optional, so it is imported only inside the functions that need it."""

import numpy as np

from linreg_course.checker.kinds import ByHand, Coding, Question, columns_for, in_any_combination, varied
from linreg_helpers.inputs import Array


def repaired_loop(Z: Array, y: Array, learning_rate: float, steps: int) -> Array:
    import torch

    w = torch.zeros(Z.shape[1], 1, dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.SGD([w], lr=learning_rate)
    for _ in range(steps):
        optimiser.zero_grad()
        y_pred = (torch.tensor(Z) @ w).squeeze(1)
        J = torch.mean((y_pred - torch.tensor(y)) ** 2) / 2
        J.backward()
        optimiser.step()
    return w.detach().numpy()


def broken_loop(Z: Array, y: Array, learning_rate: float, steps: int) -> Array:
    import torch

    w = torch.zeros(Z.shape[1], 1, dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.SGD([w], lr=learning_rate)
    for _ in range(steps):
        y_pred = torch.tensor(Z) @ w
        J = torch.mean((y_pred - torch.tensor(y)) ** 2)
        J.backward()
        optimiser.step()
    return w.detach().numpy()


def _with_bugs(
    Z: Array,
    y: Array,
    rate: float,
    steps: int,
    piles_up: bool = False,
    broadcasts: bool = False,
    doubles: bool = False,
) -> Array:
    w, slope = np.zeros((2, Z.shape[1]))
    for _ in range(steps):
        e = Z @ w - (y.mean() if broadcasts else y)
        new_slope = (2 if doubles else 1) * Z.T @ e / len(y)
        slope = slope + new_slope if piles_up else new_slope
        w = w - rate * slope
    return w[:, None]


EXERCISES = [
    ByHand(
        name="piled_up",
        answer=12,
        hints=["The slope of w² at w = 3 is 2 × 3.", "`backward` adds to whatever `grad` already holds."],
        why="The slope of w² at w = 3 is 6. Each call of `backward` adds that to `w.grad`, so after two calls it "
        "is 12.",
        mistakes={
            "That is the true slope. But nothing cleared `w.grad` between the two calls.": 6,
            "That is w² itself. `grad` holds slopes.": 9,
            "You added up the values of w². `grad` adds up its slopes.": 18,
            "The two slopes are added, not multiplied.": 36,
        },
    ),
    Coding(
        name="repaired_loop",
        needs="PyTorch",
        reference=repaired_loop,
        starter=broken_loop,
        tidy=np.ravel,  # a flat w mends the shapes too
        inputs=lambda random, n: (
            varied(random, n, n, columns_for(n)) / 5 - 0.4,
            varied(random, n, n),
            0.1 + n / 200,
            3 + n % 4,
        ),
        hints=[
            "They are the three mistakes from the picture above.",
            "What is the shape of `y_pred`? What happens to `w.grad` between steps? Is `J` the cost, or the MSE?",
        ],
        why="Clear the gradient, match the shapes, and halve the MSE: now it is chapter 3's loop exactly.",
        mistakes={
            **in_any_combination(
                _with_bugs,
                piles_up="The gradients pile up: clear them at each step with `optimiser.zero_grad()`.",
                broadcasts="Every prediction is compared with every label, as when they broadcast. "
                "Give the two the same shape.",
                doubles="The steps are twice as long as they should be. Descend on J, which is half the MSE.",
            ),
            "The weights stay at zero. Each pass needs `zero_grad()`, `backward()` and `step()`, in that order.": (
                lambda Z, *_: np.zeros((Z.shape[1], 1))
            ),
        },
    ),
    ByHand(
        name="count_parameters",
        answer=3 * 16 + 16 + 16 + 1,
        hints=[
            "Each neuron is one linear regression: a weight for each of its inputs, and one bias.",
            "There are 16 neurons with 3 inputs each, and then one with 16 inputs. `Tanh` has no parameters.",
        ],
        why="There are 16 neurons with 3 weights and a bias each, and then one with 16 weights and a bias: 16 × 4"
        " + 17 = 81. A network is many linear regressions, with bends between them.",
        mistakes={
            "You counted the weights only. Every neuron has a bias too.": 64,
            "A layer has one bias for each of its neurons, and not one in all.": 66,
            "One is missing: the output neuron has a bias too.": 80,
            "You counted the neurons, or the inputs. Each connection between them has its own weight.": 20,
        },
    ),
    Question(
        name="two_layers",
        answer="a",
        hints=[
            "Put one line into another: w₂(w₁x + b₁) + b₂.",
            "Multiply out the brackets, and look at the form.",
        ],
        why="w₂(w₁x + b₁) + b₂ is (w₂w₁)x + (w₂b₁ + b₂): one line. Depth needs an activation between the layers.",
        mistakes={
            "b": "The weights multiply each other, but x is never multiplied by itself.",
            "c": "That takes an activation between the layers. Without a bend, straight stays straight.",
            "d": "It trains well enough. It just cannot express anything new.",
        },
    ),
]
