"""The set-up panel in Discord."""

from sqlalchemy import select

from bot.service import privacy
from bot.storage.schema import server_scenarios
from rules.basics.rule_choice import RuleChoice
from tests.bot.club import labels, menus, said, shown, words
from tests.bot.matches.game import CLOSE_QUARTERS


class Hands:
    """On a private message, wherever it is."""

    def __init__(self, member, place, result):
        self.member, self.place, self._id = member, place, shown(result).id

    @property
    def message(self):
        return next(one for one in self.place.history(viewer=self.member) if one.id == self._id)

    async def press(self, label):
        return await self.member.click(self.message, label=label)

    async def choose(self, prompt, label):
        menu = menus(self.message)[prompt]
        value = next(one.value for one in menu.options if label in one.label)
        return await self.member.select(self.message, [value], custom_id=menu.custom_id)

    async def save(self, name):
        return await self.member.submit_modal(await self.press("Save for this server"), {"text": name})


async def opened(club, member, command="battle new", **options):
    return Hands(member, club.channel, await member.slash(club.channel, command, **options))


async def test_a_bare_lobby_is_set_up_by_tapping_across_a_restart(club):
    panel = await opened(club, club.ann)
    assert panel.message.flags.components_v2 and "Join blue" in labels(club.posts()[0])
    await panel.choose("Rules", "Standard Full Thrust")
    await club.press(club.bob, "Join blue")
    assert said(await club.press(club.bob, "Change terms")) == "Only the organiser can change the terms."
    await club.restart()
    await club.ann.submit_modal(await panel.choose("Deadline", "Another"), {"text": "36 Hours"})
    (lobby,) = club.posts()
    assert "36 hours to answer" in words(lobby) and "Standard Full Thrust" in words(lobby)
    await panel.press("Done")
    assert "It waits for" in words(panel.message)
    assert "not playing" in said(await club.press(club.cat, "Agree"))
    await club.bob.user.click(club.last_with("Agree", club.bob), label="Agree")
    match = await club.match()
    assert match.live and match.battle.state.field.rule_choice is RuleChoice.STANDARD
    assert club.thread.name == "Duel at Kestrel · ann"


async def test_good_options_outlast_a_refusal_and_do_not_store_the_opponents_name(club):
    refusal = await opened(club, club.ann, opponent=club.bob, deadline="soon", turns=5)
    assert "bob" not in await club.services.libraries.look(club.ann.id, repr)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    assert "Nothing was started" in said(await refusal.press("Set it up"))
    await refusal.press("Set it up")
    assert (await club.match()).reserved == {"blue": club.bob.id}


async def test_bad_options_get_one_message_and_lose_none_of_the_others(club):
    options = {"computer": True, "pace": "turn", "deadline": "soon", "side": "pink", "table": "large"}
    refusal = await opened(club, club.ann, **options)
    text = words(refusal.message)
    assert "with its unit" in text and "The sides are" in text and not club.channel.threads
    assert text.endswith("`/battle new computer:True pace:turn table:large`")
    await club.restart()
    panel = Hands(club.ann, club.channel, await refusal.press("Set it up"))
    assert await club.moment() == "lobby" and "have been used" in said(await refusal.press("Set it up"))
    await panel.press("Done")
    match = await club.match()
    assert match.live and (match.terms.pace, match.battle.state.field.table) == ("turn", (160, 100))


async def test_a_scenario_is_saved_played_replaced_and_deleted(club):
    await club.ann.slash(club.channel, "battle new", file=("brawl.toml", CLOSE_QUARTERS.encode()), deadline="2h")
    anns = Hands(club.ann, club.thread, await club.press(club.ann, "Change terms"))
    await anns.press("Save")
    assert shown(await anns.press("Export a file")).attachments[0].filename == "brawl.toml"
    assert "stock scenario" in said(await anns.save("Duel"))
    assert "only you can export it" in said(await anns.save("@Friday *night*"))
    (offer,) = await club.bob.autocomplete(club.channel, "battle new", "scenario", "fri")
    await club.bob.slash(club.channel, "battle new", scenario=offer["name"])
    assert (await club.match(2)).terms.deadline == 7200
    bobs = Hands(club.bob, club.thread, await club.slash(club.bob, "battle terms"))
    await bobs.press("Save")
    assert "Export a file" not in labels(bobs.message)
    await bobs.press("Back")
    await bobs.choose("Mission", "Pick-up")
    await bobs.press("Save")
    assert "someone else saved" in said(await bobs.save("@friday *NIGHT*"))
    assert not menus(shown(await bobs.press("Saved scenarios")))
    await Hands(club.ann, anns.place, await anns.save("@friday *night*")).press("Replace it")
    shelf = await opened(club, club.add_manager(), "battle scenarios")
    await shelf.choose("Delete one", "Friday")
    await shelf.press("Delete it")
    assert "keeps no scenarios" in words(shelf.message)
    await bobs.save("Mine")
    assert b"[terms]" in (await privacy.disclose(club.services, club.bob.id)).upload.data
    await club.slash(club.bob, "battle cancel")
    await privacy.erase(club.services, club.bob.id)
    assert await club.services.database.column(select(server_scenarios.c.user_id)) == [None]


async def test_a_bare_league_is_set_up_on_the_same_panel(club):
    panel = await opened(club, club.ann, "league new")

    def post():
        return next(one for one in club.channel.history() if "Start" in labels(one))

    for member in (club.bob, club.cat):
        await member.click(post(), label="Join")
    await panel.choose("Mission", "Meeting")
    await panel.press("Format")
    await panel.choose("Campaign", "120 points")
    await panel.press("Done")
    assert words(post()).count("yet to agree") == 2 and "A campaign" in words(post())
    await club.bob.user.click(club.last_with("Agree", club.bob), label="Agree")
    await club.cat.click(post(), label="Agree")
    question = shown(await club.ann.click(post(), label="Start"))
    assert "No fleet yet" in words(question) and "Start" in labels(post())
    await club.ann.click(question, label="Start with stock fleets")
    assert (await club.match()).terms.scenario.name == "Meeting engagement"
