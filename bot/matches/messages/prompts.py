"""The messages that show a viewer the open window."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Button, KeyPicture, MapPicture, Message, RosterPicture, Row
from bot.display.panel.fitting import text_height
from bot.display.panel.navigation import shortcuts
from bot.display.text import briefing, idle_ordnance, running_on, scores
from bot.display.text.advice import Advice, shown_in
from bot.display.text.courses import course_tip
from bot.display.text.dice import dice_lines
from bot.display.text.lines import Line, Need, Weight, fading, texts
from bot.display.text.markup import escape, mention, small, when
from bot.display.text.relevance import fitted_for_player, story_for_player
from bot.display.text.story import story
from bot.display.text.words import TASKS, WINDOW_NAMES, call, described, side_name, some_of, time_words
from bot.display.text.written import sheet_in_words
from bot.matches.messages import access, table
from bot.matches.messages.advice_buttons import advice_rows
from bot.matches.messages.order_offers import advising
from bot.matches.model.meeting import COMPUTER
from bot.matches.model.views import MatchView, Outgoing, Reader
from rules.advice.running_on import expects_to_fight, has_fighting
from rules.basics.windows import MOVING, Moment
from rules.doctrine.paths import as_deployed
from rules.doctrine.unasked import as_it_will_be
from rules.views.fact import ForSide
from rules.views.listing import Fact
from rules.views.view import View

_ROOMS = {8: 1200, 0: 700}
"""Characters, for a side of at least so many ships. A small side's prompt is one screen of a phone, with its map."""
_LAPSES = {
    "lost": "you have lost {}",
    "crippled": "{} has lost half its hull",
    "power": "{} is hit in the power core",
    "refused": "an early order was refused",
    "asked": "you asked to be consulted before firing",
}
_PRIVATE_LINES = 4
_WRITTEN_ROOM = 250
_TALLEST_WHOLE = 330
"""Pixels of text, over a map and its buttons."""


def name(match: MatchView) -> str:
    return f"**{escape(match.terms.title)}** (battle {match.id})"


def announce(out: Outgoing, news: str, silent: bool = False) -> None:
    out.broadcast(Message(f"{name(out.match)}: {news}", silent=silent))


def due_words(match: MatchView) -> str:
    clock = match.clock
    if clock.paused_until:
        return f" · paused, resuming {when(clock.paused_until)}"
    return f" · due {when(clock.due)}" if clock.due and match.live else ""


def task(reader: Reader) -> str:
    """It is not `your move` for one who has made it, or has none."""
    view, seat = reader.view, reader.seat
    if not _is_playing(reader) or view.window == "deploy":
        return time_words(view)
    if seat and seat.run:
        return f"turn {view.turn} · running on"
    names = WINDOW_NAMES if seat and seat.is_ready(view.moment) else TASKS
    return f"turn {view.turn} · {names[view.window]}"


def heading(reader: Reader) -> str:
    match = reader.match
    title = f"**{escape(match.terms.title)}**" if match.terms.is_tutorial else name(match)
    return f"{title} · {task(reader)}{due_words(match)}"


def side_and_players(match: MatchView, side: str) -> str:
    players = [mention(seat.user) if seat.user != COMPUTER else "computer" for seat in match.team(side)]
    return f"{side_name(side)} ({some_of(players, 3)})" if players else side_name(side)


def score_lines(reader: Reader) -> list[Line]:
    """For a private message."""
    known = reader.scores
    if not known:
        return []
    lines = scores.running_score({side: known[side] for side in reader.match.sides})
    # Ahead of the plan's details.
    return fading(map(small, lines), Need.STANDING + 1)


def _is_playing(reader: Reader) -> bool:
    return reader.match.live and reader.view.viewer in reader.match.fighting


def _waiting_words(reader: Reader) -> list[str]:
    if not _is_playing(reader):
        return []
    if not reader.match.attended:
        return ["The battle waits until someone comes back. Send any order to take command again."]
    if reader.seat and reader.seat.away:
        return ["The computer captain is standing in for you. Send any order to take command again."]
    return [] if reader.is_asked else running_words(reader) or [small("Nothing is needed from you now.")]


def running_words(reader: Reader) -> list[str]:
    seat = reader.seat
    return [running_on.running_line(reader.view, seat.run)] if seat and seat.run else []


def _why_woken(reader: Reader) -> list[str]:
    view, backlog, lapse = reader.view, reader.backlog, reader.lapse
    if lapse and reader.is_asked:
        why = _LAPSES[lapse.cause].format(lapse.ship and described(view, lapse.ship))
        return [f"**The skip has stopped:** {why}."]
    if not (backlog and backlog.ended and _is_playing(reader)):
        return []
    return [running_on.ended_line(view, *backlog.ended, backlog.news)]


def _reminder(reader: Reader) -> list[str]:
    return idle_ordnance.reminder(reader.view, reader.sheet, reader.reminders) if reader.is_asked else []


def _notices(reader: Reader) -> list[str]:
    rescues = reader.backlog.rescues if reader.backlog else []
    notices = [running_on.steered_line(reader.view, rescues)] if rescues else []
    for notice in reader.notices:
        fixes = [fix for fix in reader.mendings if f"`{fix}`" in notice]
        notices.append(advising(reader, notice, fixes) if fixes else notice)
    return notices


def _notice_line(notice: str) -> Line:
    """In brief it says what went wrong, and not why."""
    what, colon, _ = notice.partition(": ")
    brief = f"{what}." if colon and not what.count("`") % 2 and not isinstance(notice, Advice) else ""
    return Line(notice, Need.STANDING - 2, brief)


def offer_lines(reader: Reader) -> list[str]:
    run = reader.run_on_offer
    if not run or not reader.is_asked or expects_to_fight(reader.view, reader.sheet):
        return []
    return [running_on.offer_line(reader.view, run)]


def _briefing_button(match: MatchView) -> Row:
    briefed = match.terms.has_briefings or match.terms.has_objectives
    return [routes.ShowBriefing(match.id).button("Briefing")] if briefed else []


def buttons(match: MatchView, pressed_in: Literal["", "thread"] = "") -> list[Row]:
    if not match.live:
        return []
    here = (match.id, match.moment)
    row: Row = [
        routes.OpenPanel(*here, pressed_in).button("My orders" if pressed_in else "Orders", "primary"),
        routes.Ready(*here, pressed_in).button("Ready", "success"),
        routes.ShowPicture(*here).button("More"),
        routes.ShowMap(match.id, "key").button("Key"),
    ]
    is_the_start = match.moment.turn == 1 and match.moment.window in ("deploy", "plot")
    return [row, [table.button(match, match.moment), *(_briefing_button(match) if is_the_start else [])]]


def stop_button(match: MatchView) -> Button:
    return routes.StopRunning(match.id).button("Stop running on")


def _run_button(reader: Reader) -> Row:
    match = reader.match
    if reader.seat and reader.seat.run:
        return [stop_button(match)]
    return [routes.RunOn(match.id, match.moment).button("Run on")] if offer_lines(reader) else []


def _skip_button(match: MatchView) -> Row:
    if not match.terms.field.rules.has_more_windows(match.moment.window, match.terms.pace):
        return []
    return [routes.ReadyForTurn(match.id, match.moment).button("Ready, and skip to next turn")]


def own_buttons(reader: Reader) -> list[Row]:
    """For one player: a row of answers, and a row of things to look at. Run on skips more, so it is offered first."""
    match = reader.match
    if not match.live:
        return []
    orders, ready, more, *others = (button for row in buttons(match) for button in row)
    if not _is_playing(reader):
        return [[more, *others]]
    skip = _skip_button(match) if reader.is_asked and not match.terms.is_guided else []
    special = [
        routes.OpenPanel(match.id, match.moment, page=page).button(label) for label, page in shortcuts(reader.view)
    ]
    return [[orders, ready, *special, *(_run_button(reader) or ([] if special else skip))], [more, *others]]


def next_battles(match: MatchView) -> Row:
    return [
        routes.PlayNext(match.id, "duel").button("Fight a duel", "primary"),
        routes.PlayNext(match.id, "carriers").button("Carrier battle"),
        routes.PlayNext(match.id, "pickup").button("Own fleet"),
    ]


def map_of(match: MatchView, view: View, title: str, facts: Sequence[Fact] = ()) -> MapPicture:
    drawn = [fact for fact in facts if fact.is_drawn]
    return MapPicture(f"{match.terms.title} · {title.capitalize()}", view, facts=drawn)


def map_for(reader: Reader, facts: Sequence[Fact] = (), title: str = "") -> MapPicture:
    view = reader.view
    # The words have had the helm's plots worked out already, and the map is drawn elsewhere.
    sheet = as_it_will_be(view, reader.sheet) if view.window == "plot" else reader.sheet
    return replace(map_of(reader.match, view, title or time_words(view), facts), sheet=sheet)


def _map_of_news(reader: Reader, fire: Sequence[Fact] = ()) -> MapPicture:
    return replace(map_for(reader, fire), trail_from=reader.backlog.since if reader.backlog else None)


def private_news(reader: Reader, least_weight: float = 0) -> list[str]:
    """What the thread did not tell, for someone who taps there."""
    told = [] if reader.match.is_folding else reader.match.news
    own = (line for line in story_for_player(reader.view, reader.news) if line.weight >= least_weight)
    private = (line for line in own if any(fact not in told for fact in line.facts))
    lines = sorted(private, key=lambda line: -line.weight)
    return [*_why_woken(reader), *_notices(reader)[:_PRIVATE_LINES], *texts(lines[:_PRIVATE_LINES]), *_reminder(reader)]


def _story_for(reader: Reader) -> list[Line]:
    """The little that happens in a quiet run comes before the picture, since the player has had no other news."""
    lines = story_for_player(reader.view, reader.news)
    if not reader.backlog or has_fighting(reader.news):
        return lines
    return [line._replace(weight=max(line.weight, Weight.VITAL - 7)) for line in lines]


def prompt(reader: Reader, fire: Sequence[Fact] = (), lead: Sequence[str] = ()) -> Message:
    """The one DM of a window. Only one that needs an answer notifies."""
    match, view, sheet = reader.match, reader.view, reader.sheet
    news = [
        Line(heading(reader), Weight.ALWAYS),
        *fading(_why_woken(reader), Weight.ALWAYS),
        *fading(lead, Need.DECISION),
        *{line.brief or line.text: line for line in map(_notice_line, _notices(reader))}.values(),
        *_story_for(reader),
    ]
    now = [*briefing.standing_lines(view, sheet)]
    if view.commanded is not None:
        names = some_of([call(view, ship.id) for ship in view.own_fleet], 4)
        now += fading([f"You command {names or 'no ship; a teammate can hand you one'}."], Weight.VITAL)
    if lead and (written := sheet_in_words(view, sheet, "Written so far:", _WRITTEN_ROOM)):
        now.append(Line(written, Weight.VITAL))
    now += briefing.guidance(view, sheet) if reader.is_asked else []
    now += fading(_reminder(reader), Need.DECISION)
    now += fading(_waiting_words(reader), Weight.ALWAYS)
    now += fading(offer_lines(reader), Weight.VITAL + 1)
    now += scores.reminder(view)
    now += score_lines(reader)[:1] if scores.any_scored(reader.scores) else []
    is_the_first = match.stage == Moment(1, "plot") and not match.lessons
    if is_the_first:
        now += [*([] if match.terms.has_objectives else [scores.how_to_win(view)]), *briefing.first_tips(view)]
    ships = sum(not ship.decoy for ship in view.ships.values())
    room = next(room for least, room in _ROOMS.items() if ships >= least)
    needed = match.live and reader.seat and reader.seat.present and reader.is_asked
    text = fitted_for_player(view, [news, now], room)
    advice = shown_in(text, [*news, *now])
    tips = course_tip(view, sheet) if is_the_first and needed else []
    if len(tipped := "\n".join([text, *tips])) <= room:
        text, advice = tipped, [*advice, *tips]
    rows = [*advice_rows(match, advice), *own_buttons(reader)] or [[table.button(match, view.moment)]]
    return Message(text, rows, _map_of_news(reader, fire), silent=not needed)


def _map_buttons(match: MatchView) -> Row:
    return [
        routes.ShowMap(match.id, "close").button("Zoom in"),
        routes.ShowMap(match.id, "table").button("Whole table"),
        routes.ShowMap(match.id, "roster").button("Roster"),
        routes.ShowMap(match.id, "key").button("Key"),
        *_briefing_button(match),
    ]


def _other_ways(reader: Reader) -> list[Row]:
    match = reader.match
    here, window = (match.id, match.moment), match.moment.window
    ways = [*buttons(match)[0][:2], routes.OpenSheet(*here).button("Type"), routes.Suggest(*here).button("Suggest")]
    pacing = _run_button(reader)
    if match.terms.pace == "half" and window in MOVING:
        pacing.append(routes.AskMe(*here).button("Ask me before firing"))
    pacing += _skip_button(match)
    return [row for row in (ways, pacing, next_battles(match) if match.terms.is_tutorial else []) if row]


def _parts(reader: Reader) -> dict[routes.PicturePart, list[str]]:
    access.require_begun(reader.match)
    view, sheet = reader.view, reader.sheet
    news = [*_why_woken(reader), *_notices(reader), *texts(story(view, reader.news))]
    # A post's Dice has only the rolls that everyone saw.
    news += dice_lines(view, [fact for fact in reader.news if isinstance(fact, ForSide)])
    fleets = texts(briefing.standing_lines(view, sheet, whole=True))
    plan: list[str] = []
    if reader.seat:
        fleets += briefing.looks(view)
        plan += filter(None, [sheet_in_words(view, sheet, "Your orders:")])
        plan += [*texts(briefing.guidance(view, sheet)), *_waiting_words(reader), *offer_lines(reader)]
        plan += idle_ordnance.reminder(view, sheet, view.ships)
        plan += texts(scores.reminder(view))
    return {"": [*plan, *texts(score_lines(reader))], "fleets": fleets, "news": news}


def _answers(reader: Reader, lines: Sequence[str]) -> list[Row]:
    return [*advice_rows(reader.match, lines), *_other_ways(reader)] if _is_playing(reader) else []


def picture(reader: Reader) -> Message:
    """Everything that the reader may know now."""
    parts = _parts(reader)
    whose = f"{side_name(reader.view.viewer)}'s picture." if reader.seat else "What spectators see."
    news = [*parts["news"], ""] if parts["news"] else []
    lines = [heading(reader), small(whose), *news, *parts["fleets"], *parts[""]]
    return Message("\n".join(lines), [_map_buttons(reader.match), *_answers(reader, lines)], _map_of_news(reader))


def more(reader: Reader, part: routes.PicturePart = "") -> Message:
    """The picture, or one part of it with a button for each of the others."""
    match, whole = reader.match, picture(reader)
    if text_height(whole.text) <= _TALLEST_WHOLE:
        return whole
    parts = {name: lines for name, lines in _parts(reader).items() if lines}
    part = part if part in parts else next(iter(parts))
    others: Row = [
        routes.ShowPicture(match.id, match.moment, name).button(name.capitalize() or "Plan")
        for name in parts
        if name != part
    ]
    others += [routes.ShowMap(match.id, "fight").button("Map")]
    answers = advice_rows(match, parts[part]) if part else _answers(reader, parts[part])
    return Message("\n".join([heading(reader), *parts[part]]), [others, *answers])


def _key_for(view: View) -> KeyPicture:
    field = view.field
    seen = any(one.decoy for one in view.fleet) or any(one.kind == "decoy" for one in view.contacts.values())
    return KeyPicture(
        field.rule_choice,
        cloaks="cloaks" in field.options,
        decoys=field.has_sensors or seen,
        dust=bool(field.clouds),
        asteroids=bool(field.asteroids),
        objectives=view.has_objectives,
    )


def show_map(reader: Reader, at: Literal["close", "fight", "table", "roster", "key"]) -> Message:
    access.require_begun(reader.match)
    match, view = reader.match, reader.view
    if at == "key":
        return Message("The key to the map.", picture=_key_for(view))
    if at == "roster":
        roster = RosterPicture(match.terms.title, as_deployed(view, reader.sheet))
        return Message(heading(reader), [_map_buttons(match)], roster)
    return Message(heading(reader), [_map_buttons(match)], replace(map_for(reader), zoom=at))
