"""Whole battles with every system, under each set that lacks a house rule: nobody reads a word of that rule."""

import json
import random
import re

import pytest
from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Button, Menu
from bot.display.panel.page import units
from bot.display.taps import PagePath, read_tap
from bot.display.text.dice import dice_lines
from bot.display.text.help import help_text
from bot.display.text.manual import topics
from bot.display.text.reasons import every_sentence, files
from bot.matches import fog
from bot.matches.actions import advance, lobby, order_entry, seating
from bot.matches.messages import briefings, final_report, lookups, prompts
from bot.matches.model.change import Change
from bot.matches.model.terms import Terms
from bot.matches.model.views import Outgoing
from bot.matches.narration import narrate
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.files.scenario import Scenario
from rules.files.stock import stock_choices
from tests.bot.foreign_words import foreign_words
from tests.bot.matches.game import new_match
from tests.bot.transcript import ANN, START, control_text
from tests.rules.chaos import random_orders, random_setup

OTHER_SETS = [choice for choice in RuleChoice if choice is not DEFAULT_RULES]
COMPARING_THE_SETS = ("Rule sets", "Standard or High Resolution", "Playing without sensors", "Carrying damage")
OF_A_HOUSE_RULE = (
    "EMERGENC|NO_CREW_NUMBER|NOT_A_CORE_SYSTEM|FIXED|COMPUTER|TOO_EARLY_FOR_A_COURSE|SPARE_THRUST|MAINTAIN"
    "|BadFire.TOO_FAR|SWEEP|DISGUISE|SIGNATURE"
)


class Reading:
    """All that is said in one battle of random orders, whose players also look at everything."""

    def __init__(self, setup, pace, rng):
        self.match = new_match(Terms(Scenario("Brawl", "", setup, 2), pace=pace))
        self.rng, self.lines, self.history = rng, [], []
        self.do(lobby.open_lobby)
        for number in range(1, len(setup.sides)):
            self.do(seating.join, ANN + number)

    def read(self, message):
        title = getattr(message.picture, "title", "")
        stills = (still.title for still in getattr(message.picture, "stills", ()))
        self.lines += [message.text, title, *stills, *(control_text(item) for row in message.rows for item in row)]

    def do(self, action, *arguments):
        change = Change(self.match, START)
        action(change, *arguments)
        out = narrate(change)
        for message in (out.answer, *(message for _, message, _ in out.messages)):
            self.read(message)
        for taken in change.steps:
            self.history.append(taken.step.resolution)
            self.lines += dice_lines(taken.after.view(), taken.step.facts())

    def give_orders(self, user):
        view = fog.reader(self.match, user).view
        typed = random_orders(self.rng, view).splitlines()
        own = [line for line in typed if not foreign_words(view.field.rule_choice, line)]
        self.do(order_entry.give, user, "\n".join([*own, "unready"]))

    def tap_through(self, user):
        """Every page of one unit, with a tap on each."""
        reader = fog.reader(self.match, user)
        moment, unit = self.match.moment, self.rng.choice([*units(reader.view), "all"])
        for path in (PagePath(unit, section) for section in ("", "fire", "fighters", "doctrine", "course")):
            if path.section == "fighters" and unit not in reader.view.ships:
                continue
            panel = lookups.turn_page(fog.reader(self.match, user), moment, path)
            self.read(panel)
            if picks := [pick for pick in _choices(panel) if not isinstance(pick, PagePath)]:
                self.do(order_entry.tap, user, moment, path, self.rng.choice(picks))

    def look_around(self, user):
        reader = fog.reader(self.match, user)
        for question in (prompts.picture, lookups.status, briefings.briefing):
            self.read(question(reader))
        self.read(lookups.odds(reader, self.rng.choice(list(reader.view.ships)), None))
        view = lookups.side_view(reader)
        self.read(lookups.ship(reader, self.rng.choice([*view.ships, *view.contacts])))
        if view.contacts:
            self.read(lookups.measure(reader, self.rng.choice(list(view.contacts)), None))

    def play(self):
        while self.match.live:
            curious = self.rng.choice(self.match.owing or self.match.players)
            for seat in self.match.owing:
                self.give_orders(seat.user)
                if seat is curious:
                    self.tap_through(seat.user)
                    self.look_around(seat.user)
                # Without a word, since a danger would hold a typed ready back.
                seat.ready_through, seat.ready_for = 0, self.match.moment
            self.do(advance.advance)
        out = Outgoing(fog.match_view(self.match))
        final_report.tell(out, fog.ending(self.match, self.history))
        for _, message, _ in out.messages:
            self.read(message)
        return "\n".join(self.lines)


def _choices(panel):
    for item in (item for row in panel.rows for item in row):
        if isinstance(item, Menu):
            yield from (read_tap(option.value) for option in item.options)
        elif isinstance(item, Button) and (tap := routes.read_route(item.route, [routes.Tap])):
            yield read_tap(tap.control)


def all_that_is_read(choice, seed, pace, turns=3):
    rng = random.Random(seed)
    setup = random_setup(rng, vector=seed % 3 == 2).under(choice)
    return Reading(replace(setup, field=replace(setup.field, turns=turns)), pace, rng).play()


@pytest.mark.parametrize(
    ("choice", "seed", "pace"), [("high-res", 1, "half"), ("standard+sensors", 2, "half"), ("standard", 3, "full")]
)
def test_a_battle_is_told_in_the_words_of_its_own_rules(choice, seed, pace):
    choice = RuleChoice(choice)
    text = all_that_is_read(choice, seed, pace)
    assert sorted(set(foreign_words(choice, text))) == []
    assert all(words in text for words in ("If you press Ready", "rolls", "Target", "Rules: "))


@pytest.mark.parametrize("choice", OTHER_SETS)
def test_so_are_the_manual_and_the_help(choice):
    pages = [f"{title}\n{body}" for title, body in topics(choice).items() if not title.startswith(COMPARING_THE_SETS)]
    assert foreign_words(choice, "\n".join([help_text(choice), *pages])) == []


def test_and_each_scenario_under_every_set_that_suits_it():
    for scenario in stock_choices().values():
        text = "\n".join([scenario.about, *scenario.briefings.values()])
        assert [line for choice in scenario.suited for line in foreign_words(choice, text)] == []


async def test_commands_are_described_in_words_that_suit_every_set(club):
    described = json.dumps(
        [command.to_dict(club.env.bot.tree) for command in club.env.bot.tree.get_commands()], indent=0
    )
    assert foreign_words(RuleChoice.STANDARD, described) == []


def test_only_a_house_rules_own_reasons_use_its_words():
    in_battle = {str(kind): text for kind, text in every_sentence().items() if kind not in files.SENTENCES}
    templates = {kind: text for kind, text in in_battle.items() if isinstance(text, str)}
    using = {kind for kind, text in templates.items() if foreign_words(RuleChoice.STANDARD, text)}
    assert {kind for kind in using if not re.search(OF_A_HOUSE_RULE, kind)} == set()
