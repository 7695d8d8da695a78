"""Names for several of a side's units at once: `Larks`, `the destroyers`, `Ark's bombers`, `R27ab`."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from rules.basics.errors import AmbiguousOrder
from rules.designs import synonyms
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.mechanics.sensors import LARGEST, SIZES
from rules.mechanics.ship_class import ship_class
from rules.orders import naming
from rules.orders.faults import BadTarget
from rules.orders.vocabulary import EVERY_SHIP, any_of, by_phrase
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.ship import Ship
from rules.views.view import View

_MOST_WORDS = 10
_CLASS_NOUNS = {name.split()[-1] for name in (*SIZES, LARGEST, "carrier", "freighter")}
_ALL_OF = re.compile(r"^(?:(?:all|both) (?:of )?)?(?:(?:the|my|our|its) )?(?:remaining )?")
_PLURAL = re.compile(r"(?P<stem>.+?)(?:[- ]class(?: ships)?|s)")
_NUMBERED = re.compile(r" (?:[0-9]+|[ivx]+)$")
_LETTERS = re.compile(r"(?P<carrier>[a-z][0-9]+)(?P<letters>[a-z](?:(?: ?[-+/&,] ?| and |)[a-z]){1,25})")
_JOINED_IDS = re.compile(r"[a-z][0-9]+[a-z]?(?: ?[+/&] ?[a-z][0-9]+[a-z]?)+")

_TYPES = by_phrase({kind: (kind, *synonyms.VARIANT_NAMES.get(kind, ())) for kind in FIGHTER_TYPES})
_TYPES |= {"torp": "torpedo", "long-range": "longrange", "multi-role": "standard"}
_GROUPS = rf"(?:{any_of(name + ending for name in (*synonyms.GROUP_NAMES, 'drone') for ending in ('', 's'))}|craft)"
_SORT = re.compile(rf"(?:(?P<sort>{any_of((*_TYPES, 'strike'))})(?: |$))?(?P<noun>{_GROUPS})?(?: {_GROUPS})?")
_LETTERED = re.compile(r"(?:fighter )?(?:group|flight) ([a-z]|[0-9]{1,2})")
_OWNER_LAST = re.compile(r"(?P<sort>.+) (?:from|of|off) (?P<owner>.+)")


def named(view: View, text: str) -> tuple[str, ...] | None:
    """Those that the text describes: empty if it is a sort of fighter that the side lacks. A unit's own name wins."""
    if text.count(" ") >= _MOST_WORDS:
        return None
    bare = _ALL_OF.sub("", text)
    found = _ships(view, bare) or _the_only(view, text) or _groups(view, bare)
    return None if found is None or _is_a_name(view, bare) else found


def _is_a_name(view: View, text: str) -> bool:
    return bool(naming.squadron(view, text) or naming.lookup(view, text, view.ships))


def _ships(view: View, text: str) -> tuple[str, ...]:
    found = _PLURAL.fullmatch(text)
    if not found:
        return ()
    stem = found["stem"]
    singulars = {stem, stem.removesuffix("e"), re.sub("ie$", "y", stem)}
    # What a ship is called comes before what it is.
    for describe in (_names, _classes):
        if ships := tuple(ship.id for ship in view.own_fleet if singulars & describe(view, ship)):
            # In `Petrel class 2 at B1`, the class is a weapon's.
            return ships if len(ships) > 1 or text.endswith("s") else ()
    return ()


def _the_only(view: View, text: str) -> tuple[str, ...]:
    """`the carrier`, if the side has just one."""
    kind = re.sub("^(?:the|my|our) ", "", text)
    fleet = view.own_fleet if kind.rpartition(" ")[2] in _CLASS_NOUNS else []
    ships = tuple(ship.id for ship in fleet if kind in _classes(view, ship))
    return ships if len(ships) == 1 else ()


def _endings(name: str) -> set[str]:
    words = name.split()
    return {" ".join(words[start:]) for start in range(len(words))}


def _names(view: View, ship: Ship) -> set[str]:
    names = (_NUMBERED.sub("", naming.plain_words(name)) for name in (view.names[ship.id], ship.name))
    return {ending for name in names for ending in _endings(name)}


def _classes(_: View, ship: Ship) -> set[str]:
    return {"decoy"} if ship.decoy else _endings(ship_class(ship.design))


def of_sort(groups: Iterable[FighterGroup], text: str) -> list[FighterGroup] | None:
    """Those meant by `fighters`, `torpedo bombers` or `strike groups`. None if the text is no sort of fighter."""
    if lettered := _LETTERED.fullmatch(text):
        return [one for one in groups if lettered[1] in (one.id[-1], one.bay.removeprefix("bay"))]
    found = _SORT.fullmatch(_ALL_OF.sub("", text))
    if not found or not (found["noun"] or (found["sort"] or "").startswith("interceptor")):
        return None
    living = [group for group in groups if group.fighters]
    if found["sort"] in _TYPES:
        return [group for group in living if group.kind == _TYPES[found["sort"]]]
    if found["sort"]:
        return [group for group in living if group.type.attacks_ships]
    if found["noun"].startswith("bomber"):
        return [group for group in living if group.type.ship_bonus or group.type.torpedoes]
    # Those that were grown come from no bay.
    return [group for group in living if not (found["noun"].startswith("drone") and group.bay.startswith("bay"))]


def _groups(view: View, text: str) -> tuple[str, ...] | None:
    # A squadron or a wing may as well be of ships.
    if text.removesuffix("s") in ("squadron", "wing", "flight", "group"):
        return None
    own = [group for key, group in view.groups.items() if view.commands(key)]
    cuts = [("", text), *((text[: gap.start()], text[gap.end() :]) for gap in re.finditer("'s |' | ", text))]
    if last := _OWNER_LAST.fullmatch(text):
        cuts.append((last["owner"], last["sort"]))
    for owner, sort in cuts:
        is_an_order = text == f"{owner} attack fighters"
        if (found := of_sort(own, sort)) is not None and not is_an_order and (carriers := _owners(view, owner)):
            ids = tuple(group.id for group in found if group.carrier in carriers)
            if len(ids) > 1 and _LETTERED.fullmatch(sort):
                raise AmbiguousOrder(BadTarget.AMBIGUOUS(name=text, ids=ids[:8]))
            return ids
    return None


def _owners(view: View, text: str) -> tuple[str, ...]:
    if not text or text in EVERY_SHIP:
        return tuple(view.ships)
    return _ships(view, text) or tuple(filter(None, [naming.lookup(view, text, view.ships)]))


def run_together(view: View, text: str) -> tuple[str, ...] | None:
    """`R27ab`, `R27a-c` or `R27a + R27b`, if every one of them is the side's."""
    if _JOINED_IDS.fullmatch(text):
        ids = re.findall(r"\w+", text)
    elif found := _LETTERS.fullmatch(text):
        letters = re.sub(r"([a-z]) ?- ?([a-z])", _letters_between, found["letters"].replace(" and ", ""))
        ids = [found["carrier"] + letter for letter in re.findall("[a-z]", letters)]
    else:
        return None
    units = tuple(key.capitalize() for key in ids)
    are_own = all(unit in view.groups or unit in view.ships for unit in units)
    return units if are_own and len(set(units)) == len(units) > 1 else None


def _letters_between(ends: re.Match[str]) -> str:
    return ascii_lowercase[ascii_lowercase.index(ends[1]) : ascii_lowercase.index(ends[2]) + 1] or ends[1] * 2
