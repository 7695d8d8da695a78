"""Pairs of battles that differ only in Blue's secrets, played through the bot."""

import pytest

from tests.bot.twins.fleets import HERON, LANTERN, MASK, bioship, ghost, scenario, ship
from tests.bot.twins.twin import UNTIL_REMINDED


async def test_vector_moves_that_end_alike(twins):
    async def story(twin, secret):
        drive, plot, change = secret
        await twin.begin(scenario(LANTERN, HERON, MASK | drive, ghost([150, 90])), movement="vector")
        await twin.play(until="1.adjust", bob=plot)
        await twin.play(until="2.plot", bob=change)
        await twin.ask("ann", "Mask")

    plain = ({"thrust": 6}, "Mask TP3 MD2; Ghost MD4", "Mask PS")
    advanced = ({"advanced": True, "thrust": 8}, "Mask MD2@9 TP3 roll; Ghost TS2 MD1", "Mask MD1@12")
    one, other = await twins(story, (plain, advanced))
    assert "rolled" in other and "rolled" not in one


async def test_the_helm_knows_nothing_of_a_cloaked_ship_or_its_course(twins):
    async def story(twin, secret):
        lane, order = secret
        await twin.begin(scenario(LANTERN, HERON, MASK, ghost([lane, 55], velocity=8)), pace="turn")
        await twin.play(ann="Lantern close on nearest", bob=order)
        await twin.ask("ann", "Mask")

    one, other = await twins(story, ((60, "Ghost close on nearest"), (170, "Ghost go to 100,20 speed 4")))
    assert "goes to 100,20" in other and "goes to" not in one


async def test_mines_left_a_cloaked_ship_among_mines_and_a_sweeper_that_sets_one_off(twins, force):
    async def story(twin, secret):
        spent, sweeper, sweeps, lane = secret
        force(minesweep=1, beam=1)
        layer = ship("red", "Caltrop", [100, 60], 3, "minelayer 2", velocity=8)
        sower = ship("blue", "Sower", [60, 30], 3, "minelayer 4", shots_spent={"minelayer1": spent})
        mask = ship("blue", "Mask", [100, 50], 12, *sweeper, velocity=8)
        await twin.begin(scenario(layer, HERON, sower, mask, ghost([lane, 55], velocity=8)), pace="half")
        await twin.play(until="2.plot", ann="Caltrop mine", bob=f"Sower mine; {sweeps}")
        await twin.ask("ann", "Sower")

    one, other = await twins(story, ((7, ["minesweeper"], "Mask minesweep", 100), (1, ["pds"], "", 170)))
    assert "sets off" in one and "sets off" not in other and "lays a mine" in other


async def test_a_ram_that_is_never_tried_and_the_die_of_one_that_is(twins, force):
    async def story(twin, secret):
        first_order, die = secret
        await twin.begin(scenario(LANTERN, HERON, ship("blue", "Bull", [41, 60], 3), rules="high-res"), pace="half")
        force(nerve=5)
        await twin.play(until="1.adjust", ann="Lantern auto off", bob=first_order)
        force(nerve=6, ram=[die, 6])
        await twin.play(until="2.plot", bob="Bull ram {Lantern}")
        await twin.ask("ann eve", "Bull")

    one, other = await twins(story, (("Bull ram {Lantern}", 1), ("Bull steady", 5)))
    assert "lose their nerve" in one and "lose their nerve" not in other and "evades" in other


async def test_a_boarding_that_comes_to_nothing(twins):
    async def story(twin, order):
        await twin.begin(scenario(LANTERN, ship("blue", "Cutter", [40, 63], 3, "fc")), pace="half")
        await twin.play(until="1.adjust", ann="Lantern auto off; Lantern +3")
        await twin.play(until="2.plot", bob=order)
        await twin.ask("ann", "Cutter")

    one, other = await twins(story, ("fire2: Cutter board {Lantern}", "Cutter steady"))
    assert "Cutter board R" in one and "Cutter board R" not in other
    assert "captures it" not in one and "is repelled" not in one


async def test_a_boarding_tells_nothing_of_its_target_to_those_who_have_not_identified_it(twins, force):
    async def story(twin, hull):
        twin.owners.add("ann")
        force(boarding=3)
        prize = ship("blue", "Prize", [40, 63], 3, hull=hull)
        await twin.begin(scenario(LANTERN | {"hull": 25}, HERON, prize, MASK, rules="standard+sensors"), pace="turn")
        await twin.play(ann="Lantern auto off; fire: Lantern board {Prize}")
        await twin.ask("cat eve", "Prize")
        await twin.people["bob"].slash(twin.club.thread, "ship", name="Prize")

    assert all("captures it" in read for read in await twins(story, (6, 16)))


async def test_a_jump_beside_a_cloaked_ship(twins):
    async def story(twin, secret):
        arms, lane = secret
        jumper = ship("blue", "Jumper", [95, 80], 12, "ftl", arms)
        await twin.begin(scenario(LANTERN, MASK, jumper, ghost([lane, 80]), rules="standard+sensors"), pace="turn")
        await twin.play(bob="Jumper jump")
        await twin.play()
        await twin.ask("ann", "Ghost")

    assert all("jumps out" in read for read in await twins(story, (("screen", 97), ("torpedo F", 170))))


async def test_a_bioships_pools_and_a_bioship_that_passes_for_a_crewed_one(twins):
    async def story(twin, secret):
        mask, orders = secret
        eel = bioship("Eel", [62, 60], 9, "stinger FP F FS", "screennode")
        await twin.begin(scenario(LANTERN, HERON, eel, mask), pace="half")
        await twin.play(until="1.adjust", bob=f"{orders}; Mask +1; Eel auto off; Eel fire stinger1 2 at {{Lantern}}")
        await twin.ask("ann", "Eel Mask")

    living = (bioship("Mask", [95, 60], 12, "womb"), "Eel power move 8 attack 6 defence 3 repair 3; Mask grow")
    crewed = (MASK, "Eel power attack 17 defence 3")
    one, other = await twins(story, (living, crewed))
    assert "drones" in one and "drones" not in other


async def test_an_ace_or_a_turkey_that_has_yet_to_fight(twins, force):
    async def story(twin, die):
        force(pilots=die)
        carrier = ship("blue", "Nest", [100, 60], 12, "bay standard")
        await twin.begin(scenario(LANTERN, carrier, options=["aces"], rules="standard"), pace="half")
        await twin.play(until="2.plot", bob="Nest launch; {Nest}a move 55,60")
        await twin.ask("ann", "Nest")

    one, other = await twins(story, (6, 1))
    assert "an ace" in one and "turkey" in other


async def test_without_sensors_loads_orders_and_a_cloaked_ship_stay_secret(twins):
    async def story(twin, secret):
        spent, lane, orders = secret
        archer = ship(
            "blue", "Archer", [150, 60], 9, "fc", "sml FP F FS", "magazine 3", shots_spent={"magazine1": spent}
        )
        await twin.begin(scenario(LANTERN, archer, ghost([lane, 90]), rules="standard"), pace="half")
        await twin.play(bob=orders)
        await twin.ask("ann", "Archer Ghost")

    await twins(story, ((1, 60, "Archer auto off; Ghost P1"), (2, 170, "Archer open 6; Ghost +2")))


async def test_secret_objectives_a_briefing_a_late_arrival_and_a_decoy_in_the_circle(twins):
    public = [
        {"side": "blue", "kind": "hold", "at": [95, 62], "radius": 10, "points": 15},
        {"side": "blue", "kind": "exit", "ships": ["Ghost"], "edge": "north", "points": 50},
    ]
    secrets = [
        {"side": "blue", "kind": "identify", "ships": ["Lantern"], "points": 70, "secret": True},
        {"side": "blue", "kind": "hold", "at": [60, 80], "radius": 10, "points": 25, "secret": True},
    ]
    scout = ship("blue", "Scout", [60, 80], 12, "fc")
    decoy = {"side": "blue", "signature": 50, "at": [95, 60], "heading": 12, "velocity": 4}
    late = ship("blue", "Latecomer", [150, 60], 9, arrives=3)

    async def story(twin, secret):
        ships, more, briefing = secret
        await twin.begin(
            scenario(LANTERN, HERON, scout, *ships, sides={"blue": {"briefing": briefing}}, **more), "turn"
        )
        await twin.play()
        await twin.ask("ann dan", "Ghost Latecomer")

    busy = ([ghost([150, 118]), MASK, late], {"objective": public + secrets}, "Run north.")
    idle = ([ghost([150, 60])], {"objective": public, "decoy": [decoy]}, "Wait.")
    one, other = await twins(story, (busy, idle))
    assert "Run north" in one and "Latecomer" in one and "Latecomer" not in other


@pytest.mark.parametrize("runners", ["ann bob", "ann"])
async def test_a_run_is_offered_and_ends_alike_whatever_befalls_a_side_in_secret(twins, runners):
    async def story(twin, secret):
        mask, ghost_at, orders = secret
        far = MASK | {"at": [102, 60], "heading": 9} | mask
        await twin.begin(scenario(LANTERN, far, ghost(ghost_at), options=["cloaks"]), pace="half")
        await twin.order("ann", "run on")
        await twin.order("bob", f"{orders}; {'run on' if 'bob' in runners else 'ready'}")
        await twin.club.env.advance_time(UNTIL_REMINDED)
        await twin.ask("ann", "")

    # One has a cloaked ship that is bound for the edge, and an early order that will be refused.
    busy = ({"thrust": 8}, [45, 114], "adjust: Mask S9")
    one, other = await twins(story, (busy, ({}, [150, 60], "Mask steady")))
    assert "Refused" in one and "Refused" not in other
    assert ("the helm steered" in one) == ("bob" in runners) and "the helm steered" not in other


async def test_the_end_of_a_battle_with_no_shot_shows_no_ship(twins):
    async def story(twin, ships):
        await twin.begin(scenario(LANTERN, *ships, options=["cloaks"]), pace="turn")
        await twin.play()
        for name in ("ann", "bob"):
            await twin.people[name].slash(twin.club.thread, "battle draw")
        assert "You draw" in twin.transcripts.text_of("ann") and "🏁 Draw" in twin.transcripts.text_of("eve")

    await twins(story, ([MASK, ghost([150, 118])], [MASK | {"name": "Veil", "thrust": 8}]))


NEAR = ship("blue", "Near", [60, 60], 12, "decoy 50")
UNPLACED = {key: value for key, value in NEAR.items() if key not in ("at", "heading", "velocity")}


@pytest.mark.parametrize(
    ("fleets", "terms"),
    [
        (([NEAR, ship("blue", "Latecomer", [150, 60], 9, arrives=5)], [NEAR]), {"rules": "standard"}),
        (([NEAR, ghost([150, 60])], [NEAR]), {"options": ["cloaks"], "rules": "high-res"}),
        (([UNPLACED, UNPLACED], [UNPLACED]), {"sides": {"blue": {"zone": [150, 40, 170, 80]}}}),
    ],
    ids=["due", "cloaked", "unplaced"],
)
async def test_a_team_is_waited_for_alike_whatever_it_has_out_of_sight(twins, fleets, terms):
    async def story(twin, fleet):
        await twin.begin(scenario(LANTERN, *fleet, **terms), pace="turn")
        await twin.add_teammate("cat")
        await twin.club.env.advance_time(UNTIL_REMINDED)

    assert all("Waiting for orders from" in read for read in await twins(story, fleets))


async def team_of_two(club, *fleet):
    file = ("scenario.toml", scenario(LANTERN, *fleet).encode())
    await club.ann.slash(club.channel, "battle new", file=file, pace="turn")
    for member in (club.bob, club.cat):
        await club.slash(member, "battle join", side="blue")
    await club.press(club.bob, "Let them join")


async def waited_for_in_turn_2(club):
    for seat, member in zip((await club.match()).owing, (club.ann, club.bob, club.cat), strict=True):
        assert seat.user == member.id
        await club.slash(member, "ready")
    return [seat.user for seat in (await club.match()).owing]


async def test_a_teammate_with_no_ship_is_waited_for_only_until_the_side_has_nothing_to_hide(club):
    await team_of_two(club, ship("blue", "Mask", [84, 60], 9, velocity=6))
    assert await waited_for_in_turn_2(club) == [club.ann.id, club.bob.id]


async def test_a_ship_that_was_due_goes_to_the_teammate_with_fewest_when_it_arrives(club):
    await team_of_two(club, MASK, ship("blue", "Latecomer", [150, 60], 9, arrives=2))
    assert club.cat.id in await waited_for_in_turn_2(club)
    match = await club.match()
    assert [ship.name for ship in match.view_of(match.seat_of(club.cat.id)).own_fleet] == ["Latecomer"]
