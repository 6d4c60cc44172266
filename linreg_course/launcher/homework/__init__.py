"""Collect homework: from the handed-in files, through their notebooks and their learners, to a table and a page."""
