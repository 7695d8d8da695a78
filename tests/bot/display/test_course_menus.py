from bot.display.message import PANEL_SIZE, Button, Menu, Note
from bot.display.panel.page import Page
from bot.display.panel.screens import screen, settle
from bot.display.taps import PagePath, read_tap
from rules.advice.picking import message_for
from rules.orders.sheet import as_text
from tests.rules.table import play, ship

EXIT = {"side": "red", "kind": "exit", "ships": ["R1"], "edge": "east", "points": 50}
HOLD = {"side": "red", "kind": "hold", "at": [30, 40], "radius": 9, "points": 5}


def begun(*more):
    fleets = ship("R1", at=(10, 10)), ship("R2", at=(14, 10)), ship("R3", at=(18, 10)), ship("B1", at=(50, 70))
    return play(*fleets, *more, table=(96, 72), objective=[EXIT, HOLD], until="deploy").battle


def rows_of(battle, path):
    view = battle.view("red")
    return screen(Page(1, view, battle.sheet("red"), settle(view, path)))[1]


def choices(battle, path):
    items = [item for row in rows_of(battle, path) for item in row]
    options = {one.label: one.value for menu in items if isinstance(menu, Menu) for one in menu.options}
    return options | {item.label: item.route.split(":")[-1] for item in items if isinstance(item, Button)}


def tapped(battle, unit, *labels):
    for label in labels:
        pick = read_tap(choices(battle, PagePath(unit, "course"))[label])
        text = message_for(battle.view("red"), battle.sheet("red"), pick)
        assert not battle.write("red", text, whole=pick.scope == "withdraw").refused
    return "; ".join(as_text(battle.view("red"), battle.sheet("red")).splitlines())


def test_every_course_can_be_tapped_and_each_menu_keeps_what_the_others_chose():
    battle = begun()
    assert tapped(battle, "R1", "Close on B1", "Speed 8", "Keep 18 mu from B1") == "R1 keep 18 from B1 speed 8"
    assert tapped(battle, "R1", "Go to your circle") == "R1 go to 30,40 speed 8"
    assert tapped(battle, "R1", "The helm picks the speed", "Make for its exit") == "R1 go to exit"
    assert tapped(battle, "R1", "Hold station on R2") == "R1 hold station on R2"
    assert "Make for its exit" not in choices(battle, PagePath("R2", "course"))
    assert "Hold station on R1" not in choices(battle, PagePath("R2", "course"))
    battle.write("red", "R1 +1")
    assert tapped(battle, "R1", "Drop this turn's move") == "R1 hold station on R2"
    assert tapped(battle, "R1", "End the course") == "R1 course off"


def test_a_squadron_and_the_fleet_have_the_same_page():
    battle = begun()
    battle.write("red", "squadron van = R1 R2")
    assert read_tap(choices(battle, PagePath())["Squadron van"]) == PagePath("van", "course")
    assert tapped(battle, "van", "Go to the middle").endswith("van; R1 go to 48,36; R2 go to 48,36")
    written = tapped(battle, "all", "Hold station on R1", "Speed 6")
    assert written.endswith("R1 go to 48,36; R2 hold station on R1 speed 6; R3 hold station on R1 speed 6")


def test_the_helm_of_the_most_agile_carrier_still_fits_a_panel():
    battle = begun(ship("R4", "bay standard", "cloak", at=(30, 10), thrust=8, advanced=True, velocity=9))
    rows = rows_of(battle, PagePath("R4"))
    assert len(rows) + sum(not isinstance(item, Note) for row in rows for item in row) == PANEL_SIZE
