"""pyproject.toml, requirements.txt and environment.yml ask for the same packages."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FOR_NBVAL = [
    name for name in PROJECT["optional-dependencies"]["test"] if name.startswith(("nbval>", "pytest>"))
]
PACKAGES = [*PROJECT["dependencies"], *FOR_NBVAL, "-e ."]


def test_requirements_txt_holds_the_course():
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    listed = [line for line in lines if line and not line.startswith("#")]
    assert sorted(listed) == sorted(PACKAGES)


def test_environment_yml_holds_the_course():
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))["dependencies"]
    # On conda-forge, plain "matplotlib" would bring Qt with it.
    listed = [name.replace("matplotlib-base", "matplotlib") for name in conda] + pip["pip"]
    assert sorted(listed) == sorted([*PACKAGES, f"python{PROJECT['requires-python']}", "pip"])
