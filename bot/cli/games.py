"""Plays the games of `halfturn sim`, on every core."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from rich.console import Console
from rich.progress import track

from bot.cli.players import player
from rules.basics.pace import Pace
from rules.pieces.setup import Setup
from rules.self_play import Game, game_seed, simulate


def _play(setup: Setup, players: dict[str, str], paces: dict[str, Pace], seed: bytes) -> Game:
    """By name, so that each process loads a user's module for itself."""
    return simulate(setup, seed, {side: player(name) for side, name in players.items()}, paces)


def play_games(setup: Setup, players: dict[str, str], paces: dict[str, Pace], seed: str, games: int) -> list[Game]:
    console = Console(stderr=True)
    with ProcessPoolExecutor() as pool:
        running = pool.map(partial(_play, setup, players, paces), (game_seed(seed, number) for number in range(games)))
        return list(track(running, "Playing", games, console=console, transient=True, disable=not console.is_terminal))
