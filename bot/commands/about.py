from typing import Annotated

import discord

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, Help, answered, undeferred
from bot.commands.rules_option import RulesOption, rules_named
from bot.display import routes
from bot.display.text import manual_search
from bot.display.text.help import help_text
from bot.matches.messages import accounts
from bot.service import privacy
from bot.service.rules_in_force import rules_in_force
from bot.service.stats import stats
from rules.basics.rule_choice import RuleChoice

COMMANDS = Commands()


async def _rules_meant(caller: Caller, named: str | None) -> RuleChoice:
    if named:
        return await rules_named(caller, named)
    return await rules_in_force(caller.services, caller.user, caller.guild or 0, caller.interaction.channel_id or 0)


@COMMANDS.slash("help", "How to start a battle and give orders")
async def show_help(caller: Caller) -> Answer:
    return help_text(await _rules_meant(caller, None))


async def _topics(caller: Caller, typed: str) -> list[tuple[str, str]]:
    rules = await _rules_meant(caller, caller.interaction.namespace.rules)
    titles = await caller.services.workers.run(caller.payer, manual_search.matching_topics, typed, rules)
    return [(title, title) for title in titles]


_Topic = Annotated[str | None, Help("A word or a question, such as thrust, cloaks or how to win", _topics)]


@COMMANDS.slash("rules", "Look up a rule or an order", rules="Which rule set; otherwise your battle's, or the server's")
async def look_up(caller: Caller, topic: _Topic = None, rules: RulesOption = None) -> Answer:
    choice = await _rules_meant(caller, rules)
    return await caller.services.workers.run(caller.payer, manual_search.topic, topic, choice)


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
    answered(manual_search.ShowTopic, lambda caller, route: look_up(caller, route.heading, route.rules)),
    undeferred(routes.Erase, _erase),
)
