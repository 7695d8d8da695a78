"""The answers of `/range`, from the asker's view."""

from bot.display import routes
from bot.display.message import Message, ReachPicture, Row
from bot.display.text.markup import plain
from bot.display.text.ranges import range_lines, thing_name, whereabouts_lines
from bot.display.text.words import time_words
from bot.matches.messages import access
from bot.matches.messages.lookups import side_view
from bot.matches.model.views import Reader
from bot.runtime.refusal import Refused
from rules.advice.tape import Thing, things
from rules.basics.geometry import distance
from rules.basics.text import fold
from rules.basics.windows import Moment
from rules.orders import naming
from rules.orders.phrases import read_point, spell_point
from rules.orders.sheet import Sheet
from rules.views.view import View

_LONGEST_NAME = 200


def _labels(view: View) -> dict[str, str]:
    return {key: plain(thing_name(view, thing)) for key, thing in things(view).items()}


def choices(reader: Reader, typed: str) -> list[tuple[str, str]]:
    """Labels and values, for autocomplete. A point is offered back as it is typed."""
    wanted = fold(typed[:_LONGEST_NAME])
    if at := read_point(wanted):
        return [(spell_point(at), spell_point(at))]
    return [(label, key) for key, label in _labels(side_view(reader)).items() if wanted in fold(label)]


def _find(view: View, name: str) -> Thing:
    """By id, by name, as a point, or by the label that autocomplete gave it, which some clients send instead."""
    name = name[:_LONGEST_NAME]
    if at := read_point(fold(name)):
        return Thing("point", "", "", at)
    labels = _labels(view)
    labelled = (key for key, label in labels.items() if fold(label) == fold(name))
    if found := next(labelled, None) or naming.lookup(view, name, labels):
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


def measure(reader: Reader, first: str, second: str | None) -> Message:
    match, view, sheet = reader.match, side_view(reader), reader.sheet
    named = _find(view, first)
    other = _find(view, second) if second else _partner(view, named)
    if other == named:
        raise Refused("Those are the same thing. Name two, or leave the second out.")
    lines = []
    if other:
        start, end = (named, other) if second or named.kind == "own" else (other, named)
        lines = range_lines(view, sheet, start, end)
    if not second and named.kind == "contact" and match.live:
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
        raise Refused(f"{track} is no longer a contact in your picture.")
    moved_on = [] if moment == match.stage else ["The battle has moved on since that button; this is how it is now."]
    return _reach(view, sheet, track, moved_on)
