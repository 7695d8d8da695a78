from functools import partial

import pytest

from bot.delivery import posts
from rules import battle
from rules.basics.dice import Dice, ForcedDice
from tests.bot.twins.transcripts import undrawn
from tests.bot.twins.twin import compare


@pytest.fixture
def twins(new_database, monkeypatch):
    monkeypatch.setattr("bot.display.maps.draw.draw", undrawn)
    posts._drawn.cache_clear()
    yield partial(compare, new_database)
    posts._drawn.cache_clear()


@pytest.fixture
def force(monkeypatch):
    """Fixes those kinds of dice in every resolution, until it is called again."""

    def fix(**faces):
        monkeypatch.setattr(battle, "Dice", lambda seed, occasion, *_: Dice(seed, occasion, ForcedDice(faces)))

    return fix
