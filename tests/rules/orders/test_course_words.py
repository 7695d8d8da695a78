"""Standing courses, as people write them."""

from tests.examples import check
from tests.rules.orders.test_examples import after, understood
from tests.rules.table import play, ship

EXIT = {"side": "red", "kind": "exit", "ships": ["R1"], "edge": "east", "points": 50}
HOLD = {"side": "red", "kind": "hold", "at": [30, 40], "radius": 9, "points": 5}


def test_each_way_to_give_a_course():
    check(
        after("deploy"),
        """
        R1 close on B1 → R1 close on B1
        R1 chase Far at speed 8 → R1 close on B2 speed 8
        R1 pursue the enemy, speed 8 → R1 close on nearest speed 8
        R1 close in → R1 close on nearest
        R1 close with the nearest ship → R1 close on nearest
        R1 head for Far → R1 close on B2
        R1 keep 18 from B1 → R1 keep 18 from B1
        R1 stay 18mu away from Near → R1 keep 18 from B1
        R1 keep at least 18" from the enemy → R1 keep 18 from nearest
        R1 close to 12 → R1 keep 12 from nearest
        R1 close on B2 // R1 close to 12 → R1 keep 12 from B2
        R1 close on B2 to within 12 mu → R1 keep 12 from B2
        R1 keep away from B1 → [that needs a range in whole mu and a ship, as in: keep 18 from nearest Try R1 keep 48
            from B1]
        R1 keep 0 from B1 → [a range to keep is 1 to 200 mu]
        R1 go to 60,36 → R1 go to 60,36
        R1 move to (60, 36) at speed 4 → R1 go to 60,36 speed 4
        R1 set course for 60 36 → R1 go to 60,36
        R1 go to 6 behind Archer → R1 go to 3,-6
        R1 hold position → R1 go to 0,0
        R1 hold station → R1 go to 0,0
        R1 hold station on R2 → R1 hold station on R2
        R1 escort Archer → R1 hold station on R2
        R1 match Archer → R1 hold station on R2
        R1 keep 10 from R2 → R1 hold station on R2 at 10
        R1 escort B1 → [a ship holds station on one of your own Try R1 close on B1]
        R1 escort R1 → [a ship cannot hold station on itself]
        R1 close on B9 → [nothing in your picture is called "b9"]
        R1 close on him → ["him" could be B1, B2 or B3; say which]
        R1 close on B1 speed 0 → [a course needs a speed of 1 or more; hold position stops a ship where it is]
        R1 go to town → [a course needs a ship, or a place such as 60,36]
        R1 course off → R1 course off
        R1 stop chasing → R1 course off
        """,
    )


def test_a_course_among_other_orders():
    check(
        after("deploy"),
        """
        R1 go to heading 1 → R1 S1
        R1 keep course → R1 steady
        R1 keep station on R2 → R1 follow R2
        R1 close on B1 and fire B1 → R1 close on B1; fire1:; R1 fire B1
        R1 close on B1, speed 8, fire at B1 → R1 close on B1 speed 8; fire1:; R1 fire B1
        R1 close on B1; R1 P1 → R1 close on B1; R1 P1
        R1 P1 // R1 close on B1 → R1 close on B1
        R1 close on B1 // R1 P1 → R1 close on B1; R1 P1
        R1 close on B1 // R1 clear → R1 close on B1; R1 clear
        R1 close on B1 // R1 follow R2 → R1 follow R2
        R1 follow R2 // R1 go to 0,30 → R1 go to 0,30
        R1 escort R2; R2 follow R1 → R1 hold station on R2 [R1 already follows R2]
        R1 follow R2; R2 escort R1 → R1 follow R2 [R1 already follows R2]
        squadron escort = R1 R2; escort chase B1 → R1 squadron escort; R2 squadron escort; R1 close on B1; R2 close on
            B1
        all except R1 R2 R4 go to 0,30 → R3 go to 0,30; R5 go to 0,30
        R3 launch; all escort R1 → R3 launch bay1 bay2; R3a screen R1; R3b screen R1
        """,
    )


def test_places_and_exits():
    fleets = ship("R1", at=(10, 10)), ship("R2", at=(14, 10)), ship("B1", at=(50, 50))
    view = play(*fleets, table=(96, 72), objective=[EXIT, HOLD], until="deploy").battle.view("red")
    check(
        understood(view),
        """
        R1 go to the middle → R1 go to 48,36
        R1 head for the circle → R1 go to 30,40
        R1 go to exit → R1 go to exit
        R1 make for the east edge → R1 go to exit
        R1 go to 100,30 → R1 go to 100,30
        R2 go to 100,30 → [the helm keeps to the table, which runs from 0,0 to 96,72 Try R2 go to 96,30]
        R1 go to the west edge → [R1 is not meant to leave by the west edge, and the helm keeps to the table]
        R2 go to exit → [R2 has no exit; only a ship that its mission sends off the table has one]
        all go to exit → R1 go to exit
        """,
    )
