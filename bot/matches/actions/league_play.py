"""A battle that a league has opened: it begins at once, can be forfeited, and reports back."""

from bot.matches.actions import advance, lobby
from bot.matches.messages import lobby_news, vote_news
from bot.matches.model.change import Change
from bot.matches.model.meeting import LeagueLink, Seat
from rules.designs.design import Design


def begin(change: Change, link: LeagueLink, users: dict[str, int], fleets: dict[str, list[Design]]) -> None:
    match = change.match
    match.league, match.thread_lost = link, not (match.venue and match.venue.thread)
    match.seats, match.fleets = [Seat(user, side) for side, user in users.items()], fleets
    change.note(lobby_news.paired)
    lobby.refresh(change)


def forfeit(change: Change, sides: list[str]) -> None:
    """For players who have left the league. The battle may have ended meanwhile."""
    if change.match.live:
        change.note(vote_news.forfeited, sides, "left")
        advance.give_up(change, sides)
