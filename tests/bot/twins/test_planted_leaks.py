"""The comparison catches a leak by each of the ways that a member is told things."""

import pytest
from msgspec.structs import replace

from bot.matches import fog
from bot.matches.messages import lookups, prompts
from rules.battle import Battle
from rules.views.view import LIFTED
from tests.bot.twins.fleets import LANTERN, MASK, ghost, scenario

SMUGGLED = {}
"""A writer is handed no path to the truth."""


def true_map(real):
    return lambda *given, **named: replace(real(*given, **named), view=SMUGGLED["battle"].view(LIFTED))


def true_names(_):
    return lambda view, key: SMUGGLED["battle"].state.ships[key].name


def waits_for_a_cloaked_ship(real):
    def awaited(battle):
        fast = [ship.side for ship in battle.state.ships.values() if ship.cloaked and ship.velocity > 4]
        return [side for side in real(battle) if side in fast or not fast]

    return awaited


async def story(twin, secret):
    name, velocity = secret
    await twin.begin(scenario(LANTERN, MASK | {"name": name}, ghost([150, 90], velocity=velocity)))
    await twin.play()
    await twin.people["ann"].complete(twin.club.thread, "ship", "name")


@pytest.mark.parametrize(
    ("owner", "name", "plant", "caught"),
    [
        (prompts, "map_of", true_map, "the files of"),
        (lookups, "label", true_names, "in answers"),
        (Battle, "awaited", waits_for_a_cloaked_ship, "Still to answer"),
    ],
)
async def test_a_planted_leak_is_caught(twins, monkeypatch, owner, name, plant, caught):
    match_view = fog.match_view
    monkeypatch.setattr(
        fog, "match_view", lambda match, *now: SMUGGLED.update(battle=match.battle) or match_view(match, *now)
    )
    monkeypatch.setattr(owner, name, plant(getattr(owner, name)))
    with pytest.raises(AssertionError, match=f"(?s)a leak to ann.*{caught}"):
        await twins(story, (("Mask", 4), ("Visor", 6)))


async def test_a_pair_with_no_secret_between_them_proves_nothing(twins):
    with pytest.raises(AssertionError, match="made no difference"):
        await twins(story, (("Mask", 4), ("Mask", 4)))
