"""W1."""

import msgspec
import pytest

from bot.display.maps.draw import draw
from bot.display.message import MapPicture
from bot.display.text import scores
from bot.display.text.lines import texts
from bot.display.text.markup import plain
from bot.display.text.outlook import if_ready
from bot.display.text.perils import hazard_lines
from bot.display.text.story import story
from rules.advice.safety import rescue
from rules.battle import Battle
from rules.captain.commanders import captain
from rules.designs.pricing import points
from rules.files.stock import stock_scenario
from rules.referee.record import make_record, read_record, seal
from rules.referee.steps.scoring import running_scores
from rules.self_play import play as self_play
from rules.verify import verify
from rules.views.facts import GotThrough
from tests.rules.table import play, ship

TABLE = [100, 100]
EXIT = {"side": "red", "kind": "exit", "ships": ["R1"], "edge": "east", "points": 500}
HOLD = {"side": "red", "kind": "hold", "at": [50, 50], "radius": 10, "points": 10}
WATCHER = ship("B1", at=(5, 5))


def mission(*ships, objective, until="1.repair", **more):
    return play(*ships, objective=objective, table=TABLE, until=until, **more)


def runner(*systems, at=(98, 50), heading=3, velocity=8, **more):
    return ship("R1", *systems, at=at, heading=heading, velocity=velocity, **more)


def decoy(track, side, at):
    return {"id": track, "side": side, "signature": 50, "at": at, "heading": 12 if side == "red" else 6}


def told(game, viewer):
    facts = [fact for step in game.steps for fact in step.facts(viewer)]
    return plain("\n".join(texts(story(game.battle.view(viewer), facts))))


def test_a_ship_that_gets_through_costs_only_the_damage_done_to_it_and_its_side_is_not_called_beaten():
    game = mission(
        runner(at=(94, 50)),
        ship("B1", "fc", "beam-1", at=(95, 55)),
        objective=[EXIT],
        orders={"1.fire1": "B1 fire R1"},
        dice={"beam": 4},
    )
    assert game.state.result.winner == "red"
    assert game.state.result.scores == {"red": 500, "blue": pytest.approx(points(game["R1"].design) / 32)}
    for viewer in ("red", "blue", "public"):
        assert "R1 gets through" in told(game, viewer) and "beaten" not in told(game, viewer)


@pytest.mark.parametrize(("at", "scores"), [((99.5, 98), True), ((99, 99.5), False)])
def test_near_a_corner_the_edge_crossed_first_counts(at, scores):
    game = mission(runner(at=at, heading=1, velocity=12), WATCHER, objective=[EXIT])
    assert game.state.result.scores["red"] == 500 * scores


def test_jumping_out_is_not_an_exit():
    game = mission(runner("ftl", velocity=0), WATCHER, objective=[EXIT], orders={"1.plot": "R1 jump"}, until="2.repair")
    assert game["R1"].status == "departed" and game.state.result.scores["red"] == 0


def test_a_hulk_counts_as_destroyed_and_a_name_covers_every_ship_that_has_it():
    mules = [ship(track, at=(5, y), name="Mule") for track, y in (("B1", 5), ("B2", 15), ("B3", 25))]
    wanted = [
        {"side": "red", "kind": "destroy", "ships": ["mule"], "points": 7},
        {"side": "blue", "kind": "survive", "ships": ["Mule"], "points": 3},
    ]
    game = mission(ship("R1"), *mules, objective=wanted, turns=1, orders={"1.plot": "B1 strike; B2 strike"})
    assert [one.points for one in game.battle.view("lifted").objectives] == [14, 3]


@pytest.mark.parametrize(
    ("ships", "decoys", "score"),
    [
        ([ship("R1", at=(50, 60)), WATCHER], [], 10),
        ([ship("R1", at=(50, 60.1)), WATCHER], [decoy("R2", "red", (50, 50))], 0),
        ([ship("R1", "cloak", at=(50, 50), cloaked=3), WATCHER], [], 0),
        ([ship("R1", at=(50, 50)), ship("B1", at=(55, 50))], [], 0),
        ([ship("R1", at=(50, 50)), ship("B1", "cloak", at=(55, 50), cloaked=3)], [decoy("B2", "blue", (45, 50))], 10),
        ([ship("R1", at=(50, 50)), ship("B1", at=(55, 50), arrives=2)], [], 10),
    ],
)
def test_only_active_uncloaked_ships_hold_or_contest_a_circle(ships, decoys, score):
    assert mission(*ships, decoy=decoys, objective=[HOLD]).battle.view("lifted").objectives[0].points == score


def test_the_last_side_left_holds_for_the_turns_that_remain_but_need_not_win():
    game = mission(runner(), WATCHER, objective=[EXIT, HOLD | {"side": "blue"}], turns=5)
    assert (game.state.result.winner, game.state.result.scores) == ("red", {"red": 500, "blue": 40})


def test_a_side_that_concedes_cannot_win_and_the_turn_in_hand_remains_to_be_held():
    game = mission(runner(), ship("R2", at=(9, 90)), WATCHER, objective=[EXIT, HOLD | {"side": "blue"}], turns=5)
    game.battle.concede("red")
    assert game.battle.state.result.winner == "blue"
    assert [one.points for one in game.battle.view("lifted").objectives] == [500, 40]


def test_those_left_cannot_agree_away_the_win_of_a_side_that_has_gone():
    game = mission(runner(), WATCHER, ship("G1", at=(5, 95)), objective=[EXIT])
    game.battle.stop("agreed")
    assert game.battle.state.result.winner == "red"


def seen_by(game, viewer):
    view = game.battle.view(viewer)
    facts = [fact for step in game.steps for fact in step.facts(viewer)]
    return view, facts, running_scores(game.battle.state), scores.reminder(view), draw(MapPicture("", view))


@pytest.mark.parametrize(("side", "viewers"), [("red", ["blue", "public"]), ("blue", ["red", "public"])])
def test_no_score_tells_a_decoy_in_the_circle_from_a_ship(side, viewers):
    track = f"{side[0].upper()}2"
    others = (ship("R1", at=(50, 50) if side == "blue" else (90, 90)), WATCHER)
    real = mission(*others, ship(track, at=(55, 50)), objective=[HOLD])
    false = mission(*others, decoy=[decoy(track, side, (55, 50))], objective=[HOLD])
    assert real.battle.view("lifted").objectives != false.battle.view("lifted").objectives
    for viewer in viewers:
        assert seen_by(real, viewer) == seen_by(false, viewer)


def test_a_hold_shows_to_whoever_has_identified_all_in_the_circle():
    def shown(blue):
        game = mission(ship("R1", at=(50, 50)), blue, objective=[HOLD])
        return game.battle.view("red").own_objectives[0].points, running_scores(game.battle.state)["red"]

    assert [shown(WATCHER), shown(ship("B1", "fc", at=(50, 80)))] == [(10, 0), (10, 10)]


def test_secret_objectives_change_nothing_that_others_see_even_as_they_score():
    secrets = [EXIT, HOLD, {"side": "red", "kind": "identify", "ships": ["B1"], "points": 9}]
    ships = runner(), ship("R2", "fc", at=(50, 50)), ship("B1", "fc", at=(75, 50))
    public = HOLD | {"side": "blue"}
    without = mission(*ships, objective=[public])
    secret = mission(*ships, objective=[*(one | {"secret": True} for one in secrets), public])
    assert [one.points for one in secret.battle.view("red").own_objectives] == [500, 10, 9]
    for viewer in ("blue", "public"):
        assert seen_by(secret, viewer) == seen_by(without, viewer)


@pytest.mark.parametrize("kind", ["exit", "destroy"])
def test_nothing_tells_which_unidentified_contact_an_objective_names(kind):
    wanted = EXIT if kind == "exit" else {"side": "blue", "kind": "destroy", "points": 9}
    gun = ship("B1", "fc", "3x beam-4 F", at=(98, 95))
    games = [
        mission(
            runner(name=first, hull=1, velocity=8 * (kind == "exit")),
            ship("R2", at=(9, 9), name=second),
            gun,
            objective=[wanted | {"ships": ["Prize"]}],
            orders={"1.fire1": "B1 fire R1"} if kind == "destroy" else {},
            dice={"beam": 4},
        )
        for first, second in (("Prize", "Bait"), ("Bait", "Prize"))
    ]
    assert [game.battle.view("lifted").objectives[0].times for game in games] == [1, 0]
    for viewer in ("blue", "public"):
        assert seen_by(games[0], viewer) == seen_by(games[1], viewer)


def test_an_identified_ship_that_gets_through_under_its_cloak_is_not_seen_to():
    ships = runner("cloak"), ship("R2", at=(9, 9)), ship("B1", "fc", at=(90, 50))
    game = mission(*ships, objective=[EXIT], orders={"1.plot": "R1 cloak 2"})
    assert game.facts(GotThrough, "red") and not game.facts(GotThrough, "blue")
    assert game.battle.view("blue").objectives[0].times == running_scores(game.battle.state)["red"] == 0


def test_a_third_side_does_not_learn_who_has_identified_whom():
    wanted = [{"side": "red", "kind": "identify", "ships": ["B1"], "points": 9}]
    ships = ship("R1", "fc", at=(5, 30)), WATCHER, ship("G1", at=(90, 90))
    game = mission(*ships, objective=wanted)
    assert [game.battle.view(v).objectives[0].points for v in ("red", "blue", "green", "public")] == [9, 9, 0, 0]


@pytest.mark.parametrize("x", [60, 90, 98])
@pytest.mark.parametrize(("edge", "left_alone"), [("east", True), ("west", False)])
def test_a_ship_bound_for_its_exit_is_neither_warned_nor_rescued(x, edge, left_alone):
    fast = runner(at=(x, 50), velocity={60: 25, 90: 11, 98: 4}[x])
    view = mission(fast, WATCHER, objective=[EXIT | {"edge": edge}], until="deploy").battle.view("red")
    assert (not rescue(view, view.ships["R1"])) == left_alone
    assert (list(hazard_lines(view, {})) == []) == left_alone


def test_an_escort_is_still_warned_off_the_convoys_edge():
    escort = ship("R2", at=(98, 60), heading=3, velocity=8)
    view = mission(runner(), escort, WATCHER, objective=[EXIT], until="deploy").battle.view("red")
    assert [warning[:4] for warning in hazard_lines(view, {})] == ["**R2"]
    assert "gets through" in if_ready(view, {}, "R1")[0].text


def park(view, secret):
    return "\n".join(f"{one.id} -{min(one.thrust, one.velocity)}" for one in view.fleet if view.window == "plot")


@pytest.mark.parametrize("wanted", [EXIT, HOLD])
@pytest.mark.parametrize("options", [[], ["vector"]])
def test_the_captain_steers_for_its_objective_and_beats_a_parked_enemy(wanted, options):
    start = runner(at=(30, 85), heading=9, velocity=2)
    game = mission(start, ship("B1", at=(80, 5)), objective=[wanted], turns=12, until="deploy", options=options)
    assert sum(refused for _, refused in self_play(game.battle, {"red": captain, "blue": park})) == 0
    assert game.battle.view("red").objectives[0].times and game.battle.state.result.winner == "red"


def test_the_record_of_a_mission_verifies():
    setup = stock_scenario("melee").for_sides(["red", "blue"])
    battle, first = Battle.begin(setup, b"seed")
    history = [first.resolution, *(step.resolution for step, _ in self_play(battle, {"blue": park}))]
    verdict = verify(read_record(msgspec.json.encode(make_record(b"seed", seal(setup), history)).decode()))
    assert (verdict.faults, verdict.result) == ([], battle.state.result)
    assert battle.view("red").own_objectives[0].times
