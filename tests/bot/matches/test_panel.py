"""Every fleet by tapping: a strike, a bioship's power, what can be switched, and the size of each page."""

import random
import re

import pytest

from bot.delivery.discord_sender import new_message
from bot.delivery.posts import Post
from bot.display.message import Menu
from bot.display.panel import fitting
from bot.matches.messages import prompts
from rules.advice.stopping import stop_at_once
from rules.features.bioships.orders import intended_pools
from rules.files.stock import stock_scenarios
from rules.pieces.feature_pieces import Pools
from tests.bot.matches.game import AT_THE_EDGE, deploying, playing
from tests.bot.matches.panel import Finger, every_page, items
from tests.bot.transcript import ANN, BOB
from tests.thoroughness import runs

TWELVE_A_SIDE = """
table = [140, 100]
ship = [
  { side = "red", design = "Albatross", count = 2 }, { side = "red", design = "Firebrand", count = 10 },
  { side = "blue", design = "Siphonophore", count = 2 }, { side = "blue", design = "Lantern", count = 10 },
]
"""


def table(*ships, top="", **options):
    """Each ship is its side, its design or systems, and its place."""
    rows = []
    for side, design, at in ships:
        built = f'name = "Odd", mass = 120, hull = 30, thrust = 4, systems = {design}'
        what = f'design = "{design}"' if isinstance(design, str) else built
        rows.append(f'{{ side = "{side}", {what}, at = {list(at)}, heading = {12 if side == "red" else 6} }}')
    return playing(file_text=f"table = [200, 200]\n{top}\nship = [{', '.join(rows)}]", **options)


def from_the_prompt(game, user=ANN):
    return Finger(game, prompts.prompt(game.reader(user)), user)


def missions(game):
    return sorted(group.mission.task for group in game.reader(ANN).view.groups.values() if group.flying)


def test_a_strike_is_three_taps_from_the_prompt():
    game = playing(scenario="carriers")
    finger = from_the_prompt(game).tap("Launch")
    assert re.search(r"The nearest is \d half-turns away", finger.text)
    assert "6 interceptors will fly with the strike" in finger.tap("battleship").text
    assert re.search(r"18 fighters from Albatross go for B\d+ \(battleship\?\)", finger.text)
    assert "Albatross holds its course and speed to launch" in finger.text
    assert finger.tap("Ready").taps == 3
    game.ready(BOB)
    assert missions(game) == ["attack", "attack", "attack", "move"]


def test_a_strike_steadies_each_carrier_that_it_can_and_turns_the_groups_in_flight():
    carriers = [("red", "Albatross", (x, 10)) for x in (20, 60, 100)]
    game = table(*carriers, ("blue", "Lantern", (60, 40)), pace="full")
    first, second, third = game.ships(ANN)
    game.send(ANN, f"{first} launch bay2; {first}b screen {first}; {second} +1")
    game.ready()
    while game.stage.window == "fire1":
        game.send(BOB, "hold")
        game.ready()
    assert game.stage.window == "adjust"
    game.send(ANN, f"{third} +1")
    finger = from_the_prompt(game).tap("Launch")
    assert "in place of their move" in finger.text
    assert "No launch" in finger.text
    finger.tap("mu")
    assert f"{third} steady" in game.orders(ANN) and f"{second} launch" not in game.orders(ANN)
    assert game.orders(ANN).count(" attack ") == 6 and f"{first}b attack" in game.orders(ANN)
    finger.choose("Other", "Stop")
    assert game.orders(ANN) == f"{third} steady"


def test_interceptors_go_for_enemy_fighters_that_they_can_reach():
    game = table(("red", "Albatross", (60, 60)), ("blue", "Albatross", (60, 80)), pace="full")
    game.send(BOB, "launch bay2")
    while game.stage.turn == 1:
        game.ready()
    from_the_prompt(game).tap("Launch", "mu")
    assert game.orders(ANN).count(" intercept ") == 1


def test_interceptors_guard_the_carrier_when_the_strike_lands_at_once():
    game = table(("red", "Albatross", (60, 60)), ("blue", "Albatross", (60, 80)))
    assert "6 interceptors will guard Albatross" in from_the_prompt(game).tap("Launch", " mu").text


def strikes_under_way():
    game = table(("red", "Albatross", (60, 20)), ("blue", "Albatross", (60, 100)), pace="full")
    for user in (ANN, BOB):
        from_the_prompt(game, user).tap("Launch", " mu")
    while game.stage.window != "adjust":
        game.ready()
    return game


def test_the_prompt_warns_of_enemy_fighters_and_one_tap_turns_on_them():
    game = strikes_under_way()
    finger = from_the_prompt(game)
    assert (
        "can catch and stop it" in finger.text and "fuel for 12 combat rounds" in prompts.picture(game.reader(ANN)).text
    )
    finger.tap("Fight fighters first")
    assert len(set(re.findall(r"intercept (\w+)", game.orders(ANN)))) == 3
    assert "Fight fighters first" not in from_the_prompt(game).labels


def test_the_strike_page_warns_of_enemy_fighters_offers_an_escort_and_agrees_with_the_prompt():
    game = strikes_under_way()
    finger = from_the_prompt(game).tap("Fighters")
    assert re.search(r"24 enemy fighters, \d+ mu from your strike, can catch", finger.text)
    assert "Add an escort" not in finger.tap("Add an escort").labels and game.orders(ANN).count("intercept") == 1
    finger.tap("Fight fighters first")
    assert len(set(re.findall(r"intercept (\w+)", game.orders(ANN)))) == 3
    game.ready()
    while game.stage.window != "plot":
        game.ready()
    for user in (ANN, BOB):
        from_the_prompt(game, user).tap("Fighters").tap(*["Fight fighters first"] * (user == BOB))
    while game.stage.window != "adjust":
        game.ready()
    text = from_the_prompt(game).tap("Fighters", " mu").text
    assert "in reach now" not in text
    for told in (text, prompts.more(game.reader(ANN)).text):
        assert re.search("dogfights? fighters from Albatross", told)
    assert "have caught your strike" in from_the_prompt(game).text


def test_a_strike_is_withdrawn_in_one_choice_and_undo_takes_back_one_change_however_often_it_is_tapped():
    game = playing(scenario="carriers")
    finger = from_the_prompt(game).tap("Launch")
    assert "Undo" not in finger.labels
    finger.tap("battleship")
    strike, carrier = game.orders(ANN), game.orders(ANN).split()[0]
    finger = Finger.at(game, carrier, "doctrine").choose("Withdraw", "Every launch")
    assert "Withdrawn: 5 orders." in finger.text and not game.orders(ANN)
    finger = Finger.at(game, "all", "fighters")
    doubled = Finger(game, finger.message)
    assert "undone" in finger.tap("Undo").text and "did nothing" in doubled.tap("Undo").text
    assert game.orders(ANN) == strike
    finger = Finger.at(game, carrier, "doctrine").choose("Withdraw", "Albatross launches")
    assert "Withdrawn" in finger.text and not re.search("Replaced|Refused", finger.text)


def test_more_is_in_parts_where_it_would_not_fit_a_screen():
    game = playing(scenario="carriers")
    from_the_prompt(game).tap("Launch", "battleship")
    game.ready()
    reader = game.reader(ANN)
    parts = [prompts.more(reader, part) for part in ("", "fleets", "news")]
    assert set(prompts.picture(reader).text.splitlines()[2:]) - {""} <= set(
        "\n".join(one.text for one in parts).splitlines()
    )
    assert {"Fleets", "News", "Map", "Ready"} <= set(Finger(game, parts[0]).labels)
    assert fitting.text_height(parts[0].text) < fitting.SCREEN - 200 and not parts[0].picture


def test_a_side_with_no_fighters_power_or_cloaks_to_hunt_sees_none_of_them():
    game = playing()
    labels = from_the_prompt(game).labels + Finger.at(game, game.ships(ANN)[0]).labels
    assert not re.search("Launch|Fighters|Power|Sweep|Stop", " ".join(labels))


@pytest.fixture
def living():
    game = table(("red", "Siphonophore", (60, 60)), ("blue", "Lantern", (60, 80)), pace="full")
    return game, Finger.at(game, game.ships(ANN)[0])


def pools(game):
    reader = game.reader(ANN)
    return intended_pools(reader.view, reader.view.fleet[0], reader.sheet.get("plot", []))


def test_any_useful_split_of_power_takes_one_choice_for_each_pool(living):
    game, finger = living
    finger.tap("Power")
    assert [one.label for one in finger.menu("Defence").options] == ["Defence 0: no screen", "Defence 7: 1 screen"]
    moves = [int(re.search(r"\d+", one.label)[0]) for one in finger.menu("Move").options[:5]]
    rng = random.Random(1)
    for _ in range(runs(3, 30)):
        move, defence, repair = rng.choice(moves), rng.choice([0, 7]), rng.randrange(10)
        wanted = Pools(move, rng.randrange(35 - move - defence - repair), defence, repair)
        for pool in ("move", "defence", "repair", "attack"):
            finger.choose(pool.capitalize(), f"{pool.capitalize()} {getattr(wanted, pool)}:")
        assert pools(game) == wanted


def test_power_that_costs_the_screen_says_so_before_and_after(living):
    game, finger = living
    details = {one.label[:9]: one.detail for one in finger.tap("Power").menu("Attack").options}
    assert details["Attack 29"].startswith("leaves no screen") and "leaves" not in details["Attack 27"]
    assert "this turn only" in finger.choose("Attack", "Attack 29").text
    assert "no screen" in finger.text and "no screen" in from_the_prompt(game).text


def test_drones_are_called_drones_and_account_for_the_hull_that_they_took(living):
    game, finger = living
    finger.tap("Power", "Grow drones")
    while game.stage.turn == 1:
        game.send(BOB, "hold")
        game.ready()
    finger = from_the_prompt(game)
    assert "12 of its hull grown into drones" in finger.text
    assert "6 drones from" in finger.tap("Launch").text and "fighter" not in finger.text


def test_a_stingers_option_names_it_and_the_dice_that_it_would_replace():
    abeam = ("blue", "Lantern", (77, 70)), ("blue", "Firebrand", (79, 71))
    game = table(("red", "Siphonophore", (60, 60)), *abeam, pace="full")
    game.ready()
    finger = Finger.at(game, game.ships(ANN)[0], "fire")
    assert "Lantern ▰" not in finger.text
    finger.choose("Stinger", "5 dice at Lantern")
    other = next(one for one in finger.menu("Stinger").options if "Firebrand" in one.label)
    assert other.detail.startswith("stinger2, in place of 5 dice at Lantern")
    assert re.search("Replaced: .*Lantern", finger.choose("Stinger", "5 dice at Firebrand").text)


def test_each_pool_says_what_it_buys_and_ready_tells_of_the_split_and_the_drones(living):
    game, finger = living
    finger.tap("+2", "Power").choose("Move", "Move 8")
    Finger(game, finger.message).tap("Grow drones")
    finger.tap("Grow drones")
    bought = ["Move 8: thrust 3", "Attack 13: 13 dice to 12 mu", "Defence 7: 1 screen", "Repair 6: drones"]
    assert [menu.prompt for menu in items(finger.message, Menu)] == bought
    assert [one.label[:7] for one in finger.menu("Move").options[:3]] == ["Move 5:", "Move 8:", "Move 10"]
    assert "34 power: move 8, attack 13, defence 7, repair 6." in finger.text
    for text in (finger.tap("Helm").text, from_the_prompt(game).text):
        assert "grows drones" in text and "move 8, attack 13, defence 7, repair 6" in text
    game.ready()
    ship = game.reader(ANN).view.fleet[0]
    assert (ship.thrust, ship.screen, ship.now.pools.attack, len(game.reader(ANN).view.groups)) == (3, 1, 13, 1)


def test_a_stingers_dice_are_tapped_and_can_be_changed(living):
    game, finger = living
    game.ready()
    finger = Finger.at(game, game.ships(ANN)[0]).choose("Stinger dice: 27", "5 dice").choose("Stinger", "3 dice")
    assert re.fullmatch(r"R\d+ fire stinger1 3 at B\d+", game.orders(ANN))
    assert finger.menu("Stinger dice: 6 of 27 power assigned") and "3 dice at Lantern." in finger.text


def test_what_auto_fire_does_with_the_rest_of_a_stingers_power_is_told():
    game = table(("red", "Siphonophore", (60, 60)), ("blue", "Lantern", (60, 80)))
    finger = Finger.at(game, game.ships(ANN)[0], "fire").choose("Stinger", "2 dice")
    for text in (finger.text, prompts.picture(game.reader(ANN)).text):
        assert re.search(r"2 dice at Lantern; auto fire spends the rest on \d+ dice", text)


@pytest.mark.parametrize("order", ["emergency 1", "dump auto", "auto dump on"])
def test_a_bioship_has_no_core_to_mend_or_dump(living, order):
    game, _ = living
    assert "has no crew and no core systems" in game.send(ANN, order)


def test_a_sweep_is_on_the_first_page_with_its_roll_and_stops_without_losing_other_orders():
    game = playing(scenario="hunt")
    listener = next(ship.id for ship in game.reader(BOB).view.fleet if ship.name == "Listener")
    finger = Finger.at(game, listener, user=BOB).tap("Sweep for cloaks (a 6: 31%)")
    assert "2 dice, needing a 6: 31%" in finger.text
    assert "sweeps" not in finger.tap("✓ Sweeping · Stop").text and not game.orders(BOB)
    finger.tap("Sweep for")
    while game.stage.turn == 1:
        game.ready()
    Finger.at(game, listener, user=BOB).tap("+1", "✓ Sweeping · Stop")
    game.ready()
    ship = game.reader(BOB).view.ships[listener]
    assert (ship.standing.sweep, ship.velocity) == (False, 7)


@pytest.mark.parametrize(
    ("system", "section", "menu", "choice", "odds"),
    [
        ("cloak", "", "Special", "Cloak for 2", "cannot fire"),
        ("reflex", "", "Special", "Raise", "on 3+, and throws them back on 5+"),
        ("minelayer 2", "", "Special", "Lay", "2 beam dice"),
        ("ftl", "doctrine", "Other orders", "Jump", "1 fails and 5+ destroys"),
        ("wave", "doctrine", "Other orders", "Charge", "a die a turn"),
        ("pds", "doctrine", "Other orders", "Try to ram", "roll a 6"),
    ],
)
def test_what_is_switched_on_gives_its_odds_shows_as_on_and_stops(system, section, menu, choice, odds):
    game = table(("red", ["fc", system], (60, 60)), ("blue", "Lantern", (60, 66)), top='options = ["cloaks"]')
    finger = Finger.at(game, game.ships(ANN)[0], section)
    assert odds in next(one.detail for one in finger.menu(menu).options if one.label.startswith(choice))
    finger.choose(menu, choice)
    finger = Finger.at(game, game.ships(ANN)[0]).tap("Stop")
    assert not any("Stop" in label for label in finger.labels)
    assert re.fullmatch(r"(R\d+ charge off)?", game.orders(ANN))


def test_under_vector_a_ship_stops_where_and_when_its_helm_said():
    game = playing(scenario="vector")
    game.send(ANN, "face 1 MD3")
    while game.stage.turn == 1:
        game.ready()
    view = game.reader(ANN).view
    ship, stop = view.fleet[0], stop_at_once(view, view.fleet[0])
    where = f"mu on, at {round(stop.at[0])},{round(stop.at[1])}, in turn {stop.turn}"
    assert where in Finger.at(game, ship.id).text and where in from_the_prompt(game).text
    while game.stage.turn <= stop.turn:
        if game.stage.window == "plot":
            Finger.at(game, ship.id).tap("Brake")
        game.ready()
    assert game.reader(ANN).view.fleet[0].at == pytest.approx(stop.at)
    assert game.reader(ANN).view.fleet[0].velocity == 0


def test_a_ship_in_peril_has_its_way_out_on_the_helm():
    game = playing(file_text=AT_THE_EDGE)
    finger = Finger.at(game, game.ships(ANN)[0]).tap("+4")
    assert "table" in finger.text and "table" not in finger.tap("Hammer: ").text


def pages_of(scenario, turns, most_units):
    """For both sides as they deploy and close, with their fighters sent, and in every window of the last turn."""
    options = {"file_text": TWELVE_A_SIDE} if scenario == "twelve" else {"scenario": scenario}
    game = deploying(pace="full", sides=2, **options) if scenario == "melee" else deploying(pace="full", **options)
    while game.match.live and game.stage.turn <= turns[-1]:
        for user in (ANN, BOB):
            reader = game.reader(user)
            if reader.view.own_fleet and game.stage.turn in turns and (reader.is_asked or user == ANN):
                for name, message in every_page(reader, most_units):
                    yield f"{scenario} {game.stage} {reader.view.viewer} {name}", message
            if game.stage.window == "plot" and reader.view.own_fleet:
                finger = Finger.at(game, reader.view.own_fleet[0].id, user=user)
                for label in {"Brake", "−1"}.intersection(finger.labels):
                    yield f"{scenario} {game.stage} tapped", finger.tap(label).message
                game.send(user, "all close on nearest")
                finger = from_the_prompt(game, user)
                if "Launch" in finger.labels and " mu" in str(finger.tap("Launch").labels):
                    yield f"{scenario} {game.stage} strike", finger.tap(" mu").message
        game.ready()


@pytest.mark.parametrize("scenario", runs(["skirmish"], [*stock_scenarios(), "twelve"]))
def test_every_page_fits_a_phone(scenario):
    for name, message in pages_of(scenario, runs([1], [1, 4]), runs(2, 4)):
        assert fitting.page_height(message.text, message.rows) <= fitting.SCREEN, name
        assert message.picture.height >= 480


def test_a_menu_whose_choice_has_changed_is_new_to_the_client_though_the_text_is_the_same(living):
    _, finger = living
    before = finger.tap("Power").message
    after = finger.choose("Move", "Move 8").message
    views = (new_message(Post(before.text, one.rows, [], False, (), panel=True))["view"] for one in (before, after))
    old, new = ({item.id for item in view.walk_children() if hasattr(item, "options")} for view in views)
    assert len(old) == 4 and not old & new
