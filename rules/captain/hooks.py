"""The moments at which a feature has a say in the captain's orders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.basics.reasons import Reason
from rules.features import declared
from rules.orders.families.deployment import Deploy
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.view import View

if TYPE_CHECKING:
    from rules.captain.actors import Actor
    from rules.captain.draft import OrderDraft
    from rules.captain.firepower import Mount
    from rules.captain.fleet_plan import FleetPlan
    from rules.captain.hazards import Danger
    from rules.captain.poses import Floats


def _nothing(*_: object) -> None:
    return None


@dataclass(frozen=True)
class CaptainHooks:
    """What a feature's `captain.py` declares. Worths and costs are in points of damage."""

    deployed_apart: Callable[[View], Sequence[Deploy]] = lambda _: ()

    mounts: Callable[[Ship, list["Mount"]], list["Mount"]] = lambda _, mounts: mounts
    """Amends what a ship is reckoned to fire."""
    dangers: Callable[[View, Ship], Sequence["Danger"]] = lambda *_: ()
    prize: Callable[[View, "Actor", "Actor"], Callable[["Floats", "Floats"], "Floats"] | None] = _nothing
    """What a ship stands to gain from an enemy, by the poses in which they end a turn."""
    as_flown: Callable[["OrderDraft", Ship], Ship] = lambda _, ship: ship
    holds_course: Callable[["OrderDraft", Ship], bool | None] = _nothing
    path_cost: Callable[[View, Ship, list[Motion]], float] | None = None

    with_its_plot: Callable[["OrderDraft", Ship], None] = _nothing
    with_its_launches: Callable[["OrderDraft", Ship], None] = _nothing
    after_moves: Callable[["OrderDraft"], None] = _nothing
    """Also for a side with no ship left."""
    last_resort: Callable[["OrderDraft", "FleetPlan", "Actor"], Reason | None] = _nothing
    """For a ship that can be spared. It gives its reason if it has given an order."""
    needs_targets: Callable[[Ship], object] = _nothing
    """Whether the ship's doctrine must name a target, even the usual one."""
    written_ahead: Callable[["OrderDraft", "FleetPlan"], None] = _nothing
    """For the rest of a turn in which the captain will not be asked again."""
    reason: Callable[["OrderDraft"], Reason | None] = _nothing
    """For a move that leads to no fire."""

    in_place_of_guns: Callable[["OrderDraft", Ship], bool | None] = _nothing
    """Whether it has settled the ship's fire."""
    with_its_fire: Callable[["OrderDraft", Ship], None] = _nothing
    after_fire: Callable[["OrderDraft"], None] = _nothing


def features() -> tuple[CaptainHooks, ...]:
    return declared("captain", CaptainHooks)
