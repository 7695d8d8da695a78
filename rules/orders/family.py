"""How a family of orders joins the language: its verbs, and the choices that it offers."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.basics.geometry import Point, distance
from rules.orders.order import BaseOrder
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import View

Member_co = TypeVar("Member_co", bound=BaseOrder, covariant=True)


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Family(Generic[Member_co]):
    """Each reader is given the text that follows its verb."""

    ship_verbs: Mapping[str, Callable[[View, Ship, str], Member_co | list[Member_co]]] = field(default_factory=dict)
    group_verbs: Mapping[str, Callable[[View, str, str], Member_co]] = field(default_factory=dict)
    system_verbs: Mapping[str, Callable[[Ship, str, str], Member_co | None]] = field(default_factory=dict)
    """By the kind of system whose id starts the order, as in `pulser1 L`. None leaves it to another family."""
    ship_choices: Callable[[View, Ship], Iterable[Member_co]] = _nothing
    """Plausible orders, not yet checked, the most useful first."""
    group_choices: Callable[[View, FighterGroup], Iterable[Member_co]] = _nothing


def targets_by_range(view: View, at: Point) -> list[str]:
    return sorted(view.contacts, key=lambda key: distance(view.contacts[key].at, at))
