import pytest

from bot.finding.options import DEADLINES, SIZES, Asked, read_wishes
from bot.finding.wishes import common_ground, terms_wished
from bot.matches.model.choices import Usual
from bot.matches.model.terms import ServerSettings
from rules.basics.rule_choice import RuleChoice


def wishes(**typed):
    return read_wishes(Asked(**typed), ServerSettings())


@pytest.mark.parametrize(
    ("one", "other", "agreed"),
    [
        ({}, {"size": "any"}, {}),
        ({"size": "Small"}, {"rules": "standard"}, {"size": "duel", "rules": "standard"}),
        ({"size": "1,200 pts"}, {"size": "1200"}, {"size": "1200"}),
        ({"deadline": "live"}, {"deadline": "15 minutes"}, {"deadline": "15m"}),
        ({"deadline": "live"}, {"deadline": "16 minutes"}, None),
        ({"deadline": "none"}, {"deadline": "4 weeks"}, None),
        ({"deadline": "20:00 UTC"}, {"deadline": "8pm UTC"}, {"deadline": "20:00 UTC"}),
        ({"deadline": "20:00 UTC"}, {"deadline": "24h"}, None),
        ({"size": "duel"}, {"size": "600"}, None),
        ({"rules": "standard"}, {"rules": "high-res"}, None),
        ({"pace": "turn"}, {"pace": "full"}, None),
    ],
)
def test_what_two_people_agree_on_whoever_asked_first(one, other, agreed):
    expected = None if agreed is None else wishes(**agreed)
    assert common_ground(wishes(**one), wishes(**other)) == common_ground(wishes(**other), wishes(**one)) == expected


def test_each_suggestion_is_read_by_its_label_too_and_plays_under_any_rules():
    for option, choices in (("size", SIZES), ("deadline", DEADLINES)):
        for label, value in choices.items():
            assert wishes(**{option: label}) == wishes(**{option: value})
    for size in SIZES:
        for rules in RuleChoice:
            terms = terms_wished(wishes(size=size), Usual(rules=rules))
            assert (len(terms.sides), terms.scenario.setup.field.rule_choice) == (2, rules)
