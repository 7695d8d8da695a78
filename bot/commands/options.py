"""The options that several commands share: which battle or league is meant, and who sits where."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import LABEL_LIMIT, Commands, Help
from bot.display.text.rule_sets import PACE_HELP
from bot.leagues import standings_post
from bot.leagues.views import LeagueListing
from bot.matches.messages import listings
from bot.runtime.refusal import Refused
from rules.basics.points import LEAST_POINTS, MOST_POINTS
from rules.basics.text import fold
from rules.basics.windows import Pace
from rules.captain.skill import Difficulty
from rules.files.terms_table import MOST_SURCHARGE
from rules.pieces.battlefield import SIDES

T = TypeVar("T")

_NUMBER_OR_LABEL = re.compile(r"\s*(?:(?:battle|league)\s*)?#?([0-9]{1,18})\s*(?::|$)", re.IGNORECASE)


class _NoNumber(Refused, app_commands.AppCommandError):
    """discord.py would wrap any other kind of error."""


def number_in(text: str | None) -> int | None:
    found = _NUMBER_OR_LABEL.match(text or "")
    return int(found[1]) if found else None


class _Number(app_commands.Transformer):
    """The option is text, since a client may submit a choice's label."""

    def __init__(self, advice: str) -> None:
        self._advice = advice

    async def transform(self, interaction: discord.Interaction, value: str, /) -> int:
        number = number_in(value)
        if number is None:
            raise _NoNumber(self._advice)
        return number


def _matching(labels: dict[int, str], typed: str) -> list[tuple[str, str]]:
    wanted = fold(typed[:LABEL_LIMIT])
    return [(label, str(number)) for number, label in labels.items() if wanted in fold(label)]


async def _battles(caller: Caller, typed: str) -> list[tuple[str, str]]:
    store, user = caller.battles.store, caller.user
    mine = await store.of_user(user, only_open=False) + await store.organised_by(user, only_open=False)
    mine.sort(key=lambda listing: not listing.open)
    return _matching({one.id: listings.label(one) for one in mine + await caller.battles_in_sight()}, typed)


async def leagues_in_sight(caller: Caller) -> list[LeagueListing]:
    """In a server, its own leagues; in a DM, the user's."""
    if not caller.guild:
        return await caller.leagues.store.all_that_name(caller.user)
    return [one for one in await caller.leagues.store.in_guild(caller.guild) if caller.can_see(one.channel_id)]


async def _leagues(caller: Caller, typed: str) -> list[tuple[str, str]]:
    return _matching({one.id: standings_post.label(one) for one in await leagues_in_sight(caller)}, typed)


_BATTLE = _Number("Pick a battle from the list, or give its number. /battle list shows them.")
_LEAGUE = _Number("Pick a league from the list, or give its number.")
BattleNumber = Annotated[Transform[int, _BATTLE], Help("Its number", _battles)]
WhichBattle = Annotated[Transform[int, _BATTLE] | None, Help("Which battle, if you have several", _battles)]
WhichLeague = Annotated[Transform[int, _LEAGUE] | None, Help("Which league, if there are several", _leagues)]


def battle_command(
    commands: Commands, name: str, description: str, how: Callable[[Caller, int | None, T], Awaitable[Answer]], what: T
) -> None:
    """A command whose only option is the battle. `how` is the `Caller`'s method that takes `what`."""

    @commands.slash(name, description)
    async def command(caller: Caller, battle: WhichBattle = None) -> Answer:
        return await how(caller, battle, what)


async def _sides(_: Caller, typed: str) -> list[tuple[str, str]]:
    return [(side, side) for side in SIDES if side.startswith(fold(typed[:LABEL_LIMIT]))]


Points = Range[int, LEAST_POINTS, MOST_POINTS]
Surcharge = Range[int, 0, MOST_SURCHARGE]
Side = Annotated[str | None, Help("The side that you play", _sides)]
PaceOption = Annotated[Pace | None, Help(PACE_HELP)]


@dataclass
class Seats:
    opponent: Annotated[discord.User | None, Help("Keep the other seat for this person")] = None
    computer: Annotated[bool, Help("Let the computer take the other seats")] = False
    difficulty: Annotated[
        Difficulty | None, Help("How well the computer plays; normal unless you say. Choosing one seats it")
    ] = None
    side: Side = None
    play: Annotated[bool, Help("False: organise it without a seat, and invite the players with /battle seat")] = True
