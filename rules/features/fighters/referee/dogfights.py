"""F5: dogfights and furballs."""

from collections import Counter
from collections.abc import Collection

from rules.basics.dice import Chain
from rules.features.fighters.facts import BrokeOff, Dogfight, Engaged
from rules.features.fighters.model import dogfight_bonus, dogfight_kills
from rules.features.fighters.referee.pilots import show_pilots
from rules.pieces.fighter_group import FighterGroup
from rules.referee.context import Referee
from rules.referee.steps.groups import leave_the_fight, lose_fighters


def engage(ref: Referee, group: FighterGroup, enemy: FighterGroup) -> None:
    group.engaged.append(enemy.id)
    enemy.engaged.append(group.id)
    ref.tell(Engaged(group.id, enemy.id))


def _shoot(ref: Referee, group: FighterGroup, enemies: list[FighterGroup], *path: str) -> dict[str, int]:
    """One round of fire."""
    show_pilots(ref, group)
    bonus = dogfight_bonus(group.type, group.pilots)
    weak = group.type.clumsy or not group.cef
    dice: tuple[Chain, ...] = (ref.dice.singles if weak else ref.dice.chains)(group.dice, "dogfight", group.id, *path)
    scored = dogfight_kills(dice, [enemy.type.screen for enemy in enemies], bonus, weak)
    kills = {enemy.id: number for enemy, number in zip(enemies, scored, strict=True)}
    ref.tell(Dogfight(group.id, tuple(kills), dice, sum(kills.values())))
    return kills


def break_off(ref: Referee, group: FighterGroup, leaving: Collection[str]) -> None:
    ref.tell(BrokeOff(group.id))
    staying = (ref.state.groups[key] for key in group.engaged if key not in leaving)
    chasers = [enemy for enemy in staying if enemy.type.move >= group.type.move]
    kills = sum(_shoot(ref, enemy, [group], group.id)[group.id] for enemy in chasers)
    leave_the_fight(ref, group)
    lose_fighters(ref, group, kills)


def fight(ref: Referee) -> None:
    groups = ref.state.groups
    kills: Counter[str] = Counter()
    for group in ref.flying:
        if group.engaged:
            kills.update(_shoot(ref, group, [groups[enemy] for enemy in group.engaged]))
            group.cef = max(0, group.cef - 1)
    for key in sorted(kills):
        lose_fighters(ref, groups[key], kills[key])
