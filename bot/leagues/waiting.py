"""A round that waits for Discord to make its threads."""

from bot.display.message import Message
from bot.leagues import news, rounds
from bot.leagues.change import LeagueChange
from bot.leagues.schedule import round_name


def announce(change: LeagueChange) -> None:
    league = change.league
    if rounds.unopened(league):
        text = (
            f"{news.name(league)}, {round_name(league, len(league.rounds))}: Discord is making me wait before I can "
            "open more threads, which can take a few minutes. Each battle will come by DM, and its clock starts then."
        )
        change.post(Message(text, silent=True))
