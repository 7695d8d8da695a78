"""Each order of docs/orders.md, in each window: as it is understood, or why it is refused and what would work."""

from copy import deepcopy
from functools import cache

from bot.display.text.reasons import worded
from rules.basics.text import fold
from rules.orders import vocabulary as words
from rules.orders.check import allowed, candidates
from rules.orders.clauses import OF_GROUPS, OF_SHIPS
from rules.orders.family import group_synonyms, ship_synonyms
from rules.orders.order import spell
from rules.orders.sheet import as_text, write
from tests.examples import check
from tests.rules.table import begun, play, ship

GUNS = ("2x fc", "2x beam-2 FP F FS", "beam-1", "torpedo F", "needle F", "subpack F", "2x pds", "adfc", "superior")
ORDNANCE = ("fc", "sml FP F FS", "magazine 1", "smr er all", "missile", "missile needle", "plasma-1 FP F FS")
RARE = ("fc", "nova", "wave", "reflex", "shroud", "cloak", "ftl", "2x minelayer 2", "minesweeper", "decoy 30")
ORGANS = ("generator 22", "drivenode", "2x stinger FP F FS", "pod F", "spicule", "cortex", "screennode", "womb")
FLEETS = (
    ship("R1", *GUNS, name="Gunner", velocity=4, down=["pds2"]),
    ship("R2", *ORDNANCE, name="Archer", at=(3, 0)),
    ship("R3", "fc", "bay standard", "bay interceptor", "bay", name="Carrier", at=(-3, 0)),
    ship("R4", *RARE, name="Oddity", at=(0, 8)),
    ship("R5", *ORGANS, name="Eel", mass=100, hull=30, thrust=0, at=(6, 0), down=["spicule1"]),
    ship("B1", "fc", "beam-1", "bay standard", "smr FP F FS", name="Near", at=(0, 12)),
    ship("B2", "fc", name="Far", at=(0, 50)),
    ship("B3", "fc", name="Astern", at=(0, -9)),
)
LAUNCHED = {"1.plot": "R3 launch; R3a move 0,9; R3b move -3,3; B1 launch; B1a attack R1; B1 salvo at R2"}


@cache
def _view(until):
    return play(*FLEETS, orders=LAUNCHED if until != "deploy" else {}, until=until, dice={"lock": 1}).battle.view("red")


def understood(view):
    """`//` parts one message from the next."""

    def read(text):
        sheet = {}
        for message in text.split(" // "):
            echo = write(deepcopy(view), sheet, message)
            sheet = echo.sheet
        refusals = [f"[{worded(one.reason)}{f' Try {one.example}' if one.example else ''}]" for one in echo.refused]
        return " ".join(filter(None, ["; ".join(as_text(view, sheet).splitlines()), echo.readiness, *refusals]))

    return read


def after(until):
    return understood(_view(until))


def test_every_word_for_a_move_means_what_its_plainest_does():
    read = after("deploy")
    for phrases, form, meant in (
        (words.PORT, "R1 {} 1", "R1 P1"),
        (words.STARBOARD, "R1 {} 1", "R1 S1"),
        (words.FASTER, "R1 {} by 1", "R1 +1"),
        (words.SLOWER, "R1 {} by 1", "R1 -1"),
        (words.SPEED, "R1 {} 6", "R1 +2"),
        (words.HEADING, "R1 {} 1", "R1 S1"),
        (words.STOP, "R1 {}", "R1 -4"),
        (words.STRAIGHT_ON, "R1 {}", "R1 steady"),
        (words.ROLL, "R1 {}", "R1 roll"),
        (words.MOVE_FILLERS, "R1 P1 {} +1", "R1 P1+1"),
        (words.NOTHING, "R1 move: {}", "R1 steady"),
        ((*words.LABELS[""], *words.LABELS["move"]), "{}: R1 P1", "R1 P1"),
        (words.SECTIONS, "{}\nR1 P1", "R1 P1"),
        (words.EVERY_SHIP, "{} except R2, R3, R4 and R5 P1", "R1 P1"),
        (words.EXCEPT, "all {} R2, R3, R4 and R5 P1", "R1 P1"),
        (words.ASK, "{}", read("ask")),
        *((phrases, "{}", meant) for meant, phrases in words.READINESS.items()),
        *((phrases, "R1 target {}", f"R1 target {meant}") for meant, phrases in words.PREFERENCES.items()),
    ):
        assert {phrase: read(form.format(phrase)) for phrase in phrases} == dict.fromkeys(phrases, meant)
        assert all(phrase == fold(phrase) for phrase in phrases)


def test_so_does_every_word_for_a_verb_a_weapon_or_a_party():
    read = after("1.plot")
    for verbs, synonyms in ((OF_SHIPS, ship_synonyms()), (OF_GROUPS, group_synonyms())):
        for verb, phrases in synonyms.items():
            assert {verbs.split(fold(phrase)) for phrase in (verb, *phrases)} == {(verb, "")}
    for phrases, form in (
        (words.AT, "R1 fire beam1 {} B1"),
        (words.EVERY_WEAPON, "R1 fire {} at B1"),
        (words.LABELS["fire"], "R1 {}: B1"),
        (words.EVERY_GROUP, "{} hold"),
        (words.PARTIES, "R1 repair pds2 2 {}"),
    ):
        (meant,) = {read(form.format(phrase)) for phrase in phrases}
        assert "[" not in meant and all(phrase == fold(phrase) for phrase in phrases)
    assert all(phrase == fold(phrase) for phrase in words.SYSTEMS)


def test_m1_m5_moves():
    check(
        after("deploy"),
        """
        R1 two points to the left, 2 faster → R1 P2+2
        R1 turn 30 degrees right and slow to 2 → R1 S1-2
        R1 port to 10 o'clock → R1 P2
        R1 starboard to heading 11 → [R1 has thrust 4, and that needs 11 Try R1 S2]
        R1 heading 6 → [heading 6 is dead astern; say port or starboard]
        R1 heading 13 → [a heading is 1 to 12, as on a clock]
        R1 accelerate to 2 → [it is at speed 4, so 2 is slower Try R1 -2]
        R1 (4) S1 thrust +1 (5) → R1 S1+1
        R1 4 -> 6 → R1 +2
        R1 speed 4, +2, speed 6 → R1 +2
        R1 5P1+1 → [R1 is at velocity 4, not 5 Try R1 P1+1]
        R1 P1+1:9 → [that ends at velocity 5, not 9 Try R1 P1+1]
        R1 turn 2 → [say which way to turn 2: P is to port, which is left, and S to starboard]
        R1 2 → [a bare 2 could be a new speed or a change of speed]
        R1 P1; +2 → R1 P1+2
        R1 5P1; +2 → [R1 is at velocity 4, not 5 Try R1 P1+2]
        R1 P1; +2:7 → [that ends at velocity 6, not 7 Try R1 P1+2]
        R1 P1; S1 → R1 P1 [a move has at most one turn and one change of velocity]
        R1 hard to port → R1 P2
        R1 go right and slow down
            → [say how far: S1 is 30° to starboard, and S2 is 60°; say by how much: -2 slows by 2, and stop halts]
        R1 full speed ahead → R1 +4
        R1 come about → [say which way to turn; right round is 6 points, which takes several turns unless at rest]
        R1 P3 → [R1 can turn at most 2 with thrust 4 Try R1 P2]
        R1 P2+3 → [R1 has thrust 4, and that needs 5 Try R1 P2+2]
        R1 P2 roll → [R1 can turn at most 2 with thrust 4, a roll counting 1 Try R1 P2]
        R2 -1 → [R2 cannot slow by 1 from velocity 0]
        R2 S6 → R2 S6
        R2 S7 → [R2 can turn at most 6 at rest Try R2 S6]
        R1 next P1 → [only a ship with a damaged computer writes its move a turn ahead]
        adjust: R1 heading 1 → [write a mid-turn change that comes this early as a change, with P, S, + or -]
        R1 +1; adjust: R1 S1 → R1 +1; adjust:; R1 S1
        R1 MD2 → [R1 goes where it faces in this battle, which has no vector movement Try R1 +2]
        """,
    )


def test_who_is_addressed():
    check(
        after("deploy"),
        """
        Gunner and Archer +1 → R1 +1; R2 +1
        gun: ¶ P1 ¶ hold → R1 P1; fire1:; R1 hold
        R1: ¶ R2 +1 → R2 +1 [that names a ship but gives it no order]
        R9 +1; P1 → [you have no ship R9; yours: R1, R2, R3, R4, R5] [say which ship that is for, by its name or id]
        B1 +1 → [B1 is not your ship, so it takes no orders from you]
        +1 → [say which ship that is for, by its name or id]
        ok → [the word that ends your orders for this window is ready Try ready]
        Gunnr +1 → ["gunnr" is neither a ship of yours nor an order Try R1 +1]
        R1 dance → [I did not understand "dance"]
        R1 +1 # R1 P1 → R1 +1
        Orders for turn 1 ¶ R1 +1, then R2 +2 → R1 +1; R2 +2
        Turn 2 orders: → [this is turn 1, not 2]
        all except R9 +1 → [I did not understand "except r9"]
        all cloak 1 → R4 cloak 1
        squadron van = R1, R2; van +1 → R1 squadron van; R2 squadron van; R1 +1; R2 +1
        squadron van = R1 R2 // squadron van off → R1 squadron off; R2 squadron off
        squadron port = R1 → ["port" already means something; pick another name]
        squadron gunner = R2 → ["gunner" already means something; pick another name]
        squadron van = R1 B1 → [a squadron takes a name, then = and a list of your ships]
        R1 +1; R1 auto off // R1 clear → R1 auto off; R1 clear
        fire2: R1 +1 → [that cannot be ordered in the fire2 window Try R1 +1]
        R1 hold; ready turn → fire1:; R1 hold; fire2:; R1 hold ready turn
        """,
    )


def test_standing_orders():
    check(
        after("deploy"),
        """
        R1 target B1, B2 then weakest → R1 target B1, B2, weakest
        R1 target any → R1 target any
        R1 target R2 → ["r2" is your own ship]
        R1 target → [target takes 1 to 8 enemies, or weakest, nearest or largest]
        R1 open 12; R2 open any → R1 open 12; R2 open any
        R1 open wide → [that needs a range, or any]
        R1 expend on; R1 auto off; R1 defend off; R2 auto on; R2 expend off
            → R1 expend on; R1 auto off; R1 defend off; R2 auto on; R2 expend off
        R1 auto sometimes → [that is either on or off]
        R2 follow Gunner; R3 follow off → R2 follow R1; R3 follow off
        R1 follow R1 → [a ship cannot follow itself]
        R1 follow R2; R2 follow R1 → R1 follow R2 [R1 already follows R2]
        R1 follow B1 → [that takes a ship of yours, and B1 is an enemy Try R1 close on B1]
        truce blue → truce blue
        truce blue off → truce blue off
        truce red → [a truce is with blue Try truce blue]
        truce pink → [a truce is with blue Try truce blue]
        ask // ask off → [at this battle's pace you are asked anyway]
        R1 emergency 2; R2 emergency 3 bridge and power core; R3 emergency off
            → R1 emergency 2; R2 emergency 3 bridge power; R3 emergency off
        R1 emergency 4 → [an emergency repair takes 1 to 3 crew, or off]
        R1 emergency 1 beam1
            → [an emergency repair is for core systems: bridge, life, power, computer, comms, sensors]
        R1 emergency 1 life support, communications, computer, sensors → R1 emergency 1 life comms computer sensors
        R1 dump auto; R2 dump auto off → R1 dump auto; R2 dump auto off
        R4 charge → R4 charge
        R4 charge off → R4 charge off
        R1 charge → [R1 has no wave gun]
        """,
    )


def test_o1_o5_o6_ordnance():
    check(
        after("deploy"),
        """
        R2 salvo at B1; R2 salvo at 3,30 → R2 salvo sml1 at B1; R2 salvo smr1 at 3,30
        R2 fire 2 salvos at Near → R2 salvo sml1 at B1; R2 salvo smr1 at B1
        R2 launch missiles at B1 → R2 missile missile1 at B1; R2 missile missile2 at B1
        R2 missile2 at B1 system drive → R2 missile missile2 at B1 system drive
        R2 missile1 at B1 system drive → [missile1 has no needle warhead]
        R2 missile at 3,9 → [a missile is launched at a ship, not at a point]
        R2 salvo at B1 system drive → [only a needle missile picks a system]
        R2 plasma at 3.5,20 → R2 plasma plasma1 at 3.5,20
        R2 plasma at B2 → [the aim point is 50.1 mu away, and plasma1 reaches 30]
        R2 salvo sml1 at 3,30 → [the aim point is 30.0 mu away, and sml1 reaches 24 Try R2 salvo sml1 at 3,23.9]
        R2 salvo sml1 at B3 → [sml1 does not bear: the aim point is in arc A]
        R2 +1; R2 salvo smr1 at B3 → R2 +1 [nothing launches aft in a turn in which the ship changes velocity]
        R2 salvo at B1; R2 salvo at B1; R2 salvo at B1
            → R2 salvo sml1 at B1; R2 salvo smr1 at B1 [R2 has no other salvo ready to launch]
        R2 salvo at B1; R2 missile at B1 // R2 salvo at 3,9 → R2 missile missile1 at B1; R2 salvo sml1 at 3,9
        R2 salvo plasma1 at B1 → [give the salvo and the plasma1 an order each]
        R1 salvo at B1 → [R1 carries no salvo launcher]
        R2 salvo at R1 → ["r1" is your own ship]
        R2 salvo → [that needs a target]
        """,
    )


def test_f2_f3_fighters():
    check(
        after("deploy"),
        """
        R3 launch → R3 launch bay1 bay2
        R3 launch bay2; R3b screen R1 → R3 launch bay2; R3b screen R1
        R3 launch and attack B1 → R3 launch bay1 bay2; R3a attack B1
        R3a launch to move 5,5 → R3 launch bay1; R3a move 5,5
        R3 launch bay3 → [bay3 holds no group that is ready]
        R3 launch; R3b attack B1 → R3 launch bay1 bay2 [interceptors cannot attack ships]
        R3 +1; R3 launch → R3 +1 [R3 can launch only in a turn in which it neither turns nor changes velocity]
        R3 launch; R3 P1
            → R3 launch bay1 bay2 [it conflicts with "R3 launch bay1 bay2": R3 can launch only in a turn in which it
              neither turns nor changes velocity]
        R3a attack B1 → [R3a is in its bay; launch it first Try R3 launch bay1; R3a attack B1]
        R3 attack B1; R3 land → fire1:; R3 fire B1 [that is an order for its fighter groups]
        R1 launch → [R1 carries no fighters]
        R3a dance
            → [a fighter group can attack, screen, intercept, move, launch, maintain, land, break, hold or clear]
        """,
    )
    check(
        after("1.fire1"),
        """
        R3a attack Near; R3b intercept B1a → R3a attack B1; R3b intercept B1a
        R3a screen R1; R3b land → R3a screen R1; R3b land
        R3a move: 5,5 → R3a move 5,5
        R3a move up → [a group moves to a point, such as 30,42]
        R3a maintain → [R3a has no attack from the last half-turn to maintain]
        R3b maintain → [interceptors cannot attack ships]
        R3a break and land → R3a land [R3a is not in a dogfight]
        R3a screen B1 → [that takes a ship of yours, and B1 is an enemy]
        R3a intercept B1 → [B1 is not an enemy fighter group Try R3a attack B1]
        R3a attack B1a → [B1a is a fighter group, not a ship Try R3a intercept B1a]
        R3a attack R1 → ["r1" is your own ship]
        R3 launch → [R3 has no group ready to launch]
        R3 +1 → [R3 cannot change course at mid-turn: it has launched or landed fighters in this turn]
        all fighters land → R3a land; R3b land
        R3a land // R3a clear → R3a clear
        """,
    )


def test_x_the_rare_systems():
    check(
        after("deploy"),
        """
        R4 nova → R4 nova
        R4 nova; R4 +1 → R4 nova [R4 cannot spend thrust: its nova cannon is armed]
        R4 +1; R4 nova → R4 +1 [it conflicts with "R4 +1": R4 cannot spend thrust once its nova cannon is armed]
        R4 fire nova; R4 shroud → R4 nova [R4 cannot do that: its nova cannon is armed]
        R4 reflex; R4 mine → R4 reflex [R4 cannot launch anything: its reflex field is up]
        R4 shroud; R4 fire B1 → R4 shroud; fire1:; R4 fire B1
        R4 cloak 2; R4 P1 → R4 cloak 2; R4 P1
        R4 cloak → [a cloak lasts 1 to 3 turns]
        R4 cloak 99 → [a cloak lasts 1 to 3 turns Try R4 cloak 3]
        R4 cloak 1; R4 mine → R4 cloak 1 [R4 cannot launch anything: it is cloaked]
        R4 decoy1 S1+2 → R4 decoy1 S1+2
        R4 decoy1 +99 → [a decoy has thrust 6, and that needs 99]
        R4 decoy2 +1 → [it has no "decoy2"; it has decoy1 (decoy 30)]
        R4 mine 2 → R4 mine 2
        R4 mine 3 → [R4 can lay 2 mines at a time Try R4 mine 2]
        R4 minesweep → R4 minesweep
        R4 jump → R4 jump
        R4 jump; R4 +1 → R4 jump [R4 cannot spend thrust: it is preparing to jump]
        R4 jump; R4 ram B1 → R4 jump [R4 cannot attack: it is preparing to jump]
        R4 ram B1 → R4 ram B1
        R4 ram R1 → ["r1" is your own ship]
        R4 ram → [that needs a target]
        R4 strike → R4 strike
        R4 strike B1 → [a ship that strikes surrenders, so that takes no target Try R4 fire B1]
        R4 board B1 → fire2:; R4 board B1
        R1 nova; R1 reflex; R1 shroud
            → [R1 has no working nova cannon] [R1 has no working reflex field] [R1 has no working vapour shroud]
        R1 cloak 1; R1 mine; R1 minesweep; R1 jump
            → [R1 has no working cloak] [R1 has no working minelayer] [R1 has no working minesweeper] [R1 has no
              working FTL drive]
        """,
    )


def test_b2_b7_bioships():
    check(
        after("deploy"),
        """
        R5 power move 6 attack 10 defence 5 repair 1 → R5 power move 6 attack 10 defence 5 repair 1
        R5 power 4 move, 18 attack; R5 +2 → R5 power move 4 attack 18; R5 +2
        R5 power move 2; R5 +2
            → R5 power move 2 [it conflicts with "R5 power move 2": R5's plot takes 4 from the move pool, which has 2
              Try R5 +1]
        R5 +2; R5 power move 2 → R5 +2 [R5's plot takes 4 from the move pool, which has 2]
        R5 power attack 23 → [R5 has 22 power, and that shares out 23]
        R5 power attack 1 attack 2 → [that names a pool twice]
        R5 power lots → [that needs pools and amounts: move, attack, defence, repair Try R5 power attack 1]
        R5 grow → R5 grow womb1
        R5 grow womb1; R5 grow → R5 grow womb1 [R5 has no empty womb that works]
        R5 power attack 22; R5 grow
            → R5 power attack 22 [a group takes 6 from the repair pool, and R5 has too little for that]
        R5 +12 → [R5 has thrust 11, and that needs 12 Try R5 +11]
        R1 grow; R1 power move 1 → [R1 is not a bioship] [R1 is not a bioship]
        """,
    )
    check(
        after("1.plot"),
        """
        R5 fire B1 → R5 fire stinger1 8 at B1
        R5 fire stinger1 4 at B1; R5 fire stinger2 at B1 → R5 fire stinger1 4 at B1; R5 fire stinger2 4 at B1
        R5 fire stinger1 40 at B1 → [R5 has 17 attack power left, which buys 8 dice at 13.5 mu Try R5 fire B1]
        R5 fire pod1 leech at B1 → R5 fire pod1 leech at B1
        R5 fire B1; R5 fire pod1 at B1
            → R5 fire stinger1 8 at B1 [that takes 3 attack power, and R5 has 1 left Try R5 fire B1]
        R5 defend pod1 against B1a → R5 defend pod1 against B1a
        R1 fire beam1 4 at B1 → [it has no system "4" Try R1 fire beam1 at B1]
        R1 fire beam1 leech at B1 → [it has no system "leech" Try R1 fire beam1 at B1]
        """,
    )


def test_g2_o3_fire_and_point_defence():
    check(
        after("1.plot"),
        """
        R1 fire B1 → R1 fire beam1 beam2 beam3 torpedo1 at B1
        R1 class 2 beams and torpedo at Near → R1 fire beam1 beam2 torpedo1 at B1
        R1 fire 1 beam-2 at B1 → R1 fire beam1 at B1
        R1 fire 1 beam at B1 → ["1 beam" could be beam1, beam2 or beam3]
        R1 fire 3 beam-2 at B1 → ["3 beam-2" is more than it has, which is 2]
        R1 fire beam at B1 → ["beam" could be beam1, beam2 or beam3]
        R1 fire beam9 at B1 → [it has no "beam9"; it has beam1 (beam-2), beam2 (beam-2) and beam3 (beam-1) Try R1 fire
            B1]
        R1 fire plasma at B1 → [it has no "plasma" Try R1 fire B1]
        R1 fire any beam1 beam3 at B3 → R1 fire beam3 at B3
        R1 fire beam1 beam3 at B3 → [beam1 does not bear: B3 is in arc A Try R1 fire B3]
        R1 fire B2 → [R1's best gun does not reach B2 at 48.0 mu]
        R1 fire torpedo1 at B2 → [torpedo1 does not reach B2 at 48.0 mu]
        R1 fire needle1 at B1 system beam1 → R1 fire needle1 at B1 system beam1
        R1 fire needle1 at B1 system bridge → [a needle cannot target a core system Try R1 fire B1]
        R1 fire needle1 at B1 system pds1 → [it has no "pds1" Try R1 fire needle1 at B1]
        R1 fire beam1 at B1 system drive → [only a needle picks a system, and it must be named Try R1 fire B1]
        R1 fire beam1 at B1; R1 fire torpedo1 at B1; R1 fire needle1 at B1
            → R1 fire beam1 at B1; R1 fire torpedo1 at B1 [R1 has no fire control free; each target takes one, and
              torpedoes and needles take their own Try R1 fire B1]
        R1 fire beam1 beam2 at B1; R1 fire beam2 at B1 → R1 fire beam1 at B1; R1 fire beam2 at B1
        R1 fire B1 // R1 fire at will → R1 fire beam1 beam2 beam3 torpedo1 at B1; R1 fire at will
        R1 fire B1; R1 hold → R1 hold
        R1 hold; R1 fire subpack at B1 → R1 fire subpack1 at B1
        R1 fire at the nearest → R1 fire beam1 beam2 beam3 torpedo1 at B1
        R1 fire R2 → ["r2" is your own ship]
        R1 fire B1a → [B1a is a fighter group, not a ship]
        R3 fire B1 → [R3 has no gun left for that; name the weapons to split fire, or to use needles or limited shots]
        R1 defend pds1 beam3 against B1a → R1 defend pds1 beam3 against B1a
        R1 defend against B1a → R1 defend pds1 against B1a
        R1 defend pds2 against B1a → [pds2 is down]
        R1 defend beam1 against B1a → [beam1 cannot fire at B1a]
        R1 defend beam3 against B1a; R1 fire beam3 at B1
            → R1 defend beam3 against B1a [beam3 is already defending Try R1 fire B1]
        R1 fire beam3 at B1; R1 defend beam3 against B1a → R1 fire beam3 at B1 [beam3 already has an order]
        R1 defend pds1 against B1 → [B1 is no threat to R1, nor to a friend within 6]
        R1 sweep → R1 sweep
        R1 sweep 2 → R1 sweep 2
        R1 sweep 3 → [R1 has 2 fire controls free]
        R1 sweep 2; R1 fire B1
            → R1 sweep 2 [R1 has no fire control free; each target takes one, and torpedoes and needles take their
              own]
        R4 fire wave1 → [wave1 has 0 of the 6 charge that it needs; "R4 charge" starts charging it]
        R4 fire wave1 at B1 → [that fires dead ahead, and takes no target]
        R3a attack B1; R3b hold → R3a attack B1; R3b hold
        R3a attack B2 → [B2 is not within 6 of R3a]
        R1 +1 → adjust:; R1 +1
        """,
    )


def test_m3_a_change_at_mid_turn():
    check(
        after("1.fire1"),
        """
        R1 S1-1 → R1 S1-1
        R1 heading 1, speed 6 → R1 S1+2
        R1 +5 → [R1 has 4 thrust left in this turn, and the move needs 5 Try R1 +4]
        R2 -1 → [R2 cannot slow by 1 from velocity 0]
        R2 S1 → R2 S1
        R1 P3 → [R1 can turn at most 2 in the whole turn Try R1 P2]
        R1 roll → [R1 can roll only in the plot]
        R5 +1 → [R5 has 0 thrust left in this turn, and the move needs 1]
        R4 nova → [it is too late for that in this turn; send it when the next turn opens]
        R4 cloak 1 → [it is too late for that in this turn; send it when the next turn opens]
        R4 ram B1 → R4 ram B1
        """,
    )


def test_h5_repairs():
    check(
        after("1.fire2"),
        """
        R1 repair pds2 → R1 repair pds2 3
        R1 fix the pds with 2 parties → R1 repair pds2 2
        R1 repair pds2 4 → [a job takes 1 to 3 parties Try R1 repair pds2]
        R1 repair pds2 0 → [a job takes 1 to 3 parties Try R1 repair pds2]
        R1 repair beam1 → [beam1 is not damaged]
        R1 repair engine → [drive is not damaged]
        R1 repair → R1 repair pds2 3
        R1 dump → [R1's power core is not damaged]
        R5 repair spicule1 → [spicule1 takes 1 repair power, and R5 has 0 left]
        R1 fire B1 → [it is too late for that in this turn; send it when the next turn opens]
        """,
    )


def test_s3_deployment():
    fleet = ship("R1", "pulser-M F", "cloak", "decoy 30"), ship("R2"), ship("R3"), ship("B1")
    unplaced = [{key: value for key, value in one.items() if key != "at"} for one in fleet]
    sides = {"red": {"zone": [10, 10, 30, 50], "score": 1}, "blue": {"zone": [70, 10, 90, 50], "score": 2}}
    view = begun(*unplaced, sides=sides, table=[100, 60], start_velocity=6).view("red")
    check(
        understood(view),
        """
        R1 deploy → R1 deploy 20,25 heading 3 velocity 6
        R1 deploy at 12,14.5 h 2 speed 0 cloak 2; R2 deploy
            → R1 deploy 12,14.5 heading 2 velocity 0 cloaked 2; R2 deploy 20,27.5 heading 3 velocity 6
        R1 decoy1 deploy 20,20 velocity 3 → R1 decoy1 deploy 20,20 heading 3 velocity 3
        R1 decoy1 deploy → [a decoy needs its place]
        R2 deploy 20,20 cloaked 1 → [R2 has no working cloak]
        R1 deploy 31,20 → [your zone runs from 10,10 to 30,50 Try R1 deploy 30,20]
        R1 deploy heading 12 → R1 deploy 20,25 heading 12 velocity 6
        R1 deploy heading 0 → [a heading is 1 to 12, as on a clock]
        formation line y 0
            → R1 deploy 20,20 heading 3 velocity 6; R2 deploy 20,15 heading 3 velocity 6; R3 deploy 20,10 heading 3
              velocity 6
        R1 deploy heading 13 → [a heading is 1 to 12, as on a clock]
        R1 deploy velocity 7 → [R1 may start at velocity 6 at most Try R1 deploy velocity 6]
        R1 deploy 20,20 21,21 → [a deployment has one place, one heading and one velocity]
        R1 deploy somewhere
            → ["somewhere" is not a place, a heading or a speed; write one as 20,32 heading 3 speed 6]
        R1 pulser1 long → R1 pulser1 L
        R1 pulser1 far → [a pulser is set to L, M or C]
        formation wedge at 20,30
            → R1 deploy 22.5,30 heading 3 velocity 6; R2 deploy 17.5,35 heading 3 velocity 6; R3 deploy 17.5,25
              heading 3 velocity 6
        formation line x 12
            → R1 deploy 12,35 heading 3 velocity 6; R2 deploy 12,30 heading 3 velocity 6; R3 deploy 12,25 heading 3
              velocity 6
        formation column
            → R1 deploy 25,30 heading 3 velocity 6; R2 deploy 20,30 heading 3 velocity 6; R3 deploy 15,30 heading 3
              velocity 6
        formation block y 99
            → R1 deploy 22.5,50 heading 3 velocity 6; R2 deploy 22.5,45 heading 3 velocity 6; R3 deploy 17.5,50
              heading 3 velocity 6
        formation spread
            → R1 deploy 20,42.5 heading 3 velocity 6; R2 deploy 20,30 heading 3 velocity 6; R3 deploy 20,17.5 heading
              3 velocity 6
        R1 deploy heading 1 cloaked 1 // formation line 25,25
            → R1 deploy 25,25 heading 1 velocity 6 cloaked 1; R2 deploy 22.8,26.2 heading 3 velocity 6; R3 deploy
              27.2,23.8 heading 3 velocity 6
        formation blob → [a formation is line, column, wedge, block or spread, or at a point]
        """,
    )
    assert "still to be placed" in after("deploy")("formation line")


def test_v2_vector_plots():
    fleet = ship("R1", velocity=4), ship("R2", velocity=4, advanced=True, at=(5, 0)), ship("B1", at=(0, 30))
    read = understood(play(*fleet, options=["vector"]).battle.view("red"))
    check(
        read,
        """
        R1 RP3, MD2 then turn right 1 → R1 TP3 MD2 TS1
        R1 rotate to port 2 + push starboard → R1 TP2 PS
        R1 PP → R1 PP
        R1 retro → R1 PR
        R1 push 2 towards 9 o'clock, face 12 → R1 face 9 MD2 face 12
        R1 brake → R1 face 6 MD3
        R1 brake by 1 → R1 PR
        R2 brake → R2 MD4@6
        R2 push 3 towards 3 → R2 MD3@3
        R2 MD2@4 → R2 MD2@4
        R1 MD2@4 → [R1 has no advanced drive, so it burns only along its heading]
        R1 roll and MD1 → R1 MD1 roll
        R1 steady → R1 steady
        R1 MD5 → [R1 has thrust 4, and that needs 5 Try R1 MD4]
        R1 MD0 → [md0 does nothing; leave it out]
        R1 PP PP → [R1 can use each thruster once in a turn]
        R1 face 13 → [a heading is 1 to 12, as on a clock]
        R1 P1+1 → [R1 moves by vector in this battle, so say which way to push and which way to face Try R1 TP1 MD1]
        R1 MD1; TS1 → R1 MD1 TS1
        """,
    )
    assert {read(f"R1 {word} 2") for word in words.MAIN_DRIVE} == {"R1 MD2"}
    assert {read(f"R1 {word}") for word in words.BRAKE} == {read("R1 brake")}


def test_the_choices_in_each_window_besides_moves():
    """Standing orders are on offer in all of them, and are listed for the last."""

    def choices(text):
        until, unit = text.split()
        view = _view(until)
        offered = (spell(one).removeprefix(f"{unit} ") for one in candidates(view, unit) if allowed(view, one, []))
        standing = ("emergency", "dump auto", "auto", "expend", "target", "open", "follow", "squadron")
        passed_over = ("P", "S", "+", "-", "roll", *(() if text == "1.fire2 R1" else standing))
        return ", ".join(one for one in offered if not one.startswith(passed_over))

    check(
        choices,
        """
        deploy R2 → steady, salvo at B3, salvo at B1, missile at B3, missile at B1, missile at B2, plasma at B1
        deploy R3 → steady, launch
        deploy R4
            → steady, decoy1 steady, shroud, cloak 1, cloak 2, cloak 3, nova, reflex, charge, mine, mine 2, minesweep
        deploy R5
            → steady, power attack 17 defence 5, power attack 22, power move 4 attack 13 defence 5, power move 8
              attack 9 defence 5, power attack 16 defence 5 repair 1, grow womb1
        1.plot R1
            → fire B1, fire B3, fire beam1 at B1, fire beam2 at B1, fire beam3 at B1, fire torpedo1 at B1, fire
              needle1 at B1, fire subpack1 at B1, fire beam3 at B3, hold, fire at will, sweep, defend against B220,
              defend against B1a, defend off
        1.plot R3a → attack B1, hold
        1.plot R5
            → fire B1, fire B2, fire stinger1 at B1, fire stinger2 at B1, fire pod1 at B1, fire stinger1 at B2, fire
              stinger2 at B2, hold, fire at will, fire pod1 leech at B1
        1.fire1 R3a
            → attack B1, attack B3, attack B2, intercept B1a, land, screen R1, screen R2, screen R3, screen R4, screen
              R5
        1.fire1 R3b → intercept B1a, land, screen R1, screen R2, screen R3, screen R4, screen R5
        1.adjust R4 → hold, fire at will, charge, defend off
        1.fire2 R1
            → repair pds2, emergency 2, dump auto, auto on, expend on, target weakest, target nearest, target largest,
              target B1, target B2, target B3, open any, open 12, open 24, follow R2, follow R3, follow R4, follow R5,
              squadron van, squadron main, squadron rear
        """,
    )
