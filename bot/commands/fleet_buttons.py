"""The shipyard's buttons, menus and boxes. Each works on the library of whoever pressed it."""

from functools import partial

import discord

from bot.commands.base import routed, submitted
from bot.commands.replies import BOX_FIELD, defer, explain, replace_message, reply
from bot.commands.yard import YardFeature
from bot.display.message import Message, Upload
from bot.matches.actions import lobby
from bot.shipyard import browsing, builder, cards, designer, editing, refitting, routes
from rules.basics.text import encodable


class FleetButtons(YardFeature):
    @routed(routes.Browse)
    async def browse(self, interaction: discord.Interaction, route: routes.Browse) -> None:
        value = submitted(interaction)
        match route.step:
            case "home":
                await self.show_look(interaction, browsing.overview, True)
            case "shelf":
                await self.show_look(interaction, partial(browsing.shelf, key=value), True)
            case "item":
                await self.show_look(interaction, partial(cards.show_pressed, value=value), True)
            case "resume":
                await self.show_look(interaction, partial(browsing.resume, value=value), True)
            case "design":
                await self.show_change(interaction, partial(designer.begin, name=None, start=None), True)
            case "build":
                await self.show_change(interaction, partial(builder.begin, name=None, limit=None, surcharge=None), True)

    @routed(routes.Item)
    async def item(self, interaction: discord.Interaction, route: routes.Item) -> None:
        match route.verb:
            case "open":
                await self.show_change(interaction, partial(browsing.open_item, value=route.value), True)
            case "copy":
                await self.show_change(interaction, partial(cards.copy_pressed, value=route.value), True)
            case "delete":
                await self.show_look(interaction, partial(cards.confirm_delete_pressed, value=route.value), True)
            case "text":
                await self.ask_text(interaction, partial(editing.box_pressed, value=route.value))
            case "rename":
                await self.ask_name(interaction, partial(cards.name_box, value=route.value))

    @routed(routes.RenameFleet)
    async def rename_fleet(self, interaction: discord.Interaction, route: routes.RenameFleet) -> None:
        deed = partial(cards.rename_fleet, value=route.value, name=submitted(interaction))
        await self.show_change(interaction, deed, True)

    @routed(routes.Scrap)
    async def scrap(self, interaction: discord.Interaction, route: routes.Scrap) -> None:
        await self.show_change(interaction, partial(cards.delete, mark=route.fingerprint), True)

    @routed(routes.Refit)
    async def refit(self, interaction: discord.Interaction, route: routes.Refit) -> None:
        await self.show_change(interaction, partial(refitting.accept, key=route.offer))

    @routed(routes.SubmitDesign)
    async def edited(self, interaction: discord.Interaction, route: routes.SubmitDesign) -> None:
        text = encodable(submitted(interaction))
        await defer(interaction)
        try:
            answer = await self.change(interaction, partial(editing.submit, box=route, text=text))
        except Exception as error:
            answer = await self._hand_back(interaction, route, text, f"Not saved. {explain(error)}")
        await reply(interaction, answer)

    async def _hand_back(
        self, interaction: discord.Interaction, box: routes.SubmitDesign, text: str, why: str
    ) -> Message:
        """The box has closed, so what was typed must come back, whatever went wrong."""
        if not text:
            return Message(why)
        file = Upload("unsaved.txt", text.encode())
        try:
            again = await self.change(interaction, partial(editing.keep_slip, box=box, text=text))
        except Exception:
            return Message(why, upload=file)
        # A text that fills several fields may not split into as few again.
        return Message(why, [[again.button("Fix it", "primary")]], upload=file if len(text) > BOX_FIELD else None)

    @routed(routes.Retype)
    async def retype(self, interaction: discord.Interaction, route: routes.Retype) -> None:
        await self.ask_text(interaction, partial(editing.box_again, key=route.slip))

    @routed(routes.Shape)
    async def shape(self, interaction: discord.Interaction, route: routes.Shape) -> None:
        if route.verb == "name":
            await self.ask_name(interaction, partial(designer.name_box, number=route.sketch))
            return
        value = submitted(interaction) or route.value
        await self.show_change(interaction, partial(designer.step, route=route, value=value), True)

    @routed(routes.NameSketch)
    async def name_sketch(self, interaction: discord.Interaction, route: routes.NameSketch) -> None:
        deed = partial(designer.rename, number=route.sketch, name=submitted(interaction))
        await self.show_change(interaction, deed, True)

    @routed(routes.Build)
    async def build(self, interaction: discord.Interaction, route: routes.Build) -> None:
        value = submitted(interaction) or route.value
        if route.step == "name":
            await self.ask_name(interaction, partial(builder.name_box, number=route.draft, ship=value))
        elif route.step == "save":
            await defer(interaction, in_place=True)
            built = await self.change(interaction, partial(builder.save, number=route.draft))
            await replace_message(interaction, built.answer)
            if built.battle:
                await self.do(interaction, built.battle, partial(lobby.choose_fleet, designs=built.ships))
        else:
            deed = partial(builder.step, number=route.draft, verb=route.step, value=value)
            await self.show_change(interaction, deed, True)

    @routed(routes.NameInBuilder)
    async def name_in_builder(self, interaction: discord.Interaction, route: routes.NameInBuilder) -> None:
        deed = partial(builder.rename, number=route.draft, ship=route.ship, name=submitted(interaction))
        await self.show_change(interaction, deed, True)
