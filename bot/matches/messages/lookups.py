"""Answers that change nothing: the panel, a ship's display, the odds and a battle's status."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, StatusPicture, Upload
from bot.display.panel.page import Page
from bot.display.panel.screens import first_page, screen, settle
from bot.display.taps import PagePath
from bot.display.text import ship_sheet
from bot.display.text.dice import dice_lines
from bot.display.text.lines import Line, Weight, fading, fitted
from bot.display.text.markup import mention, plain, small
from bot.display.text.odds import odds_lines
from bot.display.text.words import label, outcome
from bot.matches.messages import access, lobby_news, prompts
from bot.matches.model.views import MatchView, Reader
from bot.runtime.refusal import Refused
from rules.basics.text import fold, listed
from rules.basics.windows import Moment
from rules.doctrine.paths import as_deployed
from rules.orders import naming
from rules.orders.check import example
from rules.orders.order import spell
from rules.orders.sheet import as_text
from rules.pickup import FleetTerms
from rules.views.listing import Fact
from rules.views.view import View

_PANEL_ROOM, _DICE_ROOM = 800, 5500
_MOVED_ON = "The battle has moved on since that button; this is the window that is open now."


class SheetBox(NamedTuple):
    title: str
    route: routes.SubmitSheet
    label: str
    text: str
    hint: str


def league_of(match: MatchView) -> int | None:
    return match.league.league if match.league else None


def is_tutorial(match: MatchView) -> bool:
    return match.terms.is_tutorial


def fleet_terms(reader: Reader) -> FleetTerms:
    """What a fleet must fit, for a player who is choosing one."""
    access.require_lobby(reader.match)
    access.player(reader.match, reader.user)
    return reader.match.terms.fleet_terms


def sheet_box(reader: Reader) -> SheetBox:
    access.commander(reader.match, reader.user)
    view, sheet = reader.view, reader.sheet
    hint = example(view, sheet.get(view.window, []))
    return SheetBox(
        prompts.task(view).capitalize(),
        routes.SubmitSheet(reader.match.id, view.moment, reader.sheet_version),
        "Your whole sheet, one order a line",
        as_text(view, sheet),
        spell(hint) if hint else "",
    )


def side_view(reader: Reader) -> View:
    """With teammates' ships as the reader's own, and each ship where its deployment orders put it."""
    access.require_begun(reader.match)
    return as_deployed(replace(reader.view, commanded=None), reader.sheet)


def panel(reader: Reader, path: PagePath | None = None, notes: Sequence[str] = ()) -> Message:
    seat = access.commander(reader.match, reader.user)
    match, view = reader.match, reader.view
    mates = [(place, mate.user) for place, mate in enumerate(match.team(seat.side), 1) if mate.user != seat.user]
    page = Page(match.id, view, reader.sheet, settle(view, path or first_page(view)), mates)
    lines, rows = screen(page)
    title = Line(small(prompts.task(view).capitalize()), Weight.ALWAYS)
    # It edits itself in place, so it must stay one message.
    text = fitted([[title, *fading(notes, Weight.VITAL + 20, 2), *lines]], _PANEL_ROOM, "")
    picture = replace(prompts.map_for(reader), focus=page.unit if page.unit in view.ships else "")
    return Message(text, rows, picture, panel=True)


def open_panel(reader: Reader, moment: Moment, in_thread: bool = False) -> Message:
    seat = access.commander(reader.match, reader.user)
    notes = prompts.private_news(reader) if in_thread or seat.dm_closed else []
    return panel(reader, notes=notes if reader.match.is_open(moment) else [_MOVED_ON, *notes])


def turn_page(reader: Reader, moment: Moment, path: PagePath) -> Message:
    return panel(reader, path) if reader.match.is_open(moment) else stale_panel(reader)


def stale_panel(reader: Reader) -> Message:
    return panel(reader, notes=[f"That did nothing. {_MOVED_ON}"])


def _known_ships(view: View) -> list[str]:
    return [*view.ships, *view.contacts]


def ship_choices(reader: Reader, typed: str, own: bool | None = None) -> list[tuple[str, str]]:
    """Labels and ids, for autocomplete: the user's ships, the contacts, or both."""
    view = side_view(reader)
    labels = {key: plain(label(view, key)) for key in _known_ships(view) if own in (None, key in view.ships)}
    return [(shown, key) for key, shown in labels.items() if fold(typed) in fold(shown)]


def _find(view: View, name: str, among: list[str]) -> str:
    """By id, by name, or by the label that autocomplete gave it, which some clients send instead."""
    labelled = (key for key in among if fold(plain(label(view, key))) == fold(name))
    found = next(labelled, None) or naming.lookup(view, name, among)
    if not found:
        raise Refused(f'Nothing in your picture is called "{name[:40]}".')
    return found


def ship(reader: Reader, name: str | None) -> Message:
    view = side_view(reader)
    if not name and len(view.ships) != 1:
        raise Refused(f"Name a ship: {listed(_known_ships(view)[:20], 'or') or 'none is in sight'}.")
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
    named = [
        _find(view, name, usual if naming.lookup(view, name, usual) else _known_ships(view))
        for name, usual in asked
        if name
    ]
    ours, theirs = [key for key in named if key in view.ships], [key for key in named if key not in view.ships]
    if len(ours) > 1 or len(theirs) > 1:
        raise Refused("Name one ship of yours and one contact, not two of either.")
    return Message("\n".join(odds_lines(view, reader.sheet, next(iter(ours), None), next(iter(theirs), None))))


def status(reader: Reader) -> Message:
    """The same for everyone, but for the asker's own readiness."""
    match = reader.match
    lines = [prompts.name(match), small(" · ".join(lobby_news.term_lines(match.terms))), *lobby_news.seat_lines(match)]
    if not match.battle:
        lines.append("It was closed before it began." if match.closed else "It has not begun yet.")
    elif result := match.result:
        lines.append(f"{outcome(result)}.")
    else:
        lines.append(f"Now: {prompts.task(reader.view)}{prompts.due_words(match)}")
        if match.clock.reminded and match.owing:
            lines.append(f"Waiting for {listed([mention(seat.user) for seat in match.owing])}.")
        elif seat := reader.seat:
            ours = ["you" if mate is seat else mention(mate.user) for mate in match.owing if mate.side == seat.side]
            lines.append(f"It is waiting for {listed(ours)}." if ours else "It is not waiting for your side.")
    link = [f"<#{match.venue.thread}>"] if match.venue else []
    return Message("\n".join(lines + link), prompts.buttons(match) if reader.seat else [])


def dice(view: View, facts: list[Fact], first: Moment, last: Moment) -> Message:
    """The public rolls of one post."""
    lines = dice_lines(view, facts) or ["No dice were rolled in the open."]
    turns = f"turn {first.turn}" if first.turn == last.turn else f"turns {first.turn} to {last.turn}"
    title, text = f"**The dice of {turns}**", "\n".join(lines)
    if len(text) > _DICE_ROOM:
        return Message(f"{title} are too many for a message.", upload=Upload("dice.txt", plain(text).encode()))
    return Message(f"{title}\n{text}")
