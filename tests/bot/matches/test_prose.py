"""Whole battles in the stock scenarios, with every post and prompt read for faults of wording."""

import pytest

from benchmarks.measuring import lines_of_battle
from bot.display.message import MapPicture
from bot.matches.actions import advance, lobby, seating
from bot.matches.model.change import Change
from bot.matches.model.terms import Terms
from bot.matches.narration import narrate
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.captain.commanders import captain
from rules.files.scenario import Scenario
from rules.files.stock import stock_choices
from tests.bot.matches.game import new_match, terms
from tests.bot.prose import bare_ids, faults
from tests.bot.transcript import ANN, START, THREAD
from tests.rules.table import play, ship
from tests.thoroughness import runs


def rules_for(place, scenario):
    """The two kinds of rules take turns."""
    standard = RuleChoice.STANDARD if RuleChoice.STANDARD in scenario.suited else RuleChoice.STANDARD_SENSORS
    return (DEFAULT_RULES, standard)[place % 2].value


EVERY_BATTLE = [(key, rules_for(place, scenario)) for place, (key, scenario) in enumerate(stock_choices().items())]


def messages_of(terms, turns):
    """With where each goes. The captain writes everyone's orders."""
    match = new_match(terms)

    def do(action, *arguments):
        change = Change(match, START)
        action(change, *arguments)
        return [(to, message) for to, message, _ in narrate(change).messages]

    yield from do(lobby.open_lobby)
    for user in range(ANN + 1, ANN + len(match.sides)):
        yield from do(seating.join, user)
    for seat in [] if match.battle else match.players:
        yield from do(lobby.draw_fleet, seat.user, 0)
    while match.live and match.moment.turn <= turns:
        for seat in match.owing:
            battle = match.battle
            battle.write_unadvised(seat.side, captain(battle.view(seat.side), battle.secret(seat.side)))
            seat.ready_for = match.moment
        yield from do(advance.advance)


def checked_prompts(terms, turns):
    """No message has a fault of wording, and no post is only a heading."""
    found, prompts = [], []
    for to, message in messages_of(terms, turns):
        found += faults(message.text)
        if isinstance(message.picture, MapPicture):
            # A player may have to type a group's id.
            found += bare_ids(message.text, message.picture.view, of_groups=to.kind == "channel")
            if to.kind == "user" and "briefing\n" not in message.text:
                prompts.append(message.text)
            elif to.id == THREAD:
                assert any(not line.startswith("-#") for line in message.text.splitlines()[1:])
    assert not found, "\n".join(sorted(set(found)))
    return prompts


@pytest.mark.parametrize(
    ("scenario", "rules"), runs([("carriers", "high-res+sensors"), ("bioships", "standard")], EVERY_BATTLE)
)
def test_a_battle_is_soundly_worded_and_no_prompt_passes_700_characters(scenario, rules):
    prompts = checked_prompts(terms(scenario=scenario, rules=rules), runs(5, 99))
    assert max(map(len, prompts)) <= 700 and sum("If you press Ready" in text for text in prompts) >= 6


def test_nor_1200_at_twelve_against_twelve():
    prompts = checked_prompts(Terms(Scenario("Lines of battle", "", lines_of_battle(12), 2), pace="half"), runs(1, 2))
    assert 700 < max(map(len, prompts)) <= 1200


def test_an_id_is_bare_unless_its_name_is_beside_it_or_unknown():
    view = play(ship("R1", name="Lantern"), ship("B1", at=(0, 90)), until="1.plot").battle.view("red")
    assert bare_ids("R1 fires.", view) and bare_ids("Lantern launches R1a.", view)
    assert not bare_ids("R1 Lantern sees the cruiser B1. Type `R1 fire B1`.", view)


@pytest.mark.parametrize(
    "text",
    [
        "Lantern saves the bridge, and loses 0 crew.",
        "Corsair loses a beam, 5 more and half its thrust.",
        "Each ship has nothing in reach.",
        "2 fighter groups stays in",
        "Lantern fails to mend the bridge. bridge recovers.",
        "🟥 Lantern launches 1 missiles.",
        "It hits the the drive.",
    ],
)
def test_the_faults_are_ones_that_would_be_found(text):
    assert faults(text)
