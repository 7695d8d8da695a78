"""Who may know each fact of mines, rams, boardings and jumps."""

from collections.abc import Callable
from typing import assert_never

from rules.mechanics.close_action import SWEEP_LETS_BY
from rules.pieces.ship import Ship
from rules.referee.state import State
from rules.views import close_facts as c


def may_know(state: State, fact: c.CloseFact, viewer: str, knows: Callable[[State, str, Ship], bool]) -> bool:
    ship = state.ships[fact.ship]
    match fact:
        case c.MineLaid() | c.Rammed() | c.Boarded() | c.JumpAnnounced() | c.Jumped():
            return True
        case c.MineSwept():
            # Until a mine is cleared, nothing shows that the contact is a sweeper.
            return fact.die > SWEEP_LETS_BY or knows(state, viewer, ship)
        case c.Impact():
            return knows(state, viewer, ship)
        case c.BoardingRound():
            return knows(state, viewer, state.ships[fact.target])
        case c.RamNotTried() | c.RamRolled():
            return viewer == ship.side
        case _:
            assert_never(fact)
