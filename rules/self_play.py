import hashlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.advice.running_on import Run, interruption
from rules.basics.windows import MOVING, Pace
from rules.battle import Battle, Step
from rules.captain.commanders import Commander, captain
from rules.drafting import drawn_fleet, terms_by_side
from rules.files.terms_table import NO_TERMS, FileTerms
from rules.pickup import with_fleets
from rules.pieces.setup import Setup

ENDLESS = 100
"""The turn at which a scenario with no limit is called a draw."""


class Game(NamedTuple):
    winner: str | None
    by_kill: bool
    turns: int
    refused: int


def game_seed(seed: object, number: int) -> bytes:
    return hashlib.sha256(f"{seed}/{number}".encode()).digest()


def with_drafted_fleets(setup: Setup, seed: bytes, terms: FileTerms = NO_TERMS) -> Setup:
    fleets = {side: drawn_fleet(own, seed, f"fleet/{side}") for side, own in terms_by_side(setup, terms).items()}
    return with_fleets(setup, fleets)


def play(battle: Battle, commanders: Mapping[str, Commander]) -> Iterator[tuple[Step, int]]:
    """Each step, with the number of orders refused in it. A side is asked only when Discord would wait for it."""
    runs: dict[str, Run] = {}
    while not battle.state.result:
        if battle.state.turn > ENDLESS:
            yield battle.stop("agreed"), 0
            return
        refused = 0
        for side in battle.awaited():
            if side in runs:
                if battle.state.window in MOVING:
                    battle.rescue(side)
                continue
            echo = battle.write_unadvised(side, commanders.get(side, captain)(battle.view(side), battle.secret(side)))
            refused += len(echo.refused)
            if echo.readiness == "run on" and (run := battle.run_for(side)):
                runs[side] = run
        step = battle.resolve()
        if runs:
            public, facts = battle.view(), step.facts()
            runs = {side: run for side, run in runs.items() if not interruption(run, public, side, facts)}
        yield step, refused


def simulate(
    setup: Setup, seed: bytes, commanders: Mapping[str, Commander], paces: Mapping[str, Pace] | None = None
) -> Game:
    battle, _ = Battle.begin(setup, seed)
    battle.paces = dict(paces or {})
    refused = sum(refusals for _, refusals in play(battle, commanders))
    state = battle.state
    assert state.result
    winner = state.result.winner
    losers = [ship for ship in state.ships.values() if ship.side != winner and not ship.decoy]
    return Game(winner, bool(winner) and all(s.status in ("destroyed", "hulk") for s in losers), state.turn, refused)
