"""The captain keeps its wave guns charging, lines them up, and fires them as doctrine would."""

from msgspec.structs import replace

from rules.captain.draft import OrderDraft
from rules.captain.hooks import CaptainHooks
from rules.doctrine.paths import next_stop
from rules.doctrine.targets import enemies_of
from rules.features.fronts.captain import lining_up
from rules.features.fronts.model import front_from
from rules.features.wave_gun.doctrine import worthwhile_wave
from rules.features.wave_gun.model import charged_guns
from rules.features.wave_gun.orders import Charge
from rules.orders.families.doctrine import Expend
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.view import View


def _path_cost(view: View, ship: Ship, ends: list[Motion]) -> float:
    if not charged_guns(ship):
        return 0
    front = front_from(replace(ship, motion=next_stop(view, ends)), "wave")
    return -lining_up(view, front, map(view.reckoned, enemies_of(view)))


def _charge(draft: OrderDraft) -> None:
    view = draft.view
    for ship in view.fleet if view.window == "plot" else ():
        if ship.working("wave") and not ship.standing.charge:
            draft.attempt(Charge(ship.id))
        if ship.working("wave") and view.pace != "full" and not ship.standing.expend:
            draft.attempt(Expend(ship.id, True))


def _fire(draft: OrderDraft, ship: Ship) -> bool:
    order = worthwhile_wave(draft.view, ship, draft.orders)
    return order is not None and draft.attempt(order)


FEATURE = CaptainHooks(path_cost=_path_cost, after_moves=_charge, in_place_of_guns=_fire)
