from itertools import product

import pytest

from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.doctrine.auto_fire import allot
from rules.mechanics.weapons import Aim, band_step
from rules.orders.families.gunnery import Fire
from tests.rules.table import play, ship

LENGTHS = [edge / 2 + off for edge in range(0, 80, 3) for off in (0, 5e-7, 2e-6, 0.7)]


@pytest.mark.parametrize("kind", WEAPONS)
def test_a_rounded_aim_gives_the_same_shot(kind):
    weapon = System("gun", kind, 3, "m", ("F",))
    for length, stealth, assist, poor in product(LENGTHS, range(3), range(2), (False, True)):
        aim = Aim(("F",), length, stealth, 1, True, assist, poor)
        assert aim.rounded(band_step([weapon])).shot(weapon) == aim.shot(weapon)


def test_of_like_targets_auto_fire_takes_the_first_unless_its_only_fire_control_is_on_another():
    firer = play(ship("R1", "fc", "2x beam-1"), ship("B1", at=(0, 5)), until="1.plot")["R1"]
    options = {"B1": {"beam2": 0.8}, "B2": {"beam2": 0.8}}
    assert allot(firer, options, [], {}) == [Fire("R1", "B1", ("beam2",))]
    assert allot(firer, options, [Fire("R1", "B2", ("beam1",))], {}) == [Fire("R1", "B2", ("beam2",))]
