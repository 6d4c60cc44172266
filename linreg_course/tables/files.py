"""Open a file by what it holds, whatever its name ends in, and refuse what is too large."""

import gzip
import os
import unicodedata
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from linreg_helpers.errors import InputError

from .cells import HEAD_ROWS, Sheet, listing
from .options import Options
from .text import text_sheets
from .workbook import unpacking, workbook_sheets

MAX_BYTES = 100_000_000
SAVE_LESS = "Save a copy with fewer rows or columns."
SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".dat", ".gz"}
ESCAPES = {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\v": r"\v"}


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'Give the name of a file, such as "houses.csv", not a {type(path).__name__}.')
    name, file = os.fspath(path), Path(os.path.expanduser(path))
    try:
        if not file.is_file():
            raise InputError(_why_not_found(name, file))
        size = file.stat().st_size
        if size > MAX_BYTES:
            raise InputError(
                f"'{name}' is {size / 1e6:,.1f} MB, over the limit of {MAX_BYTES / 1e6:.0f} MB. {SAVE_LESS}"
            )
        return file.read_bytes()
    except OSError as error:
        raise InputError(
            f"'{name}' cannot be opened ({error.strerror}). If another program has it open, close it there."
        ) from None


def open_sheets(path: str | os.PathLike[str], options: Options) -> list[Sheet]:
    """The places in this file where the table may be, likeliest first."""
    data, name = read_bytes(path), os.fspath(path)
    with unpacking(name):
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES + 1)
        zipped = data.startswith(b"PK\x03\x04")
        size = sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) if zipped else len(data)
    if size > MAX_BYTES:
        raise InputError(
            f"Unpacked, '{name}' is at least {size / 1e6:,.1f} MB, over the limit of {MAX_BYTES / 1e6:.0f} MB. "
            f"{SAVE_LESS}"
        )
    if zipped or data.startswith(b"\xd0\xcf\x11\xe0"):
        sheets = workbook_sheets(data, name, options)
    elif options.sheet is not None:
        raise InputError(f"'{name}' is a text file and has no sheets. Leave out the sheet option.")
    else:
        sheets = text_sheets(data, name, options)
    sheets = [sheet for sheet in sheets if any(map(any, sheet.head.values()))]
    if not sheets:
        advice = f"It needs a row of column names in its first {HEAD_ROWS} rows, then the data."
        if options.sheet is None:
            raise InputError(f"'{name}' is empty at the top. {advice}")
        raise InputError(f"Sheet {options.sheet!r} of '{name}' is empty at the top. {advice}")
    return sheets


def _why_not_found(name: str, file: Path) -> str:
    sentences = [f"There is no file {name!r}."]
    for character in dict.fromkeys(name):
        if character < " ":  # Python has read "data\new.csv" as "data", a line break, and "ew.csv"
            if character in ESCAPES:
                sentences.append(f"Python reads {ESCAPES[character]} as one special character.")
            else:
                sentences.append("Python reads \\ with digits as one special character.")
            sentences.append("Write / in place of each backslash.")
        elif not character.isprintable():
            called = unicodedata.name(character, f"U+{ord(character):04X}")
            sentences.append(f"The name has an invisible character in it ({called}). Type it again, by hand.")
        elif character == "\\" and os.sep == "/":
            sentences.append("On this computer a backslash does not separate folders. Write / in its place.")

    folder = file.absolute() if file.is_dir() else file.absolute().parent
    if not folder.is_dir():
        sentences.append(f"Its folder does not exist either: {str(folder)!r}.")
        return " ".join([*sentences, "Put the file beside the notebook and give just its name."])
    # Excel keeps a "~$" lock file beside an open workbook.
    names = sorted(f.name for f in folder.iterdir() if f.suffix.lower() in SUFFIXES and f.name[:2] != "~$")
    if names:
        sentences.append(f"The table files in '{folder}' are: {listing(names)}.")
    else:
        sentences.append(f"The folder '{folder}' holds no CSV or Excel file. Put yours there.")
    return " ".join(sentences)
