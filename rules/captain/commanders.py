"""The two computer players. Each turns a view into a message of orders."""

from collections.abc import Callable

from rules import helm
from rules.captain import gunner, navigator
from rules.captain.pad import Pad
from rules.orders.model import Move
from rules.plotting import can_stop
from rules.ship import Course
from rules.view import View
from rules.windows import Window

Commander = Callable[[View], str]

_OFFICERS: dict[Window, Callable[[Pad], None]] = {
    "deploy": navigator.deploy,
    "plot": navigator.plot,
    "fire1": gunner.fire,
    "adjust": navigator.adjust,
    "fire2": gunner.fire,
    "repair": gunner.repair,
}


def captain(view: View) -> str:
    pad = Pad(view)
    _OFFICERS[view.window](pad)
    return pad.text


def drifter(view: View) -> str:
    """Flies straight with auto fire, and brakes to stay on the table."""
    pad = Pad(view)
    for ship in view.fleet if view.window == "plot" else ():
        hardest = min(ship.velocity, ship.thrust)
        for brake in range(hardest + 1):
            end = helm.whole_move(helm.Pose(ship.at, ship.heading), ship.velocity, Course(0, -brake))[1]
            if brake == hardest or (
                view.field.holds(end.at) and can_stop(view.field, ship, end, ship.velocity - brake)
            ):
                if brake:
                    pad.attempt(Move(ship.id, Course(0, -brake)))
                break
    return pad.text


COMMANDERS: dict[str, Commander] = {"captain": captain, "drifter": drifter}
