"""Reports give each deed to what did it."""

import random
import re
from collections import Counter

import pytest

from bot.display.text import scores
from bot.display.text.credit import of_kind, owner, with_origins
from bot.display.text.lines import texts
from bot.display.text.markup import plain
from bot.display.text.story import story
from bot.display.text.words import marked
from rules.battle import Battle
from rules.features.bioships.facts import LeechFed
from rules.features.fighters import referee
from rules.views.facts import Damaged, Defended, Destroyed, Losses
from tests.bot.prose import unmarked
from tests.rules.chaos import random_orders, random_setup
from tests.rules.referee.test_objectives import EXIT, WATCHER, mission, runner
from tests.rules.table import play, ship

STRIKE = {"1.plot": "R1 launch; R1a attack B1"}


def told(game, viewer="public", steps=slice(None)):
    facts = [fact for step in game.steps[steps] for fact in step.facts(viewer)]
    return unmarked(plain("\n".join(texts(story(game.battle.view(viewer), facts)))))


def escorted(*weapons):
    return ship("B1", "fc", "pds", at=(0, 14)), ship("B2", "fc", "adfc", "pds", at=(3, 14)), ship("R1", "fc", *weapons)


@pytest.mark.parametrize(("faces", "killer"), [([4, 1], "B1"), ([1, 4], "B2")])
def test_fighters_fall_to_the_gun_that_scored_and_not_the_last_that_rolled(faces, killer):
    game = play(*escorted("bay standard"), orders=STRIKE, dice={"pd": faces}, until="1.fire1")
    guns = {"B1": "point defence", "B2": "B2's point defence"}[killer]
    assert f"Six fighters from R1 miss B1; {guns} kills 1 fighter." in told(game)


def test_a_salvo_is_shot_down_by_the_friend_that_stopped_it():
    game = play(*escorted("smr FP F FS"), orders={"1.plot": "R1 salvo at 0,14"}, dice={"pd": [1, 4]}, until="1.fire1")
    assert "R1's salvo is shot down by B2's point defence." in told(game)


def test_a_missile_is_its_ships_in_a_later_half_turn_too():
    ships = ship("R1", "fc", "missile", name="Flint"), ship("B1", at=(0, 34))
    game = play(*ships, orders={"1.plot": "R1 missile B1"}, dice={"damage": 3}, until="1.fire2")
    for viewer in ("red", "blue", "public"):
        assert "Flint's missile hits B1 for 6" in told(game, viewer, slice(-1, None))


def test_a_dogfight_with_no_loss_is_still_told():
    ships = ship("R1", "fc", "bay standard"), ship("B1", "fc", "bay standard", at=(0, 14))
    orders = {"1.plot": "R1 launch; R1a move 0,7; B1 launch; B1a move 0,8", "1.adjust": "R1a intercept B1a"}
    assert told(play(*ships, orders=orders, until="1.fire2"), steps=slice(-1, None)).endswith("and lose nobody.")


def test_a_ship_that_is_grazed_and_then_hits_a_rock_is_not_said_to_be_shot_down():
    ships = ship("R1", "fc", "beam-1", at=(55, 45)), ship("B1", "fc", at=(50, 52), velocity=12)
    rock = [{"at": [50, 42], "radius": 2}]
    game = play(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 4}, asteroid=rock, until="1.adjust")
    assert told(game).splitlines()[:2] == ["R1's beam hits B1 for 1.", "B1 flies into an asteroid, and is destroyed."]


def test_dust_keeps_its_own_share_of_a_ships_damage():
    ships = ship("R1", "fc", "beam-1", at=(55, 45)), ship("B1", "fc", at=(50, 52), velocity=14)
    dust = [{"at": [50, 51], "radius": 2}]
    game = play(*ships, orders={"1.fire1": "R1 fire B1"}, dice={"beam": 4}, cloud=dust, until="1.fire1")
    assert "B1 takes 2 from speeding through dust (dealing 1) and R1's beam (1)." in told(game)


def test_a_collision_is_neither_ships_weapon():
    ships = ship("R1", "fc", hull=2, thrust=6), ship("B1", at=(0, 1))
    game = play(*ships, orders={"1.plot": "R1 ram B1"}, dice={"nerve": 6}, until="1.fire1")
    assert "B1 takes 4 from the collision with R1." in told(game)
    assert "R1 is destroyed by the collision with B1." in told(game)


def test_a_ship_that_leeches_finish_is_not_lost_in_silence():
    view = play(ship("R1", "fc"), ship("B1", "fc", at=(0, 9)), until="1.plot").battle.view()
    facts = [LeechFed("B1", 2), Damaged("B1", 0, 2, 0, 32), Destroyed("B1", "blue", (0, 9))]
    assert [plain(line.text) for line in story(view, facts)] == ["🟦 B1 is destroyed by leeches."]


def test_a_mission_that_can_no_longer_be_done_says_so():
    game = mission(runner(heading=12, at=(50, 98)), ship("R2", at=(50, 50)), WATCHER, objective=[EXIT])
    assert "off the east edge (failed)" in scores.reminder(game.battle.view("red"))[-1].text


def check_damage(view, facts, lines):
    """Every point that a known ship took is told once, and the shares of a line add up to its total."""
    taken = Counter()
    for fact in (fact for fact in facts if isinstance(fact, Damaged)):
        taken[fact.ship] += fact.armour + fact.hull
    for key, damage in (+taken).items():
        [line] = [one for one in lines if any(isinstance(fact, Damaged) and fact.ship == key for fact in one.facts)]
        text = plain(line.text)
        dead = any(isinstance(fact, Damaged) and fact.ship == key and not fact.left for fact in facts)
        assert marked(view, key).lower() in text.lower() and ("destroy" in text) == dead, text
        totals = [int(total) for total in re.findall(r" (?:takes|for|with) (\d+)", text)]
        if shares := re.findall(r"\((?:dealing )?(\d+)\)", text):
            totals.append(sum(map(int, shares)))
        assert dead or set(totals) == {damage}, text
        assert not re.search(r"\b(Red|Blue|Green)('s| hits| misses)", text)


def check_losses(view, facts, lines, dogfight_killers):
    """Each is told once, and put down only to those who scored on that carrier's groups."""
    view = with_origins(view, facts)
    scorers = {(fact.threat, fact.defender) for fact in facts if isinstance(fact, Defended) and fact.kills}
    assert sorted(map(id, of_kind(facts, Losses))) == sorted(
        id(one) for line in lines for one in of_kind(line.facts, Losses)
    )
    for line in lines:
        if groups := {loss.group for loss in of_kind(line.facts, Losses)}:
            by = re.split(" to |; ", line.text, maxsplit=1)[1]
            killers = {owner(view, killer) for group, killer in scorers | dogfight_killers if group in groups}
            for name in {marked(view, key) for key in view.names} - killers:
                assert f"{name}'s point defence" not in by and f"{name}'s fighters" not in by, line.text
            assert "plasma burst" not in by or any(one.kind == "plasma" for one in view.origins.values())


@pytest.mark.parametrize("seed", range(1, 6))
def test_in_random_battles_every_reader_is_told_what_really_did_the_damage(seed, monkeypatch):
    shoot, killers = referee._shoot, set()

    def watched(ref, group, *more):
        kills = shoot(ref, group, *more)
        killers.update((enemy, group.id) for enemy, number in kills.items() if number)
        return kills

    monkeypatch.setattr(referee, "_shoot", watched)
    rng = random.Random(seed)
    battle, _ = Battle.begin(random_setup(rng), rng.randbytes(32))
    while not battle.state.result:
        for side in battle.state.fighting:
            battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        killers.clear()
        step = battle.resolve()
        for viewer in (*battle.state.sides, "public"):
            view, facts = battle.view(viewer), step.facts(viewer)
            lines = story(view, facts)
            check_damage(view, facts, lines)
            check_losses(view, facts, lines, killers)
