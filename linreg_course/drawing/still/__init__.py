"""The part of drawing that needs matplotlib."""
