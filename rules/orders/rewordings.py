"""What a refused order may have meant, going by why it was refused. None of it is checked here."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.basics.errors import OrderError
from rules.basics.geometry import turn_between
from rules.basics.reasons import Reason
from rules.mechanics.movement.helm import uncommitted
from rules.mechanics.movement.vector import carried_out
from rules.orders import vocabulary
from rules.orders.families.deployment import Deploy, moved_to, zone_of
from rules.orders.families.moves import Move
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.family import targets_by_range
from rules.orders.faults import BadDeployment, BadLaunch, BadMove, BadSystem, BadTarget, BadWords, Unable
from rules.orders.grammar import Line
from rules.orders.listing import Order
from rules.orders.naming import plain_words
from rules.orders.order import BaseOrder, spell
from rules.pieces.motion import Manoeuvre, PlotItem
from rules.pieces.ship import Ship
from rules.views.view import View

_MOST_TRIED = 12
_ENDS_WITH_AT = re.compile(rf" {vocabulary.any_of(vocabulary.AT)}$")
_BETWEEN_PARTS = re.compile(r",? and |, ")
_LIST_OF_IDS = re.compile(r"^(?:(?![ps])[a-z][0-9]+(?:,? and |, )(?=(?![ps])[a-z][0-9]))+")
_FIRING = re.compile(r"\b(?:fire|shoot) ")
_WITHOUT_AMOUNTS = {
    BadMove.HOW_FAR_TO_PORT: ("p1", "p2"),
    BadMove.HOW_FAR_TO_STARBOARD: ("s1", "s2"),
    BadMove.HOW_MUCH_SLOWER: ("-1", "-2"),
    BadMove.HOW_MUCH_FASTER: ("+1", "+2"),
}


def _each(reason: Reason, name: str) -> tuple[object, ...]:
    detail = reason[name]
    return detail if isinstance(detail, tuple) else (detail,)


def _swapped(text: str, old: object, new: object) -> str:
    """Its last mention, since an order begins with a name too."""
    before, found, after = text.rpartition(str(old))
    return f"{before}{new}{after}" if found else text


def rewordings(view: View, line: Line, error: OrderError) -> list[str]:
    """Of the statement's text. They are rivals."""
    text, reason = plain_words(line.text).rstrip(".!, "), error.reason
    match reason.kind:
        case BadWords.NO_SHIP:
            ships = [ship.id for ship in view.own_fleet[:_MOST_TRIED]]
            return [f"{unit} {text}" for unit in ("all", *ships)]
        case BadWords.COMMENT_OR_ORDER:
            return [text]
        case BadTarget.MISSING:
            at = "" if _ENDS_WITH_AT.search(text) else " at"
            return [f"{text}{link} {key}" for key in _enemies(view, line) for link in (at, "")]
        case Unable.GROUP_ABOARD if isinstance(line.meaning, BaseOrder) and "land" not in line.meaning.words():
            return [f"{line.unit} launch; {spell(line.meaning)}"]
        case BadTarget.UNKNOWN | BadTarget.OWN_SHIP | BadTarget.A_POINT:
            return [_swapped(text, reason["name"], key) for key in _enemies(view, line)]
        case BadTarget.AMBIGUOUS:
            is_subject = text.startswith(str(reason["name"]))
            name, ids = str(reason["name"]), _each(reason, "ids")
            return [text.replace(name, str(key), 1) if is_subject else _swapped(text, name, key) for key in ids]
        case BadSystem.UNKNOWN | BadSystem.NOT_FITTED if _FIRING.search(text):
            return [re.sub(rf"(?: (?:with|using|and))?(?: (?:the|my|all))? {re.escape(str(reason['text']))}", "", text)]
        case BadSystem.AMBIGUOUS:
            return [_swapped(text, reason["text"], key) for key in _each(reason, "ids")]
        case BadSystem.PLACE_OR_CLASS:
            meant = reason["system"], f"{reason['kind']}-{reason['size']}"
            return [_swapped(text, reason["text"], one) for one in meant]
        case BadWords.LEFT_OVER | BadTarget.LEFT_OVER:
            return [_swapped(text, reason["text"], "")]
    return _of_a_move(line, text, reason)


def _enemies(view: View, line: Line) -> list[str]:
    if "defend" in plain_words(line.text).split():
        return [one.id for ship in view.fleet for one in view.incoming(ship)][:_MOST_TRIED]
    ship = view.ships.get(line.unit or "")
    keys = targets_by_range(view, ship.at) if ship else list(view.contacts)
    return [key for key in keys if view.contacts[key].may_be_live][:_MOST_TRIED]


def _of_a_move(line: Line, text: str, reason: Reason) -> list[str]:
    match reason.kind:
        case BadMove.WHICH_WAY:
            return [_swapped(text, reason["number"], f"{side}{reason['number']}") for side in "ps"]
        case BadMove.BARE_NUMBER:
            return [_swapped(text, reason["number"], f"{form}{reason['number']}") for form in ("speed ", "+")]
        case BadMove.TWO_MOVES:
            words = text.split()[:_MOST_TRIED]
            return [" ".join(words[:place] + words[place + 1 :]) for place in reversed(range(len(words)))]
        case BadMove.DEAD_ASTERN:
            return [f"{line.unit} {side}6" for side in "ps"]
        case BadMove.WRONG_SENSE:
            return [f"{line.unit} speed {reason['wanted']}"]
        case BadMove.NO_AMOUNTS:
            kinds = [one.kind for one in _each(reason, "lacking") if isinstance(one, Reason)]
            parts = _BETWEEN_PARTS.split(_LIST_OF_IDS.sub("", text))
            if kinds == [BadMove.WHICH_WAY_ROUND] and len(parts) == 1:
                return [f"{line.unit} {side}6" for side in "ps"]
            amounts = [moves for kind, moves in _WITHOUT_AMOUNTS.items() if kind in kinds]
            # What else the statement held would be lost.
            is_all = len(amounts) == len(kinds) == len(parts)
            moves = map("".join, zip(*amounts, strict=True)) if is_all else ()
            return [f"{line.unit} {move}" for move in moves]
    return []


def alternatives(view: View, order: Order, reason: Reason) -> Iterator[Order]:
    """To an order that was understood, the nearest first."""
    if isinstance(order, Move):
        yield from _other_moves(view, order)
    elif isinstance(order, Deploy) and isinstance(reason.kind, BadDeployment):
        [at] = moved_to([order.at], order.at, zone_of(view)) if order.at else [None]
        velocity = order.velocity and min(order.velocity, view.ships[order.unit].max_start)
        yield replace(order, at=at, velocity=velocity)
    elif isinstance(order, LaunchOrdnance) and order.at and reason.kind is BadLaunch.TOO_FAR:
        # A little short, so that rounding leaves it in reach.
        start, share = view.ships[order.unit].at, (float(str(reason["most"])) - 0.1) / float(str(reason["length"]))
        x, y = (round(near + (far - near) * share, 1) for near, far in zip(start, order.at, strict=True))
        yield replace(order, at=(x, y))


def _other_moves(view: View, order: Move) -> Iterator[Order]:
    ship, move = view.ships[order.unit], order.manoeuvre
    yield Move(ship.id, move)
    if view.field.is_vector:
        yield from (Move(ship.id, one) for one in _gentler(ship, _as_a_list(view, ship, move)))
    elif move.items:
        yield from (Move(ship.id, one) for one in _as_changes(ship, move))


def _as_a_list(view: View, ship: Ship, move: Manoeuvre) -> Manoeuvre:
    if move.items or not (move.turn or move.accel):
        return move
    if move.accel < 0:
        return view.movement.braking(ship, -move.accel)
    turn = PlotItem("TS" if move.turn > 0 else "TP", abs(move.turn))
    return Manoeuvre(roll=move.roll, items=tuple(item for item in (turn, PlotItem("MD", move.accel)) if item.amount))


def _gentler(ship: Ship, move: Manoeuvre) -> Iterator[Manoeuvre]:
    """With less and less of the main drive."""
    yield move
    for most in range(uncommitted(ship), 0, -1):
        items = (replace(one, amount=min(one.amount, most)) if one.kind == "MD" else one for one in move.items)
        yield replace(move, items=tuple(items))


def _as_changes(ship: Ship, move: Manoeuvre) -> Iterator[Manoeuvre]:
    """The turn that a list ends on and its burn, and then less of each."""
    turn = turn_between(ship.heading, carried_out(ship.heading, move.items)[0])
    burn = min(ship.thrust, sum(item.amount for item in move.items if item.kind == "MD"))
    turns = range(turn, 0, -1 if turn > 0 else 1) or [0]
    yield from (Manoeuvre(less, accel) for less in turns for accel in range(burn, -1, -1) if less or accel)
