"""Designing a ship by tapping. Every tap is stored, and a button carries its own page, so nothing is in memory.

Each change gives a design that a file could hold, though it may be overweight.
"""

from msgspec.structs import replace

from bot.display.message import Message
from bot.display.text.blurbs import fitting_title
from bot.display.text.markup import escape
from bot.runtime.refusal import Refused
from bot.shipyard import cards, designer_pages, editing, fittings, routes
from bot.shipyard.fittings import least_hull, legal, like
from bot.shipyard.library import Library, Sketch, fingerprint
from bot.shipyard.panels import DISCARDED, NameBox, closed, confirm_discard
from bot.shipyard.shelves import ShelfItem, find
from rules.basics.geometry import arc_run
from rules.basics.text import fold
from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.designs.notation import read_systems, write_system
from rules.designs.pricing import enlarged, problems
from rules.designs.system import System
from rules.files.design_file import MAX_MASS, MAX_THRUST, read_name
from rules.files.imported import MAX_NAME

MAX_SKETCHES = 12
_BLANK = Design("New ship", mass=40, hull=12, thrust=4, systems=read_systems(["ftl", "fc"]))


def _within(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


def with_mass(design: Design, mass: int) -> Design:
    """The least hull stays the least, since growing may have forced it up. Nor does shrinking leave a ship all hull."""
    mass, hull = _within(mass, 1, MAX_MASS), design.hull
    if hull <= least_hull(design.mass):
        hull = least_hull(mass)
    elif hull <= design.mass // 2:
        hull = min(hull, mass // 2)
    return with_hull(replace(design, mass=mass), hull)


def scaled_to(design: Design, mass: int) -> Design:
    """With the same share of its mass in hull."""
    if design.hull <= least_hull(design.mass):
        return with_mass(design, mass)
    return with_hull(with_mass(design, mass), round(design.hull * mass / design.mass))


def with_hull(design: Design, hull: int) -> Design:
    return replace(design, hull=_within(hull, least_hull(design.mass), design.mass))


def with_more_armour(design: Design, layer: int, boxes: int) -> Design:
    layers = [*design.armour, *[0] * (layer + 1 - len(design.armour))]
    layers[layer] = _within(layers[layer] + boxes, 0, MAX_MASS)
    while layers and not layers[-1]:
        layers.pop()
    return replace(design, armour=tuple(layers))


def with_system(design: Design, written: str) -> Design:
    """After its like, so that the bill lists them together."""
    entries = list(map(write_system, design.systems))
    place = len(entries) - entries[::-1].index(written) if written in entries else len(entries)
    return replace(design, systems=read_systems([*entries[:place], written, *entries[place:]])).finished


def _start(library: Library, design: Design, replaces: bool) -> Sketch:
    """The others stay open; with too many, one is saved as a design."""
    if len(library.sketches) >= MAX_SKETCHES:
        closing = next((one for one in library.sketches if one.design == one.start), library.sketches[0])
        if closing.design != closing.start:
            library.add_design(closing.design)
        library.sketches.remove(closing)
    library.drafts_begun += 1
    library.sketches.append(
        Sketch(library.drafts_begun, design, design, replaces, library.rules.rules.fighter_surcharge)
    )
    return library.sketches[-1]


def open_design(library: Library, design: Design, own: bool) -> Message:
    sketch = next((one for one in library.sketches if one.replaces and one.start == design), None)
    if own and sketch:
        return designer_pages.home(sketch, "This has your unsaved changes." if sketch.design != design else "")
    return designer_pages.home(_start(library, design, own))


def begin(library: Library, name: str | None, start: str | None) -> Message:
    """`start` is a design to open. With a name too, the new ship begins as a copy of it."""
    name = name and read_name(name, "ship")
    design = _BLANK
    if start:
        found, source = find(library, start, stock=True, fleets=False)
        assert isinstance(found, Design)
        if not name:
            return open_design(library, found, own=not source)
        design = found
    elif name:
        for unsaved in reversed(library.sketches):
            if fold(unsaved.design.name) == fold(name):
                return designer_pages.home(unsaved)
    return designer_pages.home(_start(library, replace(design, name=name or design.name), replaces=False))


def _numbered(library: Library, number: int) -> Sketch:
    for sketch in library.sketches:
        if sketch.number == number:
            return sketch
    raise Refused("That design has been saved or discarded. /fleet list shows what you have.")


def name_box(library: Library, number: int) -> NameBox:
    name = _numbered(library, number).design.name
    shown = "" if name == _BLANK.name else name
    return NameBox("Name the design", routes.NameSketch(number, fingerprint([name])), shown, MAX_NAME)


def rename(library: Library, box: routes.NameSketch, name: str) -> Message:
    sketch = _numbered(library, box.sketch)
    sketch.design = replace(sketch.design, name=read_name(name, "ship"))
    return designer_pages.home(sketch)


def _reframed(design: Design, verb: str, layer: int, value: str) -> Design:
    match verb:
        case "size":
            return scaled_to(design, int(value))
        case "mass":
            return with_mass(design, design.mass + int(value))
        case "hull":
            return with_hull(design, design.hull + int(value))
        case "armour":
            return with_more_armour(design, layer, int(value))
        case "thrust":
            return replace(design, thrust=_within(design.thrust + int(value), 0, MAX_THRUST))
        case "drive":
            return replace(design, advanced=value == "A").finished
    return design


def _as_chosen(design: Design, value: str) -> Design:
    """A menu that is out of date may offer what the design can no longer have."""
    choices = (choice for menu in fittings.design_menus(design) for choice in menu.choices.items())
    return next((changed for option, changed in choices if option.value == value), design)


def _altered(system: System, verb: str, value: str) -> System:
    if verb == "width":
        return fittings.covering(system, int(value))
    if verb == "facing":
        return replace(system, arcs=arc_run(value, len(system.arcs)))
    item = CATALOGUE[system.kind]
    sizes = item.classes or item.amounts
    return legal(replace(system, size=_within(system.size + int(value), sizes[0], sizes[-1])))


def _change_system(sketch: Sketch, verb: str, written: str, value: str) -> Message:
    alike = like(sketch.design, written)
    if not alike:
        return designer_pages.home(sketch, "That system has already been changed or removed.")
    others = (write_system(one) for one in sketch.design.systems if one != alike[-1])
    sketch.design = replace(sketch.design, systems=read_systems(others)).finished
    if verb == "remove":
        return designer_pages.system_page(sketch, written, f"Removed one {fitting_title(alike[-1])}.")
    written = write_system(_altered(alike[-1], verb, value))
    sketch.design = with_system(sketch.design, written)
    return designer_pages.system_page(sketch, written)


def _save(library: Library, sketch: Sketch, as_copy: bool) -> Message:
    design, old = sketch.design, sketch.start
    if sketch.replaces and not as_copy and old in library.designs:
        notes = editing.revise(library, old, design)
    else:
        design = library.add_design(replace(design, name=library.free_name(design)) if as_copy else design)
        taken = f"You already have a {escape(sketch.design.name)}, so this one has a number."
        notes = [taken] if fold(design.name) != fold(sketch.design.name) else []
    library.sketches.remove(sketch)
    use = "It is illegal, so no fleet can take it yet." if problems(design) else "`/fleet build` puts it in a fleet."
    return cards.card(library, ShelfItem(design), f"Saved to your library. {use}", *notes)


def step(library: Library, route: routes.Shape, value: str) -> Message:
    """`value` is the button's, or the menu's choice."""
    sketch, subject = _numbered(library, route.sketch), route.subject
    match route.verb:
        case "frame" | "size" | "mass" | "hull" | "armour" | "thrust" | "drive":
            sketch.design = _reframed(sketch.design, route.verb, int(subject), value)
            return designer_pages.frame(sketch, int(subject))
        case "category":
            return designer_pages.category(sketch, value)
        case "choose":
            sketch.design = _as_chosen(sketch.design, value)
            return designer_pages.category(sketch, subject)
        case "add":
            sketch.design = with_system(sketch.design, value)
            return designer_pages.system_page(sketch, value, "Fitted:")
        case "system":
            return designer_pages.system_page(sketch, value)
        case "remove" | "width" | "facing" | "resize":
            return _change_system(sketch, route.verb, subject, value)
        case "grow":
            sketch.design = enlarged(sketch.design, MAX_MASS) or sketch.design
        case "save":
            return _save(library, sketch, as_copy=subject == "copy")
        case "discard":
            if subject != "yes" and sketch.design != sketch.start:
                yes, no = routes.Shape(sketch.number, "discard", "yes"), routes.Shape(sketch.number, "home")
                return confirm_discard(sketch.design.name, yes, no)
            library.sketches.remove(sketch)
            return closed(DISCARDED)
    return designer_pages.home(sketch)
