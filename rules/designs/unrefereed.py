"""The FT2.5 systems that Halfturn does not referee, so that a refusal can say so."""

UNREFEREED = {
    "nova": "a nova cannon",
    "wave": "a wave gun",
    "reflex": "a reflex field",
    "minelayer": "a minelayer",
    "minesweeper": "a minesweeper",
    "ortillery": "ortillery",
    "tug": "a tug's FTL drive",
}


def not_refereed(what: str) -> str:
    return f"{what}, which is in FT2.5 but is not refereed by Halfturn yet"
