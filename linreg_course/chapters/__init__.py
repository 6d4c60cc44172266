"""A folder for each notebook, with its exercises.py, figures.py and explorers.py."""
