"""The shipyard says what a design or a fleet cannot do, and promises nothing else."""

import pytest
from msgspec.structs import replace

from bot.display.text.markup import plain
from bot.leagues.campaign import refit_panel
from bot.shipyard import appraisal, browsing, builder, cards, designer, editing, picking, routes
from bot.shipyard.library import Library, Purpose, SavedFleet, fingerprint
from bot.shipyard.shelves import choices, find
from rules.campaign.refit import open_refit
from rules.designs.design import Design
from rules.designs.notation import read_systems
from rules.files.design_file import write_design
from rules.files.fleet_file import read_fleets
from rules.files.stock import stock_design, stock_designs
from rules.limits.typed import read_limits
from rules.pickup import FleetTerms

WREN = stock_design("Wren")
MINE, HEAVY = replace(WREN, name="Mine"), replace(WREN, name="Heavy", hull=WREN.mass)
GHOST = Design("Ghost", 40, 8, 2, systems=read_systems(["cloak"]))
TERMS = FleetTerms(300, 2, cloaks=False)


def tap(library, verb, value="", subject="0"):
    return plain(designer.step(library, routes.Shape(library.sketches[-1].number, verb, subject), value).text)


def test_only_a_legal_design_is_promised_a_place_in_a_fleet():
    library = Library()
    for design in (MINE, HEAVY):
        designer.open_design(library, design, own=False)
        saved = tap(library, "save")
        assert ("puts it in a fleet" in saved, "no fleet can take it yet" in saved) == (design == MINE, design == HEAVY)


def test_the_builder_and_the_shop_name_what_they_do_not_offer():
    library = Library([MINE, HEAVY, GHOST, replace(stock_design("Lancer"), name="Dear")])
    terms = TERMS._replace(budget=100)
    shopper = refit_panel.Shopper(1, 2, 0, open_refit([WREN], [], 100, terms), terms._replace(budget=150))
    for screen in (
        builder.begin_for(library, Purpose("battle", 1), terms),
        refit_panel.shop(library, shopper, "own-0"),
    ):
        assert plain(screen.text).splitlines()[-3:] == [
            "Illegal until changed in /fleet list: Heavy.",
            "Cloaks are not allowed here: Ghost.",
            "Costs more than you have left: Dear.",
        ]


@pytest.mark.parametrize("ship", [MINE, HEAVY])
def test_a_fleet_is_marked_wherever_it_is_shown_if_it_is_illegal(ship):
    fleet = SavedFleet("Watch", [WREN, ship])
    library = Library(fleets=[fleet])
    (label, _), *_ = choices(library, "watch", stock=False)
    assert find(library, label, stock=False).item == fleet
    for listing in (label, browsing.overview(library).text, browsing.shelf(library, "fleets-0").text):
        assert (" · illegal" in listing) == (ship == HEAVY)
    for screen in (
        cards.show(library, "watch"),
        builder.open_fleet(library, fleet, own=True),
        cards.share(library, Library(), "watch"),
        picking.picker(library, 1, TERMS),
    ):
        assert ("cannot fight" in screen.text and "Heavy uses" in screen.text) == (ship == HEAVY)
        assert ship == MINE or "field it" not in screen.text


def test_an_edit_says_which_fleets_it_has_made_illegal():
    library = Library([MINE], [SavedFleet("Watch", [MINE])])
    answer = editing.save(library, fingerprint(MINE), read_fleets(write_design(replace(HEAVY, name="Mine"))))
    assert "changed in Watch too, which cannot fight until it is legal" in plain(answer.text)


def test_the_battle_that_a_fleets_card_suggests_would_take_it():
    card = cards.show(Library(fleets=[SavedFleet("Big", [GHOST] * 6, surcharge=0)]), "big").text
    assert "points:700 fighter_surcharge:0 cloaks:True" in card


@pytest.mark.parametrize(
    ("taps", "mass", "hull"),
    [
        ([("size", "600"), ("size", "60")], 60, 18),
        ([("size", "600"), *[("hull", "-5")] * 30, ("size", "60")], 60, 6),
        ([*[("mass", "10")] * 56, *[("mass", "-10")] * 54], 60, 6),
        ([("mass", "10"), ("mass", "-1")], 49, 12),
        ([("mass", "-10")] * 3, 10, 5),
    ],
)
def test_a_ship_that_shrinks_keeps_no_hull_that_its_old_size_gave_it(taps, mass, hull):
    library = Library()
    designer.begin(library, None, None)
    for verb, value in taps:
        tap(library, verb, value)
    assert (library.sketches[0].design.mass, library.sketches[0].design.hull) == (mass, hull)


@pytest.mark.parametrize(
    ("thrust", "systems", "wanted"),
    [
        (0, ["generator 12"], ["without a drive node", "no weapon"]),
        (0, ["generator 1", "drivenode", "stinger FP F FS"], ["needs 2 power, and it has 1", "cortex"]),
        (0, ["generator 2", "drivenode", "cortex", "pod F", "screennode"], ["pod needs 3", "screen node needs 5"]),
        (0, ["generator 5", "drivenode", "womb"], ["womb needs 6 power", "hull of at least 7"]),
        (0, ["bay", "adfc"], ["thrust 0", "no weapon", "ADFC"]),
        (2, ["beam-1", "magazine 3"], ["fire control", "needs a salvo launcher"]),
        (2, ["scattergun", "sml FP F FS"], ["needs a magazine"]),
    ],
)
def test_a_design_that_cannot_do_its_job_is_told_so_before_and_after_it_is_saved(thrust, systems, wanted):
    library, design = Library(), Design("Odd", 100, 6, thrust, systems=read_systems(systems)).finished
    lines = appraisal.shortcomings(design)
    assert all(words in line for words, line in zip(wanted, lines, strict=True))
    screens = designer.open_design(library, design, own=False).text, tap(library, "save")
    for text in (*screens, editing.save(library, fingerprint(design), read_fleets(write_design(design))).text):
        assert all(line in text for line in lines)


def test_the_catalogues_ships_lack_nothing_but_what_a_freighter_or_a_station_does():
    lines = {line for design in stock_designs().values() for line in appraisal.shortcomings(design)}
    assert lines <= {"It has no weapon.", "With thrust 0, it cannot change speed or course."}


def test_a_builder_learns_at_save_that_the_terms_have_changed_and_loses_nothing():
    library = Library()
    builder.begin_for(library, Purpose("battle", 1), TERMS)
    builder.step(library, 1, "add", fingerprint(WREN))
    screen, _, purpose = builder.save(library, 1, TERMS._replace(limits=read_limits("no FTL")))
    assert purpose is None and library.draft.ships == [WREN]
    assert 'Not allowed here: Wren breaks the limit "no FTL drives"' in plain(screen.text)
    [[stripped]] = [row for row in screen.rows if getattr(row[0], "prompt", "").startswith("Add a ship from Stripped")]
    builder.step(library, 1, "remove", fingerprint(WREN))
    builder.step(library, 1, "add", stripped.options[0].value)
    assert [ship.name for ship in builder.save(library, 1).ships] == ["Wren (stripped)"]


def test_the_picker_marks_a_fleet_that_leaves_much_unspent():
    library = Library()
    library.add_fleet("Lone", [stock_design("Wren")], 0)
    for budget, label in ((1000, "Lone · leaves 973 points unspent"), (30, "Lone")):
        assert picking.picker(library, 1, TERMS._replace(budget=budget)).rows[0][0].options[0].label == label
