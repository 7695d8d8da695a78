"""How a family of orders joins the language. A feature's `orders.py` declares one as its `FEATURE`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING

from rules.basics.geometry import Point, distance
from rules.basics.rule_set import RuleSet
from rules.designs.design import Design
from rules.features import declared
from rules.orders import verb_words
from rules.orders.order import BaseOrder, OrderContext
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import View

if TYPE_CHECKING:
    from rules.orders.families.gunnery import Fire

Synonyms = Mapping[str, Collection[str]]
Orders = BaseOrder | list[BaseOrder]


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Family:
    """Each reader is given the text that follows its verb. One that returns None leaves it to another family."""

    orders: type[BaseOrder] | UnionType
    ship_verbs: Mapping[str, Callable[[View, Ship, str], Orders]] = field(default_factory=dict)
    group_verbs: Mapping[str, Callable[[View, str, str], Orders]] = field(default_factory=dict)
    system_verbs: Mapping[str, Callable[[Ship, str, str], BaseOrder | None]] = field(default_factory=dict)
    """By the kind of system whose id starts the order, as in `pulser1 L`."""
    idioms: Sequence[Callable[[View, Ship, str], Orders | None]] = ()
    """For orders that do not start with their verb. Each is given the whole text, before any other reader."""
    ship_choices: Callable[[View, Ship], Iterable[BaseOrder]] = _nothing
    """Plausible orders, not yet checked, the most useful first. Never a drastic one, since these become examples."""
    group_choices: Callable[[View, FighterGroup], Iterable[BaseOrder]] = _nothing

    # The rest are for features.
    verbs_lacked: Callable[[RuleSet], Collection[str]] = _nothing
    """Those of its groups that a rule set has no use for."""
    group_idioms: Sequence[Callable[[View, str, str], BaseOrder | None]] = ()
    ship_synonyms: Synonyms = field(default_factory=dict)
    group_synonyms: Synonyms = field(default_factory=dict)
    weapon_verbs: Mapping[str, Callable[[Ship, str], BaseOrder]] = field(default_factory=dict)
    """What `fire` means for a kind of weapon that has an order of its own."""
    verb_variants: Mapping[str, Callable[[View, Ship, str], Orders | None]] = field(default_factory=dict)
    """Readers that are tried before the one whose verb it is."""
    after_check: Callable[[OrderContext, BaseOrder, BaseOrder], BaseOrder] | None = None
    """Given any order as written and as its own check left it. It may refuse it, or fill in more."""
    load_word: Callable[["Fire", str], str] | None = None
    """What is written after that weapon in a fire order."""
    parts: Callable[[Design], Mapping[str, tuple[str, ...]]] | None = None
    """For kinds of system that do not fail under their own ids, the names that they fail under."""


@cache
def feature_families() -> tuple[Family, ...]:
    return declared("orders", Family)


@cache
def ship_synonyms() -> Synonyms:
    tables: list[Synonyms] = [verb_words.SHIP_SYNONYMS, *(family.ship_synonyms for family in feature_families())]
    return {verb: {said for one in tables for said in one.get(verb, ())} for table in tables for verb in table}


def group_synonyms() -> Synonyms:
    return {verb: said for family in feature_families() for verb, said in family.group_synonyms.items()}


def parts_of(design: Design) -> Mapping[str, tuple[str, ...]]:
    tables = (family.parts(design) for family in feature_families() if family.parts)
    return {kind: names for table in tables for kind, names in table.items()}


def targets_by_range(view: View, at: Point) -> list[str]:
    return sorted(view.contacts, key=lambda key: distance(view.contacts[key].at, at))
