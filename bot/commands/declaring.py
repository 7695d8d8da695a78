"""Makes slash commands and the handlers of buttons out of functions that take a `Caller` and give an answer."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import is_dataclass
from inspect import Parameter
from itertools import islice
from typing import Annotated, NamedTuple, TypeVar, get_args, get_origin

from discord import app_commands

from bot.commands.caller import Answer, Caller
from bot.commands.client import Interaction, server_lacks_the_bot
from bot.commands.replies import explain, reply
from bot.display.message import MENU_SIZE
from bot.display.routes import Route
from bot.display.text.markup import well_formed
from bot.runtime.workers import Overloaded
from rules.basics.errors import InputError

Handler = Callable[..., Awaitable[Answer]]
Suggester = Callable[[Caller, str], Awaitable[Iterable[tuple[str, str]]]]
"""From what has been typed so far, to each choice's label and value."""
H = TypeVar("H", bound=Handler)
R = TypeVar("R", bound=Route)
_OnPress = Callable[[Caller, R], Awaitable[Answer]]

LABEL_LIMIT = 100
SERVER_INSTALL = app_commands.AppInstallationType(guild=True, user=False)
"""For a command that is no use to someone who has installed the bot for themselves alone."""


class Help(NamedTuple):
    """Of a command's option, as in `Annotated[str, Help("The side to play")]`."""

    description: str
    suggest: Suggester | None = None


def _parameters(function: Callable[..., object]) -> dict[str, Parameter]:
    found = inspect.signature(function).parameters
    return {name: one.replace(kind=Parameter.KEYWORD_ONLY) for name, one in found.items() if name != "caller"}


def _autocomplete(suggest: Suggester) -> "app_commands.commands.AutocompleteCallback[app_commands.Group, str]":
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if server_lacks_the_bot(interaction):
            return []
        try:
            choices = islice(await suggest(Caller(interaction), typed), MENU_SIZE)
        except (InputError, Overloaded):
            return []
        return [app_commands.Choice(name=well_formed(label[:LABEL_LIMIT]), value=value) for label, value in choices]

    return complete


def _describe(callback: Callable[..., object], options: list[Parameter], descriptions: dict[str, str]) -> None:
    """discord.py reads a command's options from its callback's signature."""
    signature = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
    for option in options:
        kind = option.annotation
        if get_origin(kind) is Annotated:
            kind, about = get_args(kind)
            descriptions = {option.name: about.description} | descriptions
            if about.suggest:
                app_commands.autocomplete(**{option.name: _autocomplete(about.suggest)})(callback)
        signature.append(option.replace(annotation=kind))
    callback.__dict__["__signature__"] = inspect.Signature(signature)
    app_commands.describe(**descriptions)(callback)


class Commands:
    """Slash commands, under a group or each by itself."""

    def __init__(self, group: app_commands.Group | None = None) -> None:
        self._group = group
        self.top_level: list[app_commands.Group | app_commands.Command[app_commands.Group, ..., None]]
        self.top_level = [group] if group else []

    def slash(
        self,
        name: str,
        description: str,
        /,
        *,
        defers: bool = True,
        order: str = "",
        needs_a_server: bool = False,
        **descriptions: str,
    ) -> Callable[[H], H]:
        """Each parameter after the caller is an option, or a dataclass of options.

        `order` names those that are offered, if not all as they come. `descriptions` outrank an option's own `Help`.
        A command that may answer with a box cannot be deferred beforehand.
        """

        def declare(handle: H) -> H:
            options = _parameters(handle)
            groups = {key: one for key, one in options.items() if is_dataclass(one.annotation)}
            members = {key: _parameters(options.pop(key).annotation) for key in groups}
            for group_options in members.values():
                options |= group_options

            async def callback(interaction: Interaction, **given: object) -> None:
                for key, group in groups.items():
                    given[key] = group.annotation(**{one: given.pop(one) for one in members[key] if one in given})
                caller = Caller(interaction)
                if defers:
                    await caller.defer()
                try:
                    await caller.send(await handle(caller, **given))
                except (InputError, Overloaded) as refusal:
                    # The demo shows whatever reaches the tree's error handler as a failure.
                    await reply(interaction, explain(refusal))

            _describe(callback, [options[key] for key in order.split() or options], descriptions)
            add = self._group.add_command if self._group else self.top_level.append
            installs = SERVER_INSTALL if needs_a_server else None
            add(app_commands.Command(name=name, description=description, callback=callback, allowed_installs=installs))
            return handle

        return declare


def undeferred(kind: type[R], handle: _OnPress[R]) -> tuple[type[Route], Handler]:
    """A button, menu or box whose handler gives a box, or else defers as it sees fit."""
    return kind, handle


def answered(kind: type[R], handle: _OnPress[R], in_place: bool = False) -> tuple[type[Route], Handler]:
    """One whose answer is a new message."""

    async def deferring(caller: Caller, route: R) -> Answer:
        await caller.defer(in_place)
        return await handle(caller, route)

    return kind, deferring


def redrawn(kind: type[R], handle: _OnPress[R]) -> tuple[type[Route], Handler]:
    """One whose answer takes the place of the message that was pressed."""
    return answered(kind, handle, in_place=True)
