"""Growing an overweight design until it is legal."""

from msgspec.structs import replace

from rules.designs import pricing
from rules.designs.catalogue import system_mass
from rules.designs.design import Design
from rules.designs.system_type import percent

_MOST_ROUNDS = 100
"""Enough where 95% of the mass goes to percentages. Where all of it does, growing gains nothing."""


def enlarged(design: Design, max_mass: int) -> Design | None:
    """The ship at the smallest legal mass, with any hull which that demands; None if mass is not the trouble."""
    # Only the few systems that grow with the ship are weighed again in each round.
    growing = tuple(s for s in design.systems if system_mass(s, 1) != system_mass(s, max_mass))
    frame = replace(design, systems=growing)
    fixed = pricing.mass_used(design) - pricing.mass_used(frame)
    mass = design.mass
    for _ in range(_MOST_ROUNDS):
        frame = replace(frame, mass=mass, hull=max(design.hull, percent(mass, 10)))
        used = fixed + pricing.mass_used(frame)
        if used <= mass:
            grown = replace(frame, systems=design.systems)
            return grown if mass > design.mass and not pricing.problems(grown) else None
        if used > max_mass:
            break
        # A larger ship never uses less, so no mass below `used` can fit.
        mass = used
    return None
