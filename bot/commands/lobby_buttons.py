"""The buttons of the lobby and of offers, with the tutorial and rematches."""

from collections.abc import Callable
from functools import partial
from typing import get_args

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.commands import threads
from bot.commands.base import Feature, routed
from bot.commands.replies import defer, replace_message, reply
from bot.matches.actions import lobby, seating, votes
from bot.matches.model.change import Change
from bot.matches.model.match import Proposal, Terms
from rules.basics.errors import InputError
from rules.files.stock import stock_scenario, tutorial_scenario


async def seat_user(
    feature: Feature, interaction: discord.Interaction, given: int | None, deed: Callable[[Change, int], str]
) -> None:
    """Seats the user, and then tests their DMs."""
    await defer(interaction)
    battles, user = feature.battles, interaction.user.id
    battle = await feature.battle_id(interaction, given)
    await battles.require_room(user)
    answer, seated = await battles.act(
        battle, lambda change: (deed(change, user), change.match.seat_of(user) is not None)
    )
    await reply(interaction, answer + threads.CLOSED_DMS * (seated and not await threads.takes_dms(interaction.user)))


class SeatButtons(Feature):
    @routed("join")
    async def join(self, interaction: discord.Interaction, battle: str, side: str) -> None:
        await seat_user(self, interaction, int(battle), partial(seating.join, wanted=side))

    @routed("inherit")
    async def inherit(self, interaction: discord.Interaction, battle: str) -> None:
        await seat_user(self, interaction, int(battle), partial(seating.take_seat, wanted=None))

    @routed("admit")
    async def admit(
        self, interaction: discord.Interaction, battle: str, applicant: str, side: str, answer: str
    ) -> None:
        deed = partial(seating.admit, applicant=int(applicant), side=side, welcome=answer == "yes")
        await self.do(interaction, int(battle), deed)

    @routed("computer")
    async def computer(self, interaction: discord.Interaction, battle: str) -> None:
        await self.do(interaction, int(battle), lobby.add_computer)

    @routed("start")
    async def start(self, interaction: discord.Interaction, battle: str) -> None:
        await self.do(interaction, int(battle), lobby.start)

    @routed("agree")
    async def agree(self, interaction: discord.Interaction, battle: str, moment: str, named: str) -> None:
        motion: Proposal = next(one for one in get_args(Proposal) if one == named)
        await self.do(interaction, int(battle), partial(votes.propose, motion=motion, moment=moment))

    @routed("concede")
    async def concede(self, interaction: discord.Interaction, battle: str) -> None:
        await defer(interaction, in_place=True)
        await replace_message(
            interaction, await self.battles.act(int(battle), partial(votes.concede, user=interaction.user.id))
        )

    @app_commands.command(description="Learn to play in a short guided battle")
    async def tutorial(self, interaction: discord.Interaction) -> None:
        await defer(interaction)
        user, terms = interaction.user.id, Terms(tutorial_scenario(), "tutorial", deadline=None)
        for listing in await self.battles.store.of_user(user):
            if (await self.battles.read(listing.id)).terms.origin == "tutorial":
                await self.battles.act(listing.id, partial(votes.stop, cause="closed"))
        await self.battles.require_room(user)
        place = (
            await threads.thread_to_reuse(self.services, interaction, terms.scenario.name)
            if interaction.guild_id
            else None
        )
        await self.battles.create(
            terms, place, user, partial(lobby.open_lobby, side=None, opponent=None, computer=True)
        )
        elsewhere = place and place.thread != interaction.channel_id
        await reply(
            interaction,
            f"Your tutorial is in <#{place.thread}>, and in your DMs." if place and elsewhere else "Here it comes.",
        )

    @routed("rematch")
    async def rematch(self, interaction: discord.Interaction, battle: str) -> None:
        await defer(interaction)
        user = interaction.user.id
        async with self.services.rematches(int(battle)):
            old = await self.battles.read(int(battle))
            old.player(user)
            if old.rematch and not (pending := await self.battles.read(old.rematch)).closed:
                if pending.seat_of(user):
                    raise InputError(f"The rematch is already open, as battle {pending.id}.")
                await seat_user(self, interaction, pending.id, partial(seating.join, wanted=old.player(user).side))
                return
            await self.battles.require_room(user)
            terms = old.terms
            if terms.origin == "tutorial":
                terms = replace(terms, scenario=stock_scenario("duel"), origin="stock")
            place = (
                await threads.thread_to_reuse(self.services, interaction, old.title)
                if interaction.guild_id
                else old.place
            )
            if place is None and len(old.players) > 1:
                raise InputError("Start the rematch with /battle new in a server.")
            terms = replace(terms, scenario=replace(terms.scenario, setup=terms.scenario.for_sides(old.sides)))
            match = await self.battles.create(terms, place, user, partial(lobby.open_rematch, old=old))
            await self.battles.act(old.id, partial(lobby.note_rematch, battle=match.id))
        await reply(interaction, f"Battle {match.id} is open" + (f" in <#{place.thread}>." if place else "."))
