"""`/fleet`: the ways into the shipyard."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.base import as_choices, manages_server
from bot.commands.replies import defer, open_box, reply
from bot.commands.yard import YardFeature
from bot.display.message import Message
from bot.shipyard import browsing, builder, cards, designer, editing, finding, importing, routes, sharing
from bot.shipyard.library import Library
from rules.basics.errors import InputError
from rules.pickup import LEAST_POINTS, MOST_POINTS

_NAME = "A design or fleet"


class FleetCommands(YardFeature):
    group = app_commands.Group(name="fleet", description="Design ships, build fleets and keep them")

    @group.command(
        name="import",
        description="Bring ships from a file or a list; with nothing, opens a box to paste in",
    )
    @app_commands.describe(file="One ship, a fleet, or a list of fleets", text="The same, pasted")
    async def bring(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None, text: str | None = None
    ) -> None:
        if not file and not text:
            await open_box(
                interaction, "Import ships", routes.SubmitDesign(editing.NEW), "Paste a design, a list or a file", ""
            )
            return
        await defer(interaction)
        texts = [await self.uploads.text_of(interaction.user.id, file)] if file else []
        texts += [text] if text else []
        await self.show_change(interaction, partial(importing.import_fleets, texts=texts))

    @group.command(name="list", description="Browse your fleets and designs, this server's, and the catalogue")
    async def overview(self, interaction: discord.Interaction) -> None:
        await self.show_look(interaction, browsing.overview)

    @group.command(name="show", description="A design's bill and status display, or a fleet's ships")
    @app_commands.describe(name=_NAME)
    async def display(self, interaction: discord.Interaction, name: str) -> None:
        await self.show_look(interaction, partial(cards.show, name=name))

    @group.command(description="Change a design as text; a new name or a stock design makes a copy")
    @app_commands.describe(name="A design")
    async def edit(self, interaction: discord.Interaction, name: str) -> None:
        await self.ask_text(interaction, partial(editing.box, name=name))

    @group.command(description="Design a ship by tapping, or open a design to change it")
    @app_commands.describe(name="What to call it, or an unsaved one to carry on with", design="A design to start from")
    async def new(self, interaction: discord.Interaction, name: str | None = None, design: str | None = None) -> None:
        await self.show_change(interaction, partial(designer.begin, name=name, start=design))

    @group.command(description="Copy a design or fleet into your library")
    @app_commands.describe(name=_NAME, called="What to call the copy")
    async def copy(self, interaction: discord.Interaction, name: str, called: str | None = None) -> None:
        await self.show_change(interaction, partial(cards.copy, name=name, called=called))

    async def _manage(self, interaction: discord.Interaction, deed: Callable[[Library, Library], Message]) -> None:
        if not interaction.guild_id:
            raise InputError("A shared library belongs to a server. Use this command there.")
        if not manages_server(interaction):
            raise InputError("That needs the Manage Server permission.")
        await defer(interaction)
        await reply(
            interaction, await self.services.libraries.edit_shared(interaction.user.id, deed, interaction.guild_id)
        )

    @group.command(description="Let everyone in this server use a design or fleet of yours (needs Manage Server)")
    @app_commands.describe(name=_NAME)
    async def share(self, interaction: discord.Interaction, name: str) -> None:
        await self._manage(interaction, partial(sharing.share, name=name))

    @group.command(description="Take a design or fleet out of this server's library (needs Manage Server)")
    @app_commands.describe(name=_NAME)
    async def withdraw(self, interaction: discord.Interaction, name: str) -> None:
        await self._manage(interaction, partial(sharing.withdraw, name=name))

    @withdraw.autocomplete("name")
    async def _shared(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(await self.look(interaction, partial(sharing.choices, typed=typed)))

    @group.command(description="A design or fleet as a file")
    @app_commands.describe(name=_NAME)
    async def export(self, interaction: discord.Interaction, name: str) -> None:
        await self.show_look(interaction, partial(cards.export, name=name))

    @group.command(description="Remove a design or fleet from your library")
    @app_commands.describe(name=_NAME)
    async def delete(self, interaction: discord.Interaction, name: str) -> None:
        await self.show_look(interaction, partial(cards.confirm_delete, name=name))

    @display.autocomplete("name")
    @export.autocomplete("name")
    @copy.autocomplete("name")
    async def _anything(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(await self.look(interaction, partial(finding.choices, typed=typed, stock=True)))

    @edit.autocomplete("name")
    @new.autocomplete("design")
    async def _designs(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(await self.look(interaction, partial(finding.choices, typed=typed, stock=True, fleets=False)))

    @delete.autocomplete("name")
    @share.autocomplete("name")
    async def _own(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(await self.look(interaction, partial(finding.choices, typed=typed, stock=False)))

    @group.command(description="Pick ships up to a points limit")
    @app_commands.describe(
        points="The limit; 600 unless you say",
        name="What to call the fleet, or one of yours to carry on with",
        fighter_surcharge="For each fighter; 2 unless you say",
    )
    async def build(
        self,
        interaction: discord.Interaction,
        points: Range[int, LEAST_POINTS, MOST_POINTS] | None = None,
        name: str | None = None,
        fighter_surcharge: Range[int, 0, 20] | None = None,
    ) -> None:
        await self.show_change(
            interaction, partial(builder.begin, name=name, limit=points, surcharge=fighter_surcharge)
        )
