"""The `battle` and `league` options. They are text, because a client may submit a choice's label for its value."""

import re

import discord
from discord import app_commands

from rules.basics.errors import InputError

_NUMBER_OR_LABEL = re.compile(r"\s*(?:(?:battle|league)\s*)?#?([0-9]{1,18})\s*(?::|$)", re.IGNORECASE)


class _NoNumber(InputError, app_commands.AppCommandError):
    """discord.py would wrap any other kind of error."""


def battle_number(text: str | None) -> int | None:
    found = _NUMBER_OR_LABEL.match(text or "")
    return int(found[1]) if found else None


class _Number(app_commands.Transformer):
    def __init__(self, advice: str) -> None:
        self._advice = advice

    async def transform(self, interaction: discord.Interaction, value: str, /) -> int:
        if (number := battle_number(value)) is None:
            raise _NoNumber(self._advice)
        return number


_BATTLE = _Number("Pick a battle from the list, or give its number. /battle list shows them.")
_LEAGUE = _Number("Pick a league from the list, or give its number.")
BattleOption = app_commands.Transform[int, _BATTLE]
LeagueOption = app_commands.Transform[int, _LEAGUE]
