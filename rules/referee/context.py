from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from rules.basics.dice import Dice
from rules.basics.geometry import Point
from rules.doctrine.defence_plan import Threat
from rules.doctrine.hooks import WeaponsUsed
from rules.mechanics.sensors import size_class
from rules.mechanics.shots import Blow
from rules.orders.fire_control import Assist, Pair
from rules.orders.listing import Order
from rules.orders.order import BaseOrder, OrderT, of_type
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.referee import fog
from rules.referee.hooks import procedures
from rules.referee.state import Event, State
from rules.referee.volley import Volley
from rules.views.facts import Exposed, Identified
from rules.views.listing import Fact
from rules.views.view import PUBLIC, View


@dataclass
class Referee:
    state: State
    dice: Dice
    orders: Mapping[str, Sequence[Order]] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    # The rest is what one step of a window leaves for a later one.
    volley: Volley = field(default_factory=Volley)
    routes: dict[str, list[Point]] = field(default_factory=dict)
    """For each ship that has just moved: where it began, and where each leg ended."""
    threats: list[Threat] = field(default_factory=list)
    defended: WeaponsUsed = field(default_factory=set)
    assists: dict[Pair, Assist] = field(default_factory=dict)
    firing_late: list[Ship] = field(default_factory=list)

    @property
    def ships(self) -> list[Ship]:
        """In the order of their ids, which are random, so that it tells nothing."""
        return [self.state.ships[key] for key in sorted(self.state.ships)]

    @property
    def flying(self) -> list[FighterGroup]:
        return sorted(self.state.flying, key=lambda group: group.id)

    def tell(self, fact: Fact) -> None:
        self.events.append(Event(fact, fact.audience(fog.TrueWitnesses(self.state))))

    def expect(self, blow: Blow) -> None:
        """Is told of each attack before its dice are rolled. Only a forecast keeps them."""

    def view(self, side: str) -> View:
        return fog.view(self.state, side)

    def orders_of(self, side: str) -> Sequence[Order]:
        return self.orders.get(side, ())

    def written(self, kind: type[OrderT], unit: str | None = None) -> list[OrderT]:
        return [order for orders in self.orders.values() for order in of_type(orders, kind, unit)]

    def ordered(self, kind: type[OrderT]) -> list[tuple[Ship, OrderT]]:
        """By ship, so that the order in which they were written tells nothing."""
        orders = sorted(self.written(kind), key=lambda order: order.unit)
        return [(self.state.ships[order.unit], order) for order in orders]

    def carry_out(self, kind: type[BaseOrder]) -> None:
        for ship, order in self.ordered(kind):
            order.take_effect(ship, self.state.turn)

    def identify(self, ship: Ship, sides: Iterable[str] | None = None) -> None:
        """S5: by those sides, or by all."""
        state = self.state
        new = [side for side in (state.sides if sides is None else sides) if not state.knows(side, ship)]
        if not new:
            return
        for side in new:
            state.sides[side].identified.append(ship.id)
        for viewer in [*new, PUBLIC] if state.knows(PUBLIC, ship) else new:
            self.tell(Identified(viewer, ship.id, size_class(ship.design.mass), ship.decoy))
        self.tell(Exposed(ship.id, tuple(new)))

    def expose(self, ship: Ship) -> None:
        """R2: with no sensors, all know a ship from the moment that it is in the open, and that is no news."""
        state = self.state
        if ship.visible and not state.field.has_sensors:
            for side in state.sides.values():
                if not state.knows(side.name, ship):
                    side.identified.append(ship.id)

    def new_track(self, side: str, *path: object, ordnance: bool = False) -> str:
        """The side's letter and a random number: two digits for a contact while they last, three for ordnance."""
        taken = {*self.state.ships, *self.state.ordnance}.union(*(one.tracks(self.state) for one in procedures()))
        for attempt in count():
            low = 100 if ordnance else 10 if attempt < 40 else 1000
            track = f"{side[0].upper()}{low - 1 + self.dice.roll('track', side, *path, attempt, sides=9 * low)}"
            if track not in taken:
                return track
        raise AssertionError
