"""Picking a fleet by tapping, with a running total."""

from bot.display import routes
from bot.display.message import MENU_SIZE, Message, Option, Row
from bot.display.paging import pages
from bot.display.text.markup import escape, small, split
from bot.shipyard.browsing import roster
from bot.shipyard.library import FleetDraft, Library, SavedFleet, fingerprint
from rules.basics.errors import InputError
from rules.basics.text import count
from rules.designs.design import Design
from rules.designs.notation import type_name
from rules.files.stock import stock_fleets
from rules.mechanics.sensors import size_class
from rules.pickup import FleetTerms, cost, fleet_faults

_PLAIN_FITTINGS = ("ftl", "fc", "pds", "magazine")


def begin(
    library: Library, name: str, limit: int, surcharge: int, cloaks: bool = True, battle: int | None = None
) -> Message:
    """Carries on with the draft in hand if it is for the same purpose."""
    old = library.draft
    if not old or (old.name, old.limit, old.battle) != (name, limit, battle):
        library.drafts_begun += 1
        library.draft = FleetDraft(library.drafts_begun, name, limit, surcharge, cloaks, battle)
    return _screen(library)


def begin_for_battle(library: Library, battle: int, terms: FleetTerms) -> Message:
    return begin(library, f"Fleet for battle {battle}", *terms, battle)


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


def _fits(draft: FleetDraft, design: Design) -> bool:
    return not fleet_faults([*draft.ships, design], draft.limit, draft.surcharge, draft.cloaks)


def _offer(draft: FleetDraft, design: Design) -> Option:
    arms = dict.fromkeys(type_name(system) for system in design.systems if system.kind not in _PLAIN_FITTINGS)
    detail = f"{size_class(design.mass)}, thrust {design.thrust}: {', '.join(arms)}"
    return Option(f"{design.name} · {cost([design], draft.surcharge)}", fingerprint(design), detail)


def _screen(library: Library) -> Message:
    draft, shelves = current(library), _shelves(library)
    title, _, designs = shelves.get(draft.shelf) or shelves["stock-0"]
    total = cost(draft.ships, draft.surcharge)
    lines = [
        f"**{escape(draft.name)}** · **{total}** of {draft.limit} points · {draft.limit - total} left",
        *roster(draft.ships),
    ]
    if total != cost(draft.ships, 0):
        lines.append(small(f"Includes {total - cost(draft.ships, 0)} of fighter surcharge."))

    racks = [Option(name, key, about, key == draft.shelf) for key, (name, about, _) in shelves.items()]
    rows: list[Row] = [[routes.Build(draft.number, "shelf").menu("Choose from", racks)]]
    if offers := [_offer(draft, design) for design in designs if _fits(draft, design)]:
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


def current(library: Library, number: int | None = None) -> FleetDraft:
    if not library.draft or number not in (None, library.draft.number):
        raise InputError("That builder has been closed. Open another with /fleet build.")
    return library.draft


def step(library: Library, number: int, verb: str, value: str) -> Message:
    draft = current(library, number)
    if verb == "shelf":
        draft.shelf = value
    elif verb == "add":
        designs = (design for _, _, shelf in _shelves(library).values() for design in shelf)
        draft.ships += [design for design in designs if fingerprint(design) == value and _fits(draft, design)][:1]
    elif found := [design for design in draft.ships if fingerprint(design) == value]:
        draft.ships.remove(found[0])
    return _screen(library)


def save(library: Library, number: int) -> tuple[SavedFleet, int | None]:
    """The fleet, and the battle that it was built for."""
    draft = current(library, number)
    if not draft.ships:
        raise InputError("Add a ship first.")
    library.draft = None
    return library.add_fleet(draft.name, draft.ships), draft.battle


def picker(library: Library, battle: int, limit: int, surcharge: int, cloaks: bool) -> Message:
    """The private choice of a fleet for one battle."""
    fitting = [fleet for fleet in reversed(library.fleets) if not fleet_faults(fleet.ships, limit, surcharge, cloaks)]
    fitting.sort(key=lambda fleet: -cost(fleet.ships, surcharge))
    options = [
        Option(f.name, fingerprint(f), f"{count(len(f.ships), 'ship')}, {cost(f.ships, surcharge)} points")
        for f in fitting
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
