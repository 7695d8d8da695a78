from rules.orders.families.moves import Stance
from rules.orders.family import Family
from rules.orders.faults import BadDoctrine
from rules.orders.idioms import refusing
from rules.orders.verb_words import switching_off, switching_on
from rules.pieces.ship import Ship


class Reflex(Stance, frozen=True):
    verb = system = "reflex"

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.stance = "reflex"


FEATURE = Family(
    Reflex,
    ship_verbs={"reflex": Reflex.read_bare},
    ship_synonyms={"reflex": switching_on("reflex", "reflex shield", "reflex screen")},
    idioms=(refusing(switching_off("reflex"), BadDoctrine.ONE_TURN_ONLY(), "clear"),),
    ship_choices=lambda _, ship: [Reflex(ship.id)] if ship.working("reflex") else [],
)
