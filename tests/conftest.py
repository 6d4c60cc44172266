"""These tests need more than requirements.txt: `python start.py test` installs it, as does pip install -e ".[test]"."""

import pytest
from hypothesis import settings
from site_reader import address, new_reader, reader, site, site_browser  # noqa: F401
from stand_in import course, mine  # noqa: F401

from linreg_helpers import datasets

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def prepare(tmp_path, monkeypatch):
    """Chapter 12's prepared data, for a DataFrame and the arguments of a study."""
    monkeypatch.chdir(tmp_path)

    def prepare(table, *arguments, reading=None, **choices):
        table.to_csv("mine.csv", index=False)
        return datasets.prepare(datasets.Study(*arguments, **choices), "mine.csv", **reading or {})

    return prepare
