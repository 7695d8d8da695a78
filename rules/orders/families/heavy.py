"""X2 to X4: the nova cannon, wave guns and reflex fields."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import IllegalOrder, MalformedOrder
from rules.basics.windows import FIRING
from rules.features.wave_gun.model import FULL_CHARGE, charged_guns
from rules.mechanics.movement import helm
from rules.orders.context import SILENT_STANCES, OrderContext, require
from rules.orders.families.gunnery import Fire, FireAtWill, Hold
from rules.orders.family import Family
from rules.orders.order import BaseOrder
from rules.orders.phrases import nothing_more, read_switch
from rules.orders.standing_orders import StandingOrder
from rules.orders.system_names import terms
from rules.orders.vocabulary import AT
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship, Standing
from rules.views.view import View


class Nova(BaseOrder, frozen=True):
    windows = ("plot",)
    stance = "nova"
    silences = SILENT_STANCES["nova"]

    def words(self) -> tuple[object, ...]:
        return ("nova",)

    def checked(self, context: OrderContext) -> Self:
        ship = context.controlled(self.unit)
        require(ship.working("nova"), f"{ship.id} has no working nova cannon")
        context.require_no_stance(ship, self.stance)
        require(
            helm.default_plot(context.view.movement, ship) == STEADY,
            f"{ship.id}'s computer is down, and this turn's fixed move spends thrust",
        )
        return self


class Reflex(BaseOrder, frozen=True):
    windows = ("plot",)
    stance = "reflex"
    silences = SILENT_STANCES["reflex"]

    def words(self) -> tuple[object, ...]:
        return ("reflex",)

    def checked(self, context: OrderContext) -> Self:
        ship = context.controlled(self.unit)
        require(ship.working("reflex"), f"{ship.id} has no working reflex field")
        context.require_no_stance(ship, self.stance)
        return self


class Charge(StandingOrder, frozen=True):
    on: bool = True

    def words(self) -> tuple[object, ...]:
        return ("charge" if self.on else "charge off",)

    def checked(self, context: OrderContext) -> Self:
        require(context.ship(self.unit).design.fitted("wave"), f"{self.unit} has no wave gun")
        return self

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, charge=self.on)


class FireWave(BaseOrder, frozen=True):
    gun: str = ""
    """Left out, the first that is charged."""

    windows = FIRING
    slot = None
    fires_alone = True
    silences = "in the half-turn in which its wave gun fires"

    def words(self) -> tuple[object, ...]:
        return "fire", self.gun or "wave"

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        later_fire = isinstance(new, Fire | FireAtWill | FireWave) and not same_message
        return None if later_fire or new == self or isinstance(new, Hold) else self

    def checked(self, context: OrderContext) -> Self:
        require(not context.written(FireWave, self.unit), f"{self.unit} makes only one front in a half-turn")
        ship = context.fighting(self.unit)
        context.require_may_attack(ship)
        guns = [self.gun] if self.gun else [*charged_guns(ship), *(gun.id for gun in ship.working("wave"))]
        if not guns:
            raise IllegalOrder(f"{ship.id} has no working wave gun")
        gun = context.system(ship, guns[0], "wave").id
        charge = ship.stores.charge.get(gun, 0)
        hint = "" if ship.standing.charge else f'; "{ship.id} charge" starts charging it'
        require(charge >= FULL_CHARGE, f"{gun} has {charge} of the {FULL_CHARGE} charge that it needs{hint}")
        return type(self)(ship.id, gun)


HeavyOrder = Nova | Reflex | Charge | FireWave


def read_front(ship: Ship, text: str) -> Nova | FireWave:
    """What follows `fire`, where that starts with a wave gun or a nova cannon."""
    if set(text.split()) & set(AT):
        raise MalformedOrder("that fires dead ahead, and takes no target")
    named, *others = terms(ship.design, text)
    if others:
        raise MalformedOrder("a ship that makes a front fires nothing else")
    if named.kinds == ("nova",):
        return Nova(ship.id)
    return FireWave(ship.id, named.ids[0] if len(named.ids) == 1 else "")


def _choices(_: View, ship: Ship) -> Iterator[HeavyOrder]:
    if ship.working("nova"):
        yield Nova(ship.id)
    if ship.working("reflex"):
        yield Reflex(ship.id)
    if ship.design.fitted("wave"):
        yield Charge(ship.id, not ship.standing.charge)
    yield from (FireWave(ship.id, gun) for gun in charged_guns(ship))


FAMILY: Family[HeavyOrder] = Family(
    ship_verbs={
        "nova": lambda _, ship, text: nothing_more(text, Nova(ship.id)),
        "reflex": lambda _, ship, text: nothing_more(text, Reflex(ship.id)),
        "charge": lambda _, ship, text: Charge(ship.id, read_switch(text)),
    },
    ship_choices=_choices,
)
