"""Every feature has its words, and every kind of thing is worded in one place."""

import subprocess
import sys
from collections import Counter
from importlib import import_module
from typing import get_args

from bot.display.features import FEATURES
from bot.display.hooks import kinds_taken
from bot.display.maps.marks import MARK_KINDS
from bot.display.text.blurbs import system_words
from bot.display.text.legend import Sign, legend
from bot.display.text.outlook import outlook
from bot.display.text.phrases import core_phrase
from bot.display.text.tellings import tell_core
from rules import features
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.orders.listing import Order
from rules.views.facts import MarkKind
from rules.views.listing import Fact
from tests.rules.table import play, ship


def claims(*functions):
    return Counter(kind for function in functions if function for kind in kinds_taken(function))


def test_every_feature_has_one_file_that_is_listed_once():
    names = [feature.__name__.rpartition(".")[2] for feature in features.FEATURES]
    values = [import_module(f"bot.display.features.{name}").FEATURE for name in names]
    assert sorted(map(id, values)) == sorted(map(id, FEATURES))


def test_every_kind_of_order_has_one_phrase():
    fixed = Counter(kind for feature in FEATURES for kind in feature.fixed_phrases)
    assert fixed + claims(core_phrase, *(feature.phrase for feature in FEATURES)) == Counter(get_args(Order))


def test_every_kind_of_fact_is_told_in_one_place():
    assert claims(tell_core, *(feature.tell for feature in FEATURES)) == Counter(get_args(Fact))


def test_every_kind_of_mark_and_link_is_in_the_key():
    assert set(MARK_KINDS) == set(get_args(MarkKind))
    assert set(legend()) == {sign for kind in get_args(Sign) for sign in get_args(kind)}


def test_every_system_has_a_blurb():
    assert all(system_words(kind).blurb for kind in CATALOGUE)


def test_the_features_load_nothing_that_draws_or_connects():
    probe = "import sys, bot.display.features; print(*{'PIL', 'numpy', 'discord'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, check=True).stdout.split() == []


def test_the_outlook_passes_over_a_group_that_is_still_to_be_grown():
    battle = play(ship("R1", "generator 22", "womb", thrust=0), until="1.repair").battle
    assert battle.write("red", "R1 grow").accepted
    assert "holds its course" in outlook(battle.view("red"), battle.sheet("red"))[0]


def test_a_gun_with_no_blurb_gets_one_from_its_traits(monkeypatch):
    monkeypatch.setitem(CATALOGUE, "lance", CATALOGUE["subpack"])
    monkeypatch.setitem(WEAPONS, "lance", WEAPONS["subpack"])
    assert system_words("lance").blurb == "Reaches 18 mu, ignores screens and has limited shots"
