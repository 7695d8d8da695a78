"""A refusal names its true cause, and whatever it offers would be accepted."""

import random
from functools import cache

import pytest

from bot.display.text.reasons import worded
from rules.advice.displaced import displaced
from rules.basics.rule_choice import RuleChoice
from rules.battle import Battle
from rules.orders.mending import mendings
from rules.orders.order import spell
from rules.orders.sheet import attempt, probably_meant, write
from tests.examples import check
from tests.rules.chaos import random_orders, random_setup
from tests.rules.table import play, ship

GUNS = ("2x fc", "beam-3 FP F FS", "2x beam-2 all", "pds", "ftl", "2x sml FP F FS", "magazine 3")
LANCER = ship("R1", *GUNS, name="Lancer", thrust=4, velocity=6)
CORSAIR, SKUA = ship("B48", "fc", name="Corsair", at=(0, 18)), ship("B61", "fc", name="Skua", at=(3, 18))


@cache
def duel(until="deploy", vector=False):
    return play(LANCER, CORSAIR, until=until, options=["vector"] * vector).battle.view("red")


@cache
def fleets(until="deploy"):
    tinder = ship("R27", "fc", "beam-1", "sml F", "magazine 2", name="Tinder", at=(4, 0), thrust=6, velocity=6)
    return play(LANCER, tinder, CORSAIR, SKUA, until=until).battle.view("red")


def refused(view):
    def read(text):
        [refusal] = write(view, {}, text).refused
        return f"{worded(refusal.reason)} [{refusal.example or ' | '.join(refusal.choices)}]"

    return read


def test_a_refusal_names_the_word_or_the_rule():
    check(
        refused(duel()),
        """
        speed up 2 matey → I did not understand "matey" [R1 +2]
        +2 flarp P1 → I did not understand "flarp" [R1 P1+2]
        lancr +9 → "lancr" is neither a ship of yours nor an order [R1 +4]
        PS3 → PS is a thruster's push, and this battle has no vector movement [R1 P2 | R1 S2]
        TP1 MD2 → R1 goes where it faces in this battle, which has no vector movement [R1 P1+2]
        turn 2 → say which way to turn 2: P is to port, which is left, and S to starboard [R1 P2 | R1 S2]
        R7 +1 → you have no ship R7; yours: R1 [R1 +1]
        fire at B84 → nothing in your picture is called "b84" [R1 fire B48]
        salvo → that needs a target [R1 salvo at B48]
        salvo at 0,90 → the aim point is 90.0 mu away, and sml1 reaches 24 [R1 salvo at 0,23.9]
        fire beam at B48 → "beam" could be beam1, beam2 or beam3 [R1 fire beam1 at B48 | R1 fire beam2 at B48 | R1 fire
            beam3 at B48]
        shoot torpedoes → it has no "torpedoes" [R1 fire B48]
        P1.5 → a turn and a change of speed are whole numbers [R1 P1 | R1 P2]
        fire at 10,10 → that takes a ship, and 10,10 is a place [R1 fire B48]
        fire lasers at B48 → it has no system "lasers" [R1 fire B48]
        follow B48 → that takes a ship of yours, and B48 is an enemy [R1 close on B48]
        evade → these rules have no evasive action; a ship avoids fire by keeping out of range or arc []
        undo that → undo works only as a message by itself []
        accelerate from 8 → I did not understand "from" []
        never mind → to take back your last change, send undo []
        shoot him twice → "twice" does not belong after the target [R1 fire B48]
        go towards him matey → I did not understand "matey" [R1 close on B48]
        scan him → a sweep looks for cloaked ships, and takes no target []
        repair priority → say which systems to mend first []
        repair priority hull → damage control mends systems; hull and armour stay lost []
        adfc cover nearest → covering another ship takes a free, working ADFC []
        rename Corsair → "corsair" already means something; pick another name []
        rename Blue → "blue" already means something; pick another name []
        rename the enemy → "the enemy" already means something; pick another name []
        rename Hold Fire → "hold fire" already means something; pick another name []
        rename Say When → "say" already means something; pick another name []
        Corsair → say what to do about B48 [R1 fire B48 | R1 close on B48]
        resign → to give up the whole battle, use the command /battle concede []
        fire1: P1 → that cannot be ordered in the fire1 window [R1 P1]
        jmup → "jmup" is neither a ship of yours nor an order []
        """,
    )


def test_a_vector_battle_offers_vector_moves():
    check(
        refused(duel(vector=True)),
        """
        TP3 MD8 → R1 has thrust 4, and that needs 9 [R1 TP3 MD3]
        PS3 → PS is a thruster, which always pushes by 1; a harder push takes the main drive [R1 PS | R1 face 3 MD3]
        """,
    )


def test_two_meanings_are_both_named():
    check(
        refused(fleets()),
        """
        R1 fire → that needs a target [R1 fire B48 | R1 fire B61]
        +2 → say which ship that is for, by its name or id [all +2 | R1 +2 | R27 +2]
        R17 +1 → you have no ship R17; yours: R1, R27 [R1 +1 | R27 +1]
        R1 fire B68 → nothing in your picture is called "b68" [R1 fire B48 | R1 fire B61]
        corsair P1 → B48 is not your ship, so it takes no orders from you []
        all turn left → say how far: P1 is 30° to port, and P2 is 60° [all P1 | all P2]
        R1, R27 slow down → say by how much: -2 slows by 2, and stop halts [all -1 | all -2]
        all +9 → R1 has thrust 4, and that needs 9 [R1 +4; R27 +6]
        """,
    )
    assert probably_meant(fleets(), {}, "R17:\n+1") is None


def test_a_mending_keeps_the_rest_of_its_message_and_ready_waits_for_every_refusal():
    view = fleets("1.plot")
    check(
        lambda text: " | ".join(mendings(view, write(view, {}, text))),
        """
        R1 fire beam1 at B48; R1 fire beam2 at Skau → R1 fire beam1 at B48; R1 fire beam2 at B61
        R1 fire Corsiar; ready → R1 fire B48; ready
        R1 fire Corsiar; xyzzy; ready → R1 fire B48
        R1 fire Corsiar; xyzzy; redy → R1 fire B48
        R1 fire; ready turn → R1 fire B48; ready turn | R1 fire B61; ready turn
        """,
    )
    assert mendings(duel(), write(duel(), {}, "P1; fastr 2")) == ["R1 P1+2"]


def kept(view):
    def read(text):
        first, second = text.split(" // ")
        echo = write(view, write(view, {}, first).sheet, second)
        found = displaced(view, echo)
        fates = (one.both or (worded(one.why_not) if one.why_not else "replaced") for one in found)
        return " | ".join(f"{spell(one.lost[0])}: {fate}" for one, fate in zip(found, fates, strict=True)) or "nothing"

    return read


def test_what_a_later_order_displaces_can_be_kept_only_if_both_are_legal():
    check(
        kept(fleets()),
        """
        R1 P1 // R1 +2 → R1 P1: R1 P1+2
        R1 P1+1 // R1 +3 → R1 P1: R1 P1+3
        R1 P2 // R1 +3 → R1 P2: R1 has thrust 4, and that needs 5
        R1 P1 // R1 S1 → nothing
        R1 P1 // R1 steady → nothing
        R1 salvo at B48 // R1 salvo at B61 → R1 salvo sml1 at B48: R1 salvo sml1 at B61; R1 salvo at B48
        R27 salvo at B48 // R27 salvo at B61 → R27 salvo sml1 at B48: R27 has no other salvo ready to launch
        R1 fire B48 // R1 fire beam1 at B61 → R1 fire B48: R1 fire beam1 at B61; R1 fire B48
        R1 fire B48 // R1 fire B61 → R1 fire B48: replaced
        R1 fire B48 // R1 fire beam1 at B61; R1 fire B61 → R1 fire B48: they need the same guns; to split fire,
            name the weapons for each target in one message
        R1 fire B48 // R1 hold → nothing
        """,
    )
    check(
        kept(duel(vector=True)),
        """
        TP3 // MD2 → R1 TP3: R1 TP3 MD2
        push 2 towards 9 // face 1 → R1 face 9 MD2: R1 face 9 MD2 face 1
        face 1 // push 2 towards 9 → R1 face 1: R1 face 9 MD2 face 1
        MD1 // MD2 → nothing
        """,
    )


def test_a_move_that_its_own_message_replaces_can_be_kept():
    [lost] = displaced(fleets(), write(fleets(), {}, "R1 P1\nR1 +2"))
    assert lost.both == "R1 P1+2"


def _spoilt(rng, line):
    words = line.split()
    place = rng.randrange(len(words))
    word = words[place]
    words[place] = rng.choice((word[:-1], word[1::-1] + word[2:], f"{word} flarp", f"{word}9", "", "PS3", "left"))
    return rng.choice(("", "", "", "adjust: ", "repair: ")) + " ".join(words)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RuleChoice)))
def test_whatever_is_offered_is_accepted_and_never_drastic(seed, rules):
    rng, offered = random.Random(seed), 0
    battle, _ = Battle.begin(random_setup(rng, vector=seed % 2 == 1, rules=rules), b"offers")
    while not battle.state.result and battle.state.turn < 2:
        view = battle.view("red")
        for _ in range(2):
            lines = [line for line in random_orders(rng, view).splitlines() if line.strip()]
            chosen = rng.sample(lines, min(5, len(lines)))
            echo = battle.write("red", "\n".join(_spoilt(rng, line) if rng.random() < 0.6 else line for line in chosen))
            shown = [text for one in echo.refused for text in (one.example, *one.choices)]
            for text in filter(None, [*shown, *mendings(view, echo), *(one.both for one in displaced(view, echo))]):
                sent = attempt(view, echo.sheet, text)[0]
                assert not sent.refused and not any(line.order.is_drastic for line in sent.accepted), text
                offered += 1
        battle.resolve()
    assert offered > 3
