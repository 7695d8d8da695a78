"""Launches and missions, in words."""

from collections.abc import Iterator

from bot.display.hooks import Phrase
from bot.display.text.markup import code
from bot.display.text.words import call, place
from rules.basics.text import listed
from rules.features.fighters.orders import Break, FighterOrder, Fly, Launch
from rules.orders.order import launching, of_type
from rules.orders.sheet import Echo
from rules.pieces.fighter_group import Mission
from rules.views.view import View


def _launched(view: View, launch: Launch) -> list[str]:
    return [key for key, group in view.groups.items() if launching(group, [launch])]


def fighter_phrase(view: View, order: FighterOrder) -> Phrase:
    match order:
        case Launch():
            return Phrase("launches", "Launch", listed(_launched(view, order)))
        case Fly():
            return _mission_phrase(view, order.mission)
        case Break():
            return Phrase("breaks", "Break", "off its dogfight")


def _mission_phrase(view: View, mission: Mission) -> Phrase:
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


def idle_launches(view: View, echo: Echo) -> Iterator[str]:
    orders = echo.sheet.get(view.window, [])
    fresh = [entry.order for entry in echo.accepted if entry.window == view.window]
    for launch in of_type(fresh, Launch):
        if idle := [group for group in _launched(view, launch) if not of_type(orders, Fly, group)]:
            yield f"With no mission, {listed(idle)} will stay put. Try {code(f'{idle[0]} screen {launch.unit}')}"
