from msgspec.structs import replace

from rules.basics.geometry import Point
from rules.captain.draft import OrderDraft
from rules.captain.hooks import features
from rules.orders.families.deployment import centre_of, deployments, moved_to, places, zone_of

_CRUISE = 6
_HIDDEN_SPREAD, _LINE_SPREAD = 12, 8


def _offset(draft: OrderDraft, spread: int, about: str) -> int:
    return round(2 * spread * draft.draw(about) - spread)


def deploy(draft: OrderDraft) -> None:
    """The ships that show stand in an unbroken line, and each cloaked one anywhere along it."""
    view = draft.view
    apart = [order for feature in features() for order in feature.deployed_apart(view)]
    orders = deployments(view, apart)
    shown = [order.at for order in orders.values() if order.at and not order.cloaked] or [(0, 0)]
    across, along = _shift(draft, shown)
    # One velocity for all, so that it singles out no contact that can move.
    limits = {ship.id: ship.max_start for ship in view.fleet if not ship.placed and ship.max_start}
    cruise = min([_CRUISE, *limits.values()])
    for unit, order in orders.items():
        if not order.at:
            continue
        x, y = order.at
        if view.field.start_velocity is None and unit in limits:
            order = replace(order, velocity=cruise)
        y += _offset(draft, _HIDDEN_SPREAD, unit) if order.cloaked else 0
        if not draft.attempt(replace(order, at=(round(x + across, 1), round(y + along, 1)))):
            draft.attempt(replace(order, at=places(view, 1)[0]))


def _shift(draft: OrderDraft, line: list[Point]) -> Point:
    """How far the line is moved from its usual place."""
    view, (x, y) = draft.view, centre_of(line)
    width, _ = view.field.table or (0, 0)
    # Carriers are slow, so they start as far forward as they may.
    eager = view.groups and view.side(view.viewer).zone and not view.has_objectives
    wanted = (width / 2 if eager else x, y + _offset(draft, _LINE_SPREAD, "shift"))
    moved_x, moved_y = centre_of(moved_to(line, wanted, zone_of(view)))
    return moved_x - x, moved_y - y
