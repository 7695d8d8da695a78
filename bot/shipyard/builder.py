"""Picking a fleet by tapping, with a running total."""

from typing import NamedTuple

from bot.display import routes
from bot.display.message import MENU_SIZE, Message, Option, Row
from bot.display.paging import pages
from bot.display.text.markup import escape, small, split
from bot.shipyard.library import FleetDraft, Library, LibraryFull, fingerprint
from bot.shipyard.totals import price, roster, surcharge_note, total
from rules.basics.errors import InputError
from rules.basics.text import count, fold
from rules.designs.design import Design
from rules.designs.notation import type_name
from rules.files.design_file import read_name
from rules.files.fleet_file import MAX_FLEET_NAME
from rules.files.stock import stock_fleets
from rules.mechanics.sensors import size_class
from rules.pickup import DEFAULT_SURCHARGE, MAX_FLEET, FleetTerms, cost, fleet_faults

DEFAULT_POINTS = 600
MAX_DRAFTS = 12
_PLAIN_FITTINGS = ("ftl", "fc", "pds", "magazine")


class Built(NamedTuple):
    answer: str
    ships: list[Design]
    battle: int | None
    """The one that it was built for."""


def _open(library: Library, name: str) -> FleetDraft:
    """The draft of that name, or a new one. The others stay open; with too many, one is saved as a fleet."""
    drafts = library.drafts
    if draft := next((one for one in drafts if fold(one.name) == fold(name)), None):
        drafts.remove(draft)
    else:
        library.drafts_begun += 1
        draft = FleetDraft(library.drafts_begun, name, DEFAULT_POINTS, DEFAULT_SURCHARGE)
    if len(drafts) >= MAX_DRAFTS:
        closing = next((one for one in drafts if not one.ships), drafts[0])
        if closing.ships:
            library.add_fleet(closing.name, closing.ships, closing.surcharge)
        drafts.remove(closing)
    library.keep_drafts([*drafts, draft])
    return draft


def begin(library: Library, name: str | None, limit: int | None, surcharge: int | None) -> Message:
    """A draft that is carried on keeps whichever of its terms are not given again."""
    draft = _open(library, read_name(name or f"{limit or DEFAULT_POINTS}-point fleet", "fleet", MAX_FLEET_NAME))
    if limit is not None:
        draft.limit = limit
    if surcharge is not None:
        draft.surcharge = surcharge
    return _screen(library, draft)


def begin_for_battle(library: Library, battle: int, terms: FleetTerms) -> Message:
    draft = _open(library, f"Fleet for battle {battle}")
    draft.battle = battle
    draft.limit, draft.surcharge, draft.cloaks = terms
    return _screen(library, draft)


def _shelves(library: Library) -> dict[str, tuple[str, str, list[Design]]]:
    """Each with its title and a line about it."""
    shelves = {f"stock-{n}": (f.name, f.about, [ship.design for ship in f.ships]) for n, f in enumerate(stock_fleets())}
    for number, page in enumerate(pages(library.designs)):
        start = number * MENU_SIZE
        shelves[f"own-{start}"] = (
            "Your designs" + (f" {start + 1} on" if start else ""),
            f"{page[0].name} to {page[-1].name}",
            page,
        )
    return shelves


def _fitting(draft: FleetDraft, designs: list[Design]) -> list[Design]:
    if len(draft.ships) >= MAX_FLEET:
        return []
    left = draft.limit - cost(draft.ships, draft.surcharge)
    return [design for design in designs if not fleet_faults([design], left, draft.surcharge, draft.cloaks)]


def _offer(draft: FleetDraft, design: Design) -> Option:
    arms = dict.fromkeys(type_name(system) for system in design.systems if system.kind not in _PLAIN_FITTINGS)
    detail = f"{size_class(design.mass)}, thrust {design.thrust}: {', '.join(arms)}"
    return Option(f"{design.name} · {price(design, draft.surcharge)}", fingerprint(design), detail)


def _screen(library: Library, draft: FleetDraft) -> Message:
    shelves = _shelves(library)
    title, _, designs = shelves.get(draft.shelf) or shelves["stock-0"]
    spent = cost(draft.ships, draft.surcharge)
    balance = f"{draft.limit - spent} left" if spent <= draft.limit else f"**{spent - draft.limit} over**"
    note = surcharge_note(draft.ships, draft.surcharge)
    lines = [
        f"**{escape(draft.name)}** · **{spent}** of {draft.limit} points{note} · {balance}",
        *roster(draft.ships, draft.surcharge),
    ]
    racks = [Option(name, key, about, key == draft.shelf) for key, (name, about, _) in shelves.items()]
    rows: list[Row] = [[routes.Build(draft.number, "shelf").menu("Choose from", racks)]]
    if offers := [_offer(draft, design) for design in _fitting(draft, designs)]:
        rows.append([routes.Build(draft.number, "add").menu(f"Add a ship from {title}", offers)])
    else:
        lines.append(small(f"Nothing more from {title} fits."))
    if draft.ships:
        aboard = [Option(design.name, fingerprint(design)) for design in dict.fromkeys(reversed(draft.ships))]
        rows.append([routes.Build(draft.number, "remove").menu("Remove a ship", pages(aboard)[0])])
        rows.append(
            [routes.Build(draft.number, "save").button("Fight with this fleet" if draft.battle else "Save", "success")]
        )
    return Message(split("\n".join(lines))[0], rows)


def _numbered(library: Library, number: int) -> FleetDraft:
    for draft in library.drafts:
        if draft.number == number:
            return draft
    raise InputError("That builder has been closed. /fleet list shows what was saved, and /fleet build opens another.")


def step(library: Library, number: int, verb: str, value: str) -> Message:
    draft = _numbered(library, number)
    if verb == "shelf":
        draft.shelf = value
    elif verb == "add":
        designs = (design for _, _, shelf in _shelves(library).values() for design in shelf)
        draft.ships += _fitting(draft, [design for design in designs if fingerprint(design) == value][:1])
    elif found := [design for design in draft.ships if fingerprint(design) == value]:
        draft.ships.remove(found[0])
    return _screen(library, draft)


def save(library: Library, number: int) -> Built:
    draft = _numbered(library, number)
    if not draft.ships:
        raise InputError("Add a ship first.")
    # Otherwise the battle would refuse it after its builder had closed.
    if draft.battle and (faults := fleet_faults(draft.ships, draft.limit, draft.surcharge, draft.cloaks)):
        raise InputError(f"That fleet cannot fight here: {'; '.join(faults[:5])}.")
    try:
        fleet = library.add_fleet(draft.name, draft.ships, draft.surcharge)
    except LibraryFull:
        if not draft.battle:
            raise
        return Built("Your library is full, so this fleet is not saved there.", draft.ships, draft.battle)
    library.keep_drafts([other for other in library.drafts if other is not draft])
    return Built(f"Saved **{escape(fleet.name)}**, {total(fleet.ships, fleet.surcharge)}.", fleet.ships, draft.battle)


def picked(library: Library, mark: str) -> list[Design]:
    """The ships of the fleet that was chosen from `picker`."""
    for fleet in library.fleets:
        if fingerprint(fleet) == mark:
            return fleet.ships
    raise InputError("That fleet has been changed or deleted. Press Pick a fleet again.")


def picker(library: Library, battle: int, limit: int, surcharge: int, cloaks: bool) -> Message:
    """The private choice of a fleet for one battle."""
    fitting = [fleet for fleet in reversed(library.fleets) if not fleet_faults(fleet.ships, limit, surcharge, cloaks)]
    fitting.sort(key=lambda fleet: -cost(fleet.ships, surcharge))
    options = [
        Option(f.name, fingerprint(f), f"{count(len(f.ships), 'ship')}, {total(f.ships, surcharge)}") for f in fitting
    ]
    rows: list[Row] = [
        [routes.FieldFleet(battle, number * MENU_SIZE).menu("One of your fleets", page)]
        for number, page in enumerate(pages(options))
    ]
    rows.append(
        [
            routes.BuildForBattle(battle).button("Build a fleet", "primary"),
            routes.PickForMe(battle).button("Pick for me"),
        ]
    )
    unfit = len(library.fleets) - len(fitting)
    note = (
        [small(f"{count(unfit, 'fleet')} of yours cannot fight here, but the builder has your designs.")]
        if unfit
        else []
    )
    return Message(
        "\n".join([f"Your fleet for battle {battle}: up to **{limit} points**. Nobody else sees it.", *note]), rows
    )
