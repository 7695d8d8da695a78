"""What the bot understood, said back."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.display.text import briefing
from bot.display.text.markup import code, escape, small
from bot.display.text.words import WINDOW_NAMES, call, chance, course_words, place, side_name, system_name, system_names
from rules.advice.auto_fire import kept_for_defence
from rules.basics.text import count, listed
from rules.basics.windows import FIRING
from rules.mechanics import helm
from rules.mechanics.ordnance import defenders
from rules.mechanics.repairs import repair_number
from rules.mechanics.sensors import pooled_dice
from rules.orders import model as o
from rules.orders.checks.fighters import launching
from rules.orders.checks.launchers import aim_point
from rules.orders.sheet import Echo, Refusal, SheetLine
from rules.orders.spelling import spell
from rules.orders.standing import sweepers
from rules.pieces.ship import STEADY
from rules.views.view import View

_MISSIONS = {"attack": "attacks", "screen": "screens", "intercept": "intercepts", "maintain": "keeps up its attack on"}


def refusal_lines(refusals: Sequence[Refusal]) -> list[str]:
    return [
        f"**Refused** {code(refusal.text, 80)}: {escape(refusal.reason).rstrip('.?')}"
        + ("?" if refusal.reason.endswith("?") else ".")
        + (f" An order that works: {code(refusal.example)}" if refusal.example else "")
        for refusal in refusals
    ]


def echo_lines(view: View, echo: Echo) -> list[str]:
    lines = [_entry(view, entry) for entry in echo.accepted]
    if echo.replaced:
        lines.append(small(f"Replaced: {code('; '.join(spell(entry.order) for entry in echo.replaced), 600)}"))
    lines += refusal_lines(echo.refused)
    if echo.accepted or echo.replaced:
        lines += [*briefing.edge_warnings(view, echo.sheet), *_cautions(view, echo)]
    return lines


def _entry(view: View, entry: SheetLine) -> str:
    if isinstance(entry.order, (*o.STANDING, o.Clear)):
        return f"{describe(view, entry.order)}."
    label = WINDOW_NAMES[entry.window].capitalize()
    if entry.window != view.window:
        return f"{label}, checked when it opens: {code(spell(entry.order))}"
    return f"{label}: {describe(view, entry.order)}."


def describe(view: View, order: o.Order) -> str:
    """A checked order of the open window."""
    if isinstance(order, o.Truce):
        return f"Auto fire {'spares' if order.on else 'no longer spares'} {side_name(order.unit)}"
    return f"{call(view, order.unit)} {_predicate(view, order)}"


def _move(view: View, order: o.Move) -> str:
    ship = view.ships[order.unit]
    words = course_words(order.course, ship.velocity)
    if ship.decoy_cef is not None:
        plot, change = (order.course, STEADY) if view.window == "plot" else (ship.now.plot, order.course)
        fuel = helm.decoy_fuel(ship, plot, change, ship.velocity + order.course.accel)
        return f"{words}, spending {fuel} of its {ship.decoy_cef} CEF in this turn"
    if view.window == "plot":
        left = ship.thrust - helm.cost(ship, order.course)
        return words + f", leaving {left or 'no'} thrust for mid-turn" * (not helm.change_bar(ship))
    risk = chance(helm.drive_risk(ship))
    return words + f". The drive check fails {risk} of the time" * (order.course != STEADY and not ship.decoy)


def _predicate(view: View, order: o.Order) -> str:
    match order:
        case o.Deploy():
            start = f"at {place(order.at or (0, 0))}, heading {order.heading}, velocity {order.velocity}"
            cloak = f", cloaked for {count(order.cloaked, 'turn')}" * bool(order.cloaked)
            return f"places {order.decoy} {start}" if order.decoy else f"starts {start}{cloak}"
        case o.Tune():
            return f"sets {order.system} to {order.setting.upper()}"
        case o.Move():
            return _move(view, order)
        case o.Next():
            return f"next turn {course_words(order.course, None)}"
        case o.Cloak():
            return f"cloaks for {count(order.turns, 'turn')}"
        case o.Shroud():
            return "raises its shroud, and will not fire in this turn"
        case o.ReleaseDecoy():
            return f"launches {order.system}, which {course_words(order.course, view.ships[order.unit].velocity)}"
        case o.Place(kind="missile"):
            return f"launches {order.launcher} at {call(view, order.target)}" + f", for {order.system}" * bool(
                order.system
            )
        case o.Place():
            lead = f", where {order.target} will be if it holds course" * bool(order.target)
            return f"fires {order.launcher} at {place(aim_point(view, order))}{lead}"
        case o.Launch():
            groups = [key for key, group in view.groups.items() if launching(group, [order])]
            return f"launches {listed(groups)}"
        case o.Fly(mission=mission):
            if mission.target:
                return f"{_MISSIONS[mission.task]} {call(view, mission.target)}"
            return f"flies to {place(mission.at)}" if mission.at else "goes back to land; its carrier must hold course"
        case o.Break():
            return "breaks off its dogfight"
        case o.Fire():
            return f"fires {listed(order.weapons)} at {call(view, order.target)}" + f", needling {order.system}" * bool(
                order.system
            )
        case o.Hold():
            return "holds its fire"
        case o.Defend():
            return f"defends with {listed(order.weapons)} against {order.threat}"
        case o.Sweep():
            return "sweeps" + f", with {count(order.fire_controls, 'fire control')}" * bool(order.fire_controls)
        case o.Repair(parties=parties):
            crew = count(parties or 0, "party", "parties")
            return f"puts {crew} on {system_name(order.system)}, needing {repair_number(parties or 0)}+"
        case o.Dump():
            return "dumps its core and becomes a hulk, unless the repair succeeds"
        case o.Emergency():
            scope = f"a hit on {system_names(order.systems)}" if order.systems else "any core hit"
            return f"sends {order.crew} crew to {scope} at once" if order.crew else "makes no emergency repairs"
        case o.AutoDump():
            return "dumps its core whenever the repair fails" if order.on else "keeps its core unless told to dump"
        case o.AutoFire() | o.Truce():
            return "fires by itself when it has no fire order" if order.on else "fires only when ordered"
        case o.Clear():
            return "has no orders for the rest of this turn"
        case _:
            assert_never(order)


def _cautions(view: View, echo: Echo) -> Iterator[str]:
    orders = echo.sheet.get(view.window, [])
    fresh = [entry.order for entry in echo.accepted if entry.window == view.window]
    if o.of_type(fresh, o.Sweep):
        controls = sum(sweep.fire_controls for sweep in o.of_type(orders, o.Sweep))
        dice = pooled_dice(sweepers(view, orders), controls)
        yield f"Your sweep rolls {count(dice, 'die', 'dice')}." + " Five fire controls make the first die." * (not dice)
    for unit in dict.fromkeys(order.unit for order in o.of_type(fresh, o.Fire)):
        ship = view.ships[unit]
        firing = {name for order in o.of_type(orders, o.Fire, unit) for name in order.weapons}
        guards = [weapon.id for weapon in defenders(ship)]
        if view.incoming(ship) and guards and firing.issuperset(guards):
            yield f"**{call(view, unit)} has nothing left to defend with.**"
        elif lost := [gun.id for gun in kept_for_defence(view, ship) if gun.id in firing]:
            yield f"{call(view, unit)}'s {listed(lost)} will not be free to defend."
    for launch in o.of_type(fresh, o.Launch):
        groups = [key for key, group in view.groups.items() if launching(group, [launch])]
        if idle := [group for group in groups if not o.of_type(orders, o.Fly, group)]:
            yield f"With no mission, {listed(idle)} will stay put. Try {code(f'{idle[0]} screen {launch.unit}')}"
    if view.window in FIRING and (rest := briefing.by_default(view, echo.sheet)) != "no fire":
        yield small(f"Also: {rest}.")
