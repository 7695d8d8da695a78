import gzip
import hashlib
import json
from operator import setitem

import msgspec
import pytest

from bot.display.text.reasons import worded
from rules.battle import Battle
from rules.files.battle_file import read_battle
from rules.files.stock import stock_design
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import Setup
from rules.referee.record import commitment, digest, make_record, read_record, seal, unseal
from rules.verify import verify
from tests.examples import check
from tests.fixtures import FIXTURES
from tests.rules.table import play, ship

NEBULA = gzip.decompress((FIXTURES / "released" / "format-1" / "records" / "nebula.json.gz").read_bytes()).decode()


def test_a_commitment_holds_when_a_field_is_added_to_the_set_up(monkeypatch):
    class LaterCloud(msgspec.Struct):
        at: tuple[float, float]
        radius: float
        density: int = 1

    class LaterBattlefield(Battlefield, frozen=True):
        clouds: tuple[LaterCloud, ...] = ()

    class LaterSetup(Setup, frozen=True):
        field: LaterBattlefield

    old = read_record(NEBULA)
    monkeypatch.setattr("rules.referee.record.Setup", LaterSetup)
    assert unseal(old.setup).field.clouds[0].density == 1
    assert commitment(bytes.fromhex(old.seed), old.setup) == old.commitment


def test_a_record_that_a_json_tool_has_saved_again_still_verifies():
    whole_numbers = json.loads(
        NEBULA, parse_float=lambda text: int(float(text)) if text.endswith(".0") else float(text)
    )
    assert verify(read_record(json.dumps(whole_numbers, indent=2, sort_keys=True))).faults == []


@pytest.mark.parametrize("tamper", [('"radius":', '"density":2,"radius":'), ('"hull":1', '"hull":2')])
def test_any_change_to_the_set_up_breaks_the_commitment(tamper):
    assert "commitment" in worded(verify(read_record(NEBULA.replace(*tamper, 1))).faults[0])


def test_the_digest_is_of_the_summary_that_the_manual_gives():
    state = play(ship("R1", "bay standard", "subpack F", at=(1.5, 2), armour=[1]), ship("B1", at=(0, 90))).state
    summary = [
        "1.plot",
        [
            ["B1", "active", [0, 90000], 6, 0, 32, [], 5, [], [], 0],
            ["R1", "active", [1500, 2000], 12, 0, 32, [2], 5, [], [["subpack1", 2]], 0],
        ],
        [["R1a", [0, 0], 6, 12]],
        [],
    ]
    assert digest(state) == hashlib.sha256(json.dumps(summary, separators=(",", ":")).encode()).hexdigest()


TAMPERING = {
    "none": lambda record, plot, fire: None,
    "a bad seed": lambda record, plot, fire: record.update(seed="xyz"),
    "another rule set": lambda record, plot, fire: record.update(rule_set="standard"),
    "no rule set": lambda record, plot, fire: record.pop("rule_set"),
    "no end": lambda record, plot, fire: record["resolutions"].pop(),
    "another face": lambda record, plot, fire: setitem(fire["dice"][-1], 2, 7),
    "no sides": lambda record, plot, fire: setitem(fire["dice"][-1], 1, 0),
    "a die twice": lambda record, plot, fire: fire["dice"].append(fire["dice"][-1]),
    "a die moved": lambda record, plot, fire: plot["dice"].append(fire["dice"].pop()),
    "an event lost": lambda record, plot, fire: fire["events"].pop(),
    "another digest": lambda record, plot, fire: fire.update(digest="0"),
    "an illegal order": lambda record, plot, fire: fire["orders"]["red"][0].update(target="B9"),
    "no orders": lambda record, plot, fire: fire.update(orders={}),
    "rules that never were": lambda record, plot, fire: fire.update(rules=0),
    "newer rules": lambda record, plot, fire: fire.update(rules=999),
}


def test_each_kind_of_tampering_is_named():
    ships = [ship("R1", "fc", "beam-1"), ship("B1", at=(0, 9))]
    setup = read_battle({"ship": ships}, stock_design).setup
    battle, step = Battle.begin(setup, b"seed")
    steps = [step]
    while battle.state.window != "fire1":
        steps.append(battle.resolve())
    battle.write("red", "R1 fire B1")
    steps += [battle.resolve(), battle.concede("red")]
    honest = msgspec.json.encode(make_record(b"seed", seal(setup), [step.resolution for step in steps]))

    def faults(name):
        record = json.loads(honest)
        TAMPERING[name](record, *record["resolutions"][-3:-1])
        verdict = verify(read_record(json.dumps(record)))
        return "; ".join([f"{verdict.dice} dice, {verdict.replayed} replayed", *map(worded, verdict.faults)])

    check(
        faults,
        """
        none → 5 dice, 6 replayed
        a bad seed → 0 dice, 0 replayed; the seed is not hexadecimal
        another rule set → 5 dice, 0 replayed; it names the rules standard, but its set-up is for high-res+sensors
        no rule set → 5 dice, 6 replayed
        no end → 5 dice, 5 replayed; the record stops before the end of the battle
        another face → 5 dice, 0 replayed; 1.fire1: the seed does not give 7 for 1.fire1/fire/beam/R1/beam1/B1/0
        no sides → 5 dice, 0 replayed; 1.fire1: the seed does not give 3 for 1.fire1/fire/beam/R1/beam1/B1/0
        a die twice → 6 dice, 0 replayed; 1.fire1: the die 1.fire1/fire/beam/R1/beam1/B1/0 is out of place
        a die moved → 5 dice, 0 replayed; 1.plot: the die 1.fire1/fire/beam/R1/beam1/B1/0 is out of place
        an event lost → 5 dice, 4 replayed; 1.fire1: played again, it differs in its events
        another digest → 5 dice, 4 replayed; 1.fire1: played again, it differs in its digest
        an illegal order
            → 5 dice, 4 replayed; 1.fire1: cannot be played as recorded (R1 fire beam1 at B9: nothing in your picture
              is called "b9")
        no orders → 5 dice, 4 replayed; 1.fire1: played again, it differs in its dice and events
        rules that never were
            → 5 dice, 0 replayed; it goes back to older rules part of the way through; 1.fire1: there never was a
              rules version 0
        newer rules → refused: this battle was played under newer rules (version 999); upgrade to check it
        """,
    )
