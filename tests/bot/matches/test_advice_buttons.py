"""Whatever advises an order has a button that gives it."""

import re

import pytest

from bot.display import routes
from bot.display.routes import read_route
from bot.display.text.advice import Advice, WayOut
from bot.matches.actions import order_entry
from bot.matches.messages import prompts
from bot.matches.messages.advice_buttons import advice_rows
from rules.advice.safety import hazards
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
    assert "earlier prompt" in take(game, ANN, route) and not game.orders(ANN)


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


def test_a_mending_is_offered_only_to_the_player_who_commands_its_ship():
    game = playing(scenario="skirmish")
    game.add_teammate(CAT)
    game.send(ANN, "Lancer +3; adjust: Lancer +3")
    said = game.ready(ANN, CAT, BOB)
    assert [list(advice_in(*said.messages(name))) for name in ("ann", "cat")] == [["Lancer speeds up to 10"], []]


def test_steering_clear_puts_each_way_out_in_its_own_window():
    at_the_edge = AT_THE_EDGE.replace("velocity = 5", "velocity = 2").replace("[100, 8]", "[100, 4]")
    game = playing(file_text=at_the_edge + RUNNER.format(name="Alder", x=20).replace(", 8]", ", 9]"))
    game.send(ANN, "adjust: Hammer +4")
    game.do(order_entry.steer_clear, ANN, game.stage)
    reader = game.reader(ANN)
    assert [reader.view.names[order.unit] for order in reader.sheet["plot"]] == ["Alder"]
    assert not hazards(reader.view, reader.sheet)


def test_one_order_that_is_advised_twice_has_one_button():
    match = brawl().reader(ANN).match
    (row,) = advice_rows(match, [WayOut("", {"Turn": "R1 P1"}), Advice("", {"Port": "R1 P1"})])
    assert len(row) == 1


def test_no_advice_on_holding_fire_is_for_a_decoy():
    game = playing(file_text=CLOSE_QUARTERS.replace('"fc", "6x', '"decoy 40", "fc", "6x'))
    game.send(ANN, "launch decoy1")
    game.ready()
    (reply,) = game.send(ANN, f"{', '.join(game.ships(ANN))} hold").messages("answer")
    (route,) = advice_in(reply).values()
    assert len(game.ships(ANN)) == 2 and route.order == "R29 auto off"
