"""Sentences as people type them: what each does, or why it does nothing."""

from functools import cache

from rules.orders.grammar import read
from rules.orders.order import spell
from rules.orders.sheet import write
from tests.examples import check
from tests.reasons import refused
from tests.rules.table import play, ship

GUNS = ("2x fc", "2x beam-2 all", "torpedo F", "2x pds", "sml all", "magazine 3", "ftl", "nova")
DUEL = (
    ship("R1", *GUNS, name="Lancer", velocity=6, thrust=6, down=["pds2"]),
    ship("B1", "fc", name="Corsair", at=(6, 15)),
)
FLEETS = (
    *DUEL,
    ship("R2", *GUNS, name="Tinder", velocity=4, at=(3, 0)),
    ship("R3", "fc", "2x bay standard", name="Captain Rook", velocity=4, at=(-3, 0)),
    ship("B2", "fc", name="Heron", at=(-8, 20)),
)


def outcomes(view):
    """Each order as it is read, or the kind of its refusal."""

    def one(meaning):
        if isinstance(meaning, Exception):
            return f"[{meaning.reason.kind.name}]"
        return meaning if isinstance(meaning, str) else spell(meaning)

    return lambda text: "; ".join(one(line.meaning) for line in read(view, text))


@cache
def view_of(fleets, until="deploy", options=()):
    ships = {"duel": DUEL, "fleets": FLEETS}[fleets]
    return play(*ships, until=until, options=list(options)).battle.view("red")


def test_a_newcomer_in_a_duel():
    check(
        outcomes(view_of("duel")),
        """
        turn left 1 and fire at corsair → R1 P1; R1 fire B1
        P1 fire B1 → R1 P1; R1 fire B1
        speed up 2 please → R1 +2
        accelerate by 2 and shoot him → R1 +2; R1 fire B1
        fire at the enemy → R1 fire B1
        shoot the blue ship → R1 fire B1
        Fire! → R1 fire B1
        fire the torpedo → R1 fire torpedo1 at B1
        ok lets go left 1, fire, speed up 2. ready 👍 → R1 P1+2; R1 fire B1; ready
        thanks ¶ ready → ready
        ok ¶ ready → ready
        P1 ¶ ok → R1 P1; [MAY_MEAN_READY]
        P1 and done → R1 P1; [MAY_MEAN_READY]
        +2 run on please → R1 +2; run on
        as before and fire → R1 steady; R1 fire B1
        turn left and fire → [NO_AMOUNTS]; R1 fire B1
        speed up 2 banana → [UNKNOWN]
        auto off this turn → [STANDS]
        rename Black Nova → R1 rename Black Nova
        rename Lancer Good Luck, P1 → R1 rename Good Luck; R1 P1
        """,
    )


def test_moves_in_words():
    check(
        outcomes(view_of("duel")),
        """
        turn left 90 → R1 P3
        turn left 45 → [ODD_DEGREES]
        1 left 2 faster → R1 P1+2
        port turn of 2 points, reduce speed by 1 → R1 P2-1
        hard to starboard → R1 S3
        hard left and speed up 4 → R1 P2+4
        hard a starboard, full speed ahead → R1 S3+3
        brake hard → R1 -6
        turn towards the enemy → R1 S1
        turn away from corsair +2 → R1 P3+2
        turn towards nobody → [UNKNOWN]
        hold heading 3 → R1 S3
        Course Plot: 1P, +2 (new course 11, new velocity 8) → R1 P1+2:8
        Start Speed: 6 ¶ Movement Orders: P1+2 ¶ End Speed: 8 ¶ End Facing: 11 ¶ Damage Control: none → R1 6P1+2
        """,
    )
    check(
        outcomes(view_of("duel", options=("vector",))),
        """
        turn left 90 and burn 2 → R1 TP3 MD2
        turn towards him and thrust 3, fire → R1 face 1 MD3; R1 fire B1
        """,
    )


def test_nothing_is_carried_out_as_its_opposite():
    check(
        outcomes(view_of("duel")),
        """
        dont fire → R1 hold
        P1 but don’t shoot yet → R1 P1; R1 auto off; R1 hold
        don't turn, +2 → R1 +2
        don't turn left 2 → [NEGATION]
        don't jump → [NEGATION]
        dont fire at corsair → [HOLD_IS_WHOLE]
        hold fire torpedo at B1 → [HOLD_IS_WHOLE]
        hold fire B1 → [HOLD_IS_WHOLE]
        stop fire at B1 → [MAY_UNDO]
        cancel ready → [CLEARS_ALL]
        forget jump → [UNKNOWN]
        ready turn left 1 → [ONE_ORDER_OR_TWO]
        P1, fire unless he cloaks → [CONDITION]
        P1 next turn → [NOT_THIS_TURN]
        if he turns left: ¶ fire ¶¶ +2 → [CONDITION]; [UNDER_A_HEDGE]; R1 +2
        """,
    )


def test_a_fleet():
    check(
        outcomes(view_of("fleets")),
        """
        lancer +3 tinder +4 → R1 +3; R2 +4
        R1 P1 captain +2 → R1 P1; R3 +2
        R1 P1, tinder ditto → R1 P1; R2 P1
        R1 P1 ¶ everyone else +2 ¶ R2 hold, the rest fire B1 → R1 P1; R2 +2; R3 +2; R2 hold; R1 fire B1; R3 fire B1
        everyone else +2 → [WHO_ELSE]
        Lanzer P1 ¶ everyone else +2 → [UNKNOWN]; [WHO_ELSE]
        all +2 except R3 → R1 +2; R2 +2
        all +2, fire B1 except R3 → [LATE_EXCEPTION]
        tell lancer to turn left 1 and tinder should slow down 2 → R1 P1; R2 -2
        fire Lancer at B1, turn tinder left 1, +2 rook → R1 fire B1; R2 P1; R3 +2
        fire at heron with tinder → R2 fire B2
        launch R3 and attack heron → R3 launch; R3a attack B2; R3b attack B2
        R3 launch R3a attack B2 → R3 launch; R3a attack B2
        shoot tinder → [NO_SHIP]
        strike tinder → [NO_SHIP]
        Damage control: ¶ R1 pds → R1 repair pds2
        === Fire === ¶ Lancer at Corsair → R1 fire B1
        squadron van = R1 R2, van +1 → R1 squadron van; R2 squadron van; R1 +1; R2 +1
        R1 P1 and R2 fire at nobody and R3 +1 → R1 P1; [UNKNOWN]; R3 +1
        R1 P1 and R9 S1 → [UNKNOWN]
        Turn 2: R1 P1 → [OTHER_TURN]
        """,
    )


def test_targets_in_words():
    check(
        outcomes(view_of("fleets")),
        """
        R1 fire at him → [WHICH_ENEMY]
        R1 fire at her → [WHICH_ENEMY]
        R1 fire → [MISSING]
        R1 turn towards heron and fire at him → R1 P1; R1 fire B2
        R1 target heron and fire → R1 target B2; R1 fire B2
        R1 concentrate fire on the nearest enemy → R1 target nearest
        R1 fire at B1 with beams and at B2 with the torpedo → R1 fire any beam1 beam2 at B1; R1 fire torpedo1 at B2
        R1 P1, all beams that bear at B1 → R1 P1; R1 fire any beam1 beam2 at B1
        Lancer's beams fire on corsair → R1 fire any beam1 beam2 at B1
        """,
    )
    check(
        outcomes(view_of("fleets", "1.plot")),
        """
        R1 fire at the nearest → R1 fire B1
        R1 fire at the weakest → R1 target weakest; R1 fire at will
        """,
    )


def test_an_id_that_is_also_a_turn_is_a_ship_unless_it_could_be_either():
    fleet = [{**ship("R1", "fc", "beam-1"), "id": key} for key in ("P1", "P2")]
    check(
        outcomes(play(*fleet, ship("B1", at=(0, 9)), until="deploy").battle.view("red")),
        """
        P1 fire B1 → P1 fire B1
        P2 +1, P1 fire B1 → P2 +1; P1 fire B1
        P2 +1 P1 fire B1 → [SHIP_OR_MOVE]
        """,
    )


def test_a_hold_for_this_turn_covers_both_its_halves():
    assert list(write(view_of("duel"), {}, "hold fire this turn").sheet) == ["fire1", "fire2"]
    assert list(write(view_of("duel"), {}, "hold fire").sheet) == ["fire1"]


def test_a_refusal_quotes_only_its_own_order_and_offers_one_for_the_same_ship():
    [refusal] = write(view_of("fleets"), {}, "Tinder fire B1 and P5, Lancer +1").refused
    assert (refusal.text, refusal.example) == ("R2 P5", "R2 P2")


def test_a_message_that_takes_too_many_tries_to_cut_is_refused_whole(monkeypatch):
    monkeypatch.setattr("rules.orders.grammar.MOST_WORK", 2000)
    assert len(read(view_of("duel"), "P1 and fire")) == 2
    with refused("too much run together"):
        read(view_of("duel"), "P1 " * 100)


def test_an_everyday_word_does_not_throw_a_ship_away():
    check(
        outcomes(view_of("fleets")),
        """
        R1 close on B1 and strike → R1 close on B1; [ATTACK_OR_SURRENDER]
        R1 strike first → [ATTACK_OR_SURRENDER]
        R1 jump to speed 10 → [ONE_ORDER_OR_TWO]
        R1 jump ahead 2 → [BARE_NUMBER]
        all strike → R1 strike; R2 strike; R3 strike
        """,
    )


def test_a_phrase_is_not_taken_apart():
    check(
        outcomes(view_of("duel")),
        """
        stop turning → R1 steady
        hold steady → R1 steady
        clear to fire → [CLEARS_ALL]
        open the range to 24 → R1 keep 24 from nearest
        nice hit, left 1 +2, no wait, right 1 → R1 S1+2
        lancer P1 and lancer +2 → R1 P1+2
        Turn 1: left 1 → R1 P1
        V6 H12: P1+2 → R1 6P1+2
        turn from 12 to 1, accelerate from 6 to 8 → R1 6S1+2
        torpedo: corsair → R1 fire torpedo1 at B1
        wait no, fire at will → R1 fire at will
        salvo at 3,9, no wait, salvo at 4,9 → [TAKES_BACK]
        jump, no, fire → [TAKES_BACK]
        fire at corsair but save the torpedo → R1 fire any beam1 beam2 at B1
        fire at corsair and hold pds → R1 fire B1; R1 defend off
        hit him with the torpedo but save the beams → R1 fire torpedo1 at B1
        head east → R1 S3
        heading 060 → R1 S2
        fire everything except the torpedo at B-1 → R1 fire any beam1 beam2 at B1
        FC1: torpedo at corsair → R1 fire torpedo1 at B1
        """,
    )


def test_whom_a_word_stands_for_depends_on_what_came_before():
    check(
        outcomes(view_of("fleets")),
        """
        R1 P1, R2 S1, both fire B1 → R1 P1; R2 S1; R1 fire B1; R2 fire B1
        R1 P1, R2 same as R1 → R1 P1; R2 P1
        R1 P1, Tinder too → R1 P1; R2 P1
        R1 fire B1 and R2 as well, R3 too please → R1 fire B1; R2 fire B1; R3 fire B1
        R1 P1 and fire B1, R2 too → [NOT_AN_ORDER]
        R1 P1, R2 also fire B1 → R1 P1; R2 fire B1
        rename R1 Osprey and Tinder Kite → R1 rename Osprey; R2 rename Kite
        rename Lancer to Osprey, R2 to Kite and R3 to Wren → R1 rename Osprey; R2 rename Kite; R3 rename Wren
        rename R1 Osprey and R2 turn left → R1 rename Osprey; [NO_AMOUNTS]
        R1 rename Osprey; R2 Kite → R1 rename Osprey; [NOT_AN_ORDER]
        R1 1 class 2 at B1, 1 class 2 at B2 → R1 fire beam1 at B1; R1 fire beam2 at B2
        R1 fire one beam at B1; R1 fire beam1 at B2 → R1 fire beam2 at B1; R1 fire beam1 at B2
        R3a attack B1, the rest screen R1 → R3a attack B1; R3b screen R1
        R3a attack B1, the rest +1 → R3a attack B1; R1 +1; R2 +1; R3 +1
        call R2 Osprey, salvo from Lancer at B1 → R2 rename Osprey; R1 salvo at B1
        R1 match speed with R2 → [MATCH_HOW]
        carrier +1 → R3 +1
        call R2 back → [UNKNOWN]
        """,
    )


def test_a_letter_has_a_greeting_remarks_and_a_signature():
    check(
        outcomes(view_of("duel")),
        """
        Hi GM, ¶ here are my orders for turn 1: ¶ P1 (to close the range) ¶ Cheers, ¶ Admiral Hood → R1 P1
        P1 ¶ Thanks ¶ Redy → R1 P1; [UNKNOWN]
        Thanks ¶ Hold Fire → R1 hold
        P1 (if he turns) → [CONDITION]
        """,
    )
