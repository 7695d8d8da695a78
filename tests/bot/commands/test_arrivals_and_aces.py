from rules.basics.windows import Moment

LATE = b"""
table = [80, 60]
asteroid = [{ at = [40, 30], radius = 4 }]
ship = [
    { side = "red", design = "Long Meridian", name = "Latecomer", at = [15, 30], heading = 3, arrives = 2, by = "ftl" },
    { side = "blue", design = "Rampart", at = [70, 30], heading = 9 },
]
"""


async def test_a_side_with_every_ship_due_waits_and_then_fights(club):
    await club.ann.slash(club.channel, "battle new", file=("s.toml", LATE), side="red", computer=True)
    for _ in range(8):
        if (await club.match()).moment == Moment(2, "plot"):
            break
        assert "FTL" not in club.public_text()
        await club.dm(club.ann, "ready")
    assert "drops out of FTL" in club.public_text() and "Latecomer" not in club.public_text()


async def test_aces_are_an_option_of_a_pickup_battle(club):
    await club.ann.slash(club.channel, "battle new", points=250, aces=True)
    assert "aces and turkeys" in club.public_text()
