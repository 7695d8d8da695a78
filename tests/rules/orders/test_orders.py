import pytest

from bot.display.text.reasons import worded
from rules.advice.forecast import forecast
from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.battle import Battle
from rules.files.stock import stock_scenario
from rules.orders import grammar
from rules.orders.families.gunnery import Fire
from rules.orders.families.moves import Move
from rules.orders.order import of_type, spell
from rules.orders.sheet import as_text
from rules.pieces.motion import Manoeuvre
from tests.reasons import refused
from tests.rules.table import play, ship


def position(until="deploy"):
    return play(
        ship("R1", "2x fc", "2x beam-2 all", "subpack F", "2x smr FP F FS", name="Iron Dûke", velocity=4),
        ship("R2", "fc", "beam-1", name="Ironside", at=(3, 0), velocity=4),
        ship("B1", "fc", name="Ka'Rek", at=(0, 12)),
        ship("B2", "fc", name="Карина", at=(4, 12)),
        until=until,
    ).battle


def sheet(battle):
    return as_text(battle.view("red"), battle.sheet("red")).split("\n")


@pytest.mark.parametrize(
    "text",
    [
        "R1 P2-1",
        "r1:p2−1",
        "`R1 P2 – 1`",
        "```text\nR1 -1,P2\n```",
        "r1p2-1",
        "Iron Duke port 2 decel 1",
        "“iron dûke”: P2-1.",
        "iron d P2 -1",
        "R1 4P2-1:3",
        "\u00a0Ｒ１\u200b Ｐ２－１ ；",
        "- **R1 P2-1**",
        "R1 turn left 2, decelerate 1 ready",
    ],
)
def test_a_move_as_people_type_it(text):
    echo = position().write("red", text)
    assert ([entry.order for entry in echo.accepted], echo.refused) == ([Move("R1", Manoeuvre(-2, -1))], [])


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("iron P1", AmbiguousOrder),
        ("R1 P1 S1", AmbiguousOrder),
        ("R1 3", AmbiguousOrder),
        ("R1 fire beam at B1", AmbiguousOrder),
        ("R1 fire beam-3 at B1", MalformedOrder),
        ("R1 +1.5", MalformedOrder),
        ("R1 fire at him", AmbiguousOrder),
        ("P1", MalformedOrder),
        ("R3 P1", MalformedOrder),
        ("truce green", MalformedOrder),
    ],
)
def test_what_is_unclear_is_never_guessed(text, error):
    assert [type(line.meaning) for line in grammar.read(position().view("red"), text)] == [error]


def test_fire_adds_up_within_a_message_and_a_later_message_replaces_it():
    battle = position("1.plot")
    battle.write("red", "R1 fire ka'rek; R1 fire beam2 at кари; R2 fire B1")
    assert sheet(battle) == ["R1 fire beam1 at B1", "R1 fire beam2 at B2", "R2 fire beam1 at B1"]
    assert battle.write("red", "R1 fire subpack1 at R2").replaced == []
    assert len(battle.write("red", "R1 fire subpack1 at B1").replaced) == 2
    assert sheet(battle) == ["R2 fire beam1 at B1", "R1 fire subpack1 at B1"]


def test_one_order_can_address_a_list_or_everyone():
    for text in ("all +1", "R1, R2 +1", "R1 R2 +1", "iron duke and ironside +1"):
        battle = position()
        battle.write("red", text)
        assert sheet(battle) == ["R1 +1", "R2 +1"], text


def test_early_orders_wait_for_their_window_and_are_checked_when_it_opens():
    battle = position()
    battle.write("red", "R1 +1; R2 fire B1; adjust: R1 +4; fire2: R1 hold")
    assert sheet(battle) == ["R1 +1", "fire1:", "R2 fire B1", "adjust:", "R1 +4", "fire2:", "R1 hold"]
    assert not battle.resolve().refused["red"]
    assert [refusal.text for refusal in battle.resolve().refused["red"]] == ["R1 +4"]
    assert "has closed" in worded(battle.write("red", "fire1: R1 hold").refused[0].reason)


def test_clear_drops_the_turn_but_not_standing_orders():
    battle = position()
    battle.write("red", "R1 +1; R1 emergency 2; R1 fire B1; R2 +1")
    battle.write("red", "R1 clear")
    assert sheet(battle) == ["R1 emergency 2", "R2 +1", "R1 clear"]


def test_the_box_replaces_the_sheet_but_a_refused_line_loses_nothing():
    battle = position()
    battle.write("red", "R1 P1; R2 +1; R1 salvo at 0,9")
    echo = battle.write("red", "R1 P9\nR1 salvo smr1 at 0,9", whole=True)
    assert sorted(sheet(battle)) == ["R1 P1", "R1 salvo smr1 at 0,9"]
    assert [spell(entry.order) for entry in echo.replaced] == ["R2 +1"]


@pytest.mark.parametrize("text", ["R1 +1;" * 601, "x" * 24_001, "all +1\n" * 301], ids=len)
def test_a_message_past_the_limits_is_refused_whole(text):
    battle = position()
    with refused("at most"):
        battle.write("red", text)
    assert battle.sheet("red") == {}


def auto(*ships, orders="R1 auto on", before=None):
    battle = play(*ships, orders={"1.plot": before} if before else None, until="1.plot").battle
    battle.write("red", orders)
    return [spell(order) for order in of_type(forecast(battle.view("red"), battle.sheet("red")).orders, Fire)]


def test_auto_fire_takes_the_most_damage_and_spares_limited_shots():
    ships = (
        ship("R1", "fc", "beam-2 all", "subpack F", "needle F"),
        ship("B1", "2x screen", at=(0, 5)),
        ship("B2", at=(0, 9)),
    )
    assert auto(*ships) == ["R1 fire beam1 at B2"]
    assert auto(*ships, orders="R1 auto on; truce blue") == []


@pytest.mark.parametrize(("disguise", "shots"), [("pds", 1), ("ecm", 0), ("weasel 120", 0), ("stealth-1", 0)])
def test_auto_fire_keeps_a_disguise_that_still_works(disguise, shots):
    assert len(auto(ship("R1", "fc", "beam-4 F", disguise), ship("B1", "fc", at=(0, 40)))) == shots
    assert len(auto(ship("R1", "fc", "beam-4 F", disguise), ship("B1", "fc", at=(0, 30)))) == 1


def test_auto_fire_keeps_light_guns_for_what_is_incoming():
    ships = ship("R1", "fc", "pds", "2x beam-1", "beam-2 all"), ship("B1", "smr FP F FS", at=(0, 9))
    assert auto(*ships, before="B1 salvo at R1") == ["R1 fire beam3 at B1"]


@pytest.mark.parametrize(
    ("gap", "until", "options", "waited"),
    [
        (61, "deploy", [], ["blue", "red"]),
        (61, "1.plot", [], []),
        (61, "1.plot", ["cloaks"], ["blue", "red"]),
        (60, "1.plot", [], ["blue", "red"]),
        (20, "1.plot", [], ["red"]),
        (60, "1.fire1", [], ["blue", "red"]),
        (61, "1.fire1", [], []),
        (20, "1.fire2", [], ["blue"]),
    ],
)
def test_a_side_is_waited_for_by_public_facts(gap, until, options, waited):
    ships = ship("R1", "fc", "beam-2 all"), ship("B1", "fc", "beam-1", at=(0, gap), down=["power"])
    assert sorted(play(*ships, until=until, options=options).battle.awaited()) == waited


@pytest.mark.parametrize("name", ["All Saints", "Truce", "Lantern 2", "U 47", "Port Royal", "Fire Ant"])
def test_a_name_that_looks_like_part_of_an_order(name):
    battle = play(ship("R1", name=name, velocity=8), ship("R2", name="Other")).battle
    battle.write("red", f"{name} S1+2")
    assert sheet(battle) == ["R1 S1+2"]


@pytest.mark.parametrize("name", ["Man at Arms", "Solar System One"])
def test_a_target_whose_name_holds_a_keyword(name):
    battle = play(ship("R1", "fc", "beam-1"), ship("B1", name=name, at=(0, 5)), until="1.plot").battle
    battle.write("red", f"R1 fire {name}")
    assert sheet(battle) == ["R1 fire beam1 at B1"]


def test_an_early_order_that_is_refused_replaces_nothing():
    battle = position()
    battle.write("red", "`adjust`: R1 S1")
    battle.write("red", "adjust: R1 S9")
    refusals = [battle.resolve().refused.get("red") for _ in range(3)]
    assert (len(refusals[1]), battle.state.ships["R1"].heading) == (1, 1)


def test_an_early_order_may_name_a_group_that_is_yet_to_launch():
    ships = ship("R1", "bay standard"), ship("B1", "bay standard", at=(0, 20))
    game = play(*ships, orders={"1.plot": "B1 launch; R1 launch\nadjust: R1a intercept B1a"}, until="1.adjust")
    assert game["R1a"].engaged == ["B1a"]


def test_a_later_order_is_not_refused_for_what_an_earlier_one_gets_first():
    launchers = ship("R1", "3x sml FP F FS", "magazine 1 er", "magazine 1")
    game = play(launchers, orders={"1.plot": "R1 salvo at 0,30; R1 salvo at 0,20; R1 salvo at 0,20"})
    assert game["R1"].stores.shots == {"magazine1": 0, "magazine2": 1}
    ships = (
        ship("R1", "2x fc", "2x beam-1", "enhanced"),
        ship("B1", "stealth-1", at=(0, 11)),
        ship("B2", "stealth-1", at=(0, 5)),
    )
    for orders in ("R1 fire beam1 at B1; R1 fire beam2 at B2", "R1 fire beam2 at B2; R1 fire beam1 at B1"):
        game = play(*ships, orders={"1.fire1": orders}, dice={"beam": 4})
        assert (game["B1"].damage, game["B2"].damage) == (1, 1)


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("redy", "ready"),
        ("R2 stedy", "R2 steady"),
        ("R2 fier at B1", "R2 fire B1"),
        ("truce blu", "truce blue"),
    ],
)
def test_a_near_miss_is_refused_and_its_correction_offered(text, offered):
    echo = position().write("red", text)
    assert (echo.accepted, echo.readiness, echo.refused[0].example) == ([], None, offered)


def test_a_lone_ship_need_not_be_named_and_a_plural_names_every_such_weapon():
    battle = play(ship("R1", "fc", "2x beam-1", "kgun-1"), ship("B1", at=(0, 5)), until="1.plot").battle
    battle.write("red", "shoot beams at B1")
    assert sheet(battle) == ["R1 fire beam1 beam2 at B1"]


def test_the_default_deployment_treats_every_contact_alike():
    battle, _ = Battle.begin(stock_scenario("convoy").setup, b"seed")
    battle.resolve()
    battle.resolve()
    convoy = list(battle.view("blue").contacts.values())
    assert len({(contact.heading, contact.velocity) for contact in convoy}) == 1
    assert sorted(convoy, key=lambda contact: contact.at[1]) == sorted(convoy, key=lambda contact: contact.id)


@pytest.mark.parametrize("text", ["-2 S1", "- 2 S1", "S1 -2", "* -2 S1"])
def test_a_lone_ship_brakes_when_the_line_starts_with_a_minus(text):
    battle = play(ship("R1", velocity=6), until="deploy").battle
    battle.write("red", text)
    assert sheet(battle) == ["R1 S1-2"]


def test_an_early_repair_takes_the_parties_that_are_left():
    hurt = ship("R1", "fc", "beam-1", down=["beam1"], damage=22)
    game = play(hurt, ship("B1", at=(0, 50)), until="1.adjust")
    game.battle.write("red", "repair: R1 repair beam1 3")
    game.battle.resolve()
    [repair] = game.battle.sheet("red")["repair"]
    assert repair.parties == len(game["R1"].crew) == 2


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("R1 slow down", "-2 slows by 2"),
        ("slow down", "-2 slows by 2"),
        ("R1 turn left", "P1 is 30°"),
        ("R1 a bit to starboard", "S1 is 30°"),
        ("R1 go faster", "+2 is 2 faster"),
        ("R1 turn left 2 and slow down", "-2 slows by 2"),
        ("R1 turn hard left and speed up", "+2 is 2 faster"),
        ("R1 turn around", "which way"),
    ],
)
def test_a_move_with_no_amount_is_asked_for_one(typed, advice):
    [refusal] = play(ship("R1", velocity=4), ship("B1", at=(0, 50))).battle.write("red", typed).refused
    assert advice in worded(refusal.reason)
