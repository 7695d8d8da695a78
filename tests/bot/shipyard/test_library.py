import msgspec
import pytest
from msgspec.structs import replace

from bot.display.routes import read_route
from bot.shipyard import builder, cards, editing, importing, library, pasting, routes
from bot.shipyard.library import Library, LibraryFull, Purpose, SavedFleet, fingerprint
from bot.shipyard.shelves import choices, find
from rules.basics.errors import InputError
from rules.designs.notation import read_systems
from rules.files.fleet_file import read_fleets
from rules.files.stock import stock_design
from rules.pickup import FleetTerms

WREN = stock_design("Wren")
MINE = replace(WREN, name="Mine")


def draft_with_a_wren(shelf, name):
    builder.begin(shelf, name, None, None)
    builder.step(shelf, shelf.draft.number, "add", fingerprint(WREN))


def test_a_design_and_a_fleet_of_that_one_ship_can_both_be_named():
    shelf = Library([MINE], [SavedFleet("Mine", [MINE])])
    assert find(shelf, "mine", stock=False).item == find(shelf, "mi", stock=False).item == MINE
    assert find(shelf, "Mine · fleet of 1", stock=False).item == shelf.fleets[0]


def test_a_name_is_offered_before_all_those_that_contain_it():
    shelf = Library([*(replace(WREN, name=f"Mine {n}") for n in range(30)), MINE])
    assert choices(shelf, "mine", stock=False)[0][1] == fingerprint(MINE)


def test_importing_again_adds_nothing_and_a_name_in_brackets_is_another_name():
    shelf, long = Library(), replace(WREN, name="L" * 40)
    for design in [replace(MINE, name="Mine (refit)"), MINE, long, replace(long, hull=1)] * 2:
        shelf.add_design(design)
    assert [design.name for design in shelf.designs] == ["Mine (refit)", "Mine", "L" * 40, "L" * 36 + " (2)"]


def test_one_draft_too_many_is_saved_as_a_fleet():
    shelf = Library()
    for number in range(builder.MAX_DRAFTS + 1):
        draft_with_a_wren(shelf, f"Draft {number}")
    assert shelf.fleets == [SavedFleet("Draft 0", [WREN])]
    assert len(library.as_files(shelf)[1]) == builder.MAX_DRAFTS + 1


def test_a_full_library_does_not_keep_a_built_fleet_from_its_battle():
    shelf = Library(fleets=[SavedFleet(str(n), [WREN]) for n in range(library.MAX_FLEETS)])
    builder.begin_for(shelf, Purpose("battle", 7), FleetTerms(300, 2, False))
    builder.step(shelf, 1, "add", fingerprint(WREN))
    assert builder.save(shelf, 1)[1:] == ([WREN], ("battle", 7))


def test_a_draft_that_an_edit_has_put_over_its_limit_stays_open():
    shelf = Library([MINE])
    builder.begin_for(shelf, Purpose("battle", 7), FleetTerms(300, 2, False))
    builder.step(shelf, 1, "add", fingerprint(MINE))
    shelf.revise(MINE, replace(MINE, mass=400, hull=40))
    with pytest.raises(InputError, match="over the limit"):
        builder.save(shelf, 1)
    assert " over**" in builder.step(shelf, 1, "shelf", "stock-0").text


def test_a_library_past_the_limit_on_systems_opens_whole_and_may_shrink_but_not_grow():
    huge = replace(MINE, systems=read_systems(["200x pds"]))
    stored = Library([huge], [SavedFleet(str(n), [huge] * 40) for n in range(13)])
    shelf = library.look(msgspec.json.encode(stored), lambda opened: opened)
    assert shelf == stored
    with pytest.raises(LibraryFull, match="100,000 systems"):
        shelf.add_design(WREN)
    assert len(shelf.revise(huge, replace(huge, systems=huge.systems[:199]))) == 13
    cards.delete(shelf, fingerprint(shelf.fleets[0]))
    assert shelf.add_design(WREN) == WREN


def test_a_draft_and_a_refit_button_from_an_earlier_release_still_answer():
    draft = {"number": 3, "name": "Old", "limit": 300, "surcharge": 2, "ships": [WREN]}
    shelf = library.look(msgspec.json.encode({"draft": draft, "refittable": ["0"]}), lambda opened: opened)
    assert builder.save(shelf, 3).ships == [WREN]
    assert "lapsed" in importing.enlarge(shelf, read_route("refit", [routes.Enlarge]).offer).text


@pytest.mark.parametrize("filler", ["\n", " \n", "`\n", "json\n", "[\n", " "])
def test_a_megabyte_of_nothing_is_not_a_fleet(filler):
    text = filler * (1_000_000 // len(filler))
    assert not pasting.recognise(text)
    assert pasting.recognise(f"{text}\nmass = 4")


def test_an_edit_says_what_it_assumed_and_what_it_costs():
    library = Library()
    editing.save(library, editing.NEW, read_fleets("Dart\nMass 20\nHull 6\nThrust 4"))
    box, text = editing.box(library, "Dart")
    answer = editing.submit(library, box, text.replace("[]", '["Class 2 Beam"]') + "points = 9").text
    assert "arcs FP F FS" in answer and "costs 46 points here, not the 9 stated" in answer
