"""How near to a side's pieces an enemy could come, as far as spectators can tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import inf

from msgspec.structs import replace

from rules.advice.whereabouts import whereabouts
from rules.basics.geometry import Point, distance, near, within
from rules.basics.windows import MOVING
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.mechanics.ordnance import MISSILE_MOVE
from rules.views.facts import MapMark
from rules.views.map_marks import traps_for
from rules.views.stand_ins import stand_in
from rules.views.view import Contact, View


def coasting(public: View) -> Iterator[View]:
    """The view at each later window, to the last turn, if every contact holds its course."""
    view, windows = public, public.field.rules.windows
    while True:
        if view.window in MOVING:
            view = replace(view, contacts={key: _coasted(view, one) for key, one in view.contacts.items()})
        turns, place = divmod(windows.index(view.window) + 1, len(windows))
        view = replace(view, turn=view.turn + turns, window=windows[place], asking=())
        if view.field.turns and view.turn > view.field.turns:
            return
        yield view


def _coasted(view: View, contact: Contact) -> Contact:
    motion = contact.motion and view.reckon(contact.motion)
    return replace(contact, at=motion.at, motion=motion) if motion else contact


@dataclass
class _Piece:
    """A group or a marker, which can go any way."""

    id: str
    side: str
    at: Point
    longest_move: float

    def gains(self, goal: Point) -> float:
        """The most that the coming move could take it towards there."""
        return self.longest_move


@dataclass
class _Ship(_Piece):
    view: View
    may_change_course: bool

    @cached_property
    def places(self) -> tuple[Point, ...]:
        could_be = whereabouts(self.view, self.view.contacts[self.id], self.may_change_course)
        return could_be.places if could_be else (self.at,)

    def gains(self, goal: Point) -> float:
        (x, y), length = self.at, distance(self.at, goal)
        across, along = (goal[0] - x) / length, (goal[1] - y) / length
        return max((to_x - x) * across + (to_y - y) * along for to_x, to_y in self.places)


def _longest_move(view: View, contact: Contact) -> float:
    """A cheap bound, loose enough for rounding. One that ends in an asteroid is carried on, perhaps through others."""
    thrust = replace(stand_in(view, contact), down=list[str]()).thrust
    longest = view.field.rules.legs_a_move * (contact.velocity + 1.1 * thrust + 1) / 2
    return inf if any(near(contact.at, one.at, longest + one.radius) for one in view.field.asteroids) else longest


def _pieces(view: View, side: str) -> Iterator[_Piece]:
    moves = view.window in MOVING
    for one in view.live_contacts:
        if moves:
            # A side that is not asked makes no change at mid-turn.
            yield _Ship(one.id, one.side, one.at, _longest_move(view, one), view, one.side != side)
        else:
            yield _Piece(one.id, one.side, one.at, 0)
    for flight in view.flights.values():
        yield _Piece(flight.id, flight.side, flight.at, FIGHTER_TYPES[flight.kind].move * moves)
    for marker in view.markers.values():
        yield _Piece(marker.id, marker.side, marker.at, MISSILE_MOVE * (moves and marker.flights > 0))


def _could_be_within(own: _Piece, enemy: _Piece, limit: float) -> bool:
    gap = distance(own.at, enemy.at)
    # Working out everywhere that a ship could go is costly, and few pairs need it.
    if not within(gap - own.longest_move - enemy.longest_move, limit):
        return False
    if within(gap, limit):
        return True
    gap -= own.gains(enemy.at)
    return within(gap - enemy.longest_move, limit) and within(gap - enemy.gains(own.at), limit)


def _nearest_within(ours: Sequence[_Piece], theirs: Sequence[_Piece], limit: float) -> str | None:
    pairs = sorted(product(ours, theirs), key=lambda pair: distance(pair[0].at, pair[1].at))
    return next((enemy.id for own, enemy in pairs if _could_be_within(own, enemy, limit)), None)


def enemy_within(public: View, side: str, limit: float) -> str | None:
    """The nearest that is within that range of one of the side's pieces, or could be by the next fire phase."""
    pieces = list(_pieces(public, side))
    ours, theirs = [one for one in pieces if one.side == side], [one for one in pieces if one.side != side]
    return _nearest_within(ours, theirs, limit)


def trap_within(public: View, side: str, limit: float) -> MapMark | None:
    """The nearest of another side's that the coming move could bring within that range of one of its ships."""
    traps = {one.id: one for one in traps_for(public, side)}
    if not traps:
        return None
    ships = [one for one in _pieces(public, side) if one.side == side and isinstance(one, _Ship)]
    nearest = _nearest_within(ships, [_Piece(one.id, one.side, one.at, 0) for one in traps.values()], limit)
    return traps[nearest] if nearest else None
