from rules.designs.synonyms import EVERY_NAME
from rules.features.fronts.orders import read_front_weapon
from rules.orders.families.moves import Stance
from rules.orders.family import Family
from rules.orders.verb_words import SWITCH_ON, THE, phrases
from rules.pieces.ship import Ship


class Nova(Stance, frozen=True):
    verb = system = "nova"

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.stance = "nova"


def _read_as_fire(ship: Ship, text: str) -> Nova:
    read_front_weapon(ship, text)
    return Nova(ship.id)


FEATURE = Family(
    Nova,
    ship_verbs={"nova": Nova.read_bare},
    ship_synonyms={
        "nova": phrases({"arm", "charge", "ready", *SWITCH_ON}, THE, EVERY_NAME["nova"])
        | {"nova cannon", "nova cannon fire", "nova fire"}
    },
    weapon_verbs={"nova": _read_as_fire},
    ship_choices=lambda _, ship: [Nova(ship.id)] if ship.working("nova") else [],
)
