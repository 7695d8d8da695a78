"""The captain's orders for the fire windows."""

from rules.advice.auto_fire import allot, disguised_from, kept_for_defence, yields
from rules.advice.fronts import worthwhile_wave
from rules.advice.targets import enemies_of, toughness
from rules.basics.geometry import distance, near
from rules.captain.actors import enemy_actors
from rules.captain.bioships import fire_bioship
from rules.captain.boarding import WORTH_TRYING, alongside, capture_chance, prize
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.designs.catalogue import WEAPONS
from rules.features.boarding.orders import Board
from rules.features.cloaks.orders import Sweep
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.weapons import defenders
from rules.orders.families.doctrine import Clear, Expend, Prefer
from rules.orders.families.gunnery import Fire, Hold
from rules.orders.listing import Order
from rules.orders.order import of_type
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import Contact

_WORTH_UNMASKING = 2.0
_WORTH_A_LIMITED_SHOT = 1.2


def _appeal(worth: float, toughness: float, left: float) -> float:
    """The fleet finishes what it has begun, but spares what is already as good as dead."""
    return worth * (0.3 if left < -2 else 2 - max(0, left) / toughness)


def fire(draft: OrderDraft) -> None:
    view = draft.view
    targets = enemies_of(view)
    worths = {one.id: one.worth if draft.skill.shrewd else 1 for one in enemy_actors(view)}
    left = {contact.id: toughness(contact) for contact in targets}
    for ship in view.fleet:
        if wave := worthwhile_wave(view, ship, draft.orders):
            draft.attempt(wave)
        elif ship.may(Act.ATTACK) and ship.design.bioship:
            fire_bioship(draft, ship, targets)
        elif ship.may(Act.ATTACK):
            _fire_ship(draft, ship, targets, worths, left)
        if view.window == "fire2":
            _board(draft, ship, targets)
    if "cloaks" in view.field.options:
        for ship in view.fleet:
            if not of_type(draft.orders, Fire, ship.id):
                if not ship.standing.sweep:
                    draft.attempt(Sweep(ship.id))
            elif ship.standing.sweep:
                draft.orders.insert(0, Clear(ship.id))


def _board(draft: OrderDraft, ship: Ship, targets: list[Contact]) -> None:
    for target in targets:
        likely = target.known and capture_chance(ship, target.known) >= WORTH_TRYING
        if likely and draft.skill.shrewd and draft.attempt(Board(ship.id, target.id)):
            return


def boardings(draft: OrderDraft, plan: FleetPlan) -> list[Order]:
    """Written ahead, against whichever ship may end the turn alongside."""
    orders: list[Order] = []
    for actor in (
        one for one in plan.ours if draft.skill.shrewd and draft.view.commands(one.id) and one.ship.may(Act.ATTACK)
    ):
        end = 0 if draft.view.second_half else 1
        pose = plan.ships[actor.id].course[:, end, None]
        worths = {
            foe.id: worth * float(alongside(pose, plan.guesses[foe.id][:, end]).sum())
            for foe in plan.theirs
            if near(foe.ship.at, actor.ship.at, 24) and (worth := prize(draft.view, actor, foe))
        }
        if any(worths.values()):
            orders.append(Board(actor.id, max(worths, key=worths.__getitem__)))
    return orders


def _fire_ship(
    draft: OrderDraft, ship: Ship, targets: list[Contact], worths: dict[str, float], left: dict[str, float]
) -> None:
    """`left` is what each target is expected to have left after the fire already ordered."""
    view, limit = draft.view, draft.skill.opens_within
    targets = [one for one in targets if limit is None or near(ship.at, one.at, limit)]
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
    weights = {one.id: _appeal(worths[one.id], toughness(one), left[one.id]) for one in targets}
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


def set_doctrine(draft: OrderDraft, plan: FleetPlan) -> None:
    """For the windows in which it will not be asked: what each ship should prefer, whichever way the enemy goes."""
    view, foes = draft.view, {one.id: one for one in plan.theirs}
    left = {key: float(one.toughness) for key, one in foes.items()}
    for ship in (ship for ship in view.fleet if not ship.decoy):
        given = plan.ships[ship.id].given
        ranked = sorted(
            (key for key in given if given[key] and draft.skill.shrewd and len(foes) > 1),
            key=lambda key: -given[key] * _appeal(foes[key].worth, foes[key].toughness, left[key]),
        )
        for key in ranked[:1]:
            left[key] -= given[key]
        wanted = (*ranked[:2], "nearest")
        if wanted != (ship.standing.targets or ("nearest",)) or (
            ship.design.fitted("bay") and not ship.standing.targets
        ):
            draft.attempt(Prefer(ship.id, wanted))
        if view.pace == "turn" and not ship.standing.expend and any(ship.ready(*one) for one in LAUNCHERS.values()):
            draft.attempt(Expend(ship.id, True))
