"""Picking a fleet by tapping, with a running total."""

from typing import NamedTuple

from bot.display.message import Message
from bot.display.text.markup import escape
from bot.display.text.reasons import each_kind
from bot.runtime.refusal import Refused
from bot.shipyard import cards, routes
from bot.shipyard.appraisal import DEFAULT_POINTS, limit_for, total
from bot.shipyard.builder_screen import fitting, marks, screen
from bot.shipyard.library import FleetDraft, Library, LibraryFull, Purpose, SavedFleet, fielded, fingerprint, with_names
from bot.shipyard.panels import DISCARDED, NameBox, closed, confirm_discard, panel
from bot.shipyard.shelves import ShelfItem, design_shelves, page_turned_to, shelves_under
from rules.basics.points import LEAST_POINTS, MOST_POINTS
from rules.basics.text import fold, shortened
from rules.designs.design import Design
from rules.files.design_file import read_name
from rules.files.imported import MAX_FLEET_NAME, MAX_NAME
from rules.pickup import FleetTerms, fleet_faults

MAX_DRAFTS = 12


class Built(NamedTuple):
    answer: Message
    ships: list[Design]
    purpose: Purpose | None
    """Where it is to be entered."""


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
        surcharge = library.rules.rules.fighter_surcharge
        draft = FleetDraft(library.drafts_begun, name, DEFAULT_POINTS, surcharge, rules=library.rules)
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
    return screen(library, _from_fleet(library, fleet, own))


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
    return screen(library, draft)


def begin_for(library: Library, purpose: Purpose, terms: FleetTerms) -> Message:
    unsaved = next((one for one in library.drafts if one.purpose == purpose), None)
    draft = _bring_forward(library, unsaved, f"Fleet for {purpose}")
    draft.battle, draft.league = (purpose.id, None) if purpose.kind == "battle" else (None, purpose.id)
    draft.take_terms(terms)
    if terms.limits and not unsaved:
        draft.shelf = next(shelf.key for shelf in shelves_under(library, terms) if shelf.allows_any(terms))
    return screen(library, draft)


def _numbered(library: Library, number: int) -> FleetDraft:
    for draft in library.drafts:
        if draft.number == number:
            return draft
    raise Refused("That builder has been closed. /fleet list shows what was saved, and /fleet build opens another.")


def resume(library: Library, number: int) -> Message:
    return screen(library, _numbered(library, number))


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
            return screen(library, draft, page)
        draft.shelf = value
    elif verb == "limit":
        draft.limit = min(MOST_POINTS, max(LEAST_POINTS, draft.limit + int(value)))
    elif verb == "add":
        designs = (design for shelf in shelves_under(library, draft.terms) for design in shelf.designs)
        draft.ships += fitting(draft, [design for design in designs if fingerprint(design) == value][:1])
    elif verb == "remove" and value in marks(draft):
        place = _place(draft, value)
        del draft.ships[place], draft.names[place : place + 1]
    return screen(library, draft)


def _place(draft: FleetDraft, ship: str) -> int:
    if ship not in marks(draft):
        raise Refused("That ship has since been renamed, changed or removed. Choose it again.")
    return marks(draft).index(ship)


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
    return screen(library, draft)


def purpose_of(library: Library, number: int) -> Purpose | None:
    return _numbered(library, number).purpose


def save(library: Library, number: int, terms: FleetTerms | None = None) -> Built:
    """`terms` are those of its purpose, which an organiser may have changed since the builder opened."""
    draft = _numbered(library, number)
    if not draft.ships:
        raise Refused("Add a ship first.")
    if terms and terms != draft.terms:
        draft.take_terms(terms)
        if fleet_faults(draft.ships, terms):
            return Built(screen(library, draft, news=f"The terms of {draft.purpose} have changed."), [], None)
    # Otherwise it would be refused after its builder had closed.
    faults = fleet_faults(draft.ships, draft.terms) if draft.purpose else []
    if faults:
        raise Refused(f"That fleet cannot fight here: {each_kind(faults)}.")
    fleet = _as_fleet(draft)
    try:
        if old := next((one for one in library.fleets if one.name == draft.replaces), None):
            library.change_fleet(old, fleet)
        else:
            fleet = library.add_fleet(fleet.name, fleet.ships, fleet.surcharge, fleet.names)
    except LibraryFull:
        if not draft.purpose:
            raise
        answer = panel(["Your library is full, so this fleet is not saved there."], [])
        return Built(answer, fielded(draft), draft.purpose)
    library.close(draft)
    if draft.purpose:
        answer = panel([f"Saved **{escape(fleet.name)}**, {total(fleet.ships, fleet.surcharge)}."], [])
    else:
        answer = cards.card(library, ShelfItem(fleet), "Saved to your library.")
    return Built(answer, fielded(fleet), draft.purpose)
