"""Judging an answer. Nothing here knows a chapter."""
