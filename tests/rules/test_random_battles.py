import random
from collections import Counter
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.display.maps.scene import scene_of
from bot.display.message import MapPicture
from bot.display.text import briefing, echo
from bot.display.text.dice import dice_lines
from bot.display.text.lines import texts
from bot.display.text.reasons import worded
from bot.display.text.story import story
from bot.display.text.words import marked
from rules.battle import Battle
from rules.designs.catalogue import CATALOGUE
from rules.features.bioships.facts import DronesGrown
from rules.features.boarding.facts import BoardingFact
from rules.features.jump.facts import JumpFact
from rules.features.mines.facts import MineFact
from rules.features.ramming.facts import RamFact
from rules.orders.sheet import as_text
from rules.referee.record import make_record, read_record, seal
from rules.verify import verify
from rules.views.facts import Attack, DecoyLaunched, Destroyed, Retracked
from rules.views.listing import Fact
from tests.rules.chaos import (
    FITTINGS,
    LATER,
    ORGANS,
    WORDS,
    random_orders,
    random_setup,
    random_standing_orders,
    rules_for,
    with_later_systems,
    with_objectives,
)
from tests.thoroughness import THOROUGH, runs

MISSIONS = (200, 201, 202)


def check_invariants(before, after, facts):
    was = {fact.ship: fact.was for fact in facts if isinstance(fact, Retracked)}
    launched = {fact.decoy for fact in facts if isinstance(fact, DecoyLaunched)}
    for key, ship in after.ships.items():
        old = ship if key in launched else before.ships[was.get(key, key)]
        assert old.damage <= ship.damage <= ship.design.boxes
        assert all(0 <= now <= then for now, then in zip(ship.armour, old.armour, strict=True))
        assert all(0 <= shots <= old.stores.shots[name] for name, shots in ship.stores.shots.items())
        assert ship.hull or ship.status == "destroyed"
        assert old.status in ("active", "due") or ship.status != "active"
        assert ship.velocity >= 0 and 1 <= ship.heading <= 12 and (ship.stores.decoy_cef or 0) >= 0
        assert all(
            ship.wrecked.count(name) <= ship.down.count(name) <= 1 + (name == "drive")
            for name in ship.down + ship.wrecked
        )
        assert all(box > ship.damage for box in ship.crew) or ship.decoy
        assert not ship.on_table or after.field.holds(ship.at)
        assert sum(after.credit.get(key, {}).values()) <= ship.damage + 1e-9
    grown = {fact.group[-1] for fact in facts if isinstance(fact, DronesGrown)}
    for key, group in after.groups.items():
        if group.drones and key[-1] in grown:
            continue
        assert 0 <= group.fighters <= before.groups[
            was.get(key[:-1], key[:-1]) + key[-1]
        ].fighters and 0 <= group.cef <= group.full_cef(after.field.rules)
        assert group.fighters or not group.flying
        assert all(key in after.groups[enemy].engaged and after.groups[enemy].flying for enemy in group.engaged)
    for name, side in after.sides.items():
        assert set(before.sides[name].identified) <= {was.get(key, key) for key in side.identified}


def check_report(view, facts):
    """Whoever is hurt, and whoever fired, is named."""
    told, dice = "\n".join(texts(story(view, facts))).lower(), "\n".join(dice_lines(view, facts)).lower()
    for fact in facts:
        if isinstance(fact, Attack):
            assert marked(view, fact.target).lower() in told and marked(view, fact.target).lower() in dice, (fact, told)
            assert fact.source not in view.names or marked(view, fact.source).lower() in dice, (fact, dice)
        elif isinstance(fact, Destroyed):
            assert "destroy" in told


def fight(seed):
    rng, helm = random.Random(seed), random.Random(seed)
    setup = random_setup(rng, apart=seed % 4 == 0, vector=seed % 5 == 1, rules=rules_for(seed - seed // 4))
    secret = rng.randbytes(32)
    setup = with_objectives(setup) if seed in MISSIONS else setup
    setup = with_later_systems(setup, rng) if seed % 7 == 3 else setup
    battle, step = Battle.begin(setup, secret)
    battle.paces = dict.fromkeys(battle.state.sides, ("half", "turn", "full")[seed % 3])
    history = [step.resolution]
    while not battle.state.result:
        for side in battle.state.fighting:
            view = battle.view(side)
            courses = random_standing_orders(helm, view) if seed % 2 else ""
            written = battle.write(side, f"{random_orders(rng, view)}\n{courses}")
            lines = echo.echo_lines(view, written)
            # Units may share a line, but no two orders of one unit do.
            given = Counter((type(order), order.unit) for order in {line.order for line in written.accepted})
            to_tell = {(kind, place) for (kind, _), number in given.items() for place in range(number)}
            assert all(lines) and len(lines) >= len(to_tell) + len(written.refused)
            assert (
                briefing.standing_lines(view, written.sheet) + briefing.guidance(view, written.sheet) or not view.fleet
            )
            scene_of(MapPicture("", view, written.sheet))
            if rng.random() < 0.2:
                again = battle.write(side, as_text(view, written.sheet), whole=True)
                # Only an early order, naming a ship that has gone since, cannot be read back.
                assert all(
                    worded(one.reason).startswith(("nothing in your picture", "you have no ship"))
                    for one in again.refused
                ), again.refused
        before = battle.state
        step = battle.concede(rng.choice(before.fighting)) if rng.random() < 0.01 else battle.resolve()
        history.append(step.resolution)
        check_invariants(before, battle.state, [event.fact for event in step.resolution.events])
        for viewer in (*battle.state.sides, "public"):
            check_report(battle.view(viewer), step.facts(viewer))
        battle = msgspec.json.decode(msgspec.json.encode(battle), type=Battle)
    winners = [side for side, place in battle.places().items() if place == 1]
    assert winners == [battle.state.result.winner] or (len(winners) > 1 and not battle.state.result.winner)
    assert verify(read_record(msgspec.json.encode(make_record(secret, seal(setup), history)).decode())).faults == []
    return {type(event.fact) for resolution in history for event in resolution.events}


def test_the_fleets_use_every_system():
    kinds = {entry.removeprefix("2x ").split()[0].split("-")[0] for entry in (*FITTINGS, *ORGANS, *LATER)}
    assert {"fc", "generator", "drivenode", *kinds} == set(CATALOGUE)


@pytest.mark.parametrize("seed", [*range(12), MISSIONS[0]])
def test_a_random_battle_breaks_no_invariant_and_verifies(seed):
    assert fight(seed)


@pytest.mark.skipif(not THOROUGH, reason="set THOROUGH=1")
def test_many_do_so_and_produce_every_kind_of_fact():
    happened = set().union(*map(fight, (*range(40), 68, 91, 101, 155, *MISSIONS)))
    # Ships seldom come close enough for these, so `test_close_action` produces them all.
    assert set(get_args(Fact)) - set(get_args(MineFact | RamFact | BoardingFact | JumpFact)) - happened == set()


@settings(max_examples=runs(80, 300))
@given(st.lists(st.one_of(st.sampled_from([*WORDS, "red 0", "\n", ";"]), st.text(max_size=6)), max_size=8))
def test_any_text_is_either_taken_or_refused_with_a_reason(words):
    battle, _ = Battle.begin(random_setup(random.Random(1)), b"seed")
    written = battle.write("red", "red 1 " + " ".join(words))
    assert written.accepted or written.refused
    assert all(worded(refusal.reason) for refusal in written.refused)
