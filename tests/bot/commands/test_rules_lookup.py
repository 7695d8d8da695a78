import pytest

from bot.display.text import manual_search
from bot.display.text.manual import _ASKED_AS, asked_as, topics
from bot.display.text.manual_search import search
from bot.matches.model.terms import ServerSettings
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from tests.bot.club import labels, said, shown

QUESTIONS = {
    "mu": "Measuring and dice",
    "map": "Reading the map",
    "how to win": "Victory",
    "How do I move?": "Movement",
    "what is thrust": "Movement",
    "how do I turn my ship": "Movement",
    "what is a turn": "The turn",
    "how far can I shoot": "Weapons",
    "CEF": "Fighters",
    "pips": "Hull, crew",
    "pace": "Pace",
    "what's a bogey": "Signatures",
    "how do I shoot": "Fire orders",
    "how do I play": "Starting a battle",
    "how do I slow down": "Movement",
    "what does starboard mean": "Movement orders",
    "shields": "Beams and screens",
    "how do I surrender": "Deadlines",
    "what happens if I miss a deadline": "Deadlines",
    "how do I repair my ship": "Damage control",
    "how do torpedoes work": "Weapons",
    "how do I launch fighters": "Fighters",
    "what are arcs": "Arcs",
    "what do the stars on my hull mean?": "Hull, crew",
    "what is a threshold check": "Hull, crew",
    "sensor roll": "Sensor score",
    "how do I deploy": "Deployment orders",
    "can I play in a team": "Teams",
    "how do I build a fleet": "Your own fleet",
    "fog of war": "What everyone sees",
    "what is a half-turn": "The turn",
    "dashed ring": "Reading the map",
    "what if I fly off the table": "Movement",
    "rematch": "Afterwards",
    "PDS": "Point defence",
    "glossary": "Words",
    "house rules": "Rule sets",
    "turn off sensors": "Rule sets",
}
MORE_QUESTIONS = {
    "Rule sets": ["can we turn the sensor rules off", "which edition is this", "why is my hull doubled"],
    "When a gun does not fire": ["why can't I fire", "why didn’t my ship shoot?", "my guns wont shoot", "out of ammo"],
    "Signatures and identification": ["why can't I see the enemy", "how far can sensors see"],
    "Changing and early orders": ["how do I change my orders", "how do I cancel an order"],
    "Doctrine and squadrons": ["how do I turn off auto fire"],
    "Repairs and readiness": ["how do I end my turn"],
    "Victory": ["how many turns", "how long is a game"],
    "Movement": ["can I go backwards", "can ships collide", "how do I turn left"],
    "Point defence": ["how do I shoot down missiles"],
    "Beams and screens": ["how much damage does a beam do"],
    "Design and prices": ["how much does a beam cost"],
    "Core systems": ["my ship is out of control"],
    "Starting a battle": ["can I play solo", "how do I invite a friend"],
    "Playing without sensors": ["can I play without sensors"],
    "Alien races": ["Kra'Vak", "phalons"],
    "What is not refereed": ["can I use continuum rules"],
    "Fighters": ["fihgters"],
    "Boarding": ["marines"],
}
LOOSE_QUESTIONS = {
    "do screens stop torpedoes": "Weapons: torpedoes, needles, K-guns and pulsers",
    "what happens when I run out of hull": "Hull, crew and thresholds",
    "I made a mistake": "Writing orders",
    "I'm not getting DMs": "A window",
    "what does B52 mean": "Writing orders",
    "make the ai easier": "Starting a battle",
}


async def ask(club, question):
    return said(await club.ann.user.slash("rules", topic=question))


async def test_a_newcomers_questions_find_their_topics(club):
    headings = {question: (await ask(club, question)).splitlines()[0] for question in QUESTIONS}
    assert {asked: found for asked, found in headings.items() if not found.startswith(QUESTIONS[asked])} == {}


async def test_a_word_is_defined_before_its_rule(club):
    assert "unit of distance" in (await ask(club, "what is a mu?")).splitlines()[1]


async def test_tables_keep_their_headings(club):
    assert "- torpedo · Reach: 30 · Effect: hits" in (await ask(club, "weapons")).replace("*", "")
    assert "Mark: Meaning\n- solid ship" in await ask(club, "map")


def test_more_questions_are_surely_answered():
    wanted = {question: (title, True) for title, questions in MORE_QUESTIONS.items() for question in questions}
    assert {
        question: (search(question, DEFAULT_RULES).titles[0], search(question, DEFAULT_RULES).sure)
        for question in wanted
    } == wanted


def test_every_heading_and_every_listed_phrase_finds_its_own_topic():
    wanted = {phrase: title for title in [*_ASKED_AS, *topics(DEFAULT_RULES)] for phrase in asked_as(title)}
    wanted |= {title: title for title in topics(DEFAULT_RULES)}
    assert {phrase: search(phrase, DEFAULT_RULES).titles[0] for phrase in wanted} == wanted


async def test_a_weak_match_says_so_and_each_of_the_nearest_is_a_tap_away(club):
    for question, title in LOOSE_QUESTIONS.items():
        answer = await club.ann.user.slash("rules", topic=question)
        assert said(answer).startswith("I found no sure answer")
        assert said(await club.ann.user.click(shown(answer), label=title)).startswith(f"{title}\n")
        assert len(labels(shown(answer))) <= 4


@pytest.mark.parametrize("question", ["pizza recipe", "what is the weather", "@everyone `x`"])
def test_what_the_manual_does_not_cover_gets_no_topic(question):
    assert manual_search.topic(question, DEFAULT_RULES).text.startswith(
        ("The rules say nothing", "I found no sure answer")
    )


async def test_it_answers_for_the_rules_named_or_the_askers_battle_or_the_server(club):
    async def hull(member, **options):
        return said(await member.slash(club.channel, "rules", topic="hull", **options))

    await club.services.servers.save(club.guild.id, ServerSettings(rules=RuleChoice.STANDARD))
    await club.ann.slash(club.channel, "tutorial", rules="both")
    assert "in four rows" in await hull(club.bob) and "Rules: Standard Full Thrust" in await hull(club.bob)
    assert "in eight rows" in await hull(club.ann) and "in eight rows" in await ask(club, "hull")
    assert "in eight rows" in await club.ask(club.bob, "rules", topic="hull")
    assert "in four rows" in await hull(club.ann, rules="vanilla")
    assert "Once a turn" in said(await club.bob.slash(club.channel, "help"))
    assert "Twice a turn" in await club.dm(club.ann, "help")


async def test_a_related_topic_keeps_the_rules_that_were_named(club):
    answer = shown(await club.ann.user.slash("rules", topic="hull", rules="standard"))
    assert "Rules: Standard Full Thrust" in said(await club.ann.user.click(answer, label=labels(answer)[0]))


@pytest.mark.parametrize("question", ["half-turn", "mid-turn changes", "maintain", "sweeps", "what's a bogey"])
def test_a_house_rule_that_is_off_is_said_to_be(question):
    assert manual_search.topic(question, RuleChoice.STANDARD).text.startswith("That belongs to a house rule")


def test_half_a_heading_is_completed():
    firsts = [manual_search.matching_topics(typed, DEFAULT_RULES)[0] for typed in ("rule s", "dus", "sensor s", "boar")]
    assert firsts == ["Rule sets", "Dust clouds", "Sensor score and deployment", "Boarding"]
