"""The few half-turns that tell how a battle went: first blood, losses, the last change of lead, and the end."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.display.replay.half_turns import HalfTurn
from bot.display.text.lines import Line, Weight
from bot.display.text.scores import is_whole
from bot.display.text.story import story, subject
from bot.display.text.words import side_name
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

_MOST_POINTS, _MOST_LINES = 6, 4


class TurningPoint(NamedTuple):
    half: HalfTurn
    labels: list[str]
    """What makes it one, other than its losses."""
    lines: list[Line]
    losses: int
    also_lost: list[str]
    """The ships that were lost since the last one, and that no line tells of."""


def _is_a_ship(view: View, track: str) -> bool:
    """As far as the viewer can tell."""
    return view.names.get(track) != "decoy"


def _draws_blood(view: View, fact: Fact) -> bool:
    return isinstance(fact, f.Attack) and fact.damage > 0 and _is_a_ship(view, fact.target)


def _is_fateful(view: View, fact: Fact) -> bool:
    return bool(_lost(view, [fact])) or isinstance(fact, f.GotThrough)


def _is_bloody(half: HalfTurn) -> bool:
    return any(_draws_blood(half.ended, fact) for fact in half.facts)


def _lost(view: View, facts: Iterable[Fact]) -> list[str]:
    return [fact.ship for fact in facts if isinstance(fact, f.Destroyed | f.Hulked) and _is_a_ship(view, fact.ship)]


def _with_the_end_joined(halves: Sequence[HalfTurn]) -> Sequence[HalfTurn]:
    """A side is beaten only at the end of a turn, which may be a quiet half after its last ship was lost."""
    if len(halves) < 3:
        return halves
    *earlier, blow, end = halves
    is_quiet = not _is_bloody(end) and not any(_is_fateful(end.ended, fact) for fact in end.facts)
    is_joined = (
        is_quiet and _lost(blow.ended, blow.facts) and blow.move and end.move and blow.move.turn == end.move.turn
    )
    return [*earlier, HalfTurn([*blow.steps, *end.steps])] if is_joined else halves


def _last_change_of_lead(halves: Sequence[HalfTurn]) -> dict[int, str]:
    """Its place and its label, if there was one. To score first is no change."""
    leader, change = "", {}
    for place, half in enumerate(halves):
        scores = half.scores
        best = max(round(one.points) for one in scores.values())
        ahead = [side for side, one in scores.items() if round(one.points) == best]
        if len(ahead) > 1 or ahead[0] == leader:
            continue
        is_sure = is_whole(scores) and not half.has_estimated_scores
        if leader:
            change = {place: f"{side_name(ahead[0])} {'takes' if is_sure else 'seems to take'} the lead"}
        leader = ahead[0]
    return change


def _point(half: HalfTurn, labels: list[str], skipped: Sequence[HalfTurn]) -> TurningPoint:
    view = half.ended
    told = [line for line in story(view, half.facts) if not any(isinstance(one, f.Ended) for one in line.facts)]
    lost = _lost(view, half.facts)
    # A loss may be told by the line of its cause.
    causes = [line for line in told if subject(line) in lost and line.weight >= Weight.VITAL]
    fateful = [line for line in told if line in causes or any(_is_fateful(view, fact) for fact in line.facts)]
    hits = [line for line in told if any(_draws_blood(view, fact) for fact in line.facts)]
    beaten = [line for line in told if any(isinstance(fact, f.Beaten) for fact in line.facts)]
    chosen = [*[*fateful, *([] if lost else hits[:2])][:_MOST_LINES], *beaten]
    named = {ship for line in chosen for ship in (subject(line), *_lost(view, line.facts))}
    since = dict.fromkeys(ship for one in (*skipped, half) for ship in _lost(one.ended, one.facts))
    also_lost = [ship for ship in since if ship not in named]
    return TurningPoint(half, labels, [line for line in told if line in chosen], len(lost), also_lost)


def turning_points(halves: Sequence[HalfTurn]) -> list[TurningPoint]:
    """In their order, so that the last is the end."""
    halves = _with_the_end_joined(halves)
    labels: dict[int, list[str]] = {}
    bloody = (place for place, half in enumerate(halves) if _is_bloody(half))
    if (first := next(bloody, None)) is not None:
        labels[first] = ["first blood"]
    for place, label in _last_change_of_lead(halves).items():
        labels.setdefault(place, []).append(label)
    labels.setdefault(len(halves) - 1, []).append("the end")
    fates = {place: sum(_is_fateful(half.ended, one) for one in half.facts) for place, half in enumerate(halves)}
    others = [place for place in fates if fates[place] and place not in labels]
    # The last of them is likely to have settled it.
    others = [*others[-1:], *sorted(others[:-1], key=lambda place: -fates[place])]
    places = sorted([*labels, *others][:_MOST_POINTS])
    spans = pairwise([-1, *places])
    return [_point(halves[place], labels.get(place, []), halves[last + 1 : place]) for last, place in spans]
