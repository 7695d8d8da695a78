"""A server's library. It holds copies, so nothing that a player does later reaches it."""

from bot.display.message import Message
from bot.display.text.markup import escape, small
from bot.runtime.refusal import Refused
from bot.shipyard import advice, finding
from bot.shipyard.library import MAX_DESIGNS, MAX_FLEETS, MAX_SYSTEMS_IN_ALL, Library, LibraryFull, SavedFleet
from bot.shipyard.panels import panel
from rules.basics.text import shortened
from rules.designs.design import Design


def _add(shared: Library, item: Design | SavedFleet) -> Design | SavedFleet:
    try:
        if isinstance(item, Design):
            return shared.add_design(item)
        return shared.add_fleet(item.name, item.ships, item.surcharge, item.names)
    except LibraryFull:
        raise Refused(
            f"A server shares {MAX_DESIGNS} designs, {MAX_FLEETS} fleets and {MAX_SYSTEMS_IN_ALL:,} systems at most. "
            "Make room with /fleet withdraw first."
        ) from None


def share(library: Library, shared: Library, name: str) -> Message:
    item = finding.find(library, name, stock=False).item
    kept = _add(shared, item)
    faults = advice.why_it_cannot_fight(kept.ships if isinstance(kept, SavedFleet) else [kept])
    uses = " and copy it" if faults else ", copy it and field it"
    lines = [f"Shared **{escape(kept.name)}**. Everyone here can find it in `/fleet list`{uses}.", *faults]
    if kept.name != item.name:
        lines.append(f"The server already has a {escape(item.name)}. To replace that, withdraw both and share again.")
    return panel([*lines, small("It is a copy: changing yours does not change it. `/fleet withdraw` removes it.")], [])


def withdraw(_: Library, shared: Library, name: str) -> Message:
    try:
        item = finding.find(shared, name, stock=False).item
    except finding.NotFound:
        raise Refused(f'This server shares nothing called "{shortened(name, 100)}".') from None
    shared.remove(item)
    return panel([f"Withdrew **{escape(item.name)}**. Battles and players keep the copies that they have."], [])


def choices(library: Library, typed: str) -> list[tuple[str, str]]:
    return finding.choices(library.server, typed, stock=False)
