"""F2, F3 and F5: launches and missions."""

import re
from collections.abc import Iterator
from enum import auto
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import AmbiguousOrder, IllegalOrder, MalformedOrder
from rules.basics.reasons import Reason, Why
from rules.basics.windows import FIRING, MOVING, Window
from rules.features.fighters import group_names, wording
from rules.mechanics.ordnance import STRIKE_RADIUS, in_strike_range
from rules.orders import collectives, naming, places
from rules.orders.families.doctrine import Clear
from rules.orders.families.gunnery import TASK_SLOT, Hold
from rules.orders.families.moves import intended_manoeuvre
from rules.orders.family import Family, targets_by_range
from rules.orders.faults import BadWords, Unable, expect, require
from rules.orders.idioms import refusing
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, nothing_more
from rules.orders.phrases import spell_point
from rules.orders.vocabulary import EVERY_SHIP
from rules.pieces.abilities import Act
from rules.pieces.battlefield import Battlefield
from rules.pieces.fighter_group import FighterGroup, Mission
from rules.pieces.ship import Ship
from rules.views.view import View

_MOST_OFFERED = 4


class BadSortie(Why):
    BAY_NOT_READY = auto()
    NO_BAYS = auto()
    NONE_READY = auto()
    MANOEUVRING = auto()
    NO_TARGET = auto()
    NO_POINT = auto()
    INTERCEPTORS = auto()
    MUST_REARM = auto()
    NO_ENDURANCE = auto()
    IN_A_DOGFIGHT = auto()
    NOT_IN_A_DOGFIGHT = auto()
    TOO_FAR = auto()
    NOTHING_TO_MAINTAIN = auto()
    NO_MAINTAINING = auto()
    NOT_AN_ENEMY_GROUP = auto()
    WARD_CLOAKED = auto()
    NO_CARRIER = auto()
    OFF_THE_TABLE = auto()
    SCREENS_SHIPS = auto()
    ONE_MISSION = auto()
    STAY_ABOARD = auto()
    NEEDS_ANOTHER = auto()
    NONE_FLYING = auto()
    ITS_OWN_CARRIER = auto()


class Launch(BaseOrder, frozen=True):
    bays: tuple[str, ...] = ()

    windows = MOVING
    slot = None
    reveals = True

    def words(self) -> tuple[object, ...]:
        return "launch", *self.bays

    def left_after(self, new: BaseOrder, same_message: bool) -> Self | None:
        if not isinstance(new, Launch):
            return self
        bays = tuple(bay for bay in self.bays if new.bays and bay not in new.bays)
        return replace(self, bays=bays) if bays else None

    def launches(self, group: FighterGroup) -> bool:
        return group.carrier == self.unit and (group.bay in self.bays or not self.bays)

    def checked(self, context: OrderContext) -> Self:
        view, ship = context.view, context.able(self.unit, Act.LAUNCH)
        ready = [one.bay for one in view.groups.values() if one.carrier == ship.id and one.can_launch(view.turn)]
        for bay in self.bays:
            context.system(ship, Act.LAUNCH, bay, *(one.kind for one in ship.design.fitted("bay")))
            require(bay in ready, BadSortie.BAY_NOT_READY, bay=bay)
        require(ready or ship.design.fitted("bay"), BadSortie.NO_BAYS, ship=ship.id)
        require(ready, BadSortie.NONE_READY, ship=ship.id)
        steady = ship.now.plot.holds_course and intended_manoeuvre(view, ship, context.others).holds_course
        require(steady, BadSortie.MANOEUVRING, ship=ship.id)
        return type(self)(ship.id, self.bays or tuple(ready))

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.now.flight_deck_used = True


class Fly(BaseOrder, frozen=True):
    mission: Mission

    slot = TASK_SLOT
    once_a_sentence = True
    opens_fire = True

    @property
    def windows(self) -> tuple[Window, ...]:
        return (*MOVING, *FIRING) if self.mission.task == "attack" else MOVING

    def words(self) -> tuple[object, ...]:
        mission = self.mission
        target = "" if mission.task == "maintain" else mission.target
        return mission.task, spell_point(mission.at) if mission.at else target

    def not_in_play(self, field: Battlefield) -> Reason | None:
        is_lacked = self.mission.task == "maintain" and not field.rules.maintains_attacks
        return BadSortie.NO_MAINTAINING() if is_lacked else None

    def instead(self, view: View) -> Iterator[BaseOrder]:
        target = self.mission.target
        if target in view.flights:
            yield Fly(self.unit, Mission("intercept", target))
        elif target in view.markers:
            yield Fly(self.unit, Mission("screen", view.groups[self.unit].carrier))
        elif self.mission.task == "intercept":
            yield Fly(self.unit, Mission("attack", target))

    def checked(self, context: OrderContext) -> Self:
        view, group, mission = context.view, context.airborne(self.unit), self.mission
        if mission.task in ("attack", "maintain"):
            require(group.type.attacks_ships, BadSortie.INTERCEPTORS)
            require(not group.torpedoes_spent, BadSortie.MUST_REARM, group=group.id)
        require(group.cef or mission.task == "land", BadSortie.NO_ENDURANCE, group=group.id)
        match mission.task:
            case "attack":
                contact = context.contact(mission.target)
                if view.window in FIRING:
                    require(not group.engaged, BadSortie.IN_A_DOGFIGHT, group=group.id)
                    reaches = in_strike_range(group.at, contact.at, contact.stealth)
                    require(reaches, BadSortie.TOO_FAR, group=group.id, target=contact.id, most=STRIKE_RADIUS)
            case "maintain":
                require(group.attacked in view.contacts, BadSortie.NOTHING_TO_MAINTAIN, group=group.id)
                return type(self)(group.id, Mission("maintain", group.attacked or ""))
            case "intercept":
                enemy = view.flights.get(mission.target)
                require(enemy and enemy.side != group.side, BadSortie.NOT_AN_ENEMY_GROUP, target=mission.target)
            case "screen":
                require(context.able(mission.target).visible, BadSortie.WARD_CLOAKED, ship=mission.target)
            case "land":
                require(view.ships[group.carrier].status == "active", BadSortie.NO_CARRIER, group=group.id)
            case "move":
                require(mission.at and view.field.holds(mission.at), BadSortie.OFF_THE_TABLE)
        return self


class Break(PlainOrder, frozen=True):
    verb = "break"
    windows = MOVING

    def checked(self, context: OrderContext) -> Self:
        require(context.airborne(self.unit).engaged, BadSortie.NOT_IN_A_DOGFIGHT, group=self.unit)
        return self


FighterOrder = Launch | Fly | Break


def _attack(view: View, group: str, text: str) -> Fly:
    """It goes home by itself when it is done, so `then return` adds nothing."""
    if not text:
        nearest = targets_by_range(view, view.groups[group].at)[:_MOST_OFFERED]
        raise MalformedOrder(BadSortie.NO_TARGET(task="attack"), *(f"{group} attack {key}" for key in nearest))
    name = wording.BEFORE_A_NAME.sub("", wording.THEN_HOME.sub("", text))
    if flight := group_names.enemy_group(view, group, name):
        return Fly(group, Mission("intercept", flight))
    return Fly(group, Mission("attack", naming.enemy(view, name, group_names.place_of(view, group))))


def _intercept(view: View, group: str, text: str) -> Fly:
    expect(text, BadSortie.NO_TARGET, task="intercept")
    name = re.sub("^(?:fighter )?group (?=[a-z][0-9])", "", wording.BEFORE_A_NAME.sub("", text))
    described = f"{name} group" if name.removeprefix("the ") in ("nearest", "closest", "enemy") else name
    return Fly(group, Mission("intercept", group_names.enemy_group(view, group, described) or naming.enemy(view, name)))


def _screen(view: View, group: str, text: str) -> Fly:
    carrier, name = view.groups[group].carrier, wording.BEFORE_A_NAME.sub("", text)
    if not text:
        raise MalformedOrder(BadSortie.NO_TARGET(task="screen"), f"{group} screen {carrier}")
    is_no_ship = name.capitalize() in view.groups or group_names.is_a_sort(name) or name in EVERY_SHIP
    if is_no_ship and not naming.lookup(view, name, view.ships):
        raise IllegalOrder(BadSortie.SCREENS_SHIPS(), f"{group} screen {carrier}")
    return Fly(group, Mission("screen", carrier if name in wording.ITS_CARRIER else naming.own_ship(view, name)))


def _move_to(view: View, group: str, text: str) -> Fly:
    where = re.sub("^(?:to|for|towards?) ", "", text)
    if point := places.read_place(view, group, where, f"{group} move"):
        return Fly(group, Mission("move", at=point))
    raise MalformedOrder(BadSortie.NO_POINT(), f"{group} attack {where}", f"{group} screen {where}")


def _land(view: View, group: str, text: str) -> Fly:
    carrier, name = view.groups[group].carrier, wording.BEFORE_A_NAME.sub("", wording.REARMING.sub("", text))
    ship = carrier if name in ("", *wording.ITS_CARRIER) else naming.lookup(view, name, view.ships)
    expect(ship, BadWords.LEFT_OVER, text=text)
    if ship != carrier:
        raise IllegalOrder(BadSortie.ITS_OWN_CARRIER(group=group, carrier=carrier), f"{group} land")
    return Fly(group, Mission("land"))


def _maintain(view: View, group: str, text: str) -> Fly:
    last = view.groups[group].attacked
    is_the_same = text and last and naming.contact(view, wording.BEFORE_A_NAME.sub("", text)) == last
    return nothing_more("" if is_the_same else text, Fly(group, Mission("maintain")))


def _engage(view: View, group: str, text: str) -> Fly:
    """A ship or a group."""
    order = _attack(view, group, text)
    return Fly(group, Mission("intercept", order.mission.target)) if order.mission.target in view.flights else order


def _read_mission(view: View, group: str, text: str) -> Fly | None:
    """Those that do not start with a verb of their own."""
    if (both := wording.TWO_MISSIONS.fullmatch(text)) and not wording.ATTACK_THEN_HOME.fullmatch(text):
        raise IllegalOrder(BadSortie.ONE_MISSION(), f"{group} {both['first']}")
    if text in wording.CALLING_OFF:
        raise AmbiguousOrder(BadSortie.NEEDS_ANOTHER(), f"{group} land", f"{group} hold position")
    if text in wording.PATROLLING:
        return _screen(view, group, "carrier")
    if text in wording.STAYING:
        require(view.groups[group].flying, Unable.GROUP_ABOARD, group=group)
        return Fly(group, Mission("move", at=view.groups[group].at))
    found = wording.IN_SHIPS_WORDS.fullmatch(text)
    readers = {"engage": _engage, "screen": _screen, "move": _move_to, "land": _land}
    return readers[wording.SHIPS_WORDS[found["verb"]]](view, group, found["rest"] or "") if found else None


def _read_launch(view: View, ship: Ship, text: str) -> list[BaseOrder]:
    """It may go on with their mission: `at B7`, `to 30,42` or `as CAP`."""
    mission = wording.MISSION.search(text)
    launch = Launch(ship.id, group_names.bays(view, ship, text[: mission.start()] if mission else text))
    if not mission:
        return [launch]
    rest = text[mission.end() :].strip()
    read = _screen if mission["patrol"] else _move_to if places.read_coordinates(rest) else _engage
    groups = (group for group in view.groups.values() if launch.launches(group) and view.can_launch(group))
    orders = [read(view, group.id, rest or "carrier") for group in groups]
    able = [one for one in orders if one.mission.task != "attack" or view.groups[one.unit].type.attacks_ships]
    return [launch, *(able or orders[:1])]


def _read_flight_deck(view: View, ship: Ship, text: str) -> list[BaseOrder] | None:
    """`deploy the bombers`, and a carrier's `recall fighters`."""
    if sending := wording.SENDING.fullmatch(text):
        first = re.split(",? and |, ", wording.MISSION.split(sending["rest"])[0])[0]
        return _read_launch(view, ship, sending["rest"]) if group_names.is_a_sort(first) else None
    recalling = wording.RECALLING.fullmatch(text)
    if not recalling or not (carried := group_names.carried(view, ship)):
        return None
    ids = collectives.run_together(view, recalling["rest"].replace(" and ", "+")) or [recalling["rest"].capitalize()]
    named = [view.groups[key] for key in ids] if view.groups.keys() >= set(ids) else []
    named = carried if recalling["rest"] in ("all", "both") else named
    groups = named or group_names.of_sort(view, ship, recalling["rest"])
    if groups is None:
        return None
    require(any(group.flying for group in groups), BadSortie.NONE_FLYING, ship=ship.id)
    return [Fly(group.id, Mission("land")) for group in groups if group.flying]


def _missions(view: View, group: FighterGroup) -> Iterator[FighterOrder | Hold]:
    yield from (Fly(group.id, Mission("attack", key)) for key in targets_by_range(view, group.at))
    yield from (Break(group.id), Fly(group.id, Mission("maintain")))
    yield from (Fly(group.id, Mission("intercept", key)) for key in view.flights)
    yield Fly(group.id, Mission("land"))
    yield from (Fly(group.id, Mission("screen", ship.id)) for ship in view.fleet)
    yield Hold(group.id)


FEATURE = Family(
    FighterOrder,
    ship_verbs={"launch": _read_launch},
    ship_synonyms={"launch": {"launches", "scramble"}},
    idioms=(_read_flight_deck, refusing(wording.KEEPING_ABOARD, BadSortie.STAY_ABOARD())),
    group_verbs={
        "attack": _attack,
        "screen": _screen,
        "intercept": _intercept,
        "move": _move_to,
        "launch": lambda view, key, text: nothing_more(text, Launch(view.groups[key].carrier, (view.groups[key].bay,))),
        "maintain": _maintain,
        "land": _land,
        "break": Break.read_bare,
        "hold": Hold.read_bare,
        "clear": Clear.read_bare,
    },
    group_idioms=(_read_mission,),
    group_synonyms=wording.SYNONYMS,
    verbs_lacked=lambda rules: () if rules.maintains_attacks else ("maintain",),
    ship_choices=lambda _, ship: [Launch(ship.id)],
    group_choices=_missions,
)
