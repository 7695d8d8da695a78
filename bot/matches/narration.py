"""From what happened in a change to what everyone is told. Each writer gets one reader's knowledge at most."""

from functools import partial

from msgspec.structs import replace

from bot.display.message import joined
from bot.display.text.echo import notice_lines
from bot.display.text.idle_ordnance import missed_launches
from bot.matches import fog, folding
from bot.matches.messages import lessons, thread_posts, waiting_news, window_reports
from bot.matches.messages.lesson_pages import lay_out
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat
from bot.matches.model.views import Outgoing
from bot.matches.tutorial.situation import Situation
from bot.matches.tutorial.syllabus import syllabus
from rules.basics.windows import Moment
from rules.views.view import PUBLIC


def narrate(change: Change) -> Outgoing:
    match = change.match
    if change.steps:
        _keep_news(change)
        _keep_backlogs(change)
    woken = [] if match.closed else _wake(match)
    if (change.steps or woken) and not match.terms.is_tutorial:
        _keep_reminders(match)
    if change.steps:
        (_teach if match.terms.is_guided else _report)(change)
    else:
        for seat in woken:
            change.note_for(seat, window_reports.caught_up)
    if change.called:
        change.note(waiting_news.called, change.called)
    if not change.steps and match.openly_awaited != change.awaited_before:
        match.window.line_changes += 1
    whole = Outgoing(fog.match_view(match, change.now))
    for write in change.notes:
        out = Outgoing(whole.match)
        write(out, partial(fog.reader, match, now=change.now))
        whole.messages += out.messages
        whole.answer = out.answer if out.answer.text else whole.answer
        whole.asides += out.asides
    if whole.asides:
        whole.answer = joined([*whole.asides, whole.answer] if whole.answer.text else whole.asides)
    if change.answers_dm:
        whole.tell(match.seat_of(change.answers_dm.user), whole.answer)
    if match.told.folded and (change.steps or _line_is_due(change)):
        launches = folding.launches(match.begun().view(), match.told.folded)
        waiting_news.stand_in(whole, launches, is_a_new_window=bool(change.steps))
    if _line_is_due(change):
        waiting_news.show_line(whole, change.unseated)
    return whole


def _line_is_due(change: Change) -> bool:
    """Not when the last answer is in, since the next window's prompts follow at once."""
    match = change.match
    if match.live and not match.owing and not change.called:
        return False
    has_news = bool(change.called or (change.steps and match.shows_who_is_awaited))
    return has_news or match.openly_awaited != change.awaited_before


def _keep_news(change: Change) -> None:
    match, battle = change.match, change.match.begun()
    match.told.news = {viewer: fog.news(change.steps, viewer) for viewer in (*match.sides, PUBLIC)}
    offers = {side: match.run_for(side) for side in dict.fromkeys(seat.side for seat in match.still_playing)}
    match.told.runs = {side: run for side, run in offers.items() if run}
    match.told.notices = {side: [] for side in match.sides}
    match.told.mendings = {}
    for side, notices in match.told.notices.items():
        if side in change.rescues:
            notices.append(window_reports.deadline_notice(battle.view(side), change.rescues[side]))
        *earlier, latest = (taken.step.refused.get(side, []) for taken in change.steps)
        # It is too late to put right an order whose window has closed.
        past = [replace(one, example="", choices=()) for refused in earlier for one in refused]
        if past or latest:
            notices += notice_lines(battle.view(side), [*past, *latest])
        if fixes := [fix for one in latest for fix in one.choices or [one.example] if fix]:
            match.told.mendings[side] = fixes


def _keep_backlogs(change: Change) -> None:
    match = change.match
    for seat in match.players:
        backlog = match.draft_of(seat).backlog = match.untold(seat)
        if backlog:
            backlog.news = fog.news(change.steps, seat.side, backlog.news)
            backlog.notices += [one for one in match.told.notices[seat.side] if one not in backlog.notices]


def _keep_reminders(match: Match) -> None:
    for seat in match.owing:
        view, reminded = match.view_of(seat), match.draft_of(seat).reminded
        missed = missed_launches(view, match.begun().sheet(seat.side), view.ships.keys() - reminded.keys())
        reminded |= {order.unit: match.moment for order in missed}


def _wake(match: Match) -> list[Seat]:
    """Those whose backlog is to be told now: once the run is over, with the next prompt that is of use to them."""
    woken = []
    for seat in match.players:
        backlog = match.untold(seat)
        if backlog and not seat.run:
            is_out = seat.side not in match.fighting
            if backlog.is_wanted or is_out or seat in match.owing or match.moment.window == "plot":
                backlog.is_told = True
                woken.append(seat)
    return woken


def _report(change: Change) -> None:
    phases = fog.phases(change.match, change.steps)
    was_folding = change.match.told.folded is not None
    change.note(thread_posts.tell, folding.posts_of(change.match.told, phases))
    if was_folding and not change.match.told.folded:
        change.note(waiting_news.remove_stand_in)
    for seat in window_reports.prompted(fog.match_view(change.match), phases):
        if change.match.live and not change.match.untold(seat):
            change.note_for(seat, window_reports.dms, phases, fog.since_moving(change.steps, seat.side))


def _teach(change: Change) -> None:
    match = change.match
    if match.result and (match.result.cause == "closed" or match.ends_by_dm):
        return
    told, learner, is_tutorial = match.told, match.players[0], match.terms.is_tutorial
    reader = fog.reader(match, learner.user, change.now)
    resolutions = [taken.step.resolution for taken in change.steps]
    orders = [order for done in resolutions for order in done.orders.get(learner.side, [])]
    obeyed = all(page.is_obeyed_by(orders) for page in told.pages)
    situation = Situation(reader.view, told.news[learner.side], orders, obeyed)
    steps = situation.steps_due(syllabus(match.terms.lesson if is_tutorial else "practice"), told.lessons, told.taught)
    told.lessons = [step.name for step in steps]
    if is_tutorial:
        played = [done.occasion for done in resolutions if isinstance(done.occasion, Moment)]
        told.pages = lay_out(reader, situation, steps, played)
        told.show_page(0)
    else:
        told.taught += told.lessons
    phases = fog.phases(match, change.steps)
    for seat in [learner] if match.has_thread else [seat for seat in match.players if not match.untold(seat)]:
        if is_tutorial and seat.side == learner.side:
            change.note_for(seat, lessons.first_page)
        else:
            change.note_for(seat, window_reports.practice, phases, fog.since_moving(change.steps, seat.side))
