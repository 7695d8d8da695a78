import random

import pytest
from msgspec.structs import replace

from rules.advice.whereabouts import whereabouts
from rules.basics.windows import MOVING
from rules.battle import Battle
from rules.features.bioships.systems import is_bioship
from rules.files.stock import stock_designs
from rules.mechanics.movement import helm
from rules.orders.families.moves import spell_manoeuvre
from rules.views.facts import Dodged
from rules.views.stand_ins import ASSUMED_THRUST
from tests.rules.chaos import random_orders, random_setup
from tests.rules.table import play, ship


def steering(rng, view):
    ships = view.fleet if view.window in MOVING else []
    moves = {one.id: rng.choice(helm.legal_manoeuvres(view.movement, one, view.window)) for one in ships}
    return "".join(f"\n{key} {spell_manoeuvre(move)}" for key, move in moves.items())


@pytest.mark.parametrize("seed", range(10))
def test_the_referee_puts_every_contact_where_each_earlier_window_said_it_could_be(seed):
    rng = random.Random(seed)
    battle, _ = Battle.begin(random_setup(rng, apart=seed % 3 == 0), bytes([seed]))
    promised, checked = [], 0
    while not battle.state.result:
        for side in battle.state.fighting:
            view = battle.view(side)
            found = {key: whereabouts(view, contact) for key, contact in view.contacts.items()}
            promised += [(side, key, one.places) for key, one in found.items() if one]
            battle.write(side, random_orders(rng, view) + steering(rng, view))
        window, before = battle.state.window, battle.state.ships
        step = battle.resolve()
        if window not in MOVING:
            continue
        for side, key, places in promised:
            after = battle.state.ships[key]
            # A ship that launches a decoy may take the decoy's id, and those who know it follow it there.
            followed = any(getattr(fact, "was", None) == key for fact in step.facts(side))
            dodged = any(isinstance(fact, Dodged) and fact.ship == key for fact in step.facts(after.side))
            beyond_assumption = is_bioship(before[key].design) and before[key].thrust > ASSUMED_THRUST
            if before[key].on_table and not (followed or dodged or beyond_assumption):
                assert after.at in places, (window, side, key)
                checked += 1
        promised = []
    assert checked > 20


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
