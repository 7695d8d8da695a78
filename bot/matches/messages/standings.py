"""The sides, with who plays each and the running score."""

from collections.abc import Mapping
from functools import partial

from bot.display.text import scores
from bot.display.text.lines import Line, Weight, fading
from bot.display.text.markup import mention, small
from bot.display.text.words import side_name, some_of
from bot.matches.model.match import COMPUTER, Match
from rules.battle import Battle
from rules.views.scores import KnownScore
from rules.views.view import PUBLIC, View


def side_and_players(match: Match, side: str) -> str:
    players = [mention(seat.user) if seat.user != COMPUTER else "computer" for seat in match.team(side)]
    return f"{side_name(side)} ({some_of(players, 3)})" if players else side_name(side)


def scores_for(match: Match, battle: Battle, viewer: str) -> dict[str, KnownScore]:
    """The running score, if the viewer is shown one. At the end it is for the final report to give, or withhold."""
    if battle.state.result or (viewer == PUBLIC and match.league and match.terms.points):
        return {}
    known = battle.known_scores(viewer)
    return known if any(one.points or one.unsure_holds for one in known.values()) else {}


def standings(match: Match, known: Mapping[str, KnownScore]) -> list[str]:
    """The end of a post's heading, and any line that must go under it."""
    if not known:
        return [", ".join(side_and_players(match, side) for side in match.sides)]
    figures = scores.figures({side: known[side] for side in match.sides}, partial(side_and_players, match))
    return [figures] if scores.is_whole(known) else [f"known score: {figures}", small(scores.maybe_hidden(known))]


def score_lines(match: Match, view: View) -> list[Line]:
    """For a private message."""
    known = scores_for(match, match.begun(), view.viewer)
    if not known:
        return []
    lines = scores.running_score({side: known[side] for side in match.sides})
    # The figures are short, and their plus says enough where there is no room for more.
    return fading(map(small, lines), Weight.VITAL + 8 if view.has_objectives else Weight.IMPORTANT, 11)
