"""Bring the translations up to date with the English: `python tools/translate.py [LANGUAGE ...]` (default: all).

It lists what is left to translate. When nothing is, it writes the language's pages, and runs its notebooks.
"""

import sys
from textwrap import shorten

from refresh_outputs import refresh
from translation import messages, prose
from translation.faults import faults

from linreg_course.languages import FOLDER, translations
from linreg_course.languages.catalogues import catalogue_file
from linreg_course.languages.places import place_of

SWITCH = '''"""A notebook in this language imports this first."""

from linreg_course.languages import speak_in_notebook

speak_in_notebook("{language}")
'''


def update_catalogues(language: str) -> list[str]:
    """Gives a line for each thing that is left to do."""
    left = []
    for name in messages.templates():
        catalog = messages.updated(language, name)
        messages.store(language, name, catalog)
        file = catalogue_file(language, name).relative_to(prose.ROOT)
        left += [f"{file}: {why}: {shorten(english, 80)}" for english, why in faults(catalog)]
    return left


def write_edition(language: str) -> None:
    (FOLDER / language / "__init__.py").write_text(SWITCH.format(language=language), encoding="utf-8")
    for original in prose.originals():
        path = prose.ROOT / place_of(original, language)
        path.parent.mkdir(exist_ok=True)
        print(path.relative_to(prose.ROOT), flush=True)
        if original in prose.PAGES:
            path.write_text(prose.page_in(language, original), encoding="utf-8", newline="\n")
        else:
            refresh(path)


def main(languages: list[str]) -> None:
    left = [line for language in languages for line in update_catalogues(language)]
    if left:
        sys.exit("\n".join([*left, f"Left to do: {len(left)}."]))
    for language in languages:
        write_edition(language)


if __name__ == "__main__":
    main(sys.argv[1:] or translations())
