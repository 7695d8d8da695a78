import msgspec

from rules.designs.design import Design


class Sighting(msgspec.Struct, frozen=True, gc=False):
    """A large campaign has tens of thousands, which the collector need not walk."""

    design: Design
    hull: int | None
    """The boxes that it ended the battle with: 0 if it was lost, and None if it was cloaked."""


class Dossier(msgspec.Struct, frozen=True, omit_defaults=True):
    latest: tuple[Sighting, ...] = ()
    """From their last meeting."""
    earlier: tuple[Design, ...] = ()
    """Seen before that, and not since."""

    @property
    def designs(self) -> list[Design]:
        return list(dict.fromkeys([*(seen.design for seen in self.latest), *self.earlier]))

    def after(self, sightings: list[Sighting]) -> "Dossier":
        seen = {one.design for one in sightings}
        return Dossier(tuple(sightings), tuple(design for design in self.designs if design not in seen))
