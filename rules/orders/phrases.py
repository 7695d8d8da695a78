"""The parts that several families of orders are made of: numbers, points, switches, systems and targets."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.geometry import Point
from rules.basics.reasons import Why
from rules.designs.catalogue import CATALOGUE
from rules.designs.design import Design
from rules.designs.notation import type_name, write_system
from rules.designs.system import ALTERNATE_CORE, CORE_SYSTEMS
from rules.orders import naming
from rules.orders.family import parts_of
from rules.orders.faults import BadSystem, BadTarget, expect
from rules.orders.vocabulary import AT, EVERY_WEAPON, FORMS, NUMBERS, SYSTEMS, any_of
from rules.pieces.ship import Ship
from rules.views.view import View

_NUMBER = r"-?[0-9]{1,6}(?:\.[0-9]+)?"
POINT = rf"\(? ?(?P<x>{_NUMBER}) ?[, ] ?(?P<y>{_NUMBER}) ?\)?"
_WEAPONS_FIRST = re.compile(rf'(?:(?P<weapons>[^"]*?) (?:(?:to )?fires? )?)??{any_of(AT)}(?: |$)(?P<aim>.*)')
_AIM_FIRST = re.compile(rf"(?:{any_of(AT)} )?(?P<aim>(?:(?! {any_of(AT)} ).)+?) (?:with|using) (?P<weapons>.+)")
_EVERY_WEAPON = re.compile(any_of(EVERY_WEAPON))
_KIND = "|".join(map(re.escape, sorted(SYSTEMS, key=len, reverse=True)))
_CLASS_FIRST = re.compile(rf"\b(?:class|cl|c|type)[- ]?([0-9]{{1,2}})(?:'?s)?\b(?: ({_KIND})(?:e?s)?\b(?![0-9-]))?")
_CLASS_LAST = re.compile(rf"\b({_KIND})(?:e?s)? class[- ]?([0-9]{{1,2}})\b(?! (?:{_KIND}))")
_COUNT_IN_WORDS = re.compile(rf"\b({'|'.join(NUMBERS[1:])}) (?:of (?:the |my )?)?(?={_KIND}|class)")
_NUMBERED = re.compile(
    rf"\b(?P<kind>{_KIND})(?:s(?= ))?(?P<link> ?)(?P<numbers>[0-9]{{1,2}}(?:(?:,? and |, ?| ?& ?|-)[0-9]{{1,2}})+)"
    rf"(?![0-9.]| ?x| (?:{_KIND}|class))"
)
_SYSTEM_OF = re.compile(rf"(.+?)('s |,? (?:targeting|aiming (?:at|for)) (?:the |its )?)((?:{_KIND})(?:e?s|[0-9]*))")
_TERM = re.compile(
    rf"(?:(?P<every>all|both|every) (?:of )?(?:the |my )?|(?P<count>[0-9]{{1,3}})(?: ?x ?| ))?"
    rf"(?P<kind>{_KIND})(?P<plural>e?s)?(?:(?P<link>-| #?|#|)(?P<number>[0-9]{{1,3}})s?)?(?![a-z0-9])"
    r"|(?:and|with|using|the|my|its|a|an|only)\b|[ ,&+]"
)


class Term(NamedTuple):
    """One phrase of the list, and the systems that fit it."""

    text: str
    kinds: tuple[str, ...]
    ids: tuple[str, ...]
    number: int | None
    """How many of them are meant; None for all that can."""


def leading(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Matches, end to end from the start of the text."""
    position = 0
    while part := pattern.match(text, position):
        yield part
        position = part.end()


def split_into(pattern: re.Pattern[str], text: str) -> list[re.Match[str]] | None:
    """The matches that make up the whole text, if they do."""
    parts = list(leading(pattern, text))
    return parts if "".join(part[0] for part in parts) == text else None


def matched_point(found: re.Match[str]) -> Point:
    return round(float(found["x"]), 6), round(float(found["y"]), 6)


def read_point(text: str) -> Point | None:
    found = re.fullmatch(POINT, text)
    return matched_point(found) if found else None


def read_number(text: str, lacking: Why) -> int:
    expect(re.fullmatch(r"[0-9]{1,4}", text), lacking)
    return int(text)


def read_weapons_and_aim(view: View, ship: Ship, text: str) -> tuple[list[Term], str]:
    """Splits `beam1 beam2 at B1`, `B1 with the torpedo` or `beam1 B1`."""
    weapons, aim = "", text
    if not naming.contact(view, text):
        if split := _AIM_FIRST.fullmatch(text) or _WEAPONS_FIRST.fullmatch(text):
            weapons, aim = split["weapons"] or "", split["aim"] or ""
        elif leading_kinds(text):
            weapons, _, aim = text.rpartition(": " if ": " in text else " ")
            aim = aim if weapons else ""
    expect(aim, BadTarget.MISSING)
    return [] if weapons in EVERY_WEAPON else terms(ship.design, weapons), aim


def read_target_and_system(view: View, text: str, seen_from: Point | None = None) -> tuple[str, str | None]:
    name, marked, system = text.rpartition(" system ")
    if not marked and (loose := _SYSTEM_OF.fullmatch(text)):
        name, marked, system = loose.groups()
    if not marked or naming.contact(view, text):
        return naming.enemy(view, text, seen_from), None
    target = naming.enemy(view, name, seen_from)
    known = view.contacts[target].known if target in view.contacts else None
    if not known or not leading_kinds(system):
        return target, system
    # Of several alike, any that still works will do.
    named = terms(known.design, system)[0]
    working = [name for name in named.ids if name not in known.down]
    return target, one_of(known.design, named, working)


def spell_point(at: Point) -> str:
    return ",".join(f"{value + 0.0:.6f}".rstrip("0").rstrip(".") for value in at)


def _one_by_one(found: re.Match[str]) -> str:
    """`pds 1, 2 and 4`, or `pds1-3`."""
    numbers = re.sub(r"([0-9]+)-([0-9]+)", _numbers_between, found["numbers"])
    return " ".join(f"{found['kind']}{found['link']}{number}" for number in re.findall("[0-9]+", numbers))


def _numbers_between(ends: re.Match[str]) -> str:
    return " ".join(map(str, range(int(ends[1]), int(ends[2]) + 1))) or "0"


def _with_dashed_classes(text: str) -> str:
    text = _NUMBERED.sub(_one_by_one, _COUNT_IN_WORDS.sub(lambda found: f"{NUMBERS.index(found[1])} ", text))
    text = _CLASS_LAST.sub(r"\1-\2", text)
    return _CLASS_FIRST.sub(lambda found: f"{found[2] or 'gun'}-{found[1]}", text)


@lru_cache(maxsize=256)
def leading_kinds(text: str) -> tuple[str, ...]:
    """Of the system that the text starts with, if it starts with one."""
    parts = leading(_TERM, _with_dashed_classes(text))
    return next((SYSTEMS[part["kind"]] for part in parts if part["kind"]), ())


def starts_with_weapons(text: str) -> bool:
    """Or with any other system."""
    return bool(_EVERY_WEAPON.match(text) or leading_kinds(text))


def is_a_list_of_systems(text: str) -> bool:
    return bool(split_into(_TERM, _with_dashed_classes(text)))


def terms(design: Design, text: str) -> list[Term]:
    """Reads a list of systems: by id (`beam3`), by class (`beam-3`, `class 3`) or by kind (`beams`)."""
    text = _with_dashed_classes(text)
    parts = list(leading(_TERM, text))
    read = [_term(design, part) for part in parts if part["kind"]]
    unread = text[parts[-1].end() :] if parts else text
    if unread:
        raise MalformedOrder(BadSystem.UNKNOWN(text=unread.split()[0]))
    return read


def _term(design: Design, found: re.Match[str]) -> Term:
    text, kinds = found[0], SYSTEMS[found["kind"]]
    if kinds[0] in ("drive", *CORE_SYSTEMS):
        expect(design.rules.alternate_core or kinds[0] not in ALTERNATE_CORE, BadSystem.NOT_FITTED, text=text, alike=())
        return Term(text, kinds, kinds, 1)
    if parts := parts_of(design).get(kinds[0]):
        named = tuple(name for name in parts if len(parts) == 1 or name.endswith(found["number"] or ""))
        expect(named, BadSystem.NOT_FITTED, text=text, alike=parts)
        return Term(text, kinds, named, 1)
    fitted = [system for system in design.systems if system.kind in kinds]
    if form := FORMS.get(found["kind"]):
        fitted = [system for system in fitted if (system.kind, system.variant) == form]
    ids = tuple(system.id for system in fitted)
    several = bool(found["every"] or found["plural"] or text.endswith("ies"))
    if number := int(found["number"] or 0):
        has_classes = CATALOGUE[kinds[0]].classes and found["link"] in ("-", " ")
        by_class = tuple(system.id for system in fitted if has_classes and system.size == number)
        by_place = () if has_classes and found["link"] == "-" else ids[number - 1 : number]
        if by_class and by_place and by_class != by_place:
            raise AmbiguousOrder(BadSystem.PLACE_OR_CLASS(text=text, system=by_place[0], kind=kinds[0], size=number))
        ids, several = by_class or by_place, bool(by_class)
    if not ids or (found["number"] and not number):
        alike = [f"{system.id} ({type_name(system)})" if system.size else system.id for system in fitted[:8]]
        raise MalformedOrder(BadSystem.NOT_FITTED(text=text, alike=alike))
    if not found["count"]:
        return Term(text, kinds, ids, None if several else 1)
    expect(0 < int(found["count"]) <= len(ids), BadSystem.TOO_MANY, text=text, most=len(ids))
    return Term(text, kinds, ids, int(found["count"]))


def exactly(term: Term) -> tuple[str, ...]:
    """Raises if it could mean some of them or others."""
    if term.number not in (None, len(term.ids)):
        raise AmbiguousOrder(BadSystem.AMBIGUOUS(text=term.text, ids=term.ids[:8]))
    return term.ids


def with_some_named(design: Design, text: str, counted: str, free: Sequence[str]) -> str | None:
    """With ids in place of a phrase such as `1 beam-2`, if it makes no difference which of the `free` are meant."""
    found = _TERM.fullmatch(counted)
    if not (found and found["count"]):
        return None
    number, fitting = int(found["count"]), _term(design, found).ids
    ids = [name for name in free if name in fitting]
    are_alike = len({write_system(design.by_id[name]) for name in ids}) == 1
    if len(ids) < number or (len(ids) > number and not are_alike):
        return None
    named, changes = re.subn(rf"\b{re.escape(counted)}", " ".join(ids[:number]), _with_dashed_classes(text), count=1)
    return named if changes else None


def ids_of(named: Iterable[Term]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for term in named for name in exactly(term)))


def system_ids(design: Design, text: str) -> tuple[str, ...]:
    return ids_of(terms(design, text))


def one_of(design: Design, term: Term, wanted: Collection[str]) -> str:
    """The one that is meant, going by which of them are `wanted`. Of several that are just alike, the first."""
    ids = [name for name in term.ids if name in wanted] or list(term.ids)
    if len(ids) > 1 and len({write_system(design.by_id[name]) for name in ids if name in design.by_id}) > 1:
        raise AmbiguousOrder(BadSystem.AMBIGUOUS(text=term.text, ids=ids[:8]))
    return ids[0]
