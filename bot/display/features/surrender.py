from collections.abc import Iterator, Sequence

from bot.display.hooks import Deed, Feature, Offer, Phrase
from bot.display.text.lines import Weight
from rules.features.surrender.orders import STRUCK, BadStrike, Strike
from rules.views.facts import Hulked
from rules.views.listing import Fact


def _deeds(facts: Sequence[Fact]) -> Iterator[tuple[Fact, Deed]]:
    for fact in facts:
        if isinstance(fact, Hulked) and fact.cause == STRUCK:
            yield fact, Deed(fact.ship, fate="struck its colours")


FEATURE = Feature(
    sentences={
        BadStrike.HAS_A_TARGET: "a ship that strikes surrenders, so that takes no target",
        BadStrike.NO_SCUTTLING: "a ship cannot be scuttled or abandoned; it can leave the table, or surrender",
    },
    fixed_phrases={Strike: Phrase("surrenders", "Surrender", "before moving, which loses the ship")},
    offers=lambda view, sheet, ship: [
        Offer(Strike(ship.id), "Surrender this ship", "it strikes its colours, and is lost", Weight.MINOR)
    ],
    under_way={Strike: "Surrendering"},
    deeds=_deeds,
    hulks={STRUCK: "**{ship} strikes its colours**, and drifts as a hulk."},
    leaving=lambda view, ahead, ship: ["**surrenders**"] if ahead.view.ships[ship.id].status == "hulk" else [],
)
