"""Steps 3 and 6: groups fly their missions by what their side can see (F3)."""

from collections import Counter
from itertools import zip_longest

from rules.basics.geometry import Point
from rules.features.fighters.doctrine import first_leg, mission_in_force, ordered_mission, second_leg
from rules.features.fighters.orders import Break
from rules.features.fighters.referee.dogfights import break_off, engage
from rules.features.fighters.referee.flight_deck import launch_groups, try_landing
from rules.pieces.fighter_group import FighterGroup
from rules.referee.context import Referee
from rules.views.facts import Initiative
from rules.views.view import View


def fly_missions(ref: Referee) -> None:
    state = ref.state
    launch_groups(ref)
    if not state.flying:
        return
    ref.tell(Initiative(state.initiative))
    breaking = {order.unit for order in ref.written(Break)}
    queues = [[group for group in ref.flying if group.side == side] for side in reversed(state.initiative)]
    views = {side: ref.view(side) for side in {group.side for group in state.flying}}
    landings: Counter[str] = Counter()
    for group in state.flying:
        group.riding, group.mission = None, ordered_mission(group, ref.orders_of(group.side))
    for group in (group for rank in zip_longest(*queues) for group in rank if group):
        if group.id in breaking and group.engaged:
            break_off(ref, group, breaking)
        if group.flying and not group.engaged:
            _fly(ref, views[group.side], group, landings)


def _fly(ref: Referee, view: View, group: FighterGroup, landings: Counter[str]) -> None:
    groups = ref.state.groups

    def find(key: str) -> Point | None:
        return groups[key].at if key in groups and groups[key].flying else None

    mission = group.mission = mission_in_force(view, group, group.mission, find)
    leg = first_leg(view, group, find)
    group.at, group.riding, group.cef = leg.at, leg.riding, group.cef - leg.cef_spent
    if mission and leg.arrived and mission.task == "intercept":
        engage(ref, group, groups[mission.target])
    elif mission and leg.arrived and mission.task == "land":
        try_landing(ref, view, group, landings)


def follow_ships(ref: Referee) -> None:
    views = {side: ref.view(side) for side in {group.side for group in ref.state.flying}}
    for group in ref.state.flying:
        if not group.engaged:
            leg = second_leg(views[group.side], group)
            group.at, group.cef = leg.at, group.cef - leg.cef_spent
