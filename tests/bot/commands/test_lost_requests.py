"""A request that Discord fails is a warning, and the player is asked to try again."""

import aiohttp
import pytest

from tests.bot.club import said

FIRST_ANSWER = ("POST", "/interactions/*/callback")


@pytest.mark.logs_errors
@pytest.mark.parametrize(("status", "level"), [(503, "WARNING"), (404, "WARNING"), (400, "ERROR")])
async def test_a_box_that_does_not_open_is_our_fault_only_if_it_was_malformed(club, caplog, status, level):
    club.env.inject_error(*FIRST_ANSWER, status=status)
    answer = said(await club.ann.slash(club.channel, "fleet import"))
    assert answer.startswith("Something went wrong on my side" if level == "ERROR" else "Discord did not answer me")
    assert [record.levelname for record in caplog.records] == [level]


@pytest.mark.logs_errors
async def test_a_file_that_cannot_be_fetched_is_asked_for_again(club, caplog, monkeypatch):
    async def hang_up(_):
        raise aiohttp.ServerDisconnectedError

    monkeypatch.setattr(club.env.bot.http, "get_from_cdn", hang_up)
    assert "try again" in said(await club.ann.slash(club.channel, "fleet import", file=("fleet.toml", b"name = 'A'")))
    assert [record.levelname for record in caplog.records] == ["WARNING"]


async def test_choices_that_come_too_late_are_one_warning(club, caplog):
    club.env.inject_error(*FIRST_ANSWER, status=404, code=10062)
    assert await club.ann.autocomplete(club.channel, "battle new", "scenario", "du") == []
    assert caplog.messages == ["A request to Discord failed (NotFound, HTTP 404, code 10062)"]
