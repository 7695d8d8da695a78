"""What the builder shows, and which ships it offers."""

from functools import partial

from bot.display.message import Button, Message, Option, Row, pages
from bot.display.text.limits import limit_lines
from bot.display.text.markup import escape, small
from bot.display.text.unspent import much_unspent
from bot.shipyard import appraisal, routes
from bot.shipyard.appraisal import LIMIT_STEP, balance, damage, roster, surcharge_note
from bot.shipyard.library import FleetDraft, Library, fingerprint, with_names
from bot.shipyard.panels import panel
from bot.shipyard.shelves import Shelf, for_sale, shelf_options, shelves_under
from rules.designs.design import Design
from rules.pickup import cost, design_faults, excesses
from rules.pieces.setup import MAX_FLEET


def fitting(draft: FleetDraft, designs: list[Design]) -> list[Design]:
    """Those that may join it."""
    allowed = [design for design in designs if not design_faults(design, draft.terms)]
    return [design for design in allowed if not excesses([*draft.ships, design], draft.terms)]


def marks(draft: FleetDraft) -> list[str]:
    """What each ship is called in a menu's value. Ships that nothing tells apart have the same."""
    return [fingerprint(ship) + (f"-{fingerprint([name])}" if name else "") for ship, name in with_names(draft)]


def _ship_menus(draft: FleetDraft) -> list[Row]:
    distinct = dict(zip(marks(draft), with_names(draft), strict=True))
    aboard = [
        Option(f"{name} ({ship.name})" if name else ship.name, mark, damage(ship, draft.binding) if ship.wear else "")
        for mark, (ship, name) in distinct.items()
    ]
    rows: list[Row] = []
    for number, page in enumerate(pages(aboard)):
        more = " (continued)" if number else ""
        rows.append([routes.Build(draft.number, "name", str(number)).menu(f"Name a ship{more}", page)])
        rows.append([routes.Build(draft.number, "remove", str(number)).menu(f"Remove a ship{more}", page)])
    return rows


def _save_button(draft: FleetDraft) -> Button:
    """It may begin the battle, so it is the place for a last warning."""
    save = routes.Build(draft.number, "save")
    if not draft.purpose:
        return save.button("Save", "success")
    if left := much_unspent(draft.ships, draft.terms):
        return save.button(f"Fight with {left} points unspent")
    return save.button("Fight with this fleet", "success")


def _buttons(draft: FleetDraft) -> list[Row]:
    build = partial(routes.Build, draft.number)
    limits: Row = [build("limit", str(change)).button(f"Limit {change:+}") for change in (-LIMIT_STEP, LIMIT_STEP)]
    last: Row = [build("name").button("Rename"), build("discard").button("Discard")]
    if draft.ships:
        last.insert(0, _save_button(draft))
    return [last] if draft.purpose else [limits, last]


def _summary(draft: FleetDraft) -> list[str]:
    ships, terms = draft.ships, draft.terms
    spent, note = cost(ships, draft.surcharge), surcharge_note(ships, draft.surcharge)
    lines = [
        f"**{escape(draft.name)}** · **{spent}** of {draft.limit} points{note} · {balance(spent, draft.limit)}",
        *appraisal.share_lines(ships, terms),
        *map(small, limit_lines(terms.limits, terms.budget)),
        *roster(draft, draft.binding),
    ]
    if ships:
        lines += appraisal.why_it_cannot_fight(ships, draft.binding) + appraisal.waste_lines(ships, terms.rules)
    else:
        lines.append(small("The first menu chooses where ships come from, and the second adds one."))
    if draft.replaces:
        lines.append(small(f"Your saved {escape(draft.replaces)} changes when you press Save."))
    return lines


def _open_shelf(shelves: list[Shelf], draft: FleetDraft) -> Shelf:
    """The chosen one; or if that has gone, the first that has an allowed ship."""
    chosen = (shelf for shelf in shelves if shelf.key == draft.shelf)
    return next(chosen, None) or next(shelf for shelf in shelves if shelf.allows_any(draft.terms))


def screen(library: Library, draft: FleetDraft, page: int | None = None, news: str = "") -> Message:
    shelves = shelves_under(library, draft.terms)
    shelf = _open_shelf(shelves, draft)
    racks = shelf_options(shelves, shelf.key, page)
    rows: list[Row] = [[routes.Build(draft.number, "shelf").menu("Choose from another navy", racks)]]
    offered = fitting(draft, shelf.designs)
    lines = [news, *_summary(draft), *appraisal.not_offered(shelf.designs, offered, draft.ships, draft.terms)]
    if offers := for_sale(offered, draft.terms):
        rows.append([routes.Build(draft.number, "add").menu(f"Add a ship from {shelf.title}", offers)])
    elif len(draft.ships) >= MAX_FLEET:
        lines.append(small(f"A fleet has {MAX_FLEET} ships at most."))
    else:
        lines.append(small(f"Nothing more from {escape(shelf.title)} fits."))
    on_shelves = (design for one in shelves for design in one.designs)
    again = fitting(draft, draft.ships[-1:])
    if again and again[0] in on_shelves:
        rows.append([routes.Build(draft.number, "add", fingerprint(again[0])).button(f"Another {again[0].name}")])
    return panel(lines, [*rows, *_ship_menus(draft), *_buttons(draft)])
