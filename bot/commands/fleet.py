"""`/fleet`, and the shipyard's buttons, menus and boxes. Each works on the library of whoever used it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import discord
from discord import app_commands

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import Commands, Handler, Help, Suggester, answered, redrawn, undeferred
from bot.commands.options import Points, Surcharge
from bot.commands.replies import BOX_FIELD, explain, name_box, text_box
from bot.display.message import Message, Upload
from bot.leagues import access, entering
from bot.matches.actions import lobby
from bot.matches.messages import lookups
from bot.runtime.refusal import Refused
from bot.shipyard import browsing, builder, cards, designer, editing, importing, routes, shelves
from bot.shipyard.library import Library
from rules.basics.errors import InputError
from rules.basics.text import encodable
from rules.pickup import FleetTerms

COMMANDS = Commands(app_commands.Group(name="fleet", description="Design ships, build fleets and keep them"))


def _from_library(choices: Callable[..., list[tuple[str, str]]], **which: bool) -> Suggester:
    return lambda caller, typed: caller.ask_library(partial(choices, typed=typed, **which))


_NAME = "A design or fleet"
_DESIGNS = _from_library(shelves.choices, stock=True, fleets=False)
_Anything = Annotated[str, Help(_NAME, _from_library(shelves.choices, stock=True))]
_Own = Annotated[str, Help(_NAME, _from_library(shelves.choices, stock=False))]
_Shared = Annotated[str, Help(_NAME, _from_library(cards.shared_choices))]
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
    return _design_box(*await caller.ask_library(partial(editing.box, name=name)))


def _design_box(route: routes.SubmitDesign, text: str) -> Answer:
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
    return await _edit_shared(caller, partial(cards.share, name=name))


@COMMANDS.slash("withdraw", "Take a design or fleet out of this server's library (needs Manage Server)")
async def withdraw(caller: Caller, name: _Shared) -> Answer:
    return await _edit_shared(caller, partial(cards.withdraw, name=name))


@COMMANDS.slash("export", "A design or fleet as a file")
async def export(caller: Caller, name: _Anything) -> Answer:
    return await caller.ask_library(partial(cards.export, name=name))


@COMMANDS.slash("delete", "Remove a design or fleet from your library")
async def delete(caller: Caller, name: _Own) -> Answer:
    return await caller.ask_library(partial(cards.ask_to_delete, name=name))


@COMMANDS.slash(
    "build",
    "Pick ships up to a points limit",
    points="The limit; 600 unless you say",
    name="What to call the fleet, or one of yours to carry on with",
    fighter_surcharge="For each fighter; unless you say, 2, or 0 where this server plays the standard turn",
)
async def build(
    caller: Caller, points: Points | None = None, name: str | None = None, fighter_surcharge: Surcharge | None = None
) -> Answer:
    return await caller.edit_library(partial(builder.begin, name=name, limit=points, surcharge=fighter_surcharge))


async def _browse(caller: Caller, route: routes.Browse) -> Answer:
    match route.step:
        case "home":
            return await caller.ask_library(browsing.overview)
        case "shelf":
            return await caller.ask_library(partial(browsing.shelf, key=caller.submitted))
        case "item":
            return await caller.ask_library(partial(cards.show_pressed, value=caller.submitted))
        case "resume":
            return await caller.ask_library(partial(browsing.resume, value=caller.submitted))
        case "design":
            return await caller.edit_library(partial(designer.begin, name=None, start=None))
        case "build":
            return await caller.edit_library(partial(builder.begin, name=None, limit=None, surcharge=None))


async def _item(caller: Caller, route: routes.Item) -> Answer:
    if route.verb == "text":
        return _design_box(*await caller.ask_library(partial(editing.box_pressed, value=route.value)))
    if route.verb == "rename":
        return name_box(await caller.ask_library(partial(cards.name_box, value=route.value)))
    await caller.defer(in_place=True)
    use = caller.ask_library if route.verb == "delete" else caller.edit_library
    return await use(partial(browsing.press, route=route))


async def _submit_design(caller: Caller, box: routes.SubmitDesign) -> Answer:
    """The box has closed, so what was typed must come back, whatever goes wrong."""
    text = encodable(caller.submitted)
    try:
        return await caller.edit_library(partial(editing.submit, box=box, text=text))
    except Exception as error:
        why = f"Not saved. {explain(error)}"
    if not text:
        return why
    file = Upload("unsaved.txt", text.encode())
    try:
        again = await caller.edit_library(partial(editing.keep_unsaved, box=box, text=text))
    except Exception:
        return Message(why, upload=file)
    # A text that fills several fields may not split into as few again.
    return Message(why, [[again.button("Fix it", "primary")]], upload=file if len(text) > BOX_FIELD else None)


async def _retype(caller: Caller, route: routes.Retype) -> Answer:
    return _design_box(*await caller.ask_library(partial(editing.box_again, key=route.slip)))


async def _shape(caller: Caller, route: routes.Shape) -> Answer:
    if route.verb == "name":
        return name_box(await caller.ask_library(partial(designer.name_box, number=route.sketch)))
    await caller.defer(in_place=True)
    return await caller.edit_library(partial(designer.step, route=route, value=caller.submitted or route.value))


async def _build(caller: Caller, route: routes.Build) -> Answer:
    value = caller.submitted or route.value
    if route.step == "name":
        return name_box(await caller.ask_library(partial(builder.name_box, number=route.draft, ship=value)))
    await caller.defer(in_place=True)
    if route.step != "save":
        return await caller.edit_library(partial(builder.step, number=route.draft, verb=route.step, value=value))
    terms = await _present_terms(caller, route.draft)
    answer, ships, purpose = await caller.edit_library(partial(builder.save, number=route.draft, terms=terms))
    if not purpose:
        return answer
    await caller.send(answer)
    await caller.defer()
    if purpose.kind == "league":
        return await caller.act_in_league(purpose.id, partial(entering.register, designs=ships))
    return await caller.do(purpose.id, partial(lobby.choose_fleet, designs=ships))


async def _present_terms(caller: Caller, draft: int) -> FleetTerms | None:
    """Of the battle or league that it is for. One that takes no more fleets must not stop it being saved."""
    purpose = await caller.ask_library(partial(builder.purpose_of, number=draft))
    if not purpose:
        return None
    try:
        if purpose.kind == "league":
            return await caller.ask_league(purpose.id, access.fleet_terms)
        return await caller.ask(purpose.id, lookups.fleet_terms)
    except InputError:
        return None


def _naming(rename: Callable[..., Message]) -> Handler:
    return lambda caller, box: caller.edit_library(partial(rename, box=box, name=caller.submitted))


BUTTONS = (
    redrawn(routes.Browse, _browse),
    undeferred(routes.Item, _item),
    redrawn(routes.Scrap, lambda caller, route: caller.edit_library(partial(cards.delete, mark=route.fingerprint))),
    answered(routes.Enlarge, lambda caller, route: caller.edit_library(partial(importing.enlarge, key=route.offer))),
    answered(routes.SubmitDesign, _submit_design),
    undeferred(routes.Retype, _retype),
    undeferred(routes.Shape, _shape),
    undeferred(routes.Build, _build),
    redrawn(routes.RenameItem, _naming(cards.rename)),
    redrawn(routes.NameSketch, _naming(designer.rename)),
    redrawn(routes.NameInBuilder, _naming(builder.rename)),
)
