"""The `rules` option: one of the four choices, or a set that the server has saved."""

from typing import Annotated

from bot.commands.caller import Caller
from bot.commands.declaring import Help
from bot.matches.saved_sets import read_rules_or_set, rule_offers
from rules.basics.rule_choice import RuleChoice


async def _choices(caller: Caller, typed: str) -> list[tuple[str, str]]:
    server = await caller.services.servers.settings(caller.guild or 0)
    return rule_offers(server.sets, typed)


RulesOption = Annotated[str | None, Help("Which rules to play; otherwise the server's", _choices)]


async def rules_named(caller: Caller, text: str | None) -> RuleChoice:
    """The server's default, if none is."""
    server = await caller.services.servers.settings(caller.guild or 0)
    return read_rules_or_set(text, server)[0] if text else server.rules
