import re
from enum import auto
from typing import Self

from msgspec.structs import replace

from rules.basics.reasons import Reason, Why
from rules.basics.windows import FIRING
from rules.mechanics.sensors import MAX_CLOAK, sensors_of
from rules.orders.families.deployment import Deploy
from rules.orders.family import Family
from rules.orders.faults import require
from rules.orders.fire_control import free_controls
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, require_working
from rules.orders.phrases import read_number
from rules.pieces.abilities import Act
from rules.pieces.battlefield import Battlefield
from rules.pieces.ship import Ship, Standing
from rules.views.view import View


class BadCloak(Why):
    NO_TURNS = auto()
    JUST_RETURNED = auto()
    ON_A_DECOY = auto()


class BadSweep(Why):
    NO_NUMBER = auto()
    NO_SENSOR = auto()
    NOT_IN_PLAY = auto()
    TOO_MANY_CONTROLS = auto()


class Cloak(BaseOrder, frozen=True):
    turns: int

    windows = ("plot",)

    def words(self) -> tuple[object, ...]:
        return "cloak", str(self.turns)

    def distance_from(self, other: BaseOrder) -> tuple[int, ...] | None:
        return (abs(self.turns - other.turns),) if isinstance(other, Cloak) else None

    def checked(self, context: OrderContext) -> Self:
        _require_cloak(context.able(self.unit, Act.OBEY), self.turns)
        ship = context.able(self.unit, Act.TAKE_STANCE)
        require(context.view.turn >= ship.cloak.ready_from, BadCloak.JUST_RETURNED, ship=ship.id)
        return self

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.cloak.turns = self.turns


class Sweep(PlainOrder, frozen=True):
    fire_controls: int = 0

    verb = "sweep"
    windows = FIRING
    is_echoed = True

    @property
    def controls_diverted(self) -> int:
        return self.fire_controls

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, sweep=bool(sensors_of(ship)))

    def not_in_play(self, field: Battlefield) -> Reason | None:
        return None if field.has_sensors else BadSweep.NOT_IN_PLAY()

    def checked(self, context: OrderContext) -> Self:
        ship = context.able(self.unit, Act.SWEEP)
        require(self.fire_controls or sensors_of(ship), BadSweep.NO_SENSOR, ship=ship.id)
        free = free_controls(ship, context.others)
        require(self.fire_controls <= free, BadSweep.TOO_MANY_CONTROLS, ship=ship.id, free=free)
        return self


CloakOrder = Cloak | Sweep


def _require_cloak(ship: Ship, turns: int) -> None:
    require_working(ship, "cloak")
    require(1 <= turns <= MAX_CLOAK, BadCloak.NO_TURNS)


def _check_deployment(context: OrderContext, _: BaseOrder, checked: BaseOrder) -> BaseOrder:
    if isinstance(checked, Deploy) and checked.cloaked:
        require(not checked.decoy, BadCloak.ON_A_DECOY)
        _require_cloak(context.view.ships[checked.unit], checked.cloaked)
    return checked


def _read_cloak(_: View, ship: Ship, text: str) -> Cloak:
    turns = re.sub(" turns?$", "", text)
    if not turns.isdecimal():
        require_working(ship, "cloak")
    return Cloak(ship.id, read_number(turns, BadCloak.NO_TURNS))


def _read_sweep(view: View, ship: Ship, text: str) -> Sweep:
    require(view.field.has_sensors, BadSweep.NOT_IN_PLAY)
    return Sweep(ship.id, read_number(text or "0", BadSweep.NO_NUMBER))


def _choices(_: View, ship: Ship) -> list[CloakOrder]:
    return [*(Cloak(ship.id, turns) for turns in range(1, MAX_CLOAK + 1)), Sweep(ship.id)]


FEATURE = Family(
    CloakOrder,
    ship_verbs={"cloak": _read_cloak, "sweep": _read_sweep},
    ship_synonyms={"cloak": {"cloak for", "engage cloak"}, "sweep": {"scan"}},
    ship_choices=_choices,
    after_check=_check_deployment,
)
