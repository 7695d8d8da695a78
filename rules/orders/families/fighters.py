"""F2, F3 and F5: launches and missions."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import MalformedOrder
from rules.basics.windows import FIRING, MOVING, Window
from rules.mechanics.ordnance import STRIKE_RADIUS, in_strike_range
from rules.orders import naming
from rules.orders.context import OrderContext, require
from rules.orders.families.moves import intended_manoeuvre
from rules.orders.family import Family, targets_by_range
from rules.orders.order import BaseOrder, of_type
from rules.orders.phrases import nothing_more, read_point, spell_point
from rules.orders.system_names import system_ids
from rules.orders.vocabulary import AT, EVERY_GROUP, any_of
from rules.pieces.fighter_group import FighterGroup, Mission, Task
from rules.pieces.ship import Ship
from rules.views.view import View

TASK_SLOT = "task"
"""A group's mission and an order to hold replace each other."""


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

    def checked(self, context: OrderContext) -> Self:
        view, ship = context.view, context.fighting(self.unit)
        context.require_may_launch(ship)
        ready = [
            group.bay for group in view.groups.values() if group.carrier == ship.id and group.can_launch(view.turn)
        ]
        for bay in self.bays:
            context.system(ship, bay, "bay", "womb")
            require(bay in ready, f"{bay} holds no group that is ready")
        require(ready, f"{ship.id} has no group ready to launch")
        require(
            ship.now.plot.holds_course and intended_manoeuvre(view, ship, context.others).holds_course,
            f"{ship.id} can launch only in a turn in which it neither turns nor changes velocity",
        )
        return type(self)(ship.id, self.bays or tuple(ready))


class Fly(BaseOrder, frozen=True):
    mission: Mission

    slot = TASK_SLOT

    @property
    def windows(self) -> tuple[Window, ...]:
        return (*MOVING, *FIRING) if self.mission.task == "attack" else MOVING

    def words(self) -> tuple[object, ...]:
        mission = self.mission
        target = "" if mission.task == "maintain" else mission.target
        return mission.task, spell_point(mission.at) if mission.at else target

    def checked(self, context: OrderContext) -> Self:
        view, group, mission = context.view, airborne(context, self.unit), self.mission
        if mission.task in ("attack", "maintain"):
            require(group.type.attacks_ships, "interceptors cannot attack ships")
            require(not group.torpedoes_spent, f"{group.id} must rearm before it attacks again")
        require(group.cef or mission.task == "land", f"{group.id} has no endurance left, and can only land")
        match mission.task:
            case "attack":
                contact = context.contact(mission.target)
                if view.window in FIRING:
                    require(not group.engaged, f"{group.id} is in a dogfight")
                    reaches = in_strike_range(group.at, contact.at, contact.stealth)
                    require(reaches, f"{contact.id} is not within {STRIKE_RADIUS} of {group.id}")
            case "maintain":
                require(
                    group.attacked in view.contacts, f"{group.id} has no attack from the last half-turn to maintain"
                )
                return type(self)(group.id, Mission("maintain", group.attacked or ""))
            case "intercept":
                enemy = view.flights.get(mission.target)
                require(enemy and enemy.side != group.side, f"{mission.target} is not an enemy fighter group")
            case "screen":
                require(context.ship(mission.target).visible, f"{mission.target} is cloaked")
            case "land":
                require(view.ships[group.carrier].status == "active", f"{group.id} has no carrier left")
            case "move":
                require(mission.at and view.field.holds(mission.at), "that point is off the table")
        return self


class Break(BaseOrder, frozen=True):
    windows = MOVING

    def words(self) -> tuple[object, ...]:
        return ("break",)

    def checked(self, context: OrderContext) -> Self:
        require(airborne(context, self.unit).engaged, f"{self.unit} is not in a dogfight")
        return self


FighterOrder = Launch | Fly | Break


def launching(group: FighterGroup, orders: Sequence[BaseOrder]) -> bool:
    """Whether these orders take it out of its bay."""
    written = any(group.bay in order.bays for order in of_type(orders, Launch, group.carrier))
    return written and group.fighters > 0 and not group.flying


def airborne(context: OrderContext, unit: str) -> FighterGroup:
    """A group that is in flight, or whose launch is already written."""
    group = context.view.groups[unit]
    require(group.fighters, f"{unit} is gone")
    require(group.flying or launching(group, context.others), f"{unit} is in its bay; launch it first")
    return group


def _mission_against(task: Task, view: View, group: str, text: str) -> Fly:
    if not text:
        raise MalformedOrder(f"{task} needs a target")
    name = re.sub(rf"^{any_of(AT)} ", "", text)
    if task == "screen":
        return Fly(
            group,
            Mission(
                task, view.groups[group].carrier if name in ("carrier", "the carrier") else naming.own_ship(view, name)
            ),
        )
    return Fly(group, Mission(task, naming.enemy(view, name)))


def _move_to(_: View, group: str, text: str) -> Fly:
    if not (point := read_point(text.removeprefix("to "))):
        raise MalformedOrder("a group moves to a point, such as 30,42")
    return Fly(group, Mission("move", at=point))


def _read_launch(view: View, ship: Ship, text: str) -> Launch:
    if text in ("all", "both", "everything", *EVERY_GROUP):
        return Launch(ship.id)
    bays = {key.lower(): group.bay for key, group in view.groups.items() if group.carrier == ship.id}
    return Launch(ship.id, system_ids(ship.design, re.sub(r"\w+", lambda word: bays.get(word[0], word[0]), text)))


def _missions(view: View, group: FighterGroup) -> Iterator[FighterOrder]:
    yield from (Fly(group.id, Mission("attack", key)) for key in targets_by_range(view, group.at))
    yield from (Break(group.id), Fly(group.id, Mission("maintain")))
    yield from (Fly(group.id, Mission("intercept", key)) for key in view.flights)
    yield Fly(group.id, Mission("land"))
    yield from (Fly(group.id, Mission("screen", ship.id)) for ship in view.fleet)


FAMILY: Family[FighterOrder] = Family(
    ship_verbs={"launch": _read_launch},
    group_verbs={
        "attack": partial(_mission_against, "attack"),
        "screen": partial(_mission_against, "screen"),
        "intercept": partial(_mission_against, "intercept"),
        "move": _move_to,
        "launch": lambda view, key, text: nothing_more(text, Launch(view.groups[key].carrier, (view.groups[key].bay,))),
        "maintain": lambda _, group, text: nothing_more(text, Fly(group, Mission("maintain"))),
        "land": lambda _, group, text: nothing_more(text, Fly(group, Mission("land"))),
        "break": lambda _, group, text: nothing_more(text, Break(group)),
    },
    ship_choices=lambda _, ship: [Launch(ship.id)],
    group_choices=_missions,
)
