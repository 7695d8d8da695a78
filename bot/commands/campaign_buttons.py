"""The buttons and menus of a campaign's refits and dossiers."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord

from bot.commands.base import Feature, routed, submitted
from bot.commands.replies import defer, replace_message, reply
from bot.display.message import Message
from bot.leagues.campaign import dossiers, refitting, routes, shop

T = TypeVar("T")


class CampaignButtons(Feature):
    async def _ask(
        self, interaction: discord.Interaction, league: int, question: Callable[..., T], **more: object
    ) -> T:
        user = interaction.user.id
        return await self.services.leagues.look(league, partial(question, user=user, **more), user)

    async def _open(
        self, interaction: discord.Interaction, league: int, question: Callable[..., Message], **more: object
    ) -> None:
        await defer(interaction)
        await reply(interaction, await self._ask(interaction, league, question, **more))

    async def _turn_to(
        self, interaction: discord.Interaction, route: routes.ForRefit, page: Callable[..., Message], **more: object
    ) -> None:
        await defer(interaction, in_place=True)
        await replace_message(interaction, await self._ask(interaction, route.league, page, route=route, **more))

    async def _change(
        self, interaction: discord.Interaction, route: routes.ForRefit, deed: Callable[..., None], **more: object
    ) -> None:
        await defer(interaction, in_place=True)
        user = interaction.user.id
        answer = await self.services.leagues.act(route.league, partial(deed, user=user, route=route, **more), user)
        await replace_message(interaction, answer)

    async def _in_shop(
        self, interaction: discord.Interaction, route: routes.ForRefit, question: Callable[..., T], **more: object
    ) -> T:
        """With the library of the league's server, even in a DM."""
        await defer(interaction, in_place=True)
        shopper = await self._ask(interaction, route.league, refitting.shopper, route=route)
        asked = partial(question, shopper=shopper, **more)
        return await self.services.libraries.look(interaction.user.id, asked, shopper.guild)

    @routed(routes.OpenRefit)
    async def open_refit(self, interaction: discord.Interaction, route: routes.OpenRefit) -> None:
        await self._open(interaction, route.league, refitting.show)

    @routed(routes.ShowRefit)
    async def back(self, interaction: discord.Interaction, route: routes.ShowRefit) -> None:
        await self._turn_to(interaction, route, refitting.show)

    @routed(routes.ShowShip)
    async def ship(self, interaction: discord.Interaction, route: routes.ShowShip) -> None:
        await self._turn_to(interaction, route, refitting.show_ship, value=submitted(interaction))

    @routed(routes.SetCare)
    async def care(self, interaction: discord.Interaction, route: routes.SetCare) -> None:
        await self._change(interaction, route, refitting.set_care)

    @routed(routes.SetSaving)
    async def saving(self, interaction: discord.Interaction, route: routes.SetSaving) -> None:
        await self._change(interaction, route, refitting.set_saving)

    @routed(routes.ShowShop)
    async def browse(self, interaction: discord.Interaction, route: routes.ShowShop) -> None:
        shelf = await self._in_shop(interaction, route, shop.shop, chosen=submitted(interaction))
        await replace_message(interaction, shelf)

    @routed(routes.BuyShip)
    async def buy(self, interaction: discord.Interaction, route: routes.BuyShip) -> None:
        design = await self._in_shop(interaction, route, shop.design_chosen, mark=submitted(interaction))
        await self._change(interaction, route, refitting.buy, design=design)

    @routed(routes.CancelPurchase)
    async def cancel(self, interaction: discord.Interaction, route: routes.CancelPurchase) -> None:
        await self._change(interaction, route, refitting.cancel_purchase, mark=submitted(interaction))

    @routed(routes.FinishRefit)
    async def finish(self, interaction: discord.Interaction, route: routes.FinishRefit) -> None:
        await self._change(interaction, route, refitting.finish)

    @routed(routes.OpenDossier)
    async def dossier(self, interaction: discord.Interaction, route: routes.OpenDossier) -> None:
        await self._open(interaction, route.league, dossiers.show)

    @routed(routes.ShowSighted)
    async def design(self, interaction: discord.Interaction, route: routes.ShowSighted) -> None:
        await self._open(interaction, route.league, dossiers.show_design, mark=submitted(interaction))
