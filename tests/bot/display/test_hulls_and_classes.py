"""A ship has the same pips, and goes by the same class, wherever it is shown."""

import random

import pytest

from bot.display.maps.canvas import Canvas
from bot.display.maps.draw import draw
from bot.display.maps.scene import marks_of
from bot.display.message import RosterPicture, StatusPicture
from bot.display.text.words import condition_of, pips
from bot.matches.fog import replay_of
from rules.basics.rule_choice import RuleChoice
from rules.battle import Battle
from rules.files.stock import stock_design
from rules.mechanics.ship_class import ship_class
from rules.views.facts import Frame
from tests.bot.display.test_credit import told
from tests.rules.chaos import random_orders, random_setup
from tests.rules.table import play, ship


def hulls(marks):
    return {mark.id: (mark.size, mark.health) for mark in marks if mark.health is not None}


@pytest.mark.parametrize("seed", range(4))
def test_the_replay_the_map_and_the_words_show_the_same_pips(seed):
    rng = random.Random(seed)
    setup = random_setup(rng, apart=seed % 2 == 0).under(list(RuleChoice)[seed])
    battle, step = Battle.begin(setup, rng.randbytes(32))
    history, live = [step.resolution], {"red": [], "lifted": []}
    while not battle.state.result:
        for side in battle.state.fighting:
            battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        history.append(battle.resolve().resolution)
        for viewer, shown in live.items():
            if any(isinstance(fact, Frame) for fact in history[-1].facts(viewer)):
                view = battle.view(viewer)
                shown.append(hulls(marks_of(view)))
                in_words = {key: pips(condition_of(view, key)) for key in shown[-1]}
                assert all(lit == in_words[key].count("▰") / len(in_words[key]) for key, (_, lit) in shown[-1].items())
    for viewer, shown in live.items():
        assert [hulls(still.marks) for still in replay_of(battle, history, viewer).scenes] == shown


@pytest.mark.parametrize(
    ("design", "called"),
    [("Rookery", "carrier"), ("Petrel", "carrier"), ("Drayhorse", "freighter"), ("Long Meridian", "superdreadnought")],
)
def test_a_ship_is_classed_by_what_it_carries(design, called):
    assert ship_class(stock_design(design)) == called


def test_a_carrier_is_one_on_its_display_in_the_roster_and_when_it_is_identified(monkeypatch):
    game = play(ship("R1", "fc"), ship("B1", "3x bay standard", mass=170, at=(0, 10)), until="1.plot")
    written = []
    monkeypatch.setattr(Canvas, "text", lambda _, at, text, *more, **others: written.append(text))
    for picture in (StatusPicture("B1", game["B1"], "blue"), RosterPicture("", game.battle.view("red"))):
        written.clear()
        draw(picture)
        assert any(text.startswith("carrier") for text in written) and "dreadnought" not in " ".join(written)
    assert "B1 is the carrier" in told(game, "red")
