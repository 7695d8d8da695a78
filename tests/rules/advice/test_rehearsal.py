"""The forecast against the referee, in random battles. Every moving and fire window of red's is compared.

The battles are fought with real dice. Each comparison is made on a copy, in which the forecast's two assumptions
hold: the other sides keep their course and hold their fire, and the dice show what it hopes for.
"""

import random
from collections import Counter
from functools import partial
from itertools import starmap
from typing import get_args
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from bot.display.text.odds import odds_lines
from bot.display.text.outlook import outlook
from rules.advice.forecast import after_moves, forecast
from rules.basics.dice import Dice
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.windows import FIRING, MOVING
from rules.battle import Battle
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.features.fighters.facts import Morale
from rules.features.fronts.model import PHASES
from rules.orders.families.gunnery import Fire
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.fighter_group import Mission
from rules.pieces.ship import Standing, ThisTurn
from rules.views.facts import Attack, CloudLock, DecoyLaunched, Identified, Luck
from rules.views.view import LIFTED, PUBLIC
from tests.rules.chaos import random_orders, random_setup, random_standing_orders, with_objectives
from tests.rules.table import play
from tests.rules.table import ship as a_ship

WITH_COURSES = (3, 9, 10, 21)
HOPED = {"dodge": 6, "cloud": 6, "jump": 2, "minesweep": 3, "damage": 0}


def resolved(battle, **faces):
    """A copy with its window closed, and the step. Initiative, ties and new ids are left to real dice."""

    class Hoped(Dice):
        def roll(self, kind, *path, sides=6):
            if kind in ("initiative", "tie", "track") and "heir" not in path:
                return super().roll(kind, *path, sides=sides)
            return (HOPED | faces).get(kind, 1)

    copy = replace(battle, sheets={side: dict(sheet) for side, sheet in battle.sheets.items()})
    with patch("rules.battle.Dice", Hoped):
        return copy, copy.resolve()


def with_passive_enemies(battle, side):
    state = battle.state.copy()
    for ship in state.ships.values():
        if ship.side != side:
            ship.standing, ship.now, ship.core.fixed = Standing(auto_defend=False), ThisTurn(), None
            ship.stance = ship.stance if ship.stance == "jump" else None
    for group in state.flying:
        if group.side != side:
            group.mission, group.riding, group.cef = Mission("move", at=group.at), None, 1
    for marker in state.ordnance.values():
        if marker.side != side:
            marker.quarry = ""
    passive = replace(battle, state=state, sheets={side: battle.sheet(side)})
    assert passive.view(side) == battle.view(side), "only secrets may be arranged"
    return passive


def identify_all(state, _rng):
    """For red, whose own disguises stay."""
    state.sides["red"].identified = [key for key, ship in state.ships.items() if ship.side != "red"]


def hide_some(state, rng):
    """From red. Not one whose stealth, wreckage or poor dodge would change what happens before it is identified."""
    for side in state.sides.values():
        side.identified = [key for key, ship in state.ships.items() if ship.side != side.name]
    for ship in state.ships.values():
        has_launched = any(group.carrier == ship.id for group in state.flying)
        plain = ship.status == "active" and not ship.stealth and ship.velocity <= 6 and not has_launched
        if ship.side != "red" and plain and rng.random() < 0.7:
            state.sides["red"].identified.remove(ship.id)


def positions(seed, arrange, rules):
    """Red's view, its sheet, and the battle with red's enemies passive."""
    rng, helm = random.Random(seed), random.Random(seed)
    setup = random_setup(rng, vector=seed % 4 == 1, rules=rules)
    battle, _ = Battle.begin(with_objectives(setup) if seed % 5 == 2 else setup, rng.randbytes(32))
    battle.paces = dict.fromkeys(battle.state.sides, ("half", "turn", "full")[seed % 3])
    while not battle.state.result and "red" in battle.state.fighting:
        arrange(battle.state, rng)
        for side in battle.state.fighting:
            battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        if seed in WITH_COURSES:
            battle.write("red", random_standing_orders(helm, battle.view("red")))
        if battle.state.window in (*MOVING, *FIRING):
            own = [key for key, ship in battle.state.ships.items() if ship.side == "red"]
            commanded = tuple(own[::2]) if seed % 2 else None
            yield battle.view("red", commanded), battle.sheet("red"), with_passive_enemies(battle, "red")
        battle.resolve()


def check_the_move(view, sheet, ahead, moved, facts):
    expected, true = after_moves(view, sheet), moved.view("red")
    launched = [[fact.decoy for fact in of_kind(told, DecoyLaunched)] for told in (ahead.facts, facts)]
    ids = dict(zip(*launched, strict=True))
    assert {ids.get(key, key): replace(one, id=ids.get(key, key)) for key, one in expected.ships.items()} == true.ships
    assert expected.groups == true.groups
    assert expected.flights == true.flights
    assert {key: one.at for key, one in expected.contacts.items()} == {k: one.at for k, one in true.contacts.items()}
    assert ahead.unmasked == {fact.ship for fact in of_kind(facts, Identified)}
    assert sorted(mine.at for mine in expected.mines) == sorted(mine.at for mine in true.mines)
    aimed = [
        sorted((one.kind, one.at, [ids.get(key, key) for key in one.attacking]) for one in markers if one.attacking)
        for markers in (expected.markers.values(), true.markers.values())
    ]
    for (kind, at, foreseen), (true_kind, true_at, attacked) in zip(*aimed, strict=True):
        assert (kind, at) == (true_kind, true_at)
        # Of the ships that tie for a salvo, the forecast names them all.
        assert set(attacked) <= set(foreseen) if kind == "salvo" else set(attacked) == set(foreseen)


def of_kind(facts, kind):
    return [fact for fact in facts if isinstance(fact, kind)]


def attacks_by(view, facts):
    """Those of red's ships and groups. A scattergun's stray hit on a friend is no attack."""
    units = {*view.ships, *view.groups}
    made = [fact for fact in of_kind(facts, Attack) if fact.side == "red" and fact.source in units]
    return [fact for fact in made if fact.target in view.contacts or fact.weapon in PHASES]


def ordnance_average(view, attack):
    if attack.weapon == "plasma" and attack.target in view.contacts:
        return len(attack.dice) * sum(range(7 - view.contacts[attack.target].screen)) / 6
    return 3.5 * {"salvo": len(attack.dice), "missile": 2, "needle missile": 1}.get(attack.weapon, 0)


def luck_of(view, step):
    """What the referee counts as average for red's ships and groups."""
    facts = step.facts("lifted")
    ordnance = [fact for fact in of_kind(facts, Attack) if fact.side == "red" and fact.source in view.markers]
    whole = sum(fact.expected for fact in of_kind(facts, Luck) if fact.side == "red")
    return whole - sum(ordnance_average(view, attack) for attack in ordnance)


def check_the_fire(ahead, moved):
    view, (_, step) = moved.view("red"), resolved(moved)
    facts = step.facts("red")
    attacks = Counter((fact.source, fact.target) for fact in attacks_by(view, facts) if fact.dice)
    shaken = {fact.group for fact in of_kind(facts, Morale) if not fact.held}
    blows = [blow for blow in ahead.blows if blow.source in view.ships or blow.source in view.groups]
    on_ships = [blow for blow in blows if blow.target not in view.flights]
    assert Counter((one.source, one.target) for one in on_ships if one.source not in shaken) == attacks
    assert not ahead.silent.keys() & {fact.source for fact in attacks_by(view, facts) if fact.weapon not in PHASES}
    rolled = of_kind(facts, CloudLock | Morale)
    steps = [resolved(moved, cloud=face, morale=face)[1] for face in range(1, 7)] if rolled else [step]
    true_average = sum(luck_of(view, step) for step in steps) / len(steps)
    on_enemies = [blow for blow in blows if blow.target in view.contacts]
    assert sum(blow.average for blow in on_enemies) == pytest.approx(true_average, abs=0.001)
    return facts


def to_the_fire_window(view, sheet, ahead, battle):
    if view.window in FIRING:
        return battle
    moved, step = resolved(battle)
    check_the_move(view, sheet, ahead, moved, step.facts("red"))
    assert [one.text for one in ahead.refused] == [one.text for one in step.refused.get("red", [])]
    return moved


def covered_by(view, sheet, ahead, facts):
    yield from (view.window, view.pace, *view.field.options, "team" if view.commanded else "alone")
    yield "vector" if "vector" in view.field.options else "cinematic"
    yield from (type(order) for order in (*sheet.get(view.window, []), *ahead.orders))
    yield from (type(fact).__name__ for fact in (*ahead.facts, *facts))
    yield from (system.kind for ship in view.fleet for system in ship.design.systems if ship.usable(system))
    yield from (("blow", blow.shot.weapon.kind if blow.shot else blow.weapon) for blow in ahead.blows)
    yield from (("strikes", marker.kind) for marker in ahead.view.markers.values() if marker.attacking)
    yield from (ship.status for ship in ahead.view.ships.values())
    yield from (group.pilots for group in ahead.view.groups.values() if group.id in ahead.attacks)
    yield from ("late fire" for order in of_type(ahead.orders, Fire) if "comms" in view.ships[order.unit].down)


def compare(view, sheet, battle):
    """Returns what that covered."""
    ahead = forecast(view, sheet)
    facts = check_the_fire(ahead, to_the_fire_window(view, sheet, ahead, battle))
    for viewer in (PUBLIC, LIFTED):
        assert not forecast(battle.view(viewer), {}).orders
    return set(covered_by(view, sheet, ahead, facts))


def compare_identified(seed, rules):
    return set().union(*starmap(compare, positions(seed, identify_all, rules)))


def staged(systems, orders, first="R1 steady", until="1.repair", red=None, blue=None, **more):
    """For what random battles seldom bring about. Blue has laid a mine."""
    ships = a_ship("R1", *systems, **(red or {})), a_ship("B1", "minelayer 1", at=(0, 5), **(blue or {}))
    laid = {"1.plot": f"B1 mine; {first}"}
    battle = play(*ships, orders=laid, until=until, dice={"charge": 6}, **more).battle
    assert not battle.write("red", orders).refused, orders
    return battle.view("red"), battle.sheet("red"), with_passive_enemies(battle, "red")


def breaking_off(rules):
    ships = a_ship("R1", "bay standard"), a_ship("B1", "bay standard", at=(0, 10))
    met = {"1.plot": "R1 launch; B1 launch", "2.plot": "R1a intercept B1a"}
    battle = play(*ships, orders=met, until="2.repair", rules=rules.value).battle
    assert not battle.write("red", "R1a break; R1a move 0,-5").refused
    return battle.view("red"), battle.sheet("red"), with_passive_enemies(battle, "red")


def under_cover(rules):
    ours = a_ship("R1", "adfc", "fc", "pds", "pulser-C all"), a_ship("R2", "pds", at=(0, 4))
    launcher = a_ship("B1", "sml FP F FS", "magazine 1", at=(0, 14), heading=6)
    battle = play(*ours, launcher, orders={"1.plot": "B1 salvo at 0,5"}, until="1.plot", rules=rules.value).battle
    assert not battle.write("red", "R1 adfc cover R2; R2 defend pds1 against the salvo").refused
    return battle.view("red"), battle.sheet("red"), with_passive_enemies(battle, "red")


def rare_positions(rules):
    stage = partial(staged, rules=rules.value)
    last_move = "1.adjust" if rules.rules.has_mid_turn else "1.plot"
    for gun in ("mkp F", "scattergun", "subpack F", "needle F", "torpedo F", "kgun-3 F", "pulser-C all"):
        yield stage(("fc", gun), f"R1 fire {gun.split()[0].split('-')[0]}1 at B1")
    yield stage(("2x fc", "graser-2 F", "graser-1 noreroll F", "torpedo long F"), "R1 auto on", blue={"rows": 6})
    organs = ("generator 20", "drivenode", "cortex", "stinger FP F FS", "pod F", "spicule", "womb")
    yield stage(organs, "R1 fire pod1 leech at B1; R1 fire at will", red={"thrust": 0})
    yield stage(organs, "R1 power attack 9 repair 6; R1 grow; R1 auto on", red={"thrust": 0})
    yield stage(("nova",), "R1 fire nova", red={"at": (0, -8)})
    yield stage(("wave",), "R1 fire wave", first="R1 charge")
    yield stage(("fc", "beam-1"), "R1 auto on; truce blue")
    if rules.rules.alternate_core:
        yield stage(("fc", "beam-1"), "R1 auto on", red={"down": ["comms"]})
        yield stage((), "R1 next S1", red={"down": ["computer"]})
    yield stage(("pds",), "R1 repair priority pds; R1 rename Osprey")
    if rules is DEFAULT_RULES:
        yield stage(("fc",), "R1 sweep off")
    yield stage(("minesweeper",), "R1 +4; R1 minesweep")
    yield stage((), "R1 ram B1; R1 +4")
    yield stage((), "R1 +1; R1 clear; R1 strike")
    yield stage(("ftl",), "R1 jump")
    yield stage(("ftl",), "", red={"velocity": 2}, first="R1 jump")
    for velocity in (8, 16):
        far = {"at": [1.25 * velocity, 0], "radius": 1}
        yield stage((), "", red={"velocity": velocity, "heading": 3}, asteroid=[far])
    yield stage(
        (), "R1 board B1", until=last_move, red={"velocity": 2, "heading": 12}, blue={"heading": 12, "velocity": 2}
    )
    yield stage((), "", red={"velocity": 14, "heading": 3}, cloud=[{"at": [18, 0], "radius": 2}])
    yield from (breaking_off(rules), under_cover(rules))


def compare_unidentified(seed, rules):
    doubts = Counter()
    for view, sheet, battle in positions(seed, hide_some, rules):
        ahead = forecast(view, sheet)
        assert all([*outlook(view, sheet), *odds_lines(view, sheet, None, None)])
        moved = to_the_fire_window(view, sheet, ahead, battle)
        attacks = [fact for fact in attacks_by(view, resolved(moved)[1].facts("red")) if fact.weapon not in PHASES]
        for ship in view.fleet:
            fire = of_type(ahead.orders, Fire, ship.id)
            kept = {order.target for order in fire} == {fact.target for fact in attacks if fact.source == ship.id}
            hedged = ahead.may_switch(ship)
            assert kept or hedged, (seed, view.moment, ship.id)
            doubts[kept, hedged] += bool(fire)
    return doubts


EVERYTHING = {
    *(*MOVING, *FIRING, "half", "turn", "full", "team", "alone"),
    *("vector", "cinematic", "cloaks", "decoy_endurance", "aces", "ace", "turkey", "late fire"),
    *("CloudLock", "Scraped", "Dodged", "GotThrough", "Jumped", "MineSwept", "Vanished", "Engaged", "Landed"),
    *("active", "due", "hulk", "departed", "destroyed"),
    *CATALOGUE,
    *(("blow", kind) for kind in (*WEAPONS, *PHASES, "fighters")),
    *(("strikes", kind) for kind in ("salvo", "missile", "plasma")),
    *(kind for kind in get_args(Order) if kind.windows not in (("deploy",), ("repair",))),
}


def test_with_every_contact_identified_the_forecast_is_what_the_referee_does():
    rare = [*rare_positions(DEFAULT_RULES), *rare_positions(RuleChoice.STANDARD)]
    battles = [(seed, DEFAULT_RULES) for seed in (2, 7, 21)]
    battles += [(10, RuleChoice.HIGH_RES), (0, RuleChoice.STANDARD_SENSORS), (3, RuleChoice.STANDARD)]
    covered = set().union(*starmap(compare, rare), *starmap(compare_identified, battles))
    assert EVERYTHING - covered == set()


def test_with_unidentified_contacts_a_ship_changes_its_targets_only_where_the_forecast_says_that_it_may():
    doubts = compare_unidentified(0, DEFAULT_RULES) + compare_unidentified(9, RuleChoice.STANDARD_SENSORS)
    assert doubts[False, True] and doubts[True, False], doubts
