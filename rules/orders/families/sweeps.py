"""S10: sweeping for cloaked ships."""

from typing import Self

from msgspec.structs import replace

from rules.basics.text import count
from rules.basics.windows import FIRING
from rules.mechanics.sensors import sensors_of
from rules.orders.context import OrderContext, require
from rules.orders.family import Family
from rules.orders.fire_control import free_controls
from rules.orders.order import BaseOrder
from rules.orders.phrases import read_number
from rules.orders.standing_orders import can_sweep
from rules.pieces.ship import Ship, Standing


class Sweep(BaseOrder, frozen=True):
    fire_controls: int = 0

    windows = FIRING

    def words(self) -> tuple[object, ...]:
        return "sweep", self.fire_controls

    @property
    def controls_diverted(self) -> int:
        return self.fire_controls

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, sweep=bool(sensors_of(ship)))

    def checked(self, context: OrderContext) -> Self:
        ship = context.controlled(self.unit)
        require(can_sweep(ship), f"{ship.id} cannot sweep" + (" while cloaked" if ship.cloaked else ""))
        require(self.fire_controls or sensors_of(ship), f"{ship.id} has no enhanced or superior sensor working")
        free = free_controls(ship, context.others)
        require(self.fire_controls <= free, f"{ship.id} has {count(free, 'fire control')} free")
        return self


FAMILY: Family[Sweep] = Family(
    ship_verbs={"sweep": lambda _, ship, text: Sweep(ship.id, read_number(text, "a number of fire controls", 0))},
    ship_choices=lambda _, ship: [Sweep(ship.id)],
)
