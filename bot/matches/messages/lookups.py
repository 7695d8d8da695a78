"""Answers that change nothing: the panel, a ship's display, the odds and a battle's status."""

from collections.abc import Sequence
from typing import NamedTuple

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
from bot.matches.model.match import Match
from rules.advice.paths import as_deployed
from rules.basics.errors import InputError
from rules.basics.moments import Moment
from rules.basics.text import fold, listed
from rules.orders import naming
from rules.orders.choices import example
from rules.orders.order import spell
from rules.orders.sheet import as_text
from rules.referee.record import Resolution
from rules.views.view import PUBLIC, View

_PANEL_ROOM, _DICE_ROOM = 800, 5500
_MOVED_ON = "The battle has moved on since that button; this is the window that is open now."


class SheetBox(NamedTuple):
    title: str
    route: routes.SubmitSheet
    label: str
    text: str
    hint: str


def sheet_box(match: Match, user: int) -> SheetBox:
    seat = access.commander(match, user)
    view, sheet = match.view_of(seat), match.begun().sheet(seat.side)
    hint = example(view, sheet.get(view.window, []))
    return SheetBox(
        prompts.task(view).capitalize(),
        routes.SubmitSheet(match.id, match.moment, match.sheet_versions.get(seat.side, 0)),
        "Your whole sheet, one order a line",
        as_text(view, sheet),
        spell(hint) if hint else "",
    )


def view_for(match: Match, user: int) -> View:
    seat = match.seat_of(user)
    return access.begun(match).view(seat.side if seat else PUBLIC)


def panel(match: Match, user: int, path: PagePath, notes: Sequence[str] = ()) -> Message:
    seat = access.commander(match, user)
    view, sheet = match.view_of(seat), match.begun().sheet(seat.side)
    mates = [(place, mate.user) for place, mate in enumerate(match.team(seat.side), 1) if mate.user != user]
    page = Page(match.id, view, sheet, settle(view, path), mates)
    lines, rows = screen(page)
    # It edits itself in place, so it must stay one message.
    text = fitted(
        [[Line(small(prompts.task(view).capitalize()), Weight.ALWAYS), *fading(notes, Weight.VITAL + 20, 2), *lines]],
        _PANEL_ROOM,
        "",
    )
    return Message(
        text, rows, prompts.map_of(match, view, focus=page.unit if page.unit in view.ships else ""), panel=True
    )


def open_panel(match: Match, user: int, moment: Moment, in_thread: bool = False) -> Message:
    seat = access.commander(match, user)
    notes = prompts.private_news(match, seat) if in_thread or seat.dm_closed else []
    return panel(match, user, first_page(match.view_of(seat)), notes if match.is_open(moment) else [_MOVED_ON, *notes])


def turn_page(match: Match, user: int, moment: Moment, path: PagePath) -> Message:
    return panel(match, user, path) if match.is_open(moment) else stale_panel(match, user)


def stale_panel(match: Match, user: int) -> Message:
    return panel(
        match, user, first_page(match.view_of(access.commander(match, user))), [f"That did nothing. {_MOVED_ON}"]
    )


def _known_ships(view: View) -> list[str]:
    return [*view.ships, *view.contacts]


def ship_choices(match: Match, user: int, typed: str, own: bool | None = None) -> list[tuple[str, str]]:
    """Labels and ids, for autocomplete: the user's ships, the contacts, or both."""
    view = view_for(match, user)
    tracks = [key for key in _known_ships(view) if own in (None, key in view.ships)]
    return [(shown, key) for key in tracks if fold(typed) in fold(shown := plain(label(view, key)))]


def _find(view: View, name: str, among: list[str]) -> str:
    """By id, by name, or by the label that autocomplete gave it, which some clients send instead."""
    labelled = (key for key in among if fold(plain(label(view, key))) == fold(name))
    if not (found := next(labelled, None) or naming.lookup(view, name, among)):
        raise InputError(f'Nothing in your picture is called "{name[:40]}".')
    return found


def ship(match: Match, user: int, name: str | None) -> Message:
    view = view_for(match, user)
    sheet = match.begun().sheet(view.viewer)
    view = as_deployed(view, sheet)
    if not name and len(view.ships) != 1:
        raise InputError(f"Name a ship: {listed(_known_ships(view)[:20], 'or') or 'none is in sight'}.")
    track = _find(view, name, [*_known_ships(view), *view.groups]) if name else next(iter(view.ships))
    track = view.groups[track].carrier if track in view.groups else track
    if own := view.ships.get(track):
        picture = None if own.decoy else StatusPicture(track, own, own.side, own.stores.shots)
        return Message("\n".join(ship_sheet.own_ship_lines(view, own, sheet)), picture=picture)
    contact = view.contacts[track]
    return Message(
        "\n".join(ship_sheet.contact_lines(view, contact)),
        picture=StatusPicture(track, contact.known, contact.side) if contact.known else None,
    )


def odds(match: Match, user: int, firer: str | None, target: str | None) -> Message:
    """Each name goes by whose ship it is, whichever option it was given in."""
    side, battle = access.commander(match, user).side, match.begun()
    view = battle.view(side)
    asked = ((firer, list(view.ships)), (target, list(view.contacts)))
    named = [
        _find(view, name, usual if naming.lookup(view, name, usual) else _known_ships(view))
        for name, usual in asked
        if name
    ]
    ours, theirs = [key for key in named if key in view.ships], [key for key in named if key not in view.ships]
    if len(ours) > 1 or len(theirs) > 1:
        raise InputError("Name one ship of yours and one contact, not two of either.")
    return Message("\n".join(odds_lines(view, battle.sheet(side), next(iter(ours), None), next(iter(theirs), None))))


def status(match: Match, user: int) -> Message:
    """The same for everyone, but for the asker's own readiness."""
    lines = [prompts.name(match), small(lobby_news.terms_line(match)), *lobby_news.seat_lines(match)]
    if not match.battle:
        lines.append("It was closed before it began." if match.closed else "It has not begun yet.")
    elif result := match.result:
        lines.append(f"{outcome(result)}.")
    else:
        lines.append(f"Now: {prompts.task(match.battle.view())}{prompts.due_words(match)}")
        if match.clock.reminded and match.owing:
            lines.append(f"Waiting for {listed([mention(seat.user) for seat in match.owing])}.")
        elif seat := match.seat_of(user):
            ours = ["you" if mate is seat else mention(mate.user) for mate in match.owing if mate.side == seat.side]
            lines.append(f"It is waiting for {listed(ours)}." if ours else "It is not waiting for your side.")
    link = [f"<#{match.venue.thread}>"] if match.venue else []
    return Message("\n".join(lines + link), prompts.buttons(match) if match.seat_of(user) else [])


def dice(match: Match, history: Sequence[Resolution], first: Moment, last: Moment) -> Message:
    """The public rolls of one post."""
    moments = ((done, done.occasion) for done in history)
    facts = [
        fact
        for done, moment in moments
        if isinstance(moment, Moment) and first.sequence() <= moment.sequence() <= last.sequence()
        for fact in done.facts(PUBLIC)
    ]
    lines = dice_lines(access.begun(match).view(), facts) or ["No dice were rolled in the open."]
    turns = f"turn {first.turn}" if first.turn == last.turn else f"turns {first.turn} to {last.turn}"
    title, text = f"**The dice of {turns}**", "\n".join(lines)
    if len(text) > _DICE_ROOM:
        return Message(f"{title} are too many for a message.", upload=Upload("dice.txt", plain(text).encode()))
    return Message(f"{title}\n{text}")
