"""The buttons at the foot of a page: the ship's other pages, the next ship, and Ready."""

from collections.abc import Sequence

from bot.display import routes
from bot.display.hooks import added
from bot.display.message import Button, Row
from bot.display.panel.fitting import button_lines
from bot.display.panel.page import Page, units
from bot.display.taps import ALL_SHIPS, PagePath
from rules.basics.windows import MOVING
from rules.orders.picks import Pick
from rules.pieces.abilities import Act
from rules.views.view import View

_ROW = 5
_LONGEST_NAME = 20


def shortcuts(view: View) -> list[tuple[str, PagePath]]:
    return added(lambda feature: feature.shortcuts(view))


def _fits(buttons: Sequence[Button]) -> bool:
    return len(buttons) <= _ROW and button_lines(buttons) == 1


def _first_page(page: Page) -> Button:
    view = page.view
    name = {"deploy": "Place", "repair": "Repair"}.get(view.window, "Helm" if view.window in MOVING else "Guns")
    to_one_ship = page.unit == ALL_SHIPS and (len(view.own_fleet) == 1 or page.path.section == "fighters")
    return page.link(name, PagePath(view.own_fleet[0].id if to_one_ship else page.unit))


def _sections(page: Page) -> list[Button]:
    """Only those that this ship has a use for."""
    ship = page.view.ships.get(page.unit)
    has_guns = page.view.window in MOVING and (not ship or ship.may(Act.DEFEND))
    guns = [page.link("Guns", PagePath(page.unit, "fire"))] if has_guns else []
    return [page.link("Course", PagePath(page.unit, "course")), *guns, _other(page)]


def _other(page: Page) -> Button:
    return page.link("Other", PagePath(page.unit, "doctrine"))


def _fleet(page: Page) -> list[Button]:
    return [page.link("Fleet", PagePath())] if page.unit and len(units(page.view)) > 1 else []


def _status(page: Page) -> list[Button]:
    ship = page.view.ships.get(page.unit)
    return [routes.ShowShip(page.battle, ship.id).button("Status")] if ship and not ship.decoy else []


def _run_on(page: Page) -> list[Button]:
    return [routes.RunOn(page.battle, page.moment, "panel").button("Run on")] if page.offers_run_on else []


def _undo(page: Page) -> list[Button]:
    return [] if page.undoes is None else [page.button("Undo", Pick(str(page.undoes), "undo"))]


def _last_row(page: Page, before: Sequence[Button], after: Sequence[Button] = ()) -> list[Button]:
    """The way to the next ship has its name where there is room for that."""
    view, ships = page.view, [ship.id for ship in page.view.own_fleet]
    ready = [routes.Ready(page.battle, page.moment, "panel").button("Ready", "success"), *after]
    if not ships or ships == [page.unit] or (page.unit == ALL_SHIPS and page.path.section):
        return [*before, *ready]
    here = view.groups[page.unit].carrier if page.unit in view.groups else page.unit
    following = here if here in ships else ships[0]
    if page.unit in ships:
        following = ships[(ships.index(here) + 1) % len(ships)]
    named, bare = (
        [*before, page.link(f"{name} ▸", PagePath(following), "primary"), *ready]
        for name in (page.name(following)[:_LONGEST_NAME], "Next")
    )
    return named if _fits(named) else bare


def _one_line(page: Page, needed: list[Button], handy: list[Button], after: Sequence[Button] = ()) -> list[Button]:
    """Where room is short, Undo takes the place of a button that another page has too."""
    undo = _undo(page)
    rows = [_last_row(page, [*needed, *more], after) for more in ([*handy, *undo], undo, handy, [])]
    return next(filter(_fits, rows), rows[-1])


def _below_a_side_page(page: Page) -> list[Button]:
    """One line, with the button that is most wanted from that page."""
    section, back = page.path.section, _first_page(page)
    if section == "fire":
        return _one_line(page, [back], [_other(page)])
    if section == "doctrine" and _status(page):
        return _one_line(page, [back, *_status(page)], [])
    return _one_line(page, [back], [] if page.offers_run_on else _fleet(page), _run_on(page))


def last_rows(page: Page) -> list[Row]:
    view = page.view
    if page.unit not in (*view.ships, ALL_SHIPS):
        return [[*_one_line(page, _fleet(page), [], _run_on(page))]]
    if page.path.section:
        return [[*_below_a_side_page(page)]]
    links = [*_sections(page), *_fleet(page)]
    ship = view.ships.get(page.unit)
    own = added(lambda feature: feature.sections(page, ship)) if ship else []
    special = [page.link(label, path) for label, path in [*own, *shortcuts(view)]]
    if _fits([*links, *special]):
        links, special = [*links, *special], []
    return [[*links], [*_one_line(page, special, _status(page), _run_on(page))]]
