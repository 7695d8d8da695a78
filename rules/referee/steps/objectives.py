"""W1: ships leave by an edge, and circles are held."""

from rules.basics.geometry import Point
from rules.pieces.ship import Ship
from rules.referee import fog
from rules.referee.context import Referee
from rules.referee.objective_fog import got_through, is_held
from rules.referee.state import State
from rules.views.facts import GotThrough
from rules.views.view import LIFTED


def note_exit(ref: Referee, ship: Ship, start: Point) -> None:
    """For an active ship that has just flown off the table from `start`."""
    state = ref.state
    if state.objectives:
        state.left_by[ship.id] = state.field.edges_crossed(start, ship.at)
        if ship.id in got_through(fog.progress(state, LIFTED)):
            ref.tell(GotThrough(ship.id))


def _add_turns(counts: dict[str, dict[int, int]], viewer: str, number: int, turns: int) -> None:
    own = counts.setdefault(viewer, {})
    own[number] = own.get(number, 0) + turns


def score_holds(ref: Referee) -> None:
    """Each viewer has its own count, since the true one would tell decoys from ships."""
    state = ref.state
    for number, objective in enumerate(state.objectives):
        for viewer in (*fog.viewers(state), LIFTED) if objective.kind == "hold" else ():
            held = is_held(state, viewer, objective, fog.knows)
            if held is not None:
                _add_turns(state.turns_held if held else state.turns_denied, viewer, number, 1)


def hold_unopposed(state: State, side: str, turns: int) -> None:
    """The last side on the table holds its circles for the turns that remain."""
    state.turns_unopposed[side] = turns
    for number, objective in enumerate(state.objectives):
        if objective.kind == "hold" and objective.side == side:
            for viewer in (*fog.viewers(state), LIFTED):
                _add_turns(state.turns_held, viewer, number, turns)
