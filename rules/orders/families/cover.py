"""O3: the friends that an ADFC stands ready to cover, and point defence as people order it."""

import re
from typing import Self

from rules.basics.errors import AmbiguousOrder, IllegalOrder
from rules.designs.catalogue import WEAPONS
from rules.designs.synonyms import EVERY_NAME
from rules.mechanics.weapons import defence_of
from rules.orders import collectives, naming
from rules.orders.families.gunnery import AutoDefend, Defend
from rules.orders.family import Family
from rules.orders.faults import BadCover, BadFire, BadTarget, expect, require
from rules.orders.order import BaseOrder, OrderContext, StandingOrder, spell
from rules.orders.phrases import ids_of, is_a_list_of_systems, leading_kinds, terms
from rules.orders.verb_words import COUNT, SWITCH_OFF, SWITCH_ON, THE, counted, phrases
from rules.orders.vocabulary import AT, any_of, by_phrase
from rules.pieces.ship import Ship
from rules.views.view import Flight, Marker, View


class Cover(StandingOrder, frozen=True):
    wards: tuple[str, ...]

    setting = "wards"

    def words(self) -> tuple[object, ...]:
        return "adfc cover", ", ".join(self.wards) or "nearest"

    def checked(self, context: OrderContext) -> Self:
        fitted = len(context.not_a_decoy(self.unit).design.fitted("adfc"))
        require(fitted, BadFire.NO_ADFC)
        require(self.unit not in self.wards, BadCover.ITSELF)
        require(len(self.wards) <= fitted, BadCover.TOO_MANY, ship=self.unit, most=fitted)
        for ward in self.wards:
            require(ward in context.view.ships, BadTarget.A_GROUP, target=ward)
            context.able(ward)
        return self


_ADFC = any_of({*EVERY_NAME["adfc"], "area defence", "area defense"})
_PDS = any_of({*EVERY_NAME["pds"], "point defences", "point defenses", "point-defence", "pdss", "flak"})
_COVERS = any_of(
    phrases({"", "to"}, {"cover", "protect", "defend", "guard", "support", "screen"})
    | {"covers", "covering", "protects"}
)
_COVERING = re.compile(
    rf"(?:(?:use|assign|put|lend|provide) )?(?:the |my )?(?:{_ADFC}[0-9]?:?(?: {_COVERS})?(?: (?:for|on|to|over))?"
    rf"|{_PDS}:? {_COVERS}(?: for)?|(?<=lend ){_PDS} to) (?P<first>.+)"
    rf"|{_COVERS} (?P<last>.+?)(?P<means> (?:with|using|by) (?:the |my )?(?:{_ADFC}|{_PDS}))?"
)


def _wards(view: View, ship: Ship, text: str) -> Cover:
    expect(text, BadCover.NO_WARD)
    if text in ("off", "none", "nobody"):
        raise IllegalOrder(BadCover.NO_SWITCH(), spell(Cover(ship.id, ())), spell(AutoDefend(ship.id, False)))
    if text in ("nearest", "the nearest", "auto", "on", "the fleet", "everyone", "anyone"):
        return Cover(ship.id, ())
    names = [text] if naming.lookup(view, text, view.ships) else re.split(",? and | ?, ?", text)
    wards = (ward for name in names for ward in collectives.named(view, name) or [naming.own_ship(view, name)])
    return Cover(ship.id, tuple(dict.fromkeys(wards)))


def _read_cover(view: View, ship: Ship, text: str) -> Cover | None:
    found = _COVERING.fullmatch(text)
    if not found:
        return None
    if found["first"] or found["means"]:
        wards = found["first"] or found["last"]
        return None if _is_a_threat(view, wards) else _wards(view, ship, wards)
    # With a carrier, that is for its groups; and `defend` has other uses.
    is_for_groups = ship.design.fitted("bay") and not text.startswith("defend")
    ward = None if is_for_groups or found["last"] in ("on", "off") else naming.lookup(view, found["last"], view.ships)
    if ward and not ship.design.fitted("adfc"):
        raise IllegalOrder(BadFire.NO_ADFC(), f"{ship.id} hold station on {ward}")
    return Cover(ship.id, (ward,)) if ward else None


_NAMES = {*EVERY_NAME["pds"], "point defences", "auto defence", "auto defense"}
_SWITCHED = by_phrase(
    {
        "on": phrases(SWITCH_ON, THE, _NAMES)
        | phrases(
            {"", "all"},
            _NAMES,
            {"on", "auto", "on auto", "automatic", "free", "at will", "fire at will", "active", "weapons free"},
        )
        | phrases({"defend"}, {"yourself", "itself", "self", "the ship", "at will", "as needed"}),
        "off": phrases(SWITCH_OFF | {"hold", "no"}, THE, _NAMES) | phrases(_NAMES, {"off", "hold", "hold fire"}),
    }
)
_SORTS = by_phrase(
    {
        "group": {"fighter", "fighters", "group", "groups", "bombers"},
        "salvo": {"salvo", "salvos", "salvoes", "salvo missiles", "sm", "sms"},
        "rocket": {"missile", "missiles"},
        "plasma": {"plasma", "bolt", "bolts", "plasma bolt", "plasma bolts"},
        "any": {"incoming", "anything", "threat", "threats", "attackers", "everything", "ordnance"},
    }
)
_DESCRIBED = re.compile(rf"(?:(?:the|any|all|those|that|incoming|enemy|attacking) )*(?P<sort>{any_of(_SORTS)})")
_AGAINST = any_of(
    {*AT, "to", *phrases({"", "to"}, {"engage", "target", "fire at", "fire on", "defend against", "shoot"})}
)
_DEFENDING = [
    re.compile(pattern)
    for pattern in (
        rf"(?:(?:defend with|defend|fire|use|allocate|assign) )?(?P<weapons>.+?):? {_AGAINST} (?P<threat>.+)",
        r"(?:defend (?:against|from|vs)|shoot down|engage) (?P<threat>.+?)(?: (?:with|using) (?P<weapons>.+))?",
        rf"(?P<weapons>{_PDS}):? (?P<threat>.+)",
    )
]
_SOME_PDS = re.compile(
    rf"(?:(?P<count>{COUNT})(?: ?x)? ?|(?:all|both|the|my|remaining|other) )*(?:{_PDS}|{_ADFC})"
    r"(?: ?x ?(?P<times>[0-9]{1,4}))?"
)
_FOR_A_FRIEND = re.compile(rf"(?:(?:{_ADFC}|{_PDS}) )?{_COVERS} (?P<friend>.+?) (?:against|from|vs) (?P<threat>.+)")
_AT_THREATS = re.compile(rf"(?:fire|shoot|attack|engage)(?: {any_of(AT)})? (?P<threat>{_DESCRIBED.pattern})")
_AS_PDS = re.compile(rf"(?:use )?(?P<weapons>.+?) (?:as|in|for) {_PDS}(?: mode)?")


def _is_a_threat(view: View, text: str) -> bool:
    is_described = _DESCRIBED.fullmatch(text) and not naming.contact(view, text)
    return bool(is_described or naming.lookup(view, text, [*view.flights, *view.markers]))


def _read_defence(view: View, ship: Ship, text: str) -> BaseOrder | None:
    if text in _SWITCHED:
        return AutoDefend(ship.id, _SWITCHED[text] == "on")
    if (lent := _FOR_A_FRIEND.fullmatch(text)) and naming.lookup(view, lent["friend"], view.ships):
        return _against(view, ship, lent["threat"], (), None, naming.own_ship(view, lent["friend"]))
    for found in filter(None, (pattern.fullmatch(text) for pattern in _DEFENDING)):
        if _is_a_threat(view, found["threat"]) and (order := _with_weapons(view, ship, found)):
            return order
    return None


def _can_defend(ship: Ship, weapons: str) -> bool:
    fitted = (system for system in ship.design.systems if system.kind in leading_kinds(weapons))
    return is_a_list_of_systems(weapons) and any(map(defence_of, fitted))


def _with_weapons(view: View, ship: Ship, found: re.Match[str]) -> BaseOrder | None:
    text, weapons = found[0], found["weapons"] or ""
    if pds := _SOME_PDS.fullmatch(weapons):
        count = pds["count"] or pds["times"]
        return _against(view, ship, found["threat"], (), counted(count) if count else None)
    says_so = text.startswith(("defend", "shoot down")) and (not weapons or leading_kinds(weapons))
    if not (says_so or _can_defend(ship, weapons)):
        return None
    order = _against(view, ship, found["threat"], ids_of(terms(ship.design, weapons)), None)
    if text.startswith("fire") and WEAPONS.keys() & set(leading_kinds(weapons)) and isinstance(order, Defend):
        # G2: to fire is to fire at a ship.
        why = BadTarget.A_GROUP if order.threat in view.flights else BadTarget.ORDNANCE
        raise IllegalOrder(why(target=order.threat), spell(order))
    return order


def _refuse_guns_as_defence(view: View, ship: Ship, text: str) -> None:
    found = _AT_THREATS.fullmatch(text)
    is_aimed = text.partition(" ")[2].startswith(AT) or (found and _SORTS[found["sort"]] == "group")
    if found and is_aimed and _SORTS[found["sort"]] != "any" and _is_a_threat(view, found["threat"]):
        raise IllegalOrder(BadCover.NOT_BY_GUNS(), f"{ship.id} defend against {found['threat']}")
    if (standing_by := _AS_PDS.fullmatch(text)) and _can_defend(ship, standing_by["weapons"]):
        raise IllegalOrder(BadCover.JOINS_IN_UNASKED(), f"{ship.id} defend {standing_by['weapons']} against threats")


def _is_of_sort(threat: Marker | Flight, sort: str) -> bool:
    if isinstance(threat, Flight):
        return sort in ("group", "any")
    return sort in (threat.kind, "any") or (sort == "rocket" and threat.kind != "plasma")


def _against(
    view: View, ship: Ship, text: str, weapons: tuple[str, ...], number: int | None, friend: str = ""
) -> BaseOrder:
    described = _DESCRIBED.fullmatch(text)
    if not described:
        return Defend(ship.id, naming.enemy(view, text), weapons, number)
    sort = _SORTS[described["sort"]]
    if sort == "any" and not weapons and number is None:
        return Cover(ship.id, (friend,)) if friend else AutoDefend(ship.id, True)
    threats = view.incoming(view.ships[friend] if friend else ship)
    orders = [Defend(ship.id, one.id, weapons, number) for one in threats if _is_of_sort(one, sort)]
    if not orders:
        standing_by = Cover(ship.id, (friend,)) if friend else AutoDefend(ship.id, True)
        raise IllegalOrder(BadCover.NO_SUCH_THREAT(ship=friend or ship.id), spell(standing_by))
    if len(orders) > 1:
        raise AmbiguousOrder(
            BadCover.WHICH_THREAT(text=text, ids=[one.threat for one in orders[:8]]), *map(spell, orders[:8])
        )
    return orders[0]


FAMILY = Family(Cover, ship_verbs={"adfc": _wards}, idioms=(_read_defence, _read_cover, _refuse_guns_as_defence))
