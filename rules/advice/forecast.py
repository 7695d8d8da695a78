"""The forecast: what the coming move and fire do with a side's orders. It is a rehearsal, with no rules of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import auto
from functools import cached_property

from msgspec.structs import replace

from rules.advice.rehearsal import Rehearsal, rehearse
from rules.basics.geometry import ARCS, near
from rules.basics.reasons import Reason, Why
from rules.basics.windows import MOVING
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.system import System
from rules.doctrine.auto_fire import allotted, auto_weapons, left_to_auto_fire, yields
from rules.doctrine.hooks import WeaponsUsed, Yields
from rules.doctrine.targets import enemies_of
from rules.doctrine.unasked import with_doctrine
from rules.mechanics.shots import Blow
from rules.orders.families.gunnery import Fire, FireAtWill, Hold, weapons_used
from rules.orders.fire_control import free_controls, has_control_for
from rules.orders.listing import Order
from rules.orders.order import of_type, standing_after
from rules.orders.sheet import Refusal, Sheet, reopen
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship, ThisTurn
from rules.views.listing import Fact
from rules.views.view import View


class Silence(Why):
    """Why a ship's guns will not fire."""

    HINDERED = auto()
    FIRES_ONLY = auto()
    READIED_IS_DOWN = auto()
    UNARMED = auto()
    DISARMED = auto()
    HOLDING = auto()
    NOTHING_IN_REACH = auto()
    OUT_OF_ARC = auto()
    MUST_BE_NAMED = auto()
    AUTO_FIRE_OFF = auto()
    SWEEPING = auto()
    DEFENDING = auto()
    TRUCE = auto()
    NO_POWER = auto()
    WAITING = auto()
    DISGUISED = auto()


@dataclass(frozen=True)
class Forecast:
    view: View
    """At the fire window."""
    sheet: Sheet
    facts: list[Fact]
    """What the side would be told, up to the fire. The dice in them mean nothing."""
    written: list[Order]
    """For that window, once they are checked."""
    orders: list[Order]
    """With those of doctrine and auto fire."""
    refused: list[Refusal]
    """The early orders that will fail when it opens."""
    blows: list[Blow]
    silent: dict[str, Reason]
    unmasked: set[str]
    """The contacts that will be identified before the fire, and so may prove not to be worth it."""

    @cached_property
    def second_half(self) -> list[Fact]:
        """What the side would be told of a half-move that is still to come in this turn, after the fire."""
        return moves_ahead(*at_mid_turn(self.view, self.sheet)).facts if self.view.window == "fire1" else []

    @cached_property
    def next_turn(self) -> list[Fact]:
        """What the side would be told of the first move of the next turn."""
        return next_turn_ahead(self.view, self.sheet).facts

    @property
    def attacks(self) -> dict[str, Blow]:
        """Of each of the side's groups that makes one, before point defence."""
        return {blow.source: blow for blow in self.blows if blow.source in self.view.groups}

    def may_switch(self, ship: Ship) -> bool:
        """Whether it may fire at something else, or not at all, once an unidentified contact proves what it is."""
        fire = of_type(self.orders, Fire, ship.id)
        chosen = {order.target for order in fire if order not in self.written}
        weighs_them_all = chosen and self.view.ships[ship.id].standing.targets
        if chosen & self.unmasked or (weighs_them_all and self.unmasked):
            return True
        # Any hit kills a decoy, and ordnance and groups strike first.
        struck = {key for marker in self.view.markers.values() for key in marker.attacking}
        struck |= {blow.target for blow in self.attacks.values()}
        return any(order.target in struck and order.target not in self.view.names for order in fire)

    def undirected(self, ship: Ship) -> list[System]:
        """The guns that could join in its fire at a target, but for want of a fire control."""
        firer, used = self.view.ships[ship.id], weapons_used(ship, self.orders)
        idle = [gun for gun in auto_weapons(firer, standing_after(firer, self.orders)) if gun.id not in used]
        targets = [self.view.contacts[order.target] for order in of_type(self.orders, Fire, ship.id)]
        shots = yields(self.view, firer, idle, targets, self.orders)
        directed = {gun.id for gun in idle if has_control_for(firer, gun, self.orders)}
        return [gun for gun in idle if gun.id not in directed and any(gun.id in at for at in shots.values())]

    def damage(self, order: Fire) -> float:
        own = (blow for blow in self.blows if (blow.source, blow.target) == (order.unit, order.target))
        return sum(blow.average for blow in own if blow.weapon in order.weapons)


def _rehearsed(view: View, orders: Sequence[Order]) -> Rehearsal:
    """An answer's words, its map and its menus all ask about the same orders."""
    key = tuple(orders)
    if key not in view.worked_out:
        view.worked_out[key] = rehearse(view, orders)
    done = view.worked_out[key]
    assert isinstance(done, Rehearsal)
    return done


def moves_ahead(view: View, sheet: Sheet) -> Rehearsal:
    """Up to the next fire window, if one is not open."""
    if view.window not in MOVING:
        return Rehearsal(view, [], [], [], set(), set())
    return _rehearsed(view, with_doctrine(view, sheet.get(view.window, [])))


def after_moves(view: View, sheet: Sheet) -> View:
    """The side's picture at the next fire window, if its moves succeed and every contact holds its course."""
    return moves_ahead(view, sheet).view


def at_mid_turn(view: View, sheet: Sheet) -> tuple[View, Sheet]:
    """From the first fire window, if its fire changes nothing."""
    later = replace(view, window="adjust", markers={}, commanded=None)
    return later, reopen(later, sheet, early=True).sheet


def next_turn_ahead(view: View, sheet: Sheet) -> Rehearsal:
    """The first move of the next turn, if no fire changes anything before then and no more orders are given."""
    later = after_moves(view, sheet)
    if later.window == "fire1":
        later = after_moves(*at_mid_turn(later, sheet))
    ships = {key: replace(ship, now=ThisTurn()) for key, ship in later.ships.items()}
    return moves_ahead(replace(later, turn=view.turn + 1, window="plot", ships=ships, markers={}), {})


def early_fire(view: View, sheet: Sheet) -> tuple[list[Order], list[Refusal]]:
    """The orders for the next fire window that will stand when it opens, and those that will not."""
    later = after_moves(view, sheet)
    written = sheet.get(later.window, [])
    if later is view or not written:
        return written, []
    echo = reopen(replace(later, commanded=None), {later.window: written}, early=True)
    return echo.sheet.get(later.window, []), echo.refused


def forecast(view: View, sheet: Sheet) -> Forecast:
    """For a moving or a fire window."""
    moved = moves_ahead(view, sheet)
    written, refused = early_fire(view, sheet)
    fired = _rehearsed(moved.view, written)
    firing = {order.unit for order in of_type(fired.orders, Fire)}
    silent = {
        ship.id: _why_silent(fired.view, fired.view.ships[ship.id], written, fired.defended)
        for ship in view.fleet
        if ship.id not in firing and not ship.decoy
    }
    facts = [*moved.facts, *fired.facts]
    return Forecast(fired.view, sheet, facts, written, fired.orders, refused, fired.blows, silent, moved.unmasked)


def why_no_gun_fires(ship: Ship, orders: Sequence[Order] = ()) -> Reason | None:
    """Wherever the enemy were."""
    if kind := ship.readied:
        if not ship.working(kind):
            return Silence.READIED_IS_DOWN(weapon=CATALOGUE[kind].title)
        return Silence.HOLDING() if of_type(orders, Hold, ship.id) else Silence.FIRES_ONLY(weapon=CATALOGUE[kind].title)
    guns = ship.ready(*WEAPONS)
    hindrances = [ship.hindrance(Act.ATTACK, gun) for gun in guns] or [ship.hindrance(Act.ATTACK)]
    if hindrances[0] and all(hindrances):
        return Silence.HINDERED(why=hindrances[0]())
    if guns:
        return None
    return Silence.DISARMED() if any(map(ship.design.fitted, WEAPONS)) else Silence.UNARMED()


def _why_silent(view: View, ship: Ship, orders: Sequence[Order], defended: WeaponsUsed) -> Reason:
    if reason := why_no_gun_fires(ship, orders):
        return reason
    if of_type(orders, Hold, ship.id):
        return Silence.HOLDING()
    # Auto fire gives jobs to fire controls, and so never uses a gun that takes none.
    directed = [gun for gun in auto_weapons(ship, standing_after(ship, orders)) if WEAPONS[gun.kind].control]
    if _reached(view, ship, directed, orders):
        return _held_back(view, ship, orders, defended)
    if _reached(view, ship, ship.ready(*WEAPONS), orders):
        return Silence.MUST_BE_NAMED()
    for why in filter(None, (ship.hindrance(Act.ATTACK, gun) for gun in directed)):
        return Silence.HINDERED(why=why())
    all_round = [replace(gun, arcs=ARCS) for gun in directed]
    return Silence.OUT_OF_ARC() if _reached(view, ship, all_round, orders) else Silence.NOTHING_IN_REACH()


def _reached(view: View, ship: Ship, guns: Iterable[System], orders: Sequence[Order]) -> Yields:
    able = [gun for gun in guns if ship.may(Act.ATTACK, gun)]
    return {key: shots for key, shots in yields(view, ship, able, view.live_contacts, orders).items() if shots}


def _held_back(view: View, ship: Ship, orders: Sequence[Order], defended: WeaponsUsed) -> Reason:
    """For a ship with guns in reach: the first of auto fire's conditions that fails."""
    standing = standing_after(ship, orders)
    if not standing.auto_fire and not of_type(orders, FireAtWill, ship.id):
        return Silence.AUTO_FIRE_OFF()
    if free_controls(ship, orders) <= 0:
        return Silence.SWEEPING()
    options = _reached(view, ship, left_to_auto_fire(view, ship, orders, defended), orders)
    if not options:
        return Silence.DEFENDING()
    enemies = [enemy for enemy in enemies_of(view, orders) if enemy.id in options]
    if not enemies:
        return Silence.TRUCE()
    if not allotted(view, ship, {enemy.id: options[enemy.id] for enemy in enemies}, orders, {}, defended):
        return Silence.NO_POWER()
    in_range = standing.open_within is None or any(near(ship.at, one.at, standing.open_within) for one in enemies)
    return Silence.DISGUISED() if in_range else Silence.WAITING()
