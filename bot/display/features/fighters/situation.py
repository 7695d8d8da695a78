"""How groups stand, and what they are about to do."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.display.hooks import Expectation, Intent, Phrase
from bot.display.text.builds import build_words
from bot.display.text.lines import Line, Weight
from bot.display.text.rule_sets import turn_words
from bot.display.text.side_marks import side_mark
from bot.display.text.subjects import carriers_of, fighters_from
from bot.display.text.words import call, described, grouped, length, place
from rules.advice.forecast import Forecast, after_moves
from rules.basics.geometry import distance
from rules.basics.text import count, listed
from rules.basics.windows import MOVING
from rules.features.fighters.doctrine import GO_HOME, mission_in_force, ordered_mission, quarry
from rules.orders.families.gunnery import Hold
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.pieces.fighter_group import FighterGroup, Mission
from rules.pieces.ship import Ship
from rules.views.facts import MapMark
from rules.views.view import Flight, View


def _alive(view: View) -> list[FighterGroup]:
    groups = (group for group in view.groups.values() if group.fighters)
    return [group for group in groups if group.flying or view.ships[group.carrier].status == "active"]


def _going_home(view: View, group: FighterGroup, mission: Mission | None) -> str:
    """Why it cannot go on with that mission; empty if it can."""
    if mission == GO_HOME or mission_in_force(view, group, mission, view.flights) == mission:
        return ""
    if not group.cef:
        return "it has no endurance left"
    return "its torpedoes are spent" if group.torpedoes_spent else "its target is gone"


def _kind(group: FighterGroup | Flight) -> str:
    return group.kind if group.pilots == "average" else f"{group.kind}, {group.pilots}"


def _aboard(view: View, group: FighterGroup, where: str) -> str:
    if view.ships[group.carrier].arrival:
        return "due with the carrier"
    if view.ships[group.carrier].status != "active":
        return "gone with its carrier"
    if group.can_launch(view.turn):
        return "ready to launch" if group.drones else f"ready in {where}"
    if group.drones:
        return f"growing until turn {group.ready_from}"
    return f"rearming until turn {group.ready_from}" if group.ready_from else "too battered to fly"


def _fuel(cef: int) -> str:
    return f"fuel for {count(cef, 'combat round')}"


def group_state(view: View, group: FighterGroup) -> str:
    if not group.flying:
        return _aboard(view, group, "its bay")
    fuel, mission = (
        _fuel(group.cef) if group.cef else "no fuel",
        mission_in_force(view, group, group.mission, view.flights),
    )
    if group.engaged:
        return f"{fuel} · dogfighting {listed(group.engaged)}"
    if mission == GO_HOME and group.mission != GO_HOME:
        return f"{fuel} · will go back to land: {_going_home(view, group, group.mission)}"
    if not mission:
        return f"{fuel} · no mission"
    return f"{fuel} · {mission.task} {place(mission.at) if mission.at else call(view, mission.target)}".strip()


def group_lines(view: View, whole: bool) -> Iterator[str]:
    """What those in flight are doing is in the forecast."""
    groups = _alive(view)
    flying = [group for group in groups if group.flying]
    if whole:
        yield from (f"**{one.id}** {one.fighters} {_kind(one)} · {group_state(view, one)}" for one in flying)
    elif flying:
        least = min(group.cef for group in flying)
        fuel = _fuel(least) + " or more" * any(one.cef > least for one in flying) if least else "some out of fuel"
        noun = "drones" if all(group.drones for group in flying) else "fighters"
        yield f"Your {noun}: {sum(group.fighters for group in flying)} in flight, {fuel}"
    aboard = Counter((one.drones, _aboard(view, one, "the bays")) for one in groups if not one.flying)
    for (are_drones, state), number in aboard.items():
        yield f"{count(number, 'drone group' if are_drones else 'fighter group')} {state}"


def _whose(view: View, groups: Sequence[str]) -> str:
    return f"fighters from {carriers_of(view, groups)}"


def mission_phrase(view: View, mission: Mission) -> Phrase:
    target = call(view, mission.target)
    match mission.task:
        case "attack" | "screen" | "intercept":
            return Phrase(f"{mission.task}s", mission.task.capitalize(), target)
        case "maintain":
            return Phrase("keeps", "Keep", f"up its attack on {target}")
        case "move":
            return Phrase("flies", "Fly", f"to {place(mission.at or (0, 0))}")
        case "land":
            return Phrase("goes", "Go", "back to land; its carrier must hold course")


def _expectation(view: View, sheet: Sheet, ahead: Forecast, group: FighterGroup) -> Expectation:
    before = view.groups[group.id]
    if group.engaged:
        return Expectation(group.id, f"dogfights {_whose(view, group.engaged)}")
    if blow := ahead.attacks.get(group.id):
        if not blow.average:
            return Expectation(group.id, "makes no attack: too few are left to keep their nerve")
        opposed = view.window in MOVING and any(flight.side != group.side for flight in view.flights.values())
        words = f"attacks {described(view, blow.target)}" + (", unless enemy fighters catch it" if opposed else "")
        return Expectation(group.id, words, blow.average)
    if view.window not in MOVING:
        mission = ordered_mission(group, ahead.orders)
        if not mission or mission.task not in ("attack", "maintain"):
            return Expectation(group.id, "")
        why = "as ordered" if of_type(ahead.orders, Hold, group.id) else _going_home(view, group, mission)
        return Expectation(group.id, f"makes no attack: {why or 'its target is out of reach'}")
    mission = group.mission if group.flying else GO_HOME
    if not mission:
        return Expectation(group.id, "stays put, with no mission")
    if mission.task in ("attack", "maintain"):
        phase = turn_words(view.field.rules).phase
        return Expectation(group.id, f"closes on {described(view, mission.target)}, but falls short in this {phase}")
    if mission.target in view.flights:
        return Expectation(group.id, f"goes after {_whose(view, [mission.target])}")
    if mission != GO_HOME:
        return Expectation(group.id, mission_phrase(view, mission).deed)
    why = _going_home(view, before, ordered_mission(before, sheet.get(view.window, [])))
    carrier = view.ships[group.carrier]
    words = "goes back to land" if carrier.status == "active" and carrier.visible else "waits, with nowhere to land"
    if not group.flying:
        words = "lands"
    elif carrier.status == "active" and not ahead.view.ships[carrier.id].now.holds_course:
        words = f"goes back, but cannot land while {call(view, carrier.id)} turns or changes speed"
    return Expectation(group.id, f"{words}: {why}" if why else words)


def group_expectations(view: View, sheet: Sheet, ahead: Forecast) -> Iterator[Expectation]:
    for key, before in view.groups.items():
        group = ahead.view.groups[key]
        if view.commands(key) and (group.flying or before.flying):
            yield _expectation(view, sheet, ahead, group)


def enemy_groups(view: View, whole: bool) -> Iterator[Line]:
    hostile = [one for one in view.flights.values() if one.side != view.viewer]
    if whole and hostile:
        yield Line(f"Enemy fighters: {listed([f'{one.id} ({one.fighters} {_kind(one)})' for one in hostile])}")
        return
    for side, flights in grouped(hostile, lambda one: one.side).items():
        gaps = [distance(one.at, ship.at) for one in flights for ship in view.fleet if ship.placed]
        nearest = "" if not gaps else f", {length(min(gaps))} off" if min(gaps) >= 1 else ", right upon you"
        fighters = fighters_from(view, {one.id: one.fighters for one in flights})
        yield Line(f"{side_mark(side)} {fighters}{nearest}", Weight.VITAL - 2)


def carried_groups(view: View, ship: Ship) -> Iterator[str]:
    groups = [group for group in view.groups.values() if group.carrier == ship.id]
    yield from (f"{one.id} {one.fighters} {one.kind} · {group_state(view, one)}" for one in groups if one.fighters)
    lost = [group.id for group in groups if not group.fighters]
    if lost and not build_words(ship.design).replaces_groups:
        yield f"Fighter groups lost: {listed(lost)}"


def group_roster(view: View) -> Iterator[tuple[MapMark, str, str]]:
    for group in _alive(view):
        kind = group.kind if group.pilots == "average" else f"{group.kind} {group.pilots}"
        if group.engaged:
            state = "dogfighting"
        elif group.flying:
            state = f"{group.mission.task} {group.mission.target}".strip() if group.mission else "flying"
        else:
            state = "ready" if view.can_launch(group) else "rearming" if group.ready_from else "stays in"
        mark = MapMark(group.id, group.side, "group", group.at)
        yield mark, f"{group.id} ×{group.fighters} {kind}", f"{state} · {group.cef} CEF"


def group_intents(view: View, sheet: Sheet) -> Iterator[Intent]:
    for group in (group for group in after_moves(view, sheet).groups.values() if group.flying):
        if view.window in MOVING:
            yield Intent(group.id, group.at)
        elif target := quarry(view, group, ordered_mission(group, sheet.get(view.window, []))):
            yield Intent(group.id, target.at)
