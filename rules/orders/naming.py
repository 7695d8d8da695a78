"""From what a player calls something to its id. A hidden thing gets the reply that a non-existent one would."""

import re
from collections.abc import Iterable

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.text import fold, listed
from rules.designs.design import Design
from rules.designs.system import CORE_SYSTEMS
from rules.views.view import View


def lookup(view: View, text: str, ids: Iterable[str]) -> str | None:
    """An id wins over a whole name, and a whole name over the start of one."""
    wanted = fold(text).strip(" :")
    bare = wanted[1:-1].strip() if len(wanted) > 2 and wanted[0] == wanted[-1] and wanted[0] in "\"'" else wanted
    candidates = list(ids)
    if by_id := [key for key in candidates if key.lower() == bare]:
        return by_id[0]
    names = {key: fold(view.names[key]) for key in candidates if key in view.names}
    found = [key for key, name in names.items() if name in (wanted, bare)]
    # `R1` is a track id, never the start of a ship called R12.
    if not found and bare and not (bare[0].isalpha() and bare[1:].isdecimal()):
        found = [key for key, name in names.items() if name.startswith(bare)]
    if len(found) > 1:
        raise AmbiguousOrder(f'"{bare}" could be {listed(found[:8], "or")}; use the id')
    return found[0] if found else None


def own_unit(view: View, text: str) -> str | None:
    living = [ship.id for ship in view.fleet]
    return lookup(view, text, [*view.groups, *living]) or lookup(view, text, view.ships)


def own_ship(view: View, text: str) -> str:
    if found := lookup(view, text, (ship.id for ship in view.fleet)):
        return found
    raise MalformedOrder(f'you have no ship called "{text}"')


def enemy(view: View, text: str) -> str:
    """A contact, group or marker in the side's picture."""
    if found := lookup(view, text, [*view.contacts, *view.flights, *view.markers]):
        return found
    if re.fullmatch(r"[a-z][0-9]{1,4}[a-z]", text):
        # A group that may be in flight by the time an early order is checked.
        return text.capitalize()
    if lookup(view, text, view.ships):
        raise MalformedOrder(f'"{text}" is your own ship')
    raise MalformedOrder(f'nothing in your picture is called "{text}"')


def system_id(design: Design, text: str) -> str | None:
    """`beam2`, a core system, or a kind of which the ship has just one."""
    if text in design.by_id or text in ("drive", *CORE_SYSTEMS):
        return text
    fitted = design.fitted(text)
    if len(fitted) > 1:
        raise AmbiguousOrder(f'"{text}" could be {listed([system.id for system in fitted[:8]], "or")}')
    return fitted[0].id if fitted else None


def system_ids(design: Design, text: str) -> tuple[str, ...]:
    found = []
    for word in text.replace(",", " ").split():
        if word == "and":
            continue
        if plural := word.endswith("s") and (design.fitted(word[:-1]) or design.fitted(word.removesuffix("es"))):
            found += [system.id for system in plural]
            continue
        if not (name := system_id(design, word)):
            alike = [system.id for system in design.fitted(word.rstrip("-0123456789s"))]
            raise MalformedOrder(f'it has no system "{word}"' + (f"; it has {listed(alike[:8])}" if alike else ""))
        found.append(name)
    return tuple(dict.fromkeys(found))
