"""A file of the course's code, in another language."""

from pathlib import Path

from . import in_python, in_scripts
from .catalogues import catalogue, catalogue_name
from .phrases import Phrase, translated


def phrases_in(path: Path, source: str) -> list[Phrase]:
    if path.suffix == ".js":
        return list(in_scripts.in_javascript(source))
    if path.suffix == ".html":
        return list(in_scripts.in_template(source))
    phrases = list(in_python.literals(source))
    if path.match("chapters/*/exercises.py"):  # `solution` shows its comments
        phrases += in_python.comments(source)
    return phrases


def code_in(language: str, path: Path) -> str:
    source, words = path.read_text(encoding="utf-8"), catalogue(language, catalogue_name(path))
    return translated(source, phrases_in(path, source), words) if words else source
