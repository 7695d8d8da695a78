"""Short seeded battles between fleets that carry every system."""

import random
from itertools import product

import msgspec
from msgspec.structs import replace

from bot.display.text import briefing
from bot.display.text.lines import texts
from bot.display.text.odds import odds_lines
from bot.display.text.ranges import range_lines, whereabouts_lines
from bot.display.text.reasons import worded
from rules.advice.ranges import things
from rules.battle import Battle
from rules.campaign.aftermath import sightings, survivors
from rules.captain.commanders import advise
from tests.rules.chaos import random_orders, random_setup, with_objectives
from tests.rules.table import play, ship

_DIFFICULTIES = ("easy", "normal", "hard")
_HABITS = {
    "parked": {"at": (53, 64)},
    "adrift": {"at": (33, 64), "velocity": 6, "heading": 4},
    "running": {"at": (53, 54), "velocity": 5, "heading": 12},
}


def _json(value):
    return msgspec.json.encode(value).decode()


def _begun(seed):
    rng = random.Random(seed)
    setup = random_setup(rng, apart=seed % 4 == 0 and seed < 200, vector=seed % 5 == 1)
    battle, _ = Battle.begin(with_objectives(setup) if seed >= 200 else setup, rng.randbytes(32))
    return rng, battle


def refusals(echo):
    return [f"{one.text}: {worded(one.reason)} [{one.example}]" for one in echo.refused + echo.passed_over]


def stored(seed):
    """All that is kept or shown after each window."""
    rng, battle = _begun(seed)
    battle.paces = dict.fromkeys(battle.state.sides, ("half", "turn", "full")[seed % 3])
    while not battle.state.result and battle.state.turn <= 2:
        for side in battle.state.fighting:
            view = battle.view(side)
            yield _json(view)
            yield from refusals(battle.write(side, random_orders(rng, view)))
        yield _json(battle.resolve().resolution)
        yield _json([battle.view(), battle.known_scores(), battle.awaited()])
    yield _json([battle, battle.places()])
    for side in battle.state.sides:
        yield _json([survivors(battle, side), sightings(battle, "red", side), battle.known_scores(side)])


def advice(seed):
    """What red is told of its orders, the odds and the ranges."""
    rng, battle = _begun(seed)
    while not battle.state.result and battle.state.turn <= 1:
        for side in battle.state.fighting:
            battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        view, sheet = battle.view("red"), battle.sheet("red")
        yield from texts(briefing.standing_lines(view, sheet) + briefing.guidance(view, sheet))
        if view.contacts and view.fleet:
            seen, own = things(view), rng.choice(view.fleet).id
            contact = view.contacts[rng.choice(sorted(view.contacts))]
            yield from odds_lines(view, sheet, own, None)
            yield from whereabouts_lines(view, contact)
            for other in seen.values() if own in seen else ():
                yield from range_lines(view, sheet, seen[own], other)
        battle.resolve()


def _advised(view, difficulty):
    suggestion = advise(view, b"secret", difficulty)
    return suggestion.orders, f"{view.moment} {suggestion.orders!r} {worded(suggestion.reason)}"


def captains(seed):
    """Red is the captain's, and the others give random orders."""
    rng, battle = _begun(seed)
    battle.paces = {"red": ("turn", "half", "full")[seed // 3 % 3]}
    while not battle.state.result and battle.state.turn <= 2:
        for side in battle.awaited():
            if side == "red":
                yield from _commanded(battle, _DIFFICULTIES[seed % 3])
            else:
                battle.write_unadvised(side, random_orders(rng, battle.view(side)))
        battle.resolve()


def _commanded(battle, difficulty):
    orders, line = _advised(battle.view("red"), difficulty)
    return [line, *refusals(battle.write("red", orders))]


def duels(habit):
    """One enemy who gives no orders: first at each lead that calls for another goal, then played on."""
    ours = ship("R1", "fc", "beam-3 FP F FS", "beam-1", at=(50, 20), velocity=3)
    theirs = ship("B1", "fc", "beam-2 all", **_HABITS[habit])
    for until in ("deploy", "3.repair"):
        battle = play(ours, theirs, until=until, table=(120, 120), turns=10).battle
        for lead, difficulty in product((-60, -5, 0, 12, 150), _DIFFICULTIES[:2]):
            view = replace(battle.view("red"), scores={"red": 60 + lead, "blue": 60})
            yield _advised(view, difficulty)[1]
    while not battle.state.result and battle.state.turn <= 7:
        yield from _commanded(battle, "hard")
        battle.resolve()
