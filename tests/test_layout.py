import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from linreg_helpers import explore, plots

ROOT = Path(__file__).parents[1]
HELPERS, COURSE = ROOT / "linreg_helpers", ROOT / "linreg_course"
MAY_IMPORT = {
    "checker": set(),
    "drawing": set(),
    "tables": set(),
    "study": {"tables"},
    "widget": {"drawing"},
    "launcher": {"checker"},
    "chapters": {"checker", "drawing", "study"},
}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = file.relative_to(ROOT).parts[: -node.level] if node.level else ()
            yield from (".".join(filter(None, [*base, node.module, alias.name])) for alias in node.names)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_run_one_way(part):
    names = {name for file in (COURSE / part).rglob("*.py") for name in imports(file)}
    used = {name.split(".")[1] for name in names if name.startswith("linreg_course.")}
    assert used & MAY_IMPORT.keys() <= MAY_IMPORT[part] | {part}


def test_the_mathematics_needs_only_numpy():
    files = [file for file in HELPERS.glob("*.py") if file.stem not in ("plots", "explore", "exercises")]
    names = {name for file in files for name in imports(file)}
    libraries = {name.split(".")[0] for name in names} - sys.stdlib_module_names
    assert libraries == {"numpy", "scipy", "linreg_helpers"}
    # Only when an interval is asked for.
    assert [name for name in names if "scipy" in name] == ["scipy.stats.t"]


def test_each_chapters_folder_is_named_as_its_notebook():
    folders = {file.parent.name.removeprefix("ch") for file in COURSE.glob("chapters/*/exercises.py")}
    assert folders == {
        file.stem for file in ROOT.glob("notebooks/*.ipynb") if not file.stem.startswith(("00", "solution"))
    }


NUMPY_ALONE = """
import sys

class Refuse:
    def find_spec(name, *_):
        allowed = {"numpy", "linreg_helpers", "linreg_course", "scene_cases", *sys.stdlib_module_names}
        if name.split(".")[0] not in allowed and "_sysconfig" not in name:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Refuse)
import linreg_helpers as lh
from linreg_helpers import datasets
from linreg_helpers.exercises import check, progress
from dataclasses import replace
from linreg_course.checker.host import JUPYTER, use_host

use_host(replace(JUPYTER, run_safely=lambda function, *arguments: function(*arguments)))

print(lh.least_squares(*datasets.toy_houses()), check("mse", lh.mse).passed, check("mse", lh.mae).passed, progress(2))

sys.path.append(sys.argv[1])
from scene_cases import make, on_stage, scenes

print(sum("<path" in str(on_stage(make(name)).view()["marks"]) for name in scenes.__all__), "scenes")
"""


def test_the_mathematics_the_toy_houses_the_checker_and_the_scenes_work_with_numpy_alone():
    text = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", NUMPY_ALONE, ROOT / "tests"], encoding="utf-8"
    )
    assert "ŷ = 2.326·x + 5.1933 True False Chapter 2" in text
    assert text.endswith(f"{len(explore.__all__)} scenes\n")


@pytest.mark.parametrize("part", [plots, explore])
def test_every_figure_appears_in_a_chapter(part):
    course = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "notebooks").glob("*.ipynb"))
    assert set(part.__all__) == set(re.findall(rf"{part.__name__.split('.')[1]}\.(\w+)\(", course))


@pytest.mark.parametrize("part", [plots, explore])
def test_the_manual_lists_every_figure(part):
    manual = (ROOT / "docs" / "helpers.md").read_text(encoding="utf-8")
    assert [name for name in part.__all__ if f"`{name}(" not in manual] == []
