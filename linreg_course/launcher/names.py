"""The names that a notebook's code sets and uses, found without running it."""

import re
import symtable
import warnings
from collections.abc import Sequence

from .course import Cell

# The names that hold a learner's choices in chapter 12. `study.target` and `reading["sheet"]` only use one.
SETS_A_CHOICE = re.compile(r"^(path|reading|study|new_rows|new_reading)\b(?![.\[])", re.MULTILINE)


def names_set(cells: Sequence[Cell]) -> set[str]:
    """A choice counts even in a cell with a typo, which the learner will mend."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    symbols = [symbol for top in _scopes_of(cells) for symbol in top.get_symbols()]
    return {symbol.get_name() for symbol in symbols if symbol.is_local()} | set(SETS_A_CHOICE.findall(code))


def names_used(cells: Sequence[Cell]) -> set[str]:
    """The notebook's variables, and not a function's own."""
    scopes = _scopes_of(cells)
    for scope in scopes:
        scopes += scope.get_children()
    return {symbol.get_name() for scope in scopes for symbol in scope.get_symbols() if symbol.is_global()}


def _scopes_of(cells: Sequence[Cell]) -> list[symtable.SymbolTable]:
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and most starts have no need of it

    scopes = []
    for cell in cells:
        if cell.cell_type == "code":
            try:
                with warnings.catch_warnings(action="ignore"):
                    python = TransformerManager().transform_cell(cell.source)  # without lines such as %time
                    scopes.append(symtable.symtable(python, "cell", "exec"))
            except (SyntaxError, ValueError, RecursionError, RuntimeError, MemoryError):
                continue  # a cell that cannot run sets nothing
    return scopes
