"""The fleet that the computer brings, or that is picked for a player."""

from collections.abc import Callable, Iterator, Sequence
from enum import auto
from functools import lru_cache
from itertools import chain, count

from msgspec.structs import replace

from rules.basics.dice import derive
from rules.basics.errors import InputError, demand
from rules.basics.reasons import Why
from rules.designs import pricing
from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.designs.notation import read_systems, write_systems
from rules.files.stock import stock_fleets
from rules.files.terms_table import FileTerms
from rules.limits.model import NO_LIMITS
from rules.limits.technology import wasted_gear
from rules.pickup import FleetTerms, cost, design_faults, excesses
from rules.pieces.setup import Setup

Navy = Sequence[Design]


class Undraftable(Why):
    NO_SHIP = auto()
    TOO_FEW_POINTS = auto()


def _stripped(design: Design, terms: FleetTerms) -> Design:
    """Without the systems that are barred or wasted."""
    wasted = wasted_gear(design, terms.rules)
    kept = [system for system in design.systems if not terms.limits.bars(system) and system not in wasted]
    if len(kept) == len(design.systems):
        return design
    return replace(design, name=f"{design.name} (stripped)", systems=read_systems(write_systems(kept))).finished


def _is_worth_buying(design: Design, terms: FleetTerms) -> bool:
    is_armed = any(CATALOGUE[system.kind].is_armament for system in design.systems)
    can_fight = is_armed and design.has_drive and not design_faults(design, terms)
    return can_fight and not wasted_gear(design, terms.rules)


def _choices(terms: FleetTerms) -> Iterator[list[Navy]]:
    """The navies that keep half of their ships; or failing those, whatever can be made to fit the terms."""

    def allowed(navy: Navy) -> Navy:
        return [design for design in navy if _is_worth_buying(design, terms)]

    stock = [[ship.design for ship in fleet.ships] for fleet in stock_fleets()]
    usual = [navy for navy in stock if all(design.thrust for design in navy)]
    yield [allowed(navy) for navy in usual if 2 * len(allowed(navy)) >= len(navy)]
    mobile = [navy for navy in stock if all(design.has_drive for design in navy)]
    yield [allowed([_stripped(design, terms) for design in navy]) for navy in mobile]


def _affordable(navy: Navy, terms: FleetTerms) -> Navy:
    return [design for design in navy if not excesses([design], terms)]


@lru_cache(maxsize=64)
def open_navies(terms: FleetTerms) -> Sequence[Navy]:
    """Those that a fleet is drafted from. Raises if no ship fits the terms, so it also tells whether they are sound."""
    ships: list[Design] = []
    for navies in _choices(terms):
        if any(_affordable(navy, terms) for navy in navies):
            return [navy for navy in navies if navy]
        ships += chain(*navies)
    demand(ships, Undraftable.NO_SHIP)
    least = min(cost([ship], terms.surcharge) for ship in ships)
    raise InputError(Undraftable.TOO_FEW_POINTS(budget=terms.budget, least=least))


def reserve_navy(terms: FleetTerms) -> Navy:
    """The ships that fill up any fleet. Each is a legal fleet by itself, and there is at least one."""
    return next(filter(None, (_affordable(navy, terms) for navy in open_navies(terms))))


def draft_fleet(terms: FleetTerms, pick: Callable[[int], int]) -> list[Design]:
    """Warships from one stock navy, topped up from the reserve. `pick(n)` is a number below n."""
    navies = open_navies(terms)
    fleet: list[Design] = []
    for navy in (navies[pick(len(navies))], reserve_navy(terms)):
        while fitting := [design for design in navy if not excesses([*fleet, design], terms)]:
            dearest = sorted(fitting, key=pricing.points)[-3:]
            fleet.append(dearest[pick(len(dearest))])
    return fleet


def drawn_fleet(terms: FleetTerms, seed: bytes, purpose: str) -> list[Design]:
    draws = count()
    return draft_fleet(terms, lambda n: derive(seed, f"{purpose}/{next(draws)}", n) - 1)


def terms_by_side(setup: Setup, written: FileTerms) -> dict[str, FleetTerms]:
    """For each side that brings a fleet to a mission, where no organiser has changed what its file says."""
    field = setup.field
    surcharge = field.rules.fighter_surcharge if written.fighter_surcharge is None else written.fighter_surcharge
    terms = FleetTerms(0, surcharge, "cloaks" in field.options, written.limits or NO_LIMITS, field.rule_choice)
    return {side.name: terms._replace(budget=side.budget) for side in setup.sides if side.budget}
