"""B2 to B7: sharing out a bioship's power, growing drones, and paying for its fire, defence and repairs."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import auto
from typing import NamedTuple, Self

from msgspec.structs import replace

from rules.basics.errors import MalformedOrder
from rules.basics.reasons import Why
from rules.designs.notation import MAX_BAYS
from rules.features.bioships import model, wording
from rules.features.bioships.model import power_of
from rules.features.bioships.systems import GENERATORS, is_bioship
from rules.features.jump.orders import Jump
from rules.mechanics.repairs import jobs
from rules.mechanics.weapons import Aim
from rules.orders import naming
from rules.orders.families.gunnery import Defend, Fire, weapons_used
from rules.orders.families.gunnery_words import read_fire
from rules.orders.families.moves import Move, MoveBudget, intended_manoeuvre
from rules.orders.families.repairs import Repair, job_and_parties
from rules.orders.family import Family, Orders, targets_by_range
from rules.orders.faults import Unable, expect, require
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, as_ordered, of_type
from rules.orders.phrases import system_ids
from rules.orders.verb_words import phrases
from rules.pieces.abilities import Act
from rules.pieces.feature_pieces import Pools
from rules.pieces.ship import Ship
from rules.views.view import View

_SPARE_THRUSTS = (2, 4)


class BadBioshipOrder(Why):
    NOT_A_BIOSHIP = auto()
    NO_POOLS = auto()
    POOL_TWICE = auto()
    TOO_MUCH_SHARED = auto()
    PLOT_UNPAID = auto()
    JUMP_UNPAID = auto()
    TOO_WEAK_TO_JUMP = auto()
    WOMB_FULL = auto()
    NO_EMPTY_WOMB = auto()
    NO_BIOMASS_TO_GROW = auto()
    NO_POWER_TO_GROW = auto()
    MIXED_LOADS = auto()
    NO_DICE = auto()
    ATTACK_UNPAID = auto()
    NO_ATTACK_POWER = auto()
    TOO_FEW_DICE = auto()
    REPAIR_UNPAID = auto()
    LAST_BIOMASS = auto()


class Power(MoveBudget, frozen=True):
    pools: Pools

    verb = "power"
    windows = ("plot",)

    def checked(self, context: OrderContext) -> Self:
        ship = _bioship(context, self.unit)
        power, total, moving = power_of(ship), self.pools.total, self.pools.move
        require(total <= power, BadBioshipOrder.TOO_MUCH_SHARED, ship=ship.id, power=power, total=total)
        needed = move_needed(context.view, ship, context.others)
        jumping = _jumps(context.view, ship, context.others)
        unpaid = BadBioshipOrder.JUMP_UNPAID if jumping else BadBioshipOrder.PLOT_UNPAID
        require(needed <= moving, unpaid, ship=ship.id, cost=needed, pool=moving)
        return self

    def paying_for(self, view: View, move: Move, orders: Sequence[BaseOrder]) -> list[BaseOrder]:
        """What was kept for mid-turn is still kept. The difference comes from attack, then defence, then repair."""
        ship, pools = view.ships[move.unit], self.pools
        spare = pools.move - move_needed(view, ship, orders)
        needed = move_needed(view, ship, [*orders, move])
        left = max(pools.total, needed)
        moving = max(needed, min(needed + spare, left - pools.repair - pools.defence))
        repair = min(pools.repair, left - moving)
        defence = min(pools.defence, left - moving - repair)
        shared = Power(ship.id, Pools(moving, left - moving - repair - defence, defence, repair))
        if shared == self:
            return [move]
        return [shared, move] if moving > pools.move else [move, shared]


class Grow(PlainOrder, frozen=True):
    womb: str = ""

    verb = "grow"
    windows = ("plot",)
    slot = None

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        replaced = isinstance(new, Grow) and (new.womb == self.womb if new.womb else not same_message)
        return None if replaced else self

    def checked(self, context: OrderContext) -> Self:
        ship, earlier = _bioship(context, self.unit), context.written(Grow, self.unit)
        empty = [name for name in empty_wombs(context.view, ship) if all(name != one.womb for one in earlier)]
        if self.womb:
            context.system(ship, Act.TAKE_ORDERS, self.womb, "womb")
            require(self.womb in empty, BadBioshipOrder.WOMB_FULL, womb=self.womb)
        require(empty, BadBioshipOrder.NO_EMPTY_WOMB, ship=ship.id)
        groups, biomass, power = len(earlier) + 1, model.drones_biomass(ship.design), model.GROW_POWER
        require(ship.hull > biomass * groups, BadBioshipOrder.NO_BIOMASS_TO_GROW, ship=ship.id, cost=biomass)
        pool = intended_pools(context.view, ship, [*context.others, self]).repair
        require(pool >= power * groups, BadBioshipOrder.NO_POWER_TO_GROW, ship=ship.id, cost=power)
        return type(self)(ship.id, self.womb or empty[0])


BioshipOrder = Power | Grow


def _bioship(context: OrderContext, unit: str) -> Ship:
    ship = context.able(unit)
    require(is_bioship(ship.design), BadBioshipOrder.NOT_A_BIOSHIP, ship=unit)
    return ship


def empty_wombs(view: View, ship: Ship) -> list[str]:
    """Those that work, any whose last group is still in flight coming last."""
    groups = [group for group in view.groups.values() if group.carrier == ship.id and group.fighters]
    wombs = [womb.id for womb in ship.working("womb") if all(one.flying or one.bay != womb.id for one in groups)]
    letters_left = max(0, MAX_BAYS - len(groups))
    return sorted(wombs, key=lambda womb: any(one.bay == womb for one in groups))[:letters_left]


def _jumps(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> bool:
    return as_ordered(view, ship, orders).stance == "jump"


def move_needed(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> int:
    """What these orders take from the move pool, or all its power if that is less."""
    thrust = model.thrust_needed(view.movement, ship, intended_manoeuvre(view, ship, orders))
    jump = model.ftl_cost(ship) if _jumps(view, ship, orders) else 0
    return min(power_of(ship), model.move_cost(ship, thrust) + jump)


def _unordered_pools(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> Pools:
    return model.default_pools(ship, move_needed(view, ship, orders), len(of_type(orders, Grow, ship.id)))


def intended_pools(view: View, ship: Ship, orders: Sequence[BaseOrder]) -> Pools:
    """How its power will be shared when the plot closes, with these orders."""
    written = of_type(orders, Power, ship.id)
    return written[-1].pools if written else _unordered_pools(view, ship, orders)


def _useful_splits(view: View, ship: Ship) -> Iterator[Pools]:
    """The usual one; with no screens; keeping thrust for mid-turn; and paying for its first repairs."""
    usual = _unordered_pools(view, ship, ())
    yield from (usual, replace(usual, attack=usual.attack + usual.defence, defence=0))
    plotted = model.thrust_needed(view.movement, ship, intended_manoeuvre(view, ship, ()))
    for spare in _SPARE_THRUSTS if ship.thrust and view.field.rules.has_mid_turn else ():
        cost = model.move_cost(ship, plotted + spare) - model.move_cost(ship, plotted)
        yield replace(usual, move=usual.move + cost, attack=usual.attack - cost)
    for number in (1, 2, 3):
        cost = sum(model.repair_cost(ship, job) for job in jobs(ship)[:number])
        yield replace(usual, repair=usual.repair + cost, attack=usual.attack - cost)


class Spendable(NamedTuple):
    power: int
    """Of the attack pool."""
    biomass: int


def stinger_power(order: Fire) -> int:
    return order.power if any(name.startswith("stinger") for name in order.weapons) else 0


def left_to_spend(ship: Ship, orders: Iterable[BaseOrder], defended: Collection[str] = ()) -> Spendable:
    """After these orders. `defended` has fired already, so its biomass is gone."""
    own = [order for order in orders if order.unit == ship.id]
    to_fire = weapons_used(ship, own) - set(defended)
    cost = model.flat_cost(ship, [*to_fire, *defended]) + sum(map(stinger_power, of_type(own, Fire)))
    return Spendable(model.attack_pool(ship) - cost, ship.hull - 1 - model.pods_among(ship, to_fire))


def purchase(ship: Ship, order: Fire, aim: Aim, left: Spendable) -> Fire:
    """The pods that can be paid for, and then the first stinger: with its `dice`, or as many as the rest buys."""
    by_id = ship.design.by_id
    paid = model.affordable(ship, order.weapons, *left)
    others = tuple(name for name in paid if by_id[name].kind != "stinger")
    for shot in filter(None, (aim.shot(by_id[name]) for name in paid if name not in others)):
        most = (left.power - model.flat_cost(ship, others)) >> shot.band
        dice = min(order.dice or most, most)
        if dice > 0:
            return replace(order, weapons=(*others, shot.weapon.id), dice=dice, power=dice << shot.band)
    return replace(order, weapons=others, dice=0, power=0)


def buys_nothing(ship: Ship, weapons: Iterable[str], left: Spendable) -> bool:
    """Whatever the target."""
    paid = model.affordable(ship, weapons, *left)
    return not paid or (left.power <= 0 and all(ship.design.by_id[name].kind == "stinger" for name in paid))


def _paid_for(context: OrderContext, written: BaseOrder, checked: BaseOrder) -> BaseOrder:
    """Any of a bioship's orders, cut down to what it can pay for."""
    ship = context.view.ships.get(checked.unit)
    if not ship or not is_bioship(ship.design):
        return checked
    match written, checked:
        case Fire() as asked, Fire(weapons=weapons):
            return _paid_fire(context, ship, asked, weapons)
        case Defend(weapons=named), Defend(weapons=weapons) as defend:
            left = left_to_spend(ship, context.others)
            weapons = named or tuple(model.affordable(ship, weapons, *left)) or weapons[:1]
            _require_affordable(ship, weapons, left)
            return replace(defend, weapons=weapons)
        case _, Repair(system=job):
            promised = sum(model.repair_cost(ship, one.system) for one in context.written(Repair, ship.id))
            cost, pool = model.repair_cost(ship, job), model.repair_pool(ship) - promised
            require(cost <= pool, BadBioshipOrder.REPAIR_UNPAID, ship=ship.id, job=job, cost=cost, left=pool)
            require(ship.hull > 1, BadBioshipOrder.LAST_BIOMASS, ship=ship.id)
        case _, Jump():
            # A `power` order makes its own check; this is for a ship that has too little however it is shared.
            cost, power = model.ftl_cost(ship), power_of(ship)
            require(cost <= power, BadBioshipOrder.TOO_WEAK_TO_JUMP, ship=ship.id, cost=cost, power=power)
    return checked


def _require_affordable(ship: Ship, weapons: Collection[str], left: Spendable) -> None:
    cost = model.flat_cost(ship, weapons)
    require(cost <= left.power, BadBioshipOrder.ATTACK_UNPAID, ship=ship.id, cost=cost, left=left.power)
    require(model.pods_among(ship, weapons) <= left.biomass, BadBioshipOrder.LAST_BIOMASS, ship=ship.id)


def _paid_fire(context: OrderContext, ship: Ship, order: Fire, weapons: tuple[str, ...]) -> Fire:
    aim, left = order.aim(context), left_to_spend(ship, context.others)
    if order.needs_every_weapon:
        _require_affordable(ship, weapons, left)
    bought = purchase(ship, replace(order, weapons=weapons, system=None, those_able=False), aim, left)
    spare = left.power - model.flat_cost(ship, bought.weapons)
    if any(ship.design.by_id[name].kind == "stinger" for name in weapons):
        enough = bought.dice >= (order.dice or 1) if order.needs_every_weapon else bought.weapons
        require(enough, BadBioshipOrder.TOO_FEW_DICE, ship=ship.id, left=spare, dice=bought.dice, length=aim.length)
    require(bought.weapons, BadBioshipOrder.NO_ATTACK_POWER, ship=ship.id, left=spare)
    return bought


def _read_power(_: View, ship: Ship, text: str) -> Power:
    require(is_bioship(ship.design), BadBioshipOrder.NOT_A_BIOSHIP, ship=ship.id)
    shares = wording.shares(text)
    if not shares:
        raise MalformedOrder(
            BadBioshipOrder.NO_POOLS(), f"{ship.id} power {wording.in_the_books_order(text) or 'attack 1'}"
        )
    pools = {pool: amount for pool, amount in shares if amount is not None}
    rest = [pool for pool, amount in shares if amount is None]
    expect(len(dict(shares)) == len(shares) and len(rest) <= 1, BadBioshipOrder.POOL_TWICE)
    return Power(ship.id, Pools(**pools, **dict.fromkeys(rest, max(0, power_of(ship) - sum(pools.values())))))


def _read_shares(view: View, ship: Ship, text: str) -> Power | None:
    """Without `power`, as in `M6 A10 D5 R1`."""
    is_plain = is_bioship(ship.design) and (len(wording.shares(text)) > 1 or text.startswith("all power "))
    return _read_power(view, ship, text) if is_plain else None


def _read_grow(_: View, ship: Ship, text: str) -> list[BaseOrder]:
    number, wombs = wording.groups_and_wombs(text)
    if named := system_ids(ship.design, wombs):
        for name in named:
            expect(name.startswith("womb"), Unable.WRONG_SYSTEM, system=name)
        expect(number in (None, len(named)), BadBioshipOrder.NO_EMPTY_WOMB, ship=ship.id)
        return [Grow(ship.id, womb) for womb in named]
    require(is_bioship(ship.design), BadBioshipOrder.NOT_A_BIOSHIP, ship=ship.id)
    require(number is None or 1 <= number <= len(ship.working("womb")), BadBioshipOrder.NO_EMPTY_WOMB, ship=ship.id)
    return [Grow(ship.id)] * (number or 1)


def _read_loaded_fire(view: View, ship: Ship, typed: str) -> Orders | None:
    """B4, B5: a number of dice may go with a stinger, and a load with a pod."""
    if not is_bioship(ship.design):
        return None
    text, dice, loads = (typed, [], set()) if naming.contact(view, typed) else wording.without_loads(typed)
    order = read_fire(view, ship, text)
    if not isinstance(order, Fire):
        expect(not dice and not loads, BadBioshipOrder.MIXED_LOADS)
        return order
    stingers = sum(name.startswith("stinger") for name in order.weapons)
    buys_for_one = len(dice) == 1 and (stingers == 1 or not order.weapons)
    expect(len(loads) <= 1 and (buys_for_one or not dice), BadBioshipOrder.MIXED_LOADS)
    expect(0 not in dice, BadBioshipOrder.NO_DICE)
    return replace(order, dice=sum(dice), special_load="leech" in loads)


def _read_loads(view: View, ship: Ship, text: str) -> Orders | None:
    """Without `fire`, as in `leech pod at B1`."""
    found = wording.LOAD_FIRST.match(text)
    return _read_loaded_fire(view, ship, text.removeprefix("launch ")) if found else None


def _load_word(order: Fire, weapon: str) -> str:
    if weapon.startswith("stinger"):
        return str(order.dice or "")
    return "leech" if weapon.startswith("pod") and order.special_load else ""


def _read_leech_repair(_: View, ship: Ship, text: str) -> Repair | None:
    job, parties = job_and_parties(text)
    if job == "leech":
        job = next((name for name, _side in ship.leeches), "leech1")
    return Repair(ship.id, job, parties) if re.fullmatch(r"leech[0-9]{1,4}", job) else None


def _choices(view: View, ship: Ship) -> Iterator[BaseOrder]:
    if is_bioship(ship.design) and view.window == "plot":
        yield from (Power(ship.id, pools) for pools in dict.fromkeys(_useful_splits(view, ship)) if pools.attack >= 0)
    yield from (Grow(ship.id, womb) for womb in empty_wombs(view, ship))
    for target in targets_by_range(view, ship.at) if is_bioship(ship.design) else ():
        yield from (Fire(ship.id, target, (pod.id,), special_load=True) for pod in ship.ready("pod"))


_SHARING = phrases({"allocate", "set", "share", "split", "divert"}, {"power"}) | {"power allocation", "pools"}

FEATURE = Family(
    BioshipOrder,
    ship_verbs={"power": _read_power, "grow": _read_grow},
    ship_synonyms={"power": _SHARING, "grow": {"spawn", "breed", "grows"}},
    idioms=(_read_shares, _read_loads),
    verb_variants={"fire": _read_loaded_fire, "repair": _read_leech_repair},
    ship_choices=_choices,
    after_check=_paid_for,
    load_word=_load_word,
    parts=lambda design: {"drivenode": ("drive",), "generator": GENERATORS} if is_bioship(design) else {},
)
