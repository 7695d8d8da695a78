"""From what happened in a change to what everyone is told. Each writer gets one reader's knowledge at most."""

from functools import partial

from bot.display.text.echo import notice_lines
from bot.matches import fog
from bot.matches.messages import window_reports
from bot.matches.messages.lessons import lessons_due
from bot.matches.model.change import Change
from bot.matches.model.views import Outgoing
from rules.views.view import PUBLIC


def narrate(change: Change) -> Outgoing:
    match = change.match
    if change.steps:
        _keep_news(change)
        (_teach if match.terms.is_guided else _report)(change)
    whole = Outgoing(fog.match_view(match))
    for write in change.notes:
        out = Outgoing(whole.match)
        write(out, partial(fog.reader, match))
        whole.messages += out.messages
        whole.answer = out.answer if out.answer.text else whole.answer
    if change.answers_dm:
        whole.tell(match.seat_of(change.answers_dm.user), whole.answer)
    return whole


def _keep_news(change: Change) -> None:
    match, battle = change.match, change.match.begun()
    match.told.news = {viewer: fog.news(change.steps, viewer) for viewer in (*match.sides, PUBLIC)}
    match.told.notices = {side: [] for side in match.sides}
    for side, notices in match.told.notices.items():
        if side in change.rescues:
            notices.append(window_reports.deadline_notice(battle.state.field, change.rescues[side]))
        if refused := [one for taken in change.steps for one in taken.step.refused.get(side, [])]:
            notices += notice_lines(battle.view(side), refused)


def _report(change: Change) -> None:
    phases = fog.phases(change.match, change.steps)
    change.note(window_reports.posts, phases)
    for seat in window_reports.prompted(fog.match_view(change.match), phases):
        change.note_for(seat, window_reports.dms, phases, fog.since_moving(change.steps, seat.side))


def _teach(change: Change) -> None:
    match = change.match
    if match.result and match.result.cause == "closed":
        return
    told, learner = match.told, match.players[0]
    told.taught += told.lessons
    due = lessons_due(match.view_of(learner), told.news[learner.side], match.terms.is_tutorial, told.taught)
    told.lessons = due if match.live else []
    phases = fog.phases(match, change.steps)
    for seat in [learner] if match.has_thread else match.players:
        change.note_for(seat, window_reports.lesson, phases, fog.since_moving(change.steps, seat.side))
