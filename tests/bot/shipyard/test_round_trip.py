"""Exporting what a library holds and importing it again changes nothing."""

import random
from copy import deepcopy

import pytest
from msgspec.structs import replace

from bot.shipyard import cards, designer, fittings, importing, pasting
from bot.shipyard.library import Library, SavedFleet, fielded
from bot.shipyard.shelves import ShelfItem, own
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE
from rules.designs.notation import write_system
from rules.designs.wear import Wear
from rules.files.fleet_file import write_fleet
from rules.files.stock import stock_design, stock_designs
from rules.pieces.losses import settled

WREN = stock_design("Wren")
MINE = replace(WREN, name="Mine", hull=WREN.hull - 1)
NAMES = [
    *("Hope", "HOPE", "Hope (2)", "Wren", "Lancer", "1701", "true", "Étoile", "星", "🚀", "L" * 40),
    *('The "Ark"', "Ark: “Hope”, late", "= “x”", "a\\b", "# 1", "[[ship]]", "```", "it's", "side = 'red'"),
]


def any_design(rng):
    design = rng.choice(list(stock_designs().values()))
    if rng.random() < 0.2:
        return design
    for kind in rng.sample(sorted(CATALOGUE), rng.randrange(3)):
        offers = [one for shelf in fittings.categories() for one in fittings.offers(kind, shelf, design)]
        design = designer.with_system(design, write_system(rng.choice(offers)))
    design = design if design.parts else replace(design, hull_rows=rng.choice((3, 4, 4, 5, 6)))
    design = designer.with_more_armour(design, rng.randrange(3), rng.randrange(2))
    return replace(design, name=rng.choice(NAMES), mass=design.mass + rng.choice((0, 60)))


def perhaps_damaged(rng, design):
    if rng.random() < 0.7:
        return design
    return design.with_wear(settled(design, Wear(damage=1, down=("drive",) if design.has_drive else ())))


def any_library(rng):
    """Its fleets also hold the catalogue's designs, and some that have since been changed or deleted."""
    library = Library()
    for _ in range(8):
        design = library.add_design(any_design(rng))
        for navy in rng.sample(NAMES, rng.randrange(3)):
            library.file_under(navy, [design])
    for _ in range(5):
        designs = rng.choices([*library.designs, WREN, any_design(rng)], k=rng.choice((1, 1, 3, 6)))
        names = [rng.choice(("", rng.choice(NAMES))) for _ in designs]
        name = rng.choice((designs[0].name, rng.choice(NAMES)))
        library.add_fleet(name, [perhaps_damaged(rng, design) for design in designs], rng.randrange(4), names)
    library.remove(rng.choice(library.designs))
    changed = rng.choice(library.designs)
    library.revise(changed, replace(changed, mass=changed.mass + 1))
    return library


def exported(library, item, source=""):
    return cards.export(library, ShelfItem(item, source).value).upload.data.decode()


def contents(library):
    """In any order."""
    navies = {navy: set(names) for navy, names in library.navies.items()}
    return set(library.designs), {fleet.name: fleet for fleet in library.fleets}, navies


@pytest.mark.parametrize("seed", range(15))
def test_files_change_nothing_in_their_own_library_and_rebuild_it_in_an_empty_one(seed):
    rng = random.Random(seed)
    library, empty = any_library(rng), Library()
    before, files = deepcopy(library), [exported(library, item) for item in own(library)]
    rng.shuffle(files)
    for file in files:
        importing.import_fleets(library, [file])
        paste = pasting.recognise(rng.choice((file, f"Look: ```toml\n{file}```")))
        assert paste.kind == "fleet"
        importing.import_fleets(empty, [paste.text])
        assert replace(library, refit_offers={}) == before
    assert contents(empty) == contents(before)


@pytest.mark.parametrize("seed", range(5))
def test_a_shared_fleets_file_changes_nothing_for_its_sharer_and_is_a_copy_for_others(seed):
    library = replace(any_library(random.Random(seed)), shared=Library())
    for fleet in library.fleets:
        cards.share(library, library.shared, ShelfItem(fleet).value)
    before = contents(deepcopy(library))
    for fleet in library.shared.fleets:
        importing.import_fleets(library, [exported(library, fleet, "shared")])
        importer, copier = Library(shared=library.shared), Library(shared=library.shared)
        importing.import_fleets(importer, [exported(importer, fleet, "shared")])
        cards.keep_copy(copier, ShelfItem(fleet, "shared"))
        assert contents(importer) == contents(copier)
    assert contents(library) == before


def test_copying_a_shared_fleet_moves_no_design_into_a_navy():
    fleet = SavedFleet("Watch", [MINE])
    library = Library([MINE], shared=Library(fleets=[fleet]))
    cards.keep_copy(library, ShelfItem(fleet, "shared"))
    assert (library.fleets, library.navies) == ([fleet], {})


def test_survivors_come_back_as_named_ships_of_their_designs():
    fleet = SavedFleet("Watch", [MINE, WREN, WREN], names=["Hope", "Faith", ""])
    library, wear = Library([MINE], [fleet]), settled(MINE, Wear(damage=1))
    hope, *others = fielded(fleet)
    importing.import_fleets(library, [write_fleet("Survivors", [hope.with_wear(wear), *others])])
    assert library == Library(
        [MINE], [fleet, replace(fleet, name="Survivors", ships=[MINE.with_wear(wear), WREN, WREN])]
    )


def test_a_catalogue_ship_that_is_changed_in_the_file_becomes_a_design():
    library = Library(fleets=[SavedFleet("Watch", [WREN])])
    file = exported(library, library.fleets[0])
    assert importing.import_fleets(library, [file]).text == f"Fleet **Watch**: 1 ship, {pricing.points(WREN)} points."
    importing.import_fleets(library, [file.replace(f"hull = {WREN.hull}", f"hull = {MINE.hull}")])
    assert library.designs == [replace(MINE, name="Wren")]
