"""What every reader of designs gives back."""

import msgspec

from rules.basics.errors import InputError
from rules.basics.text import listed
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE, system_mass
from rules.designs.design import Design
from rules.designs.fighter_types import FIGHTER_TYPES

MAX_SHIPS_A_FILE = 300
MAX_FLEET_NAME = 60
WHAT_TO_SEND = (
    'Send a list with one thing to a line, such as "Kestrel", "Mass: 30", "Hull: 9", "Thrust: 6", "FTL", "2 PDS" and '
    '"Class 2 Beam (FP,F,FS)"; or a TOML file; or the JSON from ftShipBuilder, FullThrustFleetManager or ftGameViewer.'
)
HEAVIER_HERE = ("enhanced", "superior", "ecm", "areaecm", "stealth", "cloak", "weasel")


class Imported(msgspec.Struct, frozen=True):
    design: Design
    obstacles: tuple[str, ...] = ()
    """Why `design` is not the whole ship that the file describes."""
    foreign: bool = False
    name_was_cut: bool = False
    assumed: tuple[str, ...] = ()
    """What the file left unsaid, and how it was taken."""
    called: str = ""
    """The ship's own name, where it has one besides its design's."""
    navies: tuple[str, ...] = ()
    fleet_only: bool = False
    """Its design is kept in its fleet, and not among the library's designs."""
    notes: tuple[str, ...] = ()
    """How it differs here from what the file describes. Each, like an obstacle, reads on from the ship's name."""
    stated_points: int = 0
    """The file's own price for it, if it gives one."""

    @property
    def title(self) -> str:
        return self.called or self.design.name

    @property
    def differences(self) -> list[str]:
        """Its notes and its price. A ship that is refused has none."""
        if self.obstacles:
            return []
        ours = pricing.points(self.design)
        if self.stated_points in (0, ours):
            return list(self.notes)
        fighters = sum(FIGHTER_TYPES[bay.variant].points for bay in self.design.fitted("bay") if bay.variant)
        price = f"costs {ours} points here, not the {self.stated_points} stated"
        return [
            *self.notes,
            f"{price}, as its fighters are counted" if ours - fighters == self.stated_points else price,
        ]

    @property
    def problems(self) -> list[str]:
        found = [*self.obstacles, *pricing.problems(self.design)]
        design = self.design
        heavy = [
            f"{CATALOGUE[s.kind].title} {system_mass(s, design.mass)}" for s in design.systems if s.kind in HEAVIER_HERE
        ]
        if self.foreign and heavy and pricing.mass_used(design) > design.mass:
            found.append(f"these weigh more here than in the tool that made the file: {listed(heavy)}")
        return found


class Fleet(msgspec.Struct, frozen=True):
    name: str
    ships: list[Imported]
    about: str = ""
    left_out: tuple[str, ...] = ()
    """Why each ship that could not be read at all is missing."""
    surcharge: int | None = None
    navy: bool = True
    """Whether its designs are kept together under its name."""
    notes: tuple[str, ...] = ()
    """How it differs here from what the file describes, apart from its ships."""


def check_ship_count(total: int) -> None:
    if not 0 < total <= MAX_SHIPS_A_FILE:
        raise InputError(f"a file holds 1 to {MAX_SHIPS_A_FILE} ships, and this one has {total}")
