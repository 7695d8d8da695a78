"""An action or a question, from a league's stored bytes to plain data that can be committed or sent."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from bot.display.message import Destination, Message, hushed
from bot.display.text.sendable import stored
from bot.leagues import agreeing, news, rounds, sailing, schedule
from bot.leagues.campaign import homecoming, refit_clock
from bot.leagues.league import League, LeagueAction, LeagueChange
from bot.leagues.standings_post import standings_post
from bot.leagues.stored import read_league, write_league
from bot.leagues.views import NOBODY, LeagueListing, LeagueReader
from bot.matches import snapshots
from bot.matches.actions import lobby
from bot.matches.model.change import BattleReport
from bot.matches.model.meeting import LeagueLink, Venue
from bot.matches.model.quiet import QuietByUser
from bot.matches.snapshots import Commit

T = TypeVar("T")
_THREAD_NAME = 100


class StoredLeague(NamedTuple):
    snapshot: bytes
    revision: int
    reports: list[bytes]
    """Of the battles that have ended since the snapshot was made. They count from the moment that they are stored."""
    down_since: float | None
    """The start of an outage whose time has yet to be given back."""
    quiet: QuietByUser = {}


class Fixture(NamedTuple):
    """A battle that is yet to be opened."""

    place: int
    """In its round."""
    channel: int
    thread_name: str
    """It holds numbers that no other pairing of any league has."""
    thread: int | None
    """That of the drawn battle which it replays."""


class NewBattle(NamedTuple):
    fixture: Fixture
    battle: int
    seed: bytes
    thread: int | None


@dataclass(frozen=True)
class LeagueCommit:
    listing: LeagueListing
    guild: int
    snapshot: bytes
    wake_at: float | None
    people: dict[int, bool]
    counted: list[int]
    """The battles whose reports are now in the snapshot."""
    mail: list[tuple[Destination, bytes]]
    standings: bytes | None
    """The post, where it has changed."""
    fixtures: list[Fixture]
    forfeits: dict[int, list[str]]
    reseatings: dict[int, dict[str, int]]
    called_off: list[int]
    answer: Message
    opened: Commit | None = None


def _catch_up(change: LeagueChange, kept: StoredLeague) -> list[int]:
    """Gives the battles whose reports it counted."""
    reports = [msgspec.json.decode(body, type=BattleReport) for body in kept.reports]
    for report in reports:
        rounds.count_result(change, report)
    rounds.move_on(change)
    return [report.battle for report in reports]


def _resumed(kept: StoredLeague, now: float) -> LeagueChange:
    league = read_league(kept.snapshot)
    change = LeagueChange(league, now, quiet=kept.quiet)
    if kept.down_since and league.refit_due:
        refit_clock.set_due(change, league.refit_due + now - kept.down_since)
    if kept.down_since and league.stage == "signing up":
        league.touched_at = min(now, league.touched_at + now - kept.down_since)
    return change


def ask(kept: StoredLeague, question: Callable[[LeagueReader], T], user: int, now: float) -> T:
    change = _resumed(kept, now)
    _catch_up(change, kept)
    # Nothing is saved, and the next due times are reckoned from this.
    change.league.touched_at = now
    return question(change.league.reader(user))


def create(league: League, now: float, then: LeagueAction | None = None) -> LeagueCommit:
    league.touched_at = now
    change = LeagueChange(league, now, answer=news.opened(league.view))
    if then:
        then(change)
    return _commit(change, None, [], None)


def perform(kept: StoredLeague, action: LeagueAction | NewBattle | None, now: float) -> LeagueCommit:
    change = _resumed(kept, now)
    was_over, posted, opened = change.league.stage == "over", _post_due(change.league), None
    counted, acts = _catch_up(change, kept), change.league.acts
    if isinstance(action, NewBattle):
        opened = _open_battle(change, action)
    elif action:
        action(change)
    agreeing.lapse(change)
    rounds.move_on(change)
    # An erasure must not bring an old league's post back to the foot of its channel.
    if was_over and change.league.acts == acts:
        posted = _post_due(change.league)
    return _commit(change, posted, counted, opened)


def _open_battle(change: LeagueChange, new: NewBattle) -> Commit | None:
    """None if a player has left, or the league was closed, while its thread was being opened."""
    league = change.league
    if new.fixture not in _fixtures(league):
        return None
    pairing = league.rounds[-1][new.fixture.place]
    pairing.battle, pairing.thread = new.battle, new.thread
    for player in pairing.players:
        homecoming.brief(change, player, pairing)
    round_name = schedule.round_name(league.view, len(league.rounds))
    seated, terms = league.by_side(pairing), league.terms_for_round(len(league.rounds))
    begin = partial(
        lobby.open_for_league,
        link=LeagueLink(league.id, league.title, round_name, bool(league.campaign)),
        users={side: one.user for side, one in seated.items()},
        fleets={side: sailing.set_out(change, one, side) for side, one in seated.items()},
    )
    venue = Venue(league.guild, league.channel, new.thread or 0)
    # One who plays has no say in rivals' battles.
    organiser = NOBODY if league.view.has_played(league.organiser) else league.organiser
    return snapshots.create(new.battle, terms, venue, organiser, new.seed, begin, change.now, change.quiet)


def _fixtures(league: League) -> list[Fixture]:
    found = []
    for pairing in rounds.unopened(league):
        place = league.rounds[-1].index(pairing)
        names = " v ".join(one.name for one in league.by_side(pairing).values())
        name = f"{len(league.rounds)}.{place + 1} {names} · {league.title}"
        number = f" (league {league.id})"
        found.append(Fixture(place, league.channel, name[: _THREAD_NAME - len(number)] + number, pairing.thread))
    return found


def _post_due(league: League) -> bytes | None:
    """It waits until a round's battles are all open, so that it is edited once for them."""
    return None if rounds.unopened(league) else stored(standings_post(league.view))


def _commit(change: LeagueChange, posted: bytes | None, counted: list[int], opened: Commit | None) -> LeagueCommit:
    league = change.league
    post = _post_due(league)
    asleep = {user for user, times in change.quiet.items() if times.silences(change.now, league.refit_due)}
    return LeagueCommit(
        listing=LeagueListing(league.id, league.title, league.stage, league.channel),
        guild=league.guild,
        snapshot=write_league(league),
        wake_at=rounds.wake_at(league),
        people=league.people,
        counted=counted,
        mail=[(to, stored(hushed(message, to, asleep))) for to, message in change.messages],
        standings=None if post == posted else post,
        fixtures=_fixtures(league),
        forfeits=rounds.forfeits(league),
        reseatings=rounds.reseatings(league),
        called_off=league.called_off,
        answer=change.answer,
        opened=opened,
    )
