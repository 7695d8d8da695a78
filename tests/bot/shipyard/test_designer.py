import random
from collections import Counter

import msgspec
import pytest
from msgspec.structs import replace

from bot.display.message import MENU_SIZE, PANEL_SIZE, Button, Menu, Note
from bot.display.routes import read_route
from bot.display.text.reasons import worded
from bot.shipyard import browsing, builder, designer, designer_pages, fittings, library, routes
from bot.shipyard.library import Library, SavedFleet
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE
from rules.designs.notation import read_systems, write_system
from rules.designs.system import System
from rules.files.design_file import write_design
from rules.files.fleet_file import read_fleets
from rules.files.stock import stock_design

WREN = stock_design("Wren")


def controls(message):
    """After checking that Discord would take the panel."""
    items = [item for row in message.rows for item in row]
    found = [item for item in items if not isinstance(item, Note)]
    assert len(items) + sum(not isinstance(row[0], Note) for row in message.rows) <= PANEL_SIZE
    assert len(message.text) + sum(len(item.text) for item in items if isinstance(item, Note)) <= 4000
    assert len({item.route for item in found}) == len(found)
    assert all(len(item.route) <= 100 for item in found)
    for menu in (item for item in found if isinstance(item, Menu)):
        assert 0 < len({option.value for option in menu.options}) == len(menu.options) <= MENU_SIZE
    return found


def test_every_system_is_in_one_category_but_the_later_guns():
    shelved = [(kind, one) for one in fittings.categories() for kind in fittings.kinds_in(one)]
    offered = [
        (system.kind, system.size, system.variant) for pair in shelved for system in fittings.offers(*pair, WREN)
    ]
    twice = [(kind, variant) for kind, _, variant in Counter(offered) - Counter(set(offered))]
    assert set(twice) == {("graser", ""), ("graser", "noreroll"), ("torpedo", "long")}
    assert {(kind, variant) for kind, _, variant in offered} == {
        (kind, variant) for kind, item in CATALOGUE.items() for variant in item.variants
    }


@pytest.mark.parametrize("seed", range(4))
def test_any_taps_give_a_design_with_legal_arcs_that_a_file_can_hold(seed):
    rng, shelf = random.Random(seed), Library()
    seen = [designer.begin(shelf, None, None)]
    for _ in range(400):
        # Now and then on a page that is out of date.
        control = rng.choice(controls(rng.choice(seen) if rng.random() < 0.1 else seen[-1]))
        route = read_route(control.route, [routes.Shape])
        if route.verb not in ("save", "discard", "name"):
            value = route.value if isinstance(control, Button) else rng.choice(control.options).value
            seen.append(designer.step(shelf, route, value))
            design = shelf.sketches[0].design
            assert read_fleets(write_design(design))[0].ships[0].design == design
            assert not any("arcs" in worded(problem) for problem in pricing.problems(design))


def test_the_later_systems_are_all_on_one_page():
    shelf = Library()
    assert "ater systems" not in designer.begin(shelf, None, None).text
    for label in ("Hull in 5 rows", "Long-range torpedo", "No-reroll graser-2"):
        page = designer.step(shelf, routes.Shape(1, "category"), "later")
        offered = [(menu, option) for menu in controls(page) if isinstance(menu, Menu) for option in menu.options]
        menu, option = next(pair for pair in offered if pair[1].label == label)
        designer.step(shelf, read_route(menu.route, [routes.Shape]), option.value)
    assert (
        "5-row hull, long-range torpedo and no-reroll graser" in designer.step(shelf, routes.Shape(1, "home"), "").text
    )


def test_the_largest_design_and_fleet_fit_their_panels():
    huge = replace(WREN, name="_" * 40, systems=read_systems(f"cargo {n}" for n in range(1, 201)))
    fleet = SavedFleet("_" * 60, [huge] * 40, names=[f"{n:_>40}" for n in range(40)])
    shelf = Library([huge], [fleet])
    for message in (
        designer.open_design(shelf, huge, True),
        builder.open_fleet(shelf, fleet, True),
        browsing.overview(shelf),
    ):
        controls(message)


def test_one_sketch_too_many_is_saved_as_a_design():
    shelf = Library()
    for number in range(designer.MAX_SKETCHES + 1):
        designer.begin(shelf, None, None)
        designer.rename(shelf, routes.NameSketch(number + 1, ""), f"Ship {number}")
    assert [design.name for design in shelf.designs] == ["Ship 0"]
    assert len(library.as_files(shelf)[0]) == designer.MAX_SKETCHES + 1


def test_a_design_that_changed_while_it_was_open_is_not_overwritten():
    mine = replace(WREN, name="Mine")
    shelf = Library([mine])
    designer.open_design(shelf, mine, own=True)
    shelf.revise(mine, replace(mine, hull=9))
    designer.step(shelf, routes.Shape(1, "save"), "")
    assert [(design.name, design.hull) for design in shelf.designs] == [("Mine", 9), ("Mine (2)", mine.hull)]


def test_a_fleet_stored_before_ships_had_names_keeps_its_fingerprint():
    stored = {"name": "Old", "ships": [WREN]}
    shelf = library.look(msgspec.json.encode({"fleets": [stored]}), lambda opened: opened)
    assert library.fingerprint(shelf.fleets[0]) == library.fingerprint(stored)
    assert library.fielded(shelf.fleets[0]) == [WREN]


def test_later_guns_are_with_the_guns_and_a_lack_of_fire_controls_is_noted():
    shelf = Library()
    designer.begin(shelf, None, None)
    for label in ("Long-range torpedo · later system", "Graser-2 · later system"):
        page = designer.step(shelf, routes.Shape(1, "category"), "guns")
        offered = [(menu, option) for menu in controls(page) if isinstance(menu, Menu) for option in menu.options]
        menu, option = next(pair for pair in offered if pair[1].label == label)
        designer.step(shelf, read_route(menu.route, [routes.Shape]), option.value)
    note = "With 1 fire control, it cannot fire torpedoes and guns at once: torpedoes need one of their own."
    assert note in designer.step(shelf, routes.Shape(1, "home"), "").text


@pytest.mark.parametrize("kind", ["beam", "graser", "kgun"])
def test_a_class_cannot_be_stepped_past_its_ends(kind):
    classes = CATALOGUE[kind].classes
    for size, greyed in ((classes[0], "Class -1"), (classes[-1], "Class +1")):
        system = fittings.legal(System(f"{kind}1", kind, size))
        design = replace(WREN, systems=(system,))
        page = designer_pages.system_page(library.Sketch(1, design, design, False, False), write_system(system))
        assert [one.label for one in controls(page) if isinstance(one, Button) and one.disabled] == [greyed]
