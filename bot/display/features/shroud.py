from bot.display.hooks import Feature, Offer, Phrase, SystemWords
from bot.display.text.lines import Weight
from rules.features.shroud.model import Shrouding
from rules.features.shroud.orders import Shroud

_EFFECT = "counts as two screens, but it cannot fire in this turn"
FEATURE = Feature(
    sentences={Shrouding.SHROUDED: "it is shrouded"},
    fixed_phrases={Shroud: Phrase("raises", "Raise", "its shroud, and will not fire in this turn")},
    offers=lambda view, sheet, ship: [Offer(Shroud(ship.id), "Raise its shroud", _EFFECT, Weight.IMPORTANT)],
    under_way={Shroud: "Shrouding"},
    before_moving={Shroud: "raises its shroud"},
    postures=lambda ship: ["shrouded"] if ship.shrouded else [],
    systems={"shroud": SystemWords("A defensive cloud")},
)
