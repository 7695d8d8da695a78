"""The captain's use of the nova cannon, wave guns and reflex fields."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from rules.advice.after_moves import after_moves
from rules.advice.fronts import worth_a_front
from rules.advice.paths import steady_path
from rules.advice.safety import rescue
from rules.advice.targets import enemies_of
from rules.basics.geometry import Point, near
from rules.captain.draft import OrderDraft
from rules.features.fronts.model import front_from, stretch_over
from rules.features.nova.orders import Nova
from rules.features.reflex.orders import Reflex
from rules.features.wave_gun.model import charged_guns
from rules.features.wave_gun.orders import Charge
from rules.orders.families.doctrine import Expend
from rules.pieces.front import Front
from rules.pieces.motion import Motion
from rules.pieces.ship import Ship
from rules.views.view import View

_UNDER_FIRE = 30
_STAYS_IN_LINE = 0.5
"""The share of a front's damage that lining it up is worth, since the enemy may not hold its course."""


def _swept(view: View, front: Front, places: Iterable[Point]) -> float:
    return sum(stretch.average for at in places if (stretch := stretch_over(view.field, front, at)))


def cost_in_fronts(view: View, ship: Ship, ends: list[Motion]) -> float:
    """What rounds in flight would do to a ship on that path, less what it would line its own guns up to do."""
    cost = sum(_swept(view, front, [ends[0].at]) for front in view.fronts)
    if charged_guns(ship):
        wave = front_from(replace(ship, motion=ends[0]), "wave")
        cost -= _STAYS_IN_LINE * _swept(view, wave, map(view.reckoned, enemies_of(view)))
    if ship.working("nova"):
        # It spends no thrust in the turn that it fires, so it is aimed in the one before.
        onward = partial(view.movement.reckoned, second_half=False)
        nova = front_from(replace(ship, motion=onward(ends[-1])), "nova")
        places = (onward(steady_path(view, one.motion)[-1]).at for one in enemies_of(view) if one.motion)
        cost -= _STAYS_IN_LINE * _swept(view, nova, places)
    return cost


def plot(draft: OrderDraft) -> None:
    """After the fleet's moves are drafted, so that it knows where its friends will be."""
    view = draft.view
    for ship in view.fleet:
        if ship.working("wave") and not ship.standing.charge:
            draft.attempt(Charge(ship.id))
        if ship.working("wave") and view.pace != "full" and not ship.standing.expend:
            draft.attempt(Expend(ship.id, True))
        if ship.working("nova") and not rescue(view, ship):
            _nova(draft, ship)
        toothless = not ship.working("fc") and not ship.working("wave")
        if ship.working("reflex") and toothless and any(near(ship.at, c.at, _UNDER_FIRE) for c in enemies_of(view)):
            draft.attempt(Reflex(ship.id))


def _nova(draft: OrderDraft, ship: Ship) -> None:
    """In place of its move, if holding its course lines the cannon up."""
    drafted = draft.orders
    if draft.attempt_without_moving(Nova(ship.id)):
        later = after_moves(draft.view, draft.sheet)
        moved = later.ships[ship.id]
        if worth_a_front(later, moved, front_from(moved, "nova"), []):
            return
    draft.orders = drafted
