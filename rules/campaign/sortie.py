"""Which ships of a lasting fleet sail, when a mission has no room for them all."""

from collections.abc import Sequence

from rules.designs.design import Design
from rules.pickup import FleetTerms, cost, excesses


def _in_order(fleet: Sequence[Design], surcharge: int, first: Sequence[str]) -> list[int]:
    """Those that are named, and then the dearest. Of sisters, the soundest comes first."""
    rest = sorted(range(len(fleet)), key=lambda place: (-cost([fleet[place]], surcharge), fleet[place].wear.damage))
    named = []
    for name in first:
        place = next((place for place in rest if fleet[place].name == name), None)
        if place is not None:
            rest.remove(place)
            named.append(place)
    return named + rest


def sailing(fleet: Sequence[Design], terms: FleetTerms, first: Sequence[str] = ()) -> list[int]:
    """Their places in the fleet: each in turn that still fits. There may be none."""
    places: list[int] = []
    for place in _in_order(fleet, terms.surcharge, first):
        if not excesses([fleet[one] for one in (*places, place)], terms):
            places.append(place)
    return places


def staying(fleet: Sequence[Design], terms: FleetTerms, first: Sequence[str] = ()) -> list[int]:
    if not excesses(fleet, terms):
        return []
    sails = sailing(fleet, terms, first)
    return [place for place in range(len(fleet)) if place not in sails]


def sent_first(fleet: Sequence[Design], terms: FleetTerms, first: Sequence[str], name: str) -> list[str]:
    """The order under which one more ship of that name sails, and then as many as fit of those that did."""
    sailed = [fleet[place].name for place in sailing(fleet, terms, first)]
    return [name] * (sailed.count(name) + 1) + [other for other in sailed if other != name]
