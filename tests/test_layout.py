import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from linreg_helpers import explore, plots

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "linreg_helpers"
MAY_IMPORT = {
    "explore": {"plots", "scenes"},
    "plots": {"scenes", "datasets"},
    "scenes": {"datasets"},
    "datasets": set(),
    "exercises": {"datasets"},
    "launcher": {"exercises", "datasets"},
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
    names = {name for file in (PACKAGE / part).rglob("*.py") for name in imports(file)}
    used = {name.split(".")[1] for name in names if name.startswith("linreg_helpers.")}
    assert used & MAY_IMPORT.keys() <= MAY_IMPORT[part] | {part}


def test_the_mathematics_needs_only_numpy():
    files = [*PACKAGE.glob("*.py"), *PACKAGE.glob("inputs/*.py")]
    names = {name for file in files for name in imports(file)}
    assert {name.split(".")[0] for name in names} - sys.stdlib_module_names == {
        "numpy",
        "scipy",
        "linreg_helpers",
    }
    assert [name for name in names if "scipy" in name] == [
        "scipy.stats.t"
    ]  # only when an interval is asked for
    assert not [name for name in names if set(name.split(".")[1:2]) & MAY_IMPORT.keys()]


NUMPY_ALONE = """
import sys

class Refuse:
    def find_spec(name, *_):
        allowed = {"numpy", "linreg_helpers", "scene_cases", *sys.stdlib_module_names}
        if name.split(".")[0] not in allowed and "_sysconfig" not in name:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Refuse)
import linreg_helpers as lh
from linreg_helpers import datasets
from linreg_helpers.exercises import check, progress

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
