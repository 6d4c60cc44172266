"""These tests need more than requirements.txt: `python start.py test` installs it, as does pip install -e ".[test]"."""

from hypothesis import settings
from site_reader import address, new_reader, reader, site, site_browser  # noqa: F401
from stand_in import course, mine  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
