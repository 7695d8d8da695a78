"""G1, G2 and G4: firing at ships, and holding fire."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import IllegalOrder, MalformedOrder
from rules.basics.geometry import arcs_to
from rules.basics.windows import FIRING
from rules.designs.catalogue import WEAPONS
from rules.designs.system import System
from rules.mechanics.aim import Aim, Lock, lock_for
from rules.mechanics.weapons import loaded, reach, unasked
from rules.orders.attack_power import checked_purchase, means_left
from rules.orders.context import OrderContext, require
from rules.orders.families.fighters import TASK_SLOT, airborne
from rules.orders.family import Family, targets_by_range
from rules.orders.fire_control import free_controls, known_aim, locks
from rules.orders.order import BaseOrder
from rules.orders.phrases import nothing_more, read_target_and_system, read_weapons_and_aim
from rules.orders.system_names import exactly, leading_kinds
from rules.pieces.ship import Ship
from rules.views.view import Contact, View


class Fire(BaseOrder, frozen=True):
    target: str
    weapons: tuple[str, ...] = ()
    system: str | None = None
    those_able: bool = False
    """Of the weapons that it names, those that cannot fire are left out."""
    dice: int = 0
    """B4: its stinger's; left out, as many as the attack pool buys."""
    power: int = 0
    """What those dice cost at the range that the side can see."""
    leech: bool = False

    windows = FIRING
    slot = None

    def words(self) -> tuple[object, ...]:
        loads = {"stinger": self.dice or "", "pod": "leech" * self.leech}
        named = (f"{name} {loads.get(name.rstrip('0123456789'), '')}".rstrip() for name in self.weapons)
        weapons = (self.those_able and "any", *named, self.weapons and "at")
        return "fire", *weapons, self.target, self.system and f"system {self.system}"

    def distance_from(self, other: BaseOrder) -> tuple[int, ...] | None:
        if not isinstance(other, Fire) or other.target != self.target or not set(self.weapons) <= set(other.weapons):
            return None
        return (len(self.weapons),)

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        if isinstance(new, Hold) or (isinstance(new, Fire) and not same_message):
            return None
        if new.fires_alone and not same_message:
            return None
        if not isinstance(new, Fire) or not self.weapons:
            return self
        kept = tuple(name for name in self.weapons if name not in new.weapons)
        return replace(self, weapons=kept) if kept else None

    @property
    def weapons_used(self) -> tuple[str, ...]:
        return self.weapons

    @property
    def stinger_power(self) -> int:
        return self.power if any(name.startswith("stinger") for name in self.weapons) else 0

    def armed(self, ship: Ship) -> list[System]:
        """Its weapons, as they are fired."""
        return [loaded(ship.design.by_id[name], self.power, self.leech) for name in self.weapons]

    def locks(self, ship: Ship) -> Iterable[Lock]:
        return filter(None, (lock_for(ship.design.by_id[name], self.target, self.system) for name in self.weapons))

    def checked(self, context: OrderContext) -> Self:
        ship, contact = context.fighting(self.unit), context.contact(self.target)
        context.require_may_attack(ship)
        weapons = self._able_weapons(context, ship, contact)
        if self.system:
            aimed = any(WEAPONS[weapon.kind].picks_system for weapon in weapons)
            require(aimed, "only a needle picks a system, and it must be named")
            context.needle_system(contact, self.system)
        held, free = set(locks(ship, context.others)), free_controls(ship, context.others)
        directed = []
        for weapon in weapons:
            lock = lock_for(weapon, self.target, self.system)
            if lock and lock not in held and free > 0:
                held.add(lock)
                free -= 1
            if not lock or lock in held:
                directed.append(weapon.id)
        require(ship.working("fc") or len(directed) == len(weapons), f"{ship.id} has no working fire control")
        require(
            len(directed) == len(weapons) if self.weapons and not self.those_able else directed,
            f"{ship.id} has no fire control free; each target takes one, and torpedoes and needles take their own",
        )
        if ship.design.bioship:
            aim, means = self._aim(context, ship, contact), means_left(ship, context.others)
            bought = checked_purchase(ship, directed, aim, means, self.dice, bool(self.weapons) and not self.those_able)
            return type(self)(ship.id, contact.id, bought.weapons, None, False, bought.dice, bought.power, self.leech)
        return type(self)(ship.id, contact.id, tuple(directed), self.system)

    def _aim(self, context: OrderContext, ship: Ship, contact: Contact) -> Aim:
        others, place = context.others, context.place
        in_turn = others if place is None else [*others[:place], self, *others[place:]]
        return known_aim(context.view, ship, contact, in_turn)

    def _able_weapons(self, context: OrderContext, ship: Ship, contact: Contact) -> list[System]:
        """Those that it names or, if it names none, every idle one that bears and reaches."""
        aim, busy = self._aim(context, ship, contact), context.busy_weapons(ship)
        if self.weapons and not self.those_able:
            named = [context.system(ship, name, *WEAPONS) for name in self.weapons]
            for weapon in named:
                require(weapon.id not in busy, f"{weapon.id} is already defending")
                if not aim.shot(weapon):
                    raise IllegalOrder(f"{weapon.id} {_why_not(ship, contact, aim, weapon)}")
            return named
        wanted = [one for one in ship.ready(*WEAPONS) if one.id in self.weapons] if self.weapons else unasked(ship)
        idle = [weapon for weapon in wanted if weapon.id not in busy]
        require(
            idle or self.weapons,
            f"{ship.id} has no gun left for that; name the weapons to split fire, or to use needles or limited shots",
        )
        require(idle, "none of those is a working gun with a shot left")
        if able := [weapon for weapon in idle if aim.shot(weapon)]:
            return able
        best = max(idle, key=lambda weapon: (aim.bears(weapon), reach(weapon)))
        gun = f"its best gun, {best.id}," if len(idle) > 1 else best.id
        raise IllegalOrder(f"{gun} {_why_not(ship, contact, aim, best)}")


class Hold(BaseOrder, frozen=True):
    windows = FIRING
    slot = TASK_SLOT
    cannot_fail = True

    def words(self) -> tuple[object, ...]:
        return ("hold",)

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        return None if isinstance(new, Fire | FireAtWill) or new.fires_alone else self

    def checked(self, context: OrderContext) -> Self:
        if self.unit in context.view.groups:
            airborne(context, self.unit)
        else:
            context.ship(self.unit)
        return self


class FireAtWill(BaseOrder, frozen=True):
    """Whatever has no fire order is left to auto fire."""

    windows = FIRING

    def words(self) -> tuple[object, ...]:
        return ("fire at will",)

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        return None if isinstance(new, Hold) or (new.fires_alone and not same_message) else self

    def checked(self, context: OrderContext) -> Self:
        context.require_may_attack(context.fighting(self.unit))
        return self


GunneryOrder = Fire | Hold | FireAtWill


def _why_not(ship: Ship, contact: Contact, aim: Aim, weapon: System) -> str:
    if aim.blocked:
        return f"has an asteroid between it and {contact.id}"
    if aim.bears(weapon):
        handicap = " against stealth" if aim.stealth > aim.assist else ""
        if aim.poor_sensors:
            handicap += " with damaged sensors"
        return f"does not reach {contact.id} at {aim.length:.1f} mu{handicap}"
    arcs = arcs_to(ship.at, ship.heading, contact.at, ship.rolled)
    if "A" in arcs and "A" in weapon.arcs:
        return "cannot fire aft in a turn in which the ship changes velocity"
    return f"does not bear: {contact.id} is in arc {' and '.join(arcs)}"


_STINGER_DICE = re.compile(r"(?P<keep>\bstinger[0-9]+) (?:x ?)?(?P<dice>[0-9]{1,6})(?: dice| die)?(?= |$)")
_POD_LOAD = re.compile(r"(?P<keep>\bpod(?:s|[0-9]*)) (?P<load>leech|lance)(?= |$)")


def _read_loaded(view: View, ship: Ship, text: str) -> Fire | FireAtWill:
    """B4, B5: a number of dice may follow a stinger, and a load a pod."""
    if not ship.design.bioship:
        return _read(view, ship, text)
    dice = [int(found["dice"]) for found in _STINGER_DICE.finditer(text)]
    loads = {found["load"] for found in _POD_LOAD.finditer(text)}
    order = _read(view, ship, _POD_LOAD.sub(r"\g<keep>", _STINGER_DICE.sub(r"\g<keep>", text)))
    if isinstance(order, FireAtWill):
        return order
    if len(loads) > 1 or (dice and sum(name.startswith("stinger") for name in order.weapons) > 1):
        raise MalformedOrder("give each stinger's dice, and each kind of pod, an order of its own")
    if 0 in dice:
        raise MalformedOrder("a stinger fires at least 1 die")
    return replace(order, dice=sum(dice), leech="leech" in loads)


def _read(view: View, ship: Ship, text: str) -> Fire | FireAtWill:
    if text == "at will":
        return FireAtWill(ship.id)
    loosely = text.startswith("any ") and bool(leading_kinds(text[4:]))
    named, aim = read_weapons_and_aim(view, ship, text[4:] if loosely else text)
    try:
        target, system = read_target_and_system(view, aim)
    except MalformedOrder as error:
        # `fire at the nearest`, or `at B7 then B2`, is doctrine.
        raise MalformedOrder(str(error), f"{ship.id} target {aim}") from None
    weapons = tuple(dict.fromkeys(name for term in named for name in exactly(term)))
    return Fire(ship.id, target, weapons, system, loosely or any(term.number is None for term in named))


def _choices(view: View, ship: Ship) -> Iterator[GunneryOrder]:
    if view.window in FIRING:
        targets, weapons = targets_by_range(view, ship.at), ship.ready(*WEAPONS)
        yield from (Fire(ship.id, target) for target in targets)
        yield from (Fire(ship.id, target, (weapon.id,)) for target in targets for weapon in weapons)
        yield from (Fire(ship.id, target, (pod.id,), leech=True) for target in targets for pod in ship.ready("pod"))
        yield from (Hold(ship.id), FireAtWill(ship.id))


FAMILY: Family[GunneryOrder] = Family(
    ship_verbs={
        "fire": _read_loaded,
        "hold": lambda _, ship, text: nothing_more(text, Hold(ship.id)),
    },
    group_verbs={"hold": lambda _, group, text: nothing_more(text, Hold(group))},
    ship_choices=_choices,
    group_choices=lambda _, group: [Hold(group.id)],
)
