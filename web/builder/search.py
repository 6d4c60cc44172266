"""The text that the search looks through: prose alone, a heading at a time."""

from bs4 import Tag
from bs4.element import Comment, PageElement

from .pages import Page

LEFT_OUT = {"note", "output", "status", "code", "linreg-explorer", "formula"}
BLOCKS = {"p", "li", "td", "th", "summary", "button", "pre"}
ACCENTS = {"^": "\u0302", "ˉ": "\u0304", "~": "\u0303"}


def entries(page: Page) -> list[dict[str, str]]:
    found = [{"id": page.address, "page": page.title, "title": page.title, "text": ""}]
    for part in page.body.select(".slide > *") or page.body.find_all(recursive=False):
        if part.name in ("h2", "h3"):
            address = f"{page.address}#{part.get('id') or len(found)}"
            found.append({"id": address, "page": page.title, "title": _words(part), "text": ""})
        elif part.name != "h1":
            found[-1]["text"] += _words(part)
    return [entry | {"text": " ".join(entry["text"].split())} for entry in found]


def _words(part: PageElement) -> str:
    if not isinstance(part, Tag):
        return "" if isinstance(part, Comment) else str(part)
    classes = set(part.get_attribute_list("class"))
    if classes & LEFT_OUT or part.name in ("pre", "script", "style"):
        return " "
    if "symbols" in classes:
        row = part.select_one("semantics > *")
        return _symbols(row) if row else "…"
    return "".join(map(_words, part.children)) + " " * (part.name in BLOCKS)


def _symbols(maths: Tag) -> str:
    """MathML on one line, as far as that can be done."""
    match maths.name, [_symbols(part) for part in maths.find_all(recursive=False)]:
        case _, []:
            return maths.get_text()
        case "mrow", parts:
            return "".join(parts)
        case "msup", [base, "2"]:
            return f"{base}²"
        case "mover", [base, accent] if accent in ACCENTS:
            return base + ACCENTS[accent]
    return "…"
