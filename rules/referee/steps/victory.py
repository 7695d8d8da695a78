"""Step 21, T4 and W1: objectives are met, and the turn and the battle end."""

from rules.basics.geometry import Point
from rules.basics.windows import Cause
from rules.pieces.battlefield import Result
from rules.pieces.ship import Ship, ThisTurn
from rules.referee.context import Referee
from rules.referee.objective_fog import got_through, is_held, progress
from rules.referee.state import State
from rules.referee.steps import damage
from rules.referee.steps.scoring import scores
from rules.views.facts import Beaten, Departed, Ended, GotThrough, KnockedOut
from rules.views.view import LIFTED


def note_exit(ref: Referee, ship: Ship, route: list[Point]) -> None:
    """For an active ship that has just flown off the table along that route."""
    state = ref.state
    if state.objectives:
        state.left_by[ship.id] = state.field.edges_crossed(*route)
        if ship.id in got_through(progress(state, LIFTED)):
            ref.tell(GotThrough(ship.id))


def _add_turns(counts: dict[str, dict[int, int]], viewer: str, number: int, turns: int) -> None:
    own = counts.setdefault(viewer, {})
    own[number] = own.get(number, 0) + turns


def score_holds(ref: Referee) -> None:
    """Each viewer has its own count, since the true one would tell decoys from ships."""
    state = ref.state
    for number, objective in enumerate(state.objectives):
        for viewer in (*state.viewers, LIFTED) if objective.kind == "hold" else ():
            held = is_held(state, viewer, objective)
            if held is not None:
                _add_turns(state.turns_held if held else state.turns_denied, viewer, number, 1)


def end_turn(ref: Referee) -> None:
    state = ref.state
    for ship in ref.ships:
        if ship.now.strained and ship.status == "active" and "drive" in ship.fallible:
            damage.fail(ref, ship, "drive")
            ref.tell(KnockedOut(ship.id, ("drive",), "strain"))
        if ship.stores.decoy_cef is not None:
            ship.stores.decoy_cef -= state.movement.decoy_fuel(ship.now.plot, ship.now.change)
        ship.now = ThisTurn()


def end_stance(ref: Referee, stance: str) -> None:
    for ship in ref.state.ships.values():
        if ship.stance == stance:
            ship.stance = None


def judge_turn(ref: Referee) -> None:
    state = ref.state
    for side in state.fighting:
        if not any(s.side == side and s.status in ("active", "due") and not s.decoy for s in state.ships.values()):
            withdraw(ref, side, conceded=False)
    judge(ref, turns_played=state.turn)
    if not state.result and state.turn == state.field.turns:
        finish(ref, leader(state), "points")


def leader(state: State) -> str | None:
    """The side with the highest score of those that can still win, unless that is shared."""
    totals = scores(state)
    unconceded = [name for name, side in state.sides.items() if not side.conceded]
    contenders = unconceded if state.objectives else state.fighting
    best = max(totals[side] for side in contenders)
    leaders = [side for side in contenders if totals[side] == best]
    return leaders[0] if len(leaders) == 1 else None


def withdraw(ref: Referee, side: str, conceded: bool) -> None:
    """The side is beaten, and whatever it still has under way leaves."""
    state = ref.state
    state.sides[side].beaten = True
    state.sides[side].out_in, state.sides[side].conceded = state.turn, conceded
    ref.tell(Beaten(side, conceded))
    for ship in ref.ships:
        if ship.side == side and ship.status == "active":
            if ship.placed and not conceded:
                ref.tell(Departed(ship.id))
            ship.status = "departed"
    for group in state.flying:
        if group.side == side:
            damage.leave_the_fight(ref, group)
            group.flying, group.withdrawn = False, True
    for memory in (state.cloak_markers, *(other.last_known for other in state.sides.values())):
        for key in [key for key, place in memory.items() if place.side == side]:
            del memory[key]


def judge(ref: Referee, turns_played: int) -> None:
    """Ends the battle if no two sides are left."""
    state = ref.state
    if len(state.fighting) > 1:
        return
    last = next(iter(state.fighting), None)
    if not state.objectives:
        finish(ref, last, "victory")
        return
    if last and state.field.turns:
        # The last side on the table holds its circles for the turns that remain.
        state.turns_unopposed[last] = state.field.turns - turns_played
        for number, objective in enumerate(state.objectives):
            if objective.kind == "hold" and objective.side == last:
                for viewer in (*state.viewers, LIFTED):
                    _add_turns(state.turns_held, viewer, number, state.turns_unopposed[last])
    winner = leader(state)
    finish(ref, winner, "victory" if winner and winner == last else "points")


def finish(ref: Referee, winner: str | None, cause: Cause) -> None:
    ref.state.result = Result(winner, cause, scores(ref.state))
    ref.tell(Ended(ref.state.result))
