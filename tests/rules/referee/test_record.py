import gzip
import hashlib
import json

import msgspec
import pytest

from bot.display.text.reasons import worded
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import Setup
from rules.referee.record import commitment, digest, read_record, unseal
from rules.verify import verify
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
