"""`/fleet`: the player's library, and choosing a fleet for a battle."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.base import Feature, as_choices, routed, submitted
from bot.commands.replies import defer, explain, open_box, replace_message, reply
from bot.display.message import Message, Upload, route
from bot.display.text.markup import escape
from bot.matches.actions import lobby
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.shipyard import browsing, builder, importing
from bot.shipyard.library import Library, SavedFleet, fingerprint
from rules.basics.errors import InputError
from rules.designs.design import Design
from rules.files.design_file import read_name, write_design
from rules.pickup import DEFAULT_SURCHARGE, LEAST_POINTS, MOST_POINTS, cost

_NAME = "A design or fleet"


class FleetCommands(Feature):
    group = app_commands.Group(name="fleet", description="Your private library of ships and fleets")

    async def _library(self, interaction: discord.Interaction) -> Library:
        return await self.services.libraries.read(interaction.user.id)

    async def _edit(
        self, interaction: discord.Interaction, deed: Callable[[Library], Message], in_place: bool = False
    ) -> None:
        await defer(interaction, in_place)
        await (replace_message if in_place else reply)(
            interaction, await self.services.libraries.edit(interaction.user.id, deed)
        )

    @group.command(
        name="import",
        description="Bring ships from a TOML or ftShipBuilder file; with nothing, opens a box to paste in",
    )
    @app_commands.describe(file="One ship, a fleet, or a list of fleets", text="The same, pasted")
    async def bring(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None, text: str | None = None
    ) -> None:
        if not file and not text:
            await open_box(interaction, "Import ships", route("design", "new"), "Paste TOML or ftShipBuilder JSON", "")
            return
        await defer(interaction)
        texts = [await self.uploads.text_of(interaction.user.id, file)] if file else []
        texts += [importing.pasted(text)] if text else []
        await self._edit(interaction, partial(importing.import_fleets, texts=texts))

    @routed("refit")
    async def refit(self, interaction: discord.Interaction) -> None:
        await self._edit(interaction, importing.refit_offered)

    @group.command(name="list", description="Your fleets and designs, and the catalogue")
    async def overview(self, interaction: discord.Interaction) -> None:
        await defer(interaction)
        await reply(interaction, browsing.overview(await self._library(interaction)))

    @group.command(description="A design's bill and status display, or a fleet's ships")
    @app_commands.describe(name=_NAME)
    async def show(self, interaction: discord.Interaction, name: str) -> None:
        await defer(interaction)
        await reply(interaction, browsing.show(browsing.find(await self._library(interaction), name, stock=True)))

    @group.command(description="Change a design as text; a stock design becomes your own copy")
    @app_commands.describe(name="A design")
    async def edit(self, interaction: discord.Interaction, name: str) -> None:
        design = browsing.find(await self._library(interaction), name, stock=True, fleets=False)
        assert isinstance(design, Design)
        await open_box(
            interaction, "Edit a design", route("design", fingerprint(design)), "The design", write_design(design)
        )

    @routed("design")
    async def edited(self, interaction: discord.Interaction, opened: str) -> None:
        text = submitted(interaction)
        try:
            await self._edit(interaction, partial(importing.save_edit, opened=opened, text=text))
        except InputError as error:
            # The box has closed, so hand back what was typed.
            typed = Upload("unsaved.txt", text.encode()) if text else None
            await reply(interaction, Message(f"Not saved. {explain(error)}", upload=typed))

    @group.command(description="A design or fleet as a file")
    @app_commands.describe(name=_NAME)
    async def export(self, interaction: discord.Interaction, name: str) -> None:
        await defer(interaction)
        await reply(interaction, browsing.export(browsing.find(await self._library(interaction), name, stock=True)))

    @group.command(description="Remove a design or fleet from your library")
    @app_commands.describe(name=_NAME)
    async def delete(self, interaction: discord.Interaction, name: str) -> None:
        await defer(interaction)
        await reply(
            interaction, browsing.confirm_delete(browsing.find(await self._library(interaction), name, stock=False))
        )

    @routed("scrap")
    async def scrap(self, interaction: discord.Interaction, mark: str) -> None:
        await self._edit(interaction, partial(browsing.delete, mark=mark), in_place=True)

    @show.autocomplete("name")
    @export.autocomplete("name")
    async def _anything(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(browsing.choices(await self._library(interaction), typed, stock=True))

    @edit.autocomplete("name")
    async def _designs(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(browsing.choices(await self._library(interaction), typed, stock=True, fleets=False))

    @delete.autocomplete("name")
    async def _own(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(browsing.choices(await self._library(interaction), typed, stock=False))

    @group.command(description="Pick ships up to a points limit")
    @app_commands.describe(
        points="The limit", name="What to call the fleet", fighter_surcharge="For each fighter; 2 unless you say"
    )
    async def build(
        self,
        interaction: discord.Interaction,
        points: Range[int, LEAST_POINTS, MOST_POINTS] = 600,
        name: str | None = None,
        fighter_surcharge: Range[int, 0, 20] = DEFAULT_SURCHARGE,
    ) -> None:
        title = read_name(name or f"{points}-point fleet", "fleet")
        await self._edit(interaction, partial(builder.begin, name=title, limit=points, surcharge=fighter_surcharge))

    @routed("build")
    async def build_step(self, interaction: discord.Interaction, number: str, verb: str) -> None:
        if verb != "save":
            await self._edit(
                interaction, partial(builder.step, number=int(number), verb=verb, value=submitted(interaction)), True
            )
            return
        await defer(interaction, in_place=True)
        fleet, battle = await self.services.libraries.edit(
            interaction.user.id, partial(builder.save, number=int(number))
        )
        await replace_message(interaction, f"Saved **{escape(fleet.name)}**, {cost(fleet.ships, 0)} points.")
        if battle:
            await self.do(interaction, battle, partial(lobby.choose_fleet, designs=fleet.ships))

    async def _lobby(self, interaction: discord.Interaction, battle: str) -> Match:
        match = await self.battles.read(int(battle))
        lobby.waiting_room(match)
        match.player(interaction.user.id)
        return match

    @routed("fleets")
    async def pick(self, interaction: discord.Interaction, battle: str) -> None:
        await defer(interaction)
        match = await self._lobby(interaction, battle)
        library, terms = await self._library(interaction), match.terms
        await reply(
            interaction, builder.picker(library, match.id, terms.points, terms.surcharge, lobby.allows_cloaks(match))
        )

    @routed("builder")
    async def build_for_battle(self, interaction: discord.Interaction, battle: str) -> None:
        await defer(interaction, in_place=True)
        match = await self._lobby(interaction, battle)
        terms = (match.terms.points, match.terms.surcharge, lobby.allows_cloaks(match), match.id)
        await self._edit(
            interaction, lambda library: builder.begin(library, f"Fleet for battle {match.id}", *terms), True
        )

    @routed("field")
    async def field(self, interaction: discord.Interaction, battle: str, _page: str) -> None:
        await defer(interaction)
        fleet = browsing.find(await self._library(interaction), submitted(interaction), stock=False)
        ships = fleet.ships if isinstance(fleet, SavedFleet) else [fleet]
        await self.do(interaction, int(battle), partial(lobby.choose_fleet, designs=ships))

    @routed("quick")
    async def quick(self, interaction: discord.Interaction, battle: str) -> None:
        def choose(change: Change, user: int) -> str:
            return lobby.choose_fleet(change, user, lobby.drawn_fleet(change.match, f"quick/{interaction.id}"))

        await self.do(interaction, int(battle), choose)
