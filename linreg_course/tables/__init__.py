"""Read a learner's own table. docs/your-own-data.md describes what is accepted."""

from .peek import peek_table
from .read import read_table

__all__ = ["peek_table", "read_table"]
