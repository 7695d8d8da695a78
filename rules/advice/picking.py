"""The message that a pick from a menu stands for."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from rules.advice.hooks import Shorthand
from rules.basics.geometry import towards_zero
from rules.features import declared
from rules.mechanics.movement.vector import Intent, intent_of, steered
from rules.orders import grammar
from rules.orders.check import allowed
from rules.orders.families.courses import SetCourse
from rules.orders.families.deployment import Deploy, deployments
from rules.orders.families.gunnery import Fire
from rules.orders.families.moves import Move, Next, intended_manoeuvre, paying_for, without_budgets
from rules.orders.listing import Order
from rules.orders.order import launching, of_type, spell, standing_after, survivor
from rules.orders.picks import Part, Pick, fingerprint
from rules.orders.sheet import Echo, Sheet, SheetLine, as_text
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship
from rules.views.view import View


def message_for(view: View, sheet: Sheet, pick: Pick) -> str:
    """A tap on the helm of a ship that has a budget changes the budget to suit."""
    if pick.scope == "withdraw":
        kept = {window: [one for one in row if not pick.withdraws(one)] for window, row in sheet.items()}
        return as_text(view, _without_grounded(view, kept))
    if pick.scope == "shorthand":
        word, *words = pick.text.split()
        return next(one for one in declared("advice", Shorthand) if one.word == word).spelt_out(view, sheet, words)
    orders = sheet.get(view.window, [])
    if orders == without_budgets(orders):
        return _message(view, sheet, pick)
    text = _message(view, {**sheet, view.window: without_budgets(orders)}, pick)
    moves = [line.meaning for line in grammar.read(view, text) if isinstance(line.meaning, Move)]
    return "\n".join(spell(order) for move in moves for order in paying_for(view, move, orders)) or text


def _without_grounded(view: View, sheet: Sheet) -> Sheet:
    """A group's missions go with its launch."""
    orders = [order for row in sheet.values() for order in row]
    aboard = {key for key, group in view.groups.items() if not (group.flying or launching(group, orders))}
    return {window: [order for order in row if order.unit not in aboard] for window, row in sheet.items()}


def left_to_their_exits(view: View, sheet: Sheet, pick: Pick) -> list[str]:
    """The ships that another course for all ships leaves alone, unless that would leave it for nobody."""
    if pick.scope != "all" or pick.part:
        return []
    courses = {ship.id: standing_after(ship, sheet.get(view.window, [])).course for ship in view.own_fleet}
    leaving = [unit for unit, course in courses.items() if course and course.kind == "exit"]
    if len(leaving) in (0, len(courses)):
        return []
    picked = (line.meaning for line in grammar.read(view, f"all {pick.text}"))
    is_another = any(isinstance(one, SetCourse) and one.course and one.course.kind != "exit" for one in picked)
    return leaving if is_another else []


def _message(view: View, sheet: Sheet, pick: Pick) -> str:
    orders = sheet.get(view.window, [])
    if pick.scope == "adding":
        # It repeats what a new message would replace.
        new = grammar.read(view, pick.text)[0]
        alike = sheet.get(view.field.rules.next_fire(view.window), []) if isinstance(new.meaning, Fire) else orders
        own = (one for one in alike if one.unit == new.unit and type(one) is type(new.meaning))
        # One that loses its weapons to the new order is left to be told as replaced.
        repeated = (one for one in own if not isinstance(new.meaning, Fire) or survivor(one, new.meaning, True))
        return "\n".join([*map(spell, repeated), pick.text])
    if leaving := left_to_their_exits(view, sheet, pick):
        return f"all except {', '.join(leaving)} {pick.text}"
    if not pick.part:
        return f"all {pick.text}" if pick.scope == "all" else pick.text
    if pick.scope != "all":
        return _amended(view, orders, pick.text, pick.part)
    ships = [ship for ship in view.own_fleet if view.window != "deploy" or not ship.placed]
    return "\n".join(_amended(view, orders, f"{ship.id} {pick.text}", pick.part) for ship in ships)


def _steered(view: View, orders: Sequence[Order], ship: Ship, part: Part, value: int) -> str:
    """A new direction is pushed as hard as the last, or else as hard as can be. The push gives way to the facing."""
    now = intended_manoeuvre(view, ship, orders)
    intent = intent_of(ship.heading, now)._replace(**{str(part): value})
    most = intent.amount
    if part == "towards":
        most = (most or ship.thrust) if value else 0
    intents = [intent._replace(amount=amount) for amount in range(most, 0, -1) or [0]]
    pushes = [steered(ship.heading, ship.design.advanced, one) for one in intents]
    moves = [Move(ship.id, replace(push, roll=now.roll)) for push in pushes]
    if part != "amount" and most:
        # With too little thrust for both, it only turns.
        moves.append(Move(ship.id, steered(ship.heading, False, Intent(face=value))))
    return spell(next((move for move in moves if allowed(view, move, orders)), moves[-1]))


def _amended(view: View, orders: Sequence[Order], text: str, part: Part) -> str:
    if part in Intent._fields:
        unit, value = text.split()
        return _steered(view, orders, view.ships[unit], part, int(value))
    new = grammar.read(view, text)[0].meaning
    old = deployments(view, orders).get(new.unit) if isinstance(new, Deploy) else None
    if isinstance(new, Deploy) and old:
        if part in ("x", "y") and old.at and new.at:
            return spell(replace(old, at=(new.at[0], old.at[1]) if part == "x" else (old.at[0], new.at[1])))
        return spell(replace(old, **{part: getattr(new, part)}))
    if not isinstance(new, Move | Next):
        return text
    ship = view.ships[new.unit]
    ahead = (one.manoeuvre for one in of_type(orders, Next, ship.id))
    now = intended_manoeuvre(view, ship, orders) if isinstance(new, Move) else next(ahead, STEADY)
    wanted = replace(now, **{part: getattr(new.manoeuvre, part)})
    # Where it does not all fit, the change of speed gives way first.
    for turn in towards_zero(wanted.turn) if part == "roll" else [wanted.turn]:
        for accel in towards_zero(wanted.accel):
            order = replace(new, manoeuvre=replace(wanted, turn=turn, accel=accel))
            # If none of what was picked fits, it is left to be refused, with the reason.
            if (getattr(order.manoeuvre, part) or not getattr(wanted, part)) and allowed(view, order, orders):
                return spell(order)
    return text


def lost_to(pick: Pick, echo: Echo) -> list[SheetLine]:
    """What the pick has displaced, other than the very thing that it was picked to change."""
    if pick.text.startswith("formation") or pick.part in Intent._fields:
        return []
    if pick.scope == "withdraw":
        taken = [line for line in echo.replaced if pick.withdraws(line.order)]
        # A button that stops one thing shows for itself that it has.
        is_plain = len({line.order for line in taken}) == 1 and fingerprint(taken[0].order) != pick.text
        return [] if is_plain else taken
    if pick.scope == "shorthand":
        return [line for line in echo.replaced if isinstance(line.order, Move)]
    if not pick.part:
        return echo.replaced
    now = {(type(line.order), line.order.unit): line.order for line in echo.accepted}
    lost = []
    for line in echo.replaced:
        old, new = line.order, now.get((type(line.order), line.order.unit))
        if isinstance(old, Move | Next) and isinstance(new, Move | Next):
            before, after = msgspec.structs.asdict(old.manoeuvre), msgspec.structs.asdict(new.manoeuvre)
            changed = {name for name, amount in before.items() if amount and amount != after[name]}
            if changed - {pick.part} or (changed and pick.scope == "all"):
                lost.append(line)
    return lost
