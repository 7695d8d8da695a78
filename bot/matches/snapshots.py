"""A deed or a look, from a match's stored bytes to plain data that can be committed or sent."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from bot.display.message import Destination, Message
from bot.display.text.sendable import stored
from bot.matches.actions import finishing
from bot.matches.messages import final_report, lookups
from bot.matches.messages.mailbag import Slot
from bot.matches.messages.narration import narrate
from bot.matches.model import clock
from bot.matches.model.change import Change, Deed, Incoming, PlayerResult
from bot.matches.model.happenings import HeldOrders, OrdersHeld, OrdersRead, StepTaken, Suggested
from bot.matches.model.league_link import BattleReport
from bot.matches.model.listing import Listing
from bot.matches.model.match import Match
from rules.basics.moments import Moment
from rules.referee.record import Resolution

T = TypeVar("T")
_MATCH = msgspec.json.Decoder(Match)
_RESOLUTION = msgspec.json.Decoder(Resolution)


class JournalEntry(NamedTuple):
    turn: int
    moment: str
    body: bytes


class Mailed(NamedTuple):
    destination: Destination
    body: bytes
    slot: Slot | None


@dataclass(frozen=True)
class Commit:
    """All that one change leaves behind."""

    listing: Listing
    guild: int | None
    snapshot: bytes
    wake_at: float | None
    people: dict[int, bool] | None
    """None where they are as they were."""
    journal: list[JournalEntry]
    mail: list[Mailed]
    held: list[HeldOrders]
    newly_seated: list[int]
    unseated: list[int]
    answers_dm: Incoming | None
    uses_token: str | None
    results: list[PlayerResult]
    report: BattleReport | None
    answer: Message
    ended: bool
    """The battle has just ended, so `conclude` must be committed with this."""


def read_match(snapshot: bytes) -> Match:
    return _MATCH.decode(snapshot)


def read_history(bodies: Iterable[bytes]) -> list[Resolution]:
    return [_RESOLUTION.decode(body) for body in bodies]


def look(snapshot: bytes, question: Callable[[Match], T]) -> T:
    return question(read_match(snapshot))


def replay(snapshot: bytes, journal: list[bytes], side: str | None) -> Message:
    return final_report.replay(read_match(snapshot), read_history(journal), side)


def fogged_replay(snapshot: bytes, journal: list[bytes], side: str | None, user: int) -> Message:
    return final_report.fogged_replay(read_match(snapshot), read_history(journal), side, user)


def league_of(match: Match) -> int | None:
    return match.league.league if match.league else None


def dice(snapshot: bytes, journal: list[bytes], first: Moment, last: Moment) -> Message:
    return lookups.dice(read_match(snapshot), read_history(journal), first, last)


def perform(snapshot: bytes, deed: Deed, now: float) -> Commit:
    match = read_match(snapshot)
    return _perform(match, match.people, deed, now)


def create(match: Match, deed: Deed, now: float) -> Commit:
    return _perform(match, {}, deed, now)


def conclude(snapshot: bytes, journal: list[bytes], now: float) -> Commit:
    return perform(snapshot, partial(finishing.finish, history=read_history(journal)), now)


def _perform(match: Match, people: dict[int, bool], deed: Deed, now: float) -> Commit:
    was_live, change = match.live, Change(match, now)
    deed(change)
    bag = narrate(change)
    clock.note_who_is_asked(match, now)
    venue, happenings = match.venue, change.happenings
    steps = [(one.turn, one.step.resolution) for one in happenings if isinstance(one, StepTaken)]
    return Commit(
        listing=Listing(
            match.id, match.title, match.stage, venue.channel if venue else None, venue.thread if venue else None
        ),
        guild=venue.guild if venue else None,
        snapshot=msgspec.json.encode(match),
        wake_at=clock.wake_at(match),
        people=None if match.people == people else match.people,
        journal=[JournalEntry(turn, done.moment, msgspec.json.encode(done)) for turn, done in steps],
        mail=[Mailed(to, stored(message), slot) for to, message, slot in bag.messages],
        held=[one.held for one in happenings if isinstance(one, OrdersHeld | Suggested | OrdersRead) and one.held],
        newly_seated=[seat.user for seat in match.players if not people.get(seat.user)],
        unseated=change.unseated,
        answers_dm=change.answers_dm,
        uses_token=change.uses_token,
        results=change.results,
        report=change.report,
        answer=bag.answer,
        ended=was_live and match.closed,
    )
