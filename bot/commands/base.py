"""What every command shares: the services, routes for buttons, and finding the battle that is meant."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.commands import threads
from bot.commands.replies import defer, replace_message, reply
from bot.display.message import MENU_SIZE, Message
from bot.display.routes import Route
from bot.display.text.markup import well_formed
from bot.matches.messages import listings, lobby_news, refusals
from bot.matches.model.change import Change
from bot.matches.model.listing import Listing
from bot.matches.model.match import Match, Terms
from bot.matches.model.server_settings import ServerSettings
from bot.matches.options import Request, terms_for
from bot.runtime.rate_limit import Allowance
from bot.runtime.workers import Payer
from bot.service.scenario_terms import terms_with_library
from bot.service.wiring import Services
from rules.basics.errors import InputError
from rules.basics.text import fold
from rules.files.document import MAX_BYTES, decode
from rules.files.stock import stock_scenarios

Handler = Callable[..., Awaitable[None]]
T_co = TypeVar("T_co", covariant=True)
HandlerT = TypeVar("HandlerT", bound=Handler)

UPLOAD_BURST, UPLOAD_INTERVAL = 30, 120
LABEL_LIMIT = 100
WHICH = "Which battle, if you have several"


class Action(Protocol):
    def __call__(self, change: Change, /, user: int) -> None: ...


class Question(Protocol[T_co]):
    def __call__(self, match: Match, /, user: int) -> T_co: ...


def routed(*kinds: type[Route]) -> Callable[[HandlerT], HandlerT]:
    """Marks the method that takes the buttons, menus and boxes with those routes."""

    def mark(handler: HandlerT) -> HandlerT:
        handler.__dict__["routes"] = kinds
        return handler

    return mark


def submitted(interaction: discord.Interaction) -> str:
    """The chosen option, or what was typed in a box."""
    data: dict[str, Any] = dict(interaction.data or {})
    fields = [field for row in data.get("components", []) for field in row.get("components") or [row["component"]]]
    return "\n".join([*data.get("values", []), *(field.get("value") or "" for field in fields)])


def as_choices(pairs: Iterable[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=well_formed(label[:LABEL_LIMIT]), value=value)
        for label, value in islice(pairs, MENU_SIZE)
    ]


def value_of(text: str, pairs: Iterable[tuple[str, str]]) -> str:
    """A client may submit a choice's label in place of its value."""
    wanted = fold(text[:LABEL_LIMIT])
    return next((value for label, value in pairs if fold(label[:LABEL_LIMIT]) == wanted), text)


def can_see(interaction: discord.Interaction, channel_id: int | None) -> bool:
    """Whether it is a channel of this server that the user may read."""
    channel = interaction.guild.get_channel(channel_id or 0) if interaction.guild else None
    user = interaction.user
    return bool(channel and isinstance(user, discord.Member) and channel.permissions_for(user).view_channel)


def manages_server(interaction: discord.Interaction) -> bool:
    return bool(interaction.guild_id) and (
        interaction.permissions.manage_guild or interaction.permissions.administrator
    )


def scenario_choices(typed: str = "") -> list[tuple[str, str]]:
    wanted = fold(typed[:LABEL_LIMIT])
    return [
        (f"{one.name}: {one.about}", key)
        for key, one in stock_scenarios().items()
        if wanted in fold(f"{key} {one.name}")
    ]


class Uploads:
    def __init__(self) -> None:
        self._allowance = Allowance(UPLOAD_BURST, UPLOAD_INTERVAL)

    async def text_of(self, user: int, attachment: discord.Attachment) -> str:
        if attachment.size > MAX_BYTES:
            raise InputError(f"That file is larger than {MAX_BYTES // 1_000_000} MB.")
        if not self._allowance.take(user):
            raise InputError("That is too many files at once. Wait a few minutes.")
        return decode(await attachment.read())


class Feature(commands.Cog):
    def __init__(self, services: Services, uploads: Uploads) -> None:
        self.services, self.battles, self.uploads = services, services.battles, uploads

    def handlers(self) -> dict[type[Route], Handler]:
        methods = vars(type(self)).items()
        return {kind: getattr(self, name) for name, method in methods for kind in getattr(method, "routes", ())}

    async def battle_id(
        self, interaction: discord.Interaction, given: int | None, finished: bool = False, organised: bool = False
    ) -> int:
        """The one named, else this thread's, else the user's only open one. `finished` prefers one that is over.

        Those that the user only organises count with `organised`, or where they play in none.
        """
        store, user = self.battles.store, interaction.user.id
        if given is not None:
            listing = await store.listing(given)
            if not can_see(interaction, listing.channel_id) and user not in await store.people_in(given):
                raise InputError(refusals.no_such_battle(given))
            return given
        here = await store.in_thread(interaction.channel_id or 0)
        mine = [] if here else await store.of_user(user, only_open=not finished)
        if not here and (organised or not mine):
            mine += await store.organised_by(user, only_open=not finished)
        if finished and (over := [listing for listing in here or mine if not listing.open]):
            return over[0].id
        if here or len(mine) == 1:
            return (here or mine)[0].id
        raise InputError(listings.which_for_command(mine) if mine else listings.NONE_HERE)

    async def ask(self, interaction: discord.Interaction, battle: int, question: Question[T_co]) -> T_co:
        return await self.battles.look(battle, partial(question, user=interaction.user.id), interaction.user.id)

    async def act(self, interaction: discord.Interaction, battle: int, action: Action) -> Message:
        return await self.battles.act(battle, partial(action, user=interaction.user.id), interaction.user.id)

    async def show(self, interaction: discord.Interaction, given: int | None, question: Question[Message]) -> None:
        """Answers the user's question about the battle."""
        await defer(interaction)
        battle = await self.battle_id(interaction, given)
        await reply(interaction, await self.ask(interaction, battle, question))

    async def do(self, interaction: discord.Interaction, given: int | None, action: Action) -> None:
        """Changes the battle for the user, and shows the answer."""
        await defer(interaction)
        battle = await self.battle_id(interaction, given)
        await reply(interaction, await self.act(interaction, battle, action))

    async def manage(self, interaction: discord.Interaction, given: int | None, action: Action) -> None:
        """The same, for what an organiser may do as well as a player."""
        await defer(interaction)
        battle = await self.battle_id(interaction, given, organised=True)
        await reply(interaction, await self.act(interaction, battle, action))

    async def do_in_place(self, interaction: discord.Interaction, battle: int, action: Action) -> None:
        """The same, with the answer in place of the message that was pressed."""
        await defer(interaction, in_place=True)
        await replace_message(interaction, await self.act(interaction, battle, action))

    async def seat(self, interaction: discord.Interaction, given: int | None, action: Action) -> None:
        await defer(interaction)
        battle, user = await self.battle_id(interaction, given), interaction.user.id
        await self.welcome(interaction, *await self.services.starting.seat(battle, user, partial(action, user=user)))

    async def welcome(self, interaction: discord.Interaction, answer: Message, seated: bool) -> None:
        """Tests the DMs of someone who has just sat down."""
        if seated and not await threads.takes_dms(self.services, interaction.user.id):
            answer = replace(answer, text=answer.text + lobby_news.CLOSED_DMS)
        await reply(interaction, answer)

    async def terms(self, interaction: discord.Interaction, request: Request, server: ServerSettings) -> Terms:
        user = interaction.user.id
        if request.file_text is None:
            return await self.services.workers.run(Payer(user), terms_for, request, server)
        return await self.services.libraries.look(
            user, partial(terms_with_library, request, server), interaction.guild_id
        )

    async def in_sight(self, interaction: discord.Interaction) -> list[Listing]:
        """This server's open battles, in the channels that the user may read."""
        found = await self.battles.store.in_guild(interaction.guild_id) if interaction.guild_id else []
        return [listing for listing in found if can_see(interaction, listing.channel_id)]

    async def battle_choices(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        store, user = self.battles.store, interaction.user.id
        mine = await store.of_user(user, only_open=False) + await store.organised_by(user, only_open=False)
        mine.sort(key=lambda listing: not listing.open)
        labels = {one.id: listings.label(one) for one in mine + await self.in_sight(interaction)}
        wanted = fold(typed[:LABEL_LIMIT])
        return as_choices((label, str(key)) for key, label in labels.items() if wanted in fold(label))

    async def cog_load(self) -> None:
        for command in self.walk_app_commands():
            if isinstance(command, app_commands.Command) and command.get_parameter("battle"):
                command.autocomplete("battle")(Feature.battle_choices)
