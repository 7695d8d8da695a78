from collections.abc import Iterator
from enum import auto
from typing import Self

from rules.basics.reasons import Why
from rules.basics.windows import FIRING
from rules.designs.synonyms import EVERY_NAME
from rules.features.fronts.orders import BadFront, read_front_weapon
from rules.features.wave_gun.model import FULL_CHARGE, charged_guns
from rules.orders.families.gunnery import Hold
from rules.orders.family import Family
from rules.orders.faults import expect, require
from rules.orders.idioms import meaning
from rules.orders.order import BaseOrder, OrderContext, Switch, require_working
from rules.orders.verb_words import THE, phrases
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View


class BadWave(Why):
    NO_GUN = auto()
    NOT_CHARGED = auto()
    NO_TARGET = auto()


class Charge(Switch, frozen=True):
    on: bool = True

    setting = "charge"
    written = "charge", "charge off"

    def checked(self, context: OrderContext) -> Self:
        require(context.able(self.unit).design.fitted("wave"), BadWave.NO_GUN, ship=self.unit)
        return self


class FireWave(BaseOrder, frozen=True):
    gun: str = ""
    """Left out, the first that is charged."""

    windows = FIRING
    slot = None
    opens_fire = True
    fires_alone = True

    def words(self) -> tuple[object, ...]:
        return "fire", self.gun or "wave"

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        later_fire = new.opens_fire and not same_message
        return None if later_fire or new == self or isinstance(new, Hold) else self

    def checked(self, context: OrderContext) -> Self:
        require(not context.written(FireWave, self.unit), BadFront.SECOND, ship=self.unit)
        ship = context.able(self.unit, Act.ATTACK)
        if not self.gun:
            require_working(ship, "wave")
        gun = self.gun or next(iter(charged_guns(ship)), ship.working("wave")[0].id)
        context.system(ship, Act.ATTACK, gun, "wave")
        charge, idle = ship.stores.charge.get(gun, 0), "" if ship.standing.charge else ship.id
        require(gun in charged_guns(ship), BadWave.NOT_CHARGED, gun=gun, charge=charge, full=FULL_CHARGE, idle=idle)
        return type(self)(ship.id, gun)

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.now.waving = True


WaveOrder = Charge | FireWave


def _read_fire(ship: Ship, text: str) -> FireWave:
    guns = read_front_weapon(ship, text).ids
    return FireWave(ship.id, guns[0] if len(guns) == 1 else "")


def _choices(_: View, ship: Ship) -> Iterator[WaveOrder]:
    if ship.design.fitted("wave"):
        yield Charge(ship.id, not ship.standing.charge)
    yield from (FireWave(ship.id, gun) for gun in charged_guns(ship))


def _read_charge(view: View, ship: Ship, text: str) -> Charge:
    expect(text in ("", "on", "off"), BadWave.NO_TARGET)
    return Charge.read(view, ship, text)


_GUNS = phrases(THE, {*EVERY_NAME["wave"], "wave guns", "wave1"})
_CHARGING = {"start charging", "begin charging", "keep charging", "charging"}

FEATURE = Family(
    WaveOrder,
    ship_verbs={"charge": _read_charge},
    ship_synonyms={"charge": phrases({"charge", "charge up", "power up", *_CHARGING}, _GUNS) | _CHARGING},
    idioms=(
        meaning(phrases(_GUNS, {"charge", "charging", "charge on"}), Charge),
        meaning(phrases({"stop charging"}, {"", *_GUNS}), lambda ship: Charge(ship, False)),
    ),
    weapon_verbs={"wave": _read_fire},
    ship_choices=_choices,
)
