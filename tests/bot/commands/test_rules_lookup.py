from tests.bot.club import said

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
