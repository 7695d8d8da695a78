"""F4, F5, O5 and O6: what the dice of fighters and ordnance score. The referee and the key to its dice share these."""

from collections.abc import Sequence

from rules.basics.dice import Chain
from rules.designs.fighter_types import FighterType
from rules.designs.hits import Hit, beam_hits, beam_total
from rules.pieces.fighter_group import Pilots

NEEDLE_MISSILE_WRECKS_ON = 4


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


def plasma_burn(die: int, screen: int) -> int:
    return die if die <= 6 - screen else 0


def emp_fails_on(die: int, screen: int) -> int | None:
    """The least on which each system then fails, if the pulse gets through."""
    power = die - screen
    return None if power < 3 else 5 if power < 5 else 4
