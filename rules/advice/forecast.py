"""The one forecast: what the coming half-turn does with a side's orders, if every contact holds its course.

It is made by the functions that the referee itself uses, on the side's view in place of the truth.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from msgspec.structs import replace

from rules.advice.after_moves import after_moves
from rules.advice.auto_fire import WeaponsUsed, allot_power, auto_weapons, left_to_auto_fire, with_auto_fire, yields
from rules.advice.defence_plan import Attacker, defence_plan, in_dealing_order
from rules.advice.fronts import waving, with_waves
from rules.advice.missions import ordered_mission, quarry
from rules.advice.targets import enemies_of
from rules.basics.geometry import ARCS, near
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.features.nova.model import can_fire_nova
from rules.mechanics.ordnance import in_strike_range
from rules.mechanics.shots import expected_damage
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.fire_control import free_controls, known_aim
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.orders.sheet import Refusal, Sheet, reopen
from rules.orders.standing_orders import standing_after
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


class Silence(Enum):
    """Why a ship will not fire."""

    GONE = auto()
    OUT_OF_CONTROL = auto()
    CLOAKED = auto()
    SHROUDED = auto()
    NOVA = auto()
    NOVA_DOWN = auto()
    REFLEX = auto()
    WAVE = auto()
    HOLDING = auto()
    JUMPING = auto()
    MINESWEEPING = auto()
    UNARMED = auto()
    NO_FIRE_CONTROL = auto()
    NOTHING_IN_REACH = auto()
    OUT_OF_ARC = auto()
    MUST_BE_NAMED = auto()
    AUTO_FIRE_OFF = auto()
    SWEEPING = auto()
    DEFENDING = auto()
    TRUCE = auto()
    WAITING = auto()
    DISGUISED = auto()
    NO_POWER = auto()


@dataclass(frozen=True)
class Forecast:
    view: View
    """At the fire window."""
    orders: list[Order]
    """For that window, auto fire included."""
    refused: list[Refusal]
    """The early orders that will fail when it opens."""
    attacks: dict[str, str]
    """The ship that each group attacks."""
    silent: dict[str, Silence]

    def damage(self, order: Fire) -> float:
        ship = self.view.ships[order.unit]
        aim = known_aim(self.view, ship, self.view.contacts[order.target], self.orders)
        return sum(expected_damage(shot) for weapon in order.armed(ship) if (shot := aim.shot(weapon)))


def forecast(view: View, sheet: Sheet) -> Forecast:
    """For a moving or a fire window. Whether enemy fighters attack is their side's secret, so it leaves them out."""
    later = after_moves(view, sheet)
    written, refused = sheet.get(later.window, []), []
    if later is not view and written:
        echo = reopen(later, {later.window: written}, early=True)
        written, refused = echo.sheet.get(later.window, []), echo.refused
    written = with_waves(later, written)
    later = waving(later, written)
    markers = later.markers.values()
    threats = in_dealing_order(Attacker(one.id, one.side, one.kind, list(one.attacking)) for one in markers)
    plans = {ship.id: defence_plan(later, ship, threats, written) for ship in later.fleet} if threats else {}
    defended = {(key, weapon.id) for key, plan in plans.items() for weapon, _ in plan}
    later = _given_away(later, {key for key, _ in defended})
    orders = with_auto_fire(later, written, defended)
    firing = {order.unit for order in of_type(orders, Fire)}
    silent = {
        ship.id: _why_silent(later, later.ships[ship.id], written, defended)
        for ship in view.fleet
        if ship.id not in firing and not ship.decoy
    }
    return Forecast(later, orders, refused, _attacks(later, written), silent)


def _given_away(view: View, ships: set[str]) -> View:
    everyone = tuple(side.name for side in view.sides)
    return replace(view, looks=view.looks | {key: replace(view.looks[key], identified_by=everyone) for key in ships})


def _attacks(view: View, orders: Sequence[Order]) -> dict[str, str]:
    attacks = {}
    for group in view.groups.values():
        if group.flying and not group.engaged and not of_type(orders, Hold, group.id):
            target = quarry(view, group, ordered_mission(group, orders))
            if target and in_strike_range(group.at, target.at, target.stealth):
                attacks[group.id] = target.id
    return attacks


def why_unable(ship: Ship) -> Silence | None:
    """What would stop it, whatever it were told and wherever the enemy were."""
    if ship.status != "active":
        return Silence.GONE
    if not ship.in_control:
        return Silence.OUT_OF_CONTROL
    if ship.cloaked or ship.shrouded:
        return Silence.CLOAKED if ship.cloaked else Silence.SHROUDED
    if ship.stance == "nova":
        return Silence.NOVA if can_fire_nova(ship) else Silence.NOVA_DOWN
    if ship.stance == "reflex" or ship.now.waving:
        return Silence.WAVE if ship.now.waving else Silence.REFLEX
    if ship.stance == "jump" or ship.now.minesweeping:
        return Silence.JUMPING if ship.stance == "jump" else Silence.MINESWEEPING
    if not ship.ready(*WEAPONS):
        return Silence.UNARMED
    return None if ship.working("fc") else Silence.NO_FIRE_CONTROL


def _can_pay(
    view: View, ship: Ship, enemies: Sequence[Contact], orders: Sequence[Order], defended: WeaponsUsed
) -> bool:
    options = yields(view, ship, left_to_auto_fire(view, ship, orders, defended), enemies, orders)
    return bool(allot_power(view, ship, options, orders, {}, defended))


def _why_silent(view: View, ship: Ship, orders: Sequence[Order], defended: WeaponsUsed) -> Silence:
    if can_fire_nova(ship) and of_type(orders, Hold, ship.id):
        return Silence.HOLDING
    if unable := why_unable(ship):
        return unable
    if of_type(orders, Hold, ship.id):
        return Silence.HOLDING

    def reached(weapons: Sequence[System]) -> set[str]:
        return {key for key, able in yields(view, ship, weapons, view.live_contacts, orders).items() if able}

    standing = standing_after(ship, orders)
    if not reached(auto_weapons(ship, standing)):
        if reached(ship.ready(*WEAPONS)):
            return Silence.MUST_BE_NAMED
        all_round = [replace(weapon, arcs=ARCS) for weapon in auto_weapons(ship, standing)]
        return Silence.OUT_OF_ARC if reached(all_round) else Silence.NOTHING_IN_REACH
    if not standing.auto_fire:
        return Silence.AUTO_FIRE_OFF
    if free_controls(ship, orders) <= 0:
        return Silence.SWEEPING
    if not (targets := reached(left_to_auto_fire(view, ship, orders, defended))):
        return Silence.DEFENDING
    if not (enemies := [enemy for enemy in enemies_of(view, orders) if enemy.id in targets]):
        return Silence.TRUCE
    if ship.design.bioship and not _can_pay(view, ship, enemies, orders, defended):
        return Silence.NO_POWER
    limit = standing.open_within
    return (
        Silence.DISGUISED if limit is None or any(near(ship.at, one.at, limit) for one in enemies) else Silence.WAITING
    )
