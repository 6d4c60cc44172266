"""Translate the course's modules as Python imports them."""

import linecache
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from .code import code_in


def is_translated(module: str) -> bool:
    if module == "linreg_course" or module.startswith("linreg_course.languages"):
        return False
    return module.startswith(("linreg_helpers", "linreg_course.", "web.builder", "web.host", "answer_frames"))


class TranslatingLoader(SourceFileLoader):
    """It neither reads nor writes bytecode, which belongs to the English."""

    language: str

    def get_code(self, fullname: str) -> CodeType:
        source = code_in(self.language, Path(self.path))
        # Tracebacks, `??` and `solution` find a function's lines here, and then leave the file unread.
        linecache.cache[self.path] = (len(source), None, source.splitlines(keepends=True), self.path)
        return compile(source, self.path, "exec", dont_inherit=True)


class TranslatingFinder:
    def __init__(self, language: str) -> None:
        self._language = language

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if is_translated(name) else None
        if spec and spec.origin:
            loader = spec.loader = TranslatingLoader(name, spec.origin)
            loader.language = self._language
        return spec
