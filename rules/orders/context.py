"""What every check has to hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.basics.errors import IllegalOrder
from rules.designs.system import CORE_SYSTEMS, System
from rules.orders.order import BaseOrder, OrderT, of_type
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


def require(condition: object, reason: str) -> None:
    if not condition:
        raise IllegalOrder(reason)


@dataclass(frozen=True)
class OrderContext:
    view: View
    others: Sequence[BaseOrder]
    """The rest of the sheet for the open window."""
    place: int | None = None
    """Where the order in hand stands among them, if not last."""

    def written(self, kind: type[OrderT], unit: str) -> list[OrderT]:
        return of_type(self.others, kind, unit)

    def ship(self, unit: str) -> Ship:
        ship = self.view.ships[unit]
        require(ship.status != "due", f"{unit} has not arrived yet")
        require(ship.status != "hulk", f"{unit} is a hulk")
        require(ship.status == "active", f"{unit} is gone")
        return ship

    def controlled(self, unit: str) -> Ship:
        ship = self.ship(unit)
        require(ship.in_control, f"{unit} is out of control")
        return ship

    def stance(self, ship: Ship) -> str:
        """The one that it is in, or that another order puts it in; empty if none."""
        lasting = "cloak" if ship.cloaked else "shroud" if ship.shrouded else ship.stance or ""
        return next((order.stance for order in self.others if order.unit == ship.id and order.stance), lasting)

    def require_no_stance(self, ship: Ship, wanted: str) -> None:
        require(not (other := self.stance(ship)), f"{ship.id} cannot combine {wanted} with {other}")

    def fighting(self, unit: str) -> Ship:
        """A ship that may fire, launch and defend."""
        ship = self.controlled(unit)
        require(not ship.decoy, f"{unit} is a decoy")
        reasons = {order.silences for order in self.others if order.unit == unit}
        reasons |= {"while cloaked" if ship.cloaked else "", "shrouded" if ship.shrouded else ""}
        reasons.add(SILENT_STANCES.get(ship.stance, ""))
        # The same reason is given, in whatever order they were written.
        require(not max(reasons), f"{unit} cannot fire or launch {max(reasons)}")
        return ship

    def require_may_launch(self, ship: Ship) -> None:
        require(self.stance(ship) != "jump", f"{ship.id} launches nothing while it prepares to jump")

    def require_may_attack(self, ship: Ship) -> None:
        require(self.stance(ship) != "jump", f"{ship.id} attacks no ship while it prepares to jump")
        require(not ship.now.minesweeping, f"{ship.id} attacks no ship while it sweeps for mines")

    def system(self, ship: Ship, name: str, *kinds: str) -> System:
        """A working, unspent system of one of these kinds."""
        system = ship.design.by_id.get(name)
        if not system or system.kind not in kinds:
            raise IllegalOrder(f"{name} cannot do that")
        require(name not in ship.down, f"{name} is down")
        require(ship.usable(system), f"{name} is spent")
        return system

    def contact(self, target: str) -> Contact:
        require(target not in self.view.flights, f"{target} is a fighter group, not a ship")
        require(target not in self.view.markers, f"{target} is ordnance, not a ship")
        require(target in self.view.contacts, f'nothing in your picture is called "{target.lower()}"')
        require(self.view.contacts[target].targetable, f"{target} is cloaked and cannot be attacked")
        return self.view.contacts[target]

    def needle_system(self, contact: Contact, name: str) -> None:
        require(name not in CORE_SYSTEMS, "a needle cannot target a core system")
        if not contact.known:
            raise IllegalOrder(f"you know none of {contact.id}'s systems")
        design = contact.known.design
        fitted = name in design.by_id or name in design.parts
        require(fitted or (name == "drive" and design.has_drive), f'{contact.id} has no system "{name}"')

    def busy_weapons(self, ship: Ship) -> set[str]:
        return {name for order in self.others if order.unit == ship.id for name in order.weapons_used}


STILL_STANCES = ("nova", "jump")
SILENT_STANCES: dict[str | None, str] = {"nova": "while its nova cannon is armed", "reflex": "behind its reflex field"}
