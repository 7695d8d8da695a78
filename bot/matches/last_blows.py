"""The last fighting that one viewer saw, which may be long before the window that ends the battle."""

from collections.abc import Sequence

from bot.display.text.credit import of_kind
from rules.basics.windows import MOVING, Moment
from rules.referee.record import Resolution
from rules.views.facts import Attack, Damaged, Destroyed, Frame, Hulked, Retracked
from rules.views.listing import Fact
from rules.views.tracks import new_ids, renamed

_Seen = list[tuple[Moment, list[Fact]]]


def windows_seen(history: Sequence[Resolution], viewer: str) -> _Seen:
    played = [(done.occasion, done.facts(viewer)) for done in history]
    return [(moment, facts) for moment, facts in played if isinstance(moment, Moment)]


def drawn(seen: _Seen) -> list[Fact]:
    """The fire since the last move, and the last wrecks, however long ago they were made."""
    moved = max((place for place, (moment, _) in enumerate(seen) if moment.window in MOVING), default=0)
    lately = [fact for _, facts in seen[moved:] for fact in facts if fact.is_drawn]
    wrecks = [of_kind(facts, Destroyed) for _, facts in seen]
    last_wrecks = next((found for found in reversed(wrecks) if found), [])
    return lately if any(wrecks[moved:]) else [*lately, *last_wrecks]


def _is_a_loss(fact: Fact) -> bool:
    return isinstance(fact, Destroyed | Hulked)


def _is_a_blow(fact: Fact) -> bool:
    return _is_a_loss(fact) or isinstance(fact, Damaged) or (isinstance(fact, Attack) and fact.damage > 0)


def last_blow(seen: _Seen) -> tuple[int, list[Fact]]:
    """Its turn, and its window's facts as far as it. A loss counts for more than a later hit in the same turn."""
    blows = [place for place, (_, facts) in enumerate(seen) if any(map(_is_a_blow, facts))]
    if not blows:
        return 0, []
    place = max(blows, key=lambda one: (seen[one][0].turn, any(map(_is_a_loss, seen[one][1])), one))
    moment, facts = seen[place]
    end = max(number for number, fact in enumerate(facts) if _is_a_blow(fact))
    blow: list[Fact] = [fact for fact in facts[: end + 1] if not isinstance(fact, Frame)]
    for change in (one for _, later in seen[place + 1 :] for one in of_kind(later, Retracked)):
        blow = renamed(blow, new_ids(change))
    return moment.turn, blow
