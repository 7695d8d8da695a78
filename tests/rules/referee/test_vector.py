import random

import pytest

from bot.display.text.reasons import worded
from rules.advice.safety import rescue
from rules.advice.whereabouts import whereabouts
from rules.basics.dice import ForcedDice
from rules.basics.geometry import distance
from rules.basics.windows import MOVING
from rules.mechanics.movement.helm import legal_manoeuvres
from rules.mechanics.movement.vector import Vector
from rules.orders.families.deployment import centre_of
from rules.orders.families.moves import Move, spell_manoeuvre
from rules.orders.move_words import read_vector_move
from rules.orders.order import spell, spell_words
from tests.rules.table import play, ship


def vector(*ships, **more):
    return play(*ships, options=["vector"], **more)


def written(text, **more):
    echo = vector(ship("R1", **{"thrust": 6, "velocity": 6, **more}), until="deploy").battle.write("red", text)
    return [spell_words(line.order) for line in echo.accepted] or worded(echo.refused[0].reason)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("RP3, md 4", "TP3 MD4"),
        ("rotate port 3 then burn 4", "TP3 MD4"),
        ("TP3; MD4", "TP3 MD4"),
        ("push 3 towards 9, face 12", "face 9 MD3 face 12"),
        ("push 1 towards 3", "PS"),
        ("brake", "face 6 MD5"),
        ("slow down by 2", "face 6 MD2"),
        ("PP PR roll", "PP PR roll"),
    ],
)
def test_a_plot_as_people_write_it(typed, plain):
    assert written(f"R1 {typed}") == [plain]


def test_v2_what_is_refused():
    assert "each thruster once" in written("R1 PS PS")
    assert "no advanced drive" in written("R1 MD2@3")
    assert written("R1 push 2 towards 3", advanced=True) == ["MD2@3"]
    assert "by vector" in written("R1 +2")
    assert "no vector movement" in worded(
        play(ship("R1"), until="deploy").battle.write("red", "R1 MD4").refused[0].reason
    )
    vector(ship("R1"), orders={"1.plot": "R1 PS", "1.adjust": "R1 PS"}, refusals=1)


def test_v3_the_velocity_is_rounded_only_at_the_end_of_the_turn():
    game = vector(ship("R1", velocity=1), orders={"1.plot": "R1 PS"}, until="2.adjust")
    assert game["R1"].at == pytest.approx((1 + 0.5**0.5, 1 + 0.5**0.5)) and game["R1"].motion.course == pytest.approx(
        45
    )


def test_v1_a_file_may_give_a_course_and_dead_reckoning_follows_it():
    view = vector(ship("R1"), ship("B1", at=(0, 20), velocity=8, course=90), until="deploy").battle.view("red")
    assert (view.contacts["B1"].heading, view.reckoned(view.contacts["B1"])) == (6, (4, 20))


def test_v5_a_salvo_misses_beyond_3_and_any_item_stops_a_launch():
    ships = ship("R1", "smr FP F FS", "bay standard"), ship("B1", at=(0, 20))
    assert vector(*ships, orders={"1.plot": "R1 salvo at 0,16.9"}, until="1.fire1")["B1"].damage == 0
    vector(*ships, orders={"1.plot": "R1 TP1; R1 launch"}, refusals=1)


def test_v5_a_fixed_plot_is_restated_by_its_burns_or_cut_from_the_last():
    fixed = read_vector_move("md3 tp3 md2 ps")
    cuts = {
        thrust: spell_manoeuvre(Vector().cut_to_fit(vector(ship("R1", thrust=thrust))["R1"], fixed))
        for thrust in (5, 2)
    }
    assert cuts == {5: "MD2 TP3 MD1 PS", 2: "MD1 TP3"}
    assert [
        Vector().restates(read_vector_move(text.lower()), fixed) for text in ("MD1 TP3 MD1 PS", "MD3 TP2 MD2 PS")
    ] == [
        True,
        False,
    ]


def test_a_follower_pushes_and_faces_as_its_leader_does_from_any_heading():
    game = vector(ship("R1", thrust=6), ship("R2", heading=3, at=(5, 0)), orders={"1.plot": "R2 follow R1; R1 TP3 MD5"})
    assert [(game[key].heading, game[key].motion.clock_course, game[key].velocity) for key in ("R1", "R2")] == [
        (9, 9, 5),
        (9, 9, 3),
    ]


def test_the_rescue_keeps_a_drifting_ship_on_the_table():
    ships = ship("R1", at=(50, 70), velocity=10, heading=3, course=0), ship("B1", at=(5, 5))
    battle = vector(*ships, table=[100, 100], until="deploy").battle
    while battle.state.turn < 9:
        view = battle.view("red")
        battle.write("red", "".join(map(spell, rescue(view, view.ships["R1"]))))
        battle.resolve(ForcedDice({"other": 1}))
    assert battle.state.ships["R1"].status == "active"


def test_a_contact_stays_within_the_area_shown_for_it():
    rng, checked = random.Random(1), 0
    battle = vector(ship("R1", "fc"), ship("B1", at=(0, 20), thrust=6, velocity=3), until="deploy").battle
    while battle.state.turn < 12:
        view = battle.view("red")
        places = whereabouts(view, view.contacts["B1"]).places
        if moving := view.window in MOVING:
            theirs = battle.view("blue")
            battle.write(
                "blue",
                spell(Move("B1", rng.choice(legal_manoeuvres(theirs.movement, theirs.ships["B1"], view.window)))),
            )
        battle.resolve(ForcedDice({"other": 1}))
        if moving:
            assert distance(centre_of(places), battle.state.ships["B1"].at) <= 3 + 1e-6
            checked += 1
    assert checked == 22
