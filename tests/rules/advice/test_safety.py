import random
from collections import Counter
from itertools import count
from math import dist
from statistics import fmean

import pytest
from msgspec.structs import replace

from bot.display.text.markup import plain
from bot.display.text.outlook import outlook
from bot.display.text.perils import hazard_lines
from rules.advice.safety import hazard, hazards, rescues
from rules.basics.dice import ForcedDice
from rules.battle import Battle
from rules.doctrine.peril import SAFE, Peril, PerilSearch, peril
from rules.features.jump.facts import Jumped
from rules.files.battle_file import read_battle
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design
from rules.mechanics.movement import helm
from rules.orders.families.moves import spell_manoeuvre
from rules.orders.order import spell
from rules.pieces.motion import Manoeuvre
from rules.views.facts import Departed, Dodged, GotThrough
from tests.rules.chaos import rules_for
from tests.rules.great_rock import GREAT_ROCK
from tests.rules.table import play, ship

LIVING = ("generator 20", "drivenode", "cortex", "stinger FP F FS")


def rock(x, y, radius):
    return {"at": [x, y], "radius": radius}


def warned(*ships, orders="", until="deploy", **more):
    battle = play(*ships, ship("B1", at=(1, 1)), until=until, **{"table": [100, 100], **more}).battle
    assert not battle.write("red", orders).refused
    return plain("\n".join(hazard_lines(battle.view("red"), battle.sheet("red"))))


def fly_unattended(battle, turns):
    """As if every deadline were missed, and every dodge rolled a 1."""
    for _ in range(len(battle.state.field.rules.windows) * turns):
        if not battle.state.result:
            written = battle.sheet("red").get(battle.state.window, [])
            assert not battle.write("red", "\n".join(map(spell, rescues(battle.view("red"), written)))).refused
            battle.resolve(ForcedDice({"other": 1}))


def test_braking_onto_a_rocks_rim_is_not_called_safe():
    battle, _ = Battle.begin(read_scenario(GREAT_ROCK, stock_design).setup, b"seed")
    battle.resolve(), battle.resolve()
    (key,) = (one.id for one in battle.view("red").fleet if one.at == (15, 36))
    for order in ("+3", "+4"):
        battle.write("red", f"{key} {order}")
        for _ in range(5):
            battle.resolve()
    view = battle.view("red")
    assert peril(view, view.ships[key], Manoeuvre(accel=-1)) == Peril(lost=0.5, wrecked=0.5, at_once=0)
    assert f"It is safe if it turns 1 to port (`{key} P1`)" in hazard_lines(view, {})[0]
    fly_unattended(battle, 6)
    assert battle.state.ships[key].status == "active"


def test_a_ship_that_is_called_safe_is_never_lost_for_want_of_orders():
    flown = Counter()
    for seed in range(90):
        rng = random.Random(seed)
        mover = ship(
            "R1",
            at=(rng.uniform(10, 70), rng.uniform(10, 70)),
            velocity=rng.randint(4, 16),
            heading=rng.randint(1, 12),
            thrust=rng.choice((1, 2, 4, 6)),
            advanced=rng.random() < 0.2,
        )
        rocks = [rock(rng.uniform(10, 70), rng.uniform(10, 70), rng.uniform(2, 6)) for _ in range(10)]
        options = ["vector"] * (seed % 3 == 0)
        terms = {"asteroid": rocks, "table": [80, 80], "options": options, "rules": rules_for(seed).value}
        battle = play(mover, ship("B1", at=(1, 1)), **terms).battle
        view = battle.view("red")
        found = hazard(view, view.ships["R1"])
        if not found or (found.way_out and found.remaining == SAFE):
            fly_unattended(battle, 5)
            assert battle.state.ships["R1"].status == "active", seed
            flown[bool(found), bool(options)] += 1
    assert len(flown) == 4 and min(flown.values()) >= 3, flown


def chance_of_losing_r1(battle):
    """By the referee, over every face of each dodge. A ship that jumps out or gets through is not lost."""
    chances = []
    for face in range(1, 7):
        later = replace(battle, sheets={"red": dict(battle.sheet("red"))})
        facts = later.resolve(ForcedDice({"dodge": face, "jump": 2})).facts("red")
        if later.state.ships["R1"].status != "active":
            chances.append(not any(isinstance(fact, GotThrough | Jumped) for fact in facts))
        elif later.state.window == "fire1":
            later.resolve()
            chances.append(chance_of_losing_r1(later))
        else:
            chances.append(0)
        if not any(isinstance(fact, Dodged) for fact in facts):
            break
    return fmean(chances)


def test_the_peril_of_a_move_and_the_outlook_on_its_end_are_what_the_referee_makes_of_it():
    chances, endings = set(), set()
    for seed in range(70):
        rng = random.Random(seed)
        course = {"velocity": rng.randint(6, 14), "heading": rng.randint(1, 12), "thrust": rng.choice((2, 4, 6))}
        mover = ship("R1", "ftl", "cloak", at=(rng.uniform(1, 23), rng.uniform(1, 23)), name="Runner", **course)
        rocks = [rock(rng.uniform(2, 22), rng.uniform(2, 22), 1.5) for _ in range(5)]
        exits = [
            {"side": "red", "kind": "exit", "points": 9, "ships": "Runner", "edge": edge} for edge in ("north", "east")
        ]
        options = ["cloaks", *["vector"] * (seed % 3 == 0), *rules_for(seed // 5).options]
        terrain = {"asteroid": [one for one in rocks if dist(one["at"], mover["at"]) > 2], "table": [24, 24]}
        battle = play(mover, ship("B1", at=(0, 0)), objective=exits, options=options, **terrain).battle
        move = spell_manoeuvre(
            rng.choice(helm.legal_manoeuvres(battle.state.movement, battle.state.ships["R1"], "plot"))
        )
        battle.write("red", f"R1 {move}" + "; R1 cloak 1" * (seed % 7 == 0))
        if seed % 8 == 1:
            battle.write("red", "R1 steady")
            battle.state.ships["R1"].stance, battle.state.ships["R1"].leaves_in = "jump", 1
        view, sheet = battle.view("red"), battle.sheet("red")
        at_once = sum(one.peril.at_once for one in hazards(view, sheet))
        assert at_once == pytest.approx(chance_of_losing_r1(battle)), seed
        words = " ".join(outlook(view, sheet))
        facts = [fact for _ in range(3) for fact in battle.resolve(ForcedDice({"dodge": 6, "jump": 2})).facts("red")]
        through, jumped = GotThrough("R1") in facts, any(isinstance(fact, Jumped) for fact in facts)
        left = Departed("R1") in facts and not through and not jumped
        assert ("gets through" in words, "leaves the table" in words, "jumps" in words) == (through, left, jumped), seed
        chances.add(round(at_once, 3))
        endings.add((through, left, jumped))
    assert len(chances) >= 4 and len(endings) == 4


def test_the_search_for_a_whole_fleet_has_a_budget(monkeypatch):
    rocks = [rock(8 + place % 10 * 9.3, 50 + place // 10 * 10, 3) for place in range(50)]
    ships = [ship(f"R{number}", at=(20 + number, 10), velocity=25) for number in range(1, 61)]
    battle = play(*ships, ship("B1", at=(1, 1)), asteroid=rocks, table=[100, 100], options=["vector"]).battle
    plots, real = count(), PerilSearch._plotting
    monkeypatch.setattr(PerilSearch, "_plotting", lambda *given: (next(plots), real(*given))[1])
    assert len(hazards(battle.view("red"), {})) == 60
    assert next(plots) < 30_000


def test_with_no_safe_move_the_least_bad_is_offered():
    words = warned(ship("R1", at=(50, 30), velocity=8, thrust=2), asteroid=[rock(50, 44, 12)])
    assert "No move is safe. The least bad is that it slows to 6 (R1 -2), with a risk of" in words


def test_leaving_the_table_is_less_bad_than_a_certain_crash():
    words = warned(ship("R1", at=(4, 50), velocity=20), asteroid=[rock(22, 66, 19)])
    assert "risk of being lost is 100%" in words and "leaves the table in one piece" in words


def test_a_ship_that_nothing_can_save_is_offered_nothing():
    assert "No other move" in warned(ship("R1", at=(50, 98), velocity=20))


def test_a_written_move_that_dooms_a_ship_in_a_later_turn_is_warned_of():
    runner = ship("R1", at=(50, 70), velocity=10, thrust=2)
    assert "After this move R1 is too fast to stay on the table" in warned(runner, orders="R1 +2")


def test_a_way_out_says_when_it_is_only_the_first_step():
    assert "and steers again next turn" in warned(ship("R1", at=(50, 80), velocity=14))
    assert "again" not in warned(ship("R1", at=(50, 30), velocity=10), asteroid=[rock(50, 39, 1)])


def test_a_ship_with_no_drive_is_not_called_too_fast():
    assert "has no thrust to stay on the table" in warned(ship("R1", at=(50, 30), velocity=4, thrust=0))


def test_an_early_change_of_course_is_warned_of():
    hugger = ship("R1", at=(1, 20), velocity=8)
    assert not warned(hugger)
    assert "will leave the table" in warned(hugger, orders="adjust: R1 P2")
    assert "It is safe if it holds its course (adjust: R1 steady)" in warned(
        hugger, orders="adjust: R1 P2", until="1.plot"
    )


def test_a_change_at_mid_turn_is_not_called_safe():
    words = warned(ship("R1", at=(50, 30), velocity=12), asteroid=[rock(50, 41, 1)], until="1.fire1")
    assert "unless that fails its drive check (8%)" in words and "is safe" not in words


def test_a_ship_that_is_placed_too_fast_is_warned_of():
    unplaced = {key: value for key, value in ship("R1", thrust=1).items() if key not in ("at", "heading")}
    document = {"ship": [unplaced, ship("B1", at=(1, 1))], "table": [100, 100], "start_velocity": 6}
    battle, _ = Battle.begin(read_battle(document, stock_design).setup, b"seed")

    def placed(where):
        echo = battle.write("red", f"R1 deploy {where} heading 3 velocity 4")
        assert not echo.refused
        return hazard_lines(battle.view("red"), echo.sheet)

    assert not placed("50,50") and "Start it slower" in placed("99,50")[0]


@pytest.mark.parametrize("orders", ["R1 cloak 1", "R1 strike"])
def test_a_cloaked_or_surrendered_ship_fears_no_asteroid(orders):
    flier, rocks = ship("R1", "cloak", at=(50, 30), velocity=10), [rock(50, 35, 2)]
    assert warned(flier, asteroid=rocks) and not warned(flier, asteroid=rocks, orders=orders)


def test_a_ship_that_jumps_out_in_time_does_not_leave_the_table():
    runner = ship("R1", "ftl", at=(50, 68), velocity=20, thrust=1)
    assert warned(runner) and not warned(runner, orders="R1 jump")


def test_no_move_is_offered_that_the_ships_other_orders_would_bar():
    carrier = ship("R1", "bay standard", at=(50, 93), velocity=8)
    assert "is safe" in warned(carrier) and "No other move" in warned(carrier, orders="R1 launch")


def test_a_bioships_way_out_pays_for_itself():
    living = ship("R1", *LIVING, at=(50, 93), velocity=8, thrust=0)
    battle = play(living, ship("B1", at=(1, 1)), table=[100, 100], until="deploy").battle
    battle.write("red", "R1 power attack 20")
    fly_unattended(battle, 3)
    assert battle.state.ships["R1"].status == "active"


def test_a_follower_is_rescued_from_its_leaders_move():
    ships = ship("R1", at=(50, 20), velocity=8), ship("R2", at=(2, 20), velocity=8), ship("B1", at=(90, 90))
    battle = play(*ships, table=[100, 100], until="deploy").battle
    battle.write("red", "R2 follow R1; R1 P2")
    fly_unattended(battle, 1)
    assert battle.state.ships["R2"].status == "active"
