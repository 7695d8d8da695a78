"""F2, F4 and F5: what flight operations cost a carrier, and what fighters' dice score."""

from collections.abc import Sequence
from enum import auto

from rules.basics.dice import Chain
from rules.basics.reasons import Why
from rules.designs.fighter_types import FighterType
from rules.designs.weapon import Hit, beam_hits, beam_total
from rules.mechanics.shots import average_beam_die
from rules.pieces.abilities import Act, Bar, Model
from rules.pieces.fighter_group import Pilots


class FighterRationale(Why):
    INTERCEPTING = auto()
    STRIKING = auto()


class Carrier(Why):
    DECK_IN_USE = auto()


def fighter_hits(kind: FighterType, dice: Sequence[Chain], screen: int) -> tuple[Hit, ...]:
    if kind.torpedoes:
        return tuple(Hit("half", die) for (die,) in dice if die >= 4)
    return beam_hits(dice, screen, kind.ship_bonus)


def dogfight_bonus(kind: FighterType, pilots: Pilots) -> int:
    return kind.fighter_bonus - (pilots == "turkey")


def dogfight_kills(dice: Sequence[Chain], screens: Sequence[int], bonus: int, weak: bool) -> list[int]:
    """For each enemy, given by its screen. They are shared evenly, and odd kills go to those listed first."""
    # A turkey's 6 counts as a 5.
    sixes = dice.count((6,)) if bonus >= 0 else 0
    kills = []
    for place, screen in enumerate(screens):
        each, odd = divmod(sixes if weak else beam_total(dice, screen, bonus), len(screens))
        kills.append(each + (place < odd))
    return kills


def average_fighter(kind: FighterType, screen: int) -> float:
    """F4: against a ship. A torpedo does what its die shows, from 4 up."""
    return (4 + 5 + 6) / 6 if kind.torpedoes else average_beam_die(screen, kind.ship_bonus)


FEATURE = Model(bars=(Bar(Carrier.DECK_IN_USE, (Act.CHANGE_COURSE,), lambda ship: ship.now.flight_deck_used),))
