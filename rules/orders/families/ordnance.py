"""O1, O5 and O6: salvos, missiles and plasma."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import IllegalOrder, MalformedOrder
from rules.basics.geometry import Point, arcs_to, distance
from rules.basics.text import listed
from rules.basics.windows import MOVING
from rules.designs.system import System
from rules.mechanics.aim import open_arcs
from rules.mechanics.ordnance import LAUNCHERS, OrdnanceKind, load_for, load_reach, loads
from rules.orders.context import OrderContext, require
from rules.orders.families.moves import intended_manoeuvre
from rules.orders.family import Family, targets_by_range
from rules.orders.order import BaseOrder, of_type
from rules.orders.phrases import read_point, read_target_and_system, read_weapons_and_aim, spell_point
from rules.orders.system_names import Term, exactly
from rules.pieces.ship import Ship
from rules.views.view import View


class LaunchOrdnance(BaseOrder, frozen=True, tag="Place"):
    """Launch a salvo, missile or bolt, at a point or a contact."""

    kind: OrdnanceKind
    launcher: str = ""
    at: Point | None = None
    target: str = ""
    system: str | None = None

    windows = MOVING
    adds_up = True
    reveals = True

    def words(self) -> tuple[object, ...]:
        aim = spell_point(self.at) if self.at else self.target
        return self.kind, self.launcher, "at", aim, self.system and f"system {self.system}"

    @property
    def slot(self) -> Hashable | None:
        return (LaunchOrdnance, self.launcher) if self.launcher else None

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        return None if isinstance(new, LaunchOrdnance) and new.kind == self.kind and not same_message else self

    def checked(self, context: OrderContext) -> Self:
        ship = context.fighting(self.unit)
        context.require_may_launch(ship)
        if self.target:
            context.contact(self.target)
        require(self.target or self.kind != "missile", "a missile is launched at a contact, not at a point")
        require(not self.system or self.kind == "missile", "only a needle missile picks a system")
        kinds = LAUNCHERS[self.kind]
        if self.launcher:
            _require_launcher(context, ship, context.system(ship, self.launcher, *kinds), self)
            return self
        used = {other.launcher for other in context.written(LaunchOrdnance, ship.id)}
        refusals = []
        for launcher in ship.ready(*kinds):
            try:
                if launcher.id not in used:
                    _require_launcher(context, ship, launcher, self)
                    return replace(self, launcher=launcher.id)
            except IllegalOrder as refusal:
                refusals.append(refusal)
        raise refusals[0] if refusals else IllegalOrder(f"{ship.id} {_why_none(ship, self.kind)}")


def _why_none(ship: Ship, kind: OrdnanceKind) -> str:
    fitted = [system for system in ship.design.systems if system.kind in LAUNCHERS[kind]]
    unspent = [system for system in fitted if ship.stores.shots.get(system.id) != 0]
    if not fitted:
        return f"carries no {kind} launcher" if kind != "missile" else "carries no missiles"
    if not unspent:
        return f"has no {kind} left"
    if not ship.ready(*LAUNCHERS[kind]):
        return f"cannot launch: {listed([system.id for system in unspent])} {'is' if len(unspent) == 1 else 'are'} down"
    return f"has no other {kind} ready in this half-turn"


def aim_point(view: View, order: LaunchOrdnance) -> Point:
    return order.at or view.reckoned(view.contacts[order.target])


def missile_aim(view: View, quarry: str) -> Point | None:
    """O5: what a missile steers for, while its side can see its target."""
    contact = view.contacts.get(quarry)
    return view.reckoned(contact) if contact and contact.targetable else None


def _require_launcher(context: OrderContext, ship: Ship, launcher: System, order: LaunchOrdnance) -> None:
    others = context.written(LaunchOrdnance, ship.id)
    require(all(other.launcher != launcher.id for other in others), f"{launcher.id} fires once in a half-turn")
    if order.kind == "missile":
        if order.system:
            require(launcher.variant == "needle", f"{launcher.id} has no needle warhead")
            context.needle_system(context.contact(order.target), order.system)
        return
    require(ship.stores.charged_from.get(launcher.id, 0) <= context.view.half_turn, f"{launcher.id} is recharging")
    aim = aim_point(context.view, order)
    require(not context.view.field.blocked(ship.at, aim), "an asteroid is in the way of the aim point")
    arcs = arcs_to(ship.at, ship.heading, aim, ship.rolled)
    require(
        set(arcs) & set(launcher.arcs), f"{launcher.id} does not bear: the aim point is in arc {' and '.join(arcs)}"
    )
    thrusting = ship.under_thrust or intended_manoeuvre(context.view, ship, context.others).burns
    require(
        set(open_arcs(ship, ship.at, ship.heading, aim, thrusting)) & set(launcher.arcs),
        "nothing launches aft in a turn in which the ship changes velocity",
    )
    drawn: list[str] = []
    for other in of_type(context.others[: context.place], LaunchOrdnance, ship.id):
        if other.kind == "salvo" and (
            load := load_for(ship, ship.design.by_id[other.launcher], aim_point(context.view, other), drawn)
        ):
            drawn.append(load.id)
    available = loads(ship, launcher, drawn)
    require(available, f"{ship.id} has no salvo left in a working magazine")
    furthest = max(load_reach(ship, load) for load in available)
    require(
        load_for(ship, launcher, aim, drawn),
        f"the aim point is {distance(ship.at, aim):.1f} mu away, and {launcher.id} reaches {furthest:g}",
    )


def _read(kind: OrdnanceKind, view: View, ship: Ship, text: str) -> list[LaunchOrdnance]:
    named, aim = read_weapons_and_aim(view, ship, text)
    launchers = [name for term in named for name in _launchers(kind, ship, term)] or [""]
    if point := read_point(aim):
        return [LaunchOrdnance(ship.id, kind, launcher, at=point) for launcher in launchers]
    target, system = read_target_and_system(view, aim)
    return [LaunchOrdnance(ship.id, kind, launcher, target=target, system=system) for launcher in launchers]


def _launchers(kind: OrdnanceKind, ship: Ship, term: Term) -> Sequence[str]:
    """An empty name leaves the choice to the check, which takes the first that is free and bears."""
    if not set(term.kinds) <= set(LAUNCHERS[kind]):
        raise MalformedOrder(f"give the {kind} and the {term.text} an order each")
    if term.number is None:
        return [name for name in term.ids if ship.usable(ship.design.by_id[name])] or term.ids[:1]
    every = tuple(system.id for system in ship.design.systems if system.kind in LAUNCHERS[kind])
    return [""] * term.number if term.ids == every and len(every) > 1 else exactly(term)


def _choices(view: View, ship: Ship) -> Iterator[LaunchOrdnance]:
    for kind, launchers in LAUNCHERS.items():
        if ship.ready(*launchers):
            yield from (LaunchOrdnance(ship.id, kind, target=target) for target in targets_by_range(view, ship.at))


FAMILY: Family[LaunchOrdnance] = Family(
    ship_verbs={kind: partial(_read, kind) for kind in LAUNCHERS}, ship_choices=_choices
)
