"""The messages that show a viewer the open window."""

from collections.abc import Sequence

from bot.display import routes
from bot.display.message import MapPicture, Message, Row
from bot.display.text import briefing, report
from bot.display.text.markup import escape, small, when
from bot.display.text.words import TASKS, side_name, some_of, time_words
from bot.matches.messages import access
from bot.matches.messages.lessons import LESSONS
from bot.matches.model.match import Match, Seat
from bot.matches.model.tutorial import lesson_due
from rules.basics.moments import Moment
from rules.basics.pace import has_more_windows
from rules.views.facts import Attack, Destroyed, Fact
from rules.views.view import PUBLIC, View


def name(match: Match) -> str:
    return f"**{escape(match.title)}** (battle {match.id})"


def lesson(match: Match) -> list[str]:
    due = lesson_due(match)
    return [f"> {LESSONS[due]}"] if due else []


def buttons(match: Match) -> list[Row]:
    if not match.live:
        return []
    here = (match.id, match.moment)
    ready: Row = [routes.Ready(*here).button("Ready", "success")]
    if has_more_windows(match.moment.window, match.terms.pace):
        ready.append(routes.ReadyForTurn(*here).button("Ready for the turn"))
    return [
        [
            routes.OpenPanel(*here).button("Orders", "primary"),
            routes.OpenSheet(*here).button("Type"),
            routes.ShowPicture(*here).button("Picture"),
        ],
        ready,
    ]


def due_words(match: Match) -> str:
    clock = match.clock
    if clock.paused_until:
        return f" · paused, resuming {when(clock.paused_until)}"
    return f" · due {when(clock.due)}" if clock.due and match.live else ""


def task(view: View) -> str:
    return time_words(view) if view.result or view.window == "deploy" else f"turn {view.turn} · {TASKS[view.window]}"


def heading(match: Match, view: View) -> str:
    return f"{name(match)} · {task(view)}{due_words(match)}"


def map_of(match: Match, view: View, facts: Sequence[Fact] = (), focus: str = "", title: str = "") -> MapPicture:
    drawn: list[Fact] = [fact for fact in facts if isinstance(fact, Attack | Destroyed)]
    sheet = match.begun().sheet(view.viewer)
    return MapPicture(f"{match.title} · {title or time_words(view)}", view, sheet, drawn, focus)


def waiting_words(match: Match, seat: Seat) -> list[str]:
    if not match.live or seat.side not in match.fighting:
        return []
    if not match.attended:
        return ["The battle waits until someone comes back. Send any order to take command again."]
    if seat.away:
        return ["The computer captain is standing in for you. Send any order to take command again."]
    if match.is_asked(seat):
        return []
    return [small("Nothing is needed from you now.")]


def _command(view: View) -> list[str]:
    if view.commanded is None:
        return []
    return [f"You command {some_of([ship.id for ship in view.own_fleet]) or 'no ship; a teammate can hand you one'}."]


def _paragraph(lines: Sequence[str]) -> list[str]:
    return [*lines, ""] if lines else []


def prompt(match: Match, seat: Seat, news: Sequence[str], fire: Sequence[Fact]) -> Message:
    """The one DM of a window. Only one that needs an answer notifies."""
    battle = match.begun()
    view, sheet = match.view_of(seat), battle.sheet(seat.side)
    news = [*match.notices.get(seat.side, []), *news]
    lines = [heading(match, view), *_paragraph(news)]
    lines += [
        *briefing.standing_lines(view, sheet),
        *_command(view),
        *briefing.guidance(view, sheet),
        *waiting_words(match, seat),
    ]
    if match.stage == Moment(1, "plot") and not lesson(match):
        lines += briefing.first_tips(view)
    needed = match.live and seat.present and match.is_asked(seat)
    return Message("\n".join(lines + lesson(match)), buttons(match), map_of(match, view, fire), silent=not needed)


def picture(match: Match, user: int) -> Message:
    """Everything that the user may know now. A spectator gets the public picture."""
    battle, seat = access.begun(match), match.seat_of(user)
    viewer = seat.side if seat else PUBLIC
    view, sheet = match.view_of(seat) if seat else battle.view(), battle.sheet(viewer)
    news = [*match.notices.get(viewer, []), *report.headlines(view, match.news.get(viewer, []))]
    lines = [heading(match, view), small(f"{side_name(viewer)}'s picture." if seat else "What spectators see.")]
    lines += [*_paragraph(news), *briefing.standing_lines(view, sheet, None)]
    if seat:
        lines += [*briefing.looks(view), *briefing.guidance(view, sheet, None), *waiting_words(match, seat)]
    return Message("\n".join(lines), buttons(match) if seat else [], map_of(match, view))
