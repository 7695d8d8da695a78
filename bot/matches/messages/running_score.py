"""The sides, with who plays each and the running score."""

from collections.abc import Mapping
from functools import partial

from bot.display.text import scores
from bot.display.text.lines import Line, Weight, fading
from bot.display.text.markup import mention, small
from bot.display.text.words import side_name, some_of
from bot.matches.model.meeting import COMPUTER
from bot.matches.model.views import MatchView, Reader
from rules.views.scores import KnownScore


def side_and_players(match: MatchView, side: str) -> str:
    players = [mention(seat.user) if seat.user != COMPUTER else "computer" for seat in match.team(side)]
    return f"{side_name(side)} ({some_of(players, 3)})" if players else side_name(side)


def post_heading(match: MatchView, known: Mapping[str, KnownScore]) -> list[str]:
    """The end of a post's heading, and any line that must go under it."""
    if not known:
        return [", ".join(side_and_players(match, side) for side in match.sides)]
    figures = scores.figures({side: known[side] for side in match.sides}, partial(side_and_players, match))
    return [figures] if scores.is_whole(known) else [f"known score: {figures}", small(scores.maybe_hidden(known))]


def score_lines(reader: Reader) -> list[Line]:
    """For a private message."""
    known = reader.scores
    if not known:
        return []
    lines = scores.running_score({side: known[side] for side in reader.match.sides})
    # The figures are short, and their plus says enough where there is no room for more.
    return fading(map(small, lines), Weight.VITAL + 8 if reader.view.has_objectives else Weight.IMPORTANT, 11)
