"""What the shipyard's commands and buttons share."""

from collections.abc import Callable
from typing import TypeVar

import discord

from bot.commands.base import Feature
from bot.commands.replies import defer, open_box, replace_message, reply
from bot.display.message import Message
from bot.shipyard import editing, routes
from bot.shipyard.library import Library
from bot.shipyard.panels import NameBox

T = TypeVar("T")


class YardFeature(Feature):
    async def look(self, interaction: discord.Interaction, question: Callable[[Library], T]) -> T:
        return await self.services.libraries.look(interaction.user.id, question, interaction.guild_id)

    async def change(self, interaction: discord.Interaction, deed: Callable[[Library], T]) -> T:
        return await self.services.libraries.edit(interaction.user.id, deed, interaction.guild_id)

    async def show_look(
        self, interaction: discord.Interaction, question: Callable[[Library], Message], in_place: bool = False
    ) -> None:
        await defer(interaction, in_place)
        await (replace_message if in_place else reply)(interaction, await self.look(interaction, question))

    async def show_change(
        self, interaction: discord.Interaction, deed: Callable[[Library], Message], in_place: bool = False
    ) -> None:
        await defer(interaction, in_place)
        await (replace_message if in_place else reply)(interaction, await self.change(interaction, deed))

    async def ask_text(
        self, interaction: discord.Interaction, question: Callable[[Library], tuple[routes.SubmitDesign, str]]
    ) -> None:
        route, text = await self.look(interaction, question)
        if route.opened == editing.NEW:
            await open_box(interaction, "Import ships", route, "Your ships", text)
        else:
            await open_box(interaction, "Edit a design", route, "The design (a new name saves a copy)", text)

    async def ask_name(self, interaction: discord.Interaction, question: Callable[[Library], NameBox]) -> None:
        wanted = await self.look(interaction, question)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="text", default=wanted.name or None, required=wanted.required, max_length=wanted.longest
        )
        box = discord.ui.Modal(title=wanted.title[:45], custom_id=str(wanted.route))
        box.add_item(discord.ui.Label(text="Name" if wanted.required else "Name (blank for none)", component=field))
        # Stopped, so that discord.py keeps nothing: it is routed by its custom_id.
        box.stop()
        await interaction.response.send_modal(box)
