"""The captain with what few ships carry, and few moments call for."""

import pytest
from msgspec.structs import replace

from bot.display.text.reasons import worded
from rules.captain.commanders import advise, captain
from tests.rules.referee.test_bioships import bioship
from tests.rules.table import play, ship


def fought(battle, halves):
    """Red is the captain's, and blue does nothing."""
    orders = []
    for _ in range(2 * halves + halves // 2):
        if battle.state.result:
            break
        orders.append(captain(battle.view("red")))
        assert not battle.write("red", orders[-1]).refused
        battle.resolve()
    return "\n".join(orders)


@pytest.mark.parametrize(("ours", "theirs", "rams"), [(3, 20, True), (20, 3, False), (10, 10, False)])
def test_it_rams_only_a_ship_with_more_to_lose(ours, theirs, rams):
    pair = ship("R1", "fc", hull=ours, mass=4 * ours, thrust=0), ship("B1", hull=theirs, mass=4 * theirs, at=(0, 1))
    advice = advise(replace(play(*pair, until="1.fire1").battle.view("red"), scores={"red": 0, "blue": 5}))
    assert ("R1 ram B1" in advice.orders) == ("ram it" in worded(advice.reason)) == rams


@pytest.mark.parametrize(
    ("systems", "escorted", "jumps"),
    [
        ([], True, True),
        (["fc", "beam-1"], True, False),
        (["nova"], True, False),
        (["fc", "3x missile"], True, False),
        ([], False, False),
    ],
)
def test_it_jumps_out_a_hunted_ship_that_cannot_fight_unless_that_is_its_last(systems, escorted, jumps):
    hunter = ship("B1", "fc", "2x beam-2 all", at=(0, 20), thrust=6)
    escorts = [ship("R2", "fc", "beam-1", at=(40, 0))] if escorted else []
    battle = play(ship("R1", "ftl", *systems, hull=6, thrust=2), *escorts, hunter, until="1.repair").battle
    assert ("R1 jump" in fought(battle, 3)) == jumps
    assert (battle.state.ships["R1"].status == "departed") == jumps


def test_it_turns_to_aim_a_nova_and_then_fires_it():
    battle = play(ship("R1", "nova"), ship("B1", hull=40, mass=200, at=(19, 1))).battle
    assert "R1 nova" in fought(battle, 4) and battle.state.ships["B1"].damage


def test_it_turns_a_charged_wave_gun_onto_its_target():
    battle = play(ship("R1", "wave"), ship("B1", hull=40, mass=200, at=(15, -1))).battle
    assert "R1 fire wave1" in fought(battle, 8) and battle.state.ships["B1"].damage


@pytest.mark.parametrize(("hull", "leech"), [(20, True), (5, False)])
def test_it_sends_a_leech_only_to_a_ship_that_will_last(hull, leech):
    view = play(bioship(), ship("B1", hull=hull, at=(0, 5)), until="1.plot").battle.view("red")
    [pod] = [line for line in captain(view).splitlines() if "pod1" in line]
    assert ("leech" in pod) == leech


def test_it_does_not_ram_with_its_last_ship_while_it_is_winning():
    pair = ship("R1", "fc", hull=3, mass=12, thrust=0), ship("B1", hull=20, mass=80, at=(0, 1))
    view = play(*pair, until="1.fire1").battle.view("red")
    assert "ram" not in captain(replace(view, scores={"red": 30, "blue": 0}))
    assert "ram" in captain(replace(view, scores={"red": 0, "blue": 30}))


def test_it_does_not_jump_beside_a_friend_who_keeps_pace():
    hunter = ship("B1", "fc", "2x beam-2 all", at=(0, -20), thrust=6, heading=12, velocity=12)
    pair = (
        ship("R1", "ftl", hull=6, thrust=0, velocity=12),
        ship("R2", "fc", "beam-1", at=(3, 0), thrust=0, velocity=12),
    )
    assert "jump" not in captain(play(*pair, hunter, until="1.repair").battle.view("red"))
