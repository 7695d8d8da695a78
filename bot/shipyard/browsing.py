"""`/fleet list`: the library at a glance, and then a shelf at a time."""

from bot.display.message import Message, Option, Row
from bot.display.text.markup import escape, small
from bot.shipyard import builder, cards, designer, routes
from bot.shipyard.appraisal import illegal_mark, total
from bot.shipyard.library import Library, SavedFleet
from bot.shipyard.panels import panel
from bot.shipyard.shelves import all_shelves, outline, page_turned_to, pressed, shelf_options, unfiled
from rules.basics.text import count
from rules.designs import pricing
from rules.designs.design import Design

_MOST_FLEETS, _MOST_NAMES = 8, 12


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")


def _size(item: Design | SavedFleet) -> str:
    if isinstance(item, Design):
        return "illegal" if pricing.problems(item) else f"{pricing.points(item)} points"
    return f"{count(len(item.ships), 'ship')} · {total(item.ships, item.surcharge)}{illegal_mark(item.ships)}"


def _unsaved(library: Library) -> list[Option]:
    sketches = [sketch for sketch in library.sketches if sketch.design != sketch.start]
    drafts = [draft for draft in library.drafts if builder.has_work(library, draft)]
    designs = [Option(one.design.name, f"design-{one.number}", "design") for one in sketches]
    return designs + [Option(one.name, f"fleet-{one.number}", count(len(one.ships), "ship")) for one in drafts]


def _summary(library: Library) -> list[str]:
    lines = []
    if fleets := library.fleets[::-1]:
        lines += ["**Your fleets**", *(f"{escape(one.name)} · {_size(one)}" for one in fleets[:_MOST_FLEETS])]
        if len(fleets) > _MOST_FLEETS:
            lines.append(small(f"And {len(fleets) - _MOST_FLEETS} older ones."))
    if library.navies:
        navies = [f"{escape(navy)} ({count(len(names), 'design')})" for navy, names in library.navies.items()]
        lines.append(f"**Your navies**: {_some(navies)}")
    if designs := [f"{escape(design.name)} ({_size(design)})" for design in unfiled(library)]:
        lines.append(f"**Your designs**: {_some(designs)}")
    return lines or ["You have saved nothing yet. Design a ship, build a fleet, or bring a file with `/fleet import`."]


def overview(library: Library, page: int = 0) -> Message:
    lines = ["### Your shipyard", *_summary(library)]
    shelves = shelf_options(all_shelves(library), "", page)
    rows: list[Row] = [[routes.Browse("shelf").menu("Browse ships and fleets", shelves)]]
    if unsaved := _unsaved(library):
        lines.append(f"**Not saved yet**: {_some([f'{escape(one.label)} ({one.detail})' for one in unsaved])}")
        rows.append([routes.Browse("resume").menu("Carry on with unsaved work", unsaved)])
    shared = {"fleet": len(library.server.fleets), "design": len(library.server.designs)}
    if held := [count(number, noun) for noun, number in shared.items() if number]:
        lines.append(f"**This server shares** {' and '.join(held)}.")
    rows.append([routes.Browse("design").button("Design a ship"), routes.Browse("build").button("Build a fleet")])
    return panel(lines, rows)


def shelf(library: Library, key: str) -> Message:
    shelves = all_shelves(library)
    found = next((one for one in shelves if one.key == key), None)
    if not found:
        return overview(library, page_turned_to(key) or 0)
    lines, options = [f"### {escape(found.title)}", small(escape(found.about))], []
    for entry in found.entries:
        item = entry.item
        detail = outline(item) if isinstance(item, Design) else ", ".join(dict.fromkeys(s.name for s in item.ships))
        lines.append(f"**{escape(item.name)}** · {_size(item)}")
        options.append(Option(f"{item.name} · {_size(item)}", entry.value, detail))
    rows: list[Row] = [
        [routes.Browse("item").menu("Look at one", options)],
        [routes.Browse("shelf").menu("Browse", shelf_options(shelves, key))],
        [routes.Browse("home").button("Back")],
    ]
    return panel(lines, rows)


def resume(library: Library, value: str) -> Message:
    kind, _, number = value.partition("-")
    if kind == "design":
        return designer.step(library, routes.Shape(int(number), "home"), "")
    return builder.resume(library, int(number))


def press(library: Library, route: routes.Item) -> Message:
    """A button on a card, other than those that bring a box."""
    item, source = entry = pressed(library, route.value)
    if route.verb == "copy":
        return cards.keep_copy(library, entry)
    if route.verb == "delete":
        return cards.confirm_delete(item)
    if isinstance(item, Design):
        return designer.open_design(library, item, own=not source)
    return builder.open_fleet(library, item, own=not source)
