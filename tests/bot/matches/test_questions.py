"""Plain questions are answered as the commands would, and change nothing. Buttons offer what was meant."""

import pytest

from bot.display.text import manual_search
from bot.matches.actions import lateness
from bot.matches.messages import lookups
from bot.matches.model.incoming import Incoming
from bot.matches.model.question_topics import read_question
from bot.matches.model.questions import apart
from rules.basics.windows import Moment
from tests.bot.matches.game import AT_THE_EDGE, brawl, playing
from tests.bot.transcript import ANN, BOB, script
from tests.examples import check
from tests.rules.table import play, ship

PLOT = Moment(1, "plot")


@pytest.fixture(scope="module")
def view():
    names = ("Lancer", "Who Dares", "Why Not?")
    ours = [ship(f"R{n}", "fc", "beam-2 all", name=name, at=(n, 0)) for n, name in enumerate(names, 1)]
    return play(*ours, ship("B48", "fc", name="Corsair", at=(0, 9)), until="deploy").battle.view("red")


def test_questions_are_told_from_orders(view):
    def read(text):
        questions, orders = apart(view, text)
        return f"{questions} {orders}"

    check(
        read,
        """
        R1 P1; how far is B48; ready → ['how far is B48'] R1 P1; ready
        what is my speed? R1 +1 → ['what is my speed?'] R1 +1
        R1 +1, can I hit Corsair → ['can I hit Corsair'] R1 +1
        R1 +1 and what's the score → ["what's the score"] R1 +1
        where am I. R1 +1 → ['where am I'] R1 +1
        how far is B48, R1 +1 and ready → ['how far is B48'] R1 +1 and ready
        what are my odds if R1 +1, R1 fire B48 → ['what are my odds if R1 +1, R1 fire B48']
        can you R1 +1 → ['can you R1 +1']
        R1 fire B48? → ['R1 fire B48?']
        should I turn left 1, and fire at B48 → ['should I turn left 1, and fire at B48']
        if R1 turns left 1, what is the range? → ['if R1 turns left 1, what is the range?']
        Lancer, what is your speed → ['Lancer, what is your speed']
        R1 +1; R2, what is your speed?; P1 → ['R2, what is your speed?'] R1 +1; R2:; P1
        R2, what is your speed?; R1 P1 → ['R2, what is your speed?'] R1 P1
        R1 P1. is that ok? → ['is that ok?'] R1 P1
        R1 P1. B48 in range? → ['B48 in range?'] R1 P1
        Who Dares +1 → [] Who Dares +1
        Why Not? +1 → [] Why Not? +1
        R1 do not fire → [] R1 do not fire
        R1 +1 # is that wise? → [] R1 +1 # is that wise?
        say what is that? → [] say what is that?
        """,
    )


def test_each_kind_of_question_is_known(view):
    def read(text):
        question = read_question(view, {}, text)
        return " ".join([question.topic, *question.named, question.orders, "enemy" * question.of_the_enemy])

    check(
        read,
        """
        What is the range to B48? → range B48
        how far is lancer from corsiar → range R1 B48
        can you tell me the distance to 30, 42 please → range 30,42
        can he hit me → range enemy
        range to B99 → range b99
        can I hit Corsair → odds B48
        what are Lancer's odds on B48 → odds R1 B48
        what's my speed → ship
        how damaged is the enemy? → ship enemy
        what is B48 → ship B48
        where is who dares → place R2
        what are my orders → orders
        whose turn is it → waiting
        when is the deadline → waiting
        what's the score → score
        what can I do → choices
        how do torpedoes work → rules
        what is the range of a beam? → rules
        what is thrust → rules
        does that work? → orders
        how much damage did I take → ship
        who is closest → range enemy
        did I hit him → picture enemy
        what are his orders? → secret enemy
        lancer, can you turn left 1 → proposal lancer turn left 1
        can lancer cover R2 → proposal lancer cover r2
        R1 +1, R2 +1, R9 +1? → proposal r1 +1, r2 +1, r9 +1
        R1 fier at B48? → proposal r1 fier at b48
        why am I slowing down? → orders
        should lancer slow down? → proposal lancer slow down
        should I be worried → choices
        should lancer fire at B48? → proposal lancer fire at b48
        """,
    )


def test_the_answers_are_the_commands():
    game = brawl()
    rules = lookups.rules_of(game.reader(ANN).match)
    for question, answer in {
        "how far is Anvil": lookups.measure(game.reader(ANN), "Hammer", "Anvil"),
        "what are my odds on Anvil?": lookups.odds(game.reader(ANN), None, "Anvil"),
        "what is my heading": lookups.ship(game.reader(ANN), None),
        "how do torpedoes work": manual_search.topic("torpedoes", rules),
    }.items():
        game.send(ANN, question)
        assert game.commit.answer.text == answer.text


def test_guns_are_listed_when_they_are_asked_for():
    assert "Working guns: class-1 beam." in brawl().send(ANN, "what guns does he have")


def test_a_slip_for_ready_gets_one_button():
    assert brawl().send(ANN, "redy").count("[Ready]") == 1


def test_a_hidden_ship_gets_the_answer_that_no_ship_would():
    game = playing(scenario="duel")
    [hidden] = [one.name for one in game.match.view_of(game.match.seat_of(BOB)).own_fleet]
    for question in ("how far is {}?", "can I hit {}", "where is {}", "should I fire at {}?"):
        known, unknown = (" ".join(game.send(ANN, question.format(name)).split()) for name in (hidden, "Zzyzx"))
        assert known.replace(hidden.lower(), "zzyzx") == unknown


def test_a_question_orders_nothing_keeps_ready_and_is_never_late():
    game = brawl()
    game.ready(ANN)
    for question in ("should I fire at Anvil?", "+9?", "unready?", "how far is B999"):
        game.send(ANN, question)
    assert not game.orders(ANN) and len(game.match.owing) == 1
    game.ready(BOB)
    late = Incoming(1, ANN, "how far is Anvil?", game.now)
    assert "not applied" not in game.do(lateness.give_by_dm, late, PLOT, None, False) and not game.commit.held
    said = game.do(lateness.give_by_dm, late._replace(text="+1; how far is Anvil?"), PLOT, None, False)
    assert "10 mu" in said and "not applied" in said and [held.text for held in game.commit.held] == ["+1"]


def test_a_question_does_not_end_a_run():
    game = playing(scenario="duel")
    game.send(ANN, "run on")
    game.send(ANN, "what are my orders? can you turn left 1?")
    assert game.match.seat_of(ANN).run


def test_a_request_gets_its_button_unless_it_is_drastic():
    game = brawl()
    assert "[Hammer turns 1 to port](use:" in game.send(ANN, "can you turn left 1?") and not game.orders(ANN)
    game.do(lateness.use_held, *game.commit.held, PLOT)
    assert game.orders(ANN) == "R29 P1"
    assert "not ordered" in game.send(ANN, "can you ram Anvil?") and not game.commit.held


def test_an_order_is_never_lost_in_silence_to_a_question_mark():
    game = brawl()
    game.ready(BOB)
    assert "not ordered" in game.send(ANN, "P1+1 matey?")
    assert "not ready" in game.send(ANN, "turn left 1?\nready") and game.stage == PLOT
    assert "then Ready]" in game.send(ANN, "P1 and ready?")
    game.send(ANN, "rename Will")
    game.send(ANN, "will +1")
    assert game.orders(ANN).endswith("R29 +1")


def test_a_move_that_replaces_another_says_so_and_both_can_be_kept(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "token")
    game = brawl()
    game.send(ANN, "turn left 1; ready")
    assert game.send(ANN, "faster 2") == script("""
        answer (silent, MapPicture Brawl · Turn 1 · moves): Hammer speeds up to 2, leaving 2 thrust for mid-turn.
        Hammer **no longer** turns 1 to port: a new move replaces the old one.
        Both together: `R29 P1+2`
        -# Battle 1 · turn 1 · moves
        [Keep both: turns 1 to port and speeds up to 2](use:token:1:1.plot, primary)
    """)
    (held,) = game.commit.held
    game.do(lateness.use_held, held, PLOT)
    assert game.orders(ANN) == "R29 P1+2" and len(game.match.owing) == 1
    assert "It cannot do both: R29 has thrust 4, and that needs 5." in game.send(ANN, "+4") and not game.commit.held
    game.ready()
    assert "not applied" in game.do(lateness.use_held, held, PLOT) and not game.orders(ANN)


def test_a_move_that_would_lose_the_ship_is_not_offered_back():
    game = playing(file_text=AT_THE_EDGE)
    game.send(ANN, "+3")
    assert "no longer" not in game.send(ANN, "roll") and not game.commit.held
