"""The captain's fighters: they guard the fleet, take the dogfights that pay, and all strike one ship."""

from collections.abc import Iterable

from rules.advice.safety import rescue
from rules.basics.geometry import Point, distance, near, towards
from rules.basics.reasons import Reason
from rules.captain.actors import Actor
from rules.captain.draft import OrderDraft
from rules.captain.hooks import CaptainHooks
from rules.captain.tactics import turns_left
from rules.designs.fighter_types import FIGHTER_TYPES, FighterType
from rules.designs.weapon import COVER_RADIUS
from rules.features.fighters.model import FighterRationale, average_fighter
from rules.features.fighters.orders import Break, Fly, Launch
from rules.mechanics.shots import average_beam_die
from rules.orders.order import launching, of_type
from rules.pieces.fighter_group import SECONDARY_MOVE, FighterGroup, Mission
from rules.pieces.ship import Ship
from rules.views.view import Flight, View

_LOW_CEF = 1
_STRIKES = 3
"""That a fighter makes, on average, if no other fighter stops it."""
_A_THREAT = 3
"""Fewer fighters than this mostly lose their nerve, or fall to point defence."""
_LANDING_RANGE = 30
_LAUNCH_RANGE = 110
_PICKET = 24
_WORTH_A_STRIKE = 2.5
_LEAST_CARRIER = 80


def _hostile(view: View) -> list[Flight]:
    return [one for one in view.flights.values() if one.side != view.viewer and one.side not in view.truces]


def _worth(kind: FighterType) -> float:
    """Of one fighter, in damage."""
    return average_fighter(kind, 0) * (1.5 if kind.torpedoes else _STRIKES) if kind.attacks_ships else 1.2


def dogfight_average(kind: FighterType, fighters: float, enemy: FighterType) -> float:
    return fighters * (1 / 6 if kind.clumsy else average_beam_die(enemy.screen, kind.fighter_bonus))


def _strike_reach(group: FighterGroup) -> int:
    return group.type.move + SECONDARY_MOVE


def _place(view: View, group: FighterGroup) -> Point:
    return group.at if group.flying else view.ships[group.carrier].at


def _sky_is_clear(view: View) -> bool:
    free = (one for one in _hostile(view) if not FIGHTER_TYPES[one.kind].clumsy and not one.engaged)
    return sum(one.fighters for one in free) < _A_THREAT


def _may_carry_fighters(view: View, foe: Actor) -> bool:
    return bool(foe.ship.working("bay")) if foe.id in view.names else foe.ship.design.mass > _LEAST_CARRIER


def _bays_to_launch(draft: OrderDraft, ship: Ship) -> tuple[str, ...]:
    """A group that cannot dogfight waits aboard until it can strike as it leaves, when nothing can intercept it."""
    view = draft.view
    ready = [group for group in view.groups.values() if group.carrier == ship.id and group.can_launch(view.turn)]
    opposed = ready and (not _sky_is_clear(view) or any(_may_carry_fighters(view, foe) for foe in draft.foes))
    ranges = {one.bay: _strike_reach(one) if opposed and one.type.clumsy else _LAUNCH_RANGE for one in ready}
    return tuple(bay for bay, length in ranges.items() if draft.gap(ship) < length)


def _holds_course(draft: OrderDraft, ship: Ship) -> bool:
    """For a launch or a landing, if it safely can."""
    view = draft.view
    spent = [one for one in view.groups.values() if one.carrier == ship.id and one.flying and _is_spent(one)]
    landing = turns_left(view) > 1 and any(near(group.at, ship.at, _LANDING_RANGE) for group in spent)
    return bool(landing or _bays_to_launch(draft, ship)) and not rescue(view, ship)


def _is_spent(group: FighterGroup) -> bool:
    return group.cef <= _LOW_CEF or group.torpedoes_spent


def _strike_worth(flights: Iterable[Flight]) -> float:
    kinds = ((FIGHTER_TYPES[one.kind], one.fighters) for one in flights)
    return sum(fighters * _worth(kind) for kind, fighters in kinds if kind.attacks_ships)


def _interceptions(view: View, groups: list[FighterGroup]) -> dict[str, Mission]:
    """The best trades first. An even one is taken only to blunt a strike that is heavier than its own."""
    flights = _hostile(view)
    left = {}
    for flight in flights:
        # After a round of any dogfight that it is already in.
        fighting = [view.groups[key] for key in flight.engaged if key in view.groups]
        kind = FIGHTER_TYPES[flight.kind]
        left[flight.id] = flight.fighters - sum(dogfight_average(one.type, one.fighters, kind) for one in fighting)
    outmatched = _strike_worth(flights) > _strike_worth(one for one in view.flights.values() if one.side == view.viewer)

    def gain(group: FighterGroup, flight: Flight) -> float:
        theirs = FIGHTER_TYPES[flight.kind]
        kills = min(max(0, left[flight.id]), dogfight_average(group.type, group.fighters, theirs))
        losses = min(group.fighters, dogfight_average(theirs, flight.fighters, group.type))
        # A group shares its kills between all that it faces.
        losses *= 1 if left[flight.id] == flight.fighters else 0.3
        urgency = 1.5 if outmatched and theirs.attacks_ships else 1
        strike_forgone = _WORTH_A_STRIKE if group.type.attacks_ships else 0
        return kills * _worth(theirs) * urgency - losses * _worth(group.type) - strike_forgone

    pairs = [(own, one) for own in groups for one in flights if near(_place(view, own), one.at, own.type.move)]
    chosen: dict[str, Mission] = {}
    while pairs:
        group, flight = max(pairs, key=lambda pair: gain(*pair))
        if gain(group, flight) <= 0:
            break
        chosen[group.id] = Mission("intercept", flight.id)
        left[flight.id] -= dogfight_average(group.type, group.fighters, FIGHTER_TYPES[flight.kind])
        pairs = [pair for pair in pairs if pair[0] is not group]
    return chosen


def _strike_target(view: View, group: FighterGroup, foes: list[Actor], left: dict[str, float]) -> Actor | None:
    """`left` is what each is expected to have left after the strikes already ordered."""
    covering = [one for one in foes if one.ship.working("adfc")]

    def appeal(foe: Actor) -> float:
        escorts = [one for one in covering if one is not foe and near(one.ship.at, foe.ship.at, COVER_RADIUS)]
        cover = max((one.protection.point_defence for one in escorts), default=0)
        joined = 1.3 if left[foe.id] < foe.toughness else 1
        moves = max(0, distance(_place(view, group), foe.ship.at) - _strike_reach(group)) / group.type.move
        damage = min(max(0.5, left[foe.id] + 3), group.fighters * average_fighter(group.type, foe.protection.screen))
        return damage * foe.worth * joined / (6 + foe.protection.point_defence + cover) / (1 + moves)

    return max(foes, key=appeal, default=None)


def _picket(view: View, raiders: list[Point]) -> Mission:
    """So far towards them that none can reach the fleet without first coming within its own reach."""
    pairs = [(one.at, at) for one in view.fleet if one.visible for at in raiders]
    ship, raider = min(pairs, key=lambda pair: distance(*pair))
    x, y = towards(ship, raider, _PICKET)
    return Mission("move", at=(round(x), round(y)))


def _mission(view: View, group: FighterGroup, foes: list[Actor], left: dict[str, float]) -> Mission:
    if _is_spent(group):
        return Mission("land")
    threats = [one for one in _hostile(view) if one.fighters >= _A_THREAT and not one.engaged]
    raiders = [one.at for one in threats if FIGHTER_TYPES[one.kind].attacks_ships]
    target = _strike_target(view, group, foes, left) if group.type.attacks_ships else None
    in_reach = target and near(_place(view, group), target.ship.at, _strike_reach(group))
    may_picket = not group.type.clumsy and any(one.visible for one in view.fleet)
    if may_picket and raiders and not in_reach:
        return _picket(view, raiders)
    contested = not _sky_is_clear(view) or (view.turn == 1 and any(_may_carry_fighters(view, foe) for foe in foes))
    if not target or (contested and not in_reach and turns_left(view) > 2):
        if may_picket and foes:
            return _picket(view, [one.ship.at for one in foes])
        return Mission("screen", group.carrier)
    left[target.id] -= group.fighters * average_fighter(group.type, target.protection.screen) * bool(in_reach) + 0.01
    outrun = group.attacked == target.id and target.ship.velocity > 2 * group.type.move
    return Mission("maintain" if outrun and view.field.rules.maintains_attacks else "attack", target.id)


def _fly(draft: OrderDraft) -> None:
    view, foes = draft.view, draft.foes
    for ship in view.fleet:
        if bays := _bays_to_launch(draft, ship):
            draft.attempt(Launch(ship.id, bays))
    airborne = [one for one in view.groups.values() if one.fighters and (one.flying or launching(one, draft.orders))]
    free = [group for group in airborne if not group.engaged]
    missions = _interceptions(view, [one for one in free if one.cef > _LOW_CEF and not one.type.clumsy])
    left = {foe.id: float(foe.toughness) for foe in foes}
    for group in sorted(airborne, key=lambda group: not group.type.torpedoes):
        if group.engaged and not group.cef:
            draft.attempt(Break(group.id))
        elif not group.engaged:
            mission = missions.get(group.id) or _mission(view, group, foes, left)
            if mission != group.mission:
                draft.attempt(Fly(group.id, mission))


def _reason(draft: OrderDraft) -> Reason | None:
    missions = [order.mission for order in of_type(draft.orders, Fly)]
    if any(mission.task == "intercept" for mission in missions):
        return FighterRationale.INTERCEPTING()
    strikes = [mission.target for mission in missions if mission.task == "attack"]
    return FighterRationale.STRIKING(target=draft.called(strikes[0])) if strikes else None


FEATURE = CaptainHooks(
    holds_course=_holds_course, after_moves=_fly, needs_targets=lambda ship: ship.design.fitted("bay"), reason=_reason
)
