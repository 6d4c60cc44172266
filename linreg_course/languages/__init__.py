"""The course in other languages. English is the only source, and docs/translating.md says how the rest follow."""

import sys
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parent
_current = ENGLISH


def translations() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/__init__.py"))


def current() -> str:
    return _current


def code_of(path: Path) -> str:
    """A file of the course that is not imported, such as a script, in the current language."""
    if _current == ENGLISH:
        return path.read_text(encoding="utf-8")
    from .code import code_in

    return code_in(_current, path)


def speak(language: str) -> None:
    """From now on, the course's modules are translated as they are imported. English never calls this."""
    global _current
    if language == _current:
        return
    from .importing import TranslatingFinder, is_translated

    _current = language
    for name in list(sys.modules):
        if is_translated(name):
            del sys.modules[name]  # the next import makes it anew
            vars(sys.modules["linreg_course"]).pop(name.removeprefix("linreg_course."), None)
    sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, TranslatingFinder)]
    sys.meta_path.insert(0, TranslatingFinder(language))


def speak_in_notebook(language: str) -> None:
    """Also give plain matplotlib a font with the language's letters."""
    speak(language)
    import matplotlib

    from linreg_course.drawing.still.fonts import house_fonts

    matplotlib.rcParams["font.family"] = house_fonts()
