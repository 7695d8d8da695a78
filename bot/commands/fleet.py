"""`/fleet`: the ways into the shipyard."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import discord
from discord import app_commands

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, Help, Suggester
from bot.commands.replies import text_box
from bot.commands.start_options import Points, Surcharge
from bot.display.message import Message
from bot.runtime.refusal import Refused
from bot.shipyard import browsing, builder, cards, designer, editing, finding, importing, routes, sharing
from bot.shipyard.library import Library

COMMANDS = Commands(app_commands.Group(name="fleet", description="Design ships, build fleets and keep them"))


def _from_library(choices: Callable[..., list[tuple[str, str]]], **which: bool) -> Suggester:
    return lambda caller, typed: caller.ask_library(partial(choices, typed=typed, **which))


_NAME = "A design or fleet"
_DESIGNS = _from_library(finding.choices, stock=True, fleets=False)
_Anything = Annotated[str, Help(_NAME, _from_library(finding.choices, stock=True))]
_Own = Annotated[str, Help(_NAME, _from_library(finding.choices, stock=False))]
_Shared = Annotated[str, Help(_NAME, _from_library(sharing.choices))]
_Start = Annotated[str | None, Help("A design to start from", _DESIGNS)]


@COMMANDS.slash(
    "import",
    "Bring ships from a file or a list; with nothing, opens a box to paste in",
    defers=False,
    file="One ship, a fleet, or a list of fleets",
    text="The same, pasted",
)
async def bring(caller: Caller, file: discord.Attachment | None = None, text: str | None = None) -> Answer:
    if not file and not text:
        return text_box("Import ships", routes.SubmitDesign(editing.NEW), "Paste a design, a list or a file", "")
    await caller.defer()
    texts = [await caller.read_upload(file)] if file else []
    texts += [text] if text else []
    return await caller.edit_library(partial(importing.import_fleets, texts=texts))


@COMMANDS.slash("list", "Browse your fleets and designs, this server's, and the catalogue")
async def overview(caller: Caller) -> Answer:
    return await caller.ask_library(browsing.overview)


@COMMANDS.slash("show", "A design's bill and status display, or a fleet's ships")
async def show(caller: Caller, name: _Anything) -> Answer:
    return await caller.ask_library(partial(cards.show, name=name))


@COMMANDS.slash("edit", "Change a design as text; a new name or a stock design makes a copy", defers=False)
async def edit(caller: Caller, name: Annotated[str, Help("A design", _DESIGNS)]) -> Answer:
    return design_box(*await caller.ask_library(partial(editing.box, name=name)))


def design_box(route: routes.SubmitDesign, text: str) -> Answer:
    if route.opened == editing.NEW:
        return text_box("Import ships", route, "Your ships", text)
    return text_box("Edit a design", route, "The design (a new name saves a copy)", text)


@COMMANDS.slash(
    "new",
    "Design a ship by tapping, or open a design to change it",
    name="What to call it, or an unsaved one to carry on with",
)
async def new(caller: Caller, name: str | None = None, design: _Start = None) -> Answer:
    return await caller.edit_library(partial(designer.begin, name=name, start=design))


@COMMANDS.slash("copy", "Copy a design or fleet into your library", called="What to call the copy")
async def copy(caller: Caller, name: _Anything, called: str | None = None) -> Answer:
    return await caller.edit_library(partial(cards.copy, name=name, called=called))


async def _edit_shared(caller: Caller, edit: Callable[[Library, Library], Message]) -> Answer:
    if not caller.guild:
        raise Refused("A shared library belongs to a server. Use this command there.")
    return await caller.services.libraries.edit_shared(caller.user, edit, caller.managed_server().id)


@COMMANDS.slash("share", "Let everyone in this server use a design or fleet of yours (needs Manage Server)")
async def share(caller: Caller, name: _Own) -> Answer:
    return await _edit_shared(caller, partial(sharing.share, name=name))


@COMMANDS.slash("withdraw", "Take a design or fleet out of this server's library (needs Manage Server)")
async def withdraw(caller: Caller, name: _Shared) -> Answer:
    return await _edit_shared(caller, partial(sharing.withdraw, name=name))


@COMMANDS.slash("export", "A design or fleet as a file")
async def export(caller: Caller, name: _Anything) -> Answer:
    return await caller.ask_library(partial(cards.export, name=name))


@COMMANDS.slash("delete", "Remove a design or fleet from your library")
async def delete(caller: Caller, name: _Own) -> Answer:
    return await caller.ask_library(partial(cards.confirm_delete, name=name))


@COMMANDS.slash(
    "build",
    "Pick ships up to a points limit",
    points="The limit; 600 unless you say",
    name="What to call the fleet, or one of yours to carry on with",
    fighter_surcharge="For each fighter; 2 unless you say",
)
async def build(
    caller: Caller, points: Points | None = None, name: str | None = None, fighter_surcharge: Surcharge | None = None
) -> Answer:
    return await caller.edit_library(partial(builder.begin, name=name, limit=points, surcharge=fighter_surcharge))
