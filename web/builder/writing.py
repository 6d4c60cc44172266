"""Put the pages into a folder: their frame and menu, their links, and the files that they use."""

import json
import posixpath
import shutil
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from babel import Locale
from bs4 import Tag
from jinja2 import Environment, FunctionLoader, StrictUndefined
from PIL import Image

from linreg_course import languages
from linreg_course.languages.places import place_of
from linreg_course.launcher.course import as_handed_out, digest, serialise

from . import search
from .assets import WEB
from .front import FrontPage, front_page
from .pages import Page, parsed

TEMPLATES = Environment(
    loader=FunctionLoader(lambda name: languages.code_of(WEB / "templates" / name)),
    autoescape=True,
    undefined=StrictUndefined,
)
TEMPLATES.filters["words"] = search.words
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # and the keys stay in their order
PYTHON = {name: f"{name}.bin" for name in ["interpreter", "python", "start", "libraries", "course"]}


def write_site(pages: list[Page], root: Path, folder: Path, editions: list[str]) -> None:
    """A translation's folder is in the English site's, whose assets it uses where it has none of its own."""

    def write(address: str, content: bytes) -> None:
        (folder / address).parent.mkdir(exist_ok=True)
        (folder / address).write_bytes(content)

    def picture(png: bytes) -> str:
        address = f"pictures/{_digest(png)}.png"
        write(address, png)
        return address

    index = [entry for page in pages for entry in search.entries(page)]
    write("assets/index.js", f"window.searchIndex = {json.dumps(index)}".encode())  # not words
    language = languages.current()
    to_english = "" if language == languages.ENGLISH else "../"
    folders = {other: to_english + ("" if other == languages.ENGLISH else f"{other}/") for other in editions}
    readmes = {place_of("README.md", other): f"{folders[other]}README.html" for other in editions}
    by_source = {page.source.as_posix(): page for page in pages}
    for page in pages:
        for link in page.body.select("a[href], img[src]"):
            _follow(link, page, by_source, readmes, root, folder)
        _mend_tables(page)
        _make_wide_parts_scroll(page)
        if page.data:
            for image in page.body.select('img[src^="data:image/png"]'):
                png = b64decode(str(image["src"]).partition(",")[2])
                _give_size(image, png)
                image["src"] = f"../{picture(png)}"
            for source in page.body.select('source[srcset^="data:image/png"]'):
                png = b64decode(str(source["srcset"]).partition(",")[2])
                width, height = Image.open(BytesIO(png)).size
                source.attrs |= {"srcset": f"../{picture(png)}", "width": str(width), "height": str(height)}
            for explorer in page.data["explorers"].values():
                for fixed in (drawing["fixed"] for drawing in explorer["drawings"].values()):
                    fixed["backdrops"] = [picture(png) for png in fixed["backdrops"]]
            write(page.source.as_posix(), serialise(as_handed_out(page.file)))

    files = {
        file.name: f"{up}assets/{file.name}"
        for up in (to_english, "")
        for file in (folder / up).glob("assets/*")
    }
    # With its digest in its address, an old file in a browser's cache is never used with a rebuilt page.
    assets = {name: f"{file}?{_digest((folder / file).read_bytes())}" for name, file in files.items()}
    others = [(other, Locale(other).language_name, folders[other]) for other in editions if other != language]
    words_for_styles = {"scrolls": "scrolls sideways →", "solved": "Solved. "}
    results = Page(Path("search.md"), parsed('<h1>Search</h1><p role="status"></p><ol id="results"></ol>'))
    front = front_page(pages[0])
    menu = _menu(pages, front)
    for page in [*pages, front, results]:
        top = "../" * page.address.count("/")
        lessons = f"{(pages[0] if page is front else page).source.stem}.lessons"
        python = {
            key: {"address": top + assets[name], "size": (folder / files[name]).stat().st_size}
            for key, name in (PYTHON | {"lessons": lessons}).items()
            if page.data
        }
        data = page.data | {"top": top, "worker": top + assets["worker.js"], "python": python}
        html = TEMPLATES.get_template(page.template).render(
            page=page,
            data=data,
            menu=menu,
            assets=assets,
            top=top,
            language=language,
            others=others,
            words_for_styles=words_for_styles,
        )
        write(page.address, html.encode())


def _digest(content: bytes) -> str:
    return digest(content)[:12]


def _follow(
    link: Tag, page: Page, pages: dict[str, Page], readmes: dict[str, str], root: Path, folder: Path
) -> None:
    """Point a link at a page or another language's README, or copy the picture that it shows."""
    attribute = "href" if link.name == "a" else "src"
    address = str(link[attribute])
    if ":" in address.partition("/")[0] or address.startswith("//"):
        return
    _, _, path, _, anchor = urlsplit(address)
    source = posixpath.normpath(posixpath.join(page.source.parent.as_posix(), unquote(path)))
    target = pages.get(source) if path else page
    if target and (not anchor or target.body.find(id=unquote(anchor))):
        link[attribute] = (path and f"{posixpath.splitext(path)[0]}.html") + (anchor and f"#{anchor}")
    elif source in readmes:
        link[attribute] = "../" * page.address.count("/") + readmes[source]
    elif link.name == "img" and not source.startswith(("..", "/")) and (root / source).is_file():
        (folder / source).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / source, folder / source)
    else:
        page.problems.append(f"the link to {address} leads nowhere on the site")
        link.unwrap()


def _give_size(image: Tag, png: bytes) -> None:
    """So that the text does not jump as pictures arrive."""
    width, height = Image.open(BytesIO(png)).size
    natural = str(image.get("style", f"width:{width / 14:.0f}em")).partition(";")[0]
    image.attrs |= {"width": str(width), "height": str(height), "style": f"--{natural}", "loading": "lazy"}


def _mend_tables(page: Page) -> None:
    for style in page.body.find_all("style"):  # pandas' own, which would reach the whole page
        style.decompose()
    # A screen reader says a column's heading at every cell, and needs it as plain text.
    for heading in page.body.find_all("th"):
        heading.name = "th" if heading.get_text().strip() else "td"
        for spoken in heading.select(".katex-mathml"):
            line = search.on_one_line(spoken.select("semantics > *")[0])
            if "…" not in line:
                spoken.string = line


def _make_wide_parts_scroll(page: Page) -> None:
    for part in page.body.select("table, pre, .formulas"):
        part.wrap(page.body.new_tag("span" if part.name == "span" else "div", attrs={"class": "wide"}))


def _menu(pages: list[Page], front: FrontPage) -> dict[str, list[tuple[str, Page]]]:
    """The chapters come in the order, and in the parts, of the first notebook's map."""
    left = {page.address: page for page in pages}
    parts = {"": [left.pop(pages[0].address)]}
    for part, stops in front.parts.items():
        parts[part] = [left.pop(stop.address) for stop in stops if stop.address in left]
    parts["Worked solutions, and more"] = [page for page in left.values() if page.data]
    parts["Manual"] = [page for page in left.values() if not page.data]
    return {part: [(quote(page.address), page) for page in some] for part, some in parts.items() if some}
