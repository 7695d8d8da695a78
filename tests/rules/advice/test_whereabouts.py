import random
from itertools import product
from math import dist
from statistics import fmean

import pytest
from msgspec.structs import replace

from rules.advice.forecast import after_moves
from rules.advice.whereabouts import is_a_long_shot, whereabouts
from rules.basics.dice import ForcedDice
from rules.basics.windows import MOVING
from rules.battle import Battle
from rules.files.stock import stock_designs
from rules.mechanics.movement import helm
from rules.orders.families.moves import spell_manoeuvre
from rules.views.facts import Retracked
from rules.views.stand_ins import ASSUMED_THRUST
from tests.rules.chaos import random_orders, random_setup, rules_for
from tests.rules.table import play, ship
from tests.thoroughness import runs


def steering(rng, view):
    ships = view.fleet if view.window in MOVING else []
    moves = {one.id: rng.choice(helm.legal_manoeuvres(view.movement, one, view.window)) for one in ships}
    return "".join(f"\n{key} {spell_manoeuvre(move)}" for key, move in moves.items())


def unmask_the_agile(state):
    """Of an unidentified contact, the answer says that it assumes no more thrust than this."""
    for side in state.sides.values():
        agile = [key for key, one in state.ships.items() if not one.decoy and one.thrust > ASSUMED_THRUST]
        side.identified += [key for key in agile if key not in side.identified]


def encloses(view, places, at):
    if "vector" not in view.field.options:
        return at in places
    middle = [fmean(axis) for axis in zip(*places, strict=True)]
    return dist(middle, at) <= max(dist(middle, place) for place in places) + 1e-6


@pytest.mark.parametrize("seed", range(runs(4, 10)))
def test_the_referee_puts_every_contact_where_each_earlier_window_said_it_could_be(seed):
    rng = random.Random(seed)
    setup = random_setup(rng, apart=seed % 3 == 0, vector=seed >= 8, rules=rules_for(seed + 1))
    # Under vector movement the answer is a circle, which knows nothing of what an asteroid does inside it.
    setup = replace(setup, field=replace(setup.field, asteroids=())) if seed >= 8 else setup
    battle, _ = Battle.begin(setup, bytes([seed]))
    promised, checked = [], 0
    while not battle.state.result:
        unmask_the_agile(battle.state)
        for side in battle.state.fighting:
            view = battle.view(side)
            found = {key: whereabouts(view, contact) for key, contact in view.contacts.items()}
            promised += [(view, key, one.places) for key, one in found.items() if one]
            battle.write_unadvised(side, random_orders(rng, view) + steering(rng, view))
        window = battle.state.window
        step = battle.resolve()
        if window not in MOVING:
            continue
        for view, key, places in promised:
            # A ship that launches a decoy may take the decoy's id, and those who know it follow it there.
            followed = {fact.was: fact.ship for fact in step.facts(view.viewer) if isinstance(fact, Retracked)}
            after = battle.state.ships[followed.get(key, key)]
            if after.on_table:
                assert encloses(view, places, after.at), (window, view.viewer, key)
                checked += 1
        promised = []
    assert checked > 20


def test_a_contact_that_would_end_inside_an_asteroid_is_put_beyond_it():
    ships = ship("R1", "fc", at=(5, 10)), ship("B1", at=(0, 14), velocity=4, thrust=0)
    battle = play(*ships, asteroid=[{"at": [0, 7], "radius": 2}], until="1.repair").battle
    view = battle.view("red")
    battle.resolve(ForcedDice({"dodge": 6}))
    assert whereabouts(view, view.contacts["B1"]).places == (battle.state.ships["B1"].at,) == ((0, 5),)


@pytest.mark.parametrize(("pace", "rules"), [("half", "both"), ("turn", "both"), ("half", "standard")])
def test_whatever_a_contact_could_bring_into_reach_is_a_long_shot(pace, rules):
    verdicts = set()
    for gap, velocity, heading in product(range(14, 70, 6), (0, 12), (3, 6, 12)):
        ships = ship("R1", "fc", "beam-1"), ship("B1", at=(0, gap), velocity=velocity, heading=heading, thrust=8)
        battle = play(*ships, until="deploy", rules=rules).battle
        battle.paces = {"red": pace}
        view = battle.view("red")
        later = after_moves(view, {})
        offered = is_a_long_shot(later, later.ships["R1"], later.contacts["B1"], [])
        assert offered or all(dist((0, 0), at) > 12 for at in whereabouts(view, view.contacts["B1"]).places)
        verdicts.add(offered)
    assert verdicts == {True, False}


def test_no_crewed_stock_design_has_more_than_the_assumed_thrust():
    assert max(design.thrust for design in stock_designs().values()) <= ASSUMED_THRUST


def seen(window, *down):
    view = play(ship("R1", "fc"), ship("B1", at=(0, 10), velocity=8), orders={"1.plot": "B1 steady"}).battle.view("red")
    view.contacts["B1"].known.down += down
    return whereabouts(replace(view, window=window), view.contacts["B1"])


def test_damage_narrows_it_unless_repairs_come_first():
    whole, halved = seen("plot"), seen("plot", "drive")
    assert set(halved.places) < set(whole.places)
    assert len(seen("plot", "bridge").places) == 1
    assert seen("repair", "drive", "bridge") == (whole.places, 4, True)


def test_a_ship_crippled_at_mid_turn_may_still_fly_the_turn_that_it_plotted():
    assert len(seen("adjust", "drive", "drive", "bridge").places) == 3
