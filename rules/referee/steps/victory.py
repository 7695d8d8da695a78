"""Step 21, T4 and W1: the end of the turn, and of the battle."""

from rules.basics.moments import Cause
from rules.pieces.battlefield import Result
from rules.pieces.ship import ThisTurn
from rules.referee.context import Referee
from rules.referee.state import State
from rules.referee.steps import failures, objectives
from rules.referee.steps.groups import leave_the_fight
from rules.referee.steps.scoring import scores
from rules.views.facts import Beaten, Departed, Ended, KnockedOut


def end_turn(ref: Referee) -> None:
    state = ref.state
    for ship in ref.ships:
        if ship.now.strained and ship.status == "active" and "drive" in ship.fallible:
            failures.fail(ref, ship, "drive")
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
    contenders = (
        [name for name, side in state.sides.items() if not side.conceded] if state.objectives else state.fighting
    )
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
            leave_the_fight(ref, group)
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
        objectives.hold_unopposed(state, last, state.field.turns - turns_played)
    winner = leader(state)
    finish(ref, winner, "victory" if winner and winner == last else "points")


def finish(ref: Referee, winner: str | None, cause: Cause) -> None:
    ref.state.result = Result(winner, cause, scores(ref.state))
    ref.tell(Ended(ref.state.result))
