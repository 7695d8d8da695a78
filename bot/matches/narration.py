"""From what happened in a change to what everyone is told. Each writer gets one reader's knowledge at most."""

from collections.abc import Iterator
from typing import assert_never

from bot.display.text.echo import notice_lines
from bot.matches import fog
from bot.matches.messages import (
    final_report,
    lobby_news,
    order_replies,
    organiser_news,
    seat_news,
    vote_news,
    window_reports,
)
from bot.matches.messages.outgoing import Outgoing
from bot.matches.model import happenings as h
from bot.matches.model.change import Change, DeadlinePassed, Finished, StepTaken
from bot.matches.model.match import Match
from bot.matches.model.tutorial import lessons_due
from rules.views.view import PUBLIC


def narrate(change: Change) -> Outgoing:
    match = change.match
    told = [_tell(match, one) for one in change.happenings if not isinstance(one, StepTaken | DeadlinePassed)]
    if steps := [one for one in change.happenings if isinstance(one, StepTaken)]:
        _keep_news(match, steps, [one for one in change.happenings if isinstance(one, DeadlinePassed)])
        told += _teach(match, steps) if match.terms.is_guided else _report(match, steps)
    whole = Outgoing(fog.match_view(match))
    for out in told:
        whole.messages += out.messages
        whole.answer = out.answer if out.answer.text else whole.answer
    if change.answers_dm:
        whole.tell(match.seat_of(change.answers_dm.user), whole.answer)
    return whole


def _tell(match: Match, happening: h.Happening | Finished) -> Outgoing:
    out = Outgoing(fog.match_view(match))
    if isinstance(happening, h.LobbyHappening):
        lobby_news.tell(out, happening)
    elif isinstance(happening, h.SeatHappening):
        seat_news.tell(out, happening)
        if isinstance(happening, h.Seated) and happening.in_mid_battle:
            seat_news.brief_newcomer(out, fog.reader(match, happening.seat.user))
    elif isinstance(happening, h.VoteHappening):
        vote_news.tell(out, happening)
    elif isinstance(happening, h.OrderHappening):
        order_replies.tell(out, fog.reader(match, happening.seat.user), happening)
    elif isinstance(happening, h.OrganiserHappening):
        organiser_news.tell(out, happening)
    elif isinstance(happening, Finished):
        final_report.tell(out, fog.ending(match, happening.history))
    else:
        assert_never(happening)
    return out


def _keep_news(match: Match, steps: list[StepTaken], deadlines: list[DeadlinePassed]) -> None:
    match.told.news = {viewer: fog.news(steps, viewer) for viewer in (*match.sides, PUBLIC)}
    match.told.notices = {side: [] for side in match.sides}
    for side, rescues in deadlines:
        match.told.notices[side].append(window_reports.deadline_notice(match.begun().state.field, rescues))
    for side in match.sides:
        if refused := [one for taken in steps for one in taken.step.refused.get(side, [])]:
            match.told.notices[side] += notice_lines(match.begun().view(side), refused)


def _report(match: Match, steps: list[StepTaken]) -> Iterator[Outgoing]:
    phases, public = fog.phases(match, steps), fog.match_view(match)
    yield window_reports.posts(public, phases)
    for seat in window_reports.prompted(public, phases):
        yield window_reports.dms(fog.reader(match, seat.user), phases, fog.since_moving(steps, seat.side))


def _teach(match: Match, steps: list[StepTaken]) -> Iterator[Outgoing]:
    if match.result and match.result.cause == "closed":
        return
    told, learner = match.told, match.players[0]
    told.taught += told.lessons
    due = lessons_due(match.view_of(learner), told.news[learner.side], match.terms.is_tutorial, told.taught)
    told.lessons = due if match.live else []
    phases = fog.phases(match, steps)
    for seat in [learner] if match.has_thread else match.players:
        yield window_reports.lesson(fog.reader(match, seat.user), phases, fog.since_moving(steps, seat.side))
