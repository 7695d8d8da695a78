"""What a player reads is what the referee then does, in cases where the two are easy to get out of step."""

from bot.display.text.echo import echo_lines
from bot.display.text.markup import plain
from bot.display.text.odds import odds_lines
from bot.display.text.outlook import outlook
from bot.display.text.words import call
from rules.battle import Battle
from rules.files.scenario import read_scenario
from rules.files.stock import stock_design
from rules.views.facts import Attack
from tests.rules.table import play, ship


def expected(battle):
    return plain(" ".join(outlook(battle.view("red"), battle.sheet("red"))))


def odds_said(battle):
    return plain("\n".join(odds_lines(battle.view("red"), battle.sheet("red"), None, None)))


def fired_on(steps):
    return {fact.target for step in steps for fact in step.facts() if isinstance(fact, Attack) and fact.side == "red"}


def test_a_bioship_that_has_lost_the_power_to_jump_is_not_told_that_it_jumps_out():
    living = ship("R1", "generator 20", "drivenode", "cortex", "ftl", thrust=0)
    for down, jumps in (([], True), (["generator1", "generator2", "generator3", "generator4"], False)):
        battle = play(living, ship("B1", at=(0, 60)), orders={"1.plot": "R1 jump"}, until="1.repair").battle
        battle.state.ships["R1"].down += down
        assert ("jumps out" in expected(battle)) == jumps
        battle.resolve()
        assert (battle.state.ships["R1"].status == "departed") == jumps


def test_odds_for_a_charged_wave_gun_are_those_of_its_front():
    ships = ship("R1", "fc", "wave", "2x beam-1"), ship("B1", at=(0, 8))
    battle = play(*ships, orders={"1.plot": "R1 charge"}, dice={"charge": 6}, until="1.adjust").battle
    assert "R1's wave gun, 8 mu: 14.0 damage" in odds_said(battle)


def test_odds_for_a_scattergun_need_no_fire_control():
    battle = play(ship("R1", "fc", "scattergun", down=["fc1"]), ship("B1", at=(0, 5)), until="1.plot").battle
    assert "R1, 5 mu: 0.7 damage" in odds_said(battle) and "cannot fire" not in odds_said(battle)
    battle.write("red", "R1 fire scattergun1 at B1")
    assert fired_on([battle.resolve()]) == {"B1"}


BESIDE_A_DECOY = """
table = [100, 70]
decoy = [{ side = "blue", signature = 34, at = [72, 27], heading = 9, velocity = 6 }]
ship = [
  { side = "red", design = "Lantern", at = [27, 35], heading = 3, velocity = 4 },
  { side = "blue", design = "Lancer", at = [72, 39], heading = 9, velocity = 6 },
]
"""


def test_no_target_is_promised_that_may_prove_to_be_a_decoy():
    switches = []
    for seed in range(4):
        battle, _ = Battle.begin(read_scenario(BESIDE_A_DECOY, stock_design).setup, bytes([seed]))
        while battle.state.window == "deploy":
            battle.resolve()
        for _ in range(2):
            for _ in ("plot", "adjust"):
                view, words = battle.view("red"), expected(battle)
                named = {key for key in view.contacts if f"fires on {call(view, key)}" in words}
                if named != fired_on([battle.resolve(), battle.resolve()]):
                    switches.append(words)
            battle.resolve()
    assert switches and all(", though a closer look may change that" in words for words in switches)


def test_a_ship_that_is_certain_to_crash_is_promised_no_shot():
    ships = ship("R1", "fc", "beam-2 all", velocity=16), ship("B1", at=(5, 10))
    battle = play(*ships, asteroid=[{"at": [0, 4], "radius": 1}], until="deploy").battle
    battle.write("red", "R1 auto on")
    assert expected(battle) == "R1 holds its course, and crashes into an asteroid."
    assert "damage ·" not in odds_said(battle)
    assert not fired_on([battle.resolve()]) and battle.state.ships["R1"].status == "destroyed"


def test_nor_is_one_that_is_certain_to_crash_in_the_second_half_of_the_turn():
    ships = ship("R1", "fc", "beam-2 all", velocity=16), ship("B1", at=(5, 10))
    battle = play(*ships, asteroid=[{"at": [0, 12], "radius": 1}], until="deploy").battle
    said = echo_lines(battle.view("red"), battle.write("red", "fire2: R1 fire B1"))
    assert said[0] == "End-of-turn fire: R1's fire at B1 looks set to fail: R1 is gone."
    assert not fired_on([battle.resolve() for _ in range(3)]) and battle.state.ships["R1"].status == "destroyed"
