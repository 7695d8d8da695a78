"""`/help`, `/rules`, `/stats` and `/privacy`."""

import discord
from discord import app_commands

from bot.commands.base import Feature, as_choices, routed
from bot.commands.replies import defer, replace_message, reply
from bot.display import routes
from bot.display.text import manual_search
from bot.display.text.help import HELP
from bot.matches.messages import accounts
from bot.runtime.workers import Overloaded, Payer
from bot.service import privacy
from bot.service.stats import stats


class AboutCommands(Feature):
    @app_commands.command(name="help", description="How to start a battle and give orders")
    async def show_help(self, interaction: discord.Interaction) -> None:
        await reply(interaction, HELP)

    @app_commands.command(description="Look up a rule or an order")
    @app_commands.describe(topic="A word or a question, such as thrust, cloaks or how to win")
    async def rules(self, interaction: discord.Interaction, topic: str | None = None) -> None:
        await self._look_up(interaction, topic)

    @routed(manual_search.ShowTopic)
    async def show_topic(self, interaction: discord.Interaction, route: manual_search.ShowTopic) -> None:
        await self._look_up(interaction, route.heading)

    async def _look_up(self, interaction: discord.Interaction, typed: str | None) -> None:
        await defer(interaction)
        answer = await self.services.workers.run(Payer(interaction.user.id), manual_search.topic, typed)
        await reply(interaction, answer)

    @rules.autocomplete("topic")
    async def _topics(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            titles = await self.services.workers.run(Payer(interaction.user.id), manual_search.matching_topics, typed)
        except Overloaded:
            return []
        return as_choices((title, title) for title in titles)

    @app_commands.command(name="stats", description="Rating, wins, losses and luck, for a player and this server")
    @app_commands.describe(player="Someone else in this server")
    async def show_stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        await defer(interaction)
        who = player if player and interaction.guild_id else interaction.user
        await reply(interaction, await stats(self.services.database, who.id, interaction.guild_id))

    @app_commands.command(name="privacy", description="See or erase what the bot stores about you")
    async def show_privacy(self, interaction: discord.Interaction) -> None:
        await defer(interaction)
        user = interaction.user.id
        await reply(interaction, await privacy.disclose(self.services, user))

    @routed(routes.Erase)
    async def erase(self, interaction: discord.Interaction, route: routes.Erase) -> None:
        if route.step == "ask":
            await reply(interaction, accounts.confirm_erasure())
            return
        await defer(interaction, in_place=True)
        await replace_message(interaction, await privacy.erase(self.services, interaction.user.id))
