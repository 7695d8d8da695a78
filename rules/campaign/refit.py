"""A fleet between two battles: what its repairs cost, what its owner has asked for, and what comes of both."""

import math
from collections.abc import Sequence
from enum import auto
from typing import Literal, NamedTuple

import msgspec

from rules.basics.errors import InputError, demand
from rules.basics.geometry import divide_up
from rules.basics.points import LEAST_POINTS
from rules.basics.reasons import Reason, Why
from rules.designs.catalogue import system_points
from rules.designs.design import Design
from rules.designs.fighter_types import FIGHTER_TYPES, GROUP_SIZE
from rules.designs.pricing import box_price, drive_points
from rules.drafting import reserve_navy
from rules.pickup import FleetTerms, cost, fleet_faults
from rules.pieces.losses import Kind, Loss, entailed, losses_in, wear_from

BOX_MARKUP = 2
"""A hull box costs so many times as much to repair as to build."""
CREW_PRICE = 4
"""For a unit of the standard rules, which is two of High Resolution's."""
CORE_SYSTEM_POINTS = 10

Care = Literal["usual", "first", "arms", "none", "scrap"]

_SYSTEMS: tuple[Kind, ...] = ("failed", "wrecked")
_ARMS: tuple[tuple[Kind, ...], ...] = (_SYSTEMS, ("shots",), ("fighters",))
# Systems come round again, since a part that is lost with a hull row can be mended only after it.
_EVERYTHING: tuple[tuple[Kind, ...], ...] = (*_ARMS, ("hull",), _SYSTEMS, ("biomass",), ("armour",), ("crew",))


class RefitFault(Why):
    TOO_DEAR = auto()
    CANNOT_JOIN = auto()
    NO_ROOM = auto()
    NOTHING_LEFT = auto()
    NOTHING_KEPT = auto()


class Refit(msgspec.Struct, omit_defaults=True):
    ships: list[Design]
    """As they came home."""
    funds: int
    lost: list[Design] = []
    relief: int = 0
    """The part of `funds` that was added for a shattered fleet."""
    care: dict[int, Care] = {}
    """By place in `ships`."""
    bought: list[Design] = []
    saving: bool = False
    """What is left after repairs is kept for the next refit, and buys no ships."""

    def care_of(self, place: int) -> Care:
        return self.care.get(place, "usual")

    @property
    def kept(self) -> dict[int, Design]:
        return {place: ship for place, ship in enumerate(self.ships) if self.care_of(place) != "scrap"}


class Outcome(NamedTuple):
    repaired: dict[int, Design]
    """The ships that are kept, by their places in the refit."""
    spent: dict[int, int]
    """On each of those."""
    bought: list[Design]
    replacements: list[Design]
    """Bought with what was left."""
    left: int

    @property
    def fleet(self) -> list[Design]:
        return [*self.repaired.values(), *self.bought, *self.replacements]


def open_refit(ships: list[Design], lost: list[Design], funds: int, terms: FleetTerms) -> Refit:
    """A fleet and its funds are always worth half the limit together, so that nobody is left with nothing to play."""
    cheapest = min(cost([design], terms.surcharge) for design in reserve_navy(terms))
    least = max(LEAST_POINTS, terms.budget // 2, cheapest)
    relief = max(0, least - cost(ships, terms.surcharge) - funds)
    return Refit(ships, funds + relief, lost, relief)


def obstacle(refit: Refit, design: Design, terms: FleetTerms) -> Reason | None:
    """Why it cannot be bought. What the player buys is paid for before any repair."""
    short = cost([*refit.bought, design], terms.surcharge) - refit.funds
    if short > 0:
        return RefitFault.TOO_DEAR(short=short)
    return next(iter(fleet_faults([*refit.kept.values(), *refit.bought, design], terms)), None)


def buy(refit: Refit, design: Design, terms: FleetTerms) -> None:
    if reason := obstacle(refit, design, terms):
        raise InputError(RefitFault.CANNOT_JOIN(design=design.name, cause=reason))
    refit.bought.append(design.as_new)


def set_care(refit: Refit, place: int, care: Care, terms: FleetTerms) -> None:
    changed = msgspec.structs.replace(refit, care=refit.care | {place: care})
    fleet = outcome(changed, terms).fleet
    demand(fleet, RefitFault.NOTHING_LEFT)
    if faults := fleet_faults(fleet, terms):
        raise InputError(RefitFault.NO_ROOM(cause=faults[0]))
    refit.care = changed.care


def cancel_purchase(refit: Refit, place: int, terms: FleetTerms) -> None:
    bought = [*refit.bought[:place], *refit.bought[place + 1 :]]
    demand(outcome(msgspec.structs.replace(refit, bought=bought), terms).fleet, RefitFault.NOTHING_KEPT)
    refit.bought = bought


def outcome(refit: Refit, terms: FleetTerms) -> Outcome:
    ships, spent = refit.kept, dict.fromkeys(refit.kept, 0)
    left = refit.funds - cost(refit.bought, terms.surcharge)
    for place, kinds in _work_list(refit):
        ships[place], price = repaired(ships[place], kinds, left, terms.surcharge)
        spent[place] += price
        left -= price
    fleet = [*ships.values(), *refit.bought]
    replacements = [] if refit.saving and fleet else _replacements(refit, fleet, left, terms)
    return Outcome(ships, spent, list(refit.bought), replacements, left - cost(replacements, terms.surcharge))


def _work_list(refit: Refit) -> list[tuple[int, tuple[Kind, ...]]]:
    """Those that come first are finished one by one. The rest share: every ship's guns come before any ship's hull."""
    cares = {place: refit.care_of(place) for place, ship in refit.kept.items() if ship.wear}
    work = [(place, kinds) for place, care in cares.items() if care == "first" for kinds in _EVERYTHING]
    for kinds in _EVERYTHING:
        sharing = ("usual", "arms") if kinds in _ARMS else ("usual",)
        work += [(place, kinds) for place, care in cares.items() if care in sharing]
    return work


def _replacements(refit: Refit, fleet: list[Design], funds: int, terms: FleetTerms) -> list[Design]:
    """The lost ships again, dearest first; then the dearest that fit of the reserve navy."""
    new: list[Design] = []

    def dearest_first(designs: Sequence[Design]) -> list[Design]:
        return sorted(designs, key=lambda design: -cost([design], terms.surcharge))

    def fits(design: Design) -> bool:
        return cost([*new, design], terms.surcharge) <= funds and not fleet_faults([*fleet, *new, design], terms)

    for design in dearest_first(refit.lost):
        if fits(design):
            new.append(design)
    for design in dearest_first(reserve_navy(terms)):
        while fits(design):
            new.append(design)
    return new


def _value(design: Design, name: str) -> int:
    """The points of what is down. A drive takes two hits, so each is half of it."""
    if name == "drive":
        nodes = sum(system_points(node, design.mass) for node in design.fitted("drive"))
        return divide_up(nodes + drive_points(design), 2)
    system = design.parts.get(name) or design.by_id.get(name)
    return system_points(system, design.mass) if system else CORE_SYSTEM_POINTS


def unit_price(design: Design, loss: Loss, surcharge: int) -> int:
    """For one box, hit, crew unit, shot or fighter as played, so that a share costs the same under any rules."""
    doubling = design.rules.doubling
    match loss.kind:
        case "hull" | "biomass":
            return math.ceil(BOX_MARKUP * box_price(design) / doubling)
        case "armour":
            return 2 * (loss.layer + 1) // doubling
        case "crew":
            return CREW_PRICE // doubling
        case "failed":
            return max(1, divide_up(_value(design, loss.system), 2))
        case "wrecked":
            return max(1, _value(design, loss.system))
        case "shots":
            # Nothing is left of a decoy, whereas a weapon keeps its mount.
            share = 1 if design.by_id[loss.system].kind == "decoy" else 2 * design.full_loads[loss.system]
            return max(1, divide_up(_value(design, loss.system), share))
        case "fighters":
            return FIGHTER_TYPES[design.by_id[loss.system].variant].points // GROUP_SIZE + surcharge


def repair_bill(ship: Design, surcharge: int) -> int:
    """To make it as new."""
    return sum(number * unit_price(ship, loss, surcharge) for loss, number in losses_in(ship.wear).items())


def repaired(ship: Design, kinds: Sequence[Kind], funds: int, surcharge: int) -> tuple[Design, int]:
    """With as much of those kinds made good as the funds pay for, and what that cost."""
    losses, spent = losses_in(ship.wear), 0
    wanted = {loss: number for loss, number in (losses - entailed(ship, ship.wear)).items() if loss.kind in kinds}
    for loss in sorted(wanted, key=lambda loss: _urgency(ship, loss)):
        price = unit_price(ship, loss, surcharge)
        number = min(wanted[loss], (funds - spent) // price)
        losses[loss] -= number
        spent += number * price
    return (ship.with_wear(wear_from(ship, losses)) if spent else ship), spent


def _urgency(ship: Design, loss: Loss) -> tuple[bool, bool, int, Loss]:
    """The drive, then fire controls, then the dearest."""
    is_control = any(control.id == loss.system for control in ship.fitted("fc"))
    return loss.system != "drive", not is_control, -_value(ship, loss.system), loss
