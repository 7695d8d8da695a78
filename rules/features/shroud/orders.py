from rules.designs.synonyms import EVERY_NAME
from rules.orders.families.moves import Stance
from rules.orders.family import Family
from rules.orders.faults import BadDoctrine
from rules.orders.idioms import refusing
from rules.orders.verb_words import THE, phrases, switching_off, switching_on
from rules.pieces.ship import Ship


class Shroud(Stance, frozen=True):
    verb = system = "shroud"

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.shrouded = True


FEATURE = Family(
    Shroud,
    ship_verbs={"shroud": Shroud.read_bare},
    ship_synonyms={"shroud": switching_on("shroud") | phrases({"deploy", "release"}, THE, EVERY_NAME["shroud"])},
    idioms=(refusing(switching_off("shroud"), BadDoctrine.ONE_TURN_ONLY(), "clear"),),
    ship_choices=lambda _, ship: [Shroud(ship.id)],
)
