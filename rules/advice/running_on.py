"""Run on: a side is not asked again until spectators can see a reason. Only the public view is read."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple, Self

import msgspec

from rules.advice.whereabouts import whereabouts
from rules.basics.geometry import Point, distance, near
from rules.basics.windows import MOVING, Moment, Pace
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.views.facts import Arrived, Attack, Defended
from rules.views.listing import Fact
from rules.views.view import PUBLIC, Contact, View

CONTACT_RANGE = 36
MOST_TURNS = 3


class Interruption(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why a run ended."""

    cause: Literal["shot", "launch", "appeared", "vanished", "circle", "near", "turns"]
    unit: str = ""
    """The contact, group or marker that came near, launched, appeared or vanished."""


class Run(msgspec.Struct, frozen=True):
    """A side's request, and what could be seen when it was made."""

    since: Moment
    pace: Pace
    is_close: bool
    """An enemy was near already, so that is no news, and the run lasts only to the end of the turn."""
    contacts: tuple[str, ...]
    """The other sides'."""
    holders: tuple[str, ...]

    @classmethod
    def begin(cls, public: View, side: str, pace: Pace) -> Self:
        assert public.viewer == PUBLIC
        is_close = bool(_enemy_near(public, side))
        return cls(public.moment, pace, is_close, _contacts_of_others(public, side), _holders(public))

    @property
    def last_turn(self) -> int:
        return self.since.turn + (0 if self.is_close else MOST_TURNS - 1)


def interruption(run: Run, public: View, side: str, facts: Sequence[Fact]) -> Interruption | None:
    """To be asked after every step, with its public facts."""
    assert public.viewer == PUBLIC
    return next(_interruptions(run, public, side, facts), None)


def would_skip(public: View, side: str, pace: Pace) -> bool:
    """Whether running on is likely to spare the side a prompt that Ready would not."""
    assert public.viewer == PUBLIC
    if public.window == "deploy" or public.result:
        return False
    return not _enemy_near(public, side)


def _interruptions(run: Run, public: View, side: str, facts: Sequence[Fact]) -> Iterator[Interruption]:
    """The most telling first."""
    if any(fact.is_fighting or isinstance(fact, Attack | Defended) for fact in facts):
        yield Interruption("shot")
    others = _contacts_of_others(public, side)
    launchers = (origin.ship for fact in facts for origin in fact.origins({}).values())
    yield from (Interruption("launch", ship) for ship in launchers if ship in others)
    yield from (Interruption("appeared", key) for key in others if key not in run.contacts)
    yield from (Interruption("appeared", fact.ship) for fact in facts if isinstance(fact, Arrived))
    yield from (Interruption("vanished", key) for key in run.contacts if key not in others)
    if _holders(public) != run.holders:
        yield Interruption("circle")
    if public.window in MOVING and not run.is_close and (enemy := _enemy_near(public, side)):
        yield Interruption("near", enemy)
    if public.turn > run.last_turn:
        yield Interruption("turns")


def _contacts_of_others(public: View, side: str) -> tuple[str, ...]:
    return tuple(key for key, contact in public.contacts.items() if contact.side != side)


def _holders(public: View) -> tuple[str, ...]:
    """For each circle, the one side that seems to be in it, if there is one."""
    circles = (one.objective for one in public.objectives if one.objective.kind == "hold")
    inside = ({one.side for one in public.live_contacts if circle.encloses(one.at)} for circle in circles)
    return tuple(min(sides) if len(sides) == 1 else "" for sides in inside)


class _Reach(NamedTuple):
    """A circle that holds everywhere that a piece could be at the next fire phase."""

    id: str
    side: str
    middle: Point
    radius: float


def _reach_of(public: View, contact: Contact) -> _Reach:
    middle, could_be = public.reckoned(contact), whereabouts(public, contact)
    radius = max(distance(middle, place) for place in could_be.places) if could_be else 0
    return _Reach(contact.id, contact.side, middle, radius)


def _reaches(public: View) -> Iterator[_Reach]:
    yield from (_reach_of(public, contact) for contact in public.live_contacts)
    for flight in public.flights.values():
        yield _Reach(
            flight.id, flight.side, flight.at, FIGHTER_TYPES[flight.kind].move / public.field.rules.moves_a_turn
        )
    yield from (_Reach(marker.id, marker.side, marker.at, 0) for marker in public.markers.values())


def _enemy_near(public: View, side: str) -> str | None:
    reaches = list(_reaches(public))
    ours, theirs = [one for one in reaches if one.side == side], [one for one in reaches if one.side != side]
    close = (
        far.id
        for far, own in product(theirs, ours)
        if near(own.middle, far.middle, CONTACT_RANGE + own.radius + far.radius)
    )
    return next(close, None)
