"""An objective, and how far one viewer can tell that it has got."""

import msgspec

from rules.pieces.objective import Objective


class Progress(msgspec.Struct, frozen=True, omit_defaults=True):
    objective: Objective
    times: int = 0
    """The ships, or the turns of a `hold`, that the viewer can be sure have scored. The truth may be more."""
    tracks: tuple[str, ...] = ()
    """The ids of the named ships that the viewer owns or has identified."""
    scored: tuple[str, ...] = ()
    """Those of them that have scored."""

    @property
    def points(self) -> int:
        return self.times * self.objective.points
