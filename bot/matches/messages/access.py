"""What someone may have of a match, or else the refusal that says why not."""

from bot.matches.messages import refusals
from bot.matches.model.match import Match, Seat
from rules.basics.errors import InputError
from rules.basics.text import fold, listed
from rules.battle import Battle


def begun(match: Match) -> Battle:
    if not match.battle:
        raise InputError(
            f"Battle {match.id} " + ("was closed before it began." if match.closed else "has not begun yet.")
        )
    return match.battle


def in_play(match: Match) -> Battle:
    if match.closed:
        raise InputError(refusals.over(match.id))
    return begun(match)


def require_lobby(match: Match) -> None:
    if match.closed:
        raise InputError(refusals.over(match.id))
    if match.battle:
        raise InputError(f"Battle {match.id} has already begun.")


def player(match: Match, user: int) -> Seat:
    if not (seat := match.seat_of(user)):
        if user == match.neutral_organiser and not match.closed:
            raise InputError(f"That is for the players. You organise battle {match.id}, and have no seat in it.")
        advice = "" if match.closed else " You can watch in its thread, or use /battle join."
        raise InputError(f"You are not playing in battle {match.id}.{advice}")
    return seat


def commander(match: Match, user: int) -> Seat:
    """The seat of someone who may give orders now."""
    seat = player(match, user)
    in_play(match)
    if seat.side not in match.fighting:
        raise InputError(refusals.YOUR_SIDE_IS_OUT)
    return seat


def named_side(sides: list[str], text: str) -> str:
    if fold(text) not in sides:
        raise InputError(f"The sides are {listed(sides)}.")
    return fold(text)
