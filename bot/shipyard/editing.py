"""A design as text in a box. Only the design that was opened, under the name that it had, is ever overwritten."""

from msgspec.structs import replace

from bot.display.message import Message
from bot.display.text.markup import escape
from bot.display.text.reasons import worded
from bot.display.text.ship_sheet import summary
from bot.runtime.refusal import Refused
from bot.shipyard import appraisal, importing, routes
from bot.shipyard.importing import fleets_in, is_lone_design, keep_fleets, renaming
from bot.shipyard.library import Library, UnsavedText, fingerprint, is_stock, with_latest
from bot.shipyard.shelves import find, pressed
from rules.basics.text import fold, listed
from rules.designs import pricing
from rules.designs.design import Design
from rules.files.design_file import write_design
from rules.files.imported import Fleet

NEW, _STOCK = "new", "stock"
_UNSAVED_KEPT = 5


def box(library: Library, name: str) -> tuple[routes.SubmitDesign, str]:
    design, source = find(library, name, stock=True, fleets=False)
    assert isinstance(design, Design)
    return routes.SubmitDesign(_STOCK if source else fingerprint(design), fingerprint(design)), write_design(design)


def box_pressed(library: Library, value: str) -> tuple[routes.SubmitDesign, str]:
    return box(library, pressed(library, value).value)


def keep_unsaved(library: Library, box: routes.SubmitDesign, text: str) -> routes.Retype:
    """A box cannot answer a box, so the text waits here for a button to reopen it."""
    key = fingerprint([box.opened, text])
    library.slips.pop(box.version, None)
    library.slips = with_latest(library.slips, key, UnsavedText(box.opened, text), _UNSAVED_KEPT)
    return routes.Retype(key)


def box_again(library: Library, key: str) -> tuple[routes.SubmitDesign, str]:
    unsaved = library.slips.get(key)
    if not unsaved:
        raise Refused("That text has since been saved, or is no longer kept. /fleet edit opens a design afresh.")
    return routes.SubmitDesign(unsaved.opened, key), unsaved.text


def submit(library: Library, box: routes.SubmitDesign, text: str) -> Message:
    """The box has closed, so a text with any ship that was not taken waits to be put right."""
    library.slips.pop(box.version, None)
    fleets = fleets_in(library, text)
    answer = save(library, box.opened, fleets)
    if not any(fleet.left_out or any(ship.obstacles for ship in fleet.ships) for fleet in fleets):
        return answer
    again = keep_unsaved(library, box, text).button("Fix it", "primary")
    return replace(answer, rows=[[again], *answer.rows])


def save(library: Library, opened: str, fleets: list[Fleet]) -> Message:
    """`opened` is the fingerprint of the design that the box was filled from. If that has gone, this is a new one."""
    fleet, *others = fleets
    is_one_design = not others and is_lone_design(fleet) and not (fleet.left_out or fleet.notes)
    if opened == NEW or not is_one_design or fleet.ships[0].obstacles or fleet.ships[0].foreign:
        return keep_fleets(library, fleets)
    ship = fleet.ships[0]
    design = ship.design
    old = next((one for one in library.designs if fingerprint(one) == opened), None)
    if old and fold(old.name) == fold(design.name):
        notes = revise(library, old, design) + renaming(ship, design)
    else:
        design = library.add_design(design)
        notes = renaming(ship, design)
        if old:
            notes.append(f"This is a copy: **{escape(old.name)}** and your fleets are as they were.")
        elif opened == _STOCK:
            notes.append("This is your own copy: the original and your fleets are as they were.")
    for navy in ship.navies:
        library.file_under(navy, [design])
    if problems := pricing.problems(design):
        notes.append(f"It cannot fight yet: {escape('; '.join(map(worded, problems)))}.")
    notes += appraisal.shortcomings(design)
    offers, rows = importing.offer_to_enlarge(library, [design])
    return Message("\n".join([f"Saved **{escape(design.name)}** · {summary(design)}", *notes, *offers]), rows)


def revise(library: Library, old: Design, new: Design) -> list[str]:
    if new == old:
        return []
    if changed := library.revise(old, new):
        names = listed([f"**{escape(fleet.name)}**" for fleet in changed])
        stuck = ", which cannot fight until it is legal" if pricing.problems(new) else ""
        return [f"It has changed in {names} too{stuck}."]
    if is_stock(old) and any(old in fleet.ships for fleet in library.fleets):
        return [f"Your fleets keep the catalogue's {escape(old.name)}."]
    return []
