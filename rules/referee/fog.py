"""The one way from the truth to a viewer. It lists what each may know; whatever is not listed stays secret."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.mechanics.sensors import area_jammers, signature, size_class
from rules.pieces.condition import Condition
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.referee.hooks import procedures
from rules.referee.objective_fog import got_through, progress
from rules.referee.state import Event, Ordnance, State
from rules.views.fact import Audience
from rules.views.listing import Fact
from rules.views.view import LIFTED, Contact, Flight, Look, Marker, SideInfo, View


def view(state: State, viewer: str) -> View:
    side = state.sides.get(viewer)
    # In id order: ids are random, whereas the roster's order would tell ships from decoys.
    everyone = [state.ships[key] for key in sorted(state.ships)]
    own = [ship for ship in everyone if ship.side == viewer]
    jammers = area_jammers(everyone)
    names = {ship.id: ship.name for ship in everyone if state.knows(viewer, ship)}
    names |= {ship.id: ship.standing.name for ship in own if ship.standing.name}
    located = side.located if side else []
    contacts = {
        ship.id: _contact(ship, ship.id in names, jammers, viewer)
        for ship in everyone
        if ship.side != viewer and ship.on_table and (not ship.cloaked or viewer == LIFTED or ship.id in located)
    }
    remembered = state.cloak_markers | (side.last_known if side else {})
    seen = View(
        viewer=viewer,
        field=state.field,
        turn=state.turn,
        window=state.window,
        deploying=state.deploying,
        sides=tuple(SideInfo(s.name, s.score, s.zone, s.chooses_deployment, s.beaten) for s in state.sides.values()),
        result=state.result and replace(state.result, scores=dict(state.result.scores)),
        ships={ship.id: ship.copy() for ship in own},
        groups={key: state.groups[key].copy() for key in sorted(state.groups) if state.groups[key].side == viewer},
        looks={ship.id: _look(state, ship, jammers) for ship in own},
        truces=tuple(side.truces) if side else (),
        contacts=contacts,
        flights={group.id: _flight(group) for group in sorted(state.flying, key=lambda group: group.id)},
        markers={key: _marker(one, viewer) for key, one in sorted(state.ordnance.items())},
        last_known=tuple(at for key, at in sorted(remembered.items()) if at.side != viewer and key not in contacts),
        asking=state.asking,
        names=names,
        objectives=progress(state, viewer, ended=state.result is not None),
        has_objectives=bool(state.objectives),
    )
    for feature in procedures():
        seen = feature.shown(state, seen)
    return seen


def _flight(group: FighterGroup) -> Flight:
    return Flight(group.id, group.side, group.kind, group.fighters, group.at, tuple(group.engaged), group.shown_pilots)


def _marker(one: Ordnance, viewer: str) -> Marker:
    attacking = tuple(sorted(one.attacking))
    quarry = one.quarry if one.side == viewer else ""
    return Marker(one.id, one.side, one.kind, one.at, one.heading, one.strength, attacking, quarry, one.flights)


def _look(state: State, ship: Ship, jammers: list[Ship]) -> Look:
    identified_by = tuple([side.name for side in state.sides.values() if ship.id in side.identified])
    located_by = tuple([side.name for side in state.sides.values() if ship.id in side.located])
    return Look(signature(ship, jammers), identified_by, located_by)


def _contact(ship: Ship, identified: bool, jammers: list[Ship], viewer: str) -> Contact:
    if ship.cloaked and viewer != LIFTED:
        return Contact(ship.id, ship.side, "cloaked", ship.at)
    if not identified:
        size = signature(ship, jammers)
        return Contact(ship.id, ship.side, "signature" if size else "bogey", ship.at, ship.motion, size, ship.trail)
    if ship.decoy:
        return Contact(ship.id, ship.side, "decoy", ship.at, ship.motion, None, ship.trail)
    known = Condition(**{name: getattr(ship, name) for name in Condition.__struct_fields__}).copy()
    return Contact(ship.id, ship.side, "ship", ship.at, ship.motion, size_class(ship.design.mass), ship.trail, known)


class TrueWitnesses(NamedTuple):
    state: State

    def everyone(self) -> Audience:
        return self.state.viewers

    def owner(self, unit: str) -> Audience:
        return ((self.state.ships.get(unit) or self.state.groups[unit]).side,)

    def seeing(self, ship: str) -> Audience:
        return self.owner(ship) if self.state.ships[ship].cloaked else self.everyone()

    def knowing(self, ship: str) -> Audience:
        return tuple(viewer for viewer in self.seeing(ship) if self.state.knows(viewer, self.state.ships[ship]))

    def knowing_its_exit(self, ship: str) -> Audience:
        return tuple(one for one in self.everyone() if ship in got_through(progress(self.state, one)))


def witnessed(events: Iterable[Event], viewer: str) -> list[Fact]:
    """The facts that the viewer was told."""
    if viewer == LIFTED:
        return [e.fact for e in events if getattr(e.fact, "viewer", LIFTED) == LIFTED]
    return [event.fact for event in events if viewer in event.audience]
