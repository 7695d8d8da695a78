"""The Table button."""

import pytest

from bot.display.text.table import PHONE_WIDTH, table_lines
from bot.matches.actions import seating
from bot.matches.messages import table
from tests.bot.matches.game import CLOSE_QUARTERS, brawl, deploying, gathering, playing
from tests.bot.transcript import ANN, BOB, CAT, script


def block(game, user):
    return table.table(game.reader(user)).text.split("```")[1].strip("\n").splitlines()


def test_a_player_gets_their_own_picture_and_a_spectator_the_public_one():
    game = playing()
    assert game.look(table.table, ANN) == script("""
        **Duel at Kestrel** (battle 1) at the start of turn 1
        -# Red's picture.
        ```
        id  name
                       x,y hd sp  hull
        RED
        R29 Lantern
                     19,32  3  6 38/38
        BLUE
        B27 heavy cruiser?
                     75,32  9  6     ?
        ```
        -# hd: heading, as on a clock, sp: speed, hull: what is left.
    """)
    assert "Lantern" not in "".join(block(game, BOB) + block(game, CAT))
    assert game.send(ANN, "Table").to("answer") == game.look(table.table, ANN)


def test_at_deployment_ships_are_where_they_will_start_and_spectators_see_none():
    game = deploying(scenario="carriers")
    assert "where they will start" in game.look(table.table, ANN) and "x6 aboard" in game.look(table.table, ANN)
    assert game.look(table.table, CAT).endswith("Nothing is in sight.")


def test_under_an_old_post_and_after_the_end_it_says_what_it_shows():
    game = brawl()
    first = game.stage
    assert "moved on" not in game.look(table.table, CAT, first)
    while game.match.live:
        game.ready()
    shown = game.look(table.table, BOB, first)
    assert "at the end, in turn 2" in shown and "moved on" in shown and "80/80" not in shown


def test_under_vector_it_has_the_drift_beside_the_heading():
    game = playing(scenario="vector")
    game.send(ANN, "face 6")
    game.ready()
    _, head, _, _, own, *_ = block(game, ANN)
    figures = dict(zip(head.split(), own.split(), strict=True))
    assert (figures["hd"], figures["to"]) == ("6", "2")


@pytest.mark.parametrize("name", ["``` **x** @everyone", "宇宙戦艦ヤマト二千百九十九", "a`" * 15])
def test_no_name_breaks_out_of_the_block_or_overflows_it(name):
    game = playing(file_text=CLOSE_QUARTERS.replace("Hammer", name))
    text = table.table(game.reader(ANN)).text
    assert text.count("`") == 6 and "@everyone" not in text
    assert all(len(line.replace("\u200b", "").encode("gbk")) <= PHONE_WIDTH + 1 for line in block(game, ANN))


def test_a_large_table_is_a_file_with_whole_names():
    ship = '[[ship]]\nside = "red"\nname = "Unreasonably long {}"\nat = [{}.5, 20]\nmass = 10\nhull = 2\nthrust = 2\n'
    ships = "".join(ship.format(number, 10 + 3 * number) for number in range(50))
    game = playing(file_text=CLOSE_QUARTERS + ships)
    message = table.table(game.reader(ANN))
    assert "```" not in message.text and b"Unreasonably long 49 157.5,20" in message.upload.data
    assert max(map(len, table_lines(game.reader(ANN).view, PHONE_WIDTH))) == PHONE_WIDTH
    assert game.send(ANN, "table").mail[0][1].upload == message.upload


def test_the_thread_says_once_where_typed_orders_go():
    game = gathering(file_text=CLOSE_QUARTERS)
    said = [game.opening, game.do(seating.join, BOB), game.ready(), game.ready()]
    assert sum(one.to("thread").count("type your orders in a DM") for one in said) == 1
