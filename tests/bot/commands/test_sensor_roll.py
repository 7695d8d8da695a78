import pytest

from tests.bot.club import said


async def test_duellists_start_unidentified_however_close_and_meet_in_the_first_turn(club):
    async def kinds():
        return [contact.kind for contact in (await club.match()).battle.view("red").contacts.values()]

    await club.ann.slash(club.channel, "battle new")
    await club.slash(club.bob, "battle join")
    await club.dm(club.ann, "deploy 22,32; ready")
    await club.dm(club.bob, "deploy 72,32; ready")
    assert (await club.moment(), await kinds()) == ("1.plot", ["signature"])
    told = "".join(message.content for message in club.dms(club.ann))
    view = (await club.match()).battle.view("red")
    red, blue = view.side("red").score, view.side("blue").score
    assert "Your dice for the sensor roll" in told and f"That scores {red}: 4 or 5 scores 1, and 6 scores 2." in told
    assert ("Another roll broke the tie" in told) == (red == blue > 0)
    await club.play(until="2.plot")
    assert await kinds() != ["signature"]


async def test_in_the_nebula_the_score_sets_the_limit_and_the_default_shows_no_thrust(club):
    await club.begin(scenario="nebula")
    battle = (await club.match()).battle
    for side in battle.view("red").sides:
        assert {(ship.velocity, ship.max_start) for ship in await club.ships(side.name)} == {(0, 2 * side.score)}


async def test_the_computer_starts_its_fleet_at_one_velocity(club):
    await club.begin(scenario="nebula", computer=True)
    ships = await club.ships("blue")
    assert ships[0].max_start
    assert {ship.velocity for ship in ships} == {min(6, ships[0].max_start)}


@pytest.mark.parametrize(("typed", "top"), [("0", 0), ("30", 30), (" Sensors", None)])
async def test_a_pick_up_battle_takes_a_velocity_or_sensors(club, typed, top):
    await club.ann.slash(club.channel, "battle new", points=300, velocity=typed)
    assert (await club.match()).terms.scenario.setup.field.start_velocity == top


async def test_any_other_velocity_is_refused(club):
    for typed in ("31", "-1", "fast", "9" * 5000):
        assert "0 to 30" in said(await club.ann.slash(club.channel, "battle new", points=300, velocity=typed))
