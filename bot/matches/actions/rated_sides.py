"""Whose ratings a finished battle changes."""

from bot.matches.model.change import RatedSide
from bot.matches.model.match import Match


def rated_sides(match: Match) -> list[RatedSide]:
    """Those that people began, each with whoever played it at deployment. Call it while the veterans are still known.

    So handing a seat on dodges no loss, and taking over a lost cause costs nothing.
    """
    starters = {user: side for user, side in match.veterans.items() if user not in match.latecomers}
    sides = [side for side in match.sides if side in starters.values()]
    if match.terms.friendly or len(sides) < 2:
        return []
    rated = {user: side for user, side in starters.items() if user not in match.erased}
    places = match.begun().places()
    return [RatedSide(places[side], [user for user in rated if rated[user] == side]) for side in sides]
