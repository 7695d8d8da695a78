"""Menus for standing orders, for one ship or for all of them."""

from msgspec.structs import replace

from bot.display.message import Option, Row
from bot.display.panel.page import Page
from bot.display.taps import ALL_SHIPS, tap_value
from bot.display.text.markup import plain
from bot.display.text.phrases import command
from rules.doctrine.targets import enemies_of, favourite
from rules.orders.check import allowed
from rules.orders.families.doctrine import SUGGESTED_NAMES, Enlist, Follow, OpenWithin, Prefer
from rules.orders.listing import Order
from rules.orders.order import spell_words, standing_after
from rules.orders.picks import Pick
from rules.orders.vocabulary import PREFERENCES
from rules.pieces.ship import Ship

_RANGES = (None, 6, 12, 18, 24, 30, 36)


def _option(page: Page, order: Order, chosen: bool) -> Option | None:
    if page.unit == ALL_SHIPS:
        if not any(allowed(page.view, replace(order, unit=ship.id), page.orders) for ship in page.view.own_fleet):
            return None
        return Option(plain(command(page.view, order)), tap_value(Pick(spell_words(order), "all")))
    option = page.option(order)
    return option and replace(option, chosen=chosen)


def doctrine_menus(page: Page, ship: Ship) -> list[Row]:
    """For all ships, `ship` is any one of them."""
    view, now = page.view, standing_after(ship, page.orders)
    contacts = favourite(enemies_of(view), (), ship.at)
    choices = [(), *((word,) for word in PREFERENCES), *((one.id, "nearest") for one in contacts)]
    targets = [_option(page, Prefer(ship.id, one), one == now.targets) for one in choices]
    ranges = [_option(page, OpenWithin(ship.id, mu), mu == now.open_within) for mu in _RANGES]
    others = [one for one in view.fleet if one.id != ship.id or page.unit == ALL_SHIPS]
    company: list[Order] = [Follow(ship.id, one.id) for one in others]
    company += [Follow(ship.id, "")] if now.leader or page.unit == ALL_SHIPS else []
    if others and page.unit != ALL_SHIPS:
        in_use = (standing_after(one, page.orders).squadron for one in view.fleet)
        names = dict.fromkeys([*in_use, *SUGGESTED_NAMES, ""])
        company += [Enlist(ship.id, name) for name in names if name != now.squadron]
    joining = [_option(page, one, False) for one in company]
    for place, _ in page.teammates:
        joining.append(Option(f"Hand it over to player {place}", tap_value(Pick(f"give {page.unit} to {place}"))))
    return [
        *page.menu("prefer", "Target of choice", targets),
        *page.menu("open", "Opening range", ranges),
        *page.menu("company", "Follow, or join a squadron", joining),
    ]
