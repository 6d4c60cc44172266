"""Read a column of labels."""

import re
import unicodedata

import pandas as pd

from ...inputs.errors import InputError
from .cells import SPREADSHEET_ERROR, UnsavedFormula, as_text, bad_cell, label_key, listing
from .options import Options

# Fewer than for numbers, and in exact case: "None" is a kind of garage, "NA" a continent, "Nan" a province.
GAPS = ["", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]
# In a symbol such as m, or a genotype such as Aa, AaBb or A/a, the case is the meaning.
SYMBOL = re.compile(r"[a-z]|(([a-z])[/|]?\2 ?)+")


def read_categories(cells: pd.Series, options: Options) -> pd.Series:
    """The cells as text, with NaN for gaps. Spellings of one word take the commonest."""
    texts = {
        cell: as_text(cell)
        for cell in cells.value_counts(sort=False).sort_values(ascending=False, kind="stable").index
    }
    texts = {
        cell: text for cell, text in texts.items() if text not in [*GAPS, *map(as_text, options.missing)]
    }
    if broken := [
        cell
        for cell, text in texts.items()
        if isinstance(text, UnsavedFormula) or SPREADSHEET_ERROR.fullmatch(text)
    ]:
        raise bad_cell(cells[cells.isin(broken)], "is not a label.")

    tidy = {cell: " ".join(unicodedata.normalize("NFC", text).split()) for cell, text in texts.items()}
    words: dict[str, list[str]] = {}
    for label in dict.fromkeys(tidy.values()):
        words.setdefault(label_key(label), []).append(label)
    merged, apart = dict[str, str](), []
    for word, (first, *others) in words.items():
        odd = any(re.search("[a-z][A-Z]", label) for label in [first, *others]) and len(word) < 5  # mW and MW
        if others and (odd or SYMBOL.fullmatch(word)):
            apart += [first, *others]
        else:
            merged |= dict.fromkeys(others, first)
    if merged:
        print(f"Column {cells.name!r}: read {listing(merged, 8)} as {listing(merged.values(), 8)}.")
    if apart:
        print(
            f"Column {cells.name!r}: kept {listing(apart, 8)} apart. If some mean the same, spell them the same."
        )
    if "na" in words:
        answer = options.answer("If it marks a gap", missing=words["na"])
        print(f"Column {cells.name!r}: kept {words['na'][0]!r} as a category.{answer}")
    return cells.map({cell: merged.get(label, label) for cell, label in tidy.items()})


def check_encoding(texts: list[str], encodings: list[str], options: Options, may_stop: bool) -> None:
    """For text whose encoding is a guess. Chinese and Japanese encodings can read each other's bytes."""
    example = next((text for text in texts if not text.isascii()), None) if encodings else None
    if example:
        raw = example.encode(encodings[0], "replace")
        rivals = [options.answer(f"For {raw.decode(name, 'replace')!r}", encoding=name) for name in encodings]
        if may_stop and len(rivals) > 1 and encodings[0] != "cp1252":
            raise InputError(
                f"The file does not say which encoding it has, and several fit.{''.join(rivals)}"
                + options.answer("If none is right, name yours. For Russian", encoding="cp1251")
            )
        others = "".join(rivals[1:]) or options.answer("For Russian", encoding="cp1251")
        print(f"Read the text as {encodings[0]}. If {example!r} is garbled, name the encoding.{others}")
