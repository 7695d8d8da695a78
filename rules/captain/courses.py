"""The standing courses that carry on the captain's plan through the turns in which it is not asked."""

from rules.basics.geometry import Point, distance
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.captain.poses import X, Y
from rules.orders.families.courses import SetCourse
from rules.pieces.course import Course
from rules.pieces.ship import Ship
from rules.views.objectives import exit_edges

_OUT_OF_HARM = 50


def _circle_ahead(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> Point | None:
    """The one that its plan stays in, or makes for with no enemy in the way."""
    x, y = plan.ships[ship.id].course[[X, Y], -1].tolist()
    for circle in (one.objective for one in draft.view.objectives):
        if circle.at and (
            circle.encloses((x, y)) or distance((x, y), circle.at) < distance(ship.at, circle.at) < draft.gap(ship)
        ):
            return circle.at
    return None


def _course(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> Course:
    view = draft.view
    if exit_edges(view, ship):
        return Course("exit")
    if plan.tactics.goal == "keep clear":
        return Course("keep", mu=_OUT_OF_HARM)
    circle = _circle_ahead(draft, plan, ship)
    return Course("go", at=circle) if circle else Course("close")


def set_courses(draft: OrderDraft, plan: FleetPlan) -> None:
    for ship in draft.view.fleet:
        course = _course(draft, plan, ship)
        if course != ship.standing.course:
            draft.attempt(SetCourse(ship.id, course))
