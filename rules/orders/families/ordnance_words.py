"""Reads a launch of salvos, missiles, plasma or decoys: which launchers, how many shots, and where."""

import re
from collections.abc import Sequence
from functools import partial

from rules.basics.errors import AmbiguousOrder, IllegalOrder
from rules.mechanics.ordnance import LAUNCHERS, OrdnanceKind, load_for
from rules.orders import naming, places
from rules.orders.families import ordnance
from rules.orders.families.moves import read_manoeuvre, read_move
from rules.orders.families.ordnance import LaunchOrdnance, ReleaseDecoy, aim_point
from rules.orders.family import Family
from rules.orders.faults import BadLaunch, BadMove, BadPlace, expect, require
from rules.orders.order import BaseOrder, spell
from rules.orders.phrases import (
    POINT,
    Term,
    exactly,
    leading_kinds,
    read_target_and_system,
    read_weapons_and_aim,
    terms,
)
from rules.orders.verb_words import RELEASE
from rules.orders.vocabulary import AT, any_of
from rules.pieces.motion import STEADY
from rules.pieces.ship import Ship
from rules.views.view import View

_TIMES = re.compile(r"(?:^|,? )\(?(?:[x×] ?([0-9]{1,4})|([0-9]{1,4}) ?(?:[x×]|times)(?=\)?$)|twice)\)?(?= |$)")
_AIMING = {"aimed at", "targeted at", "targeting", "target", "for", "after"}
_AIMED = re.compile(rf"(?:^|,? )(?:{any_of(_AIMING)}|to(?= [(0-9]))[ :]")
_AT = re.compile(rf"^{any_of(AT)} ?")
_REST_OF_A_NAME = re.compile(r"(?:missiles?|launchers?|racks?)\b")
_EXTENDED = re.compile(r"\b(?:er|extended[- ]range) (?=s)")
_BETWEEN_AIMS = re.compile(r",? (?:and|&) (?:(?:one|1|another) at |at )?")
_BARE_NUMBER = re.compile(rf"([0-9]{{1,3}}) ({any_of(AT)} .+)")
_MOST_CUTS = 16


def _read(kind: OrdnanceKind, view: View, ship: Ship, typed: str) -> list[BaseOrder]:
    require(typed or _fitted(ship, kind), BadLaunch.NONE_FITTED, ship=ship.id, kind=kind)
    if kind == "missile" and leading_kinds(typed) and not _fitted(ship, kind) and _fitted(ship, "salvo"):
        as_salvos = re.sub(r"(?:mt |heavy )?missile", "salvo", typed)
        raise IllegalOrder(BadLaunch.NONE_FITTED(ship=ship.id, kind=kind), f"{ship.id} salvo {as_salvos}")
    text, times = _without_its_count(typed) if not naming.contact(view, _AT.sub("", typed)) else (typed, None)
    if kind == "salvo" and _REST_OF_A_NAME.match(text):
        text = f"salvo {text}"
    # One salvo is several missiles.
    text = re.sub("^salvo missiles", "salvo missile", text)
    from_a_magazine = kind == "salvo" and _EXTENDED.search(text) and not any(one.variant for one in ship.ready("smr"))
    named, aims = _launchers_and_aims(kind, view, ship, _EXTENDED.sub("", text) if from_a_magazine else text)
    launchers = [name for term in named for name in _launchers(kind, ship, term)] if times is None else []
    says_how_many = len(launchers) > 1 and all(term.number for term in named)
    if times is not None or (len(aims) > 1 and not says_how_many):
        launchers = _so_many(kind, ship, named, len(aims) if times is None else times)
    launchers = launchers or [""]
    expect(len(aims) in (1, len(launchers)), BadLaunch.AIMS_AND_SHOTS, aims=len(aims), shots=len(launchers))
    orders = [_aimed(kind, view, ship, name, aims[place % len(aims)]) for place, name in enumerate(launchers)]
    if from_a_magazine:
        _require_extended_range(view, ship, orders[0])
    return [*orders]


def _fitted(ship: Ship, kind: OrdnanceKind) -> tuple[str, ...]:
    return tuple(system.id for system in ship.design.systems if system.kind in LAUNCHERS[kind])


def _without_its_count(text: str) -> tuple[str, int | None]:
    """`x2` and `twice` are taken out."""
    text = places.with_plain_points(text)
    found = _TIMES.search(text)
    if not found:
        return text, None
    return (text[: found.start()] + text[found.end() :]).strip(), int(found[1] or found[2] or 2)


def _in_plain_prepositions(text: str) -> str:
    """`from sml1 targeting B1` becomes `sml1 at B1`."""
    text = re.sub(r"(?:^| )(?:each|away)(?= at )", "", text)
    aimed, at = _AIMED.search(text), re.search(rf"(?:^| ){any_of(AT)} ", text)
    if aimed and not (at and at.start() < aimed.start()):
        text = f"{text[: aimed.start()]} at {_AT.sub('', text[aimed.end() :].strip())}"
    before, found, after = text.rpartition("from ")
    return (f"{before}with {after}" if found and leading_kinds(after) else text).strip().removeprefix("with ")


def _launchers_and_aims(kind: OrdnanceKind, view: View, ship: Ship, typed: str) -> tuple[list[Term], list[str]]:
    text = typed if naming.contact(view, _AT.sub("", typed)) else _in_plain_prepositions(typed)
    if len(_fitted(ship, kind)) == 1:
        text = re.sub(f"^1 (?={any_of(AT)} )", "", text)
    if (bare := _BARE_NUMBER.fullmatch(text)) and not places.read_offsets(text):
        number, aim = bare.groups()
        which = (f"{ship.id} {kind} {name} {aim}" for name in _fitted(ship, kind) if name.endswith(number))
        raise AmbiguousOrder(BadLaunch.WHICH_OR_HOW_MANY(number=number), *which, f"{ship.id} {kind} {aim} x{number}")
    for cut in [0, *(gap.end() for gap in re.finditer(":? ", text))][:_MOST_CUTS]:
        head, aim = text[:cut].rstrip(": "), _AT.sub("", text[cut:])
        names_launchers = not head or (leading_kinds(head) and set(AT).isdisjoint(head.split()))
        if names_launchers and places.is_a_place(aim) and not naming.contact(view, aim) and " with " not in aim:
            return terms(ship.design, head), [aim]
    named, aim = read_weapons_and_aim(view, ship, text)
    aims = _BETWEEN_AIMS.split(aim)
    is_a_list = len(aims) > 1 and all(re.fullmatch(POINT, one) or naming.contact(view, one) for one in aims)
    return named, aims if is_a_list and not naming.contact(view, aim) else [aim]


def _aimed(kind: OrdnanceKind, view: View, ship: Ship, launcher: str, aim: str) -> LaunchOrdnance:
    before = f"{ship.id} {kind} {launcher} at"
    point = places.read_coordinates(aim)
    if point := point or (None if naming.contact(view, aim) else places.read_place(view, ship.id, aim, before)):
        return LaunchOrdnance(ship.id, kind, launcher, at=point)
    is_a_way = any(one.ways for one in places.read_offsets(aim)) and not naming.contact(view, aim)
    expect(not is_a_way, BadPlace.HOW_FAR)
    target, system = read_target_and_system(view, aim, ship.at)
    return LaunchOrdnance(ship.id, kind, launcher, target=target, system=system)


def _launchers(kind: OrdnanceKind, ship: Ship, term: Term) -> Sequence[str]:
    """An empty name leaves the choice to the check, which takes the first that is free and bears."""
    expect(set(term.kinds) <= set(LAUNCHERS[kind]), BadLaunch.MIXED, kind=kind, text=term.text)
    if term.number is None:
        return [name for name in term.ids if ship.usable(ship.design.by_id[name])] or term.ids[:1]
    every = _fitted(ship, kind)
    return [""] * term.number if term.ids == every and len(every) > 1 else exactly(term)


def _so_many(kind: OrdnanceKind, ship: Ship, named: Sequence[Term], times: int) -> list[str]:
    for term in named:
        expect(set(term.kinds) <= set(LAUNCHERS[kind]), BadLaunch.MIXED, kind=kind, text=term.text)
    every = _fitted(ship, kind)
    require(every, BadLaunch.NONE_FITTED, ship=ship.id, kind=kind)
    meant = tuple(dict.fromkeys(name for term in named for name in term.ids)) or every
    require(1 <= times <= len(meant), BadLaunch.TOO_MANY, ship=ship.id, kind=kind, most=len(meant))
    ready_first = sorted(meant, key=lambda name: not ship.usable(ship.design.by_id[name]))
    return [""] * times if meant == every else ready_first[:times]


def _require_extended_range(view: View, ship: Ship, order: LaunchOrdnance) -> None:
    if not (order.at or order.target in view.contacts):
        return
    drawn = (load_for(ship, launcher, aim_point(view, order)) for launcher in ship.ready("sml"))
    if any(load and not load.variant for load in drawn):
        raise IllegalOrder(BadLaunch.NO_CHOICE_OF_LOAD(), spell(order))


_DECOYS = re.compile(
    rf"(?:{any_of(RELEASE)} (?=\S)|(?=decoy[0-9]))"
    r"(?P<decoys>(?:(?:an?|the|all|both|[0-9]{1,3}) )*decoy(?:s|[0-9]{1,3}| [0-9](?=$| [ps][0-9]))?)"
    r"(?: drone)?(?::? (?P<move>.+))?"
)


def _read_decoys(view: View, ship: Ship, text: str) -> list[BaseOrder] | None:
    found = _DECOYS.fullmatch(text)
    if not found:
        return None
    (term,) = terms(ship.design, found["decoys"])
    stowed = tuple(name for name in term.ids if ship.usable(ship.design.by_id[name]))
    decoys = exactly(term._replace(ids=stowed) if len(stowed) >= (term.number or 1) else term)
    move = read_move(view, ship, found["move"]) if found["move"] and not view.field.is_vector else None
    expect(not move or (move.start, move.end) == (None, None), BadMove.MISSING)
    manoeuvre = move.manoeuvre if move else read_manoeuvre(found["move"]) if found["move"] else STEADY
    return [ReleaseDecoy(ship.id, decoy, manoeuvre) for decoy in decoys]


def _read_decoy(ship: Ship, decoy: str, text: str) -> ReleaseDecoy:
    return ReleaseDecoy(ship.id, decoy, read_manoeuvre(text) if text else STEADY)


_TO_A_MARKER = re.compile(
    r"(?:(?:re-?target|redirect|steer) )?(?:(?:the )?(?:missile|salvo|bolt) )?([a-z][0-9]+)\b(.*)"
)


def refuse_if_for_a_marker(view: View, text: str) -> None:
    """O1, O5: ordnance takes no orders. The nearest thing is another launch."""
    found = _TO_A_MARKER.fullmatch(text)
    marker = view.markers.get(found[1].upper()) if found else None
    if not found or not marker or marker.side != view.viewer:
        return
    targets = filter(None, (naming.contact(view, word) for word in found[2].split()[-1:]))
    firers = [ship for ship in view.own_fleet if ship.ready(*LAUNCHERS[marker.kind])][:1]
    afresh = (spell(LaunchOrdnance(ship.id, marker.kind, target=target)) for target in targets for ship in firers)
    if marker.kind == "missile":
        raise IllegalOrder(BadLaunch.MISSILE_IN_FLIGHT(marker=marker.id), *afresh)
    raise IllegalOrder(BadLaunch.ALREADY_PLACED(marker=marker.id), *afresh)


FAMILY = Family(
    ReleaseDecoy | LaunchOrdnance,
    ship_verbs={kind: partial(_read, kind) for kind in LAUNCHERS},
    system_verbs={"decoy": _read_decoy},
    idioms=(_read_decoys,),
    ship_choices=ordnance.choices,
)
