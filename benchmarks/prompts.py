"""How often players are prompted, through the real bot on a simulated Discord. They answer only when prompted."""

import tempfile
from collections import Counter
from typing import Any, NamedTuple

import simcord

from bot import create_bot
from bot.matches.stored import read_match
from rules.captain.commanders import captain

_TURNS = 8


class Prompting(NamedTuple):
    at_deployment: int
    a_turn: int
    """The most that any player got. Those that a damaged power core calls for are left out."""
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


async def prompting(scenario: str, players: int, pace: str) -> Prompting:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        bot = create_bot(f"sqlite:///{folder}/bench.db")
        async with simcord.run(bot, settle_timeout=60) as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("battles")
            members = [guild.add_member(env.create_user(f"player{number}")) for number in range(players)]
            await members[0].slash(channel, "battle new", scenario=scenario, pace=pace, sides=players, turns=_TURNS)
            for member in members[1:]:
                await member.slash(channel.threads[-1], "battle join")
            answered: set[int] = set()
            counts: Counter[tuple[int, int]] = Counter()
            while (match := read_match((await bot.services.battles.store.load(1)).snapshot)).live:
                member, prompts = next((one, new) for one in members if (new := _unanswered(one, answered)))
                answered.update(message.id for message in prompts)
                if match.moment.window != "repair":
                    counts[member.id, 0 if match.moment.window == "deploy" else match.moment.turn] += len(prompts)
                await env.advance_time(60)
                seat = match.seat_of(member.id)
                assert seat
                await member.user.send_dm(f"{captain(match.view_of(seat))}\nready")
            await bot.services.close()
    return Prompting(
        max(number for (_, turn), number in counts.items() if not turn),
        max(number for (_, turn), number in counts.items() if turn),
        match.moment.turn,
    )
