"""One real `halfturn run` meets what Discord really does. Each test brings its own players."""

import asyncio

import pytest
import pytest_asyncio

from tests.bot.cli.fake_discord import GUILD, PIN_NOTICE, dm_channel, text_of, until
from tests.bot.cli.host import new_host
from tests.bot.club import DAY

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with new_host(tmp_path_factory.mktemp("host")) as host:
        await host.start()
        yield host


@pytest.fixture
def host(running):
    logged = len(running.log())
    yield running
    running.discord.faults.clear()
    assert " ERROR " not in running.log()[logged:], running.log()[logged:]


async def test_a_silently_dead_gateway_costs_nobody_a_deadline(host):
    duel = await host.duel(deadline="2m")
    stage = host.match(duel.id).stage
    await host.live_through(40, 40)
    host.discord.session.silent = True
    await host.discord.dm(duel.red, "lantern deploy 16,32 heading 9")
    await host.jump(45)
    # Long enough for the deadline to have been enforced, if it were going to be.
    await asyncio.sleep(1.5)
    await host.live_through(30)
    await until(lambda: host.match(duel.id).clock.due > host.discord.now() and host.match(duel.id).battle.sheet("red"))
    assert host.match(duel.id).stage == stage
    await host.live_through(30, 30)
    await until(lambda: host.match(duel.id).stage != stage)


async def test_orders_that_a_lost_session_never_delivered_are_read(host):
    duel = await host.duel()
    host.discord.session.silent = True
    await host.discord.dm(duel.red, "lantern deploy 16,32 heading 9")
    await host.discord.session.socket.send_json({"op": 9, "d": False})
    await until(lambda: host.match(duel.id).battle.sheet("red"))
    assert host.value("SELECT count(*) FROM inbox WHERE user_id = ?", duel.red) == 1


async def test_the_bot_speaks_again_after_a_long_global_rate_limit(host):
    user = next(host.users)
    host.discord.fail(f"POST /channels/{dm_channel(user)}/messages", 429, times=1, retry_after=600, **{"global": True})
    await host.discord.dm(user, "help")
    await until(lambda: "Global rate limit has been hit" in host.log())
    await host.live_through(200, 401)
    assert "referees" in await host.dm(next(host.users), "help")
    assert len(host.discord.texts(dm_channel(user))) == 1


@pytest.mark.parametrize("status", [400, 403])
async def test_where_uploads_are_restricted_the_text_still_goes(host, status):
    host.discord.fail(r"\w+ /(channels/(700|\d{10,})|webhooks)/.*", status, only_with_files=True, code=400001)
    duel = await host.duel()
    assert "**Deployment**" in host.discord.texts(duel.thread)[-1]
    assert "Discord refused the file" in await host.ask(duel.red, "picture")
    assert not host.match(duel.id).thread_lost


async def test_players_are_added_to_their_thread(host):
    duel = await host.duel()
    await until(lambda: len(host.discord.seen(f"PUT /channels/{duel.thread}/.*")) == 2)
    added = {int(one.line.rpartition("/")[2]) for one in host.discord.seen(f"PUT /channels/{duel.thread}/.*")}
    assert added == {duel.red, duel.blue}


async def test_a_quiet_thread_is_posted_in_once_before_it_would_be_archived(host):
    duel = await host.duel(deadline="none")

    def reminders():
        return sum("still open" in text for text in host.discord.texts(duel.thread))

    await host.live_through(5 * DAY)
    await host.delivered()
    assert reminders() == 0
    await host.live_through(1.1 * DAY)
    await until(reminders)
    await host.live_through(0.5 * DAY)
    await host.delivered()
    assert reminders() == 1


async def test_a_late_message_is_sent_after_a_search_of_messages_with_no_components(host):
    user = next(host.users)
    await host.dm(user, "help")
    await host.delivered()
    posting = f"POST /channels/{dm_channel(user)}/messages"
    host.discord.fail(posting, 503)
    await host.discord.dm(user, "help")
    await until(lambda: host.discord.seen(posting)[-1].status == 503)
    await host.live_through(40, 40)
    await until(lambda: host.discord.seen(f"GET /channels/{dm_channel(user)}/messages"))
    host.discord.faults.clear()
    await host.live_through(40)
    await host.delivered()
    assert len(host.discord.texts(dm_channel(user))) == 2


async def test_every_choice_is_taken_by_its_label_too(host):
    user = next(host.users)
    scenario = (await host.choices(user, "battle new", "scenario"))[1]
    side = (await host.choices(user, "battle new", "side"))[1]
    assert "is open" in await host.ask(user, "battle new", scenario=scenario["name"], side=side["name"])
    battle = (await host.choices(user, "battle status", "battle"))[0]
    match = host.match(int(battle["value"]))
    assert (scenario["name"].startswith(match.terms.scenario.name), match.seat_of(user).side) == (True, side["value"])
    for given in (battle["name"], battle["value"]):
        assert match.terms.scenario.name in await host.ask(user, "battle status", battle=given)
    assert "Pick a battle from the list" in await host.ask(user, "battle status", battle="the big one")
    for topic in await host.choices(user, "rules", "topic"):
        assert (await host.ask(user, "rules", topic=topic["name"])).startswith(f"**{topic['value']}**")


async def test_every_option_with_choices_is_text_and_admin_is_for_servers_alone(host):
    def options(parent):
        return [one for option in parent.get("options", []) for one in (option, *options(option))]

    commands = host.discord.commands
    assert {one["type"] for one in options({"options": commands}) if one.get("autocomplete")} == {3}
    assert [command["name"] for command in commands if command["contexts"] == [0]] == ["admin"]


async def test_a_pin_is_not_read_as_orders(host):
    user = next(host.users)
    await host.discord.dm(user, "", kind=PIN_NOTICE)
    assert "referees" in await host.dm(user, "help")
    assert host.value("SELECT count(*) FROM inbox WHERE user_id = ?", user) == 1


async def test_the_first_answer_edits_the_deferred_response(host):
    token = await host.discord.slash(next(host.users), "help")
    await host.answer_to(token)
    deferred, answer = host.discord.seen(f".*/{token}.*")
    assert (deferred.body["data"]["flags"], answer.line.split()[0], answer.line[-9:]) == (64, "PATCH", "@original")


@pytest.mark.parametrize("command", ["battle new", "tutorial"])
async def test_an_expired_command_starts_nothing(host, command):
    user, threads = next(host.users), len(host.discord.threads)
    host.discord.fail("POST /interactions/.*", 404, code=10062)
    await host.ask(user, command)
    assert host.value("SELECT count(*) FROM people WHERE user_id = ?", user) == 0
    assert len(host.discord.threads) == threads


async def test_a_429_on_making_a_thread_is_told_at_once_and_makes_one_battle(host):
    user, threads = next(host.users), len(host.discord.threads)
    host.discord.fail("POST /channels/.*/threads", 429, times=1, retry_after=45)
    token = await host.discord.slash(user, "battle new")
    assert "no need to ask again" in await host.answer_to(token)
    assert "still opening" in await host.ask(user, "battle new")
    await host.live_through(45)
    [opened] = await until(lambda: host.discord.seen(rf"POST /webhooks/\d+/{token}"))
    assert "is open" in text_of(opened.body) and len(host.discord.threads) == threads + 1


async def test_half_a_surrogate_pair_is_answered_wherever_it_is_typed(host):
    duel = await host.duel()
    assert "x\ufffdy" in await host.dm(duel.red, "x\ud800y")
    assert "x\ufffdy" in await host.ask(duel.red, "orders", text="x\udfffy")
    assert "x\ufffdy" in await host.ask(duel.red, "battle new", scenario="x\ud800y")


async def test_a_server_that_removes_the_bot_is_noted_as_gone_but_not_one_that_is_down(host):
    await host.ask(next(host.users), "admin defaults", deadline="3 days")
    await host.discord.emit("GUILD_DELETE", {"id": GUILD, "unavailable": True})
    await host.dm(next(host.users), "help")
    assert not host.setting(f"out of/{GUILD}")
    await host.discord.emit("GUILD_DELETE", {"id": GUILD})
    await until(lambda: host.setting(f"out of/{GUILD}"))
    await host.discord.add_guild(GUILD)
    await until(lambda: not host.setting(f"out of/{GUILD}"))
    assert host.setting(f"server/{GUILD}")
