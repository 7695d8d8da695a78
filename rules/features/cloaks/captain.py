"""The captain closes under its cloaks, and sweeps for the enemy's with ships that have nothing to fire at."""

from rules.captain.draft import OrderDraft
from rules.captain.hooks import CaptainHooks
from rules.captain.tactics import turns_left
from rules.features.cloaks.orders import Cloak, Sweep
from rules.orders.families.deployment import Deploy, places
from rules.orders.families.doctrine import Clear
from rules.orders.families.gunnery import Fire
from rules.orders.order import of_type
from rules.pieces.ship import Ship
from rules.views.view import View

_NEAREST, _TWO_TURNS_OFF, _FURTHEST = 26, 45, 70


def _deploy_cloaked(view: View) -> list[Deploy]:
    able = [ship for ship in view.fleet if not ship.placed and ship.working("cloak")]
    return [Deploy(ship.id, places(view, 1)[0], cloaked=2) for ship in able]


def _cloak(draft: OrderDraft, ship: Ship) -> None:
    view, gap = draft.view, draft.gap(ship)
    # With no sensors it has no name to keep, but still closes unharmed.
    worth_hiding = not (view.field.has_sensors and view.looks[ship.id].identified_by)
    if _NEAREST < gap < _FURTHEST and turns_left(view) > 2 and worth_hiding:
        draft.attempt(Cloak(ship.id, 2 if gap > _TWO_TURNS_OFF else 1))


def _sweep(draft: OrderDraft) -> None:
    for ship in draft.view.fleet if draft.view.field.has_sweeps else ():
        fires = of_type(draft.orders, Fire, ship.id)
        if fires and ship.standing.sweep:
            draft.orders.insert(0, Clear(ship.id))
        elif not fires and not ship.standing.sweep:
            draft.attempt(Sweep(ship.id))


FEATURE = CaptainHooks(deployed_apart=_deploy_cloaked, with_its_plot=_cloak, after_fire=_sweep)
