"""The buttons that choose a fleet for a battle."""

from functools import partial

import discord

from bot.commands.base import routed, submitted
from bot.commands.replies import defer
from bot.commands.yard import YardFeature
from bot.display import routes
from bot.matches.actions import lobby
from bot.matches.messages import survivors
from bot.shipyard import builder, importing, picking


class FleetForBattle(YardFeature):
    @routed(routes.PickFleet)
    async def pick(self, interaction: discord.Interaction, route: routes.PickFleet) -> None:
        await defer(interaction)
        terms = await self.ask(interaction, route.battle, lobby.fleet_terms)
        await self.show_look(interaction, partial(picking.picker, battle=route.battle, terms=terms))

    @routed(routes.BuildForBattle)
    async def build(self, interaction: discord.Interaction, route: routes.BuildForBattle) -> None:
        await defer(interaction, in_place=True)
        terms = await self.ask(interaction, route.battle, lobby.fleet_terms)
        await self.show_change(interaction, partial(builder.begin_for_battle, battle=route.battle, terms=terms), True)

    @routed(routes.FieldFleet)
    async def field(self, interaction: discord.Interaction, route: routes.FieldFleet) -> None:
        await defer(interaction)
        ships = await self.look(interaction, partial(picking.picked, mark=submitted(interaction)))
        await self.do(interaction, route.battle, partial(lobby.choose_fleet, designs=ships))

    @routed(routes.KeepSurvivors)
    async def keep_survivors(self, interaction: discord.Interaction, route: routes.KeepSurvivors) -> None:
        await defer(interaction)
        file = await self.ask(interaction, route.battle, survivors.fleet_file)
        await self.show_change(interaction, partial(importing.import_fleets, texts=[file]))

    @routed(routes.PickForMe)
    async def quick(self, interaction: discord.Interaction, route: routes.PickForMe) -> None:
        await self.do(interaction, route.battle, partial(lobby.draw_fleet, attempt=interaction.id))
