"""Pairs of battles that differ only in blue's secrets must look the same to everyone else.

A comparison ends only at an event from the closed list in docs/fog.md, never because the two differ.
"""

import random

import msgspec
import pytest

from bot.display.maps.draw import draw
from bot.display.message import MapPicture, ReachPicture
from bot.display.panel.page import Page, units
from bot.display.panel.screens import screen
from bot.display.taps import PagePath
from bot.display.text import briefing, echo, ranges
from bot.display.text.dice import dice_lines
from bot.display.text.odds import odds_lines
from bot.display.text.story import story
from rules.advice.ranges import things
from rules.basics.windows import LAST_FIRE
from rules.battle import Battle
from rules.captain.commanders import captain
from rules.features.cloaks.facts import Located
from rules.files.design_file import read_design
from rules.files.stock import stock_design
from rules.orders import sheet as sheets
from rules.pieces.battlefield import Battlefield
from rules.pieces.setup import Piece, Setup, SideSetup, decoy_design
from rules.referee import fog
from rules.referee.steps.scoring import running_scores
from rules.views import facts as f
from tests.rules.chaos import random_orders, random_standing_orders, rules_for
from tests.thoroughness import runs

PAIRS = 12


def disguise(rng, signature):
    """One of the things that could be behind that signature; 0 is a bogey."""

    def warship(mass, *systems):
        table = {
            "name": f"Secret {rng.random()}",
            "mass": mass,
            "hull": rng.randint(3, 20),
            "thrust": rng.choice((4, 6)),
        }
        arms = rng.sample(["screen", "beam-3 F", "smr FP F FS", "bay heavy", "2x pds", "cloak", "decoy 20"], 3)
        return Piece("blue", read_design({**table, "systems": ["fc", *systems, *arms]}))

    if not signature:
        return warship(rng.randint(10, 200), "ecm")
    decoy = Piece("blue", decoy_design(signature), decoy=True)
    return rng.choice(
        [decoy, warship(signature), warship(12, f"weasel {signature}"), warship(signature * 2, "stealth-1")]
    )


def battle_of(seed, variant):
    """The same public facts for a seed, whatever the variant."""
    shared, secret = random.Random(seed), random.Random(f"{seed}/{variant}")
    names = ("red", "blue", "green")[: shared.choice((2, 3))]
    rules = rules_for(seed)
    # With no sensors, a ship in the open has no disguise to keep.
    masks = secret if rules.sensors else random.Random(seed)

    def placed(piece, x, y, heading, **more):
        return msgspec.structs.replace(piece, at=(x, y), heading=heading, velocity=4, **more)

    pieces = [
        placed(Piece(side, stock_design(name)), x, 100.0 + y, heading)
        for side, x, heading in zip(names, (100.0, 130.0, 115.0), (3, 9, 12), strict=False)
        for name, y in (("Rampart", 0), ("Kiln", 6), ("Petrel", -6))
    ]
    pieces.append(placed(Piece("red", stock_design("Listener")), 92.0, 100.0, 3))
    pieces += [placed(disguise(masks, size), 215.0, 90.0 + 6 * n, 9) for n, size in enumerate((50, 35, 0))]
    cloaked = Piece("blue", stock_design(secret.choice(("Whisper", "Eclipse"))))
    pieces.append(placed(cloaked, secret.uniform(150, 220), secret.uniform(60, 140), secret.randint(1, 12), cloaked=3))
    field = Battlefield((300.0, 200.0), (), 4, 6, ("cloaks",), standing_orders=True)
    setup = Setup(field, tuple(SideSetup(name, score=1) for name in names), tuple(pieces))
    battle, step = Battle.begin(setup.under(rules), bytes([seed]))
    battle.paces = dict.fromkeys(names, ("half", "full", "turn")[seed % 3])
    for ship in battle.state.ships.values():
        if ship.side == "blue" and "magazine1" in ship.stores.shots:
            ship.stores.shots["magazine1"] = secret.randint(30, 40)
    return battle, step, list(battle.state.ships)[-4:]


def gives_away(fact, hidden):
    """The closed list."""
    match fact:
        case f.Identified() | Located() | f.Appeared() | f.Scraped():
            return fact.ship in hidden
        case f.Attack() | f.CloudLock() | f.SalvoLock():
            return fact.target in hidden
    return isinstance(fact, f.Ended) or (isinstance(fact, f.Beaten) and fact.side == "blue")


def received(battle, step, viewer, probes, pictures):
    """Everything that the viewer gets, or could ask for."""
    view, facts, sheet = battle.view(viewer), step.facts(viewer), battle.sheet(viewer)
    got = {
        "view": view,
        "facts": facts,
        "report": story(view, facts),
        "dice": dice_lines(view, facts),
        "score": running_scores(battle.state),
        "known score": battle.known_scores(viewer),
        "briefing": briefing.standing_lines(view, sheet, whole=True) + briefing.guidance(view, sheet),
        "waiting": battle.awaited(),
        "picture": pictures and draw(MapPicture("", view, sheet, facts)),
    }
    ends = list(things(view).values())
    got["range"] = [ranges.range_lines(view, sheet, ends[0], end) for end in ends[1:]]
    blue = [contact for contact in view.contacts.values() if contact.side == "blue" and contact.motion]
    got["reach"] = [ranges.whereabouts_lines(view, contact) for contact in blue]
    got["reach map"] = pictures and blue and draw(ReachPicture("", view, sheet, blue[-1].id))
    if viewer == "red" and view.fleet:
        ship = view.fleet[0].id
        text = "\n".join(f"{ship} fire {key}; {key} +1; {ship} salvo at {key}; {ship}a attack {key}" for key in probes)
        got["replies"] = echo.echo_lines(view, sheets.write(view, sheet, text))
        got["captain"] = captain(view)
        if pictures:
            got["odds"] = odds_lines(view, sheet, ship, None)
            got["panels"] = [screen(Page(1, view, sheet, PagePath(path))) for path in ("", "all", *units(view)[:3])]
    return got


def give_orders(rng, pair, hidden):
    *disguised, cloaked = hidden
    first = pair[0]
    for side in first.state.fighting:
        view = first.view(side)
        known = [unit for unit in (*view.ships, *view.groups) if unit[:3] not in hidden]
        lines = [line for line in captain(view).split("\n") if line[:3] not in hidden and " sweep" not in line]
        lines += random_orders(rng, view, rng.sample(known, 1)).split("\n")
        if side != "blue" and view.window == "plot" and view.turn % 2 == 0:
            lines += ["all clear", *random_standing_orders(rng, view).split("\n")]
        if side == "blue" and view.window == "plot":
            lines += [f"{unit} {rng.choice(('S1', 'P1', '+2', 'steady'))}" for unit in disguised]
        # Sweeps begin in turn 3, so that most pairs last; none is meant for a hidden ship before that.
        text = "\n".join(line for line in lines if view.turn >= 3 or "sweep" not in line)
        for battle in pair:
            battle.write(side, text)
            if side == "red" and view.turn >= 3 and view.window in LAST_FIRE:
                battle.write(side, "all sweep")
    for battle in pair if "blue" in first.state.fighting else ():
        view = battle.view("blue")
        battle.write("blue", f"{cloaked} {rng.choice(('S2', 'P2', '+4', '-1'))}" if view.window == "plot" else "")
        # Orders that are never sent to the table: replaced, cleared or merely standing.
        battle.write(
            "blue", f"{cloaked} target {rng.choice(('weakest', 'largest'))}; {cloaked} follow {rng.choice(disguised)}"
        )
        battle.write("blue", f"{disguised[0]} rename {'Osprey' if battle is first else 'Merlin'}")
        unknown = disguised[0] if view.field.has_sensors else cloaked
        last_fire = view.field.rules.fire_windows[-1]
        battle.write("blue", f"{last_fire}: {cloaked} hold; {unknown} emergency {rng.randint(1, 3)}")


def compare(seed, picture_every=5):
    """How many turns the pair lasted, and whether there was fire in them."""
    rng = random.Random(seed)
    (one, step_one, hidden), (other, step_other, other_hidden) = battle_of(seed, "a"), battle_of(seed, "b")
    assert hidden == other_hidden
    fired, secrets = False, hidden if one.state.field.has_sensors else hidden[-1:]
    for number in range(seed, seed + 99):
        if any(gives_away(event.fact, secrets) for step in (step_one, step_other) for event in step.resolution.events):
            break
        for viewer in (viewer for viewer in one.state.viewers if viewer != "blue"):
            pictures = number % picture_every == 0 and viewer != "green"
            probes = [*hidden, "B7"]
            seen, other_seen = (
                received(*game, viewer, probes, pictures) for game in ((one, step_one), (other, step_other))
            )
            assert [part for part in seen if seen[part] != other_seen[part]] == [], (
                f"a leak to {viewer} in {one.state.moment}"
            )
        fired |= any(isinstance(fact, f.Attack) for fact in step_one.facts())
        turns = one.state.move_number / one.state.field.rules.moves_a_turn
        give_orders(rng, (one, other), hidden)
        step_one, step_other = one.resolve(), other.resolve()
    return turns, fired


def test_pairs_look_the_same_and_most_last_three_turns_with_fire():
    lasted = [compare(seed, picture_every=7) for seed in range(runs(4, PAIRS))]
    assert sum(turns >= 3 and fired for turns, fired in lasted) > 0.7 * len(lasted), lasted


def leaky_trail(real):
    def contact(ship, *more):
        found = real(ship, *more)
        return msgspec.structs.replace(found, trail=()) if found and ship.decoy else found

    return contact


def leaky_audience(real):
    return lambda fact, witnesses: witnesses.everyone() if fact.viewer == "blue" else real(fact, witnesses)


@pytest.mark.parametrize(
    ("owner", "name", "plant"), [(fog, "_contact", leaky_trail), (f.Frame, "audience", leaky_audience)]
)
def test_a_planted_leak_is_caught(monkeypatch, owner, name, plant):
    monkeypatch.setattr(owner, name, plant(getattr(owner, name)))
    with pytest.raises(AssertionError, match="a leak to"):
        [compare(seed, picture_every=1000) for seed in range(1, PAIRS)]
