from rules.orders.families.moves import Stance
from rules.orders.family import Family
from rules.pieces.ship import Ship


class Shroud(Stance, frozen=True):
    verb = system = "shroud"

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.shrouded = True


FEATURE = Family(
    Shroud,
    ship_verbs={"shroud": Shroud.read_bare},
    ship_synonyms={"shroud": {"raise shroud"}},
    ship_choices=lambda _, ship: [Shroud(ship.id)],
)
