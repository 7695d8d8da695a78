"""Who sits where in a new battle. A bad option is set aside, and the others stand."""

from typing import NamedTuple

from bot.matches.messages import access, refusals
from bot.matches.options import Faults


class Seating(NamedTuple):
    side: str | None = None
    guest: int | None = None
    computer: bool = False
    plays: bool = True
    """Without it, the organiser has no seat."""


def sound_seating(asked: Seating, sides: list[str], faults: Faults) -> Seating:
    side, guest, computer, plays = None, asked.guest, asked.computer, asked.plays
    if asked.side and not plays:
        faults.by_option["side"] = "With play:False you have no side. Seat the players with /battle seat."
    elif asked.side:
        with faults.catching("side"):
            side = access.named_side(sides, asked.side)
    if computer and plays and guest and len(sides) == 2:
        faults.by_option["computer"] = "There is one other seat: choose an opponent or the computer."
    elif computer and not plays and not guest:
        faults.by_option["computer"] = refusals.NEEDS_A_PERSON
    return Seating(side, guest, computer and "computer" not in faults.by_option, plays)
