"""Orders are read back in words, wherever a player reads them and does not edit them."""

import pytest

from bot.display.text.subjects import of_several
from bot.matches.actions import lateness
from bot.matches.messages import prompts
from tests.bot.matches.game import CLOSE_QUARTERS, brawl, playing
from tests.bot.transcript import ANN, CAT, script


def test_more_and_undo_give_the_sheet_in_words():
    game = brawl()
    game.send(ANN, "hammer +2; hammer fire anvil; adjust: hammer P1\nrepair: hammer repair drive")
    written = script("""
        - Hammer speeds up to 2.
        - Mid-turn fire: Hammer fires all that bears at Anvil.
        - Mid-turn: Hammer turns 1 to port.
        - Damage control: Hammer works on the drive.
    """)
    assert written in game.look(prompts.picture, ANN)
    assert "Replaced: “Hammer speeds up to 2”." in game.send(ANN, "hammer +1")
    assert written in game.send(ANN, "undo")


def test_ships_that_do_the_same_share_a_line_and_a_teammate_is_told_their_names():
    game = playing(scenario="skirmish")
    assert script("""
        Lancer, Sentinel and Warden speed up to 7, leaving 3 thrust for mid-turn.
        Tinder speeds up to 7, leaving 5 thrust for mid-turn.
        Mid-turn fire: Your ships hold their fire.
    """) in game.send(ANN, "all +1; all hold")
    game.add_teammate(CAT)
    assert game.send(ANN, "all hold; all auto off").to("cat").endswith("Lancer and Tinder hold their fire.")


def test_early_orders_that_add_up_or_stand_behind_another_say_so():
    game = playing(file_text=CLOSE_QUARTERS.replace('"fc", "6x', '"2x smr FP F FS", "fc", "6x'))
    game.send(ANN, "adjust: P1")
    assert "a salvo at Anvil, twice." in game.send(ANN, "adjust: S1; salvo at Anvil; salvo at Anvil")
    assert script("""
        - Mid-turn: Hammer turns 1 to port, but only if a later order is refused.
        - Mid-turn: Hammer turns 1 to starboard.
        - Mid-turn: Hammer launches a salvo at Anvil, twice.
    """) in game.look(prompts.picture, ANN)


def test_held_orders_say_what_they_would_do_and_replace_unless_words_would_leave_something_out():
    game = brawl()
    game.send(ANN, "+1")
    assert script("""
        If you use them: Hammer speeds up to 2.
        That would replace “Hammer speeds up to 1”.
        Then: **Ready**.
    """) in game.do(lateness.give_box, ANN, game.stage, 0, "+2; ready")
    for text in ("+2; warp 9", "+2; say hello", "clear; +2", "undo"):
        assert f"`{text}`" in game.do(lateness.give_box, ANN, game.stage, 0, text)


@pytest.mark.parametrize(
    ("of_one", "of_many"),
    [
        ("next turn turns 1 to port", "next turn turn 1 to port"),
        ("launches decoy1, which holds its course", "launch decoy1, which holds its course"),
        ("joins squadron cats and dogs", "join squadron cats and dogs"),
        ("rolls, at a risk that this fails and harms it", "roll, at a risk that this fails and harms it"),
    ],
)
def test_only_the_verbs_of_the_ships_themselves_become_plural(of_one, of_many):
    assert of_several(brawl().reader(ANN).view, of_one) == of_many
