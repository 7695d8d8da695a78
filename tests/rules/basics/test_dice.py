import re
from collections import Counter

import pytest

from rules.basics.dice import Dice, ForcedDice, derive
from rules.basics.errors import InputError
from tests.fixtures import ROOT
from tests.reasons import refused
from tests.rules.table import play, ship


def test_a_die_depends_on_its_own_path_alone():
    quiet, busy = Dice(b"seed", "1.fire1"), Dice(b"seed", "1.fire1")
    busy.chains(20, "beam", "hidden")
    assert quiet.chains(20, "beam", "R1") == busy.chains(20, "beam", "R1")


def test_a_key_cannot_be_used_twice():
    dice = Dice(b"seed", "1.plot")
    dice.roll("hit", "R1")
    with pytest.raises(RuntimeError, match="twice"):
        dice.roll("hit", "R1")


def test_faces_are_even():
    faces = Counter(derive(b"seed", str(key), 12) for key in range(24_000))
    assert sorted(faces) == list(range(1, 13))
    assert sum((seen - 2000) ** 2 / 2000 for seen in faces.values()) < 31.3  # chi-square, 11 degrees, p = 0.001


@pytest.mark.parametrize("faces", [{"other": 6}, {"beam": 7}, {"beam": []}])
def test_impossible_forced_dice_are_an_error(faces):
    with pytest.raises(InputError):
        Dice(b"", "", ForcedDice(faces)).chain("beam")


def test_a_file_may_force_only_the_kinds_of_die_that_exist():
    with refused("no die is called bean; the kinds are .*beam.*nerve"):
        play(ship("R1"), dice={"bean": 1})


def test_a_battle_file_can_force_the_kinds_of_die_that_the_manual_lists():
    paragraph = (ROOT / "docs/files.md").read_text().partition("The kinds of dice are")[2].partition(".")[0]
    with pytest.raises(InputError) as refusal:
        play(ship("R1"), dice={"lucky": 6})
    assert {*re.findall(r"`(\w+)`", paragraph), "other"} == set(refusal.value.reason["known"])
