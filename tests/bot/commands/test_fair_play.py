from bot.service.starting import MAX_OPEN_BATTLES
from tests.bot.club import said, shown


async def concede(club, member):
    await member.click(shown(await club.slash(member, "battle concede")), label="Concede")


async def test_giving_up_before_any_shot_publishes_no_fleet_and_no_record(club):
    await club.begin(scenario="skirmish")
    await club.slash(club.bob, "ready")
    await concede(club, club.bob)
    names = {ship.design.name for ship in (await club.match()).battle.view("red").ships.values()}
    assert [name for name in names if name in club.public_text()] == []
    assert not any(one.filename.endswith("json") for post in club.posts() for one in post.attachments)
    assert "before any shot" in await club.ask(club.bob, "battle replay")
    assert "1 won" in await club.ask(club.ann, "stats")


async def test_handing_a_seat_to_the_computer_dodges_no_loss_and_agrees_to_no_draw(club):
    await club.begin()
    await club.slash(club.ann, "battle replace", computer=True)
    assert "Waiting for Red" in await club.ask(club.bob, "battle draw")
    await concede(club, club.bob)
    assert "1 won, 0 lost" in await club.ask(club.ann, "stats")
    assert "0 won, 1 lost" in await club.ask(club.bob, "stats")


async def test_a_battle_left_to_computers_ends_at_once_without_a_flood(club):
    await club.ann.slash(club.channel, "battle new", scenario="melee")
    for _ in range(2):
        await club.press(club.ann, "Add the computer")
    await club.slash(club.ann, "battle start")
    await club.play(until="1.plot")
    before = len(club.posts())
    await concede(club, club.ann)
    assert await club.moment() == "over" and len(club.posts()) - before <= 3


async def test_a_manager_cannot_close_their_own_battle_and_is_named_when_closing_another(club):
    mod = club.add_manager()
    await club.ann.slash(club.channel, "battle new")
    await club.slash(mod, "battle join")
    assert "another manager" in await club.ask(mod, "admin close", battle="1")
    await club.begin()
    await club.slash(mod, "admin close", battle="2")
    assert f"<@{mod.id}>, a server manager, has closed" in club.public_text()


async def test_joining_a_team_counts_against_the_limit_on_open_battles(club):
    await club.begin(scenario="skirmish")
    thread = club.thread
    await club.slash(club.cat, "battle join", side="red")
    request = club.last_with("Let them join")
    for _ in range(MAX_OPEN_BATTLES):
        await club.cat.slash(club.channel, "battle new")
        await club.env.advance_time(60)
    assert "which is the limit" in said(await club.ann.click(request, label="Let them join"))
    assert "limit" in said(await club.cat.slash(thread, "battle join", side="red"))


async def test_a_bolt_over_ones_own_ship_does_not_buy_the_record(club):
    await club.begin(scenario="broods")
    ship = next(one for one in await club.ships("blue") if one.ready("plasma"))
    await club.dm(club.bob, f"{ship.id} plasma at {ship.at[0] - 3},{ship.at[1]}; ready turn")
    await club.dm(club.ann, "ready turn")
    assert "plasma" in club.public_text()
    await concede(club, club.bob)
    assert (await club.match()).withheld
