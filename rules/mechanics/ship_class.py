"""What sort of ship a design is, as players are told and may write."""

from collections import Counter

from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.mechanics.sensors import size_class


def ship_class(design: Design) -> str:
    """Its size class, unless its fighters or its cargo outweigh its weapons."""
    masses: Counter[str] = Counter()
    for system in design.systems:
        item = CATALOGUE[system.kind]
        is_weapon = item.is_armament and not item.amounts  # a hold of them is stores
        masses["weapons" if is_weapon or system.kind == "magazine" else system.kind] += design.mass_of(system)
    # One group is a warship's escort, and does not make it a carrier.
    bays = masses["bay"] if len(design.full_groups) > 1 else 0
    loads = {size_class(design.mass): masses["weapons"], "carrier": bays, "freighter": masses["cargo"]}
    return max(loads, key=lambda name: loads[name])
