"""Deployment, ordnance, fighters, defence, repairs, doctrine and the features, in the words that players bring."""

from functools import cache

import pytest

from bot.display.text.phrases import describe
from bot.display.text.ship_sheet import own_ship_lines
from rules.orders.families.repairs import Dump
from rules.orders.faults import BadDoctrine
from rules.orders.sheet import write
from tests.examples import check
from tests.rules.orders.test_examples import understood
from tests.rules.table import begun, play, ship

ARMS = ("3x fc", "beam-1", "torpedo F", "2x sml FP F FS", "magazine 4", "4x pds", "adfc", "ftl", "screen", "superior")
BAYS = ("bay standard", "bay interceptor", "2x bay torpedo")
RARE = ("fc", "nova", "wave", "reflex", "cloak", "2x minelayer 2", "minesweeper", "decoy 30", "2x pulser-M F")
ORGANS = ("generator 22", "drivenode", "stinger FP F FS", "pod F", "cortex", "2x womb")
FLEETS = (
    ship("R1", *ARMS, name="Petrel", mass=140, at=(20, 40), heading=3, down=["fc3", "drive"]),
    ship("R2", "fc", "missile", "missile emp", name="Lark 1", mass=34, at=(22, 43), heading=3),
    ship("R3", "fc", name="Lark 2", mass=34, at=(18, 50), heading=3),
    ship("R4", "fc", "ftl", *BAYS, name="Ark", mass=200, at=(14, 36), heading=3),
    ship("R5", *RARE, name="Oddity", mass=120, at=(16, 30), heading=3),
    ship("R6", *ORGANS, name="Eel", mass=100, hull=30, thrust=0, at=(26, 37), heading=3),
    ship("B1", "fc", "bay standard", "smr FP F FS", name="Nightjar", at=(36, 40), heading=9),
    ship("B2", "fc", name="Hyperdrive", mass=30, at=(36, 46), heading=9),
)
FLOWN = "R4 launch; R4a move 33,40; R4c move 20,30; R2 missile at B2; B1 launch; B1a attack R1; B1 salvo at R1"


@cache
def view_after(until):
    if until == "set-up":
        zones = {"red": {"zone": (0, 10, 24, 70)}, "blue": {"zone": (96, 10, 120, 70)}}
        unplaced = [{**one, "at": None} for one in FLEETS]
        return begun(*unplaced, sides=zones, table=(120, 80), initiative=["red", "blue"], start_velocity=6).view("red")
    orders = {"1.plot": FLOWN} if until != "deploy" else {}
    return play(*FLEETS, orders=orders, until=until, dice={"lock": 1}).battle.view("red")


SAME = {
    "set-up": {
        "R4 deploy 14,36 heading 2 velocity 4": (
            *("Ark at 14,36 facing 2 speed 4", "R4 (14,36) course 2 V4", "place Ark at x=14 y=36, hdg 060, vel 4"),
            *("Ark 14 36 // Ark speed 4 // Ark facing 2 o'clock", "Ark:\nPosition: 14,36\nHeading: 2\nSpeed: 4"),
        ),
        "R4 deploy 20,40 velocity 2; R2 deploy 15,40 velocity 2; R3 deploy 15,45 velocity 2": (
            *("Ark at 20,40 speed 2; Larks deploy behind Ark", "destroyers astern of Ark; Ark at 20,40 speed 2"),
        ),
        "R4 deploy 20,40; R2 deploy 15,40; R3 deploy 10,40": ("Ark 20,40; Larks in line astern behind Ark",),
        "R4 deploy 20,40; R2 deploy 20,43": ("Ark 20,40; Lark 1 3 inches to port of Ark, same speed",),
        "R4 deploy heading 1 velocity 2; R2 deploy 5,20 heading 1 velocity 2": ("Ark h1 v2; R2 5,20; R2 match Ark",),
        "formation column": ("all deploy in line astern", "form a column"),
        "formation wedge at 12,40": ("fleet in a wedge at 12,40",),
        "R4 deploy 20,40; R2 deploy 17.5,44.33": ("Ark 20,40; Lark 1 off Ark's port quarter",),
        "R5 deploy cloak 2": ("Oddity starts cloaked for two turns",),
        "R5 decoy1 deploy 5,20": ("R5 deploy decoy at 5,20",),
        "R5 pulser1 L; R5 pulser2 L": ("R5 set pulsers to long range",),
        "R2 rename Osprey; R2 deploy 5,20": ("rename Lark 1 to osprey; Osprey at 5,20", "R2 rename Osprey, at 5,20"),
    },
    "deploy": {
        "R1 salvo at 36,40": (
            *("R1 salvo 16 inches dead ahead", "R1 SML: (36, 40)", "R1 salvo 16 towards 3"),
            *("R1 salvo on Nightjar's position", "R1 salvo range 16 at my 12 o'clock"),
        ),
        "R1 salvo at 33,40": ("R1 salvo 3 short of Nightjar", "R1 salvo 3 mu ahead of B1"),
        "R1 salvo at 34,38; R1 salvo at 34,38": (
            "R1 salvo at 34,38 x2",
            "R1 two SM salvos at 34,38",
            "R1 SML 1-2 at 34,38",
        ),
        "R1 salvo at B1; R1 salvo at B2": ("R1 salvos at B1 and B2",),
        "R1 salvo at 30,40; R1 P1": ("R1 salvo at 30,40 and 1 to port",),
        "R2 missile at B1": ("Lark 1 launch MT missile at B1", "R2 launch a missile targeting Nightjar"),
        "R2 missile2 at B2": ("R2 EMP missile at the destroyer",),
        "R4 launch bay3 bay4": ("Ark launch torpedo bombers", "Ark launch c and d", "R4 deploy 12 bombers"),
        "R4 launch bay1 bay3 bay4; R4a attack B1; R4c attack B1; R4d attack B1": (
            *("Ark launch strike groups at Nightjar", "Ark launch all but interceptors; strike groups attack Nightjar"),
        ),
        "R4 launch; R4a screen R1; R4b screen R1": ("R4 launch; R4ab CAP over Petrel", "R4 launch; R4a + R4b cover R1"),
        "R1 adfc cover R2": ("R1 ADFC cover Lark 1", "R1 protect R2 with PDS", "Petrel cover R2"),
        "R1 defend off": ("R1 point defence off",),
        "R1 repair fc3 2": ("R1 DC 2 parties to fc3", "R1 send two teams to fix the firecon"),
        "R1 repair drive 3; R1 repair fc3 2": ("R1 repair engines (3), firecon (2)", "R1 DCP: 3 on drive, 2 on fc"),
        "R1 repair priority fc1 fc2 fc3": ("R1 repair priority firecon", "R1 fix fire control first"),
        "R1 dump": ("R1 eject the core",),
        "R1 open 12": ("R1 hold fire until range 12", "R1 don't fire until within 12\""),
        "R1 target B2": ("R1 retarget B2", "R1 target destroyers first"),
        "R3 hold station on R1": ("R3 match Petrel", "R3 match course and speed with R1"),
        "R1 jump": ("R1 engage FTL", "R1 spin up the jump drive"),
        "R1 fire B2": ("R1 engage Hyperdrive",),
        "R1 strike": ("R1 strike the colours", "R1 surrender"),
        "R1 ram B1": ("R1 attempt to ram Nightjar",),
        "R1 board B1": ("R1 send marines to Nightjar",),
        "R1 sweep 2": ("R1 active scan with 2 firecons",),
        "R5 cloak 2": ("R5 engage cloaking device for two turns",),
        "R5 reflex": ("R5 reflex field on",),
        "R5 nova": ("R5 arm the nova cannon",),
        "R5 charge off": ("R5 stop charging",),
        "R5 mine 2": ("R5 lay two mines",),
        "R5 minesweep": ("R5 sweep the minefield",),
        "R5 decoy1 P1+2": ("R5 release decoy heading 2 speed 2",),
        "R6 power move 6 attack 16": ("R6 M6 A16", "R6 allocate power: 6 to movement, the rest to attack"),
        "R6 grow; R6 grow": ("R6 spawn 2 groups",),
    },
    "1.plot": {
        "R1 defend pds1 pds2 pds3 pds4 against B1a": ("R1 PDS at B1a", "R1 shoot down the fighters"),
        "R1 defend pds1 pds2 against B1a; R1 defend pds3 against B1a": ("R1 2 PDS on B1a, 1 PDS on B1a",),
        "R6 fire stinger1 4 at B1": ("R6 fire 4 dice at B1",),
        "R6 fire pod1 leech at B1": ("R6 launch leech pod at B1",),
    },
    "1.fire1": {
        "R4c land": ("R4c return to carrier and rearm", "R4 recover R4c", "group c back to Ark"),
        "R4a attack B2": ("R4a retarget B2", "R4a attack B2 then return"),
        "R4b intercept B1a": ("interceptors engage B1a", "R4b intercept the enemy fighters"),
        "R4a move 33,40": ("R4a hold position",),
    },
}


@pytest.mark.parametrize("until", SAME)
def test_each_does_what_its_plain_form_does(until):
    read = understood(view_after(until))
    for plain, forms in SAME[until].items():
        meant = sorted(read(plain).split("; "))
        assert "[" not in "".join(meant), meant
        assert {typed: sorted(read(typed).split("; ")) for typed in forms} == dict.fromkeys(forms, meant)


def test_what_cannot_be_done_is_told_its_rule():
    check(
        understood(view_after("deploy")),
        """
        R1 salvo at 30,40 x9999 → [each launcher fires one salvo at a time, and R1 has 2 for that]
        R1 salvo dead ahead → [say how far, as in 16 ahead]
        R1 missile at B1 → [R1 carries no missiles Try R1 salvo at B1]
        R4 launch heavy fighters → [R4 has no "heavy fighters"; its groups are standard, interceptor and torpedo]
        R3 cover R1 → [covering another ship takes a free, working ADFC Try R3 hold station on R1]
        R1 repair hull → [damage control mends systems; hull and armour stay lost]
        R1 raise shields → [a ship's screen works by itself, and has no switch]
        R2 rename Petrel → ["petrel" already means something; pick another name]
        R1 (20,39) course 3 V6 → [deployment is over]
        """,
    )
    check(
        understood(view_after("1.fire1")),
        """
        R4a land on Petrel → [a group lands only on its own carrier, and R4a's is R4 Try R4a land]
        R4a move 30,40 then attack B1
            → [a group has one mission at a time; give it the next when that is done Try R4a move 30,40]
        """,
    )


def test_a_missile_in_flight_keeps_its_target_and_only_its_own_side_is_told_so():
    view = view_after("1.plot")
    said = {one.side: write(view, {}, f"{key} retarget B1").refused[0] for key, one in view.markers.items()}
    assert (said["red"].reason.kind.name, said["red"].example) == ("MISSILE_IN_FLIGHT", "R2 missile at B1")
    assert said["blue"].reason.kind.name not in ("MISSILE_IN_FLIGHT", "ALREADY_PLACED")


@pytest.mark.parametrize(
    ("until", "typed"),
    [
        ("set-up", "Ark left of Petrel"),
        ("deploy", "R1 salvo range 12 bearing 2"),
        ("deploy", "R1 salvo 2 at B1"),
        ("deploy", "R4 launch a group"),
    ],
)
def test_two_meanings_are_both_offered_and_neither_is_taken(until, typed):
    echo = write(view_after(until), {}, typed)
    assert not echo.accepted and len(echo.refused[0].choices) > 1


def test_loose_words_never_throw_a_ship_away():
    for typed in (
        *("strike groups attack Nightjar", "carriers strike", "Ark launch and strike", "Ark launch; strike"),
        *("Ark launch strike", "Ark strike group", "Ark launch; R4a move 5,5 and ram B1", "R1 repair jump"),
        *("R1 FTL", "R1 retreat", "R1 abort jump", "R1 repair fc3 and FTL", "R1 dump cargo", "R1 reject the core"),
        *("R1 engage strike", "R1 grow jump", "Ark missiles launch and strike"),
    ):
        echo = write(view_after("deploy"), {}, typed)
        assert not any(line.order.is_drastic or isinstance(line.order, Dump) for line in echo.accepted), typed


def test_all_is_for_the_fighters_only_where_the_word_is_no_order_for_a_ship():
    assert not write(view_after("1.fire1"), {}, "all withdraw").accepted


def test_an_adfc_covers_the_friend_that_it_is_told_to_and_not_the_nearest():
    def covered(order):
        fleet = ship("R1", "adfc", "2x pds"), ship("R2", at=(2, 0)), ship("R3", at=(-5, 0))
        carrier = ship("B1", "2x bay standard", at=(0, 20))
        orders = {"1.plot": f"{order}; B1 launch; B1a attack R2; B1b attack R3"}
        played = play(*fleet, carrier, orders=orders, until="1.fire1", dice={"pd": 4})
        return [key for key in ("B1a", "B1b") if played[key].fighters < 6]

    assert (covered("R1 adfc cover nearest"), covered("R1 adfc cover R3")) == (["B1a"], ["B1b"])


def test_a_repair_priority_stands_and_comes_after_only_the_power_core():
    def still_down(*down):
        damaged = ship("R1", "fc", "pds", mass=30, down=list(down))
        return play(damaged, orders={"1.plot": "R1 repair priority pds"}, until="1.repair", dice={"repair": 4})[
            "R1"
        ].down

    assert (still_down("drive", "pds1"), still_down("power", "pds1")) == (["drive"], ["pds1"])


def test_a_new_name_is_for_its_own_side_alone():
    played = play(*FLEETS, orders={"1.plot": "R2 rename HMS Osprey"}, until="1.plot")
    assert [played.battle.view(side).names.get("R2") for side in ("red", "blue")] == ["HMS Osprey", "Lark 1"]
    assert "known to others as Lark 1" in own_ship_lines(played.battle.view("red"), played["R2"], {})[-1]


@pytest.mark.parametrize("taking", ["R2 rename Petrel", "squadron petrel = R2 R3"])
def test_a_name_that_is_being_given_up_is_not_yet_free(taking):
    view = view_after("deploy")
    [refusal] = write(view, write(view, {}, "R1 rename Osprey").sheet, taking).refused
    assert refusal.reason.kind is BadDoctrine.NAME_TAKEN


def test_the_standing_orders_are_said_back():
    view = view_after("deploy")
    echo = write(view, {}, "R2 rename Osprey; R1 cover R3; R1 repair priority drive")
    assert [describe(view, line.order) for line in echo.accepted] == [
        "R2 is called Osprey, on your side only",
        "Petrel covers Lark 2 by ADFC, when within 6 mu",
        "Petrel mends the drive first, after only its power core",
    ]
