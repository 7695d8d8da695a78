"""What it costs to make each loss good between battles."""

from collections.abc import Sequence
from typing import assert_never

from rules.basics.geometry import divide_up
from rules.designs.catalogue import system_points
from rules.designs.design import Design
from rules.designs.fighter_types import FIGHTER_TYPES, GROUP_SIZE
from rules.designs.pricing import drive_points
from rules.pieces.losses import Kind, Loss, entailed, losses_in, wear_from

BOX_PRICE = 2
CREW_PRICE = 2
CORE_SYSTEM_POINTS = 10


def _value(design: Design, name: str) -> int:
    """The points of what is down. A drive takes two hits, so each is half of it."""
    if name == "drive":
        nodes = sum(system_points(node, design.mass) for node in design.fitted("drive"))
        return divide_up(nodes + drive_points(design), 2)
    if name in design.parts:
        return system_points(design.parts[name], design.mass)
    return system_points(design.by_id[name], design.mass) if name in design.by_id else CORE_SYSTEM_POINTS


def unit_price(design: Design, loss: Loss, surcharge: int) -> int:
    """For one box, hit, crew unit, shot or fighter."""
    match loss.kind:
        case "hull" | "biomass":
            return BOX_PRICE
        case "armour":
            return loss.layer + 1
        case "crew":
            return CREW_PRICE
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
        case _:
            assert_never(loss.kind)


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
