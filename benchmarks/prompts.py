"""How often players are prompted, through the real bot on a simulated Discord. They answer only when prompted."""

import asyncio
import statistics
import tempfile
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

import simcord

from bot import create_bot
from bot.matches.model.match import Match
from bot.matches.stored import read_history, read_match
from rules.advice.running_on import has_fighting
from rules.basics.windows import Moment
from rules.captain.commanders import captain, runner
from rules.files.stock import stock_scenario
from rules.referee.record import Resolution
from rules.self_play import game_seed
from rules.views.view import PUBLIC

_TURNS = 8
_GAMES = 5
_RUN_ON = "Run on"


class Played(NamedTuple):
    prompts: list[list[Moment]]
    """Each player's."""
    history: list[Resolution]
    turns: int


def _unanswered(member: Any, answered: set[int]) -> list[Any]:
    return [
        message
        for message in member.user.dm_channel.history()
        if message.author.bot
        and message.id not in answered
        and message.components
        and not message.flags.suppress_notifications
    ]


def _offers_to_run_on(prompt: Any) -> bool:
    return any(button.label == _RUN_ON for row in prompt.components for button in row.children)


async def _answer(member: Any, match: Match, prompt: Any, runs_on: bool) -> None:
    seat = match.seat_of(member.id)
    assert seat
    commander = runner if runs_on else captain
    orders = commander(match.view_of(seat), match.begun().secret(seat.side)).removesuffix("run on")
    if not (runs_on and _offers_to_run_on(prompt)):
        await member.user.send_dm(f"{orders}\nready")
        return
    if orders.strip():
        await member.user.send_dm(orders)
    await member.user.click(prompt, label=_RUN_ON)


async def _play(seed: bytes, runs_on: bool, players: int, **options: object) -> Played:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        bot = create_bot(f"sqlite:///{folder}/bench.db", new_seed=lambda: seed)
        async with simcord.run(bot, settle_timeout=120) as env:
            store, guild = bot.services.battles.store, env.create_guild()
            channel = guild.create_text_channel("battles")
            members = [guild.add_member(env.create_user(f"player{number}")) for number in range(players)]
            await members[0].slash(channel, "battle new", sides=players, **options)
            for member in members[1:]:
                await member.slash(channel.threads[-1], "battle join")
            answered: set[int] = set()
            prompts: dict[int, list[Moment]] = {member.id: [] for member in members}
            while (match := read_match((await store.load(1)).snapshot)).live:
                member = next(one for one in members if one.id == match.owing[0].user)
                new = _unanswered(member, answered)
                answered.update(message.id for message in new)
                prompts[member.id] += [match.moment] * len(new)
                await env.advance_time(60)
                # With no new prompt, a warning has held their answer back.
                await (_answer(member, match, new[-1], runs_on) if new else member.user.send_dm("ready"))
            history = read_history(await store.journal(1))
            await bot.services.close()
    return Played(list(prompts.values()), history, match.moment.turn)


class Prompting(NamedTuple):
    at_deployment: int
    a_turn: int
    """The most that any player got. Those that a damaged power core calls for are left out."""
    turns: int


async def prompting(scenario: str, players: int, pace: str) -> Prompting:
    played = await _play(game_seed(scenario, 0), False, players, scenario=scenario, pace=pace, turns=_TURNS)
    at_deployment = (sum(one.window == "deploy" for one in own) for own in played.prompts)
    by_turn = (Counter(one.turn for one in own if one.window not in ("deploy", "repair")) for own in played.prompts)
    return Prompting(max(at_deployment), max(max(own.values()) for own in by_turn), played.turns)


class Idleness(NamedTuple):
    """Of players who take Run on whenever it is offered. Deployment is left out."""

    prompts: float
    before_fighting: float
    """The prompts that came before the one that led to the first shot. Both are medians."""
    most_before_fighting: int
    idle_share: float
    """Of all their prompts, those after which nobody fired before the same player's next."""


def _led_to_fighting(prompts: list[Moment], history: list[Resolution]) -> list[bool]:
    fought = [
        step.occasion.sequence()
        for step in history
        if isinstance(step.occasion, Moment) and has_fighting(step.facts(PUBLIC))
    ]
    starts = [one.sequence() for one in prompts if one.window != "deploy"]
    spans = pairwise([*starts, None])
    return [any(start and start <= at and (not end or at < end) for at in fought) for start, end in spans]


def idleness(scenario: str, seed: str) -> Idleness:
    players, seen = len(stock_scenario(scenario).setup.sides), []
    for number in range(_GAMES):
        played = asyncio.run(_play(game_seed(seed, number), True, players, scenario=scenario))
        seen += [_led_to_fighting(own, played.history) for own in played.prompts]
    before = [[*own, True].index(True) for own in seen]
    idle_share = sum(own.count(False) for own in seen) / sum(map(len, seen))
    return Idleness(statistics.median(map(len, seen)), statistics.median(before), max(before), idle_share)
