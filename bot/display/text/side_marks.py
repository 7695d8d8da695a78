"""A side's colour, which its ships have on a map and in a text alike."""

from rules.pieces.battlefield import SIDES

MARKS = "🟥🟦🟩🟨🟪⬜"


def hue(side: str) -> int:
    """Its place among the colours. A battle file may call a side anything."""
    return SIDES.index(side) if side in SIDES else sum(side.encode()) % len(SIDES)


def side_mark(side: str) -> str:
    return MARKS[hue(side)]
