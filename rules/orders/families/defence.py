"""O3: point defence by written order, or not at all."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from rules.basics.geometry import near
from rules.basics.windows import FIRING
from rules.designs.catalogue import WEAPONS
from rules.designs.weapon import COVER_RADIUS, ThreatKind
from rules.mechanics.weapons import defenders
from rules.orders import naming
from rules.orders.family import Family
from rules.orders.faults import BadDefence, require
from rules.orders.order import BaseOrder, OrderContext, Switch
from rules.orders.phrases import ids_of, read_weapons_and_aim
from rules.pieces.abilities import Act
from rules.pieces.ship import Ship
from rules.views.view import View


class Defend(BaseOrder, frozen=True):
    threat: str
    weapons: tuple[str, ...] = ()

    windows = FIRING
    slot = None

    def words(self) -> tuple[object, ...]:
        return "defend", *self.weapons, "against", self.threat

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        if isinstance(new, Defend) and not same_message and not new.weapons:
            return None
        if not isinstance(new, Defend) or not self.weapons:
            return self
        kept = tuple(name for name in self.weapons if name not in new.weapons)
        return replace(self, weapons=kept) if kept else None

    @property
    def weapons_used(self) -> tuple[str, ...]:
        return self.weapons

    def checked(self, context: OrderContext) -> Self:
        view, ship, threat = context.view, context.able(self.unit, Act.DEFEND), self.threat
        busy, able = context.busy_weapons(ship), defenders(ship)
        radii = [defence.cover_radius for weapon, defence in able.items() if weapon.id in self.weapons]
        radius = min(radii, default=COVER_RADIUS)
        wards = _protected(view, ship, threat, radius)
        require(wards, BadDefence.NO_THREAT, ship=ship.id, threat=threat, radius=radius)
        kind: ThreatKind = view.markers[threat].kind if threat in view.markers else "group"
        names = self.weapons or tuple(one.id for one in able if one.kind not in WEAPONS and one.id not in busy)
        require(names, BadDefence.NO_FREE_PDS, ship=ship.id)
        any_kind = [one.kind for one in ship.design.systems]
        for weapon in [context.system(ship, Act.DEFEND, name, *any_kind) for name in names]:
            suits = weapon in able and able[weapon].can_fire_at(kind)
            require(suits, BadDefence.WRONG_WEAPON, weapon=weapon.id, threat=threat)
            require(weapon.id not in busy, BadDefence.BUSY, weapon=weapon.id)
            require(wards[0] == ship.id or able[weapon].covers != "nobody", BadDefence.ONLY_ITS_OWN, weapon=weapon.id)
        result = type(self)(ship.id, threat, names)
        by_adfc = {weapon.id for weapon, defence in able.items() if defence.covers == "by adfc"}
        orders: list[Defend] = [*context.written(Defend, ship.id), result]
        threats = [order.threat for order in orders if by_adfc.intersection(order.weapons)]
        covered = {ward for one in threats for ward in _protected(view, ship, one)[:1]}
        require(len(covered - {ship.id}) <= len(ship.working("adfc")), BadDefence.NO_ADFC)
        return result


class AutoDefend(Switch, frozen=True):
    setting = "auto_defend"
    written = "defend on", "defend off"


DefenceOrder = Defend | AutoDefend


def _protected(view: View, ship: Ship, threat: str, radius: int = COVER_RADIUS) -> list[str]:
    """The ships under that threat which this one could cover, itself first."""
    friends = [s for s in view.fleet if near(s.at, ship.at, radius) and any(t.id == threat for t in view.incoming(s))]
    return [friend.id for friend in sorted(friends, key=lambda friend: friend.id != ship.id)]


def _read(view: View, ship: Ship, text: str) -> DefenceOrder:
    if text in ("on", "off"):
        return AutoDefend.read(view, ship, text)
    named, threat = read_weapons_and_aim(view, ship, text)
    return Defend(ship.id, naming.enemy(view, threat), ids_of(named))


def _choices(view: View, ship: Ship) -> Iterator[DefenceOrder]:
    yield from (Defend(ship.id, threat) for threat in (*view.markers, *view.flights))
    if not ship.standing.auto_defend or view.incoming(ship):
        yield AutoDefend(ship.id, not ship.standing.auto_defend)


FAMILY = Family(DefenceOrder, ship_verbs={"defend": _read}, ship_choices=_choices)
