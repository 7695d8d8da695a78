import re

import pytest

from bot.matches.model.terms import ServerSettings
from rules.basics.rule_choice import RuleChoice
from tests.bot.club import labels, said, shown, words
from tests.bot.foreign_words import foreign_words

EXPLAINED = (
    *("hull", "mu", "thrust", "speed", "destroyer", "port", "starboard", "mid-turn", "drive", "decoy", "identified"),
    *("beam", "torpedo", "armour", "fire control", "class", "bridge", "power core"),
)
NEVER_SHOWN = ("threshold", "CEF", "commitment", "seed", "sensor", "window", "plot", "velocity", "signature", "type")


async def play_through(club, **options):
    await club.ann.slash(club.channel, "tutorial", **options)
    panel = shown(await club.press(club.ann, "Orders"))
    await club.ann.click(panel, label="+2")
    await club.ann.click(club.again(club.ann, panel), label="Ready")
    while await club.moment() != "over":
        await club.press(club.ann, "Ready")


async def test_it_opens_on_the_players_own_picture_and_explains_each_word_as_it_first_shows_it(club):
    await play_through(club)
    posts = [words(post) for post in club.posts()]
    assert "If you press Ready" in posts[0] and club.posts()[0].attachments
    assert "**two halves**" in posts[1] and "a **decoy**" in posts[2] and "Red wins" in posts[-2]
    for word in EXPLAINED:
        first = next((post for post in posts[:-2] if re.search(rf"\b{word}s?\b", post, re.IGNORECASE)), f"> **{word}")
        assert re.search(rf"^> .*\*\*{word}", first, re.IGNORECASE | re.MULTILINE), word
    assert [word for word in NEVER_SHOWN if word.lower() in "".join(posts).lower()] == []


@pytest.mark.parametrize(
    ("default", "options", "played"),
    [
        ("standard", {}, "standard"),
        ("high-res", {"rules": "Standard with sensors"}, "standard+sensors"),
    ],
)
async def test_it_is_won_under_the_servers_rules_or_those_named_and_in_their_words(club, default, options, played):
    await club.services.servers.save(club.guild.id, ServerSettings(rules=RuleChoice(default)))
    await play_through(club, **options)
    await club.ann.click(club.posts()[-1], label="Fight a duel")
    choice, text = RuleChoice(played), club.public_text()
    assert "You win." in text and foreign_words(choice, text) == []
    assert ("decoy" in text, "two halves" in text) == (choice.sensors, choice.rules.has_mid_turn)
    assert [(await club.match(n)).terms.scenario.setup.field.rule_choice for n in (1, 2)] == [choice, choice]


async def test_other_battles_follow_in_the_same_thread(club):
    await play_through(club)
    ending = club.posts()[-1]
    for number, (button, title) in enumerate(
        (("Fight a duel", "Duel"), ("Carrier battle", "Carrier"), ("Own fleet", "300-point")), 2
    ):
        await club.ann.click(ending, label=button)
        assert (await club.match(number)).terms.scenario.name.startswith(title)
    assert any("**Albatross** at" in words(post) and "usual places" in words(post) for post in club.posts())
    assert "Pick a fleet" in labels(club.last_with("Pick a fleet")) and len(club.channel.threads) == 1


async def test_it_can_be_left_for_a_duel_at_any_point(club):
    await club.ann.slash(club.channel, "tutorial")
    await club.ann.click(shown(await club.press(club.ann, "More")), label="Fight a duel")
    assert (await club.moment(1), (await club.match(2)).live) == ("over", True)


async def test_it_works_in_a_dm_alone(club):
    await club.ann.user.slash("tutorial")
    while await club.moment() != "over":
        await club.ann.user.click(club.last_with("Ready", club.ann), label="Ready")
    await club.ann.user.click(club.dms(club.ann)[-1], label="Fight a duel")
    assert (await club.match(2)).live


async def test_a_tutorial_does_not_take_over_a_thread_where_others_play(club):
    await club.ann.slash(club.channel, "battle new")
    await club.slash(club.ann, "tutorial")
    assert len(club.channel.threads) == 2


async def test_it_is_only_where_its_answer_says(club):
    assert said(await club.ann.slash(club.channel, "tutorial")) == f"Your tutorial is in <#{club.thread.id}>."
    assert club.posts() and not club.dms(club.ann)


async def test_without_its_thread_a_teammate_is_asked_by_dm_too(club):
    await club.ann.slash(club.channel, "tutorial")
    await club.ann.click(shown(await club.press(club.ann, "More")), label="Carrier battle")
    await club.slash(club.bob, "battle join", side="red")
    await club.ann.user.click(club.last_with("Let them join", club.ann), label="Let them join")
    club.env.inject_error("POST", f"/channels/{club.thread.id}/messages", status=403, code=160005, times=None)
    await club.play(until="1.adjust", battle=2)
    for member in (club.ann, club.bob):
        assert "turn 1 · mid-turn" in words(club.last_with("Ready", member))
