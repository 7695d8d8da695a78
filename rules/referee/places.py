from rules.referee.state import Side, State
from rules.referee.steps.scoring import scores


def places(state: State) -> dict[str, int]:
    """From 1, best first. Sides that tie share a place, and use up those below it: 1, 1, 3."""
    totals = state.result.scores if state.result else scores(state)
    merits = {name: _merit(state, side, totals[name]) for name, side in state.sides.items()}
    found = {name: 1 + sum(other > merit for other in merits.values()) for name, merit in merits.items()}
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def _merit(state: State, side: Side, score: float) -> tuple[float, ...]:
    """The greater places higher."""
    if _conceded(state, side):
        return 0, side.out_in
    if state.result and state.result.cause in ("agreed", "closed") and not side.beaten:
        return (3,)
    if state.objectives or not side.beaten:
        return 2, score
    # Those who were the last to fall, with nobody left, have drawn.
    if not state.fighting and side.out_in == max(other.out_in for other in state.sides.values()):
        return (3,)
    return 1, side.out_in, score


def _conceded(state: State, side: Side) -> bool:
    if side.out_in or not side.beaten:
        return side.conceded
    # Where the state does not say how a side went out, its ships do: a concession takes them from where they stand.
    # So does leaving by FTL, which is then taken for one.
    return any(
        ship.status == "due" or (ship.status == "departed" and state.field.holds(ship.at))
        for ship in state.ships.values()
        if ship.side == side.name and not ship.decoy
    )
