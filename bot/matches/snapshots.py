"""An action or a question, from a match's stored bytes to plain data that can be committed or sent."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from bot.display.message import Destination, Message, Upload, hushed
from bot.display.text.sendable import stored
from bot.display.text.thread_names import ThreadState
from bot.matches import fog, keepsakes
from bot.matches.actions import Action, amending, finishing, lateness, lobby, postponing, ready_check, timekeeping
from bot.matches.messages import access, final_report, lookups, verdicts
from bot.matches.model.change import Change, Effects
from bot.matches.model.incoming import Incoming, Shown
from bot.matches.model.match import Match
from bot.matches.model.meeting import Listing, Venue
from bot.matches.model.quiet import QuietByUser
from bot.matches.model.terms import Terms
from bot.matches.model.views import MatchView, Outgoing, Reader, Slot
from bot.matches.narration import narrate
from bot.matches.stored import read_history, read_match, write_match
from rules.basics.windows import Moment
from rules.playback import play_back
from rules.referee.record import make_record

T = TypeVar("T")


class JournalEntry(NamedTuple):
    turn: int
    moment: str
    body: bytes


@dataclass
class Commit(Effects):
    """All that one change leaves behind."""

    listing: Listing
    guild: int | None
    neutral_organiser: int | None
    snapshot: bytes
    wake_at: float | None
    people: dict[int, bool] | None
    """None where they are as they were."""
    journal: list[JournalEntry]
    mail: list[tuple[Destination, bytes, Slot | None]]
    newly_seated: list[int]
    """With an organiser who has no seat, as the battle opens. Each is added to its thread."""
    answer: Message
    thread_state: ThreadState | None
    """How its thread is to be left once the mail there has gone. None where it stays as it is."""
    ended: bool
    """The battle has just ended, so `conclude` must be committed with this."""


def look(snapshot: bytes, question: Callable[[MatchView], T]) -> T:
    return question(fog.match_view(read_match(snapshot)))


def ask(snapshot: bytes, question: Callable[[Reader], T], user: int, now: float | None = None) -> T:
    return question(fog.reader(read_match(snapshot), user, now))


def replay(snapshot: bytes, journal: list[bytes], side: str | None, user: int, league_is_open: bool) -> Message:
    match, history = read_match(snapshot), read_history(journal)
    viewer = access.replay_viewer(match, user, side, league_is_open)
    record = None if league_is_open else fog.record(match, history)
    return final_report.replay(fog.match_view(match), fog.replay_of(match.begun(), history, viewer), record)


def replay_files(
    snapshot: bytes, journal: list[bytes], side: str | None, user: int, league_is_open: bool
) -> list[Upload]:
    match = read_match(snapshot)
    viewer = access.replay_viewer(match, user, side, league_is_open)
    playback = play_back(make_record(match.seed, match.sealed_setup, read_history(journal)))
    return keepsakes.files_of(playback, final_report.keepsakes(fog.match_view(match)), viewer)


def dice(snapshot: bytes, journal: list[bytes], first: Moment, last: Moment) -> Message:
    match = read_match(snapshot)
    access.require_begun(match)
    return lookups.dice(match.begun().view(), fog.public_facts(read_history(journal), first, last), first, last)


def would_hold(snapshot: bytes, incoming: Incoming, shown: Shown | None) -> bool:
    return lateness.would_hold(read_match(snapshot), incoming, shown)


def plan_rematch(snapshot: bytes, user: int) -> lobby.RematchPlan:
    return lobby.plan_rematch(read_match(snapshot), user)


def create(
    battle: int,
    terms: Terms,
    venue: Venue | None,
    organiser: int,
    seed: bytes,
    action: Action,
    now: float,
    quiet: QuietByUser | None = None,
) -> Commit:
    match = Match(id=battle, terms=terms, venue=venue, organiser=organiser, seed=seed)
    return _perform(Change(match, now, quiet or {}), {}, action, is_new=True)


def perform(snapshot: bytes, action: Action, now: float, quiet: QuietByUser | None = None) -> Commit:
    match = read_match(snapshot)
    return _perform(Change(match, now, quiet or {}), match.people, action)


def conclude(snapshot: bytes, journal: list[bytes], now: float, quiet: QuietByUser | None = None) -> Commit:
    return perform(snapshot, partial(finishing.finish, history=read_history(journal)), now, quiet)


def _changes_its_thread(change: Change, out: Outgoing, was_live: bool, is_new: bool) -> bool:
    """Any post reopens an archived thread. The final report follows the change that ends a battle."""
    match = change.match
    if not (match.venue and match.has_thread):
        return False
    if not match.closed:
        return is_new or (match.live and not was_live)
    has_posted = any(to == Destination("channel", match.venue.thread) for to, _, _ in out.messages)
    return change.concludes or (has_posted and not was_live)


def _perform(change: Change, people: dict[int, bool], action: Action, is_new: bool = False) -> Commit:
    match, now, was_live = change.match, change.now, change.match.live
    with postponing.keeping_quiet(change):
        action(change)
        amending.lapse(change)
        ready_check.keep_up(change)
    out = narrate(change)
    timekeeping.note_who_is_asked(match, now)
    asleep, venue = postponing.silenced(change), match.venue
    guild, channel, thread = (venue.guild, venue.channel, venue.thread) if venue else (None, None, None)
    steps = [(one.turn, one.step.resolution) for one in change.steps]
    new_organiser = [match.organiser] if match.neutral_organiser and not people else []
    return Commit(
        listing=Listing(match.id, match.terms.scenario.name, match.stage, channel, thread),
        guild=guild,
        neutral_organiser=match.neutral_organiser,
        snapshot=write_match(match),
        wake_at=timekeeping.wake_at(match),
        people=None if match.people == people else match.people,
        journal=[JournalEntry(turn, done.moment, msgspec.json.encode(done)) for turn, done in steps],
        mail=[(to, stored(hushed(message, to, asleep)), slot) for to, message, slot in out.messages],
        newly_seated=[seat.user for seat in match.players if not people.get(seat.user)] + new_organiser,
        answer=out.answer,
        thread_state=verdicts.thread_state(out.match) if _changes_its_thread(change, out, was_live, is_new) else None,
        ended=was_live and match.closed,
        **{one.name: getattr(change, one.name) for one in fields(Effects)},
    )
