"""What every step works with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from rules.basics.dice import Dice
from rules.orders.listing import Order
from rules.orders.order import OrderT, of_type
from rules.referee import fog
from rules.referee.state import Event, State
from rules.views.listing import Fact
from rules.views.view import View


@dataclass
class Referee:
    state: State
    dice: Dice
    orders: Mapping[str, Sequence[Order]] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)

    def tell(self, fact: Fact) -> None:
        self.events.append(Event(fact, fact.audience(fog.TrueWitnesses(self.state))))

    def view(self, side: str) -> View:
        return fog.view(self.state, side)

    def written(self, kind: type[OrderT], unit: str | None = None) -> list[OrderT]:
        return [order for orders in self.orders.values() for order in of_type(orders, kind, unit)]

    def new_track(self, side: str, *path: object, ordnance: bool = False) -> str:
        """The side's letter and a random number: two digits for a contact while they last, three for ordnance."""
        taken = {*self.state.ships, *self.state.ordnance, *self.state.mines}
        for attempt in count():
            low = 100 if ordnance else 10 if attempt < 40 else 1000
            track = f"{side[0].upper()}{low - 1 + self.dice.roll('track', side, *path, attempt, sides=9 * low)}"
            if track not in taken:
                return track
        raise AssertionError
