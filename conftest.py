"""What `pytest --nbval notebooks` needs. It must work with requirements.txt alone."""

import importlib.util
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--all",
        action="store_true",
        help="also run the browser, site and mutation tests, and fail if PyTorch or a browser is missing",
    )


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval_sanitize.cfg")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--all"):
        return
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("only_with_all")])
    items[:] = [item for item in items if not item.get_closest_marker("only_with_all")]
    if importlib.util.find_spec("torch") is None:
        for item in items:
            if "pytorch" in item.nodeid:
                item.add_marker(pytest.mark.skip(reason="PyTorch is not installed (pip install torch)"))
