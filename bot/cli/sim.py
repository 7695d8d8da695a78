"""`halfturn sim`: games on every core. A player is built in, or a function of the user's."""

import json
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from pkgutil import resolve_name

from rich.console import Console
from rich.progress import track

from bot.cli.files import reading
from bot.runtime.refusal import Refused
from rules.basics.rule_choice import read_rules
from rules.basics.text import fold, listed
from rules.basics.windows import Pace
from rules.captain.commanders import COMMANDERS, Commander
from rules.files.scenario import Scenario, read_scenario
from rules.files.stock import stock_design, stock_scenario
from rules.self_play import Game, game_seed, simulate, with_drafted_fleets
from rules.views.view import View


def _asked(name: str, function: Callable[[View], object], view: View, _secret: bytes) -> str:
    try:
        orders = function(view)
    except Exception as error:
        raise Refused(f"{name} failed in {view.moment}: {error!r}") from None
    if not isinstance(orders, str):
        raise Refused(f"{name} must return its orders as text, and gave {type(orders).__name__} in {view.moment}")
    return orders


@cache
def _player(name: str) -> Commander:
    if fold(name) in COMMANDERS:
        return COMMANDERS[fold(name)]
    module, _, function_name = name.strip().partition(":")
    if not function_name:
        raise Refused(f'a player is {listed([*COMMANDERS, "module:function"], "or")}, not "{name}"')
    # As `python -m` does, so that a file in the working folder is found.
    sys.path.insert(0, str(Path.cwd()))
    try:
        function = resolve_name(f"{module.removesuffix('.py')}:{function_name}")
    except Exception as error:
        raise Refused(f"{name} could not be loaded: {error}") from None
    if not callable(function):
        raise Refused(f"{name} is not a function")
    return partial(_asked, name, function)


def _play(scenario: Scenario, players: dict[str, str], paces: dict[str, Pace], seed: bytes) -> Game:
    """By name, so that each process loads a user's module for itself."""
    setup = with_drafted_fleets(scenario.setup, seed, scenario.terms)
    return simulate(setup, seed, {side: _player(name) for side, name in players.items()}, paces)


def scenario_to_play(name: str, rules: str | None, points: int | None) -> Scenario:
    if Path(name).suffix.lower() in (".toml", ".json"):
        with reading(Path(name)) as text:
            scenario = read_scenario(text, stock_design)
    else:
        scenario = stock_scenario(name)
    if points is not None:
        scenario = scenario.scaled(points)
    return scenario.under(None if rules is None else read_rules(rules))


def play_games(
    scenario: Scenario,
    games: int,
    seed: str,
    named: dict[str, str],
    others: str,
    paces: dict[str, Pace],
    as_json: bool,
) -> None:
    setup = scenario.setup
    for name in (*named.values(), others):
        _player(name)
    players = {side.name: others for side in setup.sides} | named
    console = Console(stderr=True)
    with ProcessPoolExecutor() as pool:
        seeds = (game_seed(seed, number) for number in range(games))
        running = pool.map(partial(_play, scenario, players, paces), seeds)
        shown = track(running, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
        played = list(shown)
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
