"""What someone may have of a match, or else the refusal that says why not."""

from bot.display.text.reasons import each_kind
from bot.display.text.words import side_names
from bot.matches.messages import refusals
from bot.matches.model.meeting import Meeting, Seat
from bot.runtime.refusal import Refused
from rules.basics.text import fold, listed
from rules.designs.design import Design
from rules.pickup import FleetTerms, fleet_faults
from rules.views.view import LIFTED


def require_open(match: Meeting) -> None:
    if match.closed:
        raise Refused(f"Battle {match.id} is over.")


def require_begun(match: Meeting) -> None:
    if not match.status:
        why = "was closed before it began" if match.closed else "has not begun yet"
        raise Refused(f"Battle {match.id} {why}.")


def require_live(match: Meeting) -> None:
    require_open(match)
    require_begun(match)


def require_lobby(match: Meeting) -> None:
    require_open(match)
    if match.status:
        raise Refused(f"Battle {match.id} has already begun.")


def player(match: Meeting, user: int) -> Seat:
    if seat := match.seat_of(user):
        return seat
    if user == match.neutral_organiser and not match.closed:
        raise Refused(f"That is for the players. You organise battle {match.id}, and have no seat in it.")
    advice = "" if match.closed else " You can watch in its thread, or use /battle join."
    raise Refused(f"You are not playing in battle {match.id}.{advice}")


def commander(match: Meeting, user: int) -> Seat:
    """The seat of someone who may give orders now."""
    seat = player(match, user)
    require_live(match)
    if seat.side not in match.fighting:
        raise Refused("Your side is out of this battle.")
    return seat


def named_side(sides: list[str], text: str) -> str:
    if fold(text) not in sides:
        raise Refused(f"The sides are {listed(sides)}.")
    return fold(text)


def first_of_one_side(seats: list[Seat]) -> Seat:
    sides = [seat.side for seat in seats]
    if len(set(sides)) > 1:
        raise Refused(f"Name the side: {listed(sides, 'or')}.")
    return seats[0]


def require_may_sit(match: Meeting, user: int, side: str) -> None:
    require_open(match)
    if seat := match.seat_of(user):
        raise Refused(f"Already playing {seat.side} in this battle; nobody has two seats.")
    if match.league:
        raise Refused(refusals.LEAGUE_SEATS_ARE_FIXED)
    if match.veterans.sides.get(user, side) != side:
        raise Refused("Someone who has seen one side's picture can never sit on another.")
    if match.status and side not in match.fighting:
        raise Refused(f"{side.capitalize()} is out of this battle.")


def require_fit(designs: list[Design], terms: FleetTerms) -> None:
    if faults := fleet_faults(designs, terms):
        raise Refused(f"That fleet cannot fight here: {each_kind(faults)}.")


def require_may_start(match: Meeting, least_sides: int, lacking_fleets: list[str]) -> None:
    if len(match.sides) - len(match.open_sides) < least_sides:
        raise Refused(f"It needs {least_sides} sides, and {side_names(match.open_sides)} can still be joined.")
    if not match.players:
        raise Refused(refusals.NEEDS_A_PERSON)
    if lacking_fleets:
        raise Refused(f"{side_names(lacking_fleets)} must first pick a fleet.")


def require_may_resume(match: Meeting, user: int) -> None:
    """An organiser with no seat may end any pause."""
    require_live(match)
    clock, seat = match.clock, match.seat_of(user)
    if not clock.paused_at:
        raise Refused("This battle is not paused.")
    if seat and clock.paused_by_organiser and match.neutral_organiser:
        raise Refused("That is the organiser's pause, so only they can end it early. You can still give orders.")
    if seat and clock.paused_by and clock.paused_by != seat.side and match.is_manned(clock.paused_by):
        raise Refused(f"That is {clock.paused_by}'s own pause, so only that side can end it early.")


def replay_viewer(match: Meeting, user: int, side: str | None, league_is_open: bool) -> str:
    """While the battle's league goes on, a player may see only what they saw at the time."""
    if league_is_open:
        seat = match.seat_of(user)
        if not seat or named_side(match.sides, side or seat.side) != seat.side:
            raise Refused("Until its league ends, only its players can replay that battle, each from their own side.")
        side = seat.side
    if not match.has_record:
        raise Refused("A replay exists once a battle is over, unless it was given up before any shot.")
    return named_side(match.sides, side) if side else LIFTED
