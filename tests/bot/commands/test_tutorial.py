from bot.matches.model.terms import ServerSettings
from rules.basics.rule_choice import RuleChoice
from tests.bot.club import labels, said, shown, words


def newest(club, member):
    return [message for message in club.thread.history(viewer=member) if labels(message)][-1]


async def play_through(club, **options):
    await club.ann.slash(club.channel, "tutorial", **options)
    while "Fight a duel" not in labels(page := newest(club, club.ann)):
        await club.ann.click(page, label="Next" if await club.moment() == "over" else "Ready")
    return page


async def test_its_pages_turn_for_the_learner_alone_and_outlast_a_restart(club):
    await club.ann.slash(club.channel, "tutorial")
    (first,) = club.posts()
    assert "You command" in words(first) and first.attachments
    assert "of your own" in said(await club.bob.click(first, label="Next"))
    await club.restart()
    second = shown(await club.ann.click(first, label="Next"))
    assert "**contacts**" in words(second) and second.attachments
    panel = shown(await club.ann.click(shown(await club.ann.click(second, label="Next")), label="Orders"))
    assert "↻ 2" not in labels(panel)
    await club.ann.click(panel, label="All orders")
    await club.ann.click(club.again(club.ann, panel), label="↻ 2")
    await club.ann.click(club.again(club.ann, panel), label="Ready")
    assert "**mid-turn**" in words(club.posts()[-1])
    assert "That step is over" in said(await club.ann.click(first, label="Next"))


async def test_a_lesson_is_played_under_the_servers_rules_and_hands_them_and_its_words_to_the_next(club):
    await club.services.servers.save(club.guild.id, ServerSettings(rules=RuleChoice("standard")))
    assert "have no sensors" in said(await club.ann.slash(club.channel, "tutorial", lesson="sensors"))
    ending = await play_through(club, lesson="vector")
    assert list(labels(ending))[:3] == ["Fight a duel", "Basics", "Fighters"] and "Sensors" not in labels(ending)
    await club.ann.click(ending, label="Fighters")
    assert "Osprey" in words(club.posts()[-1]) and club.public_text().count("Solid shape") == 1
    await club.ann.click(ending, label="Fight a duel")
    played = [(await club.match(n)).terms.scenario.setup.field.rule_choice for n in (1, 2, 3)]
    assert played == [RuleChoice("standard")] * 3


async def test_other_battles_follow_in_the_same_thread(club):
    await club.ann.slash(club.channel, "tutorial", lesson="sensors", rules="Standard with sensors")
    more = shown(await club.slash(club.ann, "picture"))
    for number, (button, title) in enumerate(
        (("Fight a duel", "Duel"), ("Carrier battle", "Carrier"), ("Own fleet", "300-point")), 2
    ):
        await club.ann.click(more, label=button)
        assert (await club.match(number)).terms.scenario.name.startswith(title)
    assert any("**Albatross** at" in words(post) and "usual places" in words(post) for post in club.posts())
    assert "Pick a fleet" in labels(club.last_with("Pick a fleet")) and len(club.channel.threads) == 1


async def test_it_can_be_left_for_a_duel_at_any_point(club):
    await club.ann.slash(club.channel, "tutorial")
    await club.ann.click(shown(await club.slash(club.ann, "picture")), label="Fight a duel")
    assert (await club.moment(1), (await club.match(2)).live) == ("over", True)


async def test_an_onlooker_cannot_take_over_the_thread_by_its_last_buttons(club):
    await club.ann.slash(club.channel, "tutorial", lesson="vector")
    await club.ann.click(shown(await club.slash(club.ann, "battle concede")), label="Concede")
    for button in ("Fighters", "Fight a duel"):
        assert "of your own" in said(await club.bob.click(club.posts()[-1], label=button))


async def test_it_works_in_a_dm_alone(club):
    await club.ann.user.slash("tutorial", lesson="sensors")
    while await club.moment() != "over":
        await club.ann.user.click(club.last_with("Ready", club.ann), label="Ready")
    page = club.dms(club.ann)[-1]
    while "Next" in labels(page):
        page = shown(await club.ann.user.click(page, label="Next"))
    await club.ann.user.click(page, label="Fight a duel")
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
    await club.ann.click(shown(await club.slash(club.ann, "picture")), label="Carrier battle")
    await club.slash(club.bob, "battle join", side="red")
    await club.ann.user.click(club.last_with("Let them join", club.ann), label="Let them join")
    club.env.inject_error("POST", f"/channels/{club.thread.id}/messages", status=403, code=160005, times=None)
    await club.play(until="1.adjust", battle=2)
    for member in (club.ann, club.bob):
        assert "turn 1 · mid-turn" in words(club.last_with("Ready", member))
