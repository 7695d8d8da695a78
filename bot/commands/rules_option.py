"""The `rules` option: one of the four choices, or a set that the server has saved."""

from typing import Annotated

from bot.commands.caller import Caller
from bot.commands.declaring import LABEL_LIMIT, Help
from bot.display.text.rule_sets import rules_label
from bot.matches.saved_sets import read_rules_or_set
from rules.basics.rule_choice import RuleChoice
from rules.basics.text import fold


async def _choices(caller: Caller, typed: str) -> list[tuple[str, str]]:
    server = await caller.services.servers.settings(caller.guild or 0)
    choices = [(rules_label(choice), choice.value) for choice in RuleChoice]
    choices += [(one.name, one.name) for one in server.sets]
    wanted = fold(typed[:LABEL_LIMIT])
    return [(label, value) for label, value in choices if wanted in fold(f"{label} {value}")]


RulesOption = Annotated[str | None, Help("Which rules to play; otherwise the server's", _choices)]


async def rules_named(caller: Caller, text: str | None) -> RuleChoice:
    """The server's default, if none is."""
    server = await caller.services.servers.settings(caller.guild or 0)
    return read_rules_or_set(text, server)[0] if text else server.rules
