"""Guns fire by themselves and ordnance does not, which a newcomer has no way to guess."""

from collections.abc import Collection

from bot.display.text.advice import Advice, for_ship
from bot.display.text.credit import weapon_words
from bot.display.text.subjects import addressing, said_of
from bot.display.text.words import described
from rules.basics.windows import MOVING
from rules.doctrine.auto_fire import fair_game
from rules.doctrine.targets import favourite
from rules.doctrine.unasked import launches, with_doctrine
from rules.mechanics.ordnance import LAUNCHERS
from rules.orders.families.ordnance import LaunchOrdnance
from rules.orders.order import of_type, spell
from rules.orders.sheet import Sheet
from rules.pieces.abilities import Act
from rules.views.view import View

_MOST_BUTTONS = 2
_ANY_LAUNCHER = [launcher for launchers in LAUNCHERS.values() for launcher in launchers]


def missed_launches(view: View, sheet: Sheet, ships: Collection[str]) -> list[LaunchOrdnance]:
    """One for each of those ships that has an enemy in reach, and will launch nothing."""
    armed = [one for one in view.own_fleet if one.id in ships and one.may(Act.LAUNCH) and one.ready(*_ANY_LAUNCHER)]
    if view.window not in MOVING or not armed:
        return []
    orders, missed = with_doctrine(view, sheet.get(view.window, [])), []
    for ship in (ship for ship in armed if not of_type(orders, LaunchOrdnance, ship.id)):
        targets = favourite(fair_game(view, ship, orders), ship.standing.targets, ship.at)
        missed += of_type(launches(view, ship, targets, orders), LaunchOrdnance)[:1]
    return missed


def reminder(view: View, sheet: Sheet, ships: Collection[str]) -> list[str]:
    missed = missed_launches(view, sheet, ships)
    if not missed:
        return []
    kinds = {weapon_words(one.kind) for one in missed}
    what = "ordnance" if len(kinds) > 1 else f"{kinds.pop()}s"
    idle = [one.unit for one in missed]
    text = said_of(view, idle, f"has {what} in range, **for you to launch**")
    labels = (for_ship(view, one.unit, f"{weapon_words(one.kind)} at {described(view, one.target)}") for one in missed)
    orders = dict(zip(labels, map(spell, missed[:_MOST_BUTTONS]), strict=False))
    orders["Spend ordnance whenever in reach"] = f"{addressing(view, idle)} expend on"
    return [Advice(text, orders)]
