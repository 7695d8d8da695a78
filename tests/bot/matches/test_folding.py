"""Play with no shots is no post of its own, and nothing is lost by that."""

import pytest

from bot.display.message import Destination
from bot.matches.actions import undeliverable, votes
from bot.matches.messages import prompts
from tests.bot.matches.game import CLOSE_QUARTERS, playing
from tests.bot.matches.test_running_on import LANTERN, MASK, far_apart
from tests.bot.transcript import ANN, BOB
from tests.bot.twins.fleets import ship

GUNNER = ship("red", "Lantern", [20, 60], 3, "fc", "beam-4 all")


def until_a_post(game):
    while True:
        said = game.ready(game.match.owing[0].user)
        if any(message.picture for message in said.messages("thread")):
            return said


def test_a_line_stands_in_for_the_post_with_the_deadline_and_the_open_windows_buttons():
    said = far_apart().ready()
    assert said.readers == ["answer", "ann", "bob", "thread stand-in"]
    line = said.to("thread stand-in")
    assert line.startswith("(silent) -# ⏳ No shots. Next: turn 2 · moves · due in 24h.\n")
    assert "[My orders](panel:1:2.plot:thread, primary) [Ready](ready:1:2.plot:thread, success)" in line


def test_the_next_post_has_what_was_folded_with_its_dice_and_its_trail_and_removes_the_line():
    game = far_apart(ships=(GUNNER, MASK | {"at": [82, 60]}), rules="high-res")
    game.send(BOB, "Mask launch")
    said = until_a_post(game)
    [post] = said.messages("thread")
    assert post.text.startswith("**Turn 2, second half**") and str(post.picture.trail_from) == "1.plot"
    assert "-# Earlier, with no shots:\n🟦 Mask launches six fighters." in post.text
    assert "[Dice](dice:1:1.plot:2.repair)" in said.to("thread")
    assert [line.text for line in said.messages("thread stand-in")] == [""]
    assert "Earlier" not in until_a_post(game).to("thread")


def test_a_long_approach_is_told_every_three_turns():
    game = far_apart()
    titles = [until_a_post(game).messages("thread")[0].text.split("\n")[0] for _ in range(2)]
    assert titles == ["**Turns 1 to 3**", "**Turns 4 to 6**"]


def test_a_ship_that_leaves_is_news_without_a_shot():
    runner = ship("red", "Hare", [2, 20], 9, "fc")
    assert "**🟥 Hare leaves the table.**" in until_a_post(far_apart(ships=(LANTERN, runner, MASK), rules="high-res"))


@pytest.mark.parametrize("by_agreement", [False, True])
def test_a_battle_that_is_given_up_tells_what_was_folded_and_removes_the_line(by_agreement):
    game = far_apart(rules="high-res")
    game.send(BOB, "Mask launch")
    game.ready()
    game.do(votes.propose, BOB, "draw")
    said = game.do(votes.propose, ANN, "draw") if by_agreement else game.do(votes.concede, ANN)
    assert "🟦 Mask launches six fighters." in said.to("thread")
    assert [line.text for line in said.messages("thread stand-in")] == [""]


def test_a_lead_is_no_news_in_a_battle_that_was_stored_without_its_standing():
    game = playing(file_text=CLOSE_QUARTERS.replace("hull = 40", "hull = 50"), rules="high-res")
    assert "Red takes the lead" in game.ready().to("thread")
    game.do(lambda change: setattr(change.match.told, "standing", None))
    post = game.ready().to("thread")
    assert "🟥 Red " in post and "the lead" not in post


def test_a_post_says_why_hull_that_a_bioship_spends_has_scored():
    game = playing(scenario="bioships", rules="standard")
    game.send(BOB, "Siphonophore grow")
    assert "🟦 Siphonophore uses up 6 of its own hull, which scores as damage." in until_a_post(game).to("thread")


def test_a_player_whose_dms_are_closed_is_pinged_and_is_given_the_news_on_tapping():
    game = far_apart(rules="high-res")
    game.do(undeliverable.note_unreachable, Destination("user", ANN))
    game.send(BOB, "Mask launch")
    [line] = game.ready().messages("thread stand-in")
    assert line.mentions == (ANN,) and not line.silent and "No shots. 🟦 Mask launches six fighters." in line.text
    assert "🟦 Mask launches six fighters." in game.look(prompts.private_news, ANN)


def test_in_a_live_battle_the_same_line_says_who_is_still_to_answer():
    game = far_apart(deadline="5m")
    assert "No shots. Next: turn 2 · moves" in (said := game.ready().to("thread stand-in"))
    assert said.count("Still to answer: @ann and @bob") == 1
    edit = game.ready(ANN).to("thread stand-in")
    assert "No shots. Next: turn 2 · moves" in edit and "Still to answer: @bob\n" in edit
