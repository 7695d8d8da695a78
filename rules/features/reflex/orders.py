from rules.orders.families.moves import Stance
from rules.orders.family import Family
from rules.pieces.ship import Ship


class Reflex(Stance, frozen=True):
    verb = system = "reflex"

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.stance = "reflex"


FEATURE = Family(
    Reflex,
    ship_verbs={"reflex": Reflex.read_bare},
    ship_synonyms={"reflex": {"reflex field", "raise reflex", "raise reflex field"}},
    ship_choices=lambda _, ship: [Reflex(ship.id)] if ship.working("reflex") else [],
)
