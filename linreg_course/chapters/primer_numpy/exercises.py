import numpy as np

from linreg_course.checker.kinds import ByHand, Coding, Inputs, OnData, Question, Scalar, columns_for, varied
from linreg_helpers import datasets
from linreg_helpers.inputs import Array

COUNT_FROM_0 = "Counting starts at 0, and a slice stops just before its second number."


def price_per_area(prices: Array, areas: Array) -> Array:
    return prices / areas


def total_of_squares(values: Array) -> Scalar:
    return np.sum(values**2)


def cut_in_two(values: Array, k: int) -> tuple[Array, Array]:
    return values[:k], values[k:]


def large_prices(prices: Array, areas: Array, limit: float) -> Array:
    return prices[areas > limit]


def share_above(values: Array, limit: float) -> Scalar:
    return np.mean(values > limit)


def last_column(X: Array) -> Array:
    return X[:, -1]


def column_totals(X: Array) -> Array:
    return X.sum(axis=0)


def above_the_lowest(X: Array) -> Array:
    return X - X.min(axis=0)


def heavy_cars() -> Scalar:
    cars = datasets.cars()
    heavy = cars[cars["weight_lb"] > 4500]
    return heavy["mpg"].mean()


def _one_list(random: np.random.RandomState, n: int) -> Inputs:
    return (varied(random, n, n),)


def _two_lists(random: np.random.RandomState, n: int) -> Inputs:
    return varied(random, n, n), varied(random, n, n)


def _list_and_limit(random: np.random.RandomState, n: int) -> Inputs:
    """One value equals the limit, which tells > from >=."""
    values = varied(random, n, n + 1)
    return values, float(np.sort(values)[n // 4])


def _table(random: np.random.RandomState, n: int) -> Inputs:
    return (varied(random, n, n, columns_for(n)),)


def _mean_of_heavy(column: str, heavy: bool) -> Scalar:
    pounds, values = datasets.arrays("cars", "weight_lb", column)
    return values[(pounds > 4500) == heavy].mean()


EXERCISES = [
    Coding(
        name="price_per_area",
        reference=price_per_area,
        inputs=_two_lists,
        hints=["You need no loop.", "`/` between two arrays divides each number by its partner."],
        why="Arithmetic on two arrays works place by place.",
        mistakes={
            "The fraction is upside down: the price goes on top.": lambda prices, areas: areas / prices,
            "That is one number for all the houses. Return one for each house.": [
                lambda prices, areas: prices.sum() / areas.sum(),
                lambda prices, areas: np.mean(prices / areas),
            ],
            "`//` rounds down to a whole number. Use a single `/`.": lambda prices, areas: prices // areas,
        },
    ),
    Coding(
        name="total_of_squares",
        reference=total_of_squares,
        inputs=_one_list,
        hints=["`values**2` squares every number.", "Put that inside `np.sum(…)`."],
        why="First something is done to every number, and then the results become one. Most of our formulas work so.",
        mistakes={
            "You added first, and squared afterwards. Square each number first.": lambda v: np.sum(v) ** 2,
            "Those are the squares. Now add them up.": lambda v: v**2,
            "You doubled the numbers. A power needs two stars: `**2`.": lambda v: np.sum(v * 2),
            "That is the mean of the squares. Return their sum.": lambda v: np.mean(v**2),
        },
    ),
    ByHand(
        name="read_a_slice",
        answer=(30, 40),
        results=("first", "second"),
        hints=[
            "Write the positions 0, 1, 2, 3 and 4 under the numbers.",
            "`2:4` means the positions 2 and 3.",
        ],
        why="The positions are 2 and 3. The slice `2:4` holds 4 − 2 entries.",
        mistakes={
            "Those are at the positions 1 and 2. Counting starts at 0.": (20, 30),
            COUNT_FROM_0: (20, 30, 40),
            "A slice stops just before its second number, so position 4 is left out.": (30, 40, 50),
            "`2:4` is a stretch of positions, and does not mean the two positions 2 and 4.": (30, 50),
        },
    ),
    Coding(
        name="cut_in_two",
        reference=cut_in_two,
        results=("first", "rest"),
        inputs=lambda random, n: (varied(random, n, n + 1), n // 3 + 1),
        hints=[COUNT_FROM_0, "The first part stops before position k. The rest starts at position k."],
        why="`[:k]` and `[k:]` meet exactly, with no entry lost or repeated.",
        mistakes={
            "One entry is lost. `[:k]` stops before position k, so the rest starts at k.": (
                lambda v, k: (v[:k], v[k + 1 :])
            ),
            "`[-k:]` is the last k entries. You need all those from position k on.": lambda v, k: (
                v[:k],
                v[-k:],
            ),
            "Your first part has k − 1 entries. `[:k]` already gives k of them.": [
                lambda v, k: (v[: k - 1], v[k:]),
                lambda v, k: (v[: k - 1], v[k - 1 :]),
            ],
        },
    ),
    Coding(
        name="large_prices",
        reference=large_prices,
        inputs=lambda random, n: (varied(random, n, n + 1), *_list_and_limit(random, n)),
        hints=["Make the mask from the areas.", "Put that mask in square brackets after `prices`."],
        why="A mask that is made from one array can pick from another, because their rows are the same houses.",
        mistakes={
            "Those are the areas. Use the same mask to pick from the prices.": lambda p, a, limit: a[
                a > limit
            ],
            "That is the mask itself. Put it in square brackets after `prices`.": lambda p, a, limit: (
                a > limit
            ),
            "You compared the prices with the limit. Compare the areas.": lambda p, a, limit: p[p > limit],
            "An area that equals the limit is not above it. Use `>`.": lambda p, a, limit: p[a >= limit],
        },
    ),
    Coding(
        name="share_above",
        reference=share_above,
        inputs=_list_and_limit,
        hints=["True counts as 1, and False as 0.", "So the mean of a mask is the share of it that is True."],
        why="The sum of a mask counts, and its mean gives a share.",
        mistakes={
            "That is how many there are. Divide by the number of values.": lambda v, limit: np.sum(v > limit),
            "That is the mean of the values that are above. Take the mean of the mask itself.": (
                lambda v, limit: v[v > limit].mean()
            ),
            "That is a percentage. Return a share between 0 and 1.": lambda v, limit: (
                100 * np.mean(v > limit)
            ),
            "A value that equals the limit is not above it. Use `>`.": lambda v, limit: np.mean(v >= limit),
        },
    ),
    ByHand(
        name="three_summaries",
        answer=(4, 2, 12**0.5),
        results=("mean", "median", "standard_deviation"),
        hints=[
            "The mean is 16 / 4. For the median, sort the numbers, and look halfway between the middle two.",
            "The distances from the mean are −2, −2, −2 and 6. Square them, take the mean, and then the root.",
        ],
        why="The one large value pulls the mean up to 4, and leaves the median at 2. "
        "The standard deviation is √(48 / 4), about 3.46.",
        mistakes={
            "The third number is the mean of the squares. Take its square root.": (4, 2, 12),
            "The third number is the mean distance. Square the distances, take their mean, and then the root.": (
                4,
                2,
                3,
            ),
            "For the third number you divided by 3, as pandas does. This course divides by all 4.": (4, 2, 4),
            "Sort the numbers before you look for the middle.": (4, 6, 12**0.5),
        },
    ),
    Question(
        name="read_a_format",
        answer="c",
        hints=["The comma separates the thousands.", "`.1f` rounds to one decimal."],
        why="The comma separates the thousands, and `.1f` rounds to one decimal.",
        mistakes={
            "a": "The format rounds, and does not just cut off: .56 becomes .6. It also has a comma.",
            "b": "The comma in the format puts a comma after the thousands.",
            "d": "That would be `,.0f`. The 1 asks for one decimal.",
        },
    ),
    Coding(
        name="last_column",
        reference=last_column,
        inputs=_table,
        hints=["Before the comma come the rows, and `:` means all of them.", "The last position is −1."],
        why="`X[:, -1]` is every row of the last column, as a flat array.",
        mistakes={
            "That is the last row. Rows come before the comma, and columns after it.": lambda X: X[-1],
            "That is everything except the last column. Leave out the second colon.": lambda X: X[:, :-1],
            "That is column 1, which is the last only in a table of two columns. Use −1.": lambda X: X[:, 1],
            "That is still a table, with one column. For a flat array, leave out the last colon.": lambda X: (
                X[:, -1:]
            ),
        },
    ),
    Coding(
        name="column_totals",
        reference=column_totals,
        inputs=_table,
        hints=["`sum` takes an `axis`, just as `mean` does.", "`axis=0` works down the columns."],
        why="`axis=0` removes the first size of the shape: (n, d) becomes (d,).",
        mistakes={
            "That is a total for each row. Use the other axis.": lambda X: X.sum(axis=1),
            "That is one total for the whole table. Give an `axis`.": lambda X: X.sum(),
            "Those are the means. Return the sums.": lambda X: X.mean(axis=0),
        },
    ),
    Coding(
        name="above_the_lowest",
        reference=above_the_lowest,
        inputs=_table,
        hints=[
            "`X.min(axis=0)` has one number for each column.",
            "Subtract it from X. NumPy repeats it for each row.",
        ],
        why="One line finds a number for each column, and broadcasting takes it from every row.",
        mistakes={
            "You subtracted the lowest number of the whole table. Each column has its own.": lambda X: (
                X - X.min()
            ),
            "Those are the lowest numbers. Now subtract them from X.": lambda X: X.min(axis=0),
            "You subtracted the means. Subtract the lowest values.": lambda X: X - X.mean(axis=0),
        },
    ),
    Question(
        name="pick_from_a_table",
        answer="b",
        hints=["A name in square brackets picks a column.", "A mask in square brackets picks rows."],
        why="The mask picks the rows, and then the name picks the column.",
        mistakes={
            "a": "That asks for a column called Japan. Japan is a value in the column `origin`.",
            "c": "That is only the mask: True or False for each car.",
            "d": "That compares the miles per gallon with a word. The origins are in another column.",
        },
    ),
    OnData(
        name="heavy_cars",
        needs="pandas",
        reference=heavy_cars,
        hints=[
            'The mask is `cars["weight_lb"] > 4500`. Put it in square brackets after `cars`.',
            'From those rows, pick the column `"mpg"`, and call `.mean()`.',
        ],
        why="That is far below the mean of all the cars, which is 23.4. Regression measures such a connection.",
        mistakes={
            "That is the mean of all the cars. Pick the heavy ones first.": (
                lambda: datasets.arrays("cars", "mpg")[0].mean()
            ),
            "Those are the lighter cars. Turn the comparison round.": lambda: _mean_of_heavy("mpg", False),
            "That is their mean weight. Take the mean of the column `mpg`.": lambda: _mean_of_heavy(
                "weight_lb", True
            ),
            "That is their median. Take the mean.": lambda: (
                datasets.cars().query("weight_lb > 4500")["mpg"].median()
            ),
        },
    ),
]
