"""The buttons of the lobby and of offers, with the tutorial and rematches."""

from functools import partial

import discord
from discord import app_commands

from bot.commands import threads
from bot.commands.base import Feature, routed
from bot.commands.replies import defer, reply
from bot.display import routes
from bot.matches.actions import lobby, organising, seating, votes
from bot.matches.model.server_settings import ServerSettings
from bot.matches.options import Request, terms_for
from bot.runtime.workers import Payer
from bot.service.starting import FindVenue


class LobbyButtons(Feature):
    @routed(routes.Join)
    async def join(self, interaction: discord.Interaction, route: routes.Join) -> None:
        await self.seat(interaction, route.battle, partial(seating.join, wanted=route.side))

    @routed(routes.Inherit)
    async def inherit(self, interaction: discord.Interaction, route: routes.Inherit) -> None:
        await self.seat(interaction, route.battle, seating.take_seat)

    @routed(routes.DeclineSeat)
    async def decline(self, interaction: discord.Interaction, route: routes.DeclineSeat) -> None:
        await self.do(interaction, route.battle, organising.decline)

    @routed(routes.Admit)
    async def admit(self, interaction: discord.Interaction, route: routes.Admit) -> None:
        user, welcome = interaction.user.id, route.answer == "yes"
        deed = partial(seating.admit, user=user, applicant=route.applicant, side=route.side, welcome=welcome)
        if not welcome:
            await self.do(interaction, route.battle, deed)
            return
        await defer(interaction)
        await reply(interaction, await self.services.starting.admit(route.battle, user, route.applicant, deed))

    @routed(routes.AddComputer)
    async def computer(self, interaction: discord.Interaction, route: routes.AddComputer) -> None:
        await self.do(interaction, route.battle, lobby.add_computer)

    @routed(routes.Start)
    async def start(self, interaction: discord.Interaction, route: routes.Start) -> None:
        await self.do(interaction, route.battle, lobby.start)

    @routed(routes.Agree)
    async def agree(self, interaction: discord.Interaction, route: routes.Agree) -> None:
        await self.do(interaction, route.battle, partial(votes.propose, proposal=route.proposal, moment=route.moment))

    @routed(routes.Concede)
    async def concede(self, interaction: discord.Interaction, route: routes.Concede) -> None:
        await self.do_in_place(interaction, route.battle, votes.concede)

    def _venue_finder(self, interaction: discord.Interaction) -> FindVenue | None:
        return partial(threads.thread_to_reuse, self.services, interaction) if interaction.guild_id else None

    @app_commands.command(description="Learn to play in a short guided battle")
    async def tutorial(self, interaction: discord.Interaction) -> None:
        await defer(interaction)
        user, find_venue = interaction.user.id, self._venue_finder(interaction)
        await reply(interaction, await self.services.starting.tutorial(user, find_venue, interaction.channel_id))

    @routed(routes.Rematch)
    async def rematch(self, interaction: discord.Interaction, route: routes.Rematch) -> None:
        await defer(interaction)
        user, find_venue = interaction.user.id, self._venue_finder(interaction)
        await self.welcome(interaction, *await self.services.starting.rematch(route.battle, user, find_venue))

    @routed(routes.PlayNext)
    async def play_next(self, interaction: discord.Interaction, route: routes.PlayNext) -> None:
        await defer(interaction)
        user, points = interaction.user.id, 300 if route.kind == "pickup" else None
        # These follow the tutorial.
        request = Request(
            scenario=None if points else route.kind, points=points, deadline="none", pace="half", difficulty="easy"
        )
        terms = await self.services.workers.run(Payer(user), terms_for, request, ServerSettings())
        await reply(
            interaction, await self.services.starting.against_the_computer(user, terms, self._venue_finder(interaction))
        )
