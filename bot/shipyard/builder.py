"""Picking a fleet by tapping, with a running total."""

from functools import partial
from typing import NamedTuple

from bot.display.message import Message, Option, Row, pages
from bot.display.text.markup import escape, small
from bot.display.text.reasons import worded
from bot.display.text.ship_sheet import wear_words
from bot.runtime.refusal import Refused
from bot.shipyard import appraisal, cards, routes
from bot.shipyard.appraisal import DEFAULT_POINTS, LIMIT_STEP, limit_for, roster, surcharge_note, total
from bot.shipyard.library import FleetDraft, Library, LibraryFull, SavedFleet, fielded, fingerprint, with_names
from bot.shipyard.panels import DISCARDED, NameBox, closed, confirm_discard, panel
from bot.shipyard.shelves import ShelfItem, design_shelves, for_sale, page_turned_to, shelf_options
from rules.basics.text import fold, shortened
from rules.designs.design import Design
from rules.files.design_file import read_name
from rules.files.imported import MAX_FLEET_NAME, MAX_NAME
from rules.pickup import DEFAULT_SURCHARGE, MAX_FLEET, FleetTerms, cost, design_faults, excesses, fleet_faults
from rules.pieces.setup import LEAST_POINTS, MOST_POINTS

MAX_DRAFTS = 12


class Built(NamedTuple):
    answer: Message
    ships: list[Design]
    battle: int | None
    """The one that it was built for."""


def _as_fleet(draft: FleetDraft) -> SavedFleet:
    names = [name for _, name in with_names(draft)]
    return SavedFleet(draft.name, list(draft.ships), draft.surcharge, names if any(names) else [])


def has_work(library: Library, draft: FleetDraft) -> bool:
    return bool(draft.ships) and _as_fleet(draft) not in library.fleets


def _bring_forward(library: Library, draft: FleetDraft | None, name: str) -> FleetDraft:
    """That draft, or a new one. The others stay open; with too many, one is saved as a fleet."""
    drafts = [other for other in library.drafts if other is not draft]
    if not draft:
        library.drafts_begun += 1
        draft = FleetDraft(library.drafts_begun, name, DEFAULT_POINTS, DEFAULT_SURCHARGE)
        draft.shelf = design_shelves(library)[0].key
    if len(drafts) >= MAX_DRAFTS:
        closing = next((one for one in drafts if not has_work(library, one)), drafts[0])
        if has_work(library, closing):
            library.add_fleet(closing.name, closing.ships, closing.surcharge, _as_fleet(closing).names)
        drafts.remove(closing)
    library.keep_drafts([*drafts, draft])
    return draft


def _from_fleet(library: Library, fleet: SavedFleet, own: bool) -> FleetDraft:
    unsaved = next((one for one in library.drafts if one.replaces == fleet.name), None)
    if own and unsaved:
        return _bring_forward(library, unsaved, fleet.name)
    draft = _bring_forward(library, None, fleet.name)
    draft.ships, draft.names, draft.surcharge = list(fleet.ships), list(fleet.names), fleet.surcharge
    draft.replaces = fleet.name if own else ""
    draft.limit = limit_for(fleet.ships, fleet.surcharge)
    return draft


def open_fleet(library: Library, fleet: SavedFleet, own: bool) -> Message:
    return _screen(library, _from_fleet(library, fleet, own))


def begin(library: Library, name: str | None, limit: int | None, surcharge: int | None) -> Message:
    """A draft or saved fleet that is carried on keeps whichever of its terms are not given again."""
    title = read_name(name or f"{limit or DEFAULT_POINTS}-point fleet", "fleet", MAX_FLEET_NAME)
    unsaved = next((one for one in library.drafts if fold(one.name) == fold(title)), None)
    saved = next((one for one in library.fleets if name and fold(one.name) == fold(title)), None)
    if not name and unsaved and unsaved.replaces:
        unsaved = None
    draft = _from_fleet(library, saved, own=True) if saved and not unsaved else _bring_forward(library, unsaved, title)
    draft.limit = limit or draft.limit
    if surcharge is not None:
        draft.surcharge = surcharge
    return _screen(library, draft)


def begin_for_battle(library: Library, battle: int, terms: FleetTerms) -> Message:
    unsaved = next((one for one in library.drafts if one.battle == battle), None)
    draft = _bring_forward(library, unsaved, f"Fleet for battle {battle}")
    draft.battle = battle
    draft.limit, draft.surcharge, draft.cloaks, draft.limits, draft.rules = terms
    return _screen(library, draft)


def _fitting(draft: FleetDraft, designs: list[Design]) -> list[Design]:
    allowed = [design for design in designs if not design_faults(design, draft.terms)]
    return [design for design in allowed if not excesses([*draft.ships, design], draft.terms)]


def _marks(draft: FleetDraft) -> list[str]:
    """What each ship is called in a menu's value. Ships that nothing tells apart have the same."""
    return [fingerprint(ship) + (f"-{fingerprint([name])}" if name else "") for ship, name in with_names(draft)]


def _ship_menus(draft: FleetDraft) -> list[Row]:
    distinct = dict(zip(_marks(draft), with_names(draft), strict=True))
    aboard = [
        Option(f"{name} ({ship.name})" if name else ship.name, mark, wear_words(ship) if ship.wear else "")
        for mark, (ship, name) in distinct.items()
    ]
    rows: list[Row] = []
    for number, page in enumerate(pages(aboard)):
        more = " (continued)" if number else ""
        rows.append([routes.Build(draft.number, "name", str(number)).menu(f"Name a ship{more}", page)])
        rows.append([routes.Build(draft.number, "remove", str(number)).menu(f"Remove a ship{more}", page)])
    return rows


def _buttons(draft: FleetDraft) -> list[Row]:
    build = partial(routes.Build, draft.number)
    limits: Row = [build("limit", str(change)).button(f"Limit {change:+}") for change in (-LIMIT_STEP, LIMIT_STEP)]
    last: Row = [build("name").button("Rename"), build("discard").button("Discard")]
    if draft.ships:
        last.insert(0, build("save").button("Fight with this fleet" if draft.battle else "Save", "success"))
    return [last] if draft.battle else [limits, last]


def _summary(draft: FleetDraft) -> list[str]:
    spent = cost(draft.ships, draft.surcharge)
    balance = f"{draft.limit - spent} left" if spent <= draft.limit else f"**{spent - draft.limit} over**"
    note = surcharge_note(draft.ships, draft.surcharge)
    lines = [f"**{escape(draft.name)}** · **{spent}** of {draft.limit} points{note} · {balance}", *roster(draft)]
    if draft.ships:
        lines += appraisal.why_it_cannot_fight(draft.ships)
    else:
        lines.append(small("The first menu chooses where ships come from, and the second adds one."))
    if draft.replaces:
        lines.append(small(f"Your saved {escape(draft.replaces)} changes when you press Save."))
    return lines


def _screen(library: Library, draft: FleetDraft, page: int | None = None) -> Message:
    shelves = {shelf.key: shelf for shelf in design_shelves(library)}
    shelf = shelves.get(draft.shelf) or shelves["stock-0"]
    racks = shelf_options(list(shelves.values()), shelf.key, page)
    rows: list[Row] = [[routes.Build(draft.number, "shelf").menu("Choose from another navy", racks)]]
    fitting = _fitting(draft, shelf.designs)
    lines = _summary(draft) + appraisal.not_offered(shelf.designs, fitting, draft.cloaks)
    if offers := for_sale(fitting, draft.surcharge):
        rows.append([routes.Build(draft.number, "add").menu(f"Add a ship from {shelf.title}", offers)])
    elif len(draft.ships) >= MAX_FLEET:
        lines.append(small(f"A fleet has {MAX_FLEET} ships at most."))
    else:
        lines.append(small(f"Nothing more from {escape(shelf.title)} fits."))
    on_shelves = (design for one in shelves.values() for design in one.designs)
    again = _fitting(draft, draft.ships[-1:])
    if again and again[0] in on_shelves:
        rows.append([routes.Build(draft.number, "add", fingerprint(again[0])).button(f"Another {again[0].name}")])
    return panel(lines, [*rows, *_ship_menus(draft), *_buttons(draft)])


def _numbered(library: Library, number: int) -> FleetDraft:
    for draft in library.drafts:
        if draft.number == number:
            return draft
    raise Refused("That builder has been closed. /fleet list shows what was saved, and /fleet build opens another.")


def resume(library: Library, number: int) -> Message:
    return _screen(library, _numbered(library, number))


def step(library: Library, number: int, verb: str, value: str) -> Message:
    draft = _numbered(library, number)
    if verb == "discard" and value != "no":
        if value != "yes" and has_work(library, draft):
            yes, no = routes.Build(number, "discard", "yes"), routes.Build(number, "discard", "no")
            return confirm_discard(draft.name, yes, no)
        library.close(draft)
        return closed(DISCARDED)
    if verb == "shelf":
        page = page_turned_to(value)
        if page is not None:
            return _screen(library, draft, page)
        draft.shelf = value
    elif verb == "limit":
        draft.limit = min(MOST_POINTS, max(LEAST_POINTS, draft.limit + int(value)))
    elif verb == "add":
        designs = (design for shelf in design_shelves(library) for design in shelf.designs)
        draft.ships += _fitting(draft, [design for design in designs if fingerprint(design) == value][:1])
    elif verb == "remove" and value in _marks(draft):
        place = _place(draft, value)
        del draft.ships[place], draft.names[place : place + 1]
    return _screen(library, draft)


def _place(draft: FleetDraft, ship: str) -> int:
    marks = _marks(draft)
    if ship not in marks:
        raise Refused("That ship has since been renamed, changed or removed. Choose it again.")
    return marks.index(ship)


def name_box(library: Library, number: int, ship: str) -> NameBox:
    """For that ship, or with none for the fleet."""
    draft = _numbered(library, number)
    if not ship:
        route = routes.NameInBuilder(number, fingerprint([draft.name]))
        return NameBox("Name the fleet", route, draft.name, MAX_FLEET_NAME)
    design, name = with_names(draft)[_place(draft, ship)]
    route = routes.NameInBuilder(number, fingerprint([*draft.names]), ship)
    return NameBox(f"Name this {design.name}", route, name, MAX_NAME, required=False)


def rename(library: Library, box: routes.NameInBuilder, name: str) -> Message:
    draft = _numbered(library, box.draft)
    if box.ship:
        draft.names = [old for _, old in with_names(draft)]
        draft.names[_place(draft, box.ship)] = shortened(name, MAX_NAME)
    else:
        draft.name = read_name(name, "fleet", MAX_FLEET_NAME)
    return _screen(library, draft)


def save(library: Library, number: int) -> Built:
    draft = _numbered(library, number)
    if not draft.ships:
        raise Refused("Add a ship first.")
    # Otherwise the battle would refuse it after its builder had closed.
    faults = fleet_faults(draft.ships, draft.terms) if draft.battle else []
    if faults:
        raise Refused(f"That fleet cannot fight here: {'; '.join(map(worded, faults[:5]))}.")
    fleet = _as_fleet(draft)
    try:
        if old := next((one for one in library.fleets if one.name == draft.replaces), None):
            library.change_fleet(old, fleet)
        else:
            fleet = library.add_fleet(fleet.name, fleet.ships, fleet.surcharge, fleet.names)
    except LibraryFull:
        if not draft.battle:
            raise
        answer = panel(["Your library is full, so this fleet is not saved there."], [])
        return Built(answer, fielded(draft), draft.battle)
    library.close(draft)
    if draft.battle:
        answer = panel([f"Saved **{escape(fleet.name)}**, {total(fleet.ships, fleet.surcharge)}."], [])
    else:
        answer = cards.card(library, ShelfItem(fleet), "Saved to your library.")
    return Built(answer, fielded(fleet), draft.battle)
