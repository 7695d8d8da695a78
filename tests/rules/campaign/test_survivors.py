import pickle
import random

import msgspec
import pytest

from rules.battle import Battle
from rules.campaign.aftermath import casualties, sightings, survivors
from rules.campaign.dossier import Dossier, Sighting
from rules.designs.wear import Wear
from rules.files.fleet_file import read_fleets, write_fleet
from rules.files.stock import stock_design, stock_fleets
from rules.pickup import with_fleets
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import Setup, SideSetup
from rules.referee.steps.scoring import scores
from tests.reasons import refused
from tests.rules.chaos import random_orders, random_setup
from tests.rules.table import play, ship

HULL = 'name = "Kite"\nmass = 50\nhull = 10\narmour = [2]\nthrust = 2\n'
KITE = HULL + 'systems = ["fc", "sml FP F FS", "magazine 2", "bay standard", "decoy 20"]\n'


def ships_in(text):
    return [one.design for one in read_fleets(text)[0].ships]


def next_battle(red, blue=None):
    sides = SideSetup("red", (0, 0, 9, 9)), SideSetup("blue", (500, 0, 509, 9))
    setup = with_fleets(Setup(Battlefield(), sides, ()), {"red": red, "blue": blue or [stock_design("Wren")]})
    return Battle.begin(setup, b"seed")


def test_a_survivor_takes_its_wear_through_a_file_into_another_battle():
    game = play(
        ship("R1", "fc", "pds", "subpack F", "beam-1", armour=[1, 1]),
        ship("B1", "2x fc", "needle F", "3x beam-2 all", at=(0, 5)),
        orders={"1.fire1": "R1 emergency 2; R1 fire subpack1 at B1; B1 fire needle1 at R1 system pds1; B1 fire R1"},
        dice={"beam": 4, "hit": 6, "damage": 1, "altcore": 12, "casualty": 4, "reroll": 1},
        until="1.fire1",
    )
    old = game["R1"]
    old.crew.pop(0)
    battle, _ = next_battle(ships_in(write_fleet("Home", survivors(game.battle, "red"))))
    (new,) = battle.view("red").fleet
    assert (new.armour, new.wrecked, new.stores.shots) == ([0, 0], ["pds1"], {"subpack1": 1})
    assert (new.damage, new.crew, new.down) == (old.damage, old.crew, sorted(old.down))
    assert len(new.crew) < len([box for box in old.design.crew_boxes if box > old.damage])


@pytest.mark.parametrize("seed", range(6))
def test_whatever_comes_home_from_a_random_battle_is_read_back_and_fielded_unchanged(seed):
    rng = random.Random(seed)
    battle, _ = Battle.begin(random_setup(rng), b"seed")
    while not battle.state.result:
        for side in battle.state.fighting:
            battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        battle.resolve()
    fleets = [home for side in battle.state.sides if (home := survivors(battle, side))]
    assert fleets
    for home in fleets:
        assert ships_in(write_fleet("Home", home)) == home
        assert set(survivors(next_battle(home)[0], "red")) == set(home)


def test_ships_that_left_or_never_came_survive_and_only_the_winner_tows_hulks_home():
    game = play(
        ship("R1", at=(0, 1), velocity=10, heading=6),
        ship("R2", at=(50, 50), arrives=9),
        ship("R3", at=(20, 20)),
        ship("R4", at=(25, 20)),
        ship("B1", at=(90, 90)),
        ship("B2", at=(80, 90), down=["power", "comms"]),
        ship("B3", at=(70, 90)),
        orders={"1.plot": "R3 strike; B3 strike"},
        table=[100, 100],
        until="1.repair",
    )
    game.state.captors["B3"] = "red"
    game.battle.state.ships["B2"].status, game.battle.state.ships["B2"].crew = "hulk", []
    game.battle.concede("red")
    assert [one.name for one in survivors(game.battle, "red")] == ["R1", "R2", "R4"]
    assert [one.name for one in casualties(game.battle, "red")] == ["R3"]
    assert {one.name: one.wear for one in survivors(game.battle, "blue")} == {
        "B1": Wear(),
        "B2": Wear(down=("comms",), crew_lost=4),
    }


def test_lost_fighters_and_decoys_stay_lost():
    battle, _ = next_battle(ships_in(KITE + "fighters_lost = { bay1 = 4 }\nshots_spent = { decoy1 = 1 }"))
    view = battle.view("red")
    assert [(group.fighters, group.full_strength) for group in view.groups.values()] == [(2, 6)]
    assert view.fleet[0].ready("decoy") == []


def test_starting_damage_scores_for_nobody():
    bioship = stock_fleets()[-1].ships[-1].design
    battle, _ = next_battle([bioship.with_wear(Wear(damage=2, biomass_spent=3))], ships_in(KITE + "damage = 9"))
    assert scores(battle.state) == {"red": 0, "blue": 0}


def test_starting_damage_is_secret_until_the_ship_is_identified_and_spent_shots_for_good():
    def as_blue_sees(wear):
        battle, step = next_battle(ships_in(KITE + wear))
        facts = [*step.facts("blue"), *battle.resolve().facts("blue"), *battle.resolve().facts("blue")]
        before = battle.view("blue"), facts
        battle.state.sides["blue"].identified += list(battle.view("red").ships)
        return before, battle.view("blue")

    stores = "shots_spent = { magazine1 = 3 }\nfighters_lost = { bay1 = 2 }\n"
    new, emptied = as_blue_sees(""), as_blue_sees(stores)
    holed = as_blue_sees(stores + 'damage = 9\narmour_lost = [3]\ndown = ["sml1", "drive", "bay1"]')
    assert new == emptied
    assert new[0] == holed[0]
    assert [contact.known.damage for contact in holed[1].contacts.values()] == [9]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("damage = 20", "damage of 20 would destroy its 20 hull boxes"),
        ("damage = -1", "damage must be at least 0"),
        ("armour_lost = 5", "5 is more than the 4 that layer 1 holds"),
        ("armour_lost = [1, 1]", "it has no armour layer 2"),
        ('down = ["beam1"]', "down lists beam1, and it has no such system"),
        ('wrecked = ["fc1", "fc1"]', "wrecked lists fc1 too often"),
        ("crew_lost = 5", "5 would leave none of its 5 crew units"),
        ("shots_spent = { magazine1 = 5 }", "5 is more than the 4 that magazine1 holds"),
        ("shots_spent = { fc1 = 1 }", "lists fc1, and it has no system with limited shots"),
        ("fighters_lost = { bay2 = 1 }", "lists bay2, and it has no bay with fighters"),
        ("biomass_spent = 1", "only a bioship has biomass"),
    ],
)
def test_impossible_damage_is_refused_with_its_ship_and_cause(line, complaint):
    with refused(f'ship "Kite": .*{complaint}'):
        read_fleets(KITE + line)


def test_an_undamaged_design_is_stored_as_it_always_was():
    mended = pickle.loads(pickle.dumps(ships_in(KITE + "damage = 3")[0].as_new))
    assert list(msgspec.to_builtins(mended)) == ["name", "mass", "hull", "thrust", "armour", "systems"]


def test_a_dossier_holds_only_what_was_identified_and_nothing_from_under_a_cloak():
    game = play(ship("R1"), ship("B1", at=(0, 5), damage=3), ship("B2", at=(0, 500)), ship("B3", "cloak", at=(5, 5)))
    game.state.sides["red"].identified = ["B1", "B3"]
    game["B3"].cloak.turns, game["B3"].status = 2, "destroyed"
    seen = sightings(game.battle, "red", "blue")
    assert [(one.design.name, one.hull) for one in seen] == [("B1", 29), ("B3", None)]
    again = Dossier().after(seen).after([Sighting(game["B1"].design, 0)])
    assert again == Dossier((Sighting(game["B1"].design, 0),), (game["B3"].design,))
