"""Launches and missions, in words."""

from collections.abc import Iterator

from bot.display.text.orders.parts import Offer, Phrase
from bot.display.text.words import call, place
from rules.basics.text import listed
from rules.features.fighters.orders import Break, FighterOrder, Fly, Launch
from rules.orders.order import launching
from rules.orders.sheet import Sheet
from rules.pieces.fighter_group import Mission
from rules.pieces.ship import Ship
from rules.views.view import View


def phrase(view: View, order: FighterOrder) -> Phrase:
    match order:
        case Launch():
            return Phrase(
                "launches", "Launch", listed([key for key, one in view.groups.items() if launching(one, [order])])
            )
        case Fly():
            return _mission(view, order.mission)
        case Break():
            return Phrase("breaks", "Break", "off its dogfight")


def _mission(view: View, mission: Mission) -> Phrase:
    target = call(view, mission.target)
    match mission.task:
        case "attack":
            return Phrase("attacks", "Attack", target)
        case "screen":
            return Phrase("screens", "Screen", target)
        case "intercept":
            return Phrase("intercepts", "Intercept", target)
        case "maintain":
            return Phrase("keeps", "Keep", f"up its attack on {target}")
        case "move":
            return Phrase("flies", "Fly", f"to {place(mission.at or (0, 0))}")
        case "land":
            return Phrase("goes", "Go", "back to land; its carrier must hold course")


def offers(view: View, sheet: Sheet, ship: Ship) -> Iterator[Offer]:
    """Its orders have menus of their own, in `bot.display.panel.fighter_menus`."""
    yield from ()
