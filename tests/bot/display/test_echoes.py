"""What is said back about an order, and offered for one, is what the referee then does."""

import pytest

from bot.display.features.fighters.situation import group_state
from bot.display.message import Note
from bot.display.panel.page import Page
from bot.display.panel.screens import first_page, screen
from bot.display.taps import PagePath
from bot.display.text.briefing import own_line
from bot.display.text.echo import echo_lines, notice_lines
from bot.display.text.markup import plain
from bot.display.text.outlook import outlook
from bot.display.text.perils import hazard_lines
from bot.display.text.reasons import worded
from bot.display.text.story import story
from rules.advice.forecast import early_fire
from rules.basics.dice import ForcedDice
from rules.captain.commanders import advise, advise_beside
from rules.features.bioships.systems import generators
from rules.features.cloaks.facts import Swept
from rules.mechanics.movement import helm
from rules.orders.order import spell
from rules.orders.sheet import write
from rules.views.facts import Attack
from tests.bot.display.test_offers import offered, tapped
from tests.bot.matches.game import playing
from tests.bot.transcript import ANN
from tests.rules.table import play, ship

GUNSHIP = ship("R1", "2x fc", "beam-2 all", "torpedo FP F FS")
NEAR, FAR = ship("B1", at=(0, 10)), ship("B1", at=(0, 90))
BIOSHIP = ship("R1", "generator 20", "drivenode", "cortex", "stinger FP F FS", "screennode", thrust=0, velocity=4)


def begun(*ships, pace="half", until="deploy", **more):
    battle = play(*ships, until=until, **more).battle
    battle.paces = {"red": pace}
    battle.write("red", "all auto on")
    return battle


def told(battle, orders):
    """The echo, and the forecast."""
    echo = battle.write("red", orders)
    view = battle.view("red")
    return plain("\n".join(echo_lines(view, echo))), plain("\n".join(outlook(view, echo.sheet)))


def facts(battle, kind, windows):
    steps = [battle.resolve(ForcedDice({"other": 1})) for _ in range(windows)]
    return [fact for step in steps for fact in step.facts("red") if isinstance(fact, kind)]


def choices(battle, section="fire", unit="R1"):
    found = offered(battle.view("red"), battle.sheet("red"), PagePath(unit, section))
    return {label: (detail, pick) for label, detail, pick in found}


def tap(battle, start, section="fire"):
    pick = next(pick for label, (_, pick) in choices(battle, section).items() if label.startswith(start))
    echo = tapped(battle.view("red"), battle.sheet("red"), pick)
    assert not echo.refused
    battle.sheets["red"] = echo.sheet


def notes(battle, section="fire"):
    rows = screen(Page(1, battle.view("red"), battle.sheet("red"), PagePath("R1", section)))[1]
    return plain("\n".join(item.text for row in rows for item in row if isinstance(item, Note)))


@pytest.mark.parametrize(
    ("pace", "until", "more", "join"),
    [("half", "deploy", "", True), ("half", "deploy", "R1 auto off;", False), ("full", "deploy", "", False),
     ("half", "1.plot", "", False)],
)  # fmt: skip
def test_naming_one_gun_says_what_the_others_will_do(pace, until, more, join):
    battle = begun(GUNSHIP, NEAR, pace=pace, until=until)
    echo, _ = told(battle, f"{more} R1 fire torpedo at B1")
    assert ("other guns will join in" if join else "other guns will not fire") in echo
    assert len(facts(battle, Attack, 2 if until == "deploy" else 1)) == 1 + join


def test_a_gun_that_misses_beside_one_that_hits_is_told_to_its_owner():
    game = play(GUNSHIP, NEAR, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 4})
    for side in ("red", "blue"):
        lines = story(game.battle.view(side), [fact for step in game.steps for fact in step.facts(side)])
        assert ("🟥 R1's torpedo misses 🟦 B1." in [line.text for line in lines]) == (side == "red")


def test_a_ship_that_is_certain_to_crash_is_promised_no_shot():
    battle = begun({**GUNSHIP, "velocity": 12}, ship("B1", at=(9, 9)), asteroid=[{"at": [0, 3], "radius": 1}])
    assert told(battle, "")[1] == "R1 holds its course, and crashes into an asteroid."
    assert not facts(battle, Attack, 2)


def test_a_strike_is_not_promised_past_enemy_fighters():
    ships = ship("R1", "bay standard"), ship("B1", "bay interceptor", at=(0, 14))
    battle = begun(*ships, orders={"1.plot": "B1 launch"}, until="1.repair")
    assert "attack B1, unless enemy fighters catch them" in told(battle, "R1 launch; R1a attack B1")[1]


def test_the_panel_opens_on_the_ship_that_needs_mending():
    battle = begun(ship("R1"), ship("R2", down=["power"]), FAR, until="1.fire2")
    assert first_page(battle.view("red")).unit == "R2"


def test_firing_every_gun_says_nothing_of_others():
    assert "other guns" not in told(begun(GUNSHIP, NEAR), "R1 fire B1")[0]


@pytest.mark.parametrize("messages", [["R1 hold fire; ready turn"], ["R1 hold fire", "ready turn"]])
@pytest.mark.parametrize("pace", ["half", "turn", "full"])
def test_holding_fire_and_passing_the_turn_holds_it_in_both_halves(messages, pace):
    battle = begun(GUNSHIP, NEAR, pace=pace)
    assert "Both half-turns: R1 holds its fire" in "".join(told(battle, text)[0] for text in messages)
    assert not facts(battle, Attack, 4)


@pytest.mark.parametrize("until", ["deploy", "1.plot"])
@pytest.mark.parametrize("orders", ["R1 fire at will; ready turn", "R1 fire B1"])
def test_taking_back_such_a_hold_takes_back_both_halves(orders, until):
    battle = begun(GUNSHIP, NEAR, until=until)
    battle.write("red", "R1 hold; ready turn")
    battle.write("red", orders)
    assert facts(battle, Attack, 2 if until == "deploy" else 1) and facts(battle, Attack, 2)


@pytest.mark.parametrize("orders", ["fire1: R1 hold; ready turn", "R1 hold; fire2: R1 fire B1; ready turn"])
def test_a_hold_for_one_half_stays_so(orders):
    battle = begun(GUNSHIP, NEAR)
    battle.write("red", orders)
    assert not facts(battle, Attack, 2) and facts(battle, Attack, 2)


@pytest.mark.parametrize("orders", ["R1 fire B1", "fire2: R1 fire B1"])
def test_a_ship_that_cannot_fire_is_not_said_to_fire(orders):
    echo, forecast = told(begun({**GUNSHIP, "down": ["fc1", "fc2"]}, NEAR), orders)
    assert "R1's fire at B1 looks set to fail: R1 has no working fire control." in echo and "fires" not in echo
    assert forecast.endswith("cannot fire: no fire control is working.") and "\n" not in forecast


def test_an_early_boarding_that_cannot_work_says_why_before_and_after():
    battle = begun(ship("R1", "fc"), ship("B1", "fc", at=(3, 0), heading=12, velocity=4), until="1.fire1")
    assert "looks set to fail: B1 is at velocity 4" in told(battle, "R1 board B1")[1]
    (notice,) = notice_lines(battle.view("red"), battle.resolve().refused["red"])
    assert "B1 is at velocity 4" in notice


def test_fire_beyond_reach_is_not_promised():
    echo, _ = told(begun(GUNSHIP, FAR), "R1 fire B1")
    assert "looks set to fail: R1's best gun does not reach B1" in echo and "fires" not in echo


def test_the_target_menu_gives_the_true_reason():
    blind = begun({**GUNSHIP, "down": ["fc1", "fc2"]}, NEAR)
    assert "no fire control is working" in notes(blind)
    assert not any(label.startswith("Fire") for label in [*choices(blind), *choices(blind, unit="all")])
    screened = begun(GUNSHIP, NEAR, asteroid=[{"at": [0, 5], "radius": 2}])
    assert "asteroid between" in next(detail for label, (detail, _) in choices(screened).items() if "B1" in label)
    assert "does not reach" in notes(begun(GUNSHIP, FAR))


def sweeps_offered(battle):
    return [label for label in choices(battle) if label.startswith("Sweep")]


def test_a_sweep_is_offered_only_where_it_rolls_a_die():
    assert not sweeps_offered(begun(GUNSHIP, ship("R2", "2x fc"), FAR, options=["cloaks"]))
    assert not sweeps_offered(begun(ship("R1", "5x fc", "superior"), FAR))
    battle = begun(GUNSHIP, ship("R2", "2x fc"), ship("R3", "2x fc"), FAR, options=["cloaks"])
    assert sweeps_offered(battle) == ["Sweep with 5 fire controls (a 6: 17%)"]
    tap(battle, "Sweep")
    assert not sweeps_offered(battle)
    assert [len(swept.dice) for swept in facts(battle, Swept, 2)] == [1]


def test_a_typed_sweep_that_rolls_nothing_says_so():
    assert all("finds nothing" in text for text in told(begun(GUNSHIP, FAR, options=["cloaks"]), "R1 sweep 2"))


def test_minesweeping_is_offered_only_where_there_may_be_a_mine():
    sweeper = ship("R1", "fc", "minesweeper")
    assert "Sweep for mines" not in choices(begun(sweeper, NEAR), "")
    assert "Sweep for mines" in choices(begun(sweeper, ship("B1", "minelayer 2", at=(0, 10))), "")


@pytest.mark.parametrize("order", ["mine", "launch", "missile at B1", "fire B1"])
def test_an_order_that_identifies_a_ship_says_so(order):
    systems = "fc", "beam-4 F", "minelayer 2", "bay standard", "missile"
    battle = begun(ship("R1", *systems), ship("B1", "fc", at=(0, 45)))
    assert "identifies" not in told(battle, "R1 auto off")[1]
    assert "identifies this ship" in choices(battle, "")["Lay a mine where it is now"][0]
    assert "This identifies R1 to the enemy." in told(battle, f"R1 {order}")[1]
    facts(battle, Attack, 2)
    assert battle.view("blue").contacts["R1"].known
    assert "identifies" not in choices(battle, "")["Lay a mine where it is now"][0]


@pytest.mark.parametrize(
    ("target", "until", "fate"),
    [
        ({"at": (0, 50)}, "1.fire1", "will not reach B1 yet"),
        ({"at": (0, 70)}, "1.repair", "will burn out without reaching B1"),
        ({"at": (0, 30), "damage": 31}, "1.fire1", "will hit nothing, with no target left"),
    ],
)
def test_a_missiles_miss_is_told_truly(target, until, fate):
    ships = ship("R1", "fc", "beam-3 F", "missile"), ship("B1", **target), ship("B2", at=(90, 90))
    orders = {"1.plot": "R1 missile at B1", **({"1.fire1": "R1 fire B1"} if "damage" in target else {})}
    battle = begun(*ships, orders=orders, until=until, dice={"beam": 4})
    assert f"Your missile {fate}." in told(battle, "")[1]


@pytest.mark.parametrize(
    ("more", "earlier", "orders", "reason"),
    [
        ({}, "R1 missile at B1", "R1 missile at B1", "R1 has no missile left"),
        ({"down": ["missile1"]}, "R1 steady", "R1 missile at B1", "R1 cannot launch: missile1 is down"),
        ({}, "R1 steady", "R1 missile at B1; R1 missile at B1", "R1 has no other missile ready to launch"),
        ({}, "R1 steady", "R1 salvo at B1", "R1 carries no salvo launcher"),
    ],
)
def test_ordnance_that_is_not_ready_says_why(more, earlier, orders, reason):
    battle = begun(
        ship("R1", "missile", **more), FAR, orders={"1.plot": earlier, "1.adjust": earlier}, until="1.repair"
    )
    assert [worded(one.reason) for one in battle.write("red", orders).refused] == [reason]


@pytest.mark.parametrize(("orders", "left"), [("R1 +2", "no"), ("R1 power move 4 attack 16; R1 +2", "2")])
def test_a_bioship_is_told_the_thrust_that_its_power_leaves_it(orders, left):
    battle = begun(BIOSHIP, FAR)
    assert f"leaving {left} thrust for mid-turn" in told(battle, orders)[0]
    battle.resolve()
    assert str(helm.uncommitted(battle.state.ships["R1"]) or "no") == left


def test_a_carrier_that_launches_is_promised_no_thrust_for_mid_turn():
    assert "mid-turn" not in told(begun(ship("R1", "bay standard"), FAR), "R1 launch; R1 steady")[0]


@pytest.mark.parametrize("options", [[], ["vector"]])
def test_a_bioships_helm_stays_after_its_power_is_chosen(options):
    battle = begun(BIOSHIP, FAR, options=options)
    tap(battle, "Defence 0", "power")
    tap(battle, "Push towards 12" if options else "+3", "")
    tap(battle, "2" if options else "+2", "")
    assert "R1 power move 2 attack 18" in map(spell, battle.sheet("red")["plot"])
    battle.resolve()
    assert battle.state.ships["R1"].velocity == 6


def test_thrust_that_was_kept_for_mid_turn_is_still_kept_after_a_tap_on_the_helm():
    battle = begun(BIOSHIP, FAR)
    tap(battle, "Move 2", "power")
    tap(battle, "+3", "")
    battle.resolve()
    assert helm.uncommitted(battle.state.ships["R1"]) == 2 and battle.state.ships["R1"].screen == 1


def test_a_bioship_is_offered_no_shot_that_its_power_cannot_buy():
    battle = begun(BIOSHIP, ship("B1", at=(0, 45)))
    assert any("B1" in label for label in choices(battle))
    battle.write("red", "R1 power move 16 attack 4")
    assert not any("B1" in label for label in choices(battle)) and "4 attack power" in notes(battle)


@pytest.mark.parametrize(("orders", "idle"), [("R1 launch", True), ("R1 target nearest; R1 launch", False)])
def test_a_group_is_said_to_stay_put_only_if_it_will(orders, idle):
    battle = begun(ship("R1", "bay standard"), FAR)
    assert ("will stay put" in told(battle, orders)[0]) == idle
    battle.resolve()
    assert (battle.state.groups["R1a"].at == (0, 0)) == idle


def test_a_group_that_will_take_its_carriers_target_is_not_said_to_go_home():
    orders = {"1.plot": "R1 launch", "1.fire1": "R1 target nearest"}
    view = begun(ship("R1", "bay standard"), FAR, orders=orders, until="1.fire1").view("red")
    assert group_state(view, view.groups["R1a"]).endswith("attack B1")


def card(battle):
    view = battle.view("red")
    return own_line(view, view.ships["R1"])


@pytest.mark.parametrize("until", ["1.fire1", "1.repair"])
@pytest.mark.parametrize(
    ("leaver", "lost", "why"),
    [
        (ship("R1", "ftl"), "ftl", "its FTL drive is down"),
        (ship("R1", "generator 20", "ftl", thrust=0), "generator", "its move pool has too little power"),
    ],
)
def test_a_jump_that_cannot_be_made_is_not_promised(leaver, lost, why, until):
    battle = begun(leaver, FAR, orders={"1.plot": "R1 jump"}, until=until)
    assert "jumps in turn 2" in card(battle) and "cannot jump" not in told(battle, "")[1]
    true = battle.state.ships["R1"]
    true.down += generators(true.design) if lost == "generator" else [one.id for one in true.working("ftl")]
    assert f"cannot jump: {why}" in card(battle) and f"R1 cannot jump: {why}" in told(battle, "")[1]


def test_a_jump_that_was_missed_is_not_promised_once_the_drive_is_mended():
    battle = begun(ship("R1", "ftl"), FAR, orders={"1.plot": "R1 jump"}, until="1.repair")
    true = battle.state.ships["R1"]
    true.down += [one.id for one in true.working("ftl")]
    battle.resolve()
    battle.state.ships["R1"].down.clear()
    assert "has missed its jump" in card(battle)


def test_a_jump_that_cannot_be_made_saves_no_ship_from_the_edge():
    leaver = ship("R1", "ftl", at=(10, 10), velocity=8)
    battle = begun(leaver, ship("B1", at=(35, 5)), table=[40, 24], orders={"1.plot": "R1 jump"}, until="1.repair")
    assert not hazard_lines(battle.view("red"), {})
    true = battle.state.ships["R1"]
    true.down += [one.id for one in true.working("ftl")]
    assert "will leave the table" in hazard_lines(battle.view("red"), {})[0]


def test_thrust_that_cannot_be_spent_is_not_said_to_be_left():
    for order, words in {"R1 jump": "course fixed for this turn", "R1 +4": "thrust spent for this turn"}.items():
        assert words in card(begun(ship("R1", "ftl", thrust=4), FAR, orders={"1.plot": order}, until="1.fire1"))


@pytest.mark.parametrize(
    ("orders", "notice"),
    [("R1 jump", "it is preparing to jump"), ("R1 auto off", "does not reach"), ("", "The rest fell to auto fire")],
)
def test_fire_is_said_to_fall_to_auto_fire_only_where_there_is_any(orders, notice):
    battle = begun(ship("R1", "fc", "beam-2 all", "ftl"), FAR)
    battle.write("red", f"R1 fire B1; {orders}")
    refused = battle.resolve().refused["red"]
    (line,) = notice_lines(battle.view("red"), refused)
    assert notice in line


@pytest.mark.parametrize(
    ("order", "lack"), [("cloak", "has no working cloak"), ("power", "is not a bioship"), ("missile", "carries no")]
)
def test_a_missing_system_is_told_before_how_to_order_it(order, lack):
    assert f"R1 {lack}" in told(begun(GUNSHIP, FAR), f"R1 {order}")[0]


@pytest.mark.parametrize("until", ["deploy", "1.plot"])
@pytest.mark.parametrize("end", [{"asteroid": [{"at": [10, 19], "radius": 1}]}, {"table": [40, 20]}])
def test_a_ship_that_is_lost_in_the_second_half_is_not_said_to_fire_in_both(end, until):
    ships = {**GUNSHIP, "at": (10, 10), "velocity": 12}, ship("B1", at=(19, 17))
    echo, _ = told(begun(*ships, pace="turn", until=until, **end), "R1 fire B1")
    assert "Both half-turns" not in echo and "R1 fires" in echo and "looks set to fail" in echo


@pytest.mark.parametrize("own", ["R1 +2", "R1 jump"])
def test_a_suggestion_fits_with_the_orders_that_are_written(own):
    carrier = ship("R1", "fc", "ftl", "bay standard", "submunition FP F FS", thrust=2)
    battle = begun(carrier, ship("B1", "fc", "beam-1 all", at=(0, 5)))
    battle.write("red", own)
    view, sheet = battle.view("red"), battle.sheet("red")
    assert write(view, sheet, advise(view).orders).refused
    echo = write(view, sheet, advise_beside(view, sheet, b"").orders)
    assert not echo.refused and not early_fire(view, echo.sheet)[1]


def test_many_ships_that_leave_their_courses_for_a_turn_are_named_soundly():
    game = playing(scenario="skirmish")
    game.send(ANN, "all close on nearest")
    assert "and 2 more go back to their standing courses." in game.send(ANN, "all +1")
