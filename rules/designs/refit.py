"""Growing an overweight design until it is legal."""

from msgspec.structs import replace

from rules.designs import pricing
from rules.designs.catalogue import percent
from rules.designs.design import Design


def refit(design: Design, max_mass: int) -> Design | None:
    """The ship at the smallest legal mass, with any hull which that demands; None if mass is not the trouble."""
    mass = design.mass
    while mass <= max_mass:
        grown = replace(design, mass=mass, hull=max(design.hull, percent(mass, 10)))
        used = pricing.mass_used(grown)
        if used <= mass:
            return grown if mass > design.mass and not pricing.problems(grown) else None
        # A larger ship never uses less, so no mass below `used` can fit.
        mass = used
    return None
