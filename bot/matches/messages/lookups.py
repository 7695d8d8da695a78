"""Answers that change nothing: the panel, a ship's display, odds, ranges, survivors and a battle's status."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, ReachPicture, Row, StatusPicture, Upload
from bot.display.panel import fitting
from bot.display.panel.page import Page
from bot.display.panel.screens import first_page, screen, settle
from bot.display.taps import PagePath
from bot.display.text import ship_sheet
from bot.display.text.dice import dice_lines
from bot.display.text.lines import Line, Weight, fading
from bot.display.text.markup import escape, mention, plain, small
from bot.display.text.odds import odds_lines
from bot.display.text.ranges import range_lines, thing_name, whereabouts_lines
from bot.display.text.ship_sheet import wear_words
from bot.display.text.words import label, outcome, some_of, time_words
from bot.matches.messages import access, lobby_news, prompts, refusals, waiting_news
from bot.matches.messages.lesson_panel import lesson_panel, page_for_the_task
from bot.matches.model.views import MatchView, Reader
from bot.runtime.refusal import Refused
from rules.advice.ranges import Thing, things
from rules.basics.geometry import distance
from rules.basics.rule_choice import RuleChoice
from rules.basics.text import count, fold, listed
from rules.basics.windows import Moment
from rules.doctrine.paths import as_deployed
from rules.files.fleet_file import write_fleet
from rules.orders import naming
from rules.orders.check import example
from rules.orders.order import spell
from rules.orders.phrases import read_point, spell_point
from rules.orders.sheet import Sheet, as_text
from rules.pickup import FleetTerms
from rules.views.listing import Fact
from rules.views.view import View

_DICE_ROOM = 5500
_MOVED_ON = "The battle has moved on since that button; this is the window that is open now."
_LONGEST_NAME = 200
_MOST_SURVIVOR_LINES = 8


class SheetBox(NamedTuple):
    title: str
    route: routes.SubmitSheet
    label: str
    text: str
    hint: str


def league_of(match: MatchView) -> int | None:
    return match.league.league if match.league else None


def rules_of(match: MatchView) -> RuleChoice:
    return match.terms.field.rule_choice


def is_tutorial(match: MatchView) -> bool:
    return match.terms.is_tutorial


def has_a_ready_check(match: MatchView) -> bool:
    return match.ready_check is not None


def fleet_terms(reader: Reader) -> FleetTerms:
    """What a fleet must fit, for a player who is choosing one."""
    access.require_lobby(reader.match)
    terms = reader.match.terms.fleet_terms_for(access.player(reader.match, reader.user).side)
    if not terms.budget:
        raise Refused(refusals.FLEETS_ARE_GIVEN)
    return terms


def sheet_box(reader: Reader) -> SheetBox:
    access.commander(reader.match, reader.user)
    view, sheet = reader.view, reader.sheet
    hint = example(view, sheet.get(view.window, []))
    return SheetBox(
        prompts.task(reader).capitalize(),
        routes.SubmitSheet(reader.match.id, view.moment, reader.sheet_version),
        "Your whole sheet, one order a line",
        as_text(view, sheet),
        spell(hint) if hint else "",
    )


def side_view(reader: Reader) -> View:
    """With teammates' ships as the reader's own, and each ship where its deployment orders put it."""
    access.require_begun(reader.match)
    return as_deployed(replace(reader.view, commanded=None), reader.sheet)


def panel(reader: Reader, path: PagePath | None = None, notes: Sequence[str] = (), news: Sequence[str] = ()) -> Message:
    """`notes` answer the tap, and `news` is told as far as there is room."""
    seat = access.commander(reader.match, reader.user)
    match, view = reader.match, reader.view
    mates = [(place, mate.user) for place, mate in enumerate(match.team(seat.side), 1) if mate.user != seat.user]
    offered = bool(prompts.offer_lines(reader))
    undoes = reader.sheet_version if reader.can_undo and not reader.pages else None
    path = settle(view, path or page_for_the_task(reader) or first_page(view))
    page = Page(match.id, view, reader.sheet, path, mates, offers_run_on=offered, undoes=undoes)
    lines, rows = screen(page)
    picture = replace(prompts.map_for(reader), focus=page.unit if page.unit in view.ships else "")
    if reader.pages:
        return lesson_panel(reader, page, rows, picture, [*notes, *news])
    title = Line(small(prompts.task(reader).capitalize()), Weight.VITAL + 30)
    said = fading(notes, Weight.ALWAYS + 20, 4)
    text = fitting.text_for([title, *said, *fading(news, Weight.VITAL + 10, 2), *lines], rows)
    return Message(text, rows, replace(picture, height=fitting.map_height(text, rows)), panel=True)


def open_panel(reader: Reader, moment: Moment, in_thread: bool = False, path: PagePath | None = None) -> Message:
    seat = access.commander(reader.match, reader.user)
    news = [*prompts.private_news(reader), *prompts.offer_lines(reader)] if in_thread or seat.dm_closed else []
    if not reader.match.is_open(moment):
        return panel(reader, notes=[_MOVED_ON, *prompts.running_words(reader)], news=news)
    return panel(reader, path if path and path.unit else None, prompts.running_words(reader), news)


def turn_page(reader: Reader, moment: Moment, path: PagePath) -> Message:
    return panel(reader, path) if reader.match.is_open(moment) else stale_panel(reader)


def stale_panel(reader: Reader) -> Message:
    return panel(reader, notes=[f"That did nothing. {_MOVED_ON}"])


def _known_ships(view: View) -> list[str]:
    return [*view.ships, *view.contacts]


def _matching(labels: dict[str, str], typed: str) -> list[tuple[str, str]]:
    """Labels and values, for autocomplete."""
    return [(shown, key) for key, shown in labels.items() if fold(typed) in fold(shown)]


def _named(view: View, name: str, labels: dict[str, str]) -> str | None:
    """By id, by name, or by the label that autocomplete gave it, which some clients send instead."""
    labelled = (key for key, shown in labels.items() if fold(shown) == fold(name))
    return next(labelled, None) or naming.lookup(view, name, labels)


def ship_choices(reader: Reader, typed: str, own: bool | None = None) -> list[tuple[str, str]]:
    """The user's ships, the contacts, or both."""
    view = side_view(reader)
    labels = {key: plain(label(view, key)) for key in _known_ships(view) if own in (None, key in view.ships)}
    return _matching(labels, typed)


def _find(view: View, name: str, among: list[str]) -> str:
    if found := _named(view, name, {key: plain(label(view, key)) for key in among}):
        return found
    raise Refused(f'Nothing in your picture is called "{name[:40]}".')


def ship(reader: Reader, name: str | None) -> Message:
    view = side_view(reader)
    if not name and len(view.ships) != 1:
        names = [plain(label(view, key)) for key in _known_ships(view)[:20]]
        raise Refused(f"Name a ship: {listed(names, 'or') or 'none is in sight'}.")
    track = _find(view, name, [*_known_ships(view), *view.groups]) if name else next(iter(view.ships))
    track = view.groups[track].carrier if track in view.groups else track
    if own := view.ships.get(track):
        picture = None if own.decoy else StatusPicture(track, own, own.side, own.stores.shots)
        return Message("\n".join(ship_sheet.own_ship_lines(view, own, reader.sheet)), picture=picture)
    contact = view.contacts[track]
    picture = StatusPicture(track, contact.known, contact.side) if contact.known else None
    return Message("\n".join(ship_sheet.contact_lines(view, contact)), picture=picture)


def odds(reader: Reader, firer: str | None, target: str | None) -> Message:
    """Each name goes by whose ship it is, whichever option it was given in."""
    access.commander(reader.match, reader.user)
    view = replace(reader.view, commanded=None)
    asked = ((firer, list(view.ships)), (target, list(view.contacts)))
    known = _known_ships(view)
    named = [_find(view, name, usual if naming.lookup(view, name, usual) else known) for name, usual in asked if name]
    ours, theirs = [key for key in named if key in view.ships], [key for key in named if key not in view.ships]
    if len(ours) > 1 or len(theirs) > 1:
        raise Refused("Name one ship of yours and one enemy, not two of either.")
    return Message("\n".join(odds_lines(view, reader.sheet, next(iter(ours), None), next(iter(theirs), None))))


def _thing_labels(view: View) -> dict[str, str]:
    return {key: plain(thing_name(view, thing)) for key, thing in things(view).items()}


def range_choices(reader: Reader, typed: str) -> list[tuple[str, str]]:
    """A point is offered back as it is typed."""
    wanted = fold(typed[:_LONGEST_NAME])
    if at := read_point(wanted):
        return [(spell_point(at), spell_point(at))]
    return _matching(_thing_labels(side_view(reader)), wanted)


def _find_thing(view: View, name: str) -> Thing:
    name = name[:_LONGEST_NAME]
    if at := read_point(fold(name)):
        return Thing("point", "", "", at)
    if found := _named(view, name, _thing_labels(view)):
        return things(view)[found]
    if own := naming.lookup(view, name, [*view.ships, *view.groups]):
        raise Refused(f"{own} is not on the table.")
    raise Refused(f'Nothing in your picture is called "{name[:40]}". Pick from the list, or give a point like 30,42.')


def _partner(view: View, named: Thing) -> Thing | None:
    """The asker's nearest ship. From one of those, the nearest contact is what is wanted."""
    others = sorted(things(view).values(), key=lambda thing: distance(thing.at, named.at))
    fleet = {ship.id for ship in view.fleet if not ship.decoy} - {named.id}
    contacts = [thing for thing in others if thing.kind == "contact" and named.kind == "own"]
    return next(iter(contacts + [thing for thing in others if thing.id in fleet]), None)


def _reach(view: View, sheet: Sheet, track: str, lead: list[str]) -> Message:
    contact = view.contacts[track]
    picture = ReachPicture(f"Reach of {track} · {time_words(view)}", view, sheet, track) if contact.motion else None
    return Message("\n".join(lead + whereabouts_lines(view, contact)), picture=picture)


def measure(reader: Reader, first: str, second: str | None, with_reach: bool = True) -> Message:
    match, view, sheet = reader.match, side_view(reader), reader.sheet
    named = _find_thing(view, first)
    other = _find_thing(view, second) if second else _partner(view, named)
    if other == named:
        raise Refused("Those are the same thing. Name two, or leave the second out.")
    lines = []
    if other:
        start, end = (named, other) if second or named.kind == "own" else (other, named)
        lines = range_lines(view, sheet, start, end)
    if with_reach and not second and named.kind == "contact" and match.live:
        return _reach(view, sheet, named.id, lines)
    if not other:
        raise Refused("You have no ship on the table to measure that from. Name a second thing.")
    row: Row = [
        routes.ShowReach(match.id, match.moment, thing.id).button(f"Where can {thing.id} go?")
        for thing in (named, other)
        if thing.kind == "contact" and thing.heading and match.live
    ]
    return Message("\n".join(lines), [row] if row else [])


def reach(reader: Reader, moment: Moment, track: str) -> Message:
    match, view, sheet = reader.match, side_view(reader), reader.sheet
    access.require_open(match)
    if track not in view.contacts:
        raise Refused(f"{track} is no longer on your map.")
    moved_on = [] if moment == match.stage else ["The battle has moved on since that button; this is how it is now."]
    return _reach(view, sheet, track, moved_on)


def progress_lines(reader: Reader) -> list[str]:
    """Where the battle has got to, and whom it waits for."""
    match = reader.match
    lines: list[str] = []
    if not match.status:
        lines.append("It was closed before it began." if match.closed else "It has not begun yet.")
    elif result := match.result:
        lines.append(f"{outcome(result)}.")
    else:
        lines.append(f"Now: {prompts.task(reader)}{prompts.due_words(match)}")
        if (match.clock.reminded or match.terms.has_short_deadline) and match.owing:
            lines.append(f"Waiting for {listed([mention(seat.user) for seat in match.owing])}.")
        elif seat := reader.seat:
            ours = ["you" if mate is seat else mention(mate.user) for mate in match.owing if mate.side == seat.side]
            lines.append(f"It is waiting for {listed(ours)}." if ours else "It is not waiting for your side.")
        lines += prompts.running_words(reader)
    lines += waiting_news.check_lines(match)
    lines += map(small, lobby_news.due_lines(match))
    return lines


def status(reader: Reader) -> Message:
    """The same for everyone, but for the asker's own readiness."""
    match = reader.match
    lines = [prompts.name(match), small(" · ".join(lobby_news.term_lines(match.terms))), *lobby_news.seat_lines(match)]
    lines += progress_lines(reader)
    link = [f"<#{match.venue.thread}>"] if match.venue else []
    rows = [waiting_news.here_button(match), *prompts.own_buttons(reader)] if reader.seat else []
    return Message("\n".join(lines + link), [row for row in rows if row])


def dice(view: View, facts: list[Fact], first: Moment, last: Moment) -> Message:
    """The public rolls of one post."""
    lines = dice_lines(view, facts) or ["No dice were rolled in the open."]
    turns = f"turn {first.turn}" if first.turn == last.turn else f"turns {first.turn} to {last.turn}"
    title, text = f"**The dice of {turns}**", "\n".join(lines)
    if len(text) > _DICE_ROOM:
        return Message(f"{title} are too many for a message.", upload=Upload("dice.txt", plain(text).encode()))
    return Message(f"{title}\n{text}")


def survivors_file(reader: Reader) -> str:
    match = reader.match
    if not reader.seat:
        raise Refused(f"You did not play in battle {match.id}. A side's survivors are for its own players.")
    access.require_begun(match)
    if not match.result:
        raise Refused(f"Battle {match.id} is not over yet.")
    if not reader.survivors:
        raise Refused(f"None of your ships came home from battle {match.id}.")
    return write_fleet(f"Survivors of battle {match.id}", reader.survivors)


def survivors(reader: Reader) -> Message:
    file = survivors_file(reader)
    match, ships, lost = reader.match, reader.survivors, reader.casualties
    lines = []
    for ship, number in Counter(ships).items():
        many = f"{number} x " if number > 1 else ""
        lines.append(f"{many}**{escape(ship.name)}**: {wear_words(ship)}")
    if len(lines) > _MOST_SURVIVOR_LINES:
        lines[_MOST_SURVIVOR_LINES - 1 :] = ["The file has the rest."]
    if lost:
        lines.append(f"Lost: {some_of([escape(ship.name) for ship in lost])}.")
    use = small("Save them, or give the file to `/fleet import`. **Pick a fleet** then fields them with their damage.")
    return Message(
        "\n".join([f"{count(len(ships), 'ship')} came home from battle {match.id}.", *lines, use]),
        [[routes.KeepSurvivors(match.id).button("Save to my library", "primary")]],
        upload=Upload(f"survivors-{match.id}-{reader.view.viewer}.toml", file.encode()),
    )
