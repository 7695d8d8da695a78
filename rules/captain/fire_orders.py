"""The captain's orders for the fire windows and for damage control."""

from rules.advice.auto_fire import allot, disguised_from, kept_for_defence, yields
from rules.advice.fronts import worthwhile_wave
from rules.advice.targets import apparent_mass, enemies_of, toughness
from rules.basics.geometry import distance
from rules.captain.bioships import fire_bioship
from rules.captain.draft import OrderDraft
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.repairs import MOST_PARTIES, jobs, parties
from rules.mechanics.weapons import WEAPONS, defenders
from rules.orders.families.doctrine import Clear, Expend, Prefer
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.families.repairs import Repair
from rules.orders.families.sweeps import Sweep
from rules.orders.order import of_type
from rules.pieces.ship import Ship
from rules.views.view import Contact

_WORTH_UNMASKING = 2.0
_WORTH_A_LIMITED_SHOT = 1.2


def fire(draft: OrderDraft) -> None:
    view = draft.view
    targets = enemies_of(view)
    left = {contact.id: toughness(contact) for contact in targets}
    for ship in view.fleet:
        if wave := worthwhile_wave(view, ship, draft.orders):
            draft.attempt(wave)
        elif ship.can_fight and ship.design.bioship:
            fire_bioship(draft, ship, targets)
        elif ship.can_fight:
            _fire_ship(draft, ship, targets, left)
    if "cloaks" in view.field.options:
        for ship in view.fleet:
            if not of_type(draft.orders, Fire, ship.id):
                if not ship.standing.sweep:
                    draft.attempt(Sweep(ship.id))
            elif ship.standing.sweep:
                draft.orders.insert(0, Clear(ship.id))


def _fire_ship(draft: OrderDraft, ship: Ship, targets: list[Contact], left: dict[str, float]) -> None:
    """`left` is what each target is expected to have left after the fire already ordered."""
    view = draft.view
    spared = kept_for_defence(view, ship)
    last_ditch = [weapon for weapon, defence in defenders(ship).items() if defence.one_for_each_threat]
    weapons = [weapon for weapon in ship.ready(*WEAPONS) if weapon not in (*spared, *last_ditch)]
    options = {
        target: {
            name: value
            for name, value in averages.items()
            if name not in ship.stores.shots or value >= _WORTH_A_LIMITED_SHOT
        }
        for target, averages in yields(view, ship, weapons, targets, draft.orders).items()
    }
    best = max((sum(averages.values()) for averages in options.values()), default=0)
    if not best or (best < _WORTH_UNMASKING and all(disguised_from(view, ship, c.side) for c in targets)):
        if best:
            draft.attempt(Hold(ship.id))
        return
    # Wounded ships first, but not those that are already as good as dead.
    weights = {c.id: 0.3 if left[c.id] < -2 else 1 + 0.02 * apparent_mass(c) / max(2, left[c.id]) for c in targets}
    weighted = {key: {name: value * weights[key] for name, value in options[key].items()} for key in options}
    for order in allot(ship, weighted, draft.orders, {}):
        known = view.contacts[order.target].known
        needling = (
            known and known.thrust and any(WEAPONS[ship.design.by_id[n].kind].picks_system for n in order.weapons)
        )
        if draft.attempt(Fire(ship.id, order.target, order.weapons, "drive" if needling else None)):
            left[order.target] -= sum(options[order.target][name] for name in order.weapons)
    if not view.flights and not view.incoming(ship) and targets:
        closest = min(targets, key=lambda contact: distance(contact.at, ship.at))
        for gun in last_ditch[1:]:
            draft.attempt(Fire(ship.id, closest.id, (gun.id,)))


def repair(draft: OrderDraft) -> None:
    """Keeps the referee's order of jobs, except that a ship with no fire control mends one before its drive."""
    for ship in draft.view.fleet:
        controls = [fc.id for fc in ship.design.fitted("fc") if fc.id in jobs(ship)]
        if controls and not ship.working("fc") and not {"power", "bridge", "life"} & set(ship.down):
            draft.attempt(Repair(ship.id, controls[0], min(MOST_PARTIES, parties(ship))))


def set_doctrine(draft: OrderDraft) -> None:
    """For the windows in which it will not be asked."""
    for ship in draft.view.fleet:
        if not ship.standing.targets and ship.design.fitted("bay"):
            draft.attempt(Prefer(ship.id, ("nearest",)))
        if (
            draft.view.pace == "turn"
            and not ship.standing.expend
            and any(ship.ready(*one) for one in LAUNCHERS.values())
        ):
            draft.attempt(Expend(ship.id, True))
