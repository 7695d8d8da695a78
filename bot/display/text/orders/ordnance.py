"""Salvos, missiles and plasma, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import call, place, system_name
from rules.orders.families.ordnance import LaunchOrdnance, aim_point
from rules.orders.sheet import Sheet
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: LaunchOrdnance) -> Phrase:
    if order.kind == "missile":
        system = f", for {order.system}" if order.system else ""
        return Phrase(
            "launches",
            "Launch",
            f"{system_name(order.launcher, view.ships[order.unit].design)} at {call(view, order.target)}{system}",
        )
    lead = f", where {call(view, order.target)} will be if it holds course" if order.target else ""
    return Phrase(
        "fires",
        "Fire",
        f"a {'salvo' if order.kind == 'salvo' else 'plasma bolt'} ({order.launcher}) at "
        f"{place(aim_point(view, order))}{lead}",
    )


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    """Its orders have menus of their own, in `bot.display.panel.combat_menus`."""
    yield from ()
