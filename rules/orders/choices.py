"""Orders that a unit could give now: the examples in refusals and prompts, and the choices in menus."""

from collections.abc import Iterator, Sequence

from rules.basics.geometry import distance
from rules.basics.windows import FIRING, MOVING
from rules.mechanics import helm
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.repairs import jobs
from rules.mechanics.weapons import WEAPONS
from rules.orders import model as o
from rules.orders.check import legal
from rules.orders.formation import deployments
from rules.orders.replacing import survivor
from rules.pieces.fighter_group import FighterGroup, Mission
from rules.pieces.ship import STEADY, Manoeuvre, Ship
from rules.views.view import View


def allowed(view: View, order: o.Order, sheet: Sequence[o.Order], same_message: bool = False) -> o.Order | None:
    """The order, filled in, if it would be accepted: by default as a new message on its own."""
    return legal(view, order, [kept for old in sheet if (kept := survivor(old, order, same_message))])


def candidates(view: View, unit: str, like: Manoeuvre = STEADY) -> Iterator[o.Order]:
    """Plausible orders, not yet checked, the most useful first."""
    if unit in view.groups:
        yield from _for_group(view, view.groups[unit])
    elif view.ships[unit].status == "active":
        yield from _for_ship(view, view.ships[unit], like)


def _for_group(view: View, group: FighterGroup) -> Iterator[o.Order]:
    for contact in sorted(view.contacts.values(), key=lambda contact: distance(contact.at, group.at)):
        yield o.Fly(group.id, Mission("attack", contact.id))
    yield from (o.Hold(group.id), o.Break(group.id), o.Fly(group.id, Mission("maintain")))
    yield from (o.Fly(group.id, Mission("intercept", key)) for key in view.flights)
    yield o.Fly(group.id, Mission("land"))
    yield from (o.Fly(group.id, Mission("screen", ship.id)) for ship in view.fleet)


def _for_ship(view: View, ship: Ship, like: Manoeuvre) -> Iterator[o.Order]:
    unit, design = ship.id, ship.design
    targets = sorted(view.contacts, key=lambda key: distance(view.contacts[key].at, ship.at))
    if view.window == "deploy":
        if not ship.placed:
            yield deployments(view, ())[unit]
        yield from (o.Tune(unit, pulser.id, setting) for pulser in design.fitted("pulser") for setting in "lmc")
    elif view.window in MOVING:
        courses = helm.legal_plots(ship, ship.velocity) if view.window == "plot" else helm.legal_changes(ship)
        courses.sort(key=lambda course: (abs(course.turn - like.turn), abs(course.accel - like.accel)))
        yield from (o.Move(unit, course) for course in courses)
        yield from (o.Next(unit, STEADY), o.Launch(unit), o.Shroud(unit))
        yield from (o.Cloak(unit, turns) for turns in (1, 2, 3))
        yield from (o.ReleaseDecoy(unit, decoy.id, STEADY) for decoy in ship.ready("decoy"))
        for kind, launchers in LAUNCHERS.items():
            if ship.ready(*launchers):
                yield from (o.Place(unit, kind, target=target) for target in targets)
    elif view.window in FIRING:
        yield from (o.Fire(unit, target) for target in targets)
        yield from (o.Fire(unit, target, (weapon.id,)) for target in targets for weapon in ship.ready(*WEAPONS))
        yield from (o.Hold(unit), o.Sweep(unit))
        yield from (o.Defend(unit, threat) for threat in (*view.markers, *view.flights))
    else:
        yield from (o.Repair(unit, job) for job in jobs(ship))
        yield o.Dump(unit)
    yield from (o.Emergency(unit, 2), o.AutoFire(unit, True), o.AutoDump(unit, True))


def example(
    view: View, sheet: Sequence[o.Order], unit: str | None = None, like: o.Order | None = None
) -> o.Order | None:
    """An order that works now: for that unit and of that kind, where there is one."""
    units = dict.fromkeys([*([unit] if unit else []), *(ship.id for ship in view.fleet)])
    course = like.course if isinstance(like, o.Move) else Manoeuvre(1, 1)
    for name in units:
        options = sorted(candidates(view, name, course), key=lambda option: type(option) is not type(like))
        if found := next((option for option in options if allowed(view, option, sheet)), None):
            return found
    return None
