"""Open a file by what it holds, whatever its name ends in, and refuse what is too large."""

import os
from pathlib import Path

from ...inputs.errors import InputError
from .cells import Sheet, listing
from .text import text_sheets
from .workbook import unpacked_size, workbook_sheets

MAX_BYTES = 100_000_000
SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls"}


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f'Give the name of a file, such as "houses.csv", not a {type(path).__name__}.')
    name, file = os.fspath(path), Path(os.path.expanduser(path))
    try:
        if not file.is_file():
            raise InputError(f"There is no file '{name}'. {_neighbours(file)}")
        _check_bytes(file.stat().st_size, f"'{name}' is")
        return file.read_bytes()
    except OSError as error:
        raise InputError(
            f"'{name}' cannot be opened ({error.strerror}). If another program has it open, close it there."
        ) from None


def open_sheets(path: str | os.PathLike[str], encoding: str | None, sheet: str | None) -> list[Sheet]:
    """The places in this file where the table may be."""
    data, name = read_bytes(path), os.fspath(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"'{name}' is an old .xls workbook, or has a password. Save it as .xlsx or CSV, with no password."
        )
    if data.startswith(b"PK\x03\x04"):
        _check_bytes(unpacked_size(data, name), f"Unpacked, '{name}' is")
        sheets = workbook_sheets(data, name, sheet)
    elif sheet is not None:
        raise InputError(f"'{name}' is a text file and has no sheets. Leave out sheet=.")
    else:
        sheets = text_sheets(data, name, encoding)
    sheets = [found for found in sheets if any(map(any, found.head))]
    if not sheets:
        where = f"'{name}'" if sheet is None else f"Sheet {sheet!r} of '{name}'"
        raise InputError(f"{where} is empty. It needs a row of column names at the top, then the data.")
    return sheets


def _check_bytes(size: int, subject: str) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{subject} {size / 1e6:,.1f} MB, over the limit of {MAX_BYTES / 1e6:.0f} MB. "
            "Save a copy with fewer rows or columns."
        )


def _neighbours(file: Path) -> str:
    folder = file if file.is_dir() else file.parent
    if not folder.is_dir():
        return "Its folder does not exist either. Put the file beside the notebook and give just its name."
    # Excel keeps a "~$" lock file beside an open workbook.
    names = sorted(f.name for f in folder.iterdir() if f.suffix.lower() in SUFFIXES and f.name[:2] != "~$")
    if not names:
        return "That folder holds no CSV or Excel file. Put yours beside the notebook and give just its name."
    return f"The table files in that folder are: {listing(names)}."
