"""The moves and launches that standing orders call for. Each passes the check that a written one would."""

from collections.abc import Sequence
from itertools import islice

from rules.basics.geometry import Point, advance, near
from rules.basics.windows import FIRING, MOVING
from rules.designs.system import System
from rules.doctrine.auto_fire import fair_game
from rules.doctrine.hooks import Expendable
from rules.doctrine.paths import next_stop, path
from rules.doctrine.steering import Helm
from rules.doctrine.targets import favourite
from rules.features import declared
from rules.mechanics.ordnance import LAUNCHERS, LONGEST_THROW, STRIKE_RADIUS, OrdnanceKind
from rules.orders.check import legal
from rules.orders.families.gunnery import FireAtWill, Hold
from rules.orders.families.moves import Move, intended_manoeuvre, written_manoeuvre
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.listing import Order
from rules.orders.order import in_force, of_type, with_standing
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship, Standing
from rules.views.view import Contact, View

_MISSILE_RANGE = 40


def acts_unasked(standing: Standing) -> bool:
    return bool(standing.leader or standing.course) or (standing.expend and standing.auto_fire)


def with_doctrine(view: View, written: Sequence[Order]) -> list[Order]:
    """An answer's words, its warnings and its map all ask about the same orders."""
    key = with_doctrine, tuple(written)
    if key not in view.worked_out:
        view.worked_out[key] = _with_doctrine(with_standing(view, written), written)
    orders = view.worked_out[key]
    assert isinstance(orders, list)
    return list(orders)


def _with_doctrine(view: View, written: Sequence[Order]) -> list[Order]:
    orders, helm = list(written), Helm(view)
    for ship in leaders_first(view) if view.window in MOVING else ():
        if ship.standing.course and view.window == "plot":
            orders += helm.orders_for(ship, orders)
        if ship.standing.leader and not written_manoeuvre(ship, orders):
            orders += _copied_move(view, ship, orders)
    for ship in (ship for ship in view.fleet if ship.standing.expend and ship.standing.auto_fire):
        told = any(order.unit == ship.id and isinstance(order, Hold | FireAtWill) for order in written)
        if view.window in MOVING and ship.may(Act.LAUNCH):
            targets = favourite(fair_game(view, ship, orders), ship.standing.targets, ship.at)
            orders += launches(view, ship, targets, orders)
        elif view.window in FIRING and not told:
            orders += filter(None, [one.order(view, ship, orders) for one in declared("doctrine", Expendable)])
    return orders


def as_it_will_be(view: View, sheet: Sheet) -> Sheet:
    return {**sheet, view.window: in_force(with_doctrine(view, sheet.get(view.window, [])))}


def leaders_first(view: View) -> list[Ship]:
    """The fleet, each ship after the one that it steers by."""
    return sorted(view.fleet, key=lambda ship: _place_in_line(view, ship))


def _place_in_line(view: View, ship: Ship) -> int:
    """No order may close a ring, but one that is withdrawn or struck out puts its ship back behind its old leader."""
    line = [ship.id]
    while view.ships[line[-1]].standing.guide not in ("", *line):
        line.append(view.ships[line[-1]].standing.guide)
    return len(line)


def _copied_move(view: View, ship: Ship, orders: Sequence[Order]) -> list[Order]:
    leader = view.ships[ship.standing.leader]
    wanted = intended_manoeuvre(view, leader, orders)
    if leader.status != "active" or wanted == STEADY:
        return []
    copies = (Move(ship.id, one) for one in view.movement.copies(ship, leader, wanted) if one != STEADY)
    return list(islice(filter(None, (legal(view, move, orders) for move in copies)), 1))


def launches(view: View, ship: Ship, targets: Sequence[Contact], orders: Sequence[Order]) -> list[Order]:
    """One from each launcher that has a target in reach, for each kind of which none is written."""
    written = {order.kind for order in of_type(orders, LaunchOrdnance, ship.id)}
    launched: list[Order] = []
    for kind in (kind for kind in LAUNCHERS if kind not in written and ship.ready(*LAUNCHERS[kind])):
        worthwhile = [one for one in targets if _worthwhile(view, ship, kind, view.reckoned(one), orders)]
        for launcher in ship.ready(*LAUNCHERS[kind]):
            attempts = (
                LaunchOrdnance(ship.id, kind, launcher.id, target=one.id, system=_needled(launcher, one))
                for one in worthwhile
            )
            launched += islice(filter(None, (legal(view, one, [*orders, *launched]) for one in attempts)), 1)
    return launched


def _needled(launcher: System, target: Contact) -> str | None:
    return "drive" if launcher.variant == "needle" and target.known and target.known.thrust else None


def _worthwhile(view: View, ship: Ship, kind: OrdnanceKind, aim: Point, orders: Sequence[Order]) -> bool:
    if kind == "missile":
        return near(advance(ship.at, ship.heading, _MISSILE_RANGE / 2), aim, _MISSILE_RANGE / 2)
    if not near(ship.at, aim, LONGEST_THROW):
        return False
    sheet: Sheet = {view.window: list(orders)}
    friends = (next_stop(view, path(view, one, sheet)).at for one in view.fleet)
    return kind != "plasma" or not any(near(at, aim, STRIKE_RADIUS + 1) for at in friends)
