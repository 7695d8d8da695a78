from collections.abc import Iterator, Sequence

from bot.display.hooks import Deed
from rules.features.fighters.facts import Dogfight
from rules.views.listing import Fact


def dogfights(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Deed]]:
    for fact in facts:
        if isinstance(fact, Dogfight):
            yield from ((fact, Deed(enemy, fact.group, fact.kills)) for enemy in fact.enemies)
