"""H4: the move that a ship with a damaged computer writes a turn ahead."""

from typing import Self

import msgspec

from rules.orders.context import OrderContext, require
from rules.orders.families.moves import intended_manoeuvre, read_manoeuvre, refuse_fault, spell_manoeuvre
from rules.orders.family import Family
from rules.orders.order import BaseOrder
from rules.pieces.motion import STEADY, Manoeuvre


class Next(BaseOrder, frozen=True):
    manoeuvre: Manoeuvre = msgspec.field(name="course")

    windows = ("plot",)

    def words(self) -> tuple[object, ...]:
        return "next", spell_manoeuvre(self.manoeuvre)

    def checked(self, context: OrderContext) -> Self:
        view, ship = context.view, context.controlled(self.unit)
        require("computer" in ship.down, "only a ship with a damaged computer writes its move a turn ahead")
        then = view.movement.whole_move(ship.motion, intended_manoeuvre(view, ship, context.others))[1]
        refuse_fault(ship.id, view.movement.plot_fault(ship, then, self.manoeuvre))
        return self


FAMILY: Family[Next] = Family(
    ship_verbs={"next": lambda _, ship, text: Next(ship.id, read_manoeuvre(text))},
    ship_choices=lambda _, ship: [Next(ship.id, STEADY)],
)
