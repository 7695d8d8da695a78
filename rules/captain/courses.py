"""The standing courses that carry on the captain's plan through the turns in which it is not asked."""

from rules.basics.geometry import distance
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.orders.families.courses import SetCourse
from rules.pieces.course import Course
from rules.pieces.ship import Ship
from rules.views.objectives import exit_edges

_OUT_OF_HARM = 50


def _course(draft: OrderDraft, plan: FleetPlan, ship: Ship) -> Course:
    view = draft.view
    if exit_edges(view, ship):
        return Course("exit")
    if plan.tactics.goal == "keep clear":
        return Course("keep", mu=_OUT_OF_HARM)
    if circles := [one.objective.at for one in view.objectives if one.objective.at]:
        return Course("go", at=min(circles, key=lambda at: distance(ship.at, at)))
    return Course("close")


def set_courses(draft: OrderDraft, plan: FleetPlan) -> None:
    for ship in draft.view.fleet:
        course = _course(draft, plan, ship)
        if course != ship.standing.course:
            draft.attempt(SetCourse(ship.id, course))
