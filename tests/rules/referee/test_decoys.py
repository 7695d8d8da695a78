"""S8: nobody who has not identified a ship can tell it from the decoys that it launches."""

from collections import Counter

from rules.battle import Battle
from rules.files.design_file import read_design
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import Piece, Setup, SideSetup
from rules.views.facts import Appeared


def launch(seed, orders="decoy1 S1; {id} decoy2 P1", red_at=(0.0, 0.0)):
    """Gives the battle, the step, and the id that the ship had."""
    systems = ["fc", "beam-4 F", "2x decoy 50", "bay standard"]
    design = read_design({"name": "Brood", "mass": 50, "hull": 10, "thrust": 4, "systems": systems})
    pieces = (
        Piece("red", design, at=red_at, heading=3, velocity=0),
        Piece("blue", design, at=(150.0, 0.0), heading=9, velocity=6),
    )
    field = Battlefield(None, (), 9, 6, ())
    battle, _ = Battle.begin(Setup(field, (SideSetup("red"), SideSetup("blue")), pieces), bytes([seed]))
    while str(battle.state.moment) != "2.plot":
        battle.resolve()
    was = battle.view("blue").fleet[0].id
    assert not battle.write("blue", f"{was} {orders.format(id=was)}").refused
    return battle, battle.resolve(), was


def real_ship(battle):
    return next(one for one in battle.view("blue").fleet if not one.decoy)


def test_each_is_as_likely_to_carry_on_the_id_and_all_share_the_trail():
    kept, places = 0, Counter()
    for seed in range(150):
        battle, _, was = launch(seed)
        contacts = battle.view("red").contacts
        assert len(contacts) == 3 and len({contact.trail for contact in contacts.values()}) == 1
        kept += real_ship(battle).id == was
        places[list(contacts).index(real_ship(battle).id)] += 1
    assert 35 <= kept <= 65 and min(places.values()) >= 35, (kept, places)


def test_the_enemy_is_told_the_same_whichever_it_is():
    for seed in range(12):
        battle, step, was = launch(seed)
        new = sorted(battle.view("red").contacts.keys() - {was})
        assert step.facts("red") == [Appeared(key) for key in new]


def test_its_owners_groups_and_early_orders_follow_the_ship():
    renamed_ships = 0
    for seed in range(12):
        battle, _, was = launch(seed, "decoy1; fire2: {id} hold")
        now = real_ship(battle).id
        assert [order.unit for order in battle.sheet("blue")["fire2"]] == [now]
        assert [group.carrier for group in battle.view("blue").groups.values()] == [now]
        renamed_ships += now != was
    assert renamed_ships


def test_a_ship_that_everyone_knows_keeps_its_id():
    for seed in range(12):
        battle, _, was = launch(seed, red_at=(130.0, 0.0))
        assert real_ship(battle).id == was
