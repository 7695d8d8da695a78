"""`halfturn sim`."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import AsJson, reading
from rules.basics.windows import Pace
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design, stock_scenario
from rules.pieces.setup import Setup

SidePace = Annotated[Pace, typer.Option(help="The windows in which that side is asked.")]
Player = Annotated[str, typer.Option(help="captain (which is hard), normal, easy, drifter, or module:function.")]


def _setup(scenario: str) -> Setup:
    if Path(scenario).suffix.lower() not in (".toml", ".json"):
        return stock_scenario(scenario).setup
    with reading(Path(scenario)) as text:
        return read_scenario(text, stock_design).setup


def sim(
    scenario: Annotated[str, typer.Option(help="A built-in scenario, or a scenario file.")] = "duel",
    games: Annotated[int, typer.Option(min=1, max=100_000)] = 100,
    seed: str = "0",
    red: Player = "captain",
    blue: Player = "captain",
    others: Player = "captain",
    red_pace: SidePace = "full",
    blue_pace: SidePace = "full",
    as_json: AsJson = False,
) -> None:
    """Play computer against computer."""
    # `--help` loads this module, and has no use for the captain.
    from bot.cli.games import play_games, player

    setup = _setup(scenario)
    for name in (red, blue, others):
        player(name)
    players = {side.name: others for side in setup.sides} | {"red": red, "blue": blue}
    played = play_games(setup, players, {"red": red_pace, "blue": blue_pace}, seed, games)
    wins, kills = Counter(game.winner for game in played), Counter(game.winner for game in played if game.by_kill)
    sides = [side.name for side in setup.sides]
    refused = sum(game.refused for game in played)
    by_turn = Counter(game.turns for game in played if game.by_kill)
    if as_json:
        tallies = {"wins": {side: wins[side] for side in sides}, "kills": {side: kills[side] for side in sides}}
        extra = {"draws": wins[None], "refused": refused, "kills_by_turn": dict(sorted(by_turn.items()))}
        print(json.dumps({"games": games, **tallies, **extra}))
        return
    for side in sides:
        print(f"{side}: {wins[side]} wins ({wins[side] / games:.0%}), {kills[side]} by a kill")
    turns = sum(game.turns for game in played) / games
    print(f"{wins[None]} draws, {refused} orders refused, {turns:.1f} turns on average")
