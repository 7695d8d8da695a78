"""G1, G2, G4 and O3: firing at ships, holding fire, and point defence by written order."""

from collections.abc import Iterable
from typing import Self, TypeVar

import msgspec
from msgspec.structs import replace

from rules.basics.errors import IllegalOrder
from rules.basics.geometry import arcs_to, near
from rules.basics.reasons import Reason
from rules.basics.windows import FIRING
from rules.designs.catalogue import WEAPONS
from rules.designs.system import CORE_SYSTEMS, System
from rules.designs.weapon import COVER_RADIUS, ThreatKind
from rules.mechanics.weapons import Aim, Lock, defenders, loaded, lock_for, reach, unasked
from rules.orders.family import feature_families
from rules.orders.faults import BadCover, BadFire, BadTarget, require
from rules.orders.fire_control import free_controls, known_aim, locks
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, Switch, require_usable
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import Contact, View

TASK_SLOT = "task"
"""A group's mission and an order to hold replace each other."""


class Fire(BaseOrder, frozen=True):
    target: str
    weapons: tuple[str, ...] = ()
    system: str | None = None
    those_able: bool = False
    """Of the weapons that it names, those that cannot fire are left out."""
    dice: int = 0
    """For a weapon whose dice are bought with power; left out, as many as can be."""
    power: int = 0
    """What those dice cost at the range that the side can see."""
    special_load: bool = msgspec.field(default=False, name="leech")

    windows = FIRING
    slot = None
    opens_fire = True

    def words(self) -> tuple[object, ...]:
        named = []
        for name in self.weapons:
            named += [name, *(family.load_word(self, name) for family in feature_families() if family.load_word)]
        weapons = (self.those_able and "any", *named, self.weapons and "at")
        return "fire", *weapons, self.target, self.system and f"system {self.system}"

    def distance_from(self, other: BaseOrder) -> tuple[int, ...] | None:
        if not isinstance(other, Fire) or other.target != self.target or not set(self.weapons) <= set(other.weapons):
            return None
        return (len(self.weapons),)

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        later_fire = (isinstance(new, Fire) or new.fires_alone) and not same_message
        if later_fire or isinstance(new, Hold):
            return None
        return _without(self, new.weapons) if isinstance(new, Fire) else self

    @property
    def needs_every_weapon(self) -> bool:
        """It is refused unless all that it names can fire."""
        return bool(self.weapons) and not self.those_able

    def armed(self, ship: Ship) -> list[System]:
        """Its weapons, as they are fired."""
        return [loaded(ship.design.by_id[name], self.power, self.special_load) for name in self.weapons]

    def locks(self, ship: Ship) -> Iterable[Lock]:
        return filter(None, (lock_for(ship.design.by_id[name], self.target, self.system) for name in self.weapons))

    def aim(self, context: OrderContext) -> Aim:
        view, others, place = context.view, context.others, context.place
        in_turn = others if place is None else [*others[:place], self, *others[place:]]
        return known_aim(view, view.ships[self.unit], view.contacts[self.target], in_turn)

    def checked(self, context: OrderContext) -> Self:
        ship, contact = context.able(self.unit, Act.ATTACK), context.contact(self.target)
        choose = self._named_weapons if self.needs_every_weapon else self._able_weapons
        weapons = choose(context, ship, contact)
        if self.system:
            require(any(WEAPONS[weapon.kind].picks_system for weapon in weapons), BadFire.NO_NEEDLE)
            require_system_to_aim_at(contact, self.system)
        directed = self._directed(context, ship, weapons)
        if len(directed) < len(weapons):
            for weapon in weapons:
                require_usable(ship, Act.ATTACK, weapon)
            require(directed and not self.needs_every_weapon, BadFire.NO_CONTROL_FREE, ship=ship.id)
        return type(self)(ship.id, contact.id, tuple(directed), self.system)

    def _directed(self, context: OrderContext, ship: Ship, weapons: list[System]) -> list[str]:
        """Those that get a fire control, or need none."""
        held, free = set(locks(ship, context.others)), free_controls(ship, context.others)
        directed = []
        for weapon in weapons:
            lock = lock_for(weapon, self.target, self.system)
            if lock and lock not in held and free > 0:
                held.add(lock)
                free -= 1
            if not lock or lock in held:
                directed.append(weapon.id)
        return directed

    def _named_weapons(self, context: OrderContext, ship: Ship, contact: Contact) -> list[System]:
        aim, busy = self.aim(context), weapons_used(ship, context.others)
        named = [context.system(ship, Act.ATTACK, name, *WEAPONS) for name in self.weapons]
        for weapon in named:
            require(weapon.id not in busy, BadFire.DEFENDING, weapon=weapon.id)
            if not aim.shot(weapon):
                raise IllegalOrder(BadFire.NO_SHOT(weapon=weapon.id, why=_why_not(ship, contact, aim, weapon)))
        return named

    def _able_weapons(self, context: OrderContext, ship: Ship, contact: Contact) -> list[System]:
        """Of those that it names or, if it names none, of all: the idle ones that bear and reach."""
        aim, busy = self.aim(context), weapons_used(ship, context.others)
        wanted = [one for one in ship.ready(*WEAPONS) if one.id in self.weapons] if self.weapons else unasked(ship)
        idle = [weapon for weapon in wanted if weapon.id not in busy]
        require(idle or self.weapons, BadFire.NO_GUN_LEFT, ship=ship.id)
        require(idle, BadFire.NONE_OF_THOSE)
        if able := [weapon for weapon in idle if aim.shot(weapon)]:
            return able
        best = max(idle, key=lambda weapon: (aim.bears(weapon), reach(weapon)))
        why = _why_not(ship, contact, aim, best)
        require(len(idle) > 1 or not self.weapons, BadFire.NO_SHOT, weapon=best.id, why=why)
        raise IllegalOrder(BadFire.NO_SHOT_AT_BEST(ship=ship.id, why=why))


class Hold(PlainOrder, frozen=True):
    verb = "hold"
    windows = FIRING
    slot = TASK_SLOT
    cannot_fail = True

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        return None if new.opens_fire else self

    def checked(self, context: OrderContext) -> Self:
        if self.unit in context.view.groups:
            context.airborne(self.unit)
        else:
            context.able(self.unit)
        return self


class FireAtWill(PlainOrder, frozen=True):
    """Whatever has no fire order is left to auto fire."""

    verb = "fire at will"
    windows = FIRING
    opens_fire = True

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        return None if isinstance(new, Hold) or (new.fires_alone and not same_message) else self

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit, Act.ATTACK)
        return self


class Defend(BaseOrder, frozen=True):
    threat: str
    weapons: tuple[str, ...] = ()
    number: int | None = None
    """With no weapons named, how many of the free PDS; left out, all of them."""

    windows = FIRING
    slot = None

    def words(self) -> tuple[object, ...]:
        return "defend", *self.weapons, self.number is not None and f"{self.number} pds", "against", self.threat

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        if not isinstance(new, Defend):
            return self
        return _without(self, new.weapons) if same_message or new.weapons else None

    def checked(self, context: OrderContext) -> Self:
        view, ship, threat = context.view, context.able(self.unit, Act.DEFEND), self.threat
        busy, able = weapons_used(ship, context.others), defenders(ship)
        radii = [defence.cover_radius for weapon, defence in able.items() if weapon.id in self.weapons]
        radius = min(radii, default=COVER_RADIUS)
        wards = _protected(view, ship, threat, radius)
        require(wards, BadFire.NO_THREAT, ship=ship.id, threat=threat, radius=radius)
        kind: ThreatKind = view.markers[threat].kind if threat in view.markers else "group"
        names = self.weapons or tuple(one.id for one in able if one.kind not in WEAPONS and one.id not in busy)
        require(names, BadFire.NO_FREE_PDS, ship=ship.id)
        if self.number is not None:
            require(1 <= self.number <= len(names), BadCover.TOO_FEW_PDS, ship=ship.id, free=len(names))
            names = names[: self.number]
        any_kind = [one.kind for one in ship.design.systems]
        for weapon in [context.system(ship, Act.DEFEND, name, *any_kind) for name in names]:
            suits = weapon in able and able[weapon].can_fire_at(kind)
            require(suits, BadFire.WRONG_WEAPON, weapon=weapon.id, threat=threat)
            require(weapon.id not in busy, BadFire.BUSY, weapon=weapon.id)
            require(wards[0] == ship.id or able[weapon].covers != "nobody", BadFire.ONLY_ITS_OWN, weapon=weapon.id)
        result = type(self)(ship.id, threat, names)
        by_adfc = {weapon.id for weapon, defence in able.items() if defence.covers == "by adfc"}
        orders: list[Defend] = [*context.written(Defend, ship.id), result]
        threats = [order.threat for order in orders if by_adfc.intersection(order.weapons)]
        covered = {ward for one in threats for ward in _protected(view, ship, one)[:1]}
        require(len(covered - {ship.id}) <= len(ship.working("adfc")), BadFire.NO_ADFC)
        return result


class AutoDefend(Switch, frozen=True):
    setting = "auto_defend"
    written = "defend on", "defend off"


GunneryOrder = Fire | Hold | FireAtWill
DefenceOrder = Defend | AutoDefend
_Armed = TypeVar("_Armed", bound=Fire | Defend)


def weapons_used(ship: Ship, orders: Iterable[BaseOrder]) -> set[str]:
    own = (order for order in orders if order.unit == ship.id and isinstance(order, Fire | Defend))
    return {name for order in own for name in order.weapons}


def _without(order: _Armed, taken: tuple[str, ...]) -> _Armed | None:
    """None if that leaves it none of the weapons that it named."""
    if not order.weapons:
        return order
    kept = tuple(name for name in order.weapons if name not in taken)
    return replace(order, weapons=kept) if kept else None


def require_system_to_aim_at(contact: Contact, name: str) -> None:
    require(name not in CORE_SYSTEMS, BadTarget.CORE_SYSTEM)
    if not contact.known:
        raise IllegalOrder(BadTarget.SYSTEMS_UNKNOWN(target=contact.id))
    design = contact.known.design
    fitted = name in design.by_id or name in design.parts or (name == "drive" and design.has_drive)
    require(fitted, BadTarget.NO_SUCH_SYSTEM, target=contact.id, name=name)


def _why_not(ship: Ship, contact: Contact, aim: Aim, weapon: System) -> Reason:
    if aim.blocked:
        return BadFire.BLOCKED(target=contact.id)
    if aim.bears(weapon):
        length, stealth = aim.length, aim.stealth > aim.assist
        return BadFire.TOO_FAR(target=contact.id, length=length, stealth=stealth, poor_sensors=aim.poor_sensors)
    arcs = arcs_to(ship.at, ship.heading, contact.at, ship.rolled)
    if "A" in arcs and "A" in weapon.arcs:
        return BadFire.AFT_UNDER_THRUST()
    return BadFire.OUT_OF_ARC(target=contact.id, arcs=tuple(arcs))


def _protected(view: View, ship: Ship, threat: str, radius: int = COVER_RADIUS) -> list[str]:
    """The ships under that threat which this one could cover, itself first."""
    friends = [s for s in view.fleet if near(s.at, ship.at, radius) and any(t.id == threat for t in view.incoming(s))]
    return [friend.id for friend in sorted(friends, key=lambda friend: friend.id != ship.id)]
