"""Whole battles in the stock scenarios, with every post and prompt read for faults of wording."""

import pytest

from bot.display.message import MapPicture
from bot.matches.actions import advance, lobby, seating
from bot.matches.model.change import Change
from bot.matches.narration import narrate
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.captain.commanders import captain
from rules.files.stock import stock_choices
from tests.bot.matches.game import new_match, terms
from tests.bot.prose import bare_ids, faults
from tests.bot.transcript import ANN, START
from tests.thoroughness import runs


def standard_for(scenario):
    return RuleChoice.STANDARD if RuleChoice.STANDARD in scenario.suited else RuleChoice.STANDARD_SENSORS


EVERY_BATTLE = [
    (key, choice.value)
    for key, scenario in stock_choices().items()
    for choice in (DEFAULT_RULES, standard_for(scenario))
]


def messages_of(scenario, rules, **options):
    """With where each goes. The captain writes everyone's orders."""
    match = new_match(terms(scenario=scenario, rules=rules, **options))

    def do(action, *arguments):
        change = Change(match, START)
        action(change, *arguments)
        return [(to, message) for to, message, _ in narrate(change).messages]

    yield from do(lobby.open_lobby)
    for user in range(ANN + 1, ANN + len(match.sides)):
        yield from do(seating.join, user)
    for seat in [] if match.battle else match.players:
        yield from do(lobby.draw_fleet, seat.user, 0)
    while match.live:
        for seat in match.owing:
            battle = match.battle
            battle.write_unadvised(seat.side, captain(battle.view(seat.side), battle.secret(seat.side)))
            seat.ready_for = match.moment
        yield from do(advance.advance)


@pytest.mark.parametrize(
    ("scenario", "rules"), runs([("carriers", "standard"), ("bioships", "standard+sensors")], EVERY_BATTLE)
)
def test_no_post_or_prompt_has_a_fault_of_wording(scenario, rules):
    found, read = [], 0
    for to, message in messages_of(scenario, rules, **runs({"turns": 5}, {})):
        if isinstance(message.picture, MapPicture):
            # A player may have to type a group's id.
            found += faults(message.text) + bare_ids(message.text, message.picture.view, to.kind == "channel")
            read += 1
    assert read > 10
    assert not found, "\n".join(sorted(set(found)))


@pytest.mark.parametrize(
    "text",
    [
        "Lantern saves the bridge, and loses 0 crew.",
        "Corsair loses a beam, 5 more and half its thrust.",
        "2 fighter groups stays in",
        "Lantern fails to mend the bridge. bridge recovers.",
        "🟥 Lantern launches 1 missiles.",
        "It hits the the drive.",
    ],
)
def test_the_faults_are_ones_that_would_be_found(text):
    assert faults(text)
