"""The captain's deployment."""

from msgspec.structs import replace

from rules.captain.draft import OrderDraft
from rules.orders.families.deployment import Deploy, deployments
from rules.orders.formation import centre_of, moved_to, places, zone_of

_CRUISE = 6


def deploy(draft: OrderDraft) -> None:
    """The ships that show stand in an unbroken line, and each cloaked one anywhere along it."""
    view = draft.view
    hidden = [Deploy(s.id, places(view, 1)[0], cloaked=2) for s in view.fleet if not s.placed and s.working("cloak")]
    spots = [
        replace(order, at=(order.at[0], order.at[1] + round(24 * draft.draw(unit) - 12)))
        if order.cloaked and order.at
        else order
        for unit, order in deployments(view, hidden).items()
    ]
    if view.field.start_velocity is None:
        # One velocity for all, so that it singles out no contact that can move.
        limits = {ship.id: ship.max_start for ship in view.fleet if not ship.placed and ship.max_start}
        cruise = min([_CRUISE, *limits.values()])
        spots = [replace(order, velocity=cruise) if order.unit in limits else order for order in spots]
    zone, (width, _) = zone_of(view), view.field.table or (0, 0)
    shown = [order.at for order in spots if order.at and not order.cloaked] or [(0, 0)]
    x, y = centre_of(shown)
    # Carriers are slow, so they start as far forward as they may.
    eager = view.groups and view.side(view.viewer).zone and not view.has_objectives
    wanted = (width / 2 if eager else x, y + round(16 * draft.draw("shift") - 8))
    moved = centre_of(moved_to(shown, wanted, zone))
    shifted = [
        replace(order, at=(round(order.at[0] + moved[0] - x, 1), round(order.at[1] + moved[1] - y, 1)))
        for order in spots
        if order.at
    ]
    for order in shifted:
        if not draft.attempt(order):
            draft.attempt(replace(order, at=places(view, 1)[0]))
