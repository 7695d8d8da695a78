import pytest

from rules.campaign.refit import Refit, buy, open_refit, outcome, repair_bill, set_care
from rules.designs.wear import Wear
from rules.files.stock import stock_design, stock_fleets
from rules.pickup import FleetTerms, cost
from rules.pieces.losses import settled
from tests.reasons import refused
from tests.rules.campaign.test_survivors import KITE, ships_in

TERMS = FleetTerms(600, 2, False)
WREN, LANCER, LANTERN = map(stock_design, ("Wren", "Lancer", "Lantern"))


def kite(wear):
    return ships_in(KITE + wear)[0]


@pytest.mark.parametrize(
    ("wear", "price"),
    [
        ("damage = 3", 6),
        ("damage = 4", 8 + 2),
        ("armour_lost = 3", 3),
        ('down = ["sml1"]', 5),
        ('wrecked = ["sml1"]', 9),
        ('down = ["drive", "drive"]', 6),
        ('down = ["comms"]', 5),
        ("shots_spent = { magazine1 = 3 }", 6),
        ("shots_spent = { decoy1 = 1 }", 10),
        ("fighters_lost = { bay1 = 2 }", 10),
        ('down = ["bay1"]', 23 + 30),
    ],
)
def test_the_prices(wear, price):
    assert repair_bill(kite(wear), 2) == price
    done = outcome(Refit([kite(wear)], price), TERMS)
    assert (done.fleet, done.left) == ([kite("")], 0)


def test_by_default_every_ships_systems_come_before_any_hull():
    done = outcome(Refit([kite("damage = 3"), kite('down = ["sml1"]')], 7), TERMS)
    assert [one.wear for one in done.fleet] == [Wear(damage=2), Wear()]


def test_a_player_can_put_a_ship_first_or_leave_it():
    refit = Refit([kite("damage = 3"), kite('down = ["sml1"]\ndamage = 1')], 7)
    set_care(refit, 0, "first", TERMS)
    assert outcome(refit, TERMS).spent == {0: 6, 1: 0}
    set_care(refit, 0, "none", TERMS)
    set_care(refit, 1, "arms", TERMS)
    assert outcome(refit, TERMS).spent == {0: 0, 1: 5}


def test_nothing_is_put_in_a_bay_or_a_hull_box_that_is_still_lost():
    worn = kite('down = ["bay1"]')
    assert outcome(Refit([worn], 22), TERMS).fleet == [worn]
    bioship = stock_fleets()[-1].ships[-1].design
    starved = bioship.with_wear(settled(bioship, Wear(damage=bioship.row_ends[3])))
    terms = FleetTerms(2000, 2, False)
    assert outcome(Refit([starved], 1, saving=True), terms).spent == {0: 0}
    assert outcome(Refit([starved], repair_bill(starved, 2)), terms).fleet == [bioship]


def test_what_is_left_replaces_losses_within_the_limit_unless_it_is_saved():
    refit = Refit([LANTERN, LANTERN], 500, lost=[WREN, LANCER])
    assert (outcome(refit, TERMS).replacements, outcome(refit, TERMS).left) == ([LANCER, WREN], 350)
    refit.saving = True
    assert outcome(refit, TERMS).left == 500


@pytest.mark.parametrize("limit", [50, 600, 20_000])
def test_a_fleet_that_was_wiped_out_comes_back_with_no_allowance_at_all(limit):
    terms = FleetTerms(limit, 2, False)
    refit = open_refit([], [stock_design("Long Meridian")], 0, terms)
    refit.saving = True
    assert refit.funds == max(50, limit // 2)
    assert refit.funds - 27 < cost(outcome(refit, terms).fleet, 2) <= refit.funds


def test_a_purchase_must_fit_the_funds_and_the_limit_and_scrapping_makes_room():
    refit = Refit([LANTERN, LANTERN], 230)
    with refused("190 points more than you have"):
        buy(refit, stock_design("Rampart"), TERMS)
    with refused("75 over the limit"):
        buy(refit, LANTERN, TERMS)
    set_care(refit, 0, "scrap", TERMS)
    buy(refit, LANTERN, TERMS)
    with refused("no room"):
        set_care(refit, 0, "usual", TERMS)
    assert outcome(refit, TERMS).left == 5


def test_the_last_ship_cannot_be_scrapped_for_nothing():
    with refused("no ship"):
        set_care(Refit([LANTERN], 5), 0, "scrap", TERMS)


def test_a_ships_drive_is_mended_first_then_its_fire_controls_and_then_the_dearest():
    worn = kite('down = ["magazine1", "sml1", "fc1", "drive"]')
    still_down = [set(outcome(Refit([worn], funds), TERMS).fleet[0].wear.down) for funds in (3, 5, 11)]
    assert still_down == [{"magazine1", "sml1", "fc1"}, {"magazine1", "sml1"}, {"sml1"}]


def test_points_go_on_systems_then_shots_fighters_hull_armour_and_crew():
    whole = 'down = ["fc1"]\nshots_spent = { magazine1 = 1 }\nfighters_lost = { bay1 = 1 }\ndamage = 4\narmour_lost = 1'
    worn, kinds = kite(whole), ("down", "shots_spent", "fighters_lost", "damage", "armour_lost", "crew_lost")
    for mended, funds in enumerate((0, 2, 4, 9, 17, 18, 20)):
        wear = outcome(Refit([worn], funds), TERMS).fleet[0].wear
        assert [kind for kind in kinds if getattr(wear, kind)] == list(kinds[mended:])


@pytest.mark.parametrize(("funds", "relief"), [(0, 177), (100, 77), (176, 1), (177, 0), (500, 0)])
def test_relief_makes_a_fleet_and_its_points_up_to_half_the_limit(funds, relief):
    refit = open_refit([LANCER], [LANTERN], funds, TERMS)
    assert (refit.funds, refit.relief, refit.lost) == (funds + relief, relief, [LANTERN])


def test_a_bioships_drive_hit_is_priced_by_its_drive_node():
    """The node is 20 points, a hit is half of the drive, and a failed system costs half its price."""
    text = 'name = "Eel"\nmass = 100\nhull = 30\nthrust = 0\nsystems = ["generator 22", "drivenode"]\n'
    assert repair_bill(ships_in(text + 'down = ["drive"]')[0], 2) == 5
    assert repair_bill(ships_in(text + 'wrecked = ["drive"]')[0], 2) == 10
