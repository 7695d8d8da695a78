"""Whoever used a command or pressed a button, and the service as it acts for them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

import discord
from msgspec.structs import replace

from bot.commands import replies, threads
from bot.commands.client import Interaction
from bot.display.message import Message
from bot.leagues.league import EnteringAction, LeagueChange
from bot.leagues.views import LeagueReader
from bot.matches.actions import UserAction
from bot.matches.messages import listings, lobby_news
from bot.matches.model.meeting import Listing
from bot.matches.model.views import Reader
from bot.runtime.refusal import Refused
from bot.runtime.workers import Payer
from bot.shipyard.library import Library

T = TypeVar("T")

Answer = Message | str | discord.ui.Modal


class _UserLeagueAction(Protocol):
    def __call__(self, change: LeagueChange, /, user: int) -> None: ...


class Caller:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.user, self.guild = interaction, interaction.user.id, interaction.guild_id
        self.services = interaction.client.services
        self.battles, self.leagues = self.services.battles, self.services.leagues
        self.payer = Payer(self.user)
        self._in_place = False

    async def defer(self, in_place: bool = False) -> None:
        """With `in_place`, the answer will take the place of the message that was pressed."""
        self._in_place = in_place
        await replies.defer(self.interaction, in_place)
        if not self.guild and self.interaction.is_user_integration():
            self.interaction.client.recent_interactions.note(self.interaction)
            await self.services.dm_orders.try_dms_again(self.user)

    async def send(self, answer: Answer) -> None:
        if isinstance(answer, discord.ui.Modal):
            await self.interaction.response.send_modal(answer)
        elif self._in_place:
            await replies.replace_message(self.interaction, answer)
        else:
            await replies.reply(self.interaction, answer)

    @property
    def submitted(self) -> str:
        """The chosen option, or what was typed in a box."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        fields = [field for row in data.get("components", []) for field in row.get("components") or [row["component"]]]
        return "\n".join([*data.get("values", []), *(field.get("value") or "" for field in fields)])

    @property
    def manages_server(self) -> bool:
        permissions = self.interaction.permissions
        return bool(self.guild) and (permissions.manage_guild or permissions.administrator)

    def managed_server(self) -> discord.Guild:
        if not self.interaction.guild or not self.manages_server:
            raise Refused("That needs the Manage Server permission.")
        return self.interaction.guild

    def can_see(self, channel_id: int | None) -> bool:
        """Whether it is a channel of this server that the user may read."""
        guild, member = self.interaction.guild, self.interaction.user
        channel = guild.get_channel(channel_id or 0) if guild else None
        return bool(channel and isinstance(member, discord.Member) and channel.permissions_for(member).view_channel)

    async def read_upload(self, attachment: discord.Attachment) -> str:
        return await self.interaction.client.read_upload(self.user, attachment)

    async def battles_here(self) -> list[Listing]:
        return await self.battles.store.in_thread(self.interaction.channel_id or 0)

    async def battles_in_sight(self) -> list[Listing]:
        """This server's open battles, in the channels that the user may read."""
        found = await self.battles.store.in_guild(self.guild) if self.guild else []
        return [listing for listing in found if self.can_see(listing.channel_id)]

    async def battle_id(self, given: int | None, finished: bool = False, organised: bool = False) -> int:
        """The one named, else this thread's, else the user's only open one. `finished` prefers one that is over.

        Those that the user only organises count with `organised`, or where they play in none.
        """
        store = self.battles.store
        if given is not None:
            listing = await store.listing(given)
            if not self.can_see(listing.channel_id) and self.user not in await store.people_in(given):
                raise store.no_such(given)
            return given
        here = await self.battles_here()
        found = here or await store.of_user(self.user, only_open=not finished)
        if not here and (organised or not found):
            found += await store.organised_by(self.user, only_open=not finished)
        over = [listing for listing in found if not listing.open]
        if finished and over:
            return over[0].id
        if here or len(found) == 1:
            return found[0].id
        raise Refused(listings.which_for_command(found) if found else listings.NONE_HERE)

    async def ask(self, battle: int, question: Callable[[Reader], T]) -> T:
        return await self.battles.ask(battle, question, self.user)

    async def act(self, battle: int, action: UserAction) -> Message:
        return await self.battles.act(battle, partial(action, user=self.user), self.user)

    async def show(self, given: int | None, question: Callable[[Reader], T]) -> T:
        """Asks the battle that is meant, if the user may see it."""
        return await self.ask(await self.battle_id(given), question)

    async def do(self, given: int | None, action: UserAction) -> Message:
        """Changes the battle that is meant, if the user may see it."""
        return await self.act(await self.battle_id(given), action)

    async def manage(self, given: int | None, action: UserAction) -> Message:
        """The same, for what an organiser may do as well as a player."""
        return await self.act(await self.battle_id(given, organised=True), action)

    async def seat(self, given: int | None, action: UserAction) -> Message:
        battle = await self.battle_id(given)
        answer, seated = await self.services.starting.seat(battle, self.user, partial(action, user=self.user))
        return await self.welcome(answer, seated)

    async def welcome(self, answer: Message, seated: bool = True) -> Message:
        """Tests the DMs of someone who has just sat down."""
        if seated and not await threads.takes_dms(self.services, self.user):
            return replace(answer, text=answer.text + lobby_news.CLOSED_DMS)
        return answer

    async def ask_league(self, league: int, question: Callable[[LeagueReader], T]) -> T:
        return await self.leagues.ask(league, question, self.user)

    async def act_in_league(self, league: int, action: _UserLeagueAction) -> Message:
        return await self.leagues.act(league, partial(action, user=self.user), self.user)

    async def enter_league(self, league: int, action: EnteringAction) -> Message:
        return await self.welcome(
            await self.leagues.join(league, self.user, self.interaction.user.display_name, action)
        )

    async def ask_library(self, question: Callable[[Library], T]) -> T:
        return await self.services.libraries.look(self.user, question, self.guild)

    async def edit_library(self, edit: Callable[[Library], T]) -> T:
        return await self.services.libraries.edit(self.user, edit, self.guild)
