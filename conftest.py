import importlib.util
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


pytest_plugins = ["stand_in", "site_reader"]


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests" / "nbval_sanitize.cfg")


def pytest_collection_modifyitems(items):
    """PyTorch is optional, except in CI."""
    if importlib.util.find_spec("torch") is None and not os.environ.get("CI"):
        for item in items:
            if "pytorch" in item.nodeid:
                item.add_marker(pytest.mark.skip(reason="PyTorch is not installed (pip install torch)"))
