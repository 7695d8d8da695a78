"""F5: what any weapon's kills do to a group."""

from rules.pieces.fighter_group import FighterGroup
from rules.referee.context import Referee
from rules.views.facts import Losses


def leave_the_fight(ref: Referee, group: FighterGroup) -> None:
    for key in group.engaged:
        ref.state.groups[key].engaged.remove(group.id)
    group.engaged = []


def lose_fighters(ref: Referee, group: FighterGroup, kills: int) -> None:
    if lost := min(kills, group.fighters):
        group.fighters -= lost
        ref.tell(Losses(group.id, lost, group.fighters))
    if not group.fighters:
        leave_the_fight(ref, group)
        group.flying = False
