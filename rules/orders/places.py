"""Places as people give them: `30,42`, `16 inches dead ahead`, `6 behind Heron`, `range 18 towards 2`."""

import re
from typing import NamedTuple

from rules.basics.errors import AmbiguousOrder, MalformedOrder
from rules.basics.geometry import ARCS, Point, advance, distance, shifted, towards, turned
from rules.designs.synonyms import ARC_NAMES
from rules.orders import naming
from rules.orders.faults import BadMove, BadPlace, BadTarget, expect
from rules.orders.move_words import clock_point
from rules.orders.phrases import read_point, spell_point
from rules.orders.verb_words import MU, phrases
from rules.orders.vocabulary import COMPASS, any_of
from rules.views.view import View


class Way(NamedTuple):
    clock: int
    from_the_bow: bool
    """It is counted from a ship's heading, and not from the top of the map."""

    def on_the_map(self, heading: int) -> int:
        return turned(heading, self.clock) if self.from_the_bow else self.clock


def _abeam(*sides: str) -> set[str]:
    plain = phrases({"", "to", "to the", "abeam to"}, sides)
    return plain | phrases({"on", "off"}, {"the", "my"}, sides, {"beam", "side"})


_OFF_THE_BOW = {
    12: phrases({"", "dead", "straight", "directly", "just"}, {"ahead", "in front", "forward", "forwards"}),
    6: phrases({"", "dead", "straight", "directly", "just"}, {"astern", "behind", "aft", "back"}),
    9: _abeam("port"),
    3: _abeam("starboard", "stbd"),
}
_ARC_CENTRES = {2 * place or 12: ARC_NAMES[arc] for place, arc in enumerate(ARCS)}
_ON_THE_MAP = COMPASS | {"up": 12, "down": 6, "above": 12, "below": 6}
_EITHER = {9: _abeam("left"), 3: _abeam("right")}
_BESIDE = "beside", "alongside", "next to", "abeam", "abreast", "near", "flank", "flanking", "either side"

_WAYS: dict[str, tuple[Way, ...]] = {
    **{
        said: (Way(clock, True),)
        for clock, names in _ARC_CENTRES.items()
        for said in phrases({"", "off the", "on the", "off my", "on my"}, [name for name in names if len(name) > 2])
    },
    **{said: (Way(clock, True),) for clock, names in _OFF_THE_BOW.items() for said in names},
    **{said: (Way(at, False),) for name, at in _ON_THE_MAP.items() for said in phrases({"", "due", "to the"}, {name})},
    **{said: (Way(clock, True), Way(clock, False)) for clock, names in _EITHER.items() for said in names},
    **dict.fromkeys((*_BESIDE, "on either side"), ()),
}
"""What each may mean. None at all is for whichever side has room."""

_PLAIN_WORDS = "ahead", "astern", "to port", "to starboard", "north", "east", "south", "west"
PLAINEST = {_WAYS[said][0]: said for said in _PLAIN_WORDS}

_LENGTH = rf"(?:(?:at )?(?:range|distance|rng)(?: of)?:? ?|at )?(?P<length>[0-9]{{1,4}}(?:\.[0-9]+)?)(?P<unit>{MU})?"
_CLOCK = (
    r"(?:(?:at|on|to) )?(?P<sense>my |relative |true )?(?:(?P<word>towards?|heading|course|bearing|brg):? ?)?"
    r"(?P<clock>[0-9]{1,3})(?P<hour> ?o'? ?clock)?(?P<degrees> ?(?:°|degrees))?(?P<after> relative| true)?"
)
_WAY = rf"(?:(?P<way>{any_of(_WAYS)})|{_CLOCK})"
_ANCHOR = r"(?: (?:of |from |(?(way)|(?!)))(?P<anchor>.+?))??"
"""After a clock point, it takes `of` or `from`."""
_OFFSETS = [
    re.compile(rf"(?:{_LENGTH}(?: out| away)?,? )?{_WAY}{_ANCHOR}"),
    re.compile(rf"{_WAY}{_ANCHOR},? {_LENGTH}"),
]
_BY_SHIPS = re.compile(
    rf"{_LENGTH} (?P<along>towards?|short of|beyond|past) (?P<ship>[a-z].*)"
    r"|(?:(?:half ?way|midway) )?between (?P<one>.+) and (?P<other>.+)"
    r"|(?P<owner>.+)'s (?:current |present )?(?:position|location)"
)
_OFF_ITS = re.compile(rf"\b(?:off|on) (?P<ship>[^']{{1,40}})'s (?P<way>{any_of(_WAYS)})(?: beam| side)?$")
_LABEL = re.compile(r"^(?:the |a )?(?:aim ?point|point|position|pos|grid|coords?|coordinates|location):? ")
_AXES = re.compile(r"x ?[=:]? ?(-?[0-9.]+),? ?y ?[=:]? ?(-?[0-9.]+)|\[(-?[0-9.]+), ?(-?[0-9.]+)\]|([0-9.]+)/([0-9.]+)")


class Offset(NamedTuple):
    ways: tuple[Way, ...]
    """Several, if it could be meant in several ways."""
    length: float | None
    anchor: str
    """What it is measured from, as that was named."""
    has_unit: bool = False


def with_plain_points(text: str) -> str:
    """`x=30 y=42` and `[30,42]` as `30,42`."""
    return _AXES.sub(lambda found: ",".join(filter(None, found.groups())), text)


def read_coordinates(text: str) -> Point | None:
    return read_point(with_plain_points(_LABEL.sub("", text)))


def read_offsets(text: str) -> list[Offset]:
    """Each way to read it; a number at the end may be a length, or part of a name."""
    plain = _OFF_ITS.sub(lambda found: " of ".join(found.group("way", "ship")), _LABEL.sub("", text))
    matches = filter(None, (pattern.fullmatch(plain) for pattern in _OFFSETS))
    return [
        Offset(
            _ways(found),
            float(found["length"]) if found["length"] else None,
            found["anchor"] or "",
            bool(found["unit"]),
        )
        for found in matches
        if found["way"] or found["word"] or found["hour"]
    ]


def _ways(found: re.Match[str]) -> tuple[Way, ...]:
    if found["way"]:
        return _WAYS[found["way"]]
    clock = clock_point(found["clock"].zfill(3 if found["degrees"] else 0))
    is_odd = (found["degrees"] or len(found["clock"]) == 3) and clock == int(found["clock"])
    expect(1 <= clock <= 12 and not is_odd, BadMove.NOT_A_HEADING)
    if sense := (found["sense"] or found["after"] or "").strip():
        return (Way(clock, sense != "true"),)
    is_a_bearing = found["word"] in (None, "bearing", "brg")
    return (Way(clock, True), Way(clock, False)) if is_a_bearing else (Way(clock, False),)


def is_a_place(text: str) -> bool:
    offsets = read_offsets(text)
    return bool(read_coordinates(text) or _BY_SHIPS.fullmatch(text) or any(one.length is not None for one in offsets))


def _by_ships(view: View, unit: str, found: re.Match[str]) -> Point:
    """Each is taken where it stands now."""
    start, _ = _stands(view, unit)
    ship, _ = _stands(view, _anchor(view, found["ship"] or found["one"] or found["owner"]) or unit)
    if found["one"]:
        other, _ = _stands(view, _anchor(view, found["other"]) or unit)
        return towards(ship, other, distance(ship, other) / 2)
    gap, length = distance(start, ship), float(found["length"] or 0)
    if not gap or found["owner"]:
        return ship
    reach = {"short of": gap - length, "beyond": gap + length, "past": gap + length}.get(found["along"], length)
    return shifted(start, (ship[0] - start[0], ship[1] - start[1]), reach / gap)


def read_place(view: View, unit: str, text: str, order: str) -> Point | None:
    """None if the text is no place. `order` is what stands before it, for offering each of two meanings."""
    if point := read_coordinates(text):
        return point
    if found := _BY_SHIPS.fullmatch(text):
        x, y = _by_ships(view, unit, found)
        return round(x, 6), round(y, 6)
    legs = [next(iter(read_offsets(leg)), None) for leg in re.split(",? and |, ", text, maxsplit=1)]
    # Without its unit, `and 2 to port` is a move.
    if len(legs) == 2 and all(leg and leg.has_unit and not leg.anchor for leg in legs):
        return _reached(view, unit, list(filter(None, legs)), order)
    offset = next((one for one in read_offsets(text) if one.length is not None and one.ways), None)
    return _reached(view, _anchor(view, offset.anchor) or unit, [offset], order) if offset else None


def _anchor(view: View, name: str) -> str | None:
    if name in ("", "me", "us", "it", "here", "the ship"):
        return None
    if found := naming.lookup(view, name, [*view.contacts, *view.groups, *(ship.id for ship in view.fleet)]):
        return found
    raise MalformedOrder(BadTarget.UNKNOWN(name=name))


def _stands(view: View, key: str) -> tuple[Point, int | None]:
    """A group in flight faces no way."""
    if group := view.groups.get(key):
        return (group.at, None) if group.flying else _stands(view, group.carrier)
    piece = view.ships.get(key) or view.contacts[key]
    return piece.at, piece.heading


def _reached(view: View, start: str, legs: list[Offset], order: str) -> Point:
    at, heading = _stands(view, start)
    ends = [at]
    for leg in legs:
        ways = {way.on_the_map(heading or 12) for way in leg.ways if heading or not way.from_the_bow}
        expect(ways, BadPlace.FACES_NO_WAY, unit=start)
        ends = [advance(end, way, leg.length or 0) for end in ends for way in sorted(ways)]
    points = [(round(x, 6), round(y, 6)) for x, y in ends]
    if len(points) > 1:
        raise AmbiguousOrder(BadPlace.BOW_OR_MAP(), *(f"{order} {spell_point(point)}" for point in points[:2]))
    return points[0]
