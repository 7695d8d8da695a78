from typing import NamedTuple

from msgspec.structs import replace

from bot.matches.actions import advance, ready_check
from bot.matches.messages import access, agreement, lobby_news, refusals, waiting_news
from bot.matches.model.amendments import UNAMENDED
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.model.meeting import COMPUTER, LeagueLink, ReadyCheck, Seat, Venue
from bot.matches.model.terms import Terms
from bot.runtime.refusal import Refused
from rules.battle import Battle
from rules.designs.design import Design
from rules.drafting import drawn_fleet
from rules.files.stock import stock_scenario
from rules.pickup import with_fleets
from rules.referee.record import commitment, seal


def open_lobby(
    change: Change, side: str | None = None, opponent: int | None = None, computer: bool = False, plays: bool = True
) -> None:
    match = change.match
    if plays:
        match.seats.append(Seat(match.organiser, side or match.sides[0]))
    if opponent:
        match.reserved[match.open_sides[0]] = opponent
    for empty in match.open_sides:
        if computer and empty not in match.reserved:
            _seat_computer(match, empty)
    ready_check.note_here(change, match.organiser)
    change.note(lobby_news.opened)
    refresh(change)


def open_for_two(change: Change, rival: int, taken_at: float) -> None:
    """For the organiser and whoever has taken their offer."""
    match = change.match
    match.seats = [Seat(user, side) for user, side in zip((match.organiser, rival), match.sides, strict=True)]
    # A thread can take minutes to make, and they may have gone meanwhile.
    ready_check.note_here(change, rival, stays=taken_at + ready_check.AFTER_ACTING - change.now)
    change.note(lobby_news.matched)
    refresh(change)


def open_for_league(change: Change, link: LeagueLink, users: dict[str, int], fleets: dict[str, list[Design]]) -> None:
    """It begins at once, since a league cannot wait for a lobby. Any ready check is taken as it is played."""
    match = change.match
    match.league, match.thread_lost = link, not (match.venue and match.venue.thread)
    match.seats, match.fleets = [Seat(user, side) for side, user in users.items()], fleets
    change.note(lobby_news.paired)
    refresh(change)
    if match.terms.has_short_deadline:
        match.ready_check = ReadyCheck()


class RematchPlan(NamedTuple):
    terms: Terms
    venue: Venue | None
    has_thread: bool
    leads: dict[str, int]
    """Who each side is kept for: its first player or, on the asker's own side, the asker."""
    side: str
    needs_a_thread: bool
    already: int | None


def plan_rematch(old: Match, user: int) -> RematchPlan:
    side, terms = access.player(old, user).side, old.terms
    if terms.is_tutorial:
        duel = stock_scenario("duel").under(None, terms.scenario.setup.field.rule_choice)
        terms = replace(terms, scenario=duel, origin="stock", pace="half", later_lesson=None)
    terms = replace(terms, scenario=replace(terms.scenario, setup=terms.scenario.for_sides(old.sides)))
    if terms.sides != old.terms.sides or old.league:
        terms = replace(terms, choices=None)
    leads = {name: old.team(name)[0].user for name in old.sides if old.team(name)} | {side: user}
    return RematchPlan(terms, old.venue, old.has_thread, leads, side, len(old.players) > 1, old.rematch)


def open_rematch(change: Change, leads: dict[str, int]) -> None:
    match = change.match
    for side, user in sorted(leads.items(), key=lambda lead: lead[1] != match.organiser):
        if user == match.organiser:
            match.seats.append(Seat(user, side))
        elif user == COMPUTER:
            _seat_computer(match, side)
        else:
            match.reserved[side] = user
    ready_check.note_here(change, match.organiser)
    change.note(lobby_news.opened, rematch=True)
    refresh(change)


def note_rematch(change: Change, battle: int) -> None:
    change.match.rematch = battle


def show_again(change: Change) -> None:
    change.note(lobby_news.changed)


def fleet_picked_by(match: Match, user: int) -> list[Design]:
    """Empty for a teammate, who did not pick it."""
    seat = match.seat_of(user)
    return match.fleets.get(seat.side, []) if seat and seat is match.team(seat.side)[0] else []


def stop_editing(match: Match, user: int) -> None:
    match.amendments = match.amendments.agreed_by(user, match.amendments.edition).done_editing()


def _go_on(change: Change, user: int) -> None:
    """An organiser who turns from their terms to something else has finished with them."""
    ready_check.note_here(change, user)
    if user == change.match.organiser and change.match.amendments.editing_until:
        stop_editing(change.match, user)


def _ask_to_agree(change: Change) -> None:
    match, people = change.match, [seat.user for seat in change.match.players]
    if unasked := match.amendments.unasked(people):
        change.note(agreement.asked, {user: fleet_picked_by(match, user) for user in unasked})
    match.amendments = match.amendments.asking(people)
    # The lobby says what has changed, and must go on doing so for one who agreed with a fleet that does not fit.
    if not match.to_agree:
        match.amendments = match.amendments.settling(people)


def refresh(change: Change) -> None:
    """Starts the battle once the lobby is full, and all have agreed and are here."""
    match = change.match
    match.touched_at = change.now
    is_editing = match.amendments.editing_until is not None
    if not is_editing:
        _ask_to_agree(change)
    was_started = bool(match.ready_check and match.ready_check.by_organiser)
    least = match.terms.scenario.least_sides if was_started else len(match.sides)
    lacks_players = len(match.sides) - len(match.open_sides) < least or (was_started and not match.players)
    if is_editing or lacks_players or match.to_agree or _lacking_fleets(match):
        match.ready_check = None
        change.note(lobby_news.changed)
    elif ready_check.lobby_passes(change, was_started):
        _begin(change, by_organiser=False)
    else:
        change.note(lobby_news.changed)


def say_here(change: Change, user: int) -> None:
    match = change.match
    seat = access.commander(match, user) if match.battle else access.player(match, user)
    access.require_open(match)
    ready_check.note_here(change, seat.user, ready_check.AFTER_HERE)
    change.note(waiting_news.answered)
    if match.ready_check and match.battle:
        ready_check.call_the_missing(change)
    elif match.ready_check:
        refresh(change)


def _lacking_fleets(match: Match) -> list[str]:
    return [side for side in match.sides if match.terms.budget(side) and match.team(side) and side not in match.fleets]


def _seat_computer(match: Match, side: str) -> None:
    match.seats.append(Seat(COMPUTER, side))
    match.reserved.pop(side, None)
    draw_for_computer(match, side)


def draw_for_computer(match: Match, side: str) -> None:
    if match.terms.budget(side):
        match.fleets[side] = drawn_fleet(match.terms.fleet_terms_for(side), match.seed, f"fleet/{side}")


def require_organiser(match: Match, user: int, refusal: str) -> None:
    access.require_lobby(match)
    if user != match.organiser:
        raise Refused(refusal)


def add_computer(change: Change, user: int) -> None:
    match = change.match
    require_organiser(match, user, refusals.ONLY_ORGANISER_ADDS)
    side = min(match.open_sides, key=lambda side: side in match.reserved, default=None)
    if not side:
        raise Refused(refusals.EVERY_SIDE_TAKEN)
    if not match.players and match.open_sides == [side]:
        raise Refused(refusals.NEEDS_A_PERSON)
    _seat_computer(match, side)
    _go_on(change, user)
    change.note(lobby_news.computer_seated, side)
    refresh(change)


def _picking_for(match: Match, user: int) -> str:
    """The side whose fleet the user may pick."""
    access.require_lobby(match)
    seat = access.player(match, user)
    if not match.terms.budget(seat.side):
        raise Refused(refusals.FLEETS_ARE_GIVEN)
    if seat is not match.team(seat.side)[0]:
        raise Refused(refusals.ONLY_LEAD_PICKS)
    return seat.side


def choose_fleet(change: Change, user: int, designs: list[Design]) -> None:
    match = change.match
    side = _picking_for(match, user)
    access.require_fit(designs, match.terms.fleet_terms_for(side))
    match.fleets[side] = designs
    match.set_aside.pop(side, None)
    match.amendments = match.amendments.fleet_picked_by(user)
    _go_on(change, user)
    change.note(lobby_news.fleet_chosen, match.team(side)[0], designs)
    refresh(change)


def draw_fleet(change: Change, user: int, attempt: int) -> None:
    match = change.match
    terms = match.terms.fleet_terms_for(_picking_for(match, user))
    choose_fleet(change, user, drawn_fleet(terms, match.seed, f"quick/{attempt}"))


def start(change: Change, user: int) -> None:
    match = change.match
    require_organiser(match, user, refusals.ONLY_ORGANISER_STARTS)
    _go_on(change, user)
    if match.to_agree:
        change.note(agreement.awaited)
        refresh(change)
        return
    access.require_may_start(match, match.terms.scenario.least_sides, _lacking_fleets(match))
    if ready_check.lobby_passes(change, by_organiser=True):
        _begin(change, by_organiser=True)
    else:
        change.note(waiting_news.answered)
        refresh(change)


def cancel(change: Change, user: int) -> None:
    require_organiser(change.match, user, refusals.ONLY_ORGANISER_CANCELS)
    change.match.closed = True
    change.note(lobby_news.closed, "cancelled")


def _begin(change: Change, by_organiser: bool) -> None:
    match = change.match
    setup = with_fleets(match.terms.scenario.for_sides({seat.side for seat in match.seats}), match.fleets)
    match.sealed_setup, match.fleets, match.reserved = seal(setup), {}, {}
    match.amendments, match.set_aside = UNAMENDED, {}
    if choices := match.terms.choices:
        # Every change to a battle reads its snapshot, which need hold no scenario but the one that is played.
        kept = None if choices.written else replace(choices, upload=None, saved=None)
        match.terms = replace(match.terms, choices=kept)
    match.veterans.sides = {seat.user: seat.side for seat in match.players}
    match.battle, step = Battle.begin(setup, match.seed)
    match.battle.paces = dict.fromkeys(match.battle.state.sides, match.terms.pace)
    change.note(lobby_news.begun, by_organiser, commitment(match.seed, match.sealed_setup))
    advance.note_step(change, 0, step)
    advance.play_on(change)
