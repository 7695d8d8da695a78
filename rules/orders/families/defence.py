"""O3: point defence by written order, or not at all."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from rules.basics.geometry import near
from rules.basics.windows import FIRING
from rules.designs.catalogue import WEAPONS
from rules.designs.defence import COVER_RADIUS, ThreatKind
from rules.features.bioships.model import affordable
from rules.mechanics.weapons import defenders
from rules.orders import naming
from rules.orders.attack_power import means_left, require_means
from rules.orders.context import OrderContext, require
from rules.orders.family import Family
from rules.orders.order import BaseOrder
from rules.orders.phrases import read_switch, read_weapons_and_aim
from rules.orders.standing_orders import StandingOrder
from rules.orders.system_names import exactly
from rules.pieces.ship import Ship, Standing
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
        view, ship = context.view, context.fighting(self.unit)
        radii = [defence.cover_radius for weapon, defence in defenders(ship).items() if weapon.id in self.weapons]
        radius = min(radii, default=COVER_RADIUS)
        wards = _protected(view, ship, self.threat, radius)
        require(wards, f"{self.threat} is no threat to {ship.id}, nor to a friend within {radius}")
        kind: ThreatKind = view.markers[self.threat].kind if self.threat in view.markers else "group"
        busy, able = context.busy_weapons(ship), defenders(ship)
        names = self.weapons or tuple(one.id for one in able if one.kind not in WEAPONS and one.id not in busy)
        require(names, f"{ship.id} has no free PDS; name the weapons to defend with")
        for weapon in [context.system(ship, name, *(one.kind for one in ship.design.systems)) for name in names]:
            require(weapon in able and able[weapon].can_fire_at(kind), f"{weapon.id} cannot fire at {self.threat}")
            require(weapon.id not in busy, f"{weapon.id} already has an order")
            require(wards[0] == ship.id or able[weapon].covers != "nobody", f"{weapon.id} defends only its own ship")
        if ship.design.bioship:
            means = means_left(ship, context.others)
            names = self.weapons or tuple(affordable(ship, names, *means)) or names[:1]
            require_means(ship, names, means)
        result = type(self)(ship.id, self.threat, names)
        by_adfc = {weapon.id for weapon, defence in able.items() if defence.covers == "by adfc"}
        orders: list[Defend] = [*context.written(Defend, ship.id), result]
        covered = {
            ward
            for one in orders
            if by_adfc.intersection(one.weapons)
            for ward in _protected(view, ship, one.threat)[:1]
        }
        adfcs = len(ship.working("adfc"))
        require(len(covered - {ship.id}) <= adfcs, "covering another ship takes a free, working ADFC")
        return result


class AutoDefend(StandingOrder, frozen=True):
    on: bool

    def words(self) -> tuple[object, ...]:
        return ("defend on" if self.on else "defend off",)

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, auto_defend=self.on)


DefenceOrder = Defend | AutoDefend


def _protected(view: View, ship: Ship, threat: str, radius: int = COVER_RADIUS) -> list[str]:
    """The ships under that threat which this one could cover, itself first."""
    friends = [s for s in view.fleet if near(s.at, ship.at, radius) and any(t.id == threat for t in view.incoming(s))]
    return [friend.id for friend in sorted(friends, key=lambda friend: friend.id != ship.id)]


def _read(view: View, ship: Ship, text: str) -> DefenceOrder:
    if text in ("on", "off"):
        return AutoDefend(ship.id, read_switch(text))
    named, threat = read_weapons_and_aim(view, ship, text)
    return Defend(
        ship.id, naming.enemy(view, threat), tuple(dict.fromkeys(name for term in named for name in exactly(term)))
    )


def _choices(view: View, ship: Ship) -> Iterator[DefenceOrder]:
    yield from (Defend(ship.id, threat) for threat in (*view.markers, *view.flights))
    if not ship.standing.auto_defend or view.incoming(ship):
        yield AutoDefend(ship.id, not ship.standing.auto_defend)


FAMILY: Family[DefenceOrder] = Family(ship_verbs={"defend": _read}, ship_choices=_choices)
