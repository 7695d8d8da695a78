"""Steps 2, 3 and 6: initiative, and groups flying their missions by what their side can see (F3)."""

from collections import Counter
from itertools import zip_longest

from rules.basics.geometry import Point, near, towards
from rules.mechanics.ordnance import in_strike_range
from rules.orders.families.fighters import Break, Fly
from rules.pieces.fighter_group import SCREEN_REACH, SECONDARY_MOVE, FighterGroup, Mission
from rules.referee.context import Referee
from rules.referee.steps import dogfights, flight_deck
from rules.views.facts import Initiative
from rules.views.view import Contact, View

GO_HOME = Mission("land")


def fly_missions(ref: Referee) -> None:
    state = ref.state
    ref.dice.step = "fighters"
    flight_deck.launch_groups(ref)
    initiative = list(state.fixed_initiative) or ref.dice.rank(state.fighting, "initiative")
    if not state.flying:
        return
    ref.tell(Initiative(tuple(initiative)))
    missions = {order.unit: order.mission for order in ref.written(Fly)}
    breaking = {order.unit for order in ref.written(Break)}
    queues = [sorted((g for g in state.flying if g.side == side), key=lambda g: g.id) for side in reversed(initiative)]
    views = {side: ref.view(side) for side in {group.side for group in state.flying}}
    landings: Counter[str] = Counter()
    for group in state.flying:
        group.riding = None
        if group.id in missions:
            group.mission = missions[group.id]
        elif group.id in breaking and group.mission and group.mission.task == "intercept":
            group.mission = GO_HOME
    for group in (group for rank in zip_longest(*queues) for group in rank if group):
        if group.id in breaking and group.engaged:
            dogfights.break_off(ref, group, breaking)
        if group.flying and not group.engaged:
            _fly(ref, views[group.side], group, landings)


def quarry(view: View, group: FighterGroup) -> Contact | None:
    """The ship that the group's mission attacks, if its side can still see it."""
    if not group.mission or group.mission.task not in ("attack", "maintain") or not group.can_attack:
        return None
    contact = view.contacts.get(group.mission.target)
    return contact if contact and (contact.may_be_live or contact.kind == "decoy") else None


def _still_possible(ref: Referee, view: View, group: FighterGroup, mission: Mission) -> bool:
    match mission.task:
        case "attack" | "maintain":
            return quarry(view, group) is not None
        case "intercept":
            return ref.state.groups[mission.target].flying
        case "screen":
            return view.ships[mission.target].status == "active"
    return True


def _go(ref: Referee, group: FighterGroup, goal: Point, length: float) -> bool:
    """Flies straight, keeping to the table, and says whether it got there."""
    x, y = towards(group.at, goal, length)
    width, height = ref.state.field.table or (None, None)
    group.at = (min(max(x, 0.0), width), min(max(y, 0.0), height)) if width and height else (x, y)
    return near(group.at, goal, 0)


def _fly(ref: Referee, view: View, group: FighterGroup, landings: Counter[str]) -> None:
    if not group.cef or (group.mission and not _still_possible(ref, view, group, group.mission)):
        group.mission = GO_HOME
    mission, move = group.mission, group.type.move
    if not mission:
        return
    if mission.at:
        _go(ref, group, mission.at, move)
    elif target := quarry(view, group):
        if mission.task == "maintain" and group.attacked == target.id and group.cef > 1:
            group.cef -= 1
            group.riding = target.id
        else:
            _go(ref, group, view.reckoned(target), move)
    elif mission.task == "intercept":
        enemy = ref.state.groups[mission.target]
        if _go(ref, group, enemy.at, move):
            dogfights.engage(ref, group, enemy)
    else:
        # A group never flies to a cloaked ship: that would show where it is.
        ship = view.ships[mission.target or group.carrier]
        if not ship.visible or ship.status != "active":
            return
        arrived = _go(ref, group, ship.at, move)
        if mission.task == "screen" and near(group.at, ship.at, SCREEN_REACH):
            group.riding = ship.id
        elif mission.task == "land" and arrived:
            flight_deck.try_landing(ref, group, landings)


def follow_ships(ref: Referee) -> None:
    """After ships move: screens and maintained attacks keep station, and attackers make their secondary moves."""
    views = {side: ref.view(side) for side in {group.side for group in ref.state.flying}}
    for group in ref.state.flying:
        if group.engaged:
            continue
        if group.riding:
            ship = ref.state.ships[group.riding]
            if ship.visible:
                (x, y), (from_x, from_y) = group.at, ship.trail[-1] if ship.trail else ship.at
                _go(ref, group, (round(x + ship.at[0] - from_x, 9), round(y + ship.at[1] - from_y, 9)), float("inf"))
        elif (target := quarry(views[group.side], group)) and group.cef > 1:
            closer = towards(group.at, target.at, SECONDARY_MOVE)
            reaches = [in_strike_range(start, target.at, target.stealth) for start in (group.at, closer)]
            if reaches == [False, True]:
                group.at = closer
                group.cef -= 1
