"""Standing orders as they will be once a window's orders are in."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.designs.system import CORE_SYSTEMS
from rules.mechanics.sensors import sensors_of
from rules.orders.model import AutoDump, AutoFire, Clear, Emergency, Order, Sweep, Truce, of_type
from rules.pieces.ship import Ship, Standing
from rules.views.view import View


def standing_after(ship: Ship, orders: Iterable[Order]) -> Standing:
    standing = ship.standing
    for order in orders:
        if order.unit != ship.id:
            continue
        match order:
            case AutoFire():
                standing = replace(standing, auto_fire=order.on)
            case AutoDump():
                standing = replace(standing, auto_dump=order.on)
            case Emergency():
                standing = replace(standing, emergency_crew=order.crew, emergency_systems=order.systems or CORE_SYSTEMS)
            case Clear():
                standing = replace(standing, sweep=False)
            case Sweep():
                standing = replace(standing, sweep=bool(sensors_of(ship)))
    return standing


def truces_after(truces: Iterable[str], orders: Iterable[Order]) -> list[str]:
    wanted = dict.fromkeys(truces, True) | {order.unit: order.on for order in of_type(orders, Truce)}
    return [side for side, on in wanted.items() if on]


def can_sweep(ship: Ship) -> bool:
    return ship.in_control and ship.visible and not ship.decoy


def sweepers(view: View, orders: Sequence[Order]) -> list[Ship]:
    """The ships whose sensors sweep in this window."""
    return [ship for ship in view.fleet if can_sweep(ship) and sensors_of(ship) and standing_after(ship, orders).sweep]
