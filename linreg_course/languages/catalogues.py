"""The gettext catalogues: one for each notebook, page of the manual and folder of code."""

from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from . import FOLDER


def catalogue_name(source: Path) -> str:
    if source.suffix == ".ipynb":
        return f"notebooks/{source.stem}"
    if source.suffix == ".md":
        return f"docs/{source.stem}"
    return f"code/{source.parent.name}"


def catalogue_file(language: str, name: str) -> Path:
    return FOLDER / language / f"{name}.po"


@cache
def catalogue(language: str, name: str) -> dict[str, str]:
    """A fuzzy translation belongs to an earlier English text, so it is left out."""
    path = catalogue_file(language, name)
    if not path.exists():
        return {}
    with path.open("rb") as file:
        messages = [message for message in read_po(file) if message.id and message.string]
    return {str(message.id): str(message.string) for message in messages if not message.fuzzy}
