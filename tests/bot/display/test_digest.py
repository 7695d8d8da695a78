"""A post leads with the main event, and sums up the small exchanges."""

from bot.display.text.digest import digest
from bot.display.text.markup import plain
from rules.views.facts import Attack, Damaged, Destroyed, Threshold
from tests.rules.table import play, ship

NAMES = {"R1": "Lantern", "R2": "Flint", "R3": "Kiln", "B1": "Corsair", "B2": "Ember", "B3": "Tern"}


def shot(source, target, damage, left=30, weapon="beam-2"):
    wound = [Damaged(target, 0, damage, left, 32)] if damage else []
    return [Attack(source, "", weapon, target, (0, 0), (0, 9), ((4,),), damage), *wound]


def told(facts):
    ships = (ship(key, "fc", name=name, at=(2 * place, 0)) for place, (key, name) in enumerate(NAMES.items()))
    view = play(*ships, until="1.plot").battle.view()
    return [plain(line.text).rstrip(" ▰▱") for line in digest(view, facts)]


SMALL_FRY = [
    *shot("R2", "B2", 1),
    *shot("R3", "B3", 2),
    *shot("B2", "R2", 3),
    *shot("B3", "R3", 4),
    *shot("B3", "R1", 0),
]


def test_a_kill_comes_before_a_crippling_blow_and_the_rest_is_summed():
    crippling = [*shot("B1", "R1", 9, left=15), Threshold("R1", (4,), 9, (("fc1", 12),))]
    kill = [*shot("R1", "B1", 2, left=0, weapon="torpedo"), Destroyed("B1", "blue", (0, 9))]
    assert told([*SMALL_FRY, *crippling, *kill]) == [
        "🟥 Lantern's torpedo destroys 🟦 Corsair.",
        "🟦 Corsair's beam cripples 🟥 Lantern with 9 damage, knocking out the fire control.",
        "🟦 Tern's beam hits 🟥 Kiln for 4.",
        "Elsewhere: 🟦 two ships take 3 damage and 🟥 Flint takes 3; one attack misses.",
    ]


def test_a_heavy_hit_is_never_summed():
    heavy = [fact for target in ("B1", "B2", "B3", "R1") for fact in shot("R2", target, 10)]
    assert [line.endswith("for 10.") for line in told([*heavy, *SMALL_FRY[4:]])] == [True] * 4 + [False]
