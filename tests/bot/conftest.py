import pytest
import simcord

from tests.bot import unmade_files
from tests.bot.quick_sqlite import quicken
from tests.thoroughness import THOROUGH

ABOUT_THE_GAME = ("commands", "leagues", "setup", "shipyard", "twins")


@pytest.fixture(autouse=True)
def quick_sqlite(request, monkeypatch):
    if not THOROUGH and request.path.parent.name in ABOUT_THE_GAME and not request.node.get_closest_marker("races"):
        quicken(monkeypatch)


@pytest.fixture(autouse=True)
def quick_final_reports(request, monkeypatch):
    """The walk and the twins look into the files, for what their reader must not know."""
    looks = request.path.parent.name in ("walk", "twins") or request.node.get_closest_marker("makes_files")
    if not THOROUGH and not looks:
        monkeypatch.setattr("bot.matches.keepsakes.from_published", unmade_files.from_published)


@pytest.fixture(autouse=True)
def quick_settling(monkeypatch):
    """simcord looks only every 50 ms for a task that has gone to sleep, and its actors take no option for that."""
    monkeypatch.setattr(simcord.Env, "_validate_idle", staticmethod(lambda _: 0.003))
