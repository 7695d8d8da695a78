"""From what happened in a change to what everyone is told."""

from typing import assert_never

from bot.matches.messages import final_report, lobby_news, order_replies, organiser_news, seat_news, vote_news
from bot.matches.messages.mailbag import Mailbag
from bot.matches.messages.window_reports import WindowReports
from bot.matches.model.change import Change
from bot.matches.model.happenings import (
    BattleBegun,
    Finished,
    LobbyChanged,
    LobbyHappening,
    OrderHappening,
    PlayHappening,
    SeatHappening,
    VoteHappening,
)
from bot.matches.model.organiser_happenings import OrganiserHappening
from bot.matches.model.tutorial import is_guided


def narrate(change: Change) -> Mailbag:
    bag = Mailbag(change.match)
    reports = WindowReports(bag)
    for happening in change.happenings:
        # A pick-up battle still needs its lobby, to choose a fleet in.
        if (
            is_guided(change.match)
            and not change.match.terms.points
            and isinstance(happening, LobbyChanged | BattleBegun)
        ):
            continue
        if isinstance(happening, LobbyHappening):
            lobby_news.tell(bag, happening)
        elif isinstance(happening, SeatHappening):
            seat_news.tell(bag, happening)
        elif isinstance(happening, VoteHappening):
            vote_news.tell(bag, happening)
        elif isinstance(happening, OrderHappening):
            order_replies.tell(bag, happening)
        elif isinstance(happening, PlayHappening):
            reports.add(happening)
        elif isinstance(happening, OrganiserHappening):
            organiser_news.tell(bag, happening)
        elif isinstance(happening, Finished):
            final_report.tell(bag, happening.history)
        else:
            assert_never(happening)
    reports.publish()
    if change.answers_dm and (seat := change.match.seat_of(change.answers_dm.user)):
        bag.tell(seat, bag.answer)
    return bag
