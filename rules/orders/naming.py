"""From what a player calls something to its id. A hidden thing gets the reply that a non-existent one would."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.geometry import Point, distance, near
from rules.basics.text import fold
from rules.mechanics.ship_class import ship_class
from rules.orders.faults import BadTarget, expect
from rules.orders.vocabulary import PREFERENCES, PRONOUNS, THE_ENEMY, any_of, by_phrase
from rules.views.view import Contact, View

_EMPHASIS = str.maketrans("", "", "*_~|")
_SHORTEST_NAME = 3
_PREFERENCES = by_phrase(PREFERENCES)
_DESCRIBED = re.compile(
    r"(?:(?:the|that|my|his|their|your) )?"
    rf"(?:(?P<which>{any_of(_PREFERENCES)})(?: one| {any_of(THE_ENEMY)})?(?: in arc| in range)?|{any_of(THE_ENEMY)})"
)
_SPLIT_ID = re.compile(r"(?<=^[a-z])[- ](?=[0-9]+[a-z]?$)")
_OF_A_SIDE = re.compile(r"(?:the )?(?P<side>.+?)(?:'s)?(?: ship| one)?")


def plain_words(text: str) -> str:
    return " ".join(fold(text).translate(_EMPHASIS).split())


def is_firm(name: str) -> bool:
    """Whether it is enough of a name to be taken for one where nothing else shows that a name is meant."""
    return len(name) >= _SHORTEST_NAME or not name.isalpha()


def lookup(view: View, text: str, ids: Iterable[str]) -> str | None:
    """An id wins over a whole name, that over the start of one, and that over a later word of one."""
    candidates = list(ids)
    if not candidates:
        return None
    wanted = _comparable(text).strip(" :")
    is_quoted = len(wanted) > 2 and wanted[0] == wanted[-1] and wanted[0] in "\"'"
    bare = wanted[1:-1].strip() if is_quoted else wanted
    if by_id := [key for key in candidates if key.lower() == bare]:
        return by_id[0]
    words, known = bare.removeprefix("the "), view.names
    # Any name that could be meant holds these words, unless an id is written beside it.
    names = {key: _comparable(known[key]) for key in candidates if key in known and words in _comparable(known[key])}
    found = [key for key, name in names.items() if name in (wanted, bare)] or _by_id_and_name(view, bare, candidates)
    # `R1` is a track id, never the start of a ship called R12.
    if names and not found and bare and not (bare[0].isalpha() and bare[1:].isdecimal()):
        found = [key for key, name in names.items() if name.startswith(bare)]
        found = found or [key for key, name in names.items() if not words.isdecimal() and f" {words} " in f" {name} "]
    if len(found) > 1:
        raise AmbiguousOrder(BadTarget.AMBIGUOUS(name=bare, ids=found[:8]))
    return found[0] if found else None


@lru_cache(maxsize=1024)
def _comparable(name: str) -> str:
    return plain_words(name).replace(" #", " ")


_ID_AND_NAME = re.compile(
    r"[(\[]?(?P<before>[a-z][0-9]+)[)\]]? (?P<name>.+)|(?P<named>.+?) ?[ (\[](?P<after>[a-z][0-9]+)[)\]]?"
)


def _by_id_and_name(view: View, text: str, ids: list[str]) -> list[str]:
    """`R14 Petrel`, or `Petrel (R14)`. The two must agree."""
    both = _ID_AND_NAME.fullmatch(text)
    if not both:
        return []
    key, words = (both["before"] or both["after"]).upper(), (both["name"] or both["named"]).strip('()[]" ')
    return [key] if key in ids and key in view.names and f" {words} " in f" {_comparable(view.names[key])} " else []


def contact(view: View, text: str) -> str | None:
    return lookup(view, text, view.contacts)


def squadron(view: View, name: str) -> list[str]:
    return [ship.id for ship in view.fleet if name and ship.standing.squadron == name]


def own_unit(view: View, text: str) -> str | None:
    living = [ship.id for ship in view.fleet]
    others = (key for key, ship in view.ships.items() if ship.status != "active")
    return lookup(view, text, [*view.groups, *living]) or lookup(view, text, others)


def own_ship(view: View, text: str) -> str:
    """A squadron stands for its first ship."""
    expect(text, BadTarget.NO_OWN_SHIP)
    if found := next(iter(squadron(view, text)), None) or lookup(view, text, (ship.id for ship in view.fleet)):
        return found
    raise MalformedOrder(BadTarget.NO_SUCH_SHIP(name=text))


def enemies(view: View) -> list[Contact]:
    return [contact for contact in view.live_contacts if contact.side not in view.truces]


def preference(text: str) -> str | None:
    """`nearest`, for `the closest enemy`."""
    found = _DESCRIBED.fullmatch(text)
    return _PREFERENCES.get(found["which"]) if found else None


def only_enemy_named(view: View, text: str) -> str:
    """The contact that a pronoun after this text would mean, if there is just one."""
    words = set(text.split())
    names = {key: {key.lower(), *_comparable(view.names.get(key, "")).split()[-1:]} for key in view.contacts}
    named = [key for key, said in names.items() if said & words]
    return named[0] if len(named) == 1 else ""


def of_class(view: View, text: str) -> list[Contact]:
    """The enemies that the side takes for `the carrier` or `cruisers`."""
    wanted = re.sub(r"^(?:(?:the|their|his|enemy|that) )*|s$", "", text)
    classes = ((one, ship_class(one.known.design) if one.known else one.size) for one in enemies(view))
    return [one for one, name in classes if name and f" {name}".endswith(f" {wanted}")]


def _described(view: View, text: str, seen_from: Point | None) -> str | None:
    """`him`, `the enemy`, `the blue ship` or `the nearest`, if it fits only one. None if it is none of these."""
    side = _OF_A_SIDE.fullmatch(text)
    meant = [one for one in view.live_contacts if side and fold(one.side) == side["side"]]
    meant = meant or of_class(view, text)
    if not (meant or text in PRONOUNS or _DESCRIBED.fullmatch(text)):
        return None
    meant = meant or enemies(view)
    expect(meant, BadTarget.NO_ENEMY)
    if preference(text) == "nearest":
        places = [seen_from] if seen_from else [ship.at for ship in view.own_fleet]
        least = [(at, min(distance(at, one.at) for one in meant)) for at in places]
        meant = [one for one in meant if any(near(at, one.at, length) for at, length in least)] or meant
    if len(meant) > 1:
        raise AmbiguousOrder(BadTarget.WHICH_ENEMY(name=text, ids=[one.id for one in meant[:8]]))
    return meant[0].id


def enemy(view: View, text: str, seen_from: Point | None = None) -> str:
    """A contact, group or marker in the side's picture."""
    expect(text, BadTarget.MISSING)
    # `her` is not the start of Heron.
    is_a_pronoun = text in PRONOUNS and text not in (_comparable(view.names.get(key, "")) for key in view.contacts)
    pieces = () if is_a_pronoun else (*view.contacts, *view.flights, *view.markers)
    found = lookup(view, text, pieces) or lookup(view, _SPLIT_ID.sub("", text), pieces)
    if found := found or _described(view, text, seen_from):
        return found
    if re.fullmatch(r"[a-z][0-9]{1,4}[a-z]", text):
        # A group that may be in flight by the time an early order is checked.
        return text.capitalize()
    first, _, extra = text.partition(" ")
    expect(not extra or not contact(view, first.rstrip(",")), BadTarget.LEFT_OVER, text=extra)
    raise MalformedOrder((BadTarget.OWN_SHIP if lookup(view, text, view.ships) else BadTarget.UNKNOWN)(name=text))
