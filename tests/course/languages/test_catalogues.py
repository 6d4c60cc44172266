"""The translations keep step with the English. `python tools/translate.py` lists what to do when these fail."""

import ast
import re

import nbformat
import pytest
from chapters import NUMBERED, code_cells, printed
from fontTools.ttLib import TTFont
from translation import messages, prose
from translation.faults import faults

from linreg_course.drawing.still import fonts
from linreg_course.languages import FOLDER, translations
from linreg_course.languages.catalogues import catalogue
from linreg_course.languages.places import place_of

every_language = pytest.mark.parametrize("language", translations())
NOTEBOOKS = [name for name in prose.originals() if name not in prose.PAGES]
HAN = re.compile("[\u3400-\u9fff]")


def stored(language, name):
    return nbformat.read(prose.ROOT / place_of(name, language), 4)


@every_language
def test_nothing_is_missing_stale_or_different(language):
    files = {path.relative_to(FOLDER / language) for path in (FOLDER / language).rglob("*.po")}
    assert {file.with_suffix("").as_posix() for file in files} == set(messages.templates())
    for name, template in messages.templates().items():
        catalog = messages.stored(language, name)
        assert {message.id for message in catalog} == {message.id for message in template}, name
        assert list(faults(catalog)) == [], name


@every_language
def test_the_pages_are_up_to_date_and_their_links_lead_somewhere(language):
    for name in prose.PAGES:
        assert (prose.ROOT / place_of(name, language)).read_text("utf-8") == prose.page_in(language, name)
    for name in prose.originals():
        path = prose.ROOT / place_of(name, language)
        links = re.findall(r"\]\(([^):#]+\.(?:md|ipynb|gif))", path.read_text("utf-8"))
        assert [link for link in links if not (path.parent / link).exists()] == []


class WithoutWords(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        fields = {ast.dump(part) for part in node.values if isinstance(part, ast.FormattedValue)}
        return ast.Constant("".join(sorted(fields)))


@every_language
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_is_up_to_date_and_has_the_english_code(language, name):
    def written(notebook):
        frame = re.compile('<img src="attachment:[^>]*>')  # which is described when the notebook is run
        return [(cell.id, frame.sub("", cell.source), cell.metadata) for cell in notebook.cells]

    def code(source):
        return ast.dump(WithoutWords().visit(ast.parse(source)))

    notebook, english, wanted = (
        stored(language, name),
        prose.read_notebook(name),
        prose.notebook_in(language, name),
    )
    assert (written(notebook), notebook.metadata) == (written(wanted), wanted.metadata)
    switch = f"import linreg_course.languages.{language}\n"
    assert sum(cell.source.startswith(switch) for cell in notebook.cells) == 1
    for cell, original in zip(code_cells(notebook), code_cells(english), strict=True):
        assert code(cell.source.removeprefix(switch)) == code(original.source)
        assert cell.execution_count == original.execution_count
        kinds = [[(each.output_type, each.get("name")) for each in one.outputs] for one in (cell, original)]
        assert kinds[0] == kinds[1], cell.id


@every_language
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_prints_the_english_numbers(language, name):
    """So no translated string was a key, or a value that the code looks for in its data."""
    for cell, original in zip(
        *map(code_cells, (stored(language, name), prose.read_notebook(name))), strict=True
    ):
        if "nbval-ignore-output" not in cell.metadata.get("tags", ()):
            numbers = [set(re.findall(r"[0-9]+(?:[.,][0-9]+)*", printed(one))) for one in (cell, original)]
            assert numbers[0] == numbers[1], cell.id


def test_the_font_has_every_chinese_character_of_the_course():
    used = set(HAN.findall("".join(path.read_text("utf-8") for path in (FOLDER / "zh").rglob("*.po"))))
    for path in fonts.FOLDER.glob("*.otf"):
        with TTFont(path) as font:
            assert used - set(map(chr, font.getBestCmap())) == set()


def glossary():
    """The terms that have only one sense, which are those of several words and these few."""
    single = "residual overfitting underfitting regularisation ridge multicollinearity eigenvalue confounder"
    table = (prose.ROOT / "docs/formulas.md").read_text("utf-8").partition("## Glossary")[2]
    for english, chinese in re.findall(r"(?m)^\| ([^|]+) \| ([^|]+) \|.*\d \|$", table):
        terms = english.split(", "), chinese.split("，")
        if len(terms[0]) == len(terms[1]):
            yield from (
                pair for pair in zip(*terms, strict=True) if " " in pair[0] or pair[0] in single.split()
            )


def test_the_chinese_keeps_to_the_glossary():
    terms, strays = list(glossary()), []
    for name in messages.templates():
        for english, chinese in catalogue("zh", name).items():
            words = re.sub(r"`[^`]*`|\{[^}]*\}|\]\([^)]*\)|lh\.\w+|Ridge", "", english).lower()
            for term, wanted in terms:
                is_used = (
                    term in words and re.search(rf"\b{re.escape(term)}s?\b", words) and HAN.search(chinese)
                )
                if is_used and wanted.removesuffix("法") not in chinese:
                    strays.append((name, term, chinese))
    assert strays == []


def test_a_chinese_hint_names_a_real_section():
    for name in messages.templates():
        for english, chinese in catalogue("zh", name).items():
            hint = re.fullmatch(r"Look again at “.*”, in chapter (\d+)\.", english)
            if hint:
                notebook = stored("zh", f"notebooks/{NUMBERED[int(hint[1])].name}")
                text = "\n".join(cell.source for cell in notebook.cells).replace("$", "").replace("^2", "²")
                assert f"## {re.search('“(.*)”', chinese)[1]}" in text, name
