"""The front page, which is made from the first notebook: its first explorer, and its map."""

from dataclasses import dataclass, field
from pathlib import Path

from .pages import Page, parsed


@dataclass
class Stop:
    """A row of the map."""

    address: str
    title: str
    question: str


@dataclass(eq=False)
class FrontPage(Page):
    template: str = "front.html"
    parts: dict[str, list[Stop]] = field(default_factory=dict)


def front_page(first: Page) -> FrontPage:
    """It takes the explorer's film, which the first notebook's own page has no use for."""
    cell, explorer = next(iter(first.data["explorers"].items()))
    page = FrontPage(
        Path("index.md"), parsed(""), {"cell": cell, "film": explorer.pop("film"), "explorer": explorer}
    )
    for link in first.body.select("table a"):
        heading, question = link.find_previous("h3"), link.find_next("td")
        if heading and question:
            stop = Stop(f"notebooks/{link['href']}", link.get_text(), question.get_text())
            page.parts.setdefault(heading.get_text(), []).append(stop)
    return page
