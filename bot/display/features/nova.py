from bot.display.features.fronts import FURTHEST, STRAIGHT_TO_THE_HULL
from bot.display.hooks import AttackWords, Feature, Offer, Phrase, SystemWords
from rules.features.nova.model import Arming
from rules.features.nova.orders import Nova

FEATURE = Feature(
    sentences={
        Arming.ARMED: "its nova cannon is armed",
    },
    fixed_phrases={Nova: Phrase("fires", "Fire", "its nova cannon dead ahead, with no thrust, screens or other fire")},
    offers=lambda view, sheet, ship: [
        Offer(Nova(ship.id), "Fire its nova cannon", "dead ahead; no thrust, screens or other fire in this turn")
    ],
    under_way={Nova: "Firing the nova"},
    attacks={"nova": AttackWords("nova round", dice_note=STRAIGHT_TO_THE_HULL)},
    states=lambda _, ship: ["nova cannon armed"] if ship.stance == "nova" else [],
    systems={"nova": SystemWords(f"Sweeps all that is dead ahead, out to {FURTHEST['nova']}")},
)
