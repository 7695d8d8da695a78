"""The captain's orders for deployment and the two moving windows."""

from msgspec.structs import replace

from rules.advice.doctrine import launches
from rules.advice.table_edge import rescue
from rules.advice.targets import enemies_of
from rules.basics.geometry import distance, near
from rules.captain.bioships import tend, thrifty
from rules.captain.course_search import CourseSearch
from rules.captain.disguises import in_character
from rules.captain.draft import OrderDraft
from rules.captain.mine_orders import mine_warfare
from rules.mechanics.movement import helm
from rules.orders.check import legal
from rules.orders.families.concealment import Cloak, ReleaseDecoy, Shroud
from rules.orders.families.deployment import Deploy, deployments
from rules.orders.families.fighters import Break, Fly, Launch
from rules.orders.families.moves import Move
from rules.orders.families.next_move import Next
from rules.orders.families.repairs import Emergency
from rules.orders.formation import places
from rules.pieces.fighter_group import FighterGroup, Mission
from rules.pieces.motion import STEADY, Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import Contact, View

_LAUNCH_RANGE = 75
_CLOAK_RANGE = (26, 70)
_DECOY_RANGE = (38, 80)
_LOW_CEF = 1
_CRUISE = 6


def _nearest(view: View, at: tuple[float, float]) -> Contact | None:
    return min(enemies_of(view), key=lambda contact: distance(contact.at, at), default=None)


def _gap(view: View, ship: Ship) -> float:
    contact = _nearest(view, ship.at)
    return distance(contact.at, ship.at) if contact else float("inf")


def deploy(draft: OrderDraft) -> None:
    """The ships that show stand in an unbroken line, and each cloaked one anywhere along it."""
    view = draft.view
    hidden = [Deploy(s.id, places(view, 1)[0], cloaked=2) for s in view.fleet if not s.placed and s.working("cloak")]
    spots = [
        replace(order, at=(order.at[0], order.at[1] + round(24 * draft.whim(unit) - 12)))
        if order.cloaked and order.at
        else order
        for unit, order in deployments(view, hidden).items()
    ]
    if view.field.start_velocity is None:
        # One velocity for all, so that it singles out no contact that can move.
        limits = {ship.id: ship.max_start for ship in view.fleet if not ship.placed and ship.max_start}
        cruise = min([_CRUISE, *limits.values()])
        spots = [replace(order, velocity=cruise) if order.unit in limits else order for order in spots]
    # The line moves as one, or not at all.
    for shift in (round(16 * draft.whim("shift") - 8), 0):
        shifted = [replace(order, at=(order.at[0], order.at[1] + shift)) for order in spots if order.at]
        if not shift or all(legal(view, order) for order in shifted if not order.cloaked):
            break
    for order in shifted:
        if not draft.attempt(order):
            draft.attempt(replace(order, at=places(view, 1)[0]))


def plot(draft: OrderDraft) -> None:
    view = draft.view
    for ship in view.fleet:
        if not ship.in_control:
            continue
        gap = _gap(view, ship)
        if not ship.decoy and len(ship.crew) > 3 and not ship.standing.emergency_crew:
            draft.attempt(Emergency(ship.id, 3, ("bridge", "power")))
        manoeuvre = helm.default_plot(view.movement, ship)
        if ship.core.fixed is None:
            manoeuvre = STEADY if _flight_operations(view, ship, gap) else _best_plot(draft, ship)
            if manoeuvre != STEADY:
                draft.attempt(Move(ship.id, manoeuvre))
        if "computer" in ship.down:
            _plot_ahead(draft, ship, manoeuvre)
        _disguise(draft, ship, gap, manoeuvre)
        if ship.design.bioship:
            tend(draft, ship, gap)
    _launch(draft)


def _best_plot(draft: OrderDraft, ship: Ship) -> Manoeuvre:
    acting = thrifty(draft.view, in_character(draft.view, ship), _gap(draft.view, ship))
    return CourseSearch(draft, acting).plot(draft.view.movement.plots(acting, ship.motion))


def _plot_ahead(draft: OrderDraft, ship: Ship, manoeuvre: Manoeuvre) -> None:
    later = replace(ship, motion=draft.view.movement.whole_move(ship.motion, manoeuvre)[1])
    draft.attempt(Next(ship.id, _best_plot(draft, later)))


def _flight_operations(view: View, ship: Ship, gap: float) -> bool:
    """Whether a carrier should hold its course for a launch or a landing, and safely can."""
    groups = [group for group in view.groups.values() if group.carrier == ship.id]
    launching = gap < _LAUNCH_RANGE and any(group.can_launch(view.turn) for group in groups)
    landing = any(g.flying and g.mission and g.mission.task == "land" and near(g.at, ship.at, 40) for g in groups)
    return (launching or landing) and not rescue(view, ship)


def _disguise(draft: OrderDraft, ship: Ship, gap: float, plot: Manoeuvre) -> None:
    view = draft.view
    late = view.field.turns is not None and view.turn >= view.field.turns - 2
    if _CLOAK_RANGE[0] < gap < _CLOAK_RANGE[1] and not late and not view.looks[ship.id].identified_by:
        draft.attempt(Cloak(ship.id, 2 if gap > 45 else 1))
    if _DECOY_RANGE[0] < gap < _DECOY_RANGE[1]:
        # Moves that the ship itself might have made.
        plots = [
            one for one in view.movement.plots(ship, ship.motion) if one != plot and abs(one.accel - plot.accel) <= 1
        ]
        for decoy in ship.ready("decoy") if plots else ():
            draft.attempt(ReleaseDecoy(ship.id, decoy.id, plots[int(len(plots) * draft.whim(ship.id, decoy.id))]))
    if gap < 30 and not ship.working("fc") and not ship.ready("plasma"):
        draft.attempt(Shroud(ship.id))


def adjust(draft: OrderDraft) -> None:
    view = draft.view
    for ship in view.fleet:
        free = (
            ship.in_control
            and len(helm.legal_changes(view.movement, ship)) > 1
            and not _flight_operations(view, ship, _gap(view, ship))
        )
        if free and (change := CourseSearch(draft, in_character(view, ship)).change()) != STEADY:
            draft.attempt(Move(ship.id, change))
    _launch(draft)


def _launch(draft: OrderDraft) -> None:
    view = draft.view
    for ship in view.fleet:
        if ship.can_fight:
            _ordnance(draft, ship)
            mine_warfare(draft, ship)
            if _gap(view, ship) < _LAUNCH_RANGE:
                draft.attempt(Launch(ship.id))
    hunted: set[str] = set()
    for group in view.groups.values():
        if group.fighters:
            _mission(draft, group, hunted)


def _ordnance(draft: OrderDraft, ship: Ship) -> None:
    targets = sorted(enemies_of(draft.view), key=lambda contact: (not contact.known, distance(contact.at, ship.at)))
    for order in launches(draft.view, ship, targets, draft.orders):
        draft.attempt(order)


def _mission(draft: OrderDraft, group: FighterGroup, hunted: set[str]) -> None:
    view = draft.view
    at = group.at if group.flying else view.ships[group.carrier].at
    if group.engaged:
        if not group.cef:
            draft.attempt(Break(group.id))
        return
    raiders = [
        f
        for f in view.flights.values()
        if f.side != group.side and f.id not in hunted and near(f.at, at, group.type.move)
    ]
    target = _nearest(view, at)
    if group.cef <= _LOW_CEF or group.torpedoes_spent:
        mission = Mission("land")
    elif not group.type.attacks_ships and raiders:
        mission = Mission("intercept", min(raiders, key=lambda f: (f.kind == "interceptor", distance(f.at, at))).id)
        hunted.add(mission.target)
    elif not group.type.attacks_ships or not target:
        mission = Mission("screen", group.carrier)
    elif group.attacked in view.contacts and view.contacts[group.attacked or ""].velocity > 2 * group.type.move:
        mission = Mission("maintain", group.attacked or "")
    else:
        mission = Mission("attack", target.id)
    if mission != group.mission:
        draft.attempt(Fly(group.id, mission))
