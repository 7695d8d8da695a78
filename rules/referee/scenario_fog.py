"""Who may know the facts of arrivals, asteroids and aces."""

from typing import assert_never

from rules.referee.state import State
from rules.views import scenario_facts as f


def scenario_audience(state: State, fact: f.ScenarioFact, everyone: tuple[str, ...]) -> tuple[str, ...]:
    match fact:
        case f.Arrived():
            ship = state.ships[fact.ship]
            return (ship.side,) if ship.cloaked else everyone
        case f.Jolted() | f.Dodged() | f.PilotsShown():
            return everyone
        case f.DodgeRolled():
            return (state.ships[fact.ship].side,)
        case f.PilotsRolled():
            return (state.groups[fact.group].side,)
        case _:
            assert_never(fact)
