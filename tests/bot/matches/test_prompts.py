"""However little room a prompt has, it keeps what matters most to its reader."""

import random
import re

import pytest
from msgspec.structs import replace

from benchmarks.measuring import lines_of_battle
from bot.display.text import briefing
from bot.display.text.lines import fitted
from bot.display.text.markup import plain
from bot.display.text.words import described
from bot.matches import fog
from bot.matches.actions import advance, lobby, order_entry, seating, votes
from bot.matches.messages import prompts
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import Venue
from bot.matches.model.terms import Terms
from bot.matches.narration import narrate
from rules.basics.dice import Dice
from rules.features.boarding.facts import Boarded
from rules.features.jump.facts import Jumped
from rules.features.mines.facts import MineLaid
from rules.features.ramming.facts import Rammed, RamNotTried
from rules.features.wave_gun.facts import Backfired, Charged
from rules.files.scenario import Scenario
from rules.views import facts as f
from tests.bot.matches.game import playing
from tests.bot.transcript import ANN, BOB, CAT
from tests.bot.twins.fleets import LANTERN, MASK, scenario
from tests.rules.chaos import random_orders, random_setup, rules_for
from tests.thoroughness import runs

RISKS = {
    f.DriveChecked: "drive",
    f.EmergencyRepair: "emergency",
    f.Mended: "mend|emergency|saves",
    f.RepairFailed: "mend|recovers",
    f.Dodged: "asteroid",
    Jumped: "jump",
    Rammed: "ram",
    RamNotTried: "ram",
    Boarded: "board",
    Charged: "charge",
    Backfired: "backfire",
}
CLUMSY = re.compile(
    r"\bEach (of|ship)\b|\b1 (ship|gun|fighter|system|decoy|missile|mine)s\b"
    r"|\b(speed|thrust|fuel|to|at|loses|takes|for) 0\b(?![.,]\d)|(?<![\d.])0 (mu|thrust|of)\b"
)


def readers(setup, seed, turns):
    """Each player's, after every window of a battle of random orders."""
    rng = random.Random(seed)
    terms = Terms(Scenario("Melee", "", setup, turns), pace=("half", "full", "turn")[seed % 3])
    match = Match(terms=terms, venue=Venue(1, 2, 3), organiser=1, seed=rng.randbytes(8))
    change = Change(match, 1.8e9)
    lobby.open_lobby(change)
    for user in range(2, len(match.sides) + 1):
        seating.join(change, user)
    while match.live and match.moment.turn <= turns:
        change = Change(match, 1.8e9)
        for seat in match.owing:
            match.begun().write_unadvised(seat.side, random_orders(rng, match.view_of(seat)))
            seat.ready_for = match.moment
        advance.advance(change)
        narrate(change)
        yield from (fog.reader(match, seat.user) for seat in match.still_playing if match.live)


def missing_from(text, reader):
    """What the reader should have been told, and was not."""
    view = reader.view
    wanted = {"the plan": "If you press Ready" if reader.is_asked and view.fleet and view.window != "deploy" else ""}
    wanted["the score"] = "core: " if any(one.points for one in reader.scores.values()) else ""
    wanted["its ships"] = "[▰▱]|unhurt|Your fleet|The rest|decoy" if view.fleet and view.window != "deploy" else ""
    for ship in (ship for ship in view.fleet if not ship.decoy):
        if not ship.in_control:
            wanted[f"{ship.id} adrift"] = "out of control"
        elif "computer" in ship.down and view.window == "plot":
            wanted[f"{ship.id}'s next plot"] = "flown next turn"
    lost = {fact.ship for fact in reader.news if isinstance(fact, f.Destroyed)}
    failed = {name for fact in reader.news if isinstance(fact, f.Threshold) for name, _ in fact.failed}
    for fact in reader.news:
        is_own = getattr(fact, "ship", "") in view.ships
        if isinstance(fact, MineLaid) and not is_own:
            wanted[fact] = "mine"
        elif is_own and isinstance(fact, f.Destroyed):
            wanted[fact] = "destroy"
        elif isinstance(fact, f.Mended) and fact.system in failed:
            wanted[fact] = ""  # it is as it was at the last prompt
        elif is_own and fact.ship not in lost:
            wanted[fact] = "takes? |for \\d|cripple" if isinstance(fact, f.Damaged) else RISKS.get(type(fact), "")
    return [what for what, pattern in wanted.items() if not re.search(pattern, text)]


def check(setup, seed, room, turns=3, may_wait=lambda *_: False):
    for reader in readers(setup, seed, turns):
        text = prompts.prompt(reader).text
        lines = [line for line in plain(text).splitlines() if line]
        assert len(text) <= room and len(set(lines)) == len(lines) and not CLUMSY.search(plain(text)), text
        assert not [what for what in missing_from(plain(text), reader) if not may_wait(reader, lines, what)], text


def is_promised(reader, lines, what):
    """The last line names its ship, and no enemy's state has taken the room."""
    if isinstance(what, str) or what.ship not in reader.view.ships:
        return False
    is_named = described(reader.view, what.ship) in lines[-1] or lines[-1].endswith(" more.")
    return is_named and not any(re.search(r" mu(,| from) ", line) and "▰" in line for line in lines)


def chaos(seed):
    return random_setup(random.Random(seed), vector=seed % 5 == 1, rules=rules_for(seed))


@pytest.mark.parametrize("seed", range(runs(8, 80)))
def test_a_duel_never_loses_its_readers_ship_risks_threats_plan_or_score(seed):
    setup = chaos(seed)
    pair = tuple(piece for piece in setup.pieces[:-1] if piece.design.name in (f"red {seed % 3}", "blue 2"))
    check(replace(setup, sides=setup.sides[:2], pieces=pair), seed, 700, turns=5)


@pytest.mark.parametrize("seed", range(runs(2, 30)))
def test_a_melee_leaves_only_single_outcomes_to_more_and_says_whose(seed):
    check(chaos(seed), seed, 700, may_wait=is_promised)


def test_so_does_twelve_a_side():
    check(lines_of_battle(12), 0, 1200, turns=runs(1, 3), may_wait=is_promised)


def test_a_crowded_duel_keeps_the_own_ship_a_risk_a_new_mine_and_a_computer_hit_before_the_enemys_state(monkeypatch):
    ship = """
        [[ship]]
        side = "{}"
        name = "{} of the Western Isles"
        at = [50, {}]
        mass = 160
        hull = 48
        thrust = 4
        systems = ["2x fc", "7x beam-2 all", "minelayer 3"]
    """
    head = 'name = "Duel"\ntable = [100, 100]\nstart_velocity = 0'
    duel = head + ship.format("red", "Lantern", 40) + ship.format("blue", "Corsair", 58)
    faces, roll = {"beam": 5, "altcore": 12, "which": 1, "repair": 1, "strain": 1}, Dice.roll
    monkeypatch.setattr(Dice, "roll", lambda *given, **sides: faces.get(given[1]) or roll(*given, **sides))
    game = playing(file_text=duel)
    game.ready()
    game.send(ANN, "P1")
    game.send(BOB, "mine")
    prompt = game.ready().to("ann")
    kept = (
        "Western Isles\xa0▰",
        "no harm to its drive",
        "lays a mine",
        "flown next turn",
        "If you press",
    )
    assert [words for words in kept if words not in plain(prompt)] == []
    assert "More has the rest" in prompt and "18 mu" not in prompt


def test_the_enemies_in_the_fight_keep_their_place_and_the_unhurt_need_no_bar():
    fleets = [LANTERN | {"name": name, "at": [40, 50 + 4 * n]} for n, name in enumerate(("Ash", "Elm", "Oak", "Yew"))]
    fleets += [MASK | {"name": name, "at": [70, 50 + 4 * n]} for n, name in enumerate(("Tern", "Gull", "Skua"))]
    game = playing(file_text=scenario(*fleets), rules="high-res")
    text = fitted([briefing.standing_lines(game.reader(ANN).view, {})], 115, "")
    assert "Ash, Elm, Yew and Oak unhurt" in text and "Skua ▰" in text and "Tern and Gull unhurt" in text


def test_the_first_prompt_says_how_to_win_unless_a_briefing_has():
    assert "To win, be the last side standing, or score most" in playing().look(prompts.prompt, ANN)
    assert "To win" not in playing(scenario="convoy").look(prompts.prompt, ANN)


def in_salvo_reach():
    return playing(file_text=scenario(LANTERN, MASK | {"at": [60, 60]}), rules="high-res")


def test_idle_ordnance_is_told_once_with_a_button_that_launches_it():
    game = in_salvo_reach()
    prompt = prompts.prompt(game.reader(ANN))
    assert "Lantern has salvos in range, **for you to launch**." in prompt.text
    assert prompt.rows[0][0].label == "Lantern: salvo at Mask"
    assert "for you to launch" not in game.ready().to("ann") and "for you to launch" in game.look(prompts.picture, ANN)
    for order in prompts.private_news(in_salvo_reach().reader(ANN))[-1].orders.values():
        game = in_salvo_reach()
        assert "salvo will go for Mask" in game.send(ANN, order) and not prompts.private_news(game.reader(ANN))


def test_the_threads_ready_first_shows_idle_ordnance_and_then_goes_through():
    game = in_salvo_reach()
    held, taken = (game.do(order_entry.press, ANN, game.stage, "ready", in_thread=True) for _ in range(2))
    assert "**not ready**" in held and "[Lantern: salvo at Mask]" in held
    assert "Ready." in taken and "salvo" not in taken


def test_a_player_who_is_out_is_asked_for_nothing():
    game = playing(ANN, BOB, CAT, scenario="melee", sides=3)
    (prompt,) = game.do(votes.concede, CAT).messages("cat")
    assert "your move" not in prompt.text
    assert [button.label for row in prompt.rows for button in row] == ["More", "Key", "Table", "Briefing"]
