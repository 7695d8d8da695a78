"""How boldly to fight, from the score and the clock."""

from typing import NamedTuple

from rules.basics.geometry import distance
from rules.captain.firepower import fire_at
from rules.captain.imagining import Actor
from rules.captain.knobs import K
from rules.views.view import View

_NO_LIMIT = 12


class Temper(NamedTuple):
    caution: float
    """What a point of damage taken counts for, against one given."""
    stake: float
    """The damage in a half-turn that it is glad to trade evenly, since only a trade can win."""
    pull: float
    """For each mu nearer to its quarry, at the end of a search."""
    patience: float
    """What each turn counts for, against the one before."""
    sniping: bool = False
    """It creeps to the edge of its range, beam on, so that it can draw off as soon as it is ahead."""

    @property
    def keeps_clear(self) -> bool:
        return self.pull <= 0


def plain():
    return Temper(K["foe"], K["stake"], K["pull"], K["fdisc"])


"""What the captain expects of others, and has itself when it is not shrewd."""


def turns_left(view: View) -> int:
    """After this one."""
    return _NO_LIMIT if view.field.turns is None else view.field.turns - view.turn


def lead_of(view: View) -> float:
    others = [score for side, score in view.scores.items() if side != view.viewer]
    return view.scores.get(view.viewer, 0) - max(others, default=0)


def temper_of(view: View, ours: list[Actor], theirs: list[Actor], box: float) -> Temper:
    """`box` is the points that a box of hull is usually worth."""
    lead, left = lead_of(view) / box, turns_left(view)
    habits = {one.habit for one in theirs if one.ship.thrust and one.ship.in_control}
    dug_in = "dug in" in habits and all(one.ship.velocity <= 4 for one in theirs)
    exposure = sum(
        max((fire_at(one.battery, distance(one.ship.at, ship.at)) for ship in view.fleet), default=0) for one in theirs
    )
    if (
        abs(lead) > K["rout"]
        and left > 1
        and (lead < 0 or sum(one.punch for one in ours) > 1.3 * sum(one.punch for one in theirs))
    ):
        return Temper(K["crout"], 0, K["prout"], K["disc"])
    if lead > K["exit"] * exposure and (left <= 1 or (dug_in and not view.has_objectives)) and view.field.turns:
        return Temper(4, 0, 0, 0.9)
    if dug_in and left > K["dleft"]:
        return Temper(K["cdug"], K["dstake"] + max(0, -lead) * K["dslope"], K["pull"], 0.9, True)
    if habits == {"adrift"} and left > 3:
        return Temper(K["cdrift"], 0, K["pull"], K["ddisc"])
    if lead > K["safe"]:
        return Temper(K["ahead"], K["stake"], K["pull"], K["disc"])
    desperation = min(1.0, (1 + max(0, -lead)) / (2 + 2 * left))
    return Temper(
        (K["even"] if lead > -K["safe"] else K["behind"]) * (1 - 0.6 * desperation),
        K["stake"],
        K["pull"] * (1 + desperation),
        K["disc"],
    )
