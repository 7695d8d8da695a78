"""The referee's own steps, run on a world that is built from one view, with hopes in place of dice.

Every contact holds its course and its fire. No die does damage: each attack is kept as its average.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rules.basics.dice import Dice
from rules.basics.rule_set import TurnStep
from rules.basics.windows import MOVING
from rules.doctrine.hooks import WeaponsUsed
from rules.mechanics.shots import Blow
from rules.orders.listing import Order
from rules.pieces.fighter_group import FighterGroup, Mission
from rules.pieces.ship import Ship
from rules.referee import fog, turn
from rules.referee.context import Referee
from rules.referee.hooks import procedures
from rules.referee.state import Ordnance, Side, State
from rules.referee.steps import gunnery, standing_orders
from rules.views.listing import Fact
from rules.views.stand_ins import stand_in
from rules.views.view import Flight, Marker, SideInfo, View

_HOPED_FACES = {"dodge": 6, "cloud": 6, "damage": 0}
"""Any other shows a 1, which strains no drive, passes for morale and misses. A hit for 0 still kills a decoy."""
_LEFT_OUT = (TurnStep.CLOSE_ACTION, TurnStep.SWEEPS, TurnStep.RECHARGING)
"""They turn on dice alone."""
_REMEMBERED = ("last_known", "names", "pace", "commanded", "objectives", "has_objectives", "scores", "origins")


class _Hopes(Dice):
    def __init__(self) -> None:
        self.step = ""
        self._hoped = {kind: face for feature in procedures() for kind, face in feature.dice.items()}
        self._hoped |= _HOPED_FACES

    def roll(self, kind: str, *path: object, sides: int = 6) -> int:
        return self._hoped.get(kind, 1)

    def rank(self, names: Sequence[str], kind: str, *path: object) -> list[str]:
        return list(names)

    def draw(self, names: Sequence[str], *path: object) -> list[str]:
        """Any of them may be drawn."""
        return list(names)


class Rehearsal(NamedTuple):
    view: View
    """At the fire window, before anything is fired."""
    facts: list[Fact]
    """What the side would be told."""
    orders: list[Order]
    """Those that were carried out, doctrine's and auto fire's included."""
    blows: list[Blow]
    defended: WeaponsUsed
    unmasked: set[str]
    """The contacts that the side would identify. What they then prove to be, it cannot know."""


class _Understudy(Referee):
    def __init__(self, view: View, orders: Sequence[Order]) -> None:
        super().__init__(_world(view), _Hopes(), {view.viewer: orders} if orders else {})
        self._from = view
        self.blows: list[Blow] = []
        self._unmasked: set[str] = set()

    def expect(self, blow: Blow) -> None:
        self.blows.append(blow)

    def identify(self, ship: Ship, sides: Iterable[str] | None = None) -> None:
        if ship.side == self._from.viewer:
            super().identify(ship, sides)
        elif ship.id not in self._from.names and (sides is None or self._from.viewer in sides):
            self._unmasked.add(ship.id)

    def new_track(self, side: str, *path: object, ordnance: bool = False) -> str:
        """What is still to be launched goes by its launcher's name, as `R14 sml1`."""
        return " ".join(map(str, path))

    def result(self, view: View) -> Rehearsal:
        viewer = self._from.viewer
        facts, orders = fog.witnessed(self.events, viewer), list(self.orders_of(viewer))
        return Rehearsal(view, facts, orders, self.blows, self.defended, self._unmasked)


def rehearse(view: View, orders: Sequence[Order]) -> Rehearsal:
    """The closing of a moving or a fire window, with these checked orders."""
    ref = _Understudy(view, orders)
    standing_orders.take_orders(ref)
    steps = [step for step in view.field.rules.turn[view.window] if step not in _LEFT_OUT]
    if view.window in MOVING:
        picking = steps.index(TurnStep.TARGETS_PICKED)
        turn.run(ref, steps[:picking])
        launched = dict(ref.state.ordnance)
        turn.run(ref, steps[picking:])
        # What finds no target stays in the picture, so that its side can be told.
        ref.state.ordnance = {key: replace(one, flights=0) for key, one in launched.items()} | ref.state.ordnance
        ref.state.window = view.field.rules.next_fire(view.window)
        seen = fog.view(ref.state, view.viewer)
        return ref.result(replace(seen, **{name: getattr(view, name) for name in _REMEMBERED}))
    turn.run(ref, steps[:1])
    readied = replace(view, ships={key: ref.state.ships[key].copy() for key in view.ships})
    turn.run(ref, steps[1:])
    return ref.result(readied)


def blows_from(view: View, orders: Sequence[Order], firers: Iterable[str]) -> list[Blow]:
    """At a fire window: what those ships would strike, with the side's checked orders and no auto fire."""
    ref = _Understudy(view, orders)
    turn.run(ref, [TurnStep.WEAPONS_READIED])
    gunnery.share_out_sensors(ref)
    gunnery.fire_together(ref, [ref.state.ships[key] for key in firers])
    return ref.blows


def _world(view: View) -> State:
    ships = {key: ship.copy() for key, ship in view.ships.items()}
    ships |= {key: stand_in(view, contact) for key, contact in view.contacts.items()}
    groups = {key: _hovering(flight) for key, flight in view.flights.items()}
    groups |= {key: group.copy() for key, group in view.groups.items()}
    world = State(
        field=view.field,
        sides={side.name: _side(view, side) for side in view.sides},
        ships=ships,
        groups=groups,
        ordnance={key: _ordnance(marker, ships) for key, marker in view.markers.items()},
        turn=view.turn,
        window=view.window,
        objectives=tuple(one.objective for one in view.objectives),
    )
    for feature in procedures():
        feature.assumed(view, world)
    return world


def _side(view: View, info: SideInfo) -> Side:
    side = Side(info.name, info.score, info.zone, info.chooses_deployment, info.beaten)
    side.identified = [key for key in view.contacts if key in view.names]
    side.identified += [key for key, look in view.looks.items() if info.name in look.identified_by]
    side.located = [key for key, look in view.looks.items() if info.name in look.located_by]
    if info.name == view.viewer:
        side.truces = list(view.truces)
        side.located = [key for key, contact in view.contacts.items() if not contact.targetable]
    return side


def _hovering(flight: Flight) -> FighterGroup:
    """Another side's mission is its secret."""
    return FighterGroup(
        id=flight.id, side=flight.side, carrier="", bay="", kind=flight.kind, fighters=flight.fighters,
        full_strength=flight.fighters, cef=1, flying=True, at=flight.at, mission=Mission("move", at=flight.at),
        engaged=list(flight.engaged), pilots=flight.pilots, shown_pilots=flight.pilots,
    )  # fmt: skip


def _ordnance(marker: Marker, ships: Collection[str]) -> Ordnance:
    ordnance = msgspec.convert(marker, Ordnance, from_attributes=True)
    ordnance.attacking = [key for key in marker.attacking if key in ships]
    return ordnance
