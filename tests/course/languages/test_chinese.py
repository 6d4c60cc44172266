"""The Chinese edition in use. A process speaks one language, so each test starts its own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
from chapters import NUMBERED, printed, run
from history import ROOT
from nbformat.v4 import new_code_cell
from stand_in import edit

from linreg_course.checker.verdicts import read_verdicts
from linreg_course.launcher.homework.notebooks import read_work

DESCENT = NUMBERED[3].name
NAMES = {"Python", "pandas", "scikit", "learn", "statsmodels", "Lasso", "Ridge", "Sigmoid", "True", "False"}
NAMES |= {"alpha", "degree", "max", "mean", "run", "scale", "step", "mpg", "Adelie", "Gentoo", "Japan"}
SWITCH = "import linreg_course.languages.zh\n"
STEP = """def step(x, y, w, b, learning_rate):
    e = w * x + b - y
    return w - learning_rate * np.mean(e * x), b - learning_rate * np.mean(e)


check("step", step)"""


def python(*arguments, **options):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])}
    command = [sys.executable, "-X", "utf8", *map(str, arguments)]
    return subprocess.check_output(command, encoding="utf-8", env=environment, **options)


def start(folder, *options):
    return python("-m", "linreg_course.launcher.cli", folder, "--copy-only", *options)


def cells(folder, name=DESCENT):
    return {cell.id: cell for cell in nbformat.read(folder / name, 4).cells}


def test_every_verdict_is_as_in_english_and_no_english_is_left():
    script = Path(__file__).with_name("all_that_is_said.py")
    english, chinese = (json.loads(python(script, language).splitlines()[-1]) for language in ("en", "zh"))
    assert chinese["verdicts"] == english["verdicts"]
    prose = " ".join(re.sub("`[^`]*`|（[A-Za-z ,–-]+）", "", text) for text in chinese["said"])
    assert set(re.findall(r"(?<![\w.])[A-Za-z][a-z]{2,}(?![\w(])", prose, re.ASCII)) - NAMES == set()


def test_the_line_that_is_blamed_is_explained_in_chinese(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import linreg_course.languages.zh\nimport numpy as np\nfrom linreg_helpers.exercises import check\n"
        + STEP.replace("+ b - y", "- b - y")
    )
    said = python("mine.py", cwd=tmp_path)
    assert "e = w * x - b - y" in said and not re.search(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}", said)


def test_english_reads_no_catalogue():
    code = "import sys, linreg_helpers.exercises, linreg_helpers.explore; print(*sys.modules)"
    assert [name for name in python("-c", code).split() if "babel" in name or "languages." in name] == []


def test_switching_either_way_keeps_answers_ticks_and_edits_and_is_remembered(tmp_path):
    start(tmp_path)
    english = cells(tmp_path)
    (exercise,) = [id_ for id_, cell in english.items() if 'check("step"' in cell.source]
    (lesson,) = [id_ for id_, cell in english.items() if 'print(f"limit' in cell.source]
    imports = next(id_ for id_, cell in english.items() if cell.cell_type == "code")
    mine = {exercise: STEP, "c03-05": "My own words."}
    mine |= {id_: english[id_].source + "\nimport pandas" for id_ in (lesson, imports)}
    edit(tmp_path / DESCENT, add=[(exercise, new_code_cell("notes = 1", id="mine"))], **mine)
    nbformat.write(run(nbformat.read(tmp_path / DESCENT, 4), tmp_path), tmp_path / DESCENT)

    for options, title, manual in [
        (["--language", "ZH"], "# 3. 梯度下降", "# 安装"),
        ([], "# 3. 梯度下降", "# 安装"),
        (["--language", "en"], "# 3. Gradient descent", "# Install"),
    ]:
        said = start(tmp_path, *options)
        now = cells(tmp_path)
        assert ("你的课程副本" in said) == (manual == "# 安装")
        assert now["c03-00"].source.startswith(title)
        assert (tmp_path / "docs/install.md").read_text("utf-8").startswith(manual)
        assert now.keys() - english.keys() == {"mine", "update-notice"}, "nothing is set aside"
        switch = SWITCH if manual == "# 安装" else ""
        assert {id_: now[id_].source for id_ in mine} == mine | {imports: switch + mine[imports]}
        assert read_verdicts([tmp_path / DESCENT])[0] == {"step": True}
        for path in [*tmp_path.glob("*.ipynb"), *tmp_path.glob("docs/*.md")]:
            links = re.findall(r"\]\(([^):#]+\.(?:md|ipynb|gif))", path.read_text("utf-8"))
            assert [link for link in links if not (path.parent / link).exists()] == []
    assert "linreg_language" not in nbformat.read(tmp_path / DESCENT, 4).metadata


def test_a_notebook_from_the_clone_brings_its_language_and_only_its_work(tmp_path):
    (tmp_path / DESCENT).write_bytes((ROOT / "notebooks/zh" / DESCENT).read_bytes())
    (exercise,) = [id_ for id_, cell in cells(tmp_path).items() if 'check("step"' in cell.source]
    edit(tmp_path / DESCENT, **{exercise: STEP})
    work = read_work((tmp_path / DESCENT).read_bytes())
    assert work.answered == {"step"}
    start(tmp_path)
    assert "答案：1 个。 更新前" in cells(tmp_path)["update-notice"].source


def test_a_hand_out_stays_chinese_when_its_record_is_lost(tmp_path):
    python("-m", "linreg_course.launcher.cli", "--hand-out", tmp_path, "3", "--language", "zh")
    (tmp_path / ".linreg-course.json").write_text("")
    start(tmp_path)
    assert [path.name for path in tmp_path.glob("*.ipynb")] == [DESCENT]
    assert "[3. 梯度下降]" in (tmp_path / "READ_ME_FIRST.md").read_text("utf-8")
    code = "import linreg_course.languages.zh; from linreg_helpers.exercises import *; solution('step')"
    assert "老师没有提供解答" in python("-c", code, cwd=tmp_path)


def test_a_learners_file_gives_the_same_model_and_predictions_in_both_languages(tmp_path):
    saved = []
    for source in [NUMBERED[12], ROOT / "notebooks/zh" / NUMBERED[12].name]:
        folder = tmp_path / source.parent.name
        folder.mkdir()
        assert printed(*run(nbformat.read(source, 4), folder).cells)
        model = json.loads(next(folder.glob("results/*.json")).read_bytes())
        predictions = pd.read_csv(next(folder.glob("results/*.csv")))
        saved.append((model | {"source": "", "checked": ""}, predictions.drop(columns="careful").to_csv()))
    assert saved[0] == saved[1]


def test_a_process_can_go_from_one_language_to_another():
    code = """from linreg_course.languages import speak
for language in ["zh", "en"]:
    speak(language)
    from linreg_course import scenes
    print(scenes.leverage().description.isascii())"""
    assert python("-c", code).split() == ["False", "True"]
