"""The forecast: what the coming half-turn does with a side's orders. It is a rehearsal, and has no rules of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import auto

from msgspec.structs import replace

from rules.advice.hooks import advice_hooks
from rules.advice.rehearsal import Rehearsal, rehearse
from rules.basics.geometry import ARCS, near
from rules.basics.reasons import Reason, Why
from rules.basics.windows import MOVING
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.doctrine.auto_fire import allotted, auto_weapons, left_to_auto_fire, yields
from rules.doctrine.hooks import WeaponsUsed, Yields
from rules.doctrine.targets import enemies_of
from rules.doctrine.unasked import with_doctrine
from rules.mechanics.shots import Blow
from rules.orders.families.gunnery import Fire, FireAtWill, Hold
from rules.orders.fire_control import free_controls
from rules.orders.listing import Order
from rules.orders.order import of_type, standing_after
from rules.orders.sheet import Refusal, Sheet, reopen
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.listing import Fact
from rules.views.view import View


class Silence(Why):
    """Why a ship's guns will not fire."""

    HINDERED = auto()
    UNARMED = auto()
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

    @property
    def attacks(self) -> dict[str, Blow]:
        """Of each of the side's groups that makes one, before point defence."""
        return {blow.source: blow for blow in self.blows if blow.source in self.view.groups}

    def may_switch(self, order: Fire) -> bool:
        """Whether auto fire may choose another target, from what the side is about to learn."""
        weighs_them_all = self.unmasked and self.view.ships[order.unit].standing.targets
        in_doubt = order.target in self.unmasked or weighs_them_all
        return bool(in_doubt) and order not in self.written and len(self.view.live_contacts) > 1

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


def forecast(view: View, sheet: Sheet) -> Forecast:
    """For a moving or a fire window."""
    moved = moves_ahead(view, sheet)
    later, refused = moved.view, []
    written = sheet.get(later.window, [])
    if later is not view and written:
        echo = reopen(replace(later, commanded=None), {later.window: written}, early=True)
        written, refused = echo.sheet.get(later.window, []), echo.refused
    fired = _rehearsed(later, written)
    firing = {order.unit for order in of_type(fired.orders, Fire)}
    silent = {
        ship.id: _why_silent(fired.view, fired.view.ships[ship.id], written, fired.defended)
        for ship in view.fleet
        if ship.id not in firing and not ship.decoy
    }
    facts = [*moved.facts, *fired.facts]
    return Forecast(fired.view, facts, written, fired.orders, refused, fired.blows, silent, moved.unmasked)


def why_no_gun_fires(ship: Ship, orders: Sequence[Order] = ()) -> Reason | None:
    """Wherever the enemy were."""
    for reason in filter(None, (hooks.silence(ship, orders) for hooks in advice_hooks())):
        return reason
    guns = ship.ready(*WEAPONS)
    hindrances = [ship.hindrance(Act.ATTACK, gun) for gun in guns] or [ship.hindrance(Act.ATTACK)]
    if hindrances[0] and all(hindrances):
        return Silence.HINDERED(why=hindrances[0]())
    return None if guns else Silence.UNARMED()


def _why_silent(view: View, ship: Ship, orders: Sequence[Order], defended: WeaponsUsed) -> Reason:
    if reason := why_no_gun_fires(ship, orders):
        return reason
    if of_type(orders, Hold, ship.id):
        return Silence.HOLDING()
    return _out_of_reach(view, ship, orders) or _held_back(view, ship, orders, defended)


def _reached(view: View, ship: Ship, guns: Iterable[System], orders: Sequence[Order]) -> Yields:
    able = [gun for gun in guns if ship.may(Act.ATTACK, gun)]
    return {key: shots for key, shots in yields(view, ship, able, view.live_contacts, orders).items() if shots}


def _out_of_reach(view: View, ship: Ship, orders: Sequence[Order]) -> Reason | None:
    # Auto fire gives jobs to fire controls, and so never uses a gun that takes none.
    directed = [gun for gun in auto_weapons(ship, standing_after(ship, orders)) if WEAPONS[gun.kind].control]
    if _reached(view, ship, directed, orders):
        return None
    if _reached(view, ship, ship.ready(*WEAPONS), orders):
        return Silence.MUST_BE_NAMED()
    for why in filter(None, (ship.hindrance(Act.ATTACK, gun) for gun in directed)):
        return Silence.HINDERED(why=why())
    all_round = [replace(gun, arcs=ARCS) for gun in directed]
    return Silence.OUT_OF_ARC() if _reached(view, ship, all_round, orders) else Silence.NOTHING_IN_REACH()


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
