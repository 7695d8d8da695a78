"""O1, O5, O6 and S8: launching salvos, missiles, plasma and decoys."""

from collections.abc import Hashable, Iterator
from typing import Self

import msgspec
from msgspec.structs import replace

from rules.basics.errors import IllegalOrder
from rules.basics.geometry import Point, arcs_to, distance
from rules.basics.reasons import Reason
from rules.basics.windows import MOVING
from rules.designs.system import System
from rules.mechanics.ordnance import LAUNCHERS, OrdnanceKind, load_for, load_reach, loads
from rules.mechanics.weapons import open_arcs
from rules.orders.families.gunnery import require_system_to_aim_at
from rules.orders.families.moves import intended_manoeuvre, spell_manoeuvre
from rules.orders.family import targets_by_range
from rules.orders.faults import BadLaunch, BadMove, require
from rules.orders.order import BaseOrder, OrderContext, of_type
from rules.orders.phrases import spell_point
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.setup import new_decoy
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
    is_echoed = True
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

    def instead(self, view: View) -> Iterator[BaseOrder]:
        if self.kind == "missile" and not view.ships[self.unit].design.fitted("missile"):
            yield LaunchOrdnance(self.unit, "salvo", at=self.at, target=self.target)

    def checked(self, context: OrderContext) -> Self:
        ship = context.able(self.unit, Act.LAUNCH)
        if self.target:
            context.contact(self.target)
        require(self.target or self.kind != "missile", BadLaunch.MISSILE_AT_A_POINT)
        require(not self.system or self.kind == "missile", BadLaunch.NOT_A_MISSILE)
        kinds = LAUNCHERS[self.kind]
        used = {other.launcher for other in context.written(LaunchOrdnance, ship.id)}
        launchers = [context.system(ship, Act.LAUNCH, self.launcher, *kinds)] if self.launcher else ship.ready(*kinds)
        require(not self.launcher or self.launcher not in used, BadLaunch.TWICE, launcher=self.launcher)
        refusals = []
        for launcher in (one for one in launchers if one.id not in used):
            try:
                _require_launcher(context, ship, launcher, self)
                return replace(self, launcher=launcher.id)
            except IllegalOrder as refusal:
                refusals.append(refusal)
        raise refusals[0] if refusals else IllegalOrder(_why_none(ship, self.kind))


def _why_none(ship: Ship, kind: OrdnanceKind) -> Reason:
    fitted = [system.id for system in ship.design.systems if system.kind in LAUNCHERS[kind]]
    unspent = [name for name in fitted if ship.stores.shots.get(name) != 0]
    if not unspent:
        return (BadLaunch.NONE_LEFT if fitted else BadLaunch.NONE_FITTED)(ship=ship.id, kind=kind)
    if not ship.ready(*LAUNCHERS[kind]):
        return BadLaunch.ALL_DOWN(ship=ship.id, launchers=unspent)
    return BadLaunch.ALL_USED(ship=ship.id, kind=kind)


def aim_point(view: View, order: LaunchOrdnance) -> Point:
    return order.at or view.reckoned(view.contacts[order.target])


def missile_aim(view: View, quarry: str) -> Point | None:
    """O5: what a missile steers for, while its side can see its target."""
    contact = view.contacts.get(quarry)
    return view.reckoned(contact) if contact and contact.targetable else None


def _require_launcher(context: OrderContext, ship: Ship, launcher: System, order: LaunchOrdnance) -> None:
    view, name = context.view, launcher.id
    if order.kind == "missile":
        if order.system:
            require(launcher.variant == "needle", BadLaunch.NOT_A_NEEDLE, launcher=name)
            require_system_to_aim_at(context.contact(order.target), order.system)
        return
    require(ship.stores.charged_from.get(name, 0) <= view.move_number, BadLaunch.RECHARGING, launcher=name)
    aim = aim_point(view, order)
    require(not view.field.blocked(ship.at, aim), BadLaunch.BLOCKED)
    arcs = arcs_to(ship.at, ship.heading, aim, ship.rolled)
    require(set(arcs) & set(launcher.arcs), BadLaunch.OUT_OF_ARC, launcher=name, arcs=tuple(arcs))
    thrusting = ship.under_thrust or intended_manoeuvre(view, ship, context.others).burns
    clear = open_arcs(ship, ship.at, ship.heading, aim, thrusting)
    require(set(clear) & set(launcher.arcs), BadLaunch.AFT_UNDER_THRUST)
    drawn = _loads_drawn(context, ship)
    available = loads(ship, launcher, drawn)
    require(available, BadLaunch.MAGAZINES_EMPTY, ship=ship.id)
    if not load_for(ship, launcher, aim, drawn):
        furthest = max(load_reach(ship, load) for load in available)
        raise IllegalOrder(BadLaunch.TOO_FAR(launcher=name, length=distance(ship.at, aim), most=furthest))


def _loads_drawn(context: OrderContext, ship: Ship) -> list[str]:
    """By the salvos that were written before the order in hand."""
    drawn: list[str] = []
    earlier = of_type(context.others[: context.place], LaunchOrdnance, ship.id)
    for salvo in (order for order in earlier if order.kind == "salvo"):
        if load := load_for(ship, ship.design.by_id[salvo.launcher], aim_point(context.view, salvo), drawn):
            drawn.append(load.id)
    return drawn


def choices(view: View, ship: Ship) -> Iterator[BaseOrder]:
    yield from (ReleaseDecoy(ship.id, decoy.id, STEADY) for decoy in ship.ready("decoy"))
    for kind, launchers in LAUNCHERS.items():
        if ship.ready(*launchers):
            yield from (LaunchOrdnance(ship.id, kind, target=target) for target in targets_by_range(view, ship.at))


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
