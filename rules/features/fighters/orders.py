"""F2, F3 and F5: launches and missions."""

import re
from collections.abc import Iterator
from enum import auto
from functools import partial
from typing import Self

from msgspec.structs import replace

from rules.basics.reasons import Reason, Why
from rules.basics.windows import FIRING, MOVING, Window
from rules.mechanics.ordnance import STRIKE_RADIUS, in_strike_range
from rules.orders import naming
from rules.orders.families.doctrine import Clear
from rules.orders.families.gunnery import TASK_SLOT, Hold
from rules.orders.families.moves import intended_manoeuvre
from rules.orders.family import Family, targets_by_range
from rules.orders.faults import expect, require
from rules.orders.order import BaseOrder, OrderContext, PlainOrder, nothing_more
from rules.orders.phrases import read_point, spell_point, system_ids
from rules.orders.vocabulary import AT, EVERY_GROUP, any_of
from rules.pieces.abilities import Act
from rules.pieces.battlefield import Battlefield
from rules.pieces.fighter_group import FighterGroup, Mission, Task
from rules.pieces.ship import Ship
from rules.views.view import View


class BadSortie(Why):
    BAY_NOT_READY = auto()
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
        require(ready, BadSortie.NONE_READY, ship=ship.id)
        steady = ship.now.plot.holds_course and intended_manoeuvre(view, ship, context.others).holds_course
        require(steady, BadSortie.MANOEUVRING, ship=ship.id)
        return type(self)(ship.id, self.bays or tuple(ready))

    def take_effect(self, ship: Ship, turn: int) -> None:
        ship.now.flight_deck_used = True


class Fly(BaseOrder, frozen=True):
    mission: Mission

    slot = TASK_SLOT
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


def _mission_against(task: Task, view: View, group: str, text: str) -> Fly:
    expect(text, BadSortie.NO_TARGET, task=task)
    name = re.sub(rf"^{any_of(AT)} ", "", text)
    if task != "screen":
        return Fly(group, Mission(task, naming.enemy(view, name)))
    ward = view.groups[group].carrier if name in ("carrier", "the carrier") else naming.own_ship(view, name)
    return Fly(group, Mission(task, ward))


def _move_to(_: View, group: str, text: str) -> Fly:
    point = read_point(text.removeprefix("to "))
    expect(point, BadSortie.NO_POINT)
    return Fly(group, Mission("move", at=point))


def _read_launch(view: View, ship: Ship, text: str) -> Launch:
    if text in ("all", "both", "everything", *EVERY_GROUP):
        return Launch(ship.id)
    bays = {key.lower(): group.bay for key, group in view.groups.items() if group.carrier == ship.id}
    by_bay = re.sub(r"\w+", lambda word: bays.get(word[0], word[0]), text)
    return Launch(ship.id, system_ids(ship.design, by_bay))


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
    group_verbs={
        "attack": partial(_mission_against, "attack"),
        "screen": partial(_mission_against, "screen"),
        "intercept": partial(_mission_against, "intercept"),
        "move": _move_to,
        "launch": lambda view, key, text: nothing_more(text, Launch(view.groups[key].carrier, (view.groups[key].bay,))),
        "maintain": lambda _, group, text: nothing_more(text, Fly(group, Mission("maintain"))),
        "land": lambda _, group, text: nothing_more(text, Fly(group, Mission("land"))),
        "break": Break.read_bare,
        "hold": Hold.read_bare,
        "clear": Clear.read_bare,
    },
    group_synonyms={
        "attack": {"strike", "engage", "fire", "attacks"},
        "screen": {"protect", "escort", "guard", "cover", "defend", "screens"},
        "intercept": {"dogfight", "chase"},
        "move": {"fly", "go", "moves"},
        "land": {"return", "return to carrier", "return to base", "rtb", "recover", "dock", "go home"},
        "maintain": {"maintain attack", "keep attacking"},
        "break": {"break off", "disengage"},
        "hold": {"hold fire"},
        "clear": {"cancel"},
    },
    verbs_lacked=lambda rules: () if rules.maintains_attacks else ("maintain",),
    ship_choices=lambda _, ship: [Launch(ship.id)],
    group_choices=_missions,
)
