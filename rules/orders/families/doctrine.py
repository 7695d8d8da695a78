"""What ships do unasked: auto fire, truces, following and squadrons; and `clear`, which leaves them to it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from rules.basics.errors import IllegalOrder, MalformedOrder
from rules.basics.text import fold
from rules.basics.windows import MOVING, WINDOWS
from rules.orders import naming
from rules.orders.family import Family, group_synonyms, ship_synonyms
from rules.orders.faults import BadDoctrine, expect, require
from rules.orders.idioms import meaning
from rules.orders.naming import plain_words
from rules.orders.order import (
    BaseOrder,
    OrderContext,
    PlainOrder,
    StandingOrder,
    Switch,
    of_type,
    require_no_ring,
    require_working,
)
from rules.orders.verb_words import COUNT, MU, SWITCH_OFF, SWITCH_ON, THE, counted, phrases
from rules.orders.vocabulary import ASK, PREFERENCES, RESERVED, SYSTEMS, any_of
from rules.pieces.ship import Ship, Standing
from rules.views.view import View

SUGGESTED_NAMES = ("van", "main", "rear")
_MOST_TARGETS = 8
_OFF = ("off", "none", "nobody")
_NO_PREFERENCE = ("any", "off", "none", "anything")
_BETWEEN_TARGETS = re.compile(
    r",? (?:secondary|backup)(?: target)?:? |,? (?:and |or )?then |,? (?:and|or) | ?[,>] ?|(?<=[0-9]) (?=[a-z])"
)


class AutoFire(Switch, frozen=True):
    setting = "auto_fire"
    written = "auto on", "auto off"


class Prefer(StandingOrder, frozen=True):
    targets: tuple[str, ...]

    setting = "targets"

    def words(self) -> tuple[object, ...]:
        return "target", ", ".join(self.targets) or "any"

    def checked(self, context: OrderContext) -> Self:
        for target in self.targets:
            context.require_ship(target)
        return super().checked(context)


class OpenWithin(StandingOrder, frozen=True):
    mu: int | None

    setting = "open_within"

    def words(self) -> tuple[object, ...]:
        return "open", "any" if self.mu is None else str(self.mu)


class Expend(Switch, frozen=True):
    setting = "expend"
    written = "expend on", "expend off"


class Ask(BaseOrder, frozen=True):
    """Opens the coming fire window. Its `unit` is the side that asks."""

    on: bool = True

    layout = "{words}"
    windows = MOVING
    is_echoed = True

    def words(self) -> tuple[object, ...]:
        return ("ask" if self.on else "ask off",)

    def checked(self, context: OrderContext) -> Self:
        return self


class Truce(BaseOrder, frozen=True):
    """Its `unit` is the other side."""

    on: bool

    layout = "truce {unit} {words}"
    windows = WINDOWS
    is_standing = True

    def words(self) -> tuple[object, ...]:
        return () if self.on else ("off",)

    def checked(self, context: OrderContext) -> Self:
        return self


class Clear(PlainOrder, frozen=True):
    verb = "clear"
    windows = WINDOWS

    def checked(self, context: OrderContext) -> Self:
        return self

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, sweep=False)


DoctrineOrder = AutoFire | Prefer | OpenWithin | Expend | Ask | Truce | Clear


def truces_after(truces: Iterable[str], orders: Iterable[BaseOrder]) -> list[str]:
    wanted = dict.fromkeys(truces, True) | {order.unit: order.on for order in of_type(orders, Truce)}
    return [side for side, on in wanted.items() if on]


_TRUCE = re.compile(
    r"(?:(?P<ends>end|break|cancel|no|stop) |(?:call|declare|make|keep) )?(?:an? |the )?"
    r"(?:truce(?: with)?|cease-? ?fire with|peace with)(?: (?P<side>.+?))?(?: (?P<switch>on|off))?"
)


def read_truce(view: View, text: str) -> Truce | None:
    found = _TRUCE.fullmatch(text)
    if not found:
        return None
    others = [side.name for side in view.sides if side.name != view.viewer]
    named = [side for side in others if fold(side) == found["side"]]
    if not named:
        raise MalformedOrder(BadDoctrine.NO_SUCH_SIDE(sides=others), f"truce {others[0]}" if len(others) == 1 else "")
    return Truce(named[0], not found["ends"] and found["switch"] != "off")


def read_ask(view: View, text: str) -> Ask | None:
    if text.removesuffix(" off").removesuffix(" on") not in ASK:
        return None
    expect(view.pace == "half", BadDoctrine.ALWAYS_ASKED if view.pace == "full" else BadDoctrine.NEVER_ASKED)
    return Ask(view.viewer, not text.endswith(" off"))


def _read_targets(view: View, ship: Ship, text: str) -> Prefer:
    if text in _NO_PREFERENCE:
        return Prefer(ship.id, ())
    names = [text] if naming.contact(view, text) else _BETWEEN_TARGETS.split(text)
    expect(text and len(names) <= _MOST_TARGETS, BadDoctrine.NO_TARGETS, most=_MOST_TARGETS, preferences=[*PREFERENCES])
    targets = tuple(dict.fromkeys(one for name in names for one in _preferred(view, name.removesuffix(" first"))))
    expect(len(targets) <= _MOST_TARGETS, BadDoctrine.NO_TARGETS, most=_MOST_TARGETS, preferences=[*PREFERENCES])
    return Prefer(ship.id, targets)


def _preferred(view: View, text: str) -> list[str]:
    alike = naming.of_class(view, text) if text.endswith("s") and not naming.contact(view, text) else []
    return [one.id for one in alike] or [naming.preference(text) or naming.enemy(view, text)]


_CLOSE_ENOUGH = (
    r"(?:(?:the )?(?:enemy|they|target|it|we)(?: is| are|'re|'s| gets?)? )?"
    r"(?:(?:at|within|inside|under|to|a|the|range|of|is|in) )*"
)
_RANGE = re.compile(rf"{_CLOSE_ENOUGH}(?P<mu>{COUNT}){MU}?(?: range| or less| or closer)?")
_WAITING = {
    *phrases({"hold", "hold fire", "hold your fire", "no fire", "wait"}, {"until", "till", "unless"}),
    *phrases({"do not", "don't", "dont"}, {"fire", "shoot"}, {"until", "till", "unless"}),
    *phrases({"open fire", "engage", "fire only", "only fire", "commence firing"}, {"at", "within", "inside", "when"}),
    *phrases({"engage", "fire at", "fire on", "shoot"}, {"targets", "anything", "enemies"}, {"within", "inside"}),
    *("fire within", "fire when", "engagement range"),
}
_OPENING = re.compile(rf"{any_of(_WAITING)} (.+)")


def _read_open(_: View, ship: Ship, text: str) -> OpenWithin:
    if text.removesuffix(" range") in _NO_PREFERENCE:
        return OpenWithin(ship.id, None)
    found = _RANGE.fullmatch(text)
    if not found:
        raise MalformedOrder(BadDoctrine.NO_RANGE())
    return OpenWithin(ship.id, counted(found["mu"]))


def _read_waiting(view: View, ship: Ship, text: str) -> OpenWithin | None:
    found = _OPENING.fullmatch(text)
    is_a_range = found and (_RANGE.fullmatch(found[1]) or found[1] == "any range")
    return _read_open(view, ship, found[1]) if found and is_a_range and not naming.contact(view, found[1]) else None


_SWITCHED = re.compile(rf"{any_of(SWITCH_ON | SWITCH_OFF)} (.+)|(.+) (?:on|off|up|down)")
_PASSIVE = {"screen", "ecm", "areaecm", "stealth", "weasel"}


def _refuse_a_switch(_: View, ship: Ship, text: str) -> None:
    found = _SWITCHED.fullmatch("ecm on" if text.partition(" ")[0] == "jam" else text)
    name = (found[1] or found[2]).removeprefix("the ") if found else ""
    for kind in _PASSIVE.intersection(SYSTEMS.get(name) or SYSTEMS.get(name.removesuffix("s"), ())):
        require_working(ship, kind)
        raise IllegalOrder(BadDoctrine.ALWAYS_ON(kind=kind))


def _read_clear(_: View, ship: Ship, text: str) -> Clear:
    if text:
        raise MalformedOrder(BadDoctrine.CLEARS_ALL(), f"{ship.id} clear")
    return Clear(ship.id)


class Follow(StandingOrder, frozen=True):
    leader: str

    setting = "leader"

    @property
    def takes_the_helm(self) -> bool:
        return bool(self.leader)

    def standing_after(self, ship: Ship, standing: Standing) -> Standing:
        return replace(standing, leader=self.leader, course=None if self.leader else standing.course)

    def words(self) -> tuple[object, ...]:
        return "follow", self.leader or "off"

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit)
        require(self.leader != self.unit, BadDoctrine.FOLLOWS_ITSELF)
        require_no_ring(context, self.unit, self.leader and context.able(self.leader).id)
        return self


class Enlist(StandingOrder, frozen=True):
    """A ship is in one squadron at most."""

    squadron: str

    setting = "squadron"

    def words(self) -> tuple[object, ...]:
        return "squadron", self.squadron or "off"

    def checked(self, context: OrderContext) -> Self:
        context.able(self.unit)
        # A ship that is being renamed may yet keep its name.
        names = (plain_words(context.view.names[key]) for key in context.view.ships)
        require(not self.squadron or self.squadron not in names, BadDoctrine.NAME_TAKEN, name=self.squadron)
        return self


SquadronOrder = Follow | Enlist


def _name(view: View, text: str) -> str:
    expect(re.fullmatch(r"[^\W0-9_]{2,16}[0-9]?", text), BadDoctrine.NOT_A_NAME)
    ships = (plain_words(view.names[key]) for key in view.ships)
    expect(text not in (*RESERVED, *ship_synonyms(), *group_synonyms(), *ships), BadDoctrine.NAME_TAKEN, name=text)
    return text


def forming(view: View, name: str, members: Sequence[str]) -> list[Enlist]:
    """Those ships, and no others."""
    leavers = [Enlist(unit, "") for unit in naming.squadron(view, _name(view, name)) if unit not in members]
    return [*leavers, *(Enlist(unit, name) for unit in members)]


def _choices(view: View, ship: Ship) -> Iterator[BaseOrder]:
    yield from (AutoFire(ship.id, True), Expend(ship.id, not ship.standing.expend))
    yield from (Prefer(ship.id, (target,)) for target in (*PREFERENCES, *view.contacts))
    yield from (OpenWithin(ship.id, mu) for mu in (None, 12, 24))
    yield from (Follow(ship.id, other.id) for other in view.fleet if other.id != ship.id)
    yield from (Enlist(ship.id, name) for name in SUGGESTED_NAMES)


def _read_joining(view: View, ship: Ship, text: str) -> Enlist | None:
    name = re.sub("^joins? (?:the )?", "", text)
    return Enlist(ship.id, name) if name != text and naming.squadron(view, name) else None


_STORES = {"ordnance", "missiles", "salvos", "ammo", "ammunition", "limited shots"}
_ALONE = {"unfollow", "stop following", "cancel follow", "break formation", "leave formation", "act independently"}

FAMILY = Family(
    DoctrineOrder | SquadronOrder,
    ship_verbs={
        "auto": AutoFire.read,
        "target": _read_targets,
        "open": _read_open,
        "expend": Expend.read,
        "clear": _read_clear,
        "follow": lambda view, ship, text: Follow(ship.id, "" if text in _OFF else naming.own_ship(view, text)),
        "squadron": lambda view, ship, text: Enlist(ship.id, "" if text in _OFF else _name(view, text)),
    },
    idioms=(
        _read_waiting,
        _read_joining,
        _refuse_a_switch,
        meaning(phrases({"expend", "spend"}, _STORES, {"", "freely", "on"}), lambda ship: Expend(ship, True)),
        meaning(
            phrases({"", "use", "fire", "launch"}, _STORES, {"at will", "freely", "free"}),
            lambda ship: Expend(ship, True),
        ),
        meaning(phrases({"save", "conserve", "keep"}, THE, _STORES), lambda ship: Expend(ship, False)),
        meaning(phrases({"clear", "cancel", "no", "drop"}, {"target", "targets"}), lambda ship: Prefer(ship, ())),
        meaning(_ALONE, lambda ship: Follow(ship, "")),
        meaning(phrases({"leave", "leaves"}, THE, {"squadron"}), lambda ship: Enlist(ship, "")),
    ),
    ship_choices=_choices,
)
