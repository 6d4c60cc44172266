"""Text that stays folded away until the reader asks for it."""

from dataclasses import dataclass
from html import escape


@dataclass(frozen=True, repr=False)
class Sealed:
    """For a test score, which is spoilt by being seen too early."""

    title: str
    text: str

    def _repr_html_(self) -> str:
        return f"<details><summary>{escape(self.title)}</summary><pre>{escape(self.text)}</pre></details>"

    def __repr__(self) -> str:
        return f"{self.title}\n{self.text}"
