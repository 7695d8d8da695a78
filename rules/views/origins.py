"""Where each group, marker and mine came from. Everyone saw it launched, and may need to be told again later."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from rules.pieces.fighter_group import Pilots
from rules.views.close_facts import MINE, MineLaid
from rules.views.facts import Fact, Launched
from rules.views.scenario_facts import PilotsShown


class Origin(msgspec.Struct, frozen=True, array_like=True):
    ship: str
    kind: str
    """Of ordnance, or a group's type."""
    pilots: Pilots = "average"
    """As far as its dice have shown."""


def with_launches(origins: Mapping[str, Origin], facts: Iterable[Fact]) -> dict[str, Origin]:
    known = dict(origins)
    for fact in facts:
        if isinstance(fact, Launched):
            pilots = known[fact.piece].pilots if fact.piece in known else "average"
            known[fact.piece] = Origin(fact.ship, fact.kind, pilots)
        elif isinstance(fact, MineLaid):
            known[fact.mine] = Origin(fact.ship, MINE)
        elif isinstance(fact, PilotsShown) and fact.group in known:
            known[fact.group] = replace(known[fact.group], pilots=fact.pilots)
    return known
