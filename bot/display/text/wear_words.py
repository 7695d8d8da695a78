"""The damage that a ship carries between battles, in words."""

from collections import Counter

from bot.display.text.words import system_names
from rules.basics.text import count
from rules.designs.design import Design


def wear_words(ship: Design) -> str:
    wear, parts = ship.wear, []
    if wear.damage or wear.biomass_spent:
        parts.append(f"hull {ship.boxes - wear.damage - wear.biomass_spent} of {ship.boxes}")
    if wear.armour_lost:
        armour = ship.rules.doubling * sum(ship.armour)
        parts.append(f"armour {armour - sum(wear.armour_lost)} of {armour}")
    if wear.crew_lost:
        parts.append(f"crew {len(ship.crew_boxes) - wear.crew_lost} of {len(ship.crew_boxes)}")
    if failed := Counter(wear.down) - Counter(wear.wrecked):
        parts.append(f"{system_names(failed.elements(), ship, 3)} down")
    if wear.wrecked:
        parts.append(f"{system_names(wear.wrecked, ship, 3)} wrecked")
    decoys = sum(ship.by_id[name].kind == "decoy" for name, _ in wear.shots_spent)
    if shots := sum(number for _, number in wear.shots_spent) - decoys:
        parts.append(f"{count(shots, 'shot')} spent")
    if decoys:
        parts.append(f"{count(decoys, 'decoy')} gone")
    if wear.fighters_lost:
        parts.append(f"{count(sum(number for _, number in wear.fighters_lost), 'fighter')} lost")
    return " · ".join(parts) or "as new"
