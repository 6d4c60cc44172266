"""The house style, scenes and their SVG, in NumPy alone. Nothing here knows a chapter."""
