"""The parts of tools/benchmark.py, and the instruments they share."""
