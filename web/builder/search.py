"""The text that the search looks through: prose alone, a heading at a time."""

from bs4 import Tag
from bs4.element import Comment, PageElement

from .pages import Page

LEFT_OUT = {"note", "output", "status", "code", "linreg-explorer", "onward", "folded", "needs", "kind"}
BLOCKS = {"p", "li", "td", "th", "summary", "button", "pre"}
ACCENTS = {"^": "\u0302", "ˉ": "\u0304", "~": "\u0303"}


def entries(page: Page) -> list[dict[str, str]]:
    blank = {"page": page.title, "text": "", "defines": ""}
    found = [blank | {"id": page.address, "title": page.title}]
    for part in page.body.select(":is(.slide, .task) > :not(.task)") or page.body.find_all(recursive=False):
        if part.name in ("h2", "h3"):
            address = f"{page.address}#{part.get('id') or len(found)}"
            found.append(blank | {"id": address, "title": words(part)})
        elif part.name != "h1":
            found[-1]["text"] += words(part)
            found[-1]["defines"] += "".join(f"{words(term)} " for term in part.find_all("strong"))
    return [entry | {"text": " ".join(entry["text"].split())} for entry in found]


def words(part: PageElement) -> str:
    if not isinstance(part, Tag):
        return "" if isinstance(part, Comment) else str(part)
    classes = set(part.get_attribute_list("class"))
    if classes & LEFT_OUT or part.name in ("pre", "script", "style"):
        return " "
    if "formula" in classes:
        return " … "
    if "symbols" in classes:
        row = part.select_one("semantics > *")
        return on_one_line(row) if row else "…"
    text = "".join(map(words, part.children))
    return f"{text} " if part.name in BLOCKS else text


def on_one_line(maths: Tag) -> str:
    """MathML on one line, as far as that can be done."""
    match maths.name, [on_one_line(part) for part in maths.find_all(recursive=False)]:
        case _, []:
            return maths.get_text()
        case "mrow", parts:
            return "".join(parts)
        case "msup", [base, "2"]:
            return f"{base}²"
        case "mover", [base, accent] if accent in ACCENTS:
            return base + ACCENTS[accent]
    return "…"
