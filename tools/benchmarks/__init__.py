"""The parts of tools/benchmark.py."""

from collections.abc import Iterator, Sequence

Table = Iterator[Sequence[str]]
