"""H4: the move that a ship with a damaged computer writes a turn ahead."""

from typing import Self

from rules.orders.context import OrderContext, require
from rules.orders.families.moves import intended_course, read_course, refuse_fault, spell_course
from rules.orders.family import Family
from rules.orders.order import BaseOrder
from rules.pieces.motion import STEADY, Manoeuvre


class Next(BaseOrder, frozen=True):
    course: Manoeuvre

    windows = ("plot",)

    def words(self) -> tuple[object, ...]:
        return "next", spell_course(self.course)

    def checked(self, context: OrderContext) -> Self:
        view, ship = context.view, context.controlled(self.unit)
        require("computer" in ship.down, "only a ship with a damaged computer writes its move a turn ahead")
        then = view.movement.whole_move(ship.motion, intended_course(view, ship, context.others))[1]
        refuse_fault(ship.id, view.movement.plot_fault(ship, then, self.course))
        return self


FAMILY: Family[Next] = Family(
    ship_verbs={"next": lambda _, ship, text: Next(ship.id, read_course(text))},
    ship_choices=lambda _, ship: [Next(ship.id, STEADY)],
)
