"""Run on: a side is not asked again until spectators can see a reason. Only the public view starts or ends a run."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal, Self

import msgspec

from rules.advice.forecast import forecast
from rules.advice.nearness import coasting, enemy_within, trap_within
from rules.basics.windows import FIRING, MOVING, Moment, Pace
from rules.orders.families.doctrine import Ask
from rules.orders.families.gunnery import Hold
from rules.orders.order import of_type
from rules.orders.sheet import Sheet
from rules.views.awaited_sides import awaited, known_guns_bear
from rules.views.facts import Appeared, Arrived, Attack, Defended, MarkKind
from rules.views.listing import Fact
from rules.views.map_marks import has_a_shot_in_flight
from rules.views.view import PUBLIC, View

CONTACT_RANGE = 36
CLOSE_RANGE = 12
MOST_TURNS = 3


class Interruption(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why a run ended."""

    cause: Literal["asked", "shot", "launch", "appeared", "vanished", "circle", "near", "trap", "turns"]
    unit: str = ""
    """The contact, group or marker that came near, launched, appeared or vanished."""
    trap: MarkKind | None = None


class Run(msgspec.Struct, frozen=True):
    """A side's request, and what could be seen when it was made."""

    since: Moment
    pace: Pace
    limit: int | None
    """It ends when an enemy could be this near by the next fire phase. A range that one had reached is no news."""
    contacts: tuple[str, ...]
    """The other sides'."""
    holders: tuple[str, ...]

    @classmethod
    def begin(cls, public: View, side: str, pace: Pace) -> Self:
        assert public.viewer == PUBLIC
        views = _until_next_asked(public, pace)
        ranges = (CONTACT_RANGE, CLOSE_RANGE)
        limit = next((mu for mu in ranges if not any(enemy_within(view, side, mu) for view in views)), None)
        return cls(public.moment, pace, limit, _contacts_of_others(public, side), _holders(public))

    @property
    def last_turn(self) -> int:
        return self.since.turn + MOST_TURNS - 1


def interruption(run: Run, public: View, side: str, facts: Sequence[Fact]) -> Interruption | None:
    """To be asked as each window opens, with the public facts of the one before."""
    assert public.viewer == PUBLIC
    return next(_interruptions(run, public, side, facts), None)


def worthwhile_run(public: View, side: str, pace: Pace) -> Run | None:
    """None unless it spares the side a prompt that Ready would not, if every contact holds its course."""
    if public.window == "deploy" or public.result or _shots_are_likely(public):
        return None
    run = Run.begin(public, side, pace)
    if not run.limit and (public.flights or public.markers):
        # Their orders are secret, and they could strike at once.
        return None
    for later in coasting(public):
        if _shots_are_likely(later) or interruption(run, later, side, ()):
            return None
        if side in awaited(later, {side: pace}):
            return run
    return None


def expects_to_fight(view: View, sheet: Sheet) -> bool:
    """The viewer is about to fire, holds its fire, or has asked to be consulted. Only the offer may heed this."""
    orders = [order for written in sheet.values() for order in written]
    asks = view.pace != "turn" and any(order.on for order in of_type(orders, Ask))
    return asks or bool(of_type(orders, Hold) or (view.window != "repair" and forecast(view, sheet).blows))


def has_fighting(facts: Sequence[Fact]) -> bool:
    return any(fact.is_fighting or isinstance(fact, Attack | Defended) for fact in facts)


def _shots_are_likely(public: View) -> bool:
    return public.window in FIRING and (known_guns_bear(public) or any(one.engaged for one in public.flights.values()))


def _interruptions(run: Run, public: View, side: str, facts: Sequence[Fact]) -> Iterator[Interruption]:
    """The most telling first. A side knows of its own launches, and of its own ships that vanish."""
    if side in public.asking and side in awaited(public, {side: run.pace}):
        yield Interruption("asked")
    if has_fighting(facts) or has_a_shot_in_flight(public):
        yield Interruption("shot")
    others = _contacts_of_others(public, side)
    launchers = (origin.ship for fact in facts for origin in fact.origins({}).values())
    yield from (Interruption("launch", ship) for ship in launchers if ship in others)
    yield from (Interruption("appeared", key) for key in others if key not in run.contacts)
    # Any that appear as the side's last orders are carried out are its own doing.
    appearing = Arrived if _follows_at_once(run, public) else Arrived | Appeared
    yield from (Interruption("appeared", fact.ship) for fact in facts if isinstance(fact, appearing))
    yield from (Interruption("vanished", key) for key in run.contacts if key not in others)
    if _holders(public) != run.holders:
        yield Interruption("circle")
    for view in _until_next_asked(public, run.pace) if public.window in MOVING else []:
        if run.limit and (enemy := enemy_within(view, side, run.limit)):
            yield Interruption("near", enemy)
        if trap := trap_within(view, side, CLOSE_RANGE):
            yield Interruption("trap", trap=trap.kind)
    if public.turn > run.last_turn:
        yield Interruption("turns")


def _follows_at_once(run: Run, public: View) -> bool:
    windows = public.field.rules.windows
    return public.turn == run.since.turn and windows.index(public.window) == windows.index(run.since.window) + 1


def _until_next_asked(public: View, pace: Pace) -> list[View]:
    """A side that is asked once in a turn must look to the end of it."""
    views = [public]
    if pace == "turn":
        rest_of_turn = takewhile(lambda later: later.turn == public.turn, coasting(public))
        views += [later for later in rest_of_turn if later.window in MOVING]
    return views


def _contacts_of_others(public: View, side: str) -> tuple[str, ...]:
    return tuple(key for key, contact in public.contacts.items() if contact.side != side)


def _holders(public: View) -> tuple[str, ...]:
    """For each circle, the one side that seems to be in it, if there is one."""
    circles = (one.objective for one in public.objectives if one.objective.kind == "hold")
    inside = ({one.side for one in public.live_contacts if circle.encloses(one.at)} for circle in circles)
    return tuple(min(sides) if len(sides) == 1 else "" for sides in inside)
