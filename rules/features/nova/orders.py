"""X2: arming a nova cannon."""

from enum import auto
from typing import Self

from rules.basics.reasons import Why
from rules.features.fronts.orders import read_front_weapon
from rules.mechanics.movement import helm
from rules.orders.family import Family
from rules.orders.faults import require
from rules.orders.order import BareOrder, OrderContext
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship


class BadNova(Why):
    FIXED_THRUST = auto()


class Nova(BareOrder, frozen=True):
    verb = "nova"
    windows = ("plot",)

    def checked(self, context: OrderContext) -> Self:
        ship = context.able_to_take_stance(self.unit, "nova")
        require(helm.default_plot(context.view.movement, ship) == STEADY, BadNova.FIXED_THRUST, ship=ship.id)
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.stance = "nova"


def _read_as_fire(ship: Ship, text: str) -> Nova:
    read_front_weapon(ship, text)
    return Nova(ship.id)


FEATURE = Family(
    Nova,
    ship_verbs={"nova": Nova.read},
    ship_synonyms={"nova": {"nova cannon", "arm nova", "arm nova cannon"}},
    weapon_verbs={"nova": _read_as_fire},
    ship_choices=lambda _, ship: [Nova(ship.id)] if ship.working("nova") else [],
)
