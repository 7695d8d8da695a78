"""The shipyard's buttons, menus and boxes. Each works on the library of whoever pressed it."""

from functools import partial

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import answered, redrawn, undeferred
from bot.commands.fleet import design_box
from bot.commands.replies import BOX_FIELD, explain, name_box
from bot.display.message import Message, Upload
from bot.matches.actions import lobby
from bot.shipyard import browsing, builder, cards, designer, editing, enlarging, routes
from rules.basics.text import encodable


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
        return design_box(*await caller.ask_library(partial(editing.box_pressed, value=route.value)))
    if route.verb == "rename":
        return name_box(await caller.ask_library(partial(cards.name_box, value=route.value)))
    await caller.defer(in_place=True)
    match route.verb:
        case "open":
            return await caller.edit_library(partial(browsing.open_item, value=route.value))
        case "copy":
            return await caller.edit_library(partial(cards.copy_pressed, value=route.value))
        case "delete":
            return await caller.ask_library(partial(cards.confirm_delete_pressed, value=route.value))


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
    return design_box(*await caller.ask_library(partial(editing.box_again, key=route.slip)))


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
    built = await caller.edit_library(partial(builder.save, number=route.draft))
    if not built.battle:
        return built.answer
    await caller.send(built.answer)
    await caller.defer()
    return await caller.do(built.battle, partial(lobby.choose_fleet, designs=built.ships))


async def _rename_fleet(caller: Caller, route: routes.RenameFleet) -> Answer:
    return await caller.edit_library(partial(cards.rename_fleet, value=route.value, name=caller.submitted))


async def _name_sketch(caller: Caller, route: routes.NameSketch) -> Answer:
    return await caller.edit_library(partial(designer.rename, number=route.sketch, name=caller.submitted))


async def _name_in_builder(caller: Caller, route: routes.NameInBuilder) -> Answer:
    rename = partial(builder.rename, number=route.draft, ship=route.ship, name=caller.submitted)
    return await caller.edit_library(rename)


BUTTONS = (
    redrawn(routes.Browse, _browse),
    undeferred(routes.Item, _item),
    redrawn(routes.Scrap, lambda caller, route: caller.edit_library(partial(cards.delete, mark=route.fingerprint))),
    answered(routes.Enlarge, lambda caller, route: caller.edit_library(partial(enlarging.accept, key=route.offer))),
    answered(routes.SubmitDesign, _submit_design),
    undeferred(routes.Retype, _retype),
    undeferred(routes.Shape, _shape),
    undeferred(routes.Build, _build),
    redrawn(routes.RenameFleet, _rename_fleet),
    redrawn(routes.NameSketch, _name_sketch),
    redrawn(routes.NameInBuilder, _name_in_builder),
)
