"""The kinds of exercise. docs/extending.md shows how to declare one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

Function = Callable[..., Any]
Inputs = tuple[Any, ...]
Scalar = Any  # a Python or a NumPy number
SIZES = (4, 7, 12, 23)


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    name: str
    hints: Sequence[str]
    why: str
    needs: str = ""  # any library but NumPy, which keeps the exercise from being done on the site


@dataclass(frozen=True, kw_only=True, eq=False)
class Coding(Exercise):
    """The learner writes a function. The reference's source is also the worked solution."""

    reference: Function
    inputs: Callable[[np.random.RandomState, int], Inputs]
    # One kind sentence for each wrong implementation, or for several variations of one.
    mistakes: Mapping[str, Function | Sequence[Function]]
    results: Sequence[str] = ()  # names, when the function returns several things
    starter: Function | None = None  # the faulty code that a "repair this" exercise begins with
    # For tasks with many right answers: what must hold, from (result, *inputs). Compared in place of the result.
    # Each key is a whole sentence, such as "No house should be used twice."
    facts: Callable[..., dict[str, bool]] | None = None
    tidy: Callable[[Any], Any] = np.asarray  # makes results that are equally right look the same
    sizes: Sequence[int] = SIZES
    picks: bool = False  # the result is one of a few choices, so a change of input often leaves it alone

    def cases(self) -> list[Inputs]:
        return [self.inputs(np.random.RandomState(n), n) for n in self.sizes]

    def wrong_versions(self) -> list[tuple[str, Function]]:
        return [
            (sentence, version)
            for sentence, versions in self.mistakes.items()
            for version in ([versions] if callable(versions) else versions)
        ]


@dataclass(frozen=True, kw_only=True, eq=False)
class ByHand(Exercise):
    """The learner works out a number, or a few, to three significant digits."""

    answer: float | tuple[float, ...]
    mistakes: Mapping[str, float | tuple[float, ...]]
    results: Sequence[str] = ()
    otherwise: str = ""  # for a wrong answer that fits no mistake


@dataclass(frozen=True, kw_only=True, eq=False)
class OnData(Exercise):
    """The learner finds a number, or a few, in a real data set. The reference's body is the worked solution."""

    reference: Callable[[], Any]
    mistakes: Mapping[str, Callable[[], Any]]
    results: Sequence[str] = ()
    otherwise: str = ""

    def worked_out(self) -> ByHand:
        mistakes = {sentence: version() for sentence, version in self.mistakes.items()}
        return ByHand(
            name=self.name,
            hints=self.hints,
            why=self.why,
            results=self.results,
            otherwise=self.otherwise,
            answer=self.reference(),
            mistakes=mistakes,
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Milestone(Exercise):
    """A project's step. `judge` gets the results, however they were made, and describes them or raises a Fault."""

    judge: Callable[..., str]
    results: Sequence[str]
    earlier: int = 0  # how many of the results come from earlier steps


@dataclass(frozen=True, kw_only=True, eq=False)
class Question(Exercise):
    """The learner picks a letter. The options themselves stand in the notebook."""

    answer: str
    mistakes: Mapping[str, str]  # why each other letter is wrong


def numbers(random: np.random.RandomState, *shape: int) -> Any:
    """Lopsided numbers that are easy to read in a message: positive, with one decimal, all different."""
    return (random.permutation(max(90, int(np.prod(shape))))[: int(np.prod(shape))].reshape(shape) + 11) / 10


def varied(random: np.random.RandomState, n: int, *shape: int) -> Any:
    """Easy numbers for the smallest case, which messages show. After it: both signs, and many digits."""
    values = numbers(random, *shape)
    return values if n <= SIZES[0] else (values - 5.55) * random.uniform(1, 2, shape)


def columns_for(n: int) -> int:
    """Another number of features in each case, and never n itself."""
    return {4: 2, 7: 3, 12: 5}.get(n, 4)


def in_any_combination(version: Function, **sentences: str) -> dict[str, Function]:
    """Mistakes that may come together. Each keyword is an option of `version` that makes one of them."""
    groups = [group for size in range(len(sentences)) for group in combinations(sentences, size + 1)]
    return {
        " ".join(sentences[option] for option in group): partial(version, **dict.fromkeys(group, True))
        for group in groups
    }
