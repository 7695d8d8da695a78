"""A3: which groups have an ace or are turkeys, and when the others find out."""

from rules.features.fighters.facts import PilotsRolled, PilotsShown
from rules.pieces.fighter_group import FighterGroup, Pilots
from rules.referee.context import Referee

_BY_FACE: dict[int, Pilots] = {1: "turkey", 6: "ace"}


def roll_pilots(ref: Referee) -> None:
    if "aces" in ref.state.field.options:
        for group in ref.state.groups.values():
            die = ref.dice.roll("pilots", group.id)
            group.pilots = _BY_FACE.get(die, "average")
            ref.tell(PilotsRolled(group.id, die, group.pilots))


def show_pilots(ref: Referee, group: FighterGroup) -> None:
    """Before the group rolls to attack, in a dogfight or for morale."""
    if group.pilots != group.shown_pilots:
        group.shown_pilots = group.pilots
        ref.tell(PilotsShown(group.id, group.pilots))
