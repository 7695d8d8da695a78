import random

import msgspec
from msgspec.structs import replace

from rules.basics.dice import ForcedDice
from rules.battle import Battle
from rules.files.design_file import read_design
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import Piece, Setup, SideSetup
from rules.views.facts import CoreHit, Revival
from tests.rules.chaos import random_orders, random_setup


def battle_of(*pieces, dice=None):
    setup = Setup(Battlefield(), (SideSetup("red"), SideSetup("blue")), pieces)
    battle, _ = Battle.begin(setup, b"seed", ForcedDice(dice or {}))
    return battle


def test_a_ship_with_no_crew_stays_in_control_and_has_no_core_to_hit():
    gunship = read_design({"name": "X", "mass": 50, "hull": 16, "thrust": 4, "systems": ["fc", "4x beam-2 all"]})
    battle = battle_of(Piece("red", replace(gunship, crewed=False), "R1", (0, 0)), Piece("blue", gunship, "B1", (0, 5)))
    dice, facts = ForcedDice({"beam": 4, "altcore": 12, "other": 1}), []
    while battle.state.turn == 1:
        if battle.state.window == "fire1":
            battle.write("blue", "B1 fire R1")
        facts += battle.resolve(dice).facts("red")
    drone = battle.state.ships["R1"]
    assert (drone.damage, drone.crew, drone.in_control) == (8, [], True)
    assert not [fact for fact in facts if isinstance(fact, CoreHit | Revival)]


def changeable_parts(thing):
    if isinstance(thing, list | dict | set) or (
        isinstance(thing, msgspec.Struct) and not thing.__struct_config__.frozen
    ):
        yield id(thing)
    if isinstance(thing, msgspec.Struct):
        thing = [*msgspec.structs.astuple(thing), *getattr(thing, "__dict__", {}).values()]
    if isinstance(thing, dict | list | tuple | set):
        for part in thing.values() if isinstance(thing, dict) else thing:
            yield from changeable_parts(part)


def test_a_view_or_a_copy_shares_nothing_with_the_state_that_could_be_changed():
    rng = random.Random(1)
    battle, _ = Battle.begin(random_setup(rng), b"seed")
    while not battle.state.result:
        for side in battle.state.fighting:
            battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        battle.resolve()
        view, copy = battle.view("red"), battle.state.copy()
        assert copy == battle.state
        assert not set(changeable_parts(copy)) & set(changeable_parts(battle.state))
        assert not set(changeable_parts(view)) & set(changeable_parts(battle.state))
