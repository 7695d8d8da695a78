"""What every family of orders, a feature's included, must keep to."""

import ast
from typing import get_args

import pytest

from bot.display.text.reasons import every_sentence
from rules.features.jump.orders import Jump
from rules.orders.faults import Unable
from rules.orders.listing import Order
from rules.orders.order import BaseOrder, as_ordered
from rules.orders.sheet import write
from rules.pieces.abilities import Act
from tests.reasons import said
from tests.rules.table import play, ship
from tests.test_reasons import fields, kinds_called, source


def leaves(kind):
    return {leaf for child in kind.__subclasses__() for leaf in leaves(child)} or {kind}


def test_every_order_can_be_stored():
    assert {kind for kind in leaves(BaseOrder) if kind.__module__.startswith("rules.")} == set(get_args(Order))


def test_every_requirement_gives_the_details_that_its_sentence_uses():
    by_name = {str(kind): fields(sentence)[1] for kind, sentence in every_sentence().items()}
    calls = [node for nodes in source().values() for node in nodes if isinstance(node, ast.Call)]
    helpers = ("require", "expect", "demand")
    requirements = [call for call in calls if isinstance(call.func, ast.Name) and call.func.id in helpers]
    given = [(kind, call) for call in requirements for kind in kinds_called(call.args[1])]
    assert len(given) > 100
    assert [kind for kind, call in given if {keyword.arg for keyword in call.keywords} != by_name[kind]] == []


def test_a_check_changes_only_a_copy_of_the_ship():
    view = play(ship("R1", "ftl"), ship("R2"), until="deploy").battle.view("red")
    jumping, other = (as_ordered(view, view.ships[unit], [Jump("R1")]) for unit in ("R1", "R2"))
    assert [one.may(Act.THRUST) for one in (jumping, view.ships["R1"], other)] == [False, True, True]


@pytest.mark.parametrize(
    ("first", "second", "sentence"),
    [
        ("nova", "+1", "R1 cannot spend thrust: its nova cannon is armed"),
        ("cloak 1", "mine", "R1 cannot launch anything: it is cloaked"),
        ("minesweep", "ram B1", "R1 cannot attack: it is sweeping for mines"),
        ("jump", "cloak 1", "R1 cannot do that: it is preparing to jump"),
    ],
)
def test_two_orders_clash_whichever_is_written_first(first, second, sentence):
    def refusals(*orders):
        fitted = ship("R1", "nova", "cloak", "ftl", "minelayer 1", "minesweeper")
        battle = play(fitted, ship("B1", at=(0, 9)), until="deploy").battle
        return [one.reason for one in battle.write("red", "\n".join(f"R1 {order}" for order in orders)).refused]

    assert said(refusals(first, second)) == [sentence]
    assert [reason.kind for reason in refusals(second, first)] in ([Unable.CONFLICT], [Unable.HINDERED])


@pytest.mark.parametrize(("status", "sentence"), [("due", "R1 has not arrived yet"), ("destroyed", "R1 is gone")])
def test_a_ship_that_can_obey_nothing_gets_one_answer_to_any_order(status, sentence):
    battle = play(ship("R1", "nova"), ship("R2"), until="deploy").battle
    view = battle.view("red")
    view.ships["R1"].status = status
    refused = write(view, {}, "R1 +1; R1 steady; R1 nova; R1 auto off").refused
    assert said(one.reason for one in refused) == [sentence] * 4


def test_one_mistake_is_reported_once_however_many_ships_make_it():
    battle = play(ship("R1", "nova"), ship("R2", "nova"), ship("R3", thrust=0), until="deploy").battle
    battle.write("red", "R1 R2 +1")
    assert said(one.reason for one in battle.write("red", "R1 R2 R3 nova").refused) == [
        'it conflicts with "R1 +1": R1 cannot spend thrust once its nova cannon is armed',
        "R3 has no working nova cannon",
    ]
