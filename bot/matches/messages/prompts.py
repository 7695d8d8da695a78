"""The messages that show a viewer the open window."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import KeyPicture, MapPicture, Message, RosterPicture, Row
from bot.display.text import briefing, objectives
from bot.display.text.lines import Line, Weight, fading, fitted, texts
from bot.display.text.markup import code, escape, small, when
from bot.display.text.story import story
from bot.display.text.words import TASKS, call, side_name, some_of, time_words
from bot.matches.messages import access
from bot.matches.messages.lessons import LESSONS
from bot.matches.messages.standings import score_lines
from bot.matches.model.match import Match, Seat
from bot.matches.model.tutorial import is_tutorial
from rules.advice.paths import as_deployed
from rules.basics.moments import Moment
from rules.basics.pace import has_more_windows
from rules.basics.windows import MOVING
from rules.orders.sheet import as_text
from rules.views.facts import Attack, Destroyed, Fact
from rules.views.heavy_facts import FrontSwept
from rules.views.view import PUBLIC, View

_ROOM, _ROOM_FOR_A_FLEET, _A_FLEET = 700, 1200, 8
"""Characters: one screen of a phone, and what a side of so many ships may have."""
_CUT = small("More has the rest.")
_PRIVATE_LINES = 4


def name(match: Match) -> str:
    return f"**{escape(match.title)}** (battle {match.id})"


def due_words(match: Match) -> str:
    clock = match.clock
    if clock.paused_until:
        return f" · paused, resuming {when(clock.paused_until)}"
    return f" · due {when(clock.due)}" if clock.due and match.live else ""


def task(view: View) -> str:
    return time_words(view) if view.result or view.window == "deploy" else f"turn {view.turn} · {TASKS[view.window]}"


def heading(match: Match, view: View) -> str:
    title = f"**{escape(match.title)}**" if is_tutorial(match) else name(match)
    return f"{title} · {task(view)}{due_words(match)}"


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


def lesson(match: Match) -> list[str]:
    return [f"> {line}" for due in match.lessons for line in LESSONS[due].splitlines()]


def _briefing_button(match: Match) -> Row:
    briefed = any(match.briefs(side) for side in match.sides)
    return [routes.ShowBriefing(match.id).button("Briefing")] if briefed else []


def buttons(match: Match, pressed_in: Literal["", "thread"] = "") -> list[Row]:
    if not match.live:
        return []
    here = (match.id, match.moment)
    return [
        [
            routes.OpenPanel(*here, pressed_in).button("My orders" if pressed_in else "Orders", "primary"),
            routes.Ready(*here, pressed_in).button("Ready", "success"),
            routes.ShowPicture(*here).button("More"),
            routes.Look(match.id, "key").button("Key"),
            # From the first half-turn on, Dice may need the row's last place.
            *(_briefing_button(match) if match.moment.turn == 1 and match.moment.window in ("deploy", "plot") else []),
        ]
    ]


def next_battles(match: Match) -> Row:
    return [
        routes.PlayNext(match.id, "duel").button("Fight a duel", "primary"),
        routes.PlayNext(match.id, "carriers").button("Carrier battle"),
        routes.PlayNext(match.id, "pickup").button("Own fleet"),
    ]


def map_of(match: Match, view: View, facts: Sequence[Fact] = (), focus: str = "", title: str = "") -> MapPicture:
    drawn: list[Fact] = [fact for fact in facts if isinstance(fact, Attack | Destroyed | FrontSwept)]
    return MapPicture(
        f"{match.title} · {(title or time_words(view)).capitalize()}",
        view,
        match.begun().sheet(view.viewer),
        drawn,
        focus,
    )


def _command(view: View) -> list[str]:
    if view.commanded is None:
        return []
    names = [call(view, ship.id) for ship in view.own_fleet]
    return [f"You command {some_of(names, 4) or 'no ship; a teammate can hand you one'}."]


def private_news(match: Match, seat: Seat) -> list[str]:
    """What the thread did not tell, for someone who taps there."""
    view = match.view_of(seat)
    public = story(view, match.news.get(PUBLIC, []))
    private = (line for line in story(view, match.news.get(seat.side, [])) if line not in public)
    lines = sorted(private, key=lambda line: -line.weight)
    return [*match.notices.get(seat.side, [])[:_PRIVATE_LINES], *texts(lines[:_PRIVATE_LINES])]


def prompt(match: Match, seat: Seat, fire: Sequence[Fact] = (), lead: Sequence[str] = ()) -> Message:
    """The one DM of a window. Only one that needs an answer notifies."""
    view, sheet = match.view_of(seat), match.begun().sheet(seat.side)
    news = [
        Line(heading(match, view), Weight.ALWAYS),
        *fading([*lead, *match.notices.get(seat.side, [])], Weight.VITAL + 2),
        *story(view, match.news.get(seat.side, [])),
    ]
    now = [*briefing.standing_lines(view, sheet), *fading(_command(view), Weight.IMPORTANT)]
    if lead and (written := "; ".join(as_text(view, sheet).splitlines())):
        now.append(Line(f"Written so far: {code(written)}", Weight.VITAL))
    now += briefing.guidance(view, sheet) if match.is_asked(seat) else []
    now += fading(waiting_words(match, seat), Weight.ALWAYS)
    now += objectives.reminder(view)
    now += score_lines(match, view)
    if match.stage == Moment(1, "plot") and not match.lessons:
        now += briefing.first_tips(view)
    room = _ROOM if sum(not ship.decoy for ship in view.ships.values()) < _A_FLEET else _ROOM_FOR_A_FLEET
    needed = match.live and seat.present and match.is_asked(seat)
    return Message(fitted([news, now], room, _CUT), buttons(match), map_of(match, view, fire), silent=not needed)


def _looks(match: Match) -> Row:
    return [
        routes.Look(match.id, "close").button("Zoom in"),
        routes.Look(match.id, "table").button("Whole table"),
        routes.Look(match.id, "roster").button("Roster"),
        routes.Look(match.id, "key").button("Key"),
        *_briefing_button(match),
    ]


def _other_ways(match: Match, seat: Seat) -> list[Row]:
    if not match.live or seat.side not in match.fighting:
        return []
    here, window = (match.id, match.moment), match.moment.window
    rows: list[Row] = [
        [*buttons(match)[0][:2], routes.OpenSheet(*here).button("Type"), routes.Suggest(*here).button("Suggest")]
    ]
    pacing: Row = []
    if match.terms.pace == "half" and window in MOVING:
        pacing.append(routes.AskMe(*here).button("Ask me before firing"))
    if has_more_windows(window, match.terms.pace):
        pacing.append(routes.ReadyForTurn(*here).button("Ready, and skip to next turn"))
    return [row for row in (*rows, pacing, next_battles(match) if is_tutorial(match) else []) if row]


def picture(match: Match, user: int) -> Message:
    """Everything that the user may know now. A spectator gets the public picture."""
    battle, seat = access.begun(match), match.seat_of(user)
    view = match.view_of(seat) if seat else battle.view()
    viewer, sheet = view.viewer, battle.sheet(view.viewer)
    news = [*match.notices.get(viewer, []), *texts(story(view, match.news.get(viewer, [])))]
    lines = [heading(match, view), small(f"{side_name(viewer)}'s picture." if seat else "What spectators see.")]
    lines += [*news, *([""] if news else []), *texts(briefing.standing_lines(view, sheet, whole=True))]
    if seat:
        written = "; ".join(as_text(view, sheet).splitlines())
        lines += [*briefing.looks(view), *([f"Your orders: {code(written, 900)}"] if written else [])]
        lines += [*texts(briefing.guidance(view, sheet)), *waiting_words(match, seat)]
        lines += texts(objectives.reminder(view))
    lines += texts(score_lines(match, view))
    rows = [_looks(match), *(_other_ways(match, seat) if seat else [])]
    return Message("\n".join(lines), rows, map_of(match, view))


def look(match: Match, user: int, at: Literal["close", "fight", "table", "roster", "key"]) -> Message:
    seat = match.seat_of(user)
    view = match.view_of(seat) if seat else access.begun(match).view()
    if at == "key":
        return Message("The key to the map.", picture=KeyPicture())
    if at == "roster":
        return Message(
            heading(match, view),
            [_looks(match)],
            RosterPicture(match.title, as_deployed(view, match.begun().sheet(view.viewer))),
        )
    return Message(heading(match, view), [_looks(match)], replace(map_of(match, view), zoom=at))
