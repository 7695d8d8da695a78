"""`/fleet`: the player's library, and choosing a fleet for a battle."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.base import Feature, as_choices, routed, submitted
from bot.commands.replies import defer, explain, open_box, replace_message, reply
from bot.display import routes
from bot.display.message import Message, Upload
from bot.matches.actions import lobby
from bot.shipyard import browsing, builder, editing, finding, importing, refitting
from bot.shipyard.library import Library
from rules.basics.text import encodable
from rules.pickup import LEAST_POINTS, MOST_POINTS, FleetTerms

T = TypeVar("T")
_NAME = "A design or fleet"


class FleetCommands(Feature):
    group = app_commands.Group(name="fleet", description="Your private library of ships and fleets")

    async def _look(self, interaction: discord.Interaction, question: Callable[[Library], T]) -> T:
        return await self.services.libraries.look(interaction.user.id, question)

    async def _show(self, interaction: discord.Interaction, question: Callable[[Library], Message]) -> None:
        await defer(interaction)
        await reply(interaction, await self._look(interaction, question))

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
            await open_box(
                interaction, "Import ships", routes.SubmitDesign(editing.NEW), "Paste TOML or ftShipBuilder JSON", ""
            )
            return
        await defer(interaction)
        texts = [await self.uploads.text_of(interaction.user.id, file)] if file else []
        texts += [importing.pasted(text)] if text else []
        await self._edit(interaction, partial(importing.import_fleets, texts=texts))

    @routed(routes.Refit)
    async def refit(self, interaction: discord.Interaction, route: routes.Refit) -> None:
        await self._edit(interaction, partial(refitting.accept, key=route.offer))

    @group.command(name="list", description="Your fleets and designs, and the catalogue")
    async def overview(self, interaction: discord.Interaction) -> None:
        await self._show(interaction, browsing.overview)

    @group.command(name="show", description="A design's bill and status display, or a fleet's ships")
    @app_commands.describe(name=_NAME)
    async def display(self, interaction: discord.Interaction, name: str) -> None:
        await self._show(interaction, partial(browsing.show, name=name))

    @group.command(description="Change a design as text; a new name or a stock design makes a copy")
    @app_commands.describe(name="A design")
    async def edit(self, interaction: discord.Interaction, name: str) -> None:
        route, text = await self._look(interaction, partial(editing.box, name=name))
        await open_box(interaction, "Edit a design", route, "The design (a new name saves a copy)", text)

    @routed(routes.SubmitDesign)
    async def edited(self, interaction: discord.Interaction, route: routes.SubmitDesign) -> None:
        text = encodable(submitted(interaction))
        await defer(interaction)
        try:
            answer = await self.services.libraries.edit(
                interaction.user.id, partial(editing.save, opened=route.opened, text=text)
            )
        except Exception as error:
            # The box has closed, so hand back what was typed, whatever went wrong.
            typed = Upload("unsaved.txt", text.encode()) if text else None
            answer = Message(f"Not saved. {explain(error)}", upload=typed)
        await reply(interaction, answer)

    @group.command(description="A design or fleet as a file")
    @app_commands.describe(name=_NAME)
    async def export(self, interaction: discord.Interaction, name: str) -> None:
        await self._show(interaction, partial(browsing.export, name=name))

    @group.command(description="Remove a design or fleet from your library")
    @app_commands.describe(name=_NAME)
    async def delete(self, interaction: discord.Interaction, name: str) -> None:
        await self._show(interaction, partial(browsing.confirm_delete, name=name))

    @routed(routes.Scrap)
    async def scrap(self, interaction: discord.Interaction, route: routes.Scrap) -> None:
        await self._edit(interaction, partial(browsing.delete, mark=route.fingerprint), in_place=True)

    @display.autocomplete("name")
    @export.autocomplete("name")
    async def _anything(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(await self._look(interaction, partial(finding.choices, typed=typed, stock=True)))

    @edit.autocomplete("name")
    async def _designs(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(
            await self._look(interaction, partial(finding.choices, typed=typed, stock=True, fleets=False))
        )

    @delete.autocomplete("name")
    async def _own(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return as_choices(await self._look(interaction, partial(finding.choices, typed=typed, stock=False)))

    @group.command(description="Pick ships up to a points limit")
    @app_commands.describe(
        points="The limit; 600 unless you say",
        name="What to call the fleet, or an unsaved one to carry on",
        fighter_surcharge="For each fighter; 2 unless you say",
    )
    async def build(
        self,
        interaction: discord.Interaction,
        points: Range[int, LEAST_POINTS, MOST_POINTS] | None = None,
        name: str | None = None,
        fighter_surcharge: Range[int, 0, 20] | None = None,
    ) -> None:
        await self._edit(interaction, partial(builder.begin, name=name, limit=points, surcharge=fighter_surcharge))

    @routed(routes.Build)
    async def build_step(self, interaction: discord.Interaction, route: routes.Build) -> None:
        if route.step != "save":
            await self._edit(
                interaction,
                partial(builder.step, number=route.draft, verb=route.step, value=submitted(interaction)),
                True,
            )
            return
        await defer(interaction, in_place=True)
        built = await self.services.libraries.edit(interaction.user.id, partial(builder.save, number=route.draft))
        await replace_message(interaction, built.answer)
        if built.battle:
            await self.do(interaction, built.battle, partial(lobby.choose_fleet, designs=built.ships))

    async def _terms(self, interaction: discord.Interaction, battle: int) -> FleetTerms:
        return await self.ask(interaction, battle, lobby.fleet_terms)

    @routed(routes.PickFleet)
    async def pick(self, interaction: discord.Interaction, route: routes.PickFleet) -> None:
        await defer(interaction)
        terms = await self._terms(interaction, route.battle)
        await reply(
            interaction, await self._look(interaction, partial(builder.picker, battle=route.battle, **terms._asdict()))
        )

    @routed(routes.BuildForBattle)
    async def build_for_battle(self, interaction: discord.Interaction, route: routes.BuildForBattle) -> None:
        await defer(interaction, in_place=True)
        terms = await self._terms(interaction, route.battle)
        await self._edit(interaction, partial(builder.begin_for_battle, battle=route.battle, terms=terms), True)

    @routed(routes.FieldFleet)
    async def field(self, interaction: discord.Interaction, route: routes.FieldFleet) -> None:
        await defer(interaction)
        ships = await self._look(interaction, partial(builder.picked, mark=submitted(interaction)))
        await self.do(interaction, route.battle, partial(lobby.choose_fleet, designs=ships))

    @routed(routes.PickForMe)
    async def quick(self, interaction: discord.Interaction, route: routes.PickForMe) -> None:
        await self.do(interaction, route.battle, partial(lobby.draw_fleet, attempt=interaction.id))
