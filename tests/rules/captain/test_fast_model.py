"""The captain's arrays against the real rules."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from rules.basics.geometry import advance, distance
from rules.captain import hazards
from rules.captain.actors import Actor
from rules.captain.firepower import armament_of, cells, facing, firepower, lines_between, protection_of
from rules.captain.poses import HEADING, VX, VY, X, Y, fly_on, poses_of
from rules.features.boarding import captain as boarding
from rules.features.boarding.model import boarding_fault
from rules.files.stock import stock_design
from rules.mechanics.aim import aim_at
from rules.mechanics.asteroids import crash_chance
from rules.mechanics.movement import movement_on
from rules.mechanics.shots import average_damage
from rules.mechanics.weapons import unasked
from rules.pieces.battlefield import Asteroid, Battlefield
from rules.pieces.motion import Manoeuvre, Motion
from rules.pieces.setup import new_ship
from rules.pieces.ship import ThisTurn
from rules.views.view import Contact
from tests.rules.table import play, ship

FIELD = Battlefield()


def anywhere(rng, spread=30, fastest=14):
    return Motion(
        (rng.uniform(-spread, spread), rng.uniform(-spread, spread)), rng.randint(1, 12), rng.randint(0, fastest)
    )


def pose(motion, burns=False, vector=False):
    return poses_of([([motion], burns)], vector)[:, 0]


@pytest.mark.parametrize("options", [(), ("vector",)])
@pytest.mark.parametrize("design", ["Lantern", "Albatross", "Wren", "Tusk"])
def test_every_step_is_a_legal_move_that_ends_where_the_rules_put_it(design, options):
    rng, field = random.Random(design), Battlefield(options=options)
    movement, piece = movement_on(field), new_ship("R1", "red", stock_design(design), field)
    for _ in range(10):
        motion = anywhere(rng, fastest=40)
        # A vector plot names clock points, so the bold ones are those of a ship that faces 12, turned with it.
        motion = (
            replace(motion, heading=12, drift=advance((0, 0), rng.randint(1, 12), motion.velocity))
            if options
            else motion
        )
        plots = movement.bold_plots(piece, motion)
        assert not any(movement.plot_fault(piece, motion, plot) for plot in plots)
        real = poses_of([(movement.whole_move(motion, plot), plot.burns) for plot in plots], field.is_vector)
        fast = fly_on(field, piece, pose(motion, vector=field.is_vector))[:, :, 0, : len(plots)]
        assert np.allclose(fast[[X, Y, HEADING]], real[[X, Y, HEADING]], atol=0.01)
        # Under vector movement the model does not round the speed.
        assert np.allclose(fast[[VX, VY]], real[[VX, VY]], atol=1 if options else 0.01)


@pytest.mark.parametrize(
    ("shooter", "target"),
    [("Lantern", "Rampart"), ("Lancer", "Wren"), ("Long Meridian", "Lantern"), ("Bulwark", "Eclipse")],
)
def test_the_tables_give_the_real_average_damage_away_from_the_edges_of_arcs_and_bands(shooter, target):
    rng = random.Random(shooter)
    own, other = (new_ship("", "", stock_design(name), FIELD) for name in (shooter, target))
    own.down = [gun.id for gun in own.ready("needle")]

    def real(at):
        aim = aim_at(FIELD, own, Contact("", "", "ship", at, known=other))
        return sum(average_damage(shot) for gun in unasked(own) if (shot := aim.shot(gun)))

    compared = 0
    for _ in range(300):
        own.motion, own.rolled, own.now = (
            anywhere(rng, 18),
            rng.random() < 0.3,
            ThisTurn(Manoeuvre(accel=rng.randint(0, 1))),
        )
        there = anywhere(rng, 18)
        if len({real(advance(there.at, way, 0.45)) for way in range(12)}) == 1:
            here = pose(own.motion, own.under_thrust)
            line = lines_between(cells(here), cells(pose(there))) + facing(here)
            assert firepower(armament_of(own), protection_of(other))[line[0]] == pytest.approx(real(there.at), abs=1e-4)
            compared += bool(real(there.at))
    assert compared > 50


def test_it_knows_when_a_ship_can_be_boarded():
    rng = random.Random(1)
    pairs = [(anywhere(rng, 4, 3), anywhere(rng, 4, 3)) for _ in range(400)]
    allowed = [not boarding_fault(*pair) for pair in pairs]
    assert [bool(boarding.alongside(pose(one), pose(other))[0]) for one, other in pairs] == allowed and any(allowed)


def test_it_fears_an_asteroid_just_when_the_rules_would_roll_against_the_ship():
    rng, view = random.Random(1), play(ship("R1", thrust=4), ship("B1", at=(0, 50))).battle.view("red")
    view = replace(view, field=Battlefield(asteroids=(Asteroid((0, 0), 5), Asteroid((9, 3), 2))))
    piece, risks = view.ships["R1"], []
    for start in (one for _ in range(300) if distance((one := anywhere(rng, 12)).at, (0, 0)) > 5):
        end = replace(start, at=start.ahead(start.velocity / 2))
        feared = hazards.damage(view, Actor(piece), pose(start), pose(end)[:, None])[0, 0]
        risks.append(crash_chance(view.field, piece, start.at, [end]))
        assert (feared > 0) == (risks[-1] > 0)
    assert any(risks)
