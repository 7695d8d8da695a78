"""H4 and H5: damage control, and the power core."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from rules.basics.reasons import Reason
from rules.designs.system import CORE_SYSTEMS
from rules.mechanics.repairs import MOST_PARTIES, jobs, parties, staffing
from rules.orders.family import Family
from rules.orders.faults import BadRepair, expect, require
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, StandingOrder, Switch, nothing_more, of_type
from rules.orders.phrases import one_of, read_number, system_ids, terms
from rules.orders.vocabulary import PARTIES, any_of
from rules.pieces.battlefield import Battlefield
from rules.pieces.ship import Ship, Standing
from rules.views.view import View


class Repair(PlainOrder, frozen=True):
    system: str
    parties: int | None = None

    verb = "repair"
    windows = ("repair",)
    slot = None

    def distance_from(self, other: BaseOrder) -> tuple[int, ...] | None:
        return () if isinstance(other, Repair) and other.system == self.system else None

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        return None if isinstance(new, Repair) and new.system == self.system and not same_message else self

    def checked(self, context: OrderContext) -> Self:
        ship, name = context.able(self.unit), self.system
        require(name in jobs(ship), BadRepair.WRECKED if name in ship.down else BadRepair.UNDAMAGED, job=name)
        require(not ship.now.emergency_made, BadRepair.AFTER_AN_EMERGENCY, ship=ship.id)
        written = context.written(Repair, ship.id)
        require(all(other.system != name for other in written), BadRepair.TWICE, job=name)
        if not ship.design.crewed:
            return type(self)(ship.id, name)
        left = parties(ship) - sum(other.parties or 0 for other in written)
        wanted = max(1, min(MOST_PARTIES, left)) if self.parties is None else self.parties
        require(1 <= wanted <= MOST_PARTIES, BadRepair.TOO_MANY_PARTIES, most=MOST_PARTIES)
        require(wanted <= left, BadRepair.TOO_FEW_LEFT, ship=ship.id, left=left)
        return type(self)(ship.id, name, wanted)


class Dump(PlainOrder, frozen=True):
    verb = "dump"
    windows = ("repair",)

    def checked(self, context: OrderContext) -> Self:
        require("power" in context.able(self.unit).down, BadRepair.CORE_UNDAMAGED, ship=self.unit)
        return self


class AutoDump(Switch, frozen=True):
    setting = "auto_dump"
    written = "dump auto", "dump auto off"


class Emergency(StandingOrder, frozen=True):
    """H6: immediate repair."""

    crew: int
    systems: tuple[str, ...] = ()

    def words(self) -> tuple[object, ...]:
        return "emergency", self.crew or "off", *self.systems

    def not_in_play(self, field: Battlefield) -> Reason | None:
        return None if field.rules.immediate_repair else BadRepair.NO_EMERGENCIES()

    def checked(self, context: OrderContext) -> Self:
        super().checked(context)
        require(self.crew <= MOST_PARTIES, BadRepair.NO_CREW_NUMBER)
        return self

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, emergency_crew=self.crew, emergency_systems=self.systems or CORE_SYSTEMS)


RepairOrder = Repair | Dump | AutoDump | Emergency


def repair_parties(ship: Ship, orders: Iterable[BaseOrder]) -> dict[str, int]:
    """The parties on each job, with these orders."""
    return staffing(ship, {order.system: order.parties or 0 for order in of_type(orders, Repair, ship.id)})


_PARTIES = re.compile(rf"(?<!class),? (?:with |using |x ?|\()?([0-9]{{1,4}})(?: ?x)?(?: ?{any_of(PARTIES)})?\)?$")


def job_and_parties(text: str) -> tuple[str, int | None]:
    found = _PARTIES.search(text)
    return (text[: found.start()], int(found[1])) if found else (text, None)


def _repair(_: View, ship: Ship, text: str) -> Repair:
    job, number = job_and_parties(text)
    named = terms(ship.design, job)
    if text.removeprefix(job).strip().isdecimal() and len(named) == 1 and len(named[0].ids) > 1:
        # In `fire control 3`, the number says which.
        number, named = None, terms(ship.design, text)
    expect(len(named) == 1, BadRepair.NOT_ONE_SYSTEM)
    return Repair(ship.id, one_of(ship.design, named[0], jobs(ship)), number)


def _emergency(view: View, ship: Ship, text: str) -> Emergency:
    require(view.field.rules.immediate_repair, BadRepair.NO_EMERGENCIES)
    crew, _space, names = text.partition(" ")
    systems = system_ids(ship.design, names)
    expect(all(system in CORE_SYSTEMS for system in systems), BadRepair.NOT_A_CORE_SYSTEM, systems=CORE_SYSTEMS)
    return Emergency(ship.id, 0 if crew == "off" else read_number(crew, BadRepair.NO_CREW_NUMBER), systems)


def _dump(view: View, ship: Ship, text: str) -> Dump | AutoDump:
    if text.startswith("auto") or text == "off":
        return AutoDump.read(view, ship, text.removeprefix("auto").strip())
    return nothing_more(text, Dump(ship.id))


def _choices(_: View, ship: Ship) -> Iterator[RepairOrder]:
    yield from (Repair(ship.id, job) for job in jobs(ship))
    yield from (Dump(ship.id), Emergency(ship.id, 2), AutoDump(ship.id, True))


FAMILY = Family(
    RepairOrder, ship_verbs={"repair": _repair, "dump": _dump, "emergency": _emergency}, ship_choices=_choices
)
