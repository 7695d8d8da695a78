"""Whatever advises an order has a button that gives it."""

import re

import pytest

from bot.display import routes
from bot.display.routes import read_route
from bot.matches.actions import order_entry
from bot.matches.messages import prompts
from rules.basics.windows import Moment
from tests.bot.matches.game import AT_THE_EDGE, CLOSE_QUARTERS, brawl, playing
from tests.bot.transcript import ANN, BOB, CAT

RUNNER = """
[[ship]]
side = "red"
name = "{name}"
at = [{x}, 8]
heading = 6
velocity = 8
mass = 20
hull = 4
thrust = 6
"""


def advice_in(message):
    found = ((item.label, read_route(item.route, [routes.TakeAdvice])) for row in message.rows for item in row)
    return {label: route for label, route in found if route}


def take(game, user, route):
    if not route.order:
        return game.do(order_entry.steer_clear, user, route.moment)
    return game.do(order_entry.press, user, route.moment, route.order.replace("|", ":"))


@pytest.mark.parametrize(
    ("scenario", "text", "labels"),
    [
        (None, "hold", ["Hold fire until I say"]),
        (None, "auto off; hold", ["Turn auto fire back on"]),
        (None, "fire beam1 at Anvil", ["Only the guns that I name"]),
        (None, "auto off; fire beam1 at Anvil", ["Fire the other guns too"]),
        (None, "close on Anvil; +1", ["End the standing course", "Fly the course at that speed"]),
        ("carriers", "Albatross launch bay1 bay2", ["Albatross: fighters screen it"]),
    ],
)
def test_each_order_that_a_reply_advises_is_a_button_that_works(scenario, text, labels):
    game = playing(scenario=scenario) if scenario else brawl()
    (reply,) = game.send(ANN, text).messages("answer")
    advice = advice_in(reply)
    assert list(advice) == labels
    assert [route.order for route in advice.values()] == re.findall(
        "`((?!ready)[^` ][^`]*)`", reply.text.split("-# Press")[0]
    )
    for route in advice.values():
        before = game.orders(ANN)
        assert "Refused" not in take(game, ANN, route) and game.orders(ANN) != before


def test_a_prompt_offers_a_way_out_that_only_its_own_side_can_take_and_only_in_its_window():
    game = playing(file_text=CLOSE_QUARTERS + RUNNER.format(name="Lantern", x=20))
    prompt = prompts.prompt(game.reader(ANN))
    (label, route), *_ = advice_in(prompt).items()
    assert label.startswith("Lantern: ") and [item.label for item in prompt.rows[1][:2]] == ["Orders", "Ready"]
    assert "refused" in take(game, CAT, route) and "Refused" in take(game, BOB, route) and not game.orders(ANN)
    take(game, ANN, route)
    assert "table" not in prompts.prompt(game.reader(ANN)).text
    game.ready()
    assert "earlier window" in take(game, ANN, route) and not game.orders(ANN)


def test_many_ships_in_peril_share_one_button_and_a_line_that_names_them():
    names = ["Alder", "Birch", "Cedar", "Damson", "Elm"]
    game = playing(file_text=CLOSE_QUARTERS + "".join(RUNNER.format(name=n, x=20 + 9 * i) for i, n in enumerate(names)))
    prompt = prompts.prompt(game.reader(ANN))
    assert all(name in prompt.text.split("may be lost")[0].splitlines()[-1] for name in names)
    route = advice_in(prompt)["Steer clear, as advised"]
    assert "Refused" not in take(game, ANN, route) and len(game.orders(ANN).splitlines()) == len(names)
    assert "No ship of yours needs a safer move" in take(game, ANN, route)
    assert "not ready" not in game.ready(ANN)


def test_advice_for_a_later_window_keeps_its_heading():
    game = playing(file_text=AT_THE_EDGE.replace("velocity = 5", "velocity = 2").replace("[100, 8]", "[100, 4]"))
    (reply,) = game.send(ANN, "adjust: +4").messages("answer")
    route = advice_in(reply)["Hammer: no mid-turn change"]
    assert "table" in reply.text and "table**" not in take(game, ANN, route)


def test_an_early_order_that_is_refused_as_its_window_opens_can_be_mended_from_the_prompt():
    game = brawl()
    game.send(ANN, "+3; adjust: +3")
    (prompt,) = game.ready().messages("ann")
    ((label, route),) = advice_in(prompt).items()
    assert (label, route.moment) == ("Hammer speeds up to 4", Moment(1, "adjust")) and "Hammer has" in prompt.text
    assert "Refused" not in take(game, ANN, route)
