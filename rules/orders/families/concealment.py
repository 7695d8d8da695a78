"""G6, S8 and S9: shrouds, cloaks and decoys."""

import re
from collections.abc import Hashable, Iterator
from typing import Self

import msgspec

from rules.designs.system import System
from rules.mechanics.sensors import MAX_CLOAK
from rules.orders.context import SILENT_STANCES, OrderContext, require
from rules.orders.families.moves import read_manoeuvre, refuse_fault, spell_manoeuvre
from rules.orders.family import Family
from rules.orders.order import BaseOrder
from rules.orders.phrases import nothing_more, read_number
from rules.pieces.condition import Condition
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.setup import new_decoy
from rules.pieces.ship import Ship
from rules.views.view import View


class Shroud(BaseOrder, frozen=True):
    windows = ("plot",)
    stance = "shroud"
    silences = "shrouded"

    def words(self) -> tuple[object, ...]:
        return ("shroud",)

    def checked(self, context: OrderContext) -> Self:
        require(context.controlled(self.unit).working("shroud"), f"{self.unit} has no working shroud")
        context.require_no_stance(context.ship(self.unit), self.stance)
        return self


class Cloak(BaseOrder, frozen=True):
    turns: int

    windows = ("plot",)
    stance = "cloak"
    silences = "while cloaked"

    def words(self) -> tuple[object, ...]:
        return "cloak", str(self.turns)

    def distance_from(self, other: BaseOrder) -> tuple[int, ...] | None:
        return (abs(self.turns - other.turns),) if isinstance(other, Cloak) else None

    def checked(self, context: OrderContext) -> Self:
        ship = context.controlled(self.unit)
        require_cloak(ship, self.turns)
        require(not ship.cloaked, f"{ship.id} is already cloaked")
        context.require_no_stance(ship, self.stance)
        require(
            context.view.turn >= ship.cloak.ready_from, f"{ship.id} has just returned, and stays visible for this turn"
        )
        return self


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
        view, ship = context.view, context.controlled(self.unit)
        require(not ship.shrouded and not context.written(Shroud, ship.id), f"{ship.id} cannot fire or launch shrouded")
        silenced = next((why for stance, why in SILENT_STANCES.items() if stance == context.stance(ship)), "")
        require(not silenced, f"{ship.id} cannot fire or launch {silenced}")
        context.require_may_launch(ship)
        decoy = new_decoy("", ship.side, stowed_decoy(context, ship, self.system).size, view.field)
        refuse_fault("a decoy", view.movement.plot_fault(decoy, ship.motion, self.manoeuvre))
        return self


ConcealmentOrder = Shroud | Cloak | ReleaseDecoy


def require_cloak(ship: Condition, turns: int) -> None:
    require(ship.working("cloak"), "it has no working cloak")
    require(1 <= turns <= MAX_CLOAK, f"a cloak lasts 1 to {MAX_CLOAK} turns")


def stowed_decoy(context: OrderContext, ship: Ship, name: str) -> System:
    system = context.system(ship, name, "decoy")
    require(system.variant != "magazine" or ship.working("sml"), f"{name} needs a working salvo launcher")
    return system


def _choices(_: View, ship: Ship) -> Iterator[ConcealmentOrder]:
    yield Shroud(ship.id)
    yield from (Cloak(ship.id, turns) for turns in range(1, MAX_CLOAK + 1))
    yield from (ReleaseDecoy(ship.id, decoy.id, STEADY) for decoy in ship.ready("decoy"))


FAMILY: Family[ConcealmentOrder] = Family(
    ship_verbs={
        "cloak": lambda _, ship, text: Cloak(
            ship.id, read_number(re.sub(" turns?$", "", text), "a number of turns, 1 to 3")
        ),
        "shroud": lambda _, ship, text: nothing_more(text, Shroud(ship.id)),
    },
    system_verbs={
        "decoy": lambda ship, decoy, text: ReleaseDecoy(ship.id, decoy, read_manoeuvre(text) if text else STEADY)
    },
    ship_choices=_choices,
)
