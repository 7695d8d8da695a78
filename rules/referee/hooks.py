from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from rules.basics.rule_set import TurnStep
from rules.designs.system import System
from rules.designs.weapon import Hit
from rules.features import declared
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.setup import Piece
from rules.pieces.ship import Ship
from rules.referee.state import State
from rules.views.facts import Attack
from rules.views.view import View

if TYPE_CHECKING:
    from rules.referee.context import Referee

Work = Callable[["Referee"], None]
ShipWork = Callable[["Referee", Ship], None]


class Rolled(NamedTuple):
    """A gun's shot, before it has landed."""

    attack: Attack
    hits: tuple[Hit, ...]


class Interceptor(NamedTuple):
    meets: Callable[[Ship, System], bool]
    """Whether, on that target, it comes between that weapon and its damage."""
    settle: Callable[["Referee", Ship, list[Rolled]], None]
    """Once the firer has rolled all its shots."""


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Procedures:
    """What a feature's `referee` declares."""

    steps: Mapping[TurnStep, Work] = field(default_factory=dict)
    """Each runs after the referee's own work in that step."""
    commissioned: Callable[["Referee", Ship, Piece], None] = _nothing
    fleets_ready: Work = _nothing
    placed: ShipWork = _nothing
    fires: ShipWork = _nothing
    """When it is that ship's turn, before its guns."""
    unscreens: Callable[[Ship, Ship], bool | None] = _nothing
    """Whether the first ship has no screens against the second."""
    interceptor: Interceptor | None = None
    scored: Callable[["Referee", Attack, System], None] = _nothing
    rows_lost: Callable[["Referee", Ship, range], None] = _nothing
    failed: Callable[["Referee", Ship, str], None] = _nothing
    survived: ShipWork = _nothing
    """Once a step's damage to it has landed."""
    destroyed: ShipWork = _nothing
    abandoned: ShipWork = _nothing
    mended: Callable[[Ship, str], None] = _nothing
    landed: Callable[["Referee", FighterGroup], None] = _nothing
    tracks: Callable[[State], Iterable[str]] = lambda _: ()
    """The ids of its pieces."""
    shown: Callable[[State, View], View] = lambda _, view: view
    """Adds what every viewer may see of it."""
    assumed: Callable[[View, State], None] = _nothing
    """Puts that back, in a world that is built from a view."""
    dice: Mapping[str, int] = field(default_factory=dict)
    """Its own kinds of die, each with the face that a forecast takes it to show."""


@cache
def procedures() -> tuple[Procedures, ...]:
    return declared("referee", Procedures)
