"""What each reader is told of the score."""

import random
import re

import pytest

from bot.display.text import scores as words
from rules.battle import Battle
from rules.designs.pricing import points
from rules.referee.steps.scoring import running_scores, scores
from rules.views.scores import KnownScore
from tests.rules.chaos import random_orders, random_setup, with_objectives
from tests.rules.referee.test_objectives import EXIT, HOLD, WATCHER, decoy, mission, runner
from tests.rules.table import play, ship


def check_what_is_told(battle):
    """From the words alone: a bare figure is exact, a plus is a floor, and circles alone give a ceiling."""
    truth, were_it_to_end = running_scores(battle.state, "lifted"), scores(battle.state)
    for viewer in (*battle.state.sides, "public"):
        told = " ".join(words.running_score(battle.known_scores(viewer)))
        told = told.replace(" no points", " 0").replace(" no known points", " 0+").replace(" or more", "+")
        for side, true in truth.items():
            figure, plus = re.search(rf"{side.capitalize()} (\d+)(\+?)", told).groups()
            more = re.search(rf"{side.capitalize()} may have up to (\d+)", told)
            assert int(figure) <= round(true) <= round(were_it_to_end[side]), (viewer, told, truth)
            assert plus or int(figure) == round(true), (viewer, told, truth)
            if not battle.known_scores(viewer)[side].doubts:
                assert true <= int(figure) + 0.5 + int(more[1] if more else 0), (viewer, told, truth)


def check_final_items(battle):
    for side, total in battle.state.result.scores.items():
        ours = [one for one in battle.view("lifted").objectives if one.objective.side == side]
        items = [item for one in ours for item in words.objective_items(one, battle.turns_unopposed(side))]
        items += words.spoil_items(battle.spoils(side))
        shown = [int(line.split()[1].rstrip(":").replace("No", "0")) for line in words.item_lines(items, total)]
        assert sum(shown) == int(f"{total:.0f}")
        assert all(whole >= 0 and abs(whole - item.points) < 1 for whole, item in zip(shown, items, strict=True))


@pytest.mark.parametrize("seed", range(6))
def test_the_true_score_lies_within_what_each_reader_is_told_and_the_final_items_add_up(seed):
    rng = random.Random(seed)
    setup = random_setup(rng, apart=seed % 3 == 0)
    battle, _ = Battle.begin(with_objectives(setup) if seed % 2 else setup, rng.randbytes(32))
    while not battle.state.result:
        check_what_is_told(battle)
        for side in battle.state.fighting:
            battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        battle.concede(rng.choice(battle.state.fighting)) if rng.random() < 0.02 else battle.resolve()
    check_final_items(battle)


def test_a_circle_held_by_an_unidentified_contact_is_owned_up_to_and_a_decoy_there_reads_the_same():
    others = ship("R1", at=(90, 90)), WATCHER
    real = mission(*others, ship("R2", at=(55, 50)), objective=[HOLD], until="3.repair").battle
    false = mission(*others, decoy=[decoy("R2", "red", (55, 50))], objective=[HOLD], until="3.repair").battle
    assert real.known_scores("red")["red"].points == 30
    for viewer in ("blue", "public"):
        assert real.known_scores(viewer) == false.known_scores(viewer)
    assert " ".join(words.running_score(real.known_scores("blue"))) == (
        "Known score: Blue no known points, Red no known points. "
        "The score counts only what is certain. Red may have up to 30 more, for holding a circle unseen. "
        "There may be points from unidentified ships and secret objectives."
    )


def test_an_empty_circle_hides_nothing():
    battle = mission(ship("R1", at=(90, 90)), WATCHER, objective=[HOLD], until="3.repair").battle
    assert battle.known_scores("blue")["red"].unsure_holds == 0


def test_a_ship_that_flew_off_is_not_counted_by_those_who_cannot_rule_out_a_secret_exit():
    ships = runner(), ship("R2", at=(80, 60)), ship("B1", "fc", at=(80, 50))
    secret = mission(*ships, objective=[HOLD, EXIT | {"secret": True}])
    without = mission(*ships, objective=[HOLD])
    assert secret.battle.known_scores("blue") == without.battle.known_scores("blue")
    assert secret.battle.known_scores("blue")["blue"] == KnownScore(0, 0, ("left",))
    assert without.battle.known_scores("red")["blue"].points == points(without["R1"].design) / 2
    assert without.battle.known_scores("blue", maybe_secrets=False)["blue"] == (points(without["R1"].design) / 2, 0, ())
    for game in (secret, without):
        check_what_is_told(game.battle)


def test_a_ship_that_is_still_due_or_was_never_seen_to_cloak_adds_no_doubt_of_its_own():
    seen = ship("R1", "fc"), ship("B1", "fc", at=(0, 10))
    assert play(*seen).battle.known_scores("red") == play(*seen, ship("B2", arrives=3)).battle.known_scores("red")
    hidden = ship("B2", "cloak", at=(0, 200), cloaked=3)
    twins = [play(*seen, *more, options=["cloaks"]).battle.known_scores("red") for more in ((), (hidden,))]
    assert twins[0] == twins[1] and twins[0]["red"].doubts == ("cloaked",)


def test_with_every_ship_identified_the_score_is_exact():
    ships = ship("R1", "fc", "beam-1"), ship("B1", "fc", at=(0, 10))
    game = play(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 4})
    check_what_is_told(game.battle)
    assert (
        "+" not in " ".join(words.running_score(game.battle.known_scores()))
        and game.battle.known_scores()["red"].points
    )
