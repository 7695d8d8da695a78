"""How a battle came out, in the words that its report, its card, its thread's name and the last DM share."""

from collections import Counter

from bot.display import routes
from bot.display.message import Row
from bot.display.text.markup import plain
from bot.display.text.scores import figures
from bot.display.text.thread_names import ThreadState
from bot.display.text.words import marked_side, ordinal, outcome, side_name, side_names
from bot.matches.messages import prompts, table
from bot.matches.model.views import Ending, MatchView
from rules.pieces.battlefield import Result
from rules.views.scores import KnownScore

_FORFEITS = {"left": "leaving the league", "absent": "missing too many deadlines"}
_CALLED_OFF = {
    "ruling": "A ruling in its league called it off.",
    "manager": "A server manager closed it.",
    "deserted": "Every player had gone silent.",
}


def result_of(match: MatchView) -> Result:
    assert match.result
    return match.result


def headline(match: MatchView) -> str:
    result = result_of(match)
    verdict = outcome(result)
    if result.winner:
        verdict = verdict.replace(side_name(result.winner), prompts.side_and_players(match, result.winner), 1)
    return f"{prompts.name(match)}: **{verdict}.**"


def how_it_ended(match: MatchView, ending: Ending, reader: str = "") -> list[str]:
    """Where the fighting did not decide it. `reader` is the side that is called `you`."""
    cause, sides = match.cut_short, ending.conceded
    if cause in _CALLED_OFF:
        return [_CALLED_OFF[cause]]
    names = side_names("you" if side == reader else side for side in sides).replace(" You", " you")
    if cause in _FORFEITS:
        return [f"{names or 'Both sides'} forfeited, by {_FORFEITS[cause]}."]
    return [f"{names} conceded."] if sides else []


def place_words(ending: Ending, side: str) -> str:
    place = ending.places[side]
    return f"{'joint ' if Counter(ending.places.values())[place] > 1 else ''}{ordinal(place)}"


def is_ranked(match: MatchView) -> bool:
    return len(match.sides) > 2 and result_of(match).cause != "closed"


def sides_in_order(match: MatchView, ending: Ending) -> list[str]:
    return list(ending.places) if is_ranked(match) else match.sides


def scores_are_public(match: MatchView) -> bool:
    """The true scores count ships that nobody identified, and so tell what a secret fleet is made of."""
    return match.has_record and not (match.league and match.terms.points)


def score_line(match: MatchView, ending: Ending) -> str:
    totals = result_of(match).scores
    in_order = {side: KnownScore(totals[side]) for side in sides_in_order(match, ending)}
    return f"Score: {figures(in_order, marked_side)}."


def thread_link(match: MatchView) -> list[str]:
    """An address, since a client may not know an archived thread by its mention."""
    if not (match.venue and match.has_thread):
        return []
    return [f"[Read the battle's thread](https://discord.com/channels/{match.venue.guild}/{match.venue.thread})"]


def buttons(match: MatchView) -> list[Row]:
    row: Row = [] if match.league else [routes.Rematch(match.id).button("Rematch", "primary")]
    if match.has_record:
        row.append(routes.ShowReplay(match.id).button("Replay"))
    return [[*row, table.button(match, match.moment)]]


def _in_a_word(result: Result | None) -> str:
    if not result or result.cause == "closed":
        return "Called off"
    return f"{plain(side_name(result.winner))} won" if result.winner else "Draw"


def thread_state(match: MatchView) -> ThreadState:
    """A guided battle is played in its thread, where the next one is a tap away, so that is not archived."""
    is_over = match.closed and not match.terms.is_tutorial
    return ThreadState(
        title=match.terms.title if match.status and not match.league else "",
        verdict=_in_a_word(match.result) if is_over else "",
        archived=is_over and not match.terms.is_guided,
        never_began=not match.status,
    )
