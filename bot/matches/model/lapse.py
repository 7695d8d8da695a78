"""Why a player who skipped to the next turn is asked again in this one."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from rules.views.facts import CoreHit, Damaged, Destroyed
from rules.views.listing import Fact


class Lapse(msgspec.Struct, frozen=True, omit_defaults=True):
    cause: Literal["lost", "crippled", "power", "refused", "asked"]
    ship: str = ""


def grave_harms(facts: Sequence[Fact]) -> list[Lapse]:
    """The gravest first. A lost hull row is not one: a small ship loses a row to any hit."""
    return [
        *(Lapse("lost", fact.ship) for fact in facts if isinstance(fact, Destroyed)),
        *(Lapse("power", fact.ship) for fact in facts if isinstance(fact, CoreHit) and fact.system == "power"),
        *(Lapse("crippled", fact.ship) for fact in facts if isinstance(fact, Damaged) and fact.is_crippling),
    ]
