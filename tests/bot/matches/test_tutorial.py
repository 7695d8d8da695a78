"""Whole lessons, played by their own buttons with real dice."""

import re
from functools import cache
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.display.maps.signs import signs_on
from bot.display.message import Button, Menu
from bot.display.text.legend import legend
from bot.display.text.markup import plain
from bot.matches import snapshots
from bot.matches.actions import votes
from bot.matches.messages import lookups
from bot.matches.stored import read_history
from bot.matches.tutorial.syllabus import glossary, words_in
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.views import facts as f
from tests.bot.foreign_words import foreign_words
from tests.bot.matches.learner import Learner, coloured, controls, prose
from tests.bot.transcript import ANN
from tests.thoroughness import runs

GAME_WORDS = (
    "hull", "armour", "mu", "thrust", "drive", "contact", "identif", "decoy", "destroyer", "frigate", "cruiser", "beam",
    "torpedo", "class", "fire control", "bridge", "power core", "life support", "comms", "hulk", "system", "threshold",
    "screen", "point defence", "fighter", "group", "dogfight", "salvo", "missile", "ordnance", "carrier", "port",
    "starboard", "arc", "mid-turn", "helm", "bogey", "signature", "cloak", "sensor", "morale", "vector", "plot",
    "standing course", "fog", "window", "doctrine", "velocity", "CEF", "ECM", "PDS", "commitment", "seed", "half-turn",
    "burn", "cripple", "in reach", "bay", "jam",
)  # fmt: skip
COMMON_SIGNS = {
    *("ship", "signature", "bogey", "decoy", "last", "wreck", "group", "salvo", "missile", "hit", "order", "course"),
    *("dogfight", "damage", "pips", "pointer", "plotted", "ahead", "trail", "fan", "sensor ring", "dust", "asteroid"),
    *("gap", "inset"),
}
EVERY_PAIR = [(one, rules) for one in get_args(Lesson) for rules in RuleChoice if rules.sensors or one != "sensors"]
SAMPLE = [
    ("basics", DEFAULT_RULES),
    ("basics", RuleChoice("standard")),
    ("fighters", RuleChoice("high-res")),
    ("sensors", RuleChoice("standard+sensors")),
    ("vector", DEFAULT_RULES),
]
LESSONS = runs(SAMPLE, EVERY_PAIR)
SCREEN = 567
"""The pixels between the demo's bars at 390 by 844, less a message's header. Sizes were measured there, in Chromium."""


@cache
def played(lesson, rules, seed="0"):
    return Learner(lesson, rules, seed).play()


def only_ready(learner):
    learner.read_on()
    learner.ready()


def told(learner, kind):
    return [fact for done in read_history(learner.game.journal) for fact in done.facts("red") if isinstance(fact, kind)]


def height(message):
    total = 8 + 302 * (message.picture.height or 900) / 900
    for line in prose(message).splitlines():
        letters, tall = (44, 19) if line.startswith("-# ") else (36, 22)
        total += -(-len(plain(line)) // letters) * tall
    for row in message.rows:
        width = sum(40 + 6.6 * len(item.label) for item in row if isinstance(item, Button))
        total += 46 if isinstance(row[0], Menu) else 38 * -(-width // 310)
    return total


def faults(learner):
    """Whatever is too tall, or shows an id, or a word or sign that has not been explained."""
    explained, named = "", set()
    for screen in learner.screens:
        text = prose(screen)
        explained += " ".join(re.findall(r"\*\*.+?\*\*|= \w+:", text.partition("👉")[0]))
        explained += " ".join(re.findall(r"port \(left\)", text))
        labels = [item.prompt if isinstance(item, Menu) else item.label for item in controls(screen)]
        shown = "\n".join([text, *labels])
        is_a_menu_of_lessons = "Fight a duel" in labels
        for word in GAME_WORDS:
            pattern = re.compile(rf"\b(un)?{word}" + (r"s?\b" if len(word) < 5 else ""), re.IGNORECASE)
            if pattern.search(text if is_a_menu_of_lessons else shown) and not pattern.search(explained):
                yield f"{word} is not explained in: {shown}"
        for sign in signs_on(screen.picture):
            about = legend()[sign]
            if f"{about.look} = {about.under(screen.picture.view.field.has_sensors)}".lower() in text.lower():
                named.add(sign)
            elif sign not in named:
                yield f"{sign} is not named in: {text}"
        # What is not identified has no name.
        if re.search(r"(?<!tagged )\b[RB]\d+\b(?! \([a-z ]+\?\))|\b(sml|decoy)\d", shown):
            yield f"an id is in: {shown}"
        if height(screen) > SCREEN:
            yield f"{height(screen)} pixels: {text}"


@pytest.mark.parametrize(("lesson", "rules"), LESSONS)
def test_each_screen_fits_a_phone_and_explains_its_new_words_and_signs(lesson, rules):
    for seed in range(runs(1, 5)):
        learner = played(lesson, rules, str(seed))
        assert list(faults(learner)) == []
        assert foreign_words(rules, "\n".join(map(prose, learner.screens))) == []
        assert all(len(coloured(page)) == 1 for page in learner.pages)
        assert not any(words_in(answer.text) and "mid-turn" not in answer.text for answer in learner.answers)


@pytest.mark.parametrize(("lesson", "rules"), LESSONS)
def test_a_task_is_three_buttons_at_most_and_no_word_is_explained_twice(lesson, rules):
    learner = played(lesson, rules, "0")
    assert not any(isinstance(item, Menu) for screen in learner.screens for item in controls(screen))
    assert all(line.count("›") <= 2 for line in learner.text.splitlines())
    told = [prose(page).partition("\n")[2].partition("👉")[0] for page in learner.pages]
    explained = [word for text in told for word in words_in("\n".join(re.findall(r"\*\*([a-zA-Z -]+)\*\*", text)))]
    assert {word for word in explained if explained.count(word) > 1} <= {"identified"}


@pytest.mark.parametrize(("lesson", "rules"), LESSONS)
def test_a_hit_is_told_with_the_hull_left_on_the_first_page_that_shows_it(lesson, rules):
    for page in played(lesson, rules, "0").pages:
        assert not re.search(r"for \d+\*\*", page.text) or re.search(r": hull \d+ of \d+", page.text)
        if "Yellow number" in prose(page):
            assert ": hull " in page.text


def test_the_turn_that_is_taught_does_damage_and_the_bar_drops_under_standard_rules():
    games = [played("basics", RuleChoice("standard"), str(seed)) for seed in range(runs(2, 100))]
    assert sum("That mattered" in game.text for game in games) >= 0.99 * len(games)
    assert sum("lost a block" in game.text for game in games) >= 0.95 * len(games)


def test_a_turn_that_does_not_stop_at_mid_turn_says_so():
    assert "no mid-turn stop" in played("basics", DEFAULT_RULES, "0").text
    assert "no mid-turn stop" not in played("vector", DEFAULT_RULES, "0").text


def test_a_salvo_that_is_shot_down_is_not_told_as_a_success():
    text = played("fighters", DEFAULT_RULES, "24").text
    assert "salvo did no damage" in text and "salvo struck" not in text


def test_a_decoy_is_on_the_map_as_soon_as_it_is_ordered():
    screens = played("sensors", RuleChoice("standard+sensors"), "0").screens
    assert "decoy" in signs_on(next(one for one in screens if "launches a decoy" in one.text).picture)


def test_no_explanation_needs_another():
    assert {word: words_in(about.means) for word, about in glossary().items() if words_in(about.means)} == {}


def test_the_lessons_between_them_show_every_common_sign():
    drawn = {sign for pair in SAMPLE for screen in played(*pair).screens for sign in signs_on(screen.picture)}
    assert COMMON_SIGNS - drawn == set()


def test_the_learner_is_hit_unmasks_both_contacts_and_wins_by_a_change_at_mid_turn():
    games = [played("basics", DEFAULT_RULES, str(seed)) for seed in range(runs(3, 200))]
    shares = dict.fromkeys(("comes off your hull", "but a **decoy**", "the real enemy", "Your change mattered"), 0.99)
    for beat, share in (shares | {"You win": 0.97, "lost a block": 0.95}).items():
        assert sum(beat in game.text for game in games) >= share * len(games), beat
    assert games[0].text.index("is 🟦 Marauder") < games[0].text.index("Marauder's")


def test_ready_is_green_only_for_the_order_that_was_asked_for_and_another_is_noticed():
    learner = Learner("vector")
    learner.read_on()
    for typed, green in (("face 12", ["Ready"]), ("face 6", [])):
        learner.game.send(ANN, typed)
        assert coloured(snapshots.ask(learner.game.commit.snapshot, lookups.panel, ANN)) == green
    learner.play(only_ready)
    assert re.search("did not face.*not the push.*did not brake", learner.text, re.DOTALL)
    assert "facing another" not in learner.text and "did not" not in played("vector", DEFAULT_RULES).text


def test_a_strike_tells_of_its_own_losses_and_a_salvo_is_aimed_with_its_target_in_frame():
    learner = played("fighters", RuleChoice("high-res"))
    assert "Osprey loses" in learner.text
    (aimed,) = [screen for screen in learner.screens if "Your salvo will" in screen.text]
    for picture in (aimed.picture, replace(aimed.picture, focus=next(iter(aimed.picture.view.ships)))):
        assert "salvo" in signs_on(picture)


def test_a_change_that_fails_is_offered_again():
    game = played("basics", DEFAULT_RULES, "24")
    assert re.search("the change failed.*try once more.*Your change mattered", game.text, re.DOTALL)


def test_a_learner_who_only_presses_ready_is_told_so_and_fares_worse():
    guided, idle = played("basics", DEFAULT_RULES), Learner(seed="0").play(only_ready)
    assert "your guns stayed silent" in idle.text and "mattered" not in idle.text
    assert list(faults(idle)) == []
    harm = [sum(shot.damage for shot in told(one, f.Attack) if shot.side == "blue") for one in (guided, idle)]
    assert harm[0] < harm[1]


@pytest.mark.parametrize(("lesson", "rules"), runs(SAMPLE[1:3], EVERY_PAIR))
def test_a_learner_who_runs_away_reaches_an_end_and_is_told_of_no_success(lesson, rules):
    def flee(learner):
        learner.game.send(ANN, "brake" if lesson == "vector" else "P1+2")
        learner.game.send(ANN, "hold")
        only_ready(learner)

    learner = Learner(lesson, rules).play(flee)
    assert not re.search("mattered|You win|Your salvo struck", learner.text)
    assert coloured(learner.pages[-1]) == ["Fight a duel"]


def test_what_a_skipped_page_would_have_explained_is_explained_when_it_is_next_met():
    learner = Learner()
    learner.ready()
    learner.ready()
    learner.read_on()
    assert "**Contact**" in learner.text and list(faults(learner)) == []


def test_by_dm_it_is_classic_messages_and_can_be_given_up():
    learner = Learner(venue=None)
    assert learner.game.opening.readers == ["answer", "ann"] and not learner.pages[0].panel
    assert "You command" in learner.pages[0].text
    ending = learner.game.do(votes.concede, ANN)
    assert "you did not win" in ending.to("ann") and "[Vector](lesson:1:vector)" in ending.to("ann")
    assert not learner.game.commit.results
    plan = snapshots.plan_rematch(learner.game.commit.snapshot, ANN)
    assert (plan.terms.scenario.name, plan.terms.origin, plan.needs_a_thread) == ("Duel at Kestrel", "stock", False)
    assert Learner().game.do(votes.propose, ANN, "cancel") == "answer: Agreed."
