"""The report's findings, and the verdict on them. A mistake that is left is counted, and never pointed at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from linreg_course.checker.milestones import Fault, flat

Range = tuple[float, float]


@dataclass(frozen=True)
class Verdict:
    state: Literal["right", "repaired", "still wrong", "spoilt"]  # not words
    sentence: str = ""


WITHDRAWN_NEEDLESSLY = Verdict("spoilt", "You gave `None` for a finding that these data can support.")


@dataclass(frozen=True, kw_only=True)
class Finding:
    name: str
    sound: Range | None  # what sound methods give
    reported: Range | None = None  # the report's own number, however it is rounded, if that is wrong
    lesson: str = ""  # said once the mistake is repaired
    if_withdrawn: str = ""  # said to None, if the data cannot support the finding
    attempts: Mapping[str, Range] = field(default_factory=dict)  # repairs that fall short
    otherwise: str = "`{name}` is not the report's number, and no sound method that we know gives it."

    def verdict(self, given: Any) -> Verdict:
        if given is None:
            if self.if_withdrawn:
                return Verdict("repaired", self.if_withdrawn)
            return WITHDRAWN_NEEDLESSLY
        (value,) = flat(given, self.name, 1)
        if _holds(self.sound, value):
            return Verdict("repaired", self.lesson) if self.reported else Verdict("right")
        if _holds(self.reported, value):
            return Verdict("still wrong")  # not words
        for sentence, values in self.attempts.items():
            if _holds(values, value):
                return Verdict("spoilt", sentence)
        return Verdict("spoilt", self.otherwise.format(name=self.name))


def _holds(values: Range | None, value: float) -> bool:
    return values is not None and values[0] <= value <= values[1]


def conclusion(verdicts: Sequence[Verdict]) -> str:
    """The lessons, once the whole part is sound. Until then they would show where the mistakes are."""
    faults = list(dict.fromkeys(verdict.sentence for verdict in verdicts if verdict.state == "spoilt"))
    left = sum(verdict.state == "still wrong" for verdict in verdicts)  # not words
    if left == 1:
        faults.append("One of the report's mistakes is still in your results.")
    elif left:
        faults.append(f"{left} of the report's mistakes are still in your results.")
    if faults:
        raise Fault("\n".join(faults))
    return "\n".join(verdict.sentence for verdict in verdicts if verdict.state == "repaired")
