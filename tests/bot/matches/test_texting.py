"""Orders as a newcomer texts and taps them."""

from copy import copy
from functools import cache

import pytest
from msgspec.structs import replace

from bot.display.taps import ALL_SHIPS, PagePath
from bot.display.text.echo import echo_lines
from bot.matches.actions import lateness, order_entry
from bot.matches.messages import prompts
from bot.matches.model.incoming import HeldOrders
from rules.advice.out_of_reach import pursuit
from rules.doctrine.goals import goal_of
from rules.orders.order import with_standing
from rules.orders.picks import Pick
from rules.orders.sheet import write
from tests.bot.matches.game import playing
from tests.bot.transcript import ANN, BOB


@cache
def _opening(scenario):
    return playing(scenario=scenario, **({"rules": "standard"} if scenario == "skirmish" else {}))


def begun(scenario="skirmish"):
    return copy(_opening(scenario))


def flat(said):
    return " ".join(said.split())


@pytest.mark.parametrize(
    ("messages", "wanted", "unwanted"),
    [
        ("ok warden dont shoot yet pls", "The hold lasts **until you say**", "Refused"),
        ("all hold fire until i say", "send `all auto on`", "Refused"),
        ("warden hold fire", "**only in this turn**. `R62 auto off`", "Refused"),
        ("warden dont shoot yet|warden you can shoot now", "Warden fires by itself", "Warden holds"),
        ("guys attack osprey", "Osprey looks set to be out of range for Lancer, Sentinel, Tinder and", "set to fail"),
        ("warden attack halberd", "[Close on Halberd]", "Refused"),
        ("lancer go for osprey", "[Close on Osprey]", "Refused"),
        ("all close on ember|all attack ember", "out of range", "[Close on"),
        ("all close on ember|all close on osprey", "**no longer** close on Ember", "Replaced"),
        ("sentinel attack osprey, actually no gannet", "[Sentinel fires all that bears at Gannet]", "at Osprey"),
        ("all shoot osprey|lancer shoot halberd", "**no longer** fires", "cannot do both"),
        ("all speed 7|no, make that 8", "[Your ships speed up to 8]", "Order:"),
        ("lancer keep 12 from ember|make it 18", "[Lancer keeps 18 mu from Ember]", "Order:"),
        ("lancer +1|never mind, undo that", "Undone.", "Refused"),
        ("lancer +1|dont undo that", "Refused", "Undone."),
        ("stop asking me at mid-turn", "send run on", "course off"),
        ("don't bother me unless something happens", "or ready turn", "Try an order"),
        ("play for me", "send suggest", "Try an order"),
        ("i'm on holiday next week", "/quiet", "Try an order"),
        ("going to sleep", "/quiet", "Try an order"),
        ("i'm away until monday", "/quiet", "Try an order"),
        ("never mind, tinder +1", "Tinder speeds up", "Refused"),
        ("never mind, tinder go with the others", "Refused", 'without "never"'),
        ("tinder never mind firing at osprey", "Refused", "If you press Ready"),
        ("fire at will", "[Your ships fire every free gun at will]", "Try an order"),
        ("tinder run away", "[Tinder keeps 48 mu from the nearest enemy]", "Try an order"),
        ("go after the enemy by yourselves", "[Your ships close on the nearest enemy]", "is called"),
        ("lets go", "press **Ready**", "Refused"),
        ("hang back", "[Your ships keep 48 mu from the nearest enemy]", "neither"),
        ("lancer back off 2", "Refused", "If you press Ready"),
        ("tinder stick with warden", "Tinder holds station on Warden", "Refused"),
        ("lancer go flat out", "Lancer speeds up to 10", "Refused"),
        ("hey, what am i supposed to do?", "can take orders such as", "Refused"),
        ("tinder follow lancer|why is tinder slowing down?", "Tinder follows Lancer, copying", "Refused"),
    ],
)
def test_a_text_is_answered_as_it_was_meant(messages, wanted, unwanted):
    game = begun()
    answer = [flat(game.send(ANN, text)) for text in messages.split("|")][-1]
    assert wanted in answer and unwanted not in answer


def test_the_button_closes_on_a_far_target_and_prefers_it(monkeypatch):
    held = []
    monkeypatch.setattr(HeldOrders, "of", lambda user, text: held.append(HeldOrders("token", user, text)) or held[-1])
    game = begun()
    game.send(ANN, "warden attack halberd")
    game.do(lateness.use_held, *held, game.match.moment)
    assert game.orders(ANN).splitlines()[:2] == ["R62 close on B27", "R62 target B27"]


@pytest.mark.parametrize("verb", ["go for", "attack"])
def test_the_button_takes_along_a_ship_that_is_in_reach(verb):
    view = begun().reader(ANN).view
    x, y = view.contacts["B27"].at
    lancer = view.ships["R29"]
    near = replace(lancer, motion=replace(lancer.motion, at=(x, y - 6)))
    view = replace(view, ships={**view.ships, "R29": near})
    echo = write(view, {}, f"all close on nearest; all {verb} halberd")
    assert {order.unit for order in pursuit(view, echo)} == {ship.id for ship in view.own_fleet}


def test_an_undo_tells_of_the_courses_that_still_stand():
    game = begun()
    game.send(ANN, "all close on nearest; ready turn")
    game.send(BOB, "ready turn")
    game.send(ANN, "lancer +1")
    answer = flat(game.send(ANN, "undo"))
    assert "Standing orders: Your ships close" in answer and "none" not in answer


def test_a_ship_out_of_control_is_said_not_to_steer():
    view = begun().reader(ANN).view
    tinder = view.ships["R57"]
    view = replace(view, ships={**view.ships, "R57": replace(tinder, down=["bridge"])})
    lines = echo_lines(view, write(view, {}, "all close on halberd"))
    assert "Tinder **cannot steer** while out of control." in lines


def test_the_first_prompt_suggests_a_course_until_one_is_set():
    game = begun()
    assert "`all close on nearest`" in game.look(prompts.prompt, ANN)
    game.send(ANN, "tinder close on ember")
    assert "`all close on nearest`" not in game.look(prompts.prompt, ANN)


def test_a_convoy_keeps_to_its_exit_and_is_told_in_names():
    game = begun("convoy")
    assert "leaves out Lantern, Honest Trader and Rumour: Lantern has no exit" in flat(game.send(ANN, "all go to exit"))
    game.send(ANN, "lantern fire B17; ready turn")
    report = flat(game.send(BOB, "ready turn"))
    assert "Lantern could not fire at B17 (frigate?): Lantern's best gun" in report and "in time" not in report
    assert "Standing orders: Barley, Millet" in flat(game.send(ANN, "what are my orders"))
    pick = Pick("hold station on R29", "all")
    tapped = game.do(order_entry.tap, ANN, game.match.moment, PagePath(ALL_SHIPS, "course"), pick)
    assert "Still making for the exit: Barley, Millet" in flat(tapped) and "R33" not in game.orders(ANN)
    assert "Millet **no longer** makes for its exit" in game.send(ANN, "millet hold station on barley")


def test_an_escort_whose_freighter_is_gone_guards_the_other():
    game = begun("convoy")
    game.send(ANN, "lantern escort barley")
    reader = game.reader(ANN)
    view = with_standing(reader.view, reader.sheet["plot"])
    view = replace(view, ships={**view.ships, "R29": replace(view.ships["R29"], status="destroyed")})
    assert goal_of(view, view.ships["R57"], []).course.mark == "R33"
