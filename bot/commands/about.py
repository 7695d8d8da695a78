from typing import Annotated

import discord

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, Help, answered, undeferred
from bot.display import routes
from bot.display.text import manual_search
from bot.display.text.help import HELP
from bot.matches.messages import accounts
from bot.service import privacy
from bot.service.stats import stats

COMMANDS = Commands()


@COMMANDS.slash("help", "How to start a battle and give orders")
async def show_help(caller: Caller) -> Answer:
    return HELP


async def _topics(caller: Caller, typed: str) -> list[tuple[str, str]]:
    titles = await caller.services.workers.run(caller.payer, manual_search.matching_topics, typed)
    return [(title, title) for title in titles]


_Topic = Annotated[str | None, Help("A word or a question, such as thrust, cloaks or how to win", _topics)]


@COMMANDS.slash("rules", "Look up a rule or an order")
async def look_up(caller: Caller, topic: _Topic = None) -> Answer:
    return await caller.services.workers.run(caller.payer, manual_search.topic, topic)


@COMMANDS.slash(
    "stats", "Rating, wins, losses and luck, for a player and this server", player="Someone else in this server"
)
async def show_stats(caller: Caller, player: discord.User | None = None) -> Answer:
    user = player.id if player and caller.guild else caller.user
    return await stats(caller.services.database, user, caller.guild)


@COMMANDS.slash("privacy", "See or erase what the bot stores about you")
async def show_privacy(caller: Caller) -> Answer:
    return await privacy.disclose(caller.services, caller.user)


async def _erase(caller: Caller, route: routes.Erase) -> Answer:
    if route.step == "ask":
        return accounts.confirm_erasure()
    await caller.defer(in_place=True)
    return await privacy.erase(caller.services, caller.user)


BUTTONS = (
    answered(manual_search.ShowTopic, lambda caller, route: look_up(caller, route.heading)),
    undeferred(routes.Erase, _erase),
)
