"""S2, S3: deployment."""

from rules.basics.geometry import inside
from rules.orders.checks.context import OrderContext, require
from rules.orders.checks.moves import has_cloak, stowed_decoy
from rules.orders.formation import default_for, deployments, places, zone_of
from rules.orders.model import Deploy, Tune
from rules.orders.spelling import spell_point
from rules.pieces.setup import top_start
from rules.pieces.ship import DECOY_THRUST


def _in_turn(context: OrderContext) -> None:
    view = context.view
    order = [side.name for side in view.sides]
    require(view.deploying and order.index(view.deploying) <= order.index(view.viewer), "you have already deployed")


def deploy(context: OrderContext, order: Deploy) -> Deploy:
    _in_turn(context)
    view, ship = context.view, context.ship(order.unit)
    top = ship.max_start
    if order.decoy:
        stowed_decoy(context, ship, order.decoy)
        require(not order.cloaked, "a decoy has no cloak")
        require(order.at, "a decoy needs its place")
        scores = [side.score for side in view.sides]
        top = top_start(view.field, DECOY_THRUST, view.side(view.viewer).score, min(scores))
        default = default_for(view, ship.id, places(view, 1)[0])
    else:
        require(not ship.placed, f"the scenario has already placed {ship.id}")
        default = deployments(view, context.others)[ship.id]
    if order.cloaked:
        has_cloak(ship, order.cloaked)
    at = order.at or default.at
    heading = default.heading if order.heading is None else order.heading
    velocity = default.velocity if order.velocity is None else order.velocity
    assert at is not None and heading is not None and velocity is not None
    if zone := zone_of(view):
        require(inside(at, zone), f"your zone runs from {spell_point(zone[:2])} to {spell_point(zone[2:])}")
    require(1 <= heading <= 12, "a heading is 1 to 12, as on a clock")
    require(velocity <= top, f"{order.decoy or ship.id} may start at velocity {top} at most")
    return Deploy(ship.id, at, heading, velocity, order.cloaked, order.decoy)


def tune(context: OrderContext, order: Tune) -> Tune:
    _in_turn(context)
    context.ship(order.unit)
    return order
