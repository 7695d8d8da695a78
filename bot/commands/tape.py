"""`/range`: the tape measure."""

from functools import partial

import discord
from discord import app_commands

from bot.commands.base import WHICH, Feature, as_choices, routed
from bot.commands.battle_option import BattleOption, battle_number
from bot.display import routes
from bot.matches.messages import measuring
from bot.runtime.workers import Overloaded
from rules.basics.errors import InputError


class TapeCommands(Feature):
    @app_commands.command(name="range", description="The range, arcs and weapons between two things in your picture")
    @app_commands.describe(
        a="A ship, contact, fighter group or marker, or a point such as 30,42",
        b="Another; otherwise your nearest ship",
        battle=WHICH,
    )
    async def measure(
        self, interaction: discord.Interaction, a: str, b: str | None = None, battle: BattleOption | None = None
    ) -> None:
        await self.show(interaction, battle, partial(measuring.measure, first=a, second=b))

    @measure.autocomplete("a")
    @measure.autocomplete("b")
    async def _things(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            battle = await self.battle_id(interaction, battle_number(interaction.namespace.battle))
            return as_choices(await self.ask(interaction, battle, partial(measuring.choices, typed=typed)))
        except (InputError, Overloaded):
            return []

    @routed(routes.ShowReach)
    async def reach_button(self, interaction: discord.Interaction, route: routes.ShowReach) -> None:
        await self.show(interaction, route.battle, partial(measuring.reach, moment=route.moment, track=route.track))
