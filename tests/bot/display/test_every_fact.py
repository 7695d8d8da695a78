"""Every kind of fact is put into sound words, whether it counts none, one or two, and befalls one ship or two."""

from itertools import product
from typing import Literal, get_args, get_origin

import msgspec
import pytest
from msgspec.structs import replace

from bot.display.text.dice import dice_lines
from bot.display.text.digest import digest
from bot.display.text.lines import texts
from bot.display.text.relevance import story_for_player
from bot.display.text.story import story
from rules.features.boarding.facts import Boarded
from rules.features.fronts.facts import FrontSwept, GroupSwept
from rules.features.ramming.facts import COLLISION
from rules.pieces.battlefield import Result
from rules.pieces.feature_pieces import Front, Pools
from rules.views import facts as f
from rules.views.fact import Origin
from rules.views.listing import Fact
from tests.bot.prose import bare_ids, faults
from tests.rules.table import play, ship

AT, THERE = (1.0, 2.0), (5.0, 2.0)
COUNTS = "damage armour hull left killed total kills scored biomass power_left thrust"
NEVER_NONE = "boxes lost locked charge parties"
NAMES = {"R1": "Lantern", "R2": "Flint", "B1": "Corsair"}
SYSTEMS = ("fc1", "beam1")


@pytest.fixture(scope="module")
def view():
    armed = ("2x fc", "beam-2 all", "bay standard")
    ships = (ship(key, *armed, name=name, at=(9 * place, 0)) for place, (key, name) in enumerate(NAMES.items()))
    pieces = {"a": "standard", "01": "salvo", "02": "mine"}
    origins = {key + piece: Origin(key, kind) for key in NAMES for piece, kind in pieces.items()}
    return replace(play(*ships, until="1.plot").battle.view("red"), origins=origins)


def choices(kind, field, number, ours):
    """The values to try for a field, by its name or else its type."""
    faces = (5, 6)[: number or 1]
    by_name = {
        "ship source defender": [ours],
        "target firer": ["B1"],
        "was decoy": ["R77"],
        "side viewer": ["red"],
        "by": ["blue"],
        "group": [f"{ours}a"],
        "enemy threat": ["B1a"],
        "enemies": [("B1a",)],
        "marker": [f"{ours}01"],
        "piece": [f"{ours}a" if number else f"{ours}01"],
        "mine": [f"{ours}02"],
        "kind": ["standard" if number else "salvo"]
        if kind is f.Launched
        else ["salvo" if "marker" in kind.__struct_fields__ else "wave"],
        "weapon": ["pds"] if kind is f.Defended else ["beam-2", "salvo", "emp missile"],
        "system": ["bridge", "life", "power", "comms"]
        if kind in (f.CoreHit, f.EmergencyRepair)
        else ["bridge", "life", "power"]
        if kind is f.CoreEffect
        else ["beam1"],
        "generator leech": ["fc1"],
        "systems": [SYSTEMS[:number]],
        "caught": [("B1", "R2")[:number]],
        "failed": [tuple((system, 12) for system in SYSTEMS[:number])],
        "cause": ["life", "power"] if kind is f.Hulked else ["emp", "needle", "strain"],
        "rows": [(1, 2)[: number or 1]],
        "to order": [("blue",)],
        "scores": [(("red", number), ("blue", 1))],
        "size": ["escort"],
        "at start": [AT],
        "end": [THERE],
        "casualty attack defence": [faces],
        "dice": [faces if field.type == tuple[int, ...] else tuple((face,) for face in faces)],
        "die nerve": [1, 2, 6],
        "fails_on needs bearing ready_from": [2],
        "modifier scatter": [min(number, 1)],
        "expected": [1.5],
        "marks": [()],
        "seemed": ["destroyer"],
        "result": [Result("red", "points", {}), Result(None, "points", {})],
        "pools": [Pools(number, 1)],
        "front": [Front(ours, "red", "wave", AT, 12)],
        COUNTS: [number],
        NEVER_NONE: [number or 1],
    }
    if field.type is bool:
        return [False, True]
    if get_origin(field.type) is Literal:
        return get_args(field.type)
    [values] = [values for names, values in by_name.items() if field.name in names.split()]
    return [*values, None] if type(None) in get_args(field.type) else values


def examples(kind, number, ours):
    values = (choices(kind, field, number, ours) for field in msgspec.structs.fields(kind))
    facts = (kind(*chosen) for chosen in product(*values))
    return [replace(fact, ship=f"{ours}9") if is_of_a_nameless_contact(fact) else fact for fact in facts]


def is_of_a_nameless_contact(fact):
    return isinstance(fact, f.LookChanged) or (isinstance(fact, f.Identified) and fact.decoy)


def with_its_cause(fact):
    """Some facts are told only in the line of another."""
    if isinstance(fact, f.Damaged | f.Threshold):
        return [f.Attack("B1", "blue", "beam-2", fact.ship, AT, THERE, ((6,),), 2), fact]
    if isinstance(fact, f.CoreEffect | f.EmergencyRepair):
        return [f.CoreHit(fact.ship, fact.system, 12), fact]
    if isinstance(fact, GroupSwept):
        return [FrontSwept(Front("B1", "blue", "wave", AT, 12), (), False), fact]
    return [fact]


@pytest.mark.parametrize("kind", get_args(Fact), ids=lambda kind: kind.__name__)
def test_its_words_are_sound(view, kind):
    found = []
    for number in (0, 1, 2):
        for one, other in zip(examples(kind, number, "R1"), examples(kind, number, "R2"), strict=True):
            for facts in (with_its_cause(one), with_its_cause(one) + with_its_cause(other)):
                told = "\n".join(texts([*story(view, facts), *digest(view, facts)]))
                found += faults(told) + bare_ids(told, view, of_groups=False)
                found += faults("\n".join(dice_lines(view, facts)))
    assert not found, "\n".join(sorted(set(found)))


def test_a_capture_comes_before_the_hits_on_its_prize(view):
    hit = f.Attack("R1", "red", "beam-2", "B1", AT, THERE, ((6,),), 2)
    assert "captures it" in story(view, [hit, Boarded(ship="R2", target="B1", captured=True)])[0].text


def test_nothing_is_said_of_the_bridge_of_a_ship_that_is_gone(view):
    assert texts(story(view, [f.BridgeRecovered("R1"), f.Destroyed("R1", "red", AT)])) == [
        "**🟥 Lantern is destroyed.**"
    ]


def test_a_like_system_that_is_not_mended_is_another(view):
    [line] = story(view, [f.Mended("R1", "fc1", 6), f.RepairFailed("R1", "fc2", 1, 1)])
    assert line.text == "🟥 Lantern mends a fire control, but fails to mend another."


def test_overkill_by_a_ram_is_given_no_figure(view):
    ram = f.Attack("B1", "blue", COLLISION, "R1", AT, THERE, ((6,),), 213)
    beam = replace(ram, weapon="beam-2", damage=2)
    [line] = story(view, [ram, beam, f.Damaged("R1", 0, 7, 0, 20)])
    assert "is destroyed" in line.text and "213" not in line.text


def test_a_strike_in_brief_keeps_what_it_cost_its_owner(view):
    shot = f.Defended("B1", "pds", "R1a", ((6,),), 2)
    strike = f.Attack("R1a", "red", "fighters", "B1", AT, THERE, ((6,),) * 4, 8)
    [line] = story_for_player(view, [shot, f.Losses("R1a", 2, 4), strike])
    assert line.brief.endswith("You lose 2 fighters.")
