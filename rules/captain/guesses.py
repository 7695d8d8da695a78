"""How an enemy ship may fly: straight on, bow on, or by its own best answer to the captain's fleet."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.captain import hazards
from rules.captain.actors import Actor
from rules.captain.draft import OrderDraft
from rules.captain.habits import Habit, likely_plots
from rules.captain.poses import Floats, X, Y, on_bow, poses_of, speed_of
from rules.captain.searches import FirstMoves, Searches, nearest
from rules.captain.tactics import EXPECTED_OF_OTHERS
from rules.pieces.motion import STEADY
from rules.views.view import View

_STRAIGHT_ON: dict[Habit, float] = {"adrift": 0.92, "dug in": 0.1, "steering": 0.25}
"""The share of guesses in which it holds its course. The rest are half bow on, and half its best answer."""
_CHANGE_ODDS = 8
"""What it must seem to gain before it is expected to risk a mid-turn change."""
_UNTHINKABLE = 240
_SLIP = 2
"""How much worse than its best a move may be, and still be guessed."""
_NEARLY_AHEAD = 0.96


class Guesses(NamedTuple):
    poses: Floats
    """By row, half-move and guess."""
    reacting: NDArray[np.bool_]
    """Those in which it takes notice of the captain's ships."""


def enemy_choices(view: View, actor: Actor) -> FirstMoves:
    ship, movement, vector = actor.ship, view.movement, view.field.is_vector
    bold = [plot for plot in movement.bold_plots(ship, ship.motion) if ship.in_control and plot != STEADY]
    if view.window == "plot":
        plots = dict.fromkeys([STEADY, *(bold if vector or not bold else movement.plots(ship, ship.motion))])
        poses = poses_of([(movement.whole_move(ship.motion, plot), plot.burns) for plot in plots], vector)
        costs = np.zeros(len(plots), np.float32)
    else:
        moves = [(plot, STEADY) for plot in likely_plots(view, ship)]
        moves += [(moves[0][0], change) for change in bold if abs(change.turn) < 2]
        poses = poses_of([([movement.second_half(ship.motion, *move)], move[1].burns) for move in moves], vector)
        costs = np.array([_CHANGE_ODDS * (change != STEADY) for _, change in moves], np.float32)
    if actor.habit == "dug in":
        costs += _UNTHINKABLE * (speed_of(poses[:, -1]) > 0.5)
    return FirstMoves(poses, costs)


def _bow_on(searches: Searches, actor: Actor, target: Actor) -> tuple[Floats, Floats]:
    """Its courses, and how well each keeps the target ahead. Nearly ahead is good enough, so its speed is left open."""
    view, (poses, costs) = searches.view, searches.choices[actor.id]
    ahead, ends = on_bow(poses, searches.steady[target.id][:, : poses.shape[1]]), poses[:, -1]
    values = (6 * ahead + 30 * np.minimum(ahead, _NEARLY_AHEAD)).sum(axis=0) - 4 * costs
    values -= 20 * (hazards.outside(view, ends[X], ends[Y]) > 0) + hazards.overshoot(view, actor, ends)
    return searches.straight_on(actor, poses), values


def _drawn(draft: OrderDraft, courses: Floats, values: Floats, number: int, *about: object) -> Floats:
    """That many of them, the better the likelier."""
    luck = draft.draws(number * len(values), *about).reshape(number, len(values))
    return courses[:, :, (values + _SLIP * luck * luck * luck).argmax(axis=1)]


def guess(draft: OrderDraft, searches: Searches, actor: Actor, its_friends: int, ours: list[Actor]) -> Guesses:
    number, steady = draft.skill.guesses, searches.steady[actor.id]
    if number == 1:
        return Guesses(steady, np.array([False]))
    straight = round(number * _STRAIGHT_ON[actor.habit])
    bow_on = (number - straight) // 2
    answers = searches.alone(actor, its_friends, ours, searches.steady, EXPECTED_OF_OTHERS)
    kinds = [
        _drawn(draft, answers.poses, answers.values, number - straight - bow_on, actor.id, "answer"),
        _drawn(draft, *_bow_on(searches, actor, nearest(actor, ours)[0]), bow_on, actor.id, "bow on"),
        np.repeat(steady, straight, axis=2),
    ]
    heedless = straight if actor.habit == "adrift" else 0
    return Guesses(np.concatenate(kinds, axis=2), np.arange(number) < number - heedless)
