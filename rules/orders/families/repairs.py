"""H4 and H5: damage control, and the power core."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import MalformedOrder
from rules.basics.reasons import Reason
from rules.designs.system import CORE_SYSTEMS
from rules.mechanics.repairs import MOST_PARTIES, jobs, parties, staffing
from rules.orders.family import Family
from rules.orders.faults import BadRepair, expect, require
from rules.orders.order import (
    BaseOrder,
    OrderContext,
    PlainOrder,
    StandingOrder,
    Switch,
    nothing_more,
    of_type,
    standing_after,
)
from rules.orders.phrases import one_of, system_ids, terms
from rules.orders.verb_words import COUNT, counted, phrases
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


class RepairFirst(StandingOrder, frozen=True):
    """The jobs that parties with no order take first, after the power core."""

    systems: tuple[str, ...]

    setting = "repair_first"

    def words(self) -> tuple[object, ...]:
        return "repair priority", *(self.systems or ("off",))


RepairOrder = Repair | RepairFirst | Dump | AutoDump | Emergency


def repair_parties(ship: Ship, orders: Iterable[BaseOrder]) -> dict[str, int]:
    """The parties on each job, with these orders."""
    own = [order for order in orders if order.unit == ship.id]
    written = {order.system: order.parties or 0 for order in of_type(own, Repair)}
    return staffing(replace(ship, standing=standing_after(ship, own)), written)


_HANDS = any_of({*PARTIES, "dc", "dc teams", "dc parties", "dc party", "dc team", "repair parties", "repair teams"})
_PARTIES_LAST = re.compile(
    rf"(?<!class)[,:=]? (?:with |w/ ?|using |x ?|\(|- )?(?P<count>{COUNT})(?: ?x)?(?: ?{_HANDS})?\)?$"
    rf"|,? (?:with |using )?(?:all|every) {_HANDS}$"
)
_PARTIES_FIRST = re.compile(
    rf"(?:(?:send|assign|put|allocate|use) )?(?:(?P<count>{COUNT})(?: ?x)?(?: ?{_HANDS})?|(?:all|every) {_HANDS})"
    r":? (?:(?:to|on|onto|for|at|->) )(?:(?:repair|fix|mend|work on) )?(?P<job>.+)"
    rf"|(?:(?P<number>{COUNT}) ?|all ){_HANDS}:? (?:(?:repair|fix|mend) )?(?P<task>.+)"
)
_BETWEEN_JOBS = re.compile(rf",? (?:and then|and|then|&) |, (?!{COUNT}(?: ?{_HANDS})?(?:,|$))| ?> ?")
_PRIORITY = re.compile(r"(?:priority|priorities|prioriti[sz]e)(?: to| is| on|:| =)? (.+)|(.+) (?:first|as a priority)")
_PRIORITY_FIRST = re.compile(
    r"(?:prioriti[sz]e|priority:?) (?:(?:repairs?|repairing|fixing)(?: to| of| on|:)? (.+)|(.+) repairs?)"
)
_HULL = re.compile("(?:the |my )?(?:hull|armou?r)(?: damage| boxes)?")
_EVERYTHING = {"", "all", "everything", "all systems", "damage", "the damage", "all damage", "ship", "the ship"}
_MOST_JOBS = 24


def job_and_parties(text: str) -> tuple[str, int | None]:
    if found := _PARTIES_FIRST.fullmatch(text):
        count = found["count"] or found["number"]
        return found["job"] or found["task"], counted(count) if count else None
    found = _PARTIES_LAST.search(text)
    return (text[: found.start()], counted(found["count"]) if found["count"] else None) if found else (text, None)


def _one_repair(ship: Ship, text: str) -> Repair:
    job, number = job_and_parties(text)
    require(not _HULL.fullmatch(job), BadRepair.HULL)
    named = terms(ship.design, re.sub("(?:damaged|broken) ", "", job))
    if text.removeprefix(job).strip().isdecimal() and len(named) == 1 and len(named[0].ids) > 1:
        # In `fire control 3`, the number says which.
        number, named = None, terms(ship.design, text)
    expect(len(named) == 1, BadRepair.NOT_ONE_SYSTEM)
    return Repair(ship.id, one_of(ship.design, named[0], jobs(ship)), number)


def _repair(_: View, ship: Ship, typed: str) -> list[BaseOrder]:
    text = re.sub("^(?:to|on|for|->) ", "", typed)
    expect(text != "priority", BadRepair.NO_PRIORITY)
    if priority := _PRIORITY.fullmatch(text):
        return [_priority(ship, priority[1] or priority[2])]
    if text in _EVERYTHING:
        staffed = staffing(ship, {})
        require(staffed, BadRepair.NOTHING_DAMAGED, ship=ship.id)
        return [Repair(ship.id, job, number) for job, number in staffed.items()]
    first, *others = (_one_repair(ship, part) for part in _BETWEEN_JOBS.split(text, maxsplit=_MOST_JOBS))
    # After `and`, a system that works may be an order to use it.
    for other in others:
        require(other.system in jobs(ship), BadRepair.UNDAMAGED, job=other.system)
    return [first, *others]


def _priority(ship: Ship, text: str) -> RepairFirst:
    if text in ("off", "none", "normal", "default"):
        return RepairFirst(ship.id, ())
    parts = _BETWEEN_JOBS.split(text)
    require(not any(map(_HULL.fullmatch, parts)), BadRepair.HULL)
    named = [term for part in parts for term in terms(ship.design, part)]
    expect(named, BadRepair.NO_PRIORITY)
    return RepairFirst(ship.id, tuple(dict.fromkeys(name for term in named for name in term.ids)))


def _read_without_the_verb(view: View, ship: Ship, text: str) -> list[BaseOrder] | None:
    if priority := _PRIORITY_FIRST.fullmatch(text):
        return [_priority(ship, priority[1] or priority[2])]
    if _PARTIES_FIRST.fullmatch(text) and re.match(rf"(?:\S+ ){{0,2}}[0-9]*{_HANDS}", text):
        return _repair(view, ship, text)
    return None


_CREW = re.compile(
    rf"(?:with |using )?(?P<crew>{COUNT}|off)(?: ?{_HANDS}(?: units?)?)?(?:(?: on| for| to|:|,)? (?P<names>.+))?"
)


def _require_a_core(ship: Ship, text: str) -> None:
    """As it is read, and not as it is checked, since a record may hold such an order, which does nothing."""
    require(ship.design.crewed or text == "off", BadRepair.NO_CORE, ship=ship.id)


def _emergency(view: View, ship: Ship, text: str) -> Emergency:
    require(view.field.rules.immediate_repair, BadRepair.NO_EMERGENCIES)
    _require_a_core(ship, text)
    found = _CREW.fullmatch(text)
    if not found:
        crews = (f"{ship.id} emergency {crew + 1} {text.removeprefix('on').strip()}" for crew in range(MOST_PARTIES))
        raise MalformedOrder(BadRepair.NO_CREW_NUMBER(), *crews)
    systems = system_ids(ship.design, found["names"] or "")
    expect(all(system in CORE_SYSTEMS for system in systems), BadRepair.NOT_A_CORE_SYSTEM, systems=CORE_SYSTEMS)
    return Emergency(ship.id, 0 if found["crew"] == "off" else counted(found["crew"]), systems)


def _dump(view: View, ship: Ship, text: str) -> Dump | AutoDump:
    _require_a_core(ship, text)
    if text.startswith("auto") or text == "off":
        return AutoDump.read(view, ship, re.sub("^auto(?:matically)?", "", text).strip())
    return nothing_more(text, Dump(ship.id))


def _choices(_: View, ship: Ship) -> Iterator[RepairOrder]:
    yield from (Repair(ship.id, job) for job in jobs(ship))
    if ship.design.crewed:
        yield from (Dump(ship.id), Emergency(ship.id, 2), AutoDump(ship.id, True))


_AUTO_DUMP = {"auto dump", "auto-dump", "autodump", "auto core dump"}
_SWITCHING_DUMP = phrases(_AUTO_DUMP, {"", "on", "off"})


def _read_auto_dump(view: View, ship: Ship, text: str) -> Dump | AutoDump | None:
    return _dump(view, ship, "off" if text.endswith(" off") else "auto") if text in _SWITCHING_DUMP else None


FAMILY = Family(
    RepairOrder,
    ship_verbs={"repair": _repair, "dump": _dump, "emergency": _emergency},
    idioms=(
        _read_without_the_verb,
        _read_auto_dump,
    ),
    ship_choices=_choices,
)
