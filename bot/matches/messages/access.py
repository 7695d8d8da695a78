"""What someone may have of a match, or else the refusal that says why not."""

from bot.matches.model.meeting import Meeting, Seat
from bot.runtime.refusal import Refused
from rules.basics.text import fold, listed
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
