from collections.abc import Container

from rules.basics.geometry import distance, near
from rules.captain.draft import OrderDraft
from rules.captain.fleet_plan import FleetPlan
from rules.captain.hooks import features
from rules.designs.catalogue import WEAPONS
from rules.doctrine.auto_fire import allot, disguised_from, kept_for_defence, yields
from rules.doctrine.hooks import Yields
from rules.doctrine.targets import enemies_of, toughness
from rules.mechanics.ordnance import LAUNCHERS
from rules.mechanics.weapons import defenders
from rules.orders.families.doctrine import Expend, Prefer
from rules.orders.families.gunnery import Fire, Hold
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import Contact

_WORTH_UNMASKING = 2.0
_WORTH_A_LIMITED_SHOT = 1.2


def _appeal(worth: float, toughness: float, left: float) -> float:
    """The fleet finishes what it has begun, but spares what is already as good as dead."""
    return worth * (0.3 if left < -2 else 2 - max(0, left) / toughness)


def fire(draft: OrderDraft) -> None:
    left = {contact.id: toughness(contact) for contact in enemies_of(draft.view)}
    for ship in draft.view.fleet:
        settled = any(feature.in_place_of_guns(draft, ship) for feature in features())
        if not settled and ship.may(Act.ATTACK):
            _fire_guns(draft, ship, left)
        for feature in features():
            feature.with_its_fire(draft, ship)
    for feature in features():
        feature.after_fire(draft)


def worth_spending(options: Yields, costly: Container[str], least: float) -> Yields:
    """Without the shots of costly weapons that would do less than that."""
    return {
        target: {name: average for name, average in averages.items() if name not in costly or average >= least}
        for target, averages in options.items()
    }


def keeps_disguise(draft: OrderDraft, ship: Ship, targets: list[Contact], damage: float) -> bool:
    """It is told to hold its fire if that is all that it could do."""
    keeps = 0 < damage < _WORTH_UNMASKING and all(disguised_from(draft.view, ship, one.side) for one in targets)
    if keeps:
        draft.attempt(Hold(ship.id))
    return keeps


def _fire_guns(draft: OrderDraft, ship: Ship, left: dict[str, float]) -> None:
    """`left` is what each target is expected to have left after the fire already ordered."""
    view, limit = draft.view, draft.skill.opens_within
    targets = [one for one in enemies_of(view) if limit is None or near(ship.at, one.at, limit)]
    last_ditch = [weapon for weapon, defence in defenders(ship).items() if defence.one_for_each_threat]
    spared = kept_for_defence(view, ship) + last_ditch
    weapons = [weapon for weapon in ship.ready(*WEAPONS) if weapon not in spared]
    options = yields(view, ship, weapons, targets, draft.orders)
    options = worth_spending(options, ship.stores.shots, _WORTH_A_LIMITED_SHOT)
    best = max((sum(averages.values()) for averages in options.values()), default=0)
    if not best or keeps_disguise(draft, ship, targets, best):
        return
    worths = {one.id: one.worth if draft.skill.shrewd else 1 for one in draft.foes}
    appeals = {one.id: _appeal(worths[one.id], toughness(one), left[one.id]) for one in targets}
    weighted = {key: {name: value * appeals[key] for name, value in options[key].items()} for key in options}
    for order in allot(ship, weighted, draft.orders, {}):
        known = view.contacts[order.target].known
        picks_system = any(WEAPONS[ship.design.by_id[name].kind].picks_system for name in order.weapons)
        system = "drive" if picks_system and known and known.thrust else None
        if draft.attempt(Fire(ship.id, order.target, order.weapons, system)):
            left[order.target] -= sum(options[order.target][name] for name in order.weapons)
    if not view.flights and not view.incoming(ship):
        closest = min(targets, key=lambda contact: distance(contact.at, ship.at))
        for gun in last_ditch[1:]:
            draft.attempt(Fire(ship.id, closest.id, (gun.id,)))


def set_doctrine(draft: OrderDraft, plan: FleetPlan) -> None:
    """For the windows in which it will not be asked: what each ship should prefer, whichever way the enemy goes."""
    foes = {one.id: one for one in draft.foes}
    left = {key: float(one.toughness) for key, one in foes.items()}
    picks_targets = draft.skill.shrewd and len(foes) > 1
    for actor in plan.warships:
        ship, given = draft.view.ships[actor.id], plan.ships[actor.id].given
        in_reach = [foes[key] for key in given if given[key] and picks_targets]
        in_reach.sort(key=lambda foe: -given[foe.id] * _appeal(foe.worth, foe.toughness, left[foe.id]))
        for foe in in_reach[:1]:
            left[foe.id] -= given[foe.id]
        wanted = (*(foe.id for foe in in_reach[:2]), "nearest")
        unsaid = () if any(feature.needs_targets(ship) for feature in features()) else ("nearest",)
        if wanted != (ship.standing.targets or unsaid):
            draft.attempt(Prefer(ship.id, wanted))
        has_ordnance = any(ship.ready(*kinds) for kinds in LAUNCHERS.values())
        skips_a_move = draft.view.pace == "turn" and draft.view.field.rules.has_mid_turn
        if skips_a_move and has_ordnance and not ship.standing.expend:
            draft.attempt(Expend(ship.id, True))
