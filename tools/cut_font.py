"""Cut the course's Chinese font from Noto Sans CJK: `python tools/cut_font.py FOLDER`.

The folder holds NotoSansCJK-Regular.ttc and NotoSansCJK-Bold.ttc, as Debian's fonts-noto-cjk does.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from linreg_course.drawing.still.fonts import FAMILIES, FOLDER

SIMPLIFIED_CHINESE = 2  # its place in the collection
FAMILY = FAMILIES[-1]


def gb2312(last_row: int) -> str:
    """Rows 1 to 9 have the signs, 16 to 55 the 3,755 common characters, and 56 to 87 the 3,008 rarer ones."""
    rows = [*range(1, 4), *range(16, last_row + 1)]
    pairs = [bytes([0xA0 + row, 0xA0 + place]) for row in rows for place in range(1, 95)]
    return "".join(pair.decode("gb2312", errors="ignore") for pair in pairs)


def cut(source: Path, weight: str, letters: str) -> None:
    font = TTFont(source / f"NotoSansCJK-{weight}.ttc", fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=["*"]))
    cutter.populate(text=letters)
    cutter.subset(font)
    # Under a name of its own, it is never taken for the whole font.
    names = {1: FAMILY, 3: f"{FAMILY} {weight}", 4: f"{FAMILY} {weight}", 6: f"LinregHans-{weight}"}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    font.save(FOLDER / f"LinregHans-{weight}.otf")


if __name__ == "__main__":
    cut(Path(sys.argv[1]), "Regular", gb2312(last_row=87))
    cut(Path(sys.argv[1]), "Bold", gb2312(last_row=87))
