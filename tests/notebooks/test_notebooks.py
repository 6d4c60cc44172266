"""What nbval cannot see. It does check that the stored outputs read here are what the code prints today."""

import re

import pytest
from answer_frames import attach_frames
from bs4 import BeautifulSoup
from chapters import (
    IN_ORDER,
    NOTEBOOKS,
    NUMBERED,
    WITH_A_COUNT,
    code_cells,
    declared,
    every_chapter,
    every_notebook,
    exercise_cells,
    printed,
    read,
)
from nbconvert import LatexExporter

from linreg_course.catalogue import BY_NAME, WARM_UPS
from linreg_course.checker.kinds import Question

# Computed independently of this package.
KNOWN_FIGURES = {
    1: ["price 6.49", "price 5.10", "price 7.96"],
    2: ["MSE = 337.3869"],
    3: [
        "0 0.0000 0.0000 337.3869",
        "1 1.0429 0.1682 152.5959",
        "20 2.9995 0.6872 12.6571",
        "100 2.8770 1.5108 10.9197",
        "101 2.8756 1.5201",
        "w first: w = 1.0429, b = 0.1161",
        "limit: 0.0581",
    ],
    4: [
        "r = 0.459",
        "child from parents: w = 0.646",
        "parents from child: w = 0.326",
        "w = 3/2, b = 1/3, MSE = 1/18",
        "residual: -1/6 residual: 1/3 residual: -1/6",
        "w = 2.3260 b = 5.1933",
        "w = 2.3306 b = 5.1628",
    ],
    5: ["w = 2.2061, b = 5.5055", "test MSE = 8.3011", "8.0e-07", "descent: 111.69 dollars"],
    6: ["R² = 0.606", "R² = 0.688", "before 1980: 65.7", "from 1980: 52.9", "fly_ash -0.40", "all six: 0.87"],
    7: ["0.2520 and 34.42, a ratio of 136.6", "condition number 115.3"],
    9: ["our line: test R² = -0.30", "true line: test R² = -0.12", "together slope -0.085"],
    13: [
        "lh.uncertainty: 0.1336",
        "interval 2.058 to 2.595",
        "the mean 21.48, from 20.52 to 22.43",
        "one house 21.48, from 15.80 to 27.15",
        "textbook: 2.07 robust: 4.81 bootstrap: 4.6",
        "all houses: 94%",
        "largest quarter: 81%",
    ],
    14: ["alpha = nλ: 0.800", "alpha = λ: 0.500"],
    15: ["step 100: w = 2.8770, b = 1.5108", "most likely weight: 2.326"],
    16: [
        "1,794 dollars a year, with the 95% interval 476 to 3,113",
        "survey, no controls: -8,498",
        "survey, 8 controls: 699",
    ],
    17: [
        "219 birds",
        "below 0 or above 1: 62",
        "w = 1.049, b = -46.26, boundary 44.1 mm",
        "no penalty w = 1.049, b = -46.26",
        "model: 95.0%",
        'Adélie": 68.9%',
    ],
    "solution 1": ["slope: 49.69", "in millimetres: 4.9e-05"],
    "solution 2": [
        "779 rows, but only 322 mixes",
        "the mean: RMSE 17.0",
        "columns: RMSE 10.6",
        "10 columns: RMSE by row 6.8, by mix 7.0. MAE by mix 5.3",
        "44 columns: RMSE by row 6.0, by mix 7.3. MAE by mix 5.2",
    ],
}


@pytest.mark.parametrize("number", KNOWN_FIGURES)
def test_known_figures(number):
    text = " ".join(printed(*read(number).cells).split())
    assert [figure for figure in KNOWN_FIGURES[number] if figure not in text] == []


@every_notebook
def test_stored_fully_run_and_readable_without_a_kernel(number):
    notebook = read(number)
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "widgets" not in notebook.metadata
    for cell in cells:
        assert "linreg_course" not in cell.metadata, "no exercise may come solved"
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert set(output.get("data", ())) <= {"text/plain", "text/html", "image/png"}
        if re.search(r"\b(plots|explore)\.[a-z]\w+\(", cell.source):
            picture = BeautifulSoup(cell.outputs[-1].data["text/html"], "html.parser").img
            assert len(picture["alt"]) >= 40 and picture["src"].startswith("data:image/png")


@pytest.mark.parametrize(
    ("number", "installed", "platform", "words"),
    [
        (0, True, "linux", "Everything is installed"),
        (0, False, "linux", "This Python lacks: numpy"),
        (11, True, "linux", "PyTorch is installed"),
        (11, False, "linux", "%pip install torch --index-url https://download.pytorch.org/whl/cpu\n"),
        (11, False, "darwin", "%pip install torch\n"),
    ],
)
def test_a_set_up_check_speaks_only_when_run(number, installed, platform, words, monkeypatch, capsys):
    (cell,) = [cell for cell in read(number).cells if "find_spec" in cell.source]
    assert cell.outputs == []
    with monkeypatch.context() as patch:
        patch.setattr("importlib.util.find_spec", lambda name: installed or None)
        patch.setattr("sys.platform", platform)
        exec(cell.source, {})
    assert words in capsys.readouterr().out


@every_chapter
def test_every_call_that_a_hint_suggests_is_imported(number):
    code = "\n".join(cell.source for cell in code_cells(read(number)))
    imported = ", ".join(re.findall(r"exercises import (.*)", code)).split(", ")
    assert "check(" not in code or {"check", "hint", "solution"} <= set(imported)


@every_chapter
def test_every_picture_survives_an_export_to_latex(number):
    notebook = read(number)
    notebook.cells = code_cells(notebook)  # the prose would need pandoc
    latex, files = LatexExporter().from_notebook_node(notebook)
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    pictures = sum("image/png" in output.get("data", {}) for output in outputs)
    assert latex.count("\\adjustimage{") == len(files["outputs"]) == pictures


@every_notebook
def test_links_to_its_neighbours_and_to_nothing_missing(number):
    links = re.findall(
        r"\]\(([^)#]+)", "\n".join(c.source for c in read(number).cells if c.cell_type == "markdown")
    )
    here = IN_ORDER.index(number) if number in IN_ORDER else 0
    wanted = IN_ORDER if number == 0 else IN_ORDER[max(here - 1, 0) : here + 2] * bool(here)
    assert {NUMBERED[n].name for n in wanted if n != number} <= set(links)
    assert [link for link in links if not (NOTEBOOKS[0].parent / link).exists()] == []


@pytest.mark.parametrize(
    "number", [n for n in WITH_A_COUNT if "project" not in str(n)], ids=lambda n: NUMBERED[n].stem
)
def test_exercises_start_untouched_and_offer_the_declared_choices(number):
    notebook = read(number)
    cells = exercise_cells(notebook)
    assert list(cells) == [exercise.name for exercise in declared(number)]

    for name, cell in cells.items():
        assert printed(cell).startswith("○ Not attempted yet.")
        if isinstance(question := BY_NAME[name], Question):
            statement = notebook.cells[notebook.cells.index(cell) - 1].source + cell.source
            offered = re.findall(r"\*\*([a-z])\.\*\*", statement) or re.findall(r'"([a-z])"', statement)
            assert offered == sorted([question.answer, *question.mistakes])


def test_each_chapter_from_2_opens_with_three_questions_on_earlier_ones():
    numbered = [number for number in WITH_A_COUNT if isinstance(number, int) and number >= 2]
    for number in numbered:
        sources = [int(re.search(r"chapter (\d+)", question.hints[0])[1]) for question in WARM_UPS[number]]
        assert len(sources) == 3 and max(sources) < number
        assert number == 2 or len(set(sources)) > 1, "near and far"


def test_a_warm_ups_hint_names_a_real_section():
    for question in [question for questions in WARM_UPS.values() for question in questions]:
        hint = re.fullmatch(
            r"Look again at (?:“(.*)”, in|(sitting \d) of) (?:chapter (\d+)|the primer)\.", question.hints[0]
        )
        prose = "\n".join(cell.source for cell in read(int(hint[3]) if hint[3] else "primer").cells)
        plain = prose.replace("$", "").replace("^2", "²").lower()
        assert f"## {(hint[1] or hint[2]).lower()}" in plain, question.name


@every_chapter
def test_each_sitting_has_its_recap(number):
    prose = "\n".join(cell.source for cell in read(number).cells)
    sittings = re.findall(r"(?m)^## Sitting (\d) of (\d)", prose)
    assert sittings == [(str(k + 1), str(len(sittings))) for k in range(len(sittings))]
    assert re.findall(r"### Recap of sitting (\d)", prose) == [k for k, _ in sittings]


@every_notebook
def test_every_picture_has_a_description_and_an_answers_frame_is_up_to_date(number):
    notebook = read(number)
    for cell in code_cells(notebook):
        assert ("<Figure size" in printed(cell)) == ("alt" in cell.metadata), cell.id
    before = [cell.source for cell in notebook.cells]
    attach_frames(notebook)
    assert [cell.source for cell in notebook.cells] == before
    assert all(("attachment:" in cell.source) == ("attachments" in cell) for cell in read(number).cells)


FIRST_TAUGHT = {
    1: ["linear regression", "coefficient", "independent variable", "dependent variable", "generalisation"],
    4: ["ordinary least squares", "correlation", "standard deviation", "regression to the mean"],
    6: ["multiple linear regression", "design matrix", "omitted variable", "dummy variable", "interaction"]
    + ["multicollinearity"],
    7: ["learning-rate schedule"],
    8: ["bias–variance trade-off", "learning curve", "nearest neighbours"],
    9: ["heteroscedasticity", "leverage", "adjusted $R^2$", "logarithm", "Huber loss"],
    11: ["multilayer perceptron"],
    13: ["standard error", "bootstrap", "confidence interval", "prediction interval", "p-value"],
    14: ["F test", "studentised residual", "Q-Q plot"],
    16: ["confounder", "mediator", "collider", "randomised experiment", "selection bias"],
    17: ["logistic regression", "sigmoid", "log loss", "threshold", "accuracy", "confusion table"],
}


@pytest.mark.parametrize("number", FIRST_TAUGHT)
def test_the_fields_terms_are_taught_and_stand_in_the_glossary(number):
    prose = "\n".join(cell.source for cell in read(number).cells)
    glossary = (NOTEBOOKS[0].parents[1] / "docs" / "formulas.md").read_text(encoding="utf-8")
    for term in FIRST_TAUGHT[number]:
        assert f"**{term}**" in prose
        assert re.search(rf"(?m)^\| [^|]*{re.escape(term)}.*\b{number}\b[\d, ]* \|$", glossary), term
