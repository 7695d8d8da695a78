"""S8: releasing a decoy."""

from collections.abc import Hashable
from typing import Self

import msgspec

from rules.designs.system import System
from rules.orders.context import OrderContext, require
from rules.orders.families.moves import read_manoeuvre, spell_manoeuvre
from rules.orders.family import Family
from rules.orders.faults import BadLaunch, BadMove
from rules.orders.order import BaseOrder
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.setup import new_decoy
from rules.pieces.ship import Ship


class ReleaseDecoy(BaseOrder, frozen=True):
    system: str
    manoeuvre: Manoeuvre = msgspec.field(name="course")

    windows = ("plot",)

    def words(self) -> tuple[object, ...]:
        return self.system, spell_manoeuvre(self.manoeuvre)

    @property
    def slot(self) -> Hashable:
        return ReleaseDecoy, self.system

    def checked(self, context: OrderContext) -> Self:
        view, ship = context.view, context.able(self.unit, Act.RELEASE_DECOY)
        decoy = new_decoy("", ship.side, stowed_decoy(context, ship, self.system).size, view.field)
        fault = view.movement.plot_fault(decoy, ship.motion, self.manoeuvre)
        require(not fault, BadMove.BEYOND_A_DECOY, why=fault)
        return self


def stowed_decoy(context: OrderContext, ship: Ship, name: str) -> System:
    system = context.system(ship, Act.RELEASE_DECOY, name, "decoy")
    require(system.variant != "magazine" or ship.working("sml"), BadLaunch.NO_LAUNCHER_FOR_DECOY, decoy=name)
    return system


def _read(ship: Ship, decoy: str, text: str) -> ReleaseDecoy:
    return ReleaseDecoy(ship.id, decoy, read_manoeuvre(text) if text else STEADY)


FAMILY = Family(
    ReleaseDecoy,
    system_verbs={"decoy": _read},
    ship_choices=lambda _, ship: [ReleaseDecoy(ship.id, decoy.id, STEADY) for decoy in ship.ready("decoy")],
)
