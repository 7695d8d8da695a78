import re
from enum import auto
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import MalformedOrder
from rules.basics.reasons import Reason, Why
from rules.basics.windows import FIRING
from rules.designs.synonyms import EVERY_NAME
from rules.mechanics.sensors import MAX_CLOAK, sensors_of
from rules.orders import naming
from rules.orders.families.deployment import Deploy
from rules.orders.family import Family
from rules.orders.faults import require
from rules.orders.fire_control import free_controls
from rules.orders.idioms import refusing
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, require_working
from rules.orders.verb_words import COUNT, counted, phrases, switching_off, switching_on
from rules.orders.vocabulary import PRONOUNS, THE_ENEMY, any_of
from rules.pieces.abilities import Act
from rules.pieces.battlefield import Battlefield
from rules.pieces.ship import Ship, Standing
from rules.views.view import View


class BadCloak(Why):
    NO_TURNS = auto()
    JUST_RETURNED = auto()
    ON_A_DECOY = auto()
    RUNS_ITS_TIME = auto()


class BadSweep(Why):
    NO_NUMBER = auto()
    NO_SENSOR = auto()
    NOT_IN_PLAY = auto()
    TOO_MANY_CONTROLS = auto()
    SWEEP_NOT_AIMED = auto()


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


class StopSweep(BaseOrder, frozen=True):
    windows = FIRING
    slot = Sweep
    cannot_fail = True

    def words(self) -> tuple[object, ...]:
        return ("sweep off",)

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, sweep=False)

    def not_in_play(self, field: Battlefield) -> Reason | None:
        return None if field.has_sensors else BadSweep.NOT_IN_PLAY()

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit)
        return self


CloakOrder = Cloak | Sweep | StopSweep


def _require_cloak(ship: Ship, turns: int) -> None:
    require_working(ship, "cloak")
    require(1 <= turns <= MAX_CLOAK, BadCloak.NO_TURNS)


def _check_deployment(context: OrderContext, _: BaseOrder, checked: BaseOrder) -> BaseOrder:
    if isinstance(checked, Deploy) and checked.cloaked:
        require(not checked.decoy, BadCloak.ON_A_DECOY)
        _require_cloak(context.view.ships[checked.unit], checked.cloaked)
    return checked


_TURNS = re.compile(rf"(?:for |x ?|\()?(?:the next )?(?P<turns>{COUNT}) ?(?:turns?|t)?\)?|(?:for )?this turn")
_CONTROLS = re.compile(
    r"(?:for (?:cloaks|(?:the |any )?(?:cloaked |hidden )?(?:ships?|enemy|enemies|contacts))(?: |$))?"
    r"(?:(?:with|using) )?"
    rf"(?:sensors|(?P<count>{COUNT}|all)(?: ?{any_of(name + end for name in EVERY_NAME['fc'] for end in ('', 's'))})?)?"
)


def _read_cloak(_: View, ship: Ship, text: str) -> Cloak:
    if found := _TURNS.fullmatch(text):
        return Cloak(ship.id, counted(found["turns"] or "1"))
    require_working(ship, "cloak")
    raise MalformedOrder(BadCloak.NO_TURNS(), *(f"{ship.id} cloak {turns + 1}" for turns in range(MAX_CLOAK)))


def _read_sweep(view: View, ship: Ship, text: str) -> Sweep:
    require(view.field.has_sensors, BadSweep.NOT_IN_PLAY)
    found = _CONTROLS.fullmatch(text)
    if not found:
        is_aimed = text in PRONOUNS or text.removeprefix("the ") in THE_ENEMY or naming.contact(view, text)
        raise MalformedOrder((BadSweep.SWEEP_NOT_AIMED if is_aimed else BadSweep.NO_NUMBER)())
    return Sweep(ship.id, len(ship.working("fc")) if found["count"] == "all" else counted(found["count"] or "0"))


def _choices(_: View, ship: Ship) -> list[CloakOrder]:
    return [*(Cloak(ship.id, turns) for turns in range(1, MAX_CLOAK + 1)), Sweep(ship.id)]


_PASSIVE = {"go passive", "run silent", "sweep off", "stop sweeping", "stop scanning", "sensors off", "passive sensors"}


def _read_going_passive(view: View, ship: Ship, text: str) -> StopSweep | None:
    if text not in _PASSIVE:
        return None
    require(view.field.has_sensors, BadSweep.NOT_IN_PLAY)
    return StopSweep(ship.id)


FEATURE = Family(
    CloakOrder,
    ship_verbs={"cloak": _read_cloak, "sweep": _read_sweep},
    ship_synonyms={
        "cloak": switching_on("cloak") | {"cloaks", "go to cloak", "go cloaked", "go under cloak"},
        "sweep": phrases({"", "active", "sensor", "active sensor"}, {"sweep", "scan"})
        | {
            "go active",
            "active sensors",
            "active sensors on",
            "identify",
            "sensors active",
            "sensors on",
            "ping",
            "search",
            "sweeps",
            "scans",
        },
    },
    idioms=(
        refusing(switching_off("cloak") | {"decloak", "de-cloak", "uncloak"}, BadCloak.RUNS_ITS_TIME(), "clear"),
        _read_going_passive,
    ),
    ship_choices=_choices,
    after_check=_check_deployment,
)
