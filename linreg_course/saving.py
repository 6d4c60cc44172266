"""Writing results for a learner, without harm to anything that is there."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from linreg_helpers.errors import InputError


def numbered_names(path: Path) -> Iterator[Path]:
    """name, name_2, name_3, …"""
    yield path
    yield from (path.with_stem(f"{path.stem}_{number}") for number in itertools.count(2))


def save_text(path: str | os.PathLike[str], suffix: str, text: str, encoding: str) -> str:
    """Under this name or, if that holds something else, as name_2, name_3, …  Gives the name that it used."""
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() != suffix:
        raise InputError(
            f'Give a file name that ends in {suffix}, such as "results/mine{suffix}", not {path!r}.'
        )
    file, content = Path(os.path.expanduser(path)), text.encode(encoding)
    names = numbered_names(file)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        name = next(n for n in names if not os.path.lexists(n) or (n.is_file() and n.read_bytes() == content))
        if not name.exists():
            name.write_bytes(content)
    except OSError as error:
        raise InputError(
            f"'{file}' cannot be written ({error.strerror}). Choose another name or folder."
        ) from None
    return name.as_posix()


def no_formula(text: str) -> str:
    """So that a spreadsheet shows it, and does not run it."""
    is_number = re.fullmatch(r"[+-][\d.,]+([eE][+-]?\d+)?%?", text.strip())
    if text.lstrip().startswith(("=", "+", "-", "@")) and not is_number:
        return f"'{text}"
    return text
