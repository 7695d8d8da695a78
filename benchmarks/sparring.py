"""Scripted players with one trick each, for `halfturn sim --blue benchmarks.sparring:turret`."""

from collections.abc import Callable

from rules.basics.geometry import Point, distance, heading_towards, turn_between
from rules.basics.windows import MOVING
from rules.doctrine.peril import Peril, peril
from rules.doctrine.targets import enemies_of, favourite
from rules.doctrine.unasked import launches
from rules.features.fighters.orders import Fly, Launch
from rules.orders.check import legal
from rules.orders.families.doctrine import Expend, Prefer
from rules.orders.families.moves import Move
from rules.orders.listing import Order
from rules.orders.order import spell
from rules.pieces.fighter_group import Mission
from rules.pieces.motion import STEADY, Motion
from rules.pieces.ship import Ship
from rules.views.view import View

_PARKED_WITHIN = 12
_STRIKE_RANGE = 90


def _off_bow(motion: Motion, at: Point) -> int:
    return abs(turn_between(motion.heading, heading_towards(motion.at, at)))


def _best_move(view: View, ship: Ship, cost: Callable[[Motion, Motion], float]) -> Move:
    def badness(plot: Move) -> tuple[Peril, float]:
        return peril(view, ship, plot.manoeuvre), cost(*view.movement.whole_move(ship.motion, plot.manoeuvre))

    plots = sorted(view.movement.plots(ship, ship.motion), key=lambda plot: plot.effort)
    return min((Move(ship.id, plot) for plot in plots), key=badness)


def _quarry(view: View, ship: Ship) -> Point:
    contacts = favourite(enemies_of(view), ("nearest",), ship.at)
    return view.reckoned(contacts[0]) if contacts else ship.at


def _written(view: View, wanted: list[Order]) -> str:
    orders: list[Order] = []
    for order in wanted:
        if not (isinstance(order, Move) and order.manoeuvre == STEADY) and (checked := legal(view, order, orders)):
            orders.append(checked)
    return "\n".join(map(spell, orders))


def _strike(view: View, preference: str) -> list[Order]:
    """Every fighter and salvo at one ship."""
    orders: list[Order] = []
    for ship in view.fleet:
        targets = favourite(enemies_of(view), (preference,), ship.at)
        orders += [Prefer(ship.id, (preference,)), Expend(ship.id, True)]
        if targets and distance(ship.at, targets[0].at) < _STRIKE_RANGE:
            orders += [Launch(ship.id), *launches(view, ship, targets[:1], [])]
        for group in (group for group in view.groups.values() if group.carrier == ship.id and targets):
            attack = Mission("attack", targets[0].id) if group.can_attack else Mission("land")
            orders.append(Fly(group.id, attack if group.type.attacks_ships else Mission("screen", ship.id)))
    return orders


def _launches_first(view: View, moves: list[Order], preference: str) -> str:
    """A carrier with a group to launch gives up its move."""
    return _written(view, [*_strike(view, preference), *moves])


def _park(view: View, ship: Ship, corner: Point) -> Move:
    quarry = _quarry(view, ship)
    if distance(ship.at, corner) < _PARKED_WITHIN or distance(ship.at, quarry) < 45:
        return _best_move(
            view, ship, lambda middle, end: 10 * end.velocity + _off_bow(middle, quarry) + _off_bow(end, quarry)
        )
    return _best_move(view, ship, lambda _, end: distance(end.ahead(end.velocity), corner) + _off_bow(end, corner))


def turret(view: View) -> str:
    """Parks in a corner, and pivots to face the enemy with auto fire on."""
    width, height = view.field.table or (0, 0)
    zone = view.side(view.viewer).zone or (0, 0, width, height)
    west = zone[0] + zone[2] < width
    if view.window == "deploy":
        x, heading = (zone[0], 8) if west else (zone[2], 4)
        return "\n".join(
            f"{ship.id} deploy {x},{zone[1] + 2 * place} heading {heading} velocity 4"
            for place, ship in enumerate(one for one in view.fleet if not one.placed)
        )
    if view.window not in MOVING:
        return ""
    moves: list[Order] = [
        _park(view, ship, (4 if west else width - 4, 4)) for ship in view.fleet if view.window == "plot"
    ]
    return _launches_first(view, moves, "nearest")


def _closing(view: View, speed: Callable[[float], float]) -> list[Order]:
    """Each ship steers at the nearest enemy, at the speed that it wants at that range."""

    def closing(ship: Ship) -> Move:
        quarry = _quarry(view, ship)
        wanted = speed(distance(ship.at, quarry))

        def cost(middle: Motion, end: Motion) -> float:
            return 2 * (_off_bow(middle, quarry) + _off_bow(end, quarry)) + abs(end.velocity - wanted)

        return _best_move(view, ship, cost)

    return [closing(ship) for ship in view.fleet if view.window == "plot"]


def swarm(view: View) -> str:
    """Stops where it is and pivots, and throws every gun, fighter and salvo at the weakest ship."""
    moves: list[Order] = [_park(view, ship, ship.at) for ship in view.fleet if view.window == "plot"]
    return _launches_first(view, moves, "weakest") if view.window in MOVING else ""


def charge(view: View) -> str:
    """Comes head on at speed, and turns to come again."""
    return _launches_first(view, _closing(view, lambda _: 12), "nearest") if view.window in MOVING else ""


def brawler(view: View) -> str:
    """Comes head on, and stops at point-blank range to pivot."""
    return (
        _launches_first(view, _closing(view, lambda gap: min(8, gap / 2)), "nearest") if view.window in MOVING else ""
    )


def one_order(view: View) -> str:
    """Says `all close on` the nearest contact, once, and from then on only presses Ready."""
    unsteered = [ship for ship in view.fleet if not ship.standing.course]
    if view.window != "plot" or not unsteered:
        return ""
    nearest = favourite(enemies_of(view), (), unsteered[0].at)
    return f"all close on {nearest[0].id if nearest else 'nearest'}"
