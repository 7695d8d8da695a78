"""The designer's pages. Each begins with the mass that is left and the price."""

from collections import Counter

from bot.display.message import Button, Message, Note, Option, Row, pages
from bot.display.text.blurbs import control_families, fitting_label, fitting_title, own_controls, system_words
from bot.display.text.markup import escape, small
from bot.display.text.reasons import worded
from bot.display.text.ship_sheet import later_lines
from bot.shipyard import fittings
from bot.shipyard.appraisal import shortcomings
from bot.shipyard.fittings import least_hull, like
from bot.shipyard.library import Sketch
from bot.shipyard.panels import panel
from bot.shipyard.routes import Shape
from rules.basics.geometry import ARCS, arc_run
from rules.basics.text import count, listed
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE, system_mass, system_points
from rules.designs.design import Design
from rules.designs.notation import write_system
from rules.designs.pricing import enlarged
from rules.designs.system import System
from rules.files.design_file import MAX_LAYERS, MAX_MASS
from rules.mechanics.sensors import size_class
from rules.mechanics.ship_class import ship_class
from rules.pickup import surcharge_on

_MASSES = (10, 16, 26, 40, 60, 90, 110, 140, 180, 250, 400, 600, 1000)
_MOST_PROBLEMS = 3
_ARC_WORDS = ("fore", "fore starboard", "aft starboard", "aft", "aft port", "fore port")


def _head(sketch: Sketch) -> list[str]:
    design = sketch.design
    left = design.mass - pricing.mass_used(design)
    balance = f"**{left} mass left** of {design.mass}" if left >= 0 else f"**{-left} mass over** its {design.mass}"
    extra = surcharge_on([design], sketch.surcharge)
    price = f"**{pricing.points(design)} points**" + (f" + {extra} fighter surcharge" if extra else "")
    # The first problem of an overweight ship is its weight, which the line above has said.
    problems = pricing.problems(design)[left < 0 :][:_MOST_PROBLEMS]
    illegal = [f"**Illegal**: {escape(worded(problem))}." for problem in problems]
    return [f"### {escape(design.name)}", f"{balance} · {price}", *illegal]


def _control_notes(design: Design) -> list[str]:
    families, controls = control_families(design), len(design.fitted("fc"))
    note = f"With {count(controls, 'fire control')}, it cannot fire {listed(families)} at once: {own_controls(design)}."
    return [note] if 0 < controls < len(families) else []


def _groups(design: Design) -> list[Option]:
    options = []
    for written, number in Counter(map(write_system, design.systems)).items():
        systems = like(design, written)
        mass = sum(system_mass(system, design.mass) for system in systems)
        points = sum(system_points(system, design.mass) for system in systems)
        options.append(Option(f"{number} x {fitting_label(systems[0])}", written, f"{mass} mass, {points} points"))
    return options


def _armour(design: Design) -> str:
    return " + ".join(map(str, design.armour)) or "0"


def _categories(sketch: Sketch, chosen: str = "") -> Row:
    options = [Option(one.title, key, one.about, key == chosen) for key, one in fittings.categories().items()]
    return [Shape(sketch.number, "category").menu("Add a system", options)]


def _done(sketch: Sketch) -> Button:
    return Shape(sketch.number, "home").button("Done", "primary")


def home(sketch: Sketch, news: str = "") -> Message:
    design, number, groups = sketch.design, sketch.number, _groups(sketch.design)
    frame = f"{pricing.hull_title(design)} · armour {_armour(design)} · thrust {design.thrust}"
    lines = [*_head(sketch), news, *shortcomings(design), *_control_notes(design)]
    lines.append(f"{ship_class(design).capitalize()} · {frame}")
    lines += [small(f"{group.label}: {group.detail}") for group in groups]
    lines += later_lines(design)
    if design == sketch.start:
        lines.append(small("Your changes are kept as you go. If you leave, `/fleet list` brings you back to them."))
    rows: list[Row] = [
        [Shape(number, "frame", "0").button("Mass, hull, armour, thrust"), Shape(number, "name").button("Name")],
        _categories(sketch),
    ]
    for place, page in enumerate(pages(groups)):
        prompt = "Change or remove a system" + (" (continued)" if place else "")
        rows.append([Shape(number, "system", str(place)).menu(prompt, page)])
    if larger := enlarged(design, MAX_MASS):
        rows.append([Shape(number, "grow").button(f"Grow to mass {larger.mass}, so that it fits")])
    copying = [Shape(number, "save", "copy").button("Save as a copy")] if sketch.replaces else []
    rows.append([Shape(number, "save").button("Save", "success"), *copying, Shape(number, "discard").button("Discard")])
    return panel(lines, rows)


def _steps(sketch: Sketch, verb: str, subject: str, *changes: int) -> Row:
    return [Shape(sketch.number, verb, subject, str(change)).button(f"{change:+}") for change in changes]


def _caption(title: str, detail: str) -> Row:
    return [Note(f"{title}\n{small(detail)}")]


def frame(sketch: Sketch, layer: int) -> Message:
    """`layer` is the one that the armour buttons change."""
    design, number, at = sketch.design, sketch.number, str(layer)
    drive = next(line for line in pricing.bill(design) if "drive, thrust" in line.item)
    drive_cost = f"{drive.mass} mass, {drive.points} points"
    layers = min(MAX_LAYERS, max(len(design.armour), layer) + 1)
    armour_row = _steps(sketch, "armour", at, -1, 1, 5)
    if layers > 1:
        following = (layer + 1) % layers
        armour_row.append(Shape(number, "frame", str(following)).button(f"Layer {following + 1}"))
    which = f" · changing layer {layer + 1}" if layer or len(design.armour) > 1 else ""
    sizes = [Option(f"Mass {mass}", str(mass), size_class(mass)) for mass in _MASSES]
    other_drive = "Standard drive" if design.advanced else "Advanced drive"
    advanced = " · advanced drive" if design.advanced else ""
    box_price = f"{float(pricing.box_price(design)):g} point{'s' * (pricing.box_price(design) != 1)}"
    hull = f"**{pricing.hull_title(design).capitalize()}**"
    rows_button = [] if design.parts else [Shape(number, "category", "", "later").button("Rows")]
    rows: list[Row] = [
        _caption(f"**Mass {design.mass}** · {size_class(design.mass)}", "The ship's size, at 1 point each"),
        [Shape(number, "size", at).menu("Jump to a size, with the hull in proportion", sizes)],
        _steps(sketch, "mass", at, -10, -1, 1, 10),
        _caption(hull, f"1 mass and {box_price} each; at least {least_hull(design.mass)}"),
        [*_steps(sketch, "hull", at, -5, -1, 1, 5), *rows_button],
        _caption(f"**Armour {_armour(design)}**{which}", f"1 mass and {2 * layer + 2} points each"),
        armour_row,
        _caption(f"**Thrust {design.thrust}**{advanced}", f"5% of the mass each: now {drive_cost}"),
        [*_steps(sketch, "thrust", at, -1, 1), Shape(number, "drive", at, other_drive[0]).button(other_drive)],
        [_done(sketch)],
    ]
    return panel(_head(sketch), rows)


def category(sketch: Sketch, key: str) -> Message:
    design, found = sketch.design, fittings.categories()[key]
    options = []
    for kind in fittings.kinds_in(key):
        for system in fittings.offers(kind, key, design):
            detail = f"{fittings.cost(system, design)} · {system_words(kind, system.variant).blurb}"
            mark = "" if CATALOGUE[kind].shelf_of(system.variant) == key else " · later system"
            options.append(Option(fitting_title(system) + mark, write_system(system), detail))
    prompt = f"Choose from {found.title.lower()}"
    adding: Row = [Shape(sketch.number, "add").menu(prompt, options)]
    rows = [_categories(sketch, key), adding]
    menus = [one for one in fittings.design_menus(design) if one.shelf == key]
    for place, menu in enumerate(menus):
        rows.append([Shape(sketch.number, "choose", key, str(place)).menu(menu.prompt, list(menu.choices))])
    more = f", or change the {listed([menu.prompt.lower() for menu in menus], 'or')}" if menus else ""
    return panel([*_head(sketch), f"Choose a system to fit{more}."], [*rows, [_done(sketch)]])


def _in_words(arcs: tuple[str, ...]) -> list[str]:
    return [_ARC_WORDS[ARCS.index(arc)] for arc in arcs]


def _arc_menus(sketch: Sketch, system: System) -> list[Row]:
    written, width, counts = write_system(system), len(system.arcs), fittings.arc_counts(system)
    rows: list[Row] = []
    if counts and counts != (width,):
        costs = {n: fittings.cost(fittings.covering(system, n), sketch.design) for n in counts}
        widths = [Option(count(n, "arc"), str(n), cost, n == width) for n, cost in costs.items()]
        rows.append([Shape(sketch.number, "width", written).menu("How many arcs", widths)])
    if 0 < width < len(ARCS):
        runs = [arc_run(first, width) for first in ARCS]
        facings = [
            Option(f"Facing {' '.join(run)}", run[0], ", ".join(_in_words(run)), run == system.arcs) for run in runs
        ]
        rows.append([Shape(sketch.number, "facing", written).menu("Which way", facings)])
    return rows


def _size_buttons(sketch: Sketch, system: System) -> Row:
    """One that would go past the least or the greatest is greyed out."""
    item, word = CATALOGUE[system.kind], system_words(system.kind).size.capitalize()
    sizes = item.classes or item.amounts
    row: Row = []
    for by in (-10, -1, 1, 10) if item.amounts and system.kind != "magazine" else (-1, 1):
        route = Shape(sketch.number, "resize", write_system(system), str(by))
        row.append(Button(f"{word} {by:+}", str(route), disabled=system.size == sizes[-1 if by > 0 else 0]))
    return row


def system_page(sketch: Sketch, written: str, news: str = "") -> Message:
    design, number, alike = sketch.design, sketch.number, like(sketch.design, written)
    if not alike:
        return home(sketch, news)
    system, item = alike[-1], CATALOGUE[alike[-1].kind]
    rows = _arc_menus(sketch, system)
    if item.classes or item.amounts:
        rows.append(_size_buttons(sketch, system))
    each = " each" if len(alike) > 1 and system.kind != "screen" else ""
    lines = [
        *_head(sketch),
        news,
        f"**{len(alike)} x {fitting_label(system)}** · {fittings.cost(system, design)}{each}",
    ]
    if system.arcs and system.arcs != ARCS:
        lines.append(small(f"Fires {listed(_in_words(system.arcs))}."))
    if len(alike) > 1 and rows:
        lines.append(small("A change here is made to one of them."))
    more, fewer = Shape(number, "add", "", written), Shape(number, "remove", written)
    rows.append([more.button("One more"), fewer.button("Remove one"), _done(sketch)])
    return panel(lines, [*rows, _categories(sketch)])
