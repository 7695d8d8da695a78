from collections.abc import Iterator, Sequence

from bot.display.hooks import Deed
from rules.features.fighters.facts import Dogfight
from rules.views.listing import Fact


def dogfights(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Deed]]:
    """Kills are shared evenly, and odd ones go to the enemies that are listed first."""
    for fact in facts:
        if isinstance(fact, Dogfight):
            each, odd = divmod(fact.kills, len(fact.enemies))
            for place, enemy in enumerate(fact.enemies):
                yield fact, Deed(enemy, fact.group, each + (place < odd))
