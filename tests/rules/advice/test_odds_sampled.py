"""The odds against what the referee's dice do, for every weapon and all that comes between it and its target."""

import random
from statistics import fmean, pstdev

import pytest

from rules.advice.forecast import forecast
from rules.advice.odds import odds_of, prospects
from rules.basics.dice import Dice
from rules.designs.catalogue import WEAPONS
from rules.features.fronts.model import PHASES
from rules.referee import turn
from rules.referee.context import Referee
from rules.views.facts import Attack
from tests.rules.table import play, ship

SAMPLES = 240
ORGANS = ("generator 12", "drivenode", "cortex")
DUST = {"cloud": [{"at": [0, 2], "radius": 1}]}


class QuickDice(Dice):
    def __init__(self):
        self.step, self._rng = "", random.Random(0)

    def roll(self, kind, *path, sides=6):
        return int(self._rng.random() * sides) + 1


def case(name, systems, fire, target=(), gap=5, hull=4, first="R1 steady", red=None, others=(), **more):
    """The target has a layer of armour, and `hull` boxes left, which for more than 4 is more than its last row."""
    firer = ship("R1", *systems, thrust=0, **(red or {}))
    blue = ship("B1", "superior", *target, at=(0, gap), armour=[1], damage=32 - hull)
    return pytest.param((firer, blue, *others), first, fire, more, id=name)


CASES = [
    case("beams", ("fc", "beam-3 F", "beam-1"), "R1 fire B1", hull=5),
    case("screened", ("fc", "2x beam-3 F"), "R1 fire B1", ("2x screen",), gap=13, hull=2),
    case("torpedo", ("fc", "2x torpedo F"), "R1 fire B1", gap=8, hull=5),
    case("long", ("fc", "2x torpedo long F"), "R1 fire B1", gap=20, hull=4),
    case("grasers", ("fc", "graser-2 F", "graser-1 noreroll F"), "R1 fire B1", ("screen",), hull=6, **DUST),
    case("kguns", ("fc", "kgun-3 F", "kgun-1"), "R1 fire B1", hull=6),
    case("pulser", ("fc", "pulser-C all"), "R1 fire B1", ("screen",), hull=5),
    case("needle", ("fc", "needle F"), "R1 fire needle1 at B1 system drive", hull=1),
    case("limited", ("fc", "subpack F", "mkp F"), "R1 fire subpack1 mkp1 at B1", hull=6),
    case("scattergun", ("fc", "2x scattergun"), "R1 fire scattergun1 scattergun2 at B1", hull=1),
    case("stinger", (*ORGANS, "stinger FP F FS"), "R1 fire B1", gap=13, hull=5),
    case("pods", (*ORGANS, "2x pod F"), "R1 fire pod1 pod2 at B1", hull=5),
    case("leech", (*ORGANS, "pod F"), "R1 fire pod1 leech at B1", hull=1),
    case("nova", ("fc", "nova"), "", gap=10, hull=21, first="R1 fire nova"),
    case("wave", ("fc", "wave"), "R1 fire wave", ("screen",), gap=14, hull=10, first="R1 charge"),
    case("dust", ("fc", "2x beam-3 F"), "R1 fire B1", hull=5, **DUST),
    case("assist", ("fc", "enhanced", "beam-3 F", "scattergun"), "R1 fire beam1 scattergun1 at B1", hull=2, **DUST),
    case("stealth", ("fc", "2x beam-3 F"), "R1 fire B1", ("stealth-2",), gap=11, hull=17),
    case("seen", ("fc", "superior", "2x beam-3 F"), "R1 fire B1", ("stealth-2",), gap=11, hull=17),
    case("relay", ("fc", "2x beam-3 F"), "R1 fire B1", others=[ship("R2", "superior", "relay", at=(2, 0))], **DUST),
    case("late", ("fc", "2x beam-3 F"), "R1 fire B1", hull=5, red={"down": ["comms"]}),
    case("together", ("fc", "beam-3 F"), "all fire B1", hull=5, others=[ship("R2", "fc", "torpedo F", at=(1, 0))]),
]


def ready_to_fire(ships, first, fire, more):
    holding = {"1.plot": first} | ({} if "nova" in first else {"1.fire1": "B1 hold"})
    until = "1.plot" if "nova" in first else "1.adjust"
    battle = play(*ships, orders=holding, until=until, dice={"charge": 6}, **more).battle
    assert not battle.write("red", fire).refused
    return battle


def sampled(battle):
    """The damage that is scored on B1, and B1 afterwards."""
    state, dice = battle.state, QuickDice()
    for _ in range(SAMPLES):
        ref = Referee(state.copy(), dice, {"red": battle.sheet("red").get(state.window, [])})
        turn.run(ref, state.field.rules.turn[state.window])
        attacks = [event.fact for event in ref.events if isinstance(event.fact, Attack)]
        yield sum(attack.damage for attack in attacks if attack.target == "B1"), ref.state.ships["B1"]


def agrees(claimed, samples):
    """To within three and a half standard errors."""
    return abs(claimed - fmean(samples)) <= (3.5 * pstdev(samples) + 0.2) / len(samples) ** 0.5


def claimed_ways(battle):
    view = battle.view("red")
    return prospects(view, battle.sheet("red").get(view.window, []), view.fleet, ["B1"], 1)["B1"]


@pytest.mark.parametrize(("ships", "first", "fire", "more"), CASES)
def test_the_average_and_the_chances_of_a_threshold_and_a_kill(ships, first, fire, more):
    battle = ready_to_fire(ships, first, fire, more)
    found = odds_of(battle.view("red").contacts["B1"], claimed_ways(battle))
    damage, after = zip(*sampled(battle), strict=True)
    assert agrees(found.damage, damage), (found, fmean(damage))
    assert agrees(found.threshold, [one.rows_lost > battle.state.ships["B1"].rows_lost for one in after]), found
    assert agrees(found.kill, [one.status == "destroyed" for one in after]), found


def test_the_cases_fire_every_weapon():
    blows = [blow for one in CASES for way in claimed_ways(ready_to_fire(*one.values)) for blow in way.blows]
    assert {blow.shot.weapon.kind if blow.shot else blow.weapon for blow in blows} == {*WEAPONS, *PHASES}


@pytest.mark.parametrize(
    ("kind", "fighters", "pilots"), [("standard", 4, "average"), ("attack", 6, "turkey"), ("torpedo", 3, "ace")]
)
def test_the_average_of_a_group_allows_for_its_morale(kind, fighters, pilots):
    ships = ship("R1", "fc", f"bay {kind}"), ship("B1", "screen", at=(0, 8))
    battle = play(*ships, orders={"1.plot": "R1 launch; R1a attack B1"}, until="1.plot").battle
    battle.state.groups["R1a"].fighters, battle.state.groups["R1a"].pilots = fighters, pilots
    assert agrees(forecast(battle.view("red"), {}).attacks["R1a"].average, [damage for damage, _ in sampled(battle)])
