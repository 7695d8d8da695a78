"""Other words for the verbs of deployment, ordnance, defence, repairs and doctrine, as `fold` leaves them."""

from collections.abc import Collection
from itertools import product

from rules.designs import synonyms


def phrases(*parts: Collection[str]) -> set[str]:
    """One of each part, in order. A part that holds an empty word may be left out."""
    return {" ".join(filter(None, words)) for words in product(*parts)}


THE = {"", "the"}
SWITCH_ON = {"activate", "engage", "raise", "use", "turn on", "switch on", "power up", "enable"}


def switching_on(kind: str, *other_names: str) -> set[str]:
    """`raise the reflex field` or `reflex on`, by any name that a design may give it."""
    names = {*synonyms.EVERY_NAME[kind], *other_names}
    return phrases(SWITCH_ON, THE, names) | phrases(names, {"", "on", "up"})


SHIP_SYNONYMS: dict[str, set[str]] = {}
