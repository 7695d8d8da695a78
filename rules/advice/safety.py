"""The chance that a ship is lost off the table or on an asteroid, and the order that gives it the best chance.

Warnings, Ready, a missed deadline and the captain all ask here.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.advice.after_moves import after_moves
from rules.advice.close_action import jump_is_risky, jumps_now
from rules.advice.doctrine import as_it_will_be, leaders_first, with_doctrine
from rules.advice.objectives import leaves_as_meant
from rules.advice.paths import as_deployed, path_with
from rules.basics.geometry import Point
from rules.basics.windows import MID_TURN, MOVING
from rules.mechanics.asteroids import crash_chance, each_carried_clear
from rules.mechanics.movement import helm
from rules.orders.choices import allowed
from rules.orders.families import Order
from rules.orders.families.bioships import paying_for, without_power
from rules.orders.families.close_action import Jump, Strike
from rules.orders.families.concealment import Cloak
from rules.orders.families.moves import Move, intended_manoeuvre, written_manoeuvre
from rules.orders.order import of_type, spell
from rules.orders.sheet import Sheet
from rules.orders.standing_orders import with_standing
from rules.pieces.motion import STEADY, Manoeuvre, Motion
from rules.pieces.ship import CloakTimer, Ship, ThisTurn
from rules.views.view import View

_LOOKAHEAD = 4
"""Turns. After them a ship is taken to brake in a straight line."""
_BEYOND_ANY_TABLE = 100_000


class Peril(NamedTuple):
    """Chances, in an order that makes the lesser of two the less bad."""

    lost: float = 0
    """On this move, or afterwards with the best orders that can be found."""
    wrecked: float = 0
    """The part of that which is a crash. A ship that leaves the table at least lives."""
    at_once: float = 0
    """The part of `lost` that comes on this move."""

    @property
    def leaves_at_once(self) -> bool:
        return self.at_once == 1 and self.wrecked < 1


SAFE = Peril()


class Hazard(NamedTuple):
    """A ship that its orders put in peril."""

    ship: str
    peril: Peril
    way_out: tuple[Order, ...] = ()
    """The smallest safe move or, with none, the least bad, with a bioship's power for it. Empty if none is better."""
    remaining: Peril = SAFE
    """With that order."""
    must_steer_again: bool = False
    """That order is safe only if the next turn has one too."""
    from_early_change: bool = False
    """Its plot is safe, and the mid-turn change that is written with it is not."""


def can_stop(view: View, ship: Ship, motion: Motion) -> bool:
    """Whether braking in a straight line keeps it on the table."""
    if view.field.table is None:
        return True
    rest = view.movement.stopping_point(ship, motion)
    return rest is not None and view.field.holds(rest)


def peril(view: View, ship: Ship, manoeuvre: Manoeuvre) -> Peril:
    """With this order for the open window. Leaving as its objective says is as good as staying."""
    return _flying(view, _afresh(view, ship), ship.at, path_with(view, ship, manoeuvre), 0)


def _afresh(view: View, ship: Ship) -> Ship:
    """As it will plot in later turns: a bioship shares out its power again."""
    return replace(ship, now=ThisTurn()) if view.window in MID_TURN else ship


def _crash_chance(view: View, ship: Ship, start: Point, ends: Sequence[Motion], turns_on: int) -> float:
    return 0 if ship.cloak.turns > turns_on else crash_chance(view.field, ship, start, ends)


def _flying(view: View, ship: Ship, start: Point, ends: Sequence[Motion], turns_on: int) -> Peril:
    """Over one turn's half-moves, so many turns from now, and then at best."""
    jumps = len(ends) == 2 and ship.jump_turn == view.turn + turns_on
    if jumps or not view.field.holds(ends[0].at):
        ends = ends[:1]
    crash = _crash_chance(view, ship, start, ends, turns_on)
    if crash == 1:
        return Peril(1, 1, 1)
    if not view.field.holds(ends[-1].at):
        meant = leaves_as_meant(view, ship, [start, *(end.at for end in ends)])
        return Peril(crash, crash, crash) if meant else Peril(1, crash, 1)
    later = SAFE if jumps else _at_best(view, ship, ends[-1], turns_on + 1)
    lost, wrecked = (round(crash + (1 - crash) * chance, 9) for chance in (later.lost, later.wrecked))
    return Peril(lost, wrecked, crash)


def _at_best(view: View, ship: Ship, motion: Motion, turns_on: int) -> Peril:
    """From the start of a later turn."""
    if ship.jump_turn == view.turn + turns_on:
        return _plotting(view, ship, motion, STEADY, turns_on)
    far = motion.ahead(_BEYOND_ANY_TABLE) if motion.velocity else motion.at
    rest = view.movement.stopping_point(ship, motion) or far
    stops = view.field.holds(rest)
    if stops and not view.field.blocked(motion.at, rest):
        return SAFE
    if leaves_as_meant(view, ship, [motion.at, far]) and not view.field.blocked(motion.at, far):
        return SAFE
    if turns_on > _LOOKAHEAD:
        crash = _crash_chance(view, ship, motion.at, [replace(motion, at=rest)], turns_on)
        return Peril(crash if stops else 1, crash)
    best = Peril(1, 1, 1)
    for plot in _escapes(view, ship, motion, turns_on):
        best = min(best, _plotting(view, ship, motion, plot, turns_on))
        if best == SAFE:
            break
    return best


def _plotting(view: View, ship: Ship, motion: Motion, plot: Manoeuvre, turns_on: int) -> Peril:
    ends = each_carried_clear(view.field, view.movement.whole_move(motion, plot))
    return _flying(view, ship, motion.at, ends, turns_on)


def _escapes(view: View, ship: Ship, motion: Motion, turns_on: int) -> list[Manoeuvre]:
    """The edge calls for the hardest turn or brake. A gentler turn, or more speed, may be what clears a rock."""
    if not ship.thrust:
        return [STEADY]
    plots = list(dict.fromkeys(view.movement.escapes(ship, motion)))
    if view.field.asteroids and turns_on == 1:
        plots += view.movement.bold_plots(ship, motion)
        return _one_for_each_course(plots, lambda plot: view.movement.whole_move(motion, plot)[-1])
    return plots


def _one_for_each_course(manoeuvres: Iterable[Manoeuvre], end_of: Callable[[Manoeuvre], Motion]) -> list[Manoeuvre]:
    """The gentlest first. Under vector movement most differ only in which way the ship is left facing."""
    courses: dict[object, Manoeuvre] = {}
    for manoeuvre in sorted(manoeuvres, key=lambda one: one.effort):
        end = end_of(manoeuvre)
        courses.setdefault((end.at, end.vector) if end.velocity else end, manoeuvre)
    return list(courses.values())


def _as_ordered(view: View, ship: Ship, orders: Sequence[Order]) -> Ship:
    """With the cloak or the jump that it is about to begin."""
    for cloak in of_type(orders, Cloak, ship.id):
        ship = replace(ship, cloak=CloakTimer(cloak.turns))
    if of_type(orders, Jump, ship.id):
        ship = replace(ship, jump_turn=view.turn + 1)
    return ship


def hazard(view: View, ship: Ship, orders: Sequence[Order] = ()) -> Hazard | None:
    """In a moving window, whose orders these are, doctrine's included."""
    flown = _as_ordered(view, ship, orders)
    worst = peril(view, flown, intended_manoeuvre(view, ship, orders))
    if worst == SAFE or of_type(orders, Strike, ship.id):
        return None
    found, best, others = Hazard(ship.id, worst), worst, without_power(orders)
    manoeuvres = helm.legal_manoeuvres(view.movement, ship, view.window)
    for manoeuvre in _one_for_each_course(manoeuvres, lambda one: path_with(view, ship, one)[-1]):
        move = Move(ship.id, manoeuvre)
        if allowed(view, move, others) and (remaining := peril(view, flown, manoeuvre)) < best:
            found, best = Hazard(ship.id, worst, tuple(paying_for(view, move, orders)), remaining), remaining
            if best == SAFE:
                end = path_with(view, flown, manoeuvre)[-1]
                return found._replace(must_steer_again=_plotting(view, _afresh(view, flown), end, STEADY, 1) != SAFE)
    return found


def rescue(view: View, ship: Ship, orders: Sequence[Order] = ()) -> tuple[Order, ...]:
    """The ship's way out, if it needs one and has one."""
    found = hazard(view, ship, orders) if view.window in MOVING else None
    return found.way_out if found else ()


def rescues(view: View, written: Sequence[Order]) -> list[Order]:
    """For the ships that have no move of their own. One that follows another copies its leader's rescue."""
    fixes: list[Order] = []
    orders = with_doctrine(view, written)
    for ship in leaders_first(with_standing(view, written)):
        if not written_manoeuvre(ship, written) and (fix := rescue(view, ship, orders)):
            fixes += fix
            orders = with_doctrine(view, [*written, *fixes])
    return fixes


def way_out_text(view: View, hazard: Hazard) -> str:
    """As it must be written in the open window."""
    return ("adjust: " if view.window == "fire1" else "") + "; ".join(map(spell, hazard.way_out))


def hazards(view: View, sheet: Sheet) -> list[Hazard]:
    """For the viewer's own ships, from the moves that are still to be made in this turn. The most pressing first."""
    if view.window == "deploy":
        return _as_placed(view, sheet)
    if view.window == "fire1":
        view = replace(view, window="adjust")
        changes = [move for move in of_type(sheet.get("adjust", []), Move) if allowed(view, move, ())]
        sheet = {"adjust": [*changes]}
    if view.window not in MOVING:
        return []
    orders = as_it_will_be(view, sheet)[view.window]
    found = (hazard(view, ship, orders) or _from_early_change(view, ship, orders, sheet) for ship in view.own_fleet)
    return sorted(filter(None, found), key=lambda one: -one.peril.at_once)


def _as_placed(view: View, sheet: Sheet) -> list[Hazard]:
    placing = (ship for ship in as_deployed(view, sheet).own_fleet if not view.ships[ship.id].placed)
    perils = {ship.id: _at_best(view, ship, ship.motion, 0) for ship in placing}
    return [Hazard(key, one._replace(at_once=0)) for key, one in perils.items() if one != SAFE]


def _from_early_change(view: View, ship: Ship, orders: Sequence[Order], sheet: Sheet) -> Hazard | None:
    """A mid-turn change that is written with a safe plot. The player may not be asked again before it is made."""
    change = written_manoeuvre(ship, sheet.get("adjust", []))
    if view.window != "plot" or not change:
        return None
    plot = intended_manoeuvre(view, ship, orders)
    half_way = replace(
        _as_ordered(view, ship, orders),
        motion=path_with(view, ship, plot)[0],
        now=ThisTurn(plot, view.movement.cost(ship, plot)),
    )
    if helm.change_bar(half_way) or view.movement.change_fault(half_way, change):
        return None
    worst = peril(replace(view, window="adjust"), half_way, change)
    return None if worst == SAFE else Hazard(ship.id, worst, from_early_change=True)


def parting_badly(view: View, sheet: Sheet) -> list[str]:
    """The viewer's ships that are about to surrender, or to make a jump that may destroy them."""
    orders = sheet.get(view.window, [])
    struck = [ship.id for ship in view.own_fleet if of_type(orders, Strike, ship.id)]
    jumping = [ship for ship in view.own_fleet if jumps_now(view, ship) and ship.id not in struck]
    later = after_moves(view, sheet) if jumping else view
    return struck + [ship.id for ship in jumping if jump_is_risky(later, ship)]
