"""The buttons and menus of a campaign's refits and dossiers."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot.commands.caller import Answer, Caller
from bot.commands.declaring import answered, redrawn
from bot.leagues.campaign import dossiers, refit_panel, refitting, routes, shop

T = TypeVar("T")


def _change(action: Callable[..., None]) -> Callable[[Caller, routes.ForRefit], Awaitable[Answer]]:
    return lambda caller, route: caller.act_in_league(route.league, partial(action, route=route))


async def _show_ship(caller: Caller, route: routes.ShowShip) -> Answer:
    return await caller.ask_league(route.league, partial(refit_panel.ship_page, route=route, value=caller.submitted))


async def _in_shop(caller: Caller, route: routes.ForRefit, question: Callable[..., T]) -> T:
    """With the library of the league's server, even in a DM."""
    shopper = await caller.ask_league(route.league, partial(shop.shopper, route=route))
    return await caller.services.libraries.look(caller.user, partial(question, shopper=shopper), shopper.guild)


async def _buy(caller: Caller, route: routes.BuyShip) -> Answer:
    design = await _in_shop(caller, route, partial(shop.design_chosen, mark=caller.submitted))
    return await caller.act_in_league(route.league, partial(refitting.buy, route=route, design=design))


async def _cancel_purchase(caller: Caller, route: routes.CancelPurchase) -> Answer:
    cancel = partial(refitting.cancel_purchase, route=route, mark=caller.submitted)
    return await caller.act_in_league(route.league, cancel)


async def _show_sighted(caller: Caller, route: routes.ShowSighted) -> Answer:
    return await caller.ask_league(route.league, partial(dossiers.show_design, mark=caller.submitted))


BUTTONS = (
    answered(routes.OpenRefit, lambda caller, route: caller.ask_league(route.league, refit_panel.overview)),
    redrawn(
        routes.ShowRefit,
        lambda caller, route: caller.ask_league(route.league, partial(refit_panel.overview, route=route)),
    ),
    redrawn(routes.ShowShip, _show_ship),
    redrawn(routes.SetCare, _change(refitting.set_care)),
    redrawn(routes.SetSaving, _change(refitting.set_saving)),
    redrawn(
        routes.ShowShop, lambda caller, route: _in_shop(caller, route, partial(shop.shop, chosen=caller.submitted))
    ),
    redrawn(routes.BuyShip, _buy),
    redrawn(routes.CancelPurchase, _cancel_purchase),
    redrawn(routes.FinishRefit, _change(refitting.finish)),
    answered(routes.OpenDossier, lambda caller, route: caller.ask_league(route.league, dossiers.show)),
    answered(routes.ShowSighted, _show_sighted),
)
