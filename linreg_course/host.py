"""How messages tell a learner to do things. The site has buttons for them, and puts in its own words."""

HOW = {
    "check": "run the cell again",
    "hint": 'ask for `hint("{name}")`',
    "next hint": "Run this again",
    "solution": 'Try `solution("{name}")`',
    "define": "Run its exercise cell first",
    "import": "Run the cell that imports it, or add an `import` line",
    "redraw": "run its cell, and then run this one again",
}
