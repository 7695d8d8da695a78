"""F1: the seven kinds of fighter."""

from dataclasses import dataclass

GROUP_SIZE = 6


@dataclass(frozen=True)
class FighterType:
    points: int
    move: int = 24
    cef: int = 6
    """As designed: the rule set multiplies it."""
    attacks_ships: bool = True
    ship_bonus: int = 0
    fighter_bonus: int = 0
    clumsy: bool = False
    """Kills in a dogfight only on a 6."""
    screen: int = 0
    torpedoes: bool = False


FIGHTER_TYPES = {
    "standard": FighterType(18),
    "interceptor": FighterType(18, attacks_ships=False, fighter_bonus=1),
    "fast": FighterType(24, move=36),
    "attack": FighterType(24, ship_bonus=1, clumsy=True),
    "longrange": FighterType(24, cef=9),
    "heavy": FighterType(30, screen=1),
    "torpedo": FighterType(36, clumsy=True, torpedoes=True),
}
