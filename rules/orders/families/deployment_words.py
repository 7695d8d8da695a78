"""Reads where a ship starts, with or without `deploy`, and how its pulsers are set."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.basics.errors import AmbiguousOrder, IllegalOrder, MalformedOrder
from rules.mechanics.sensors import MAX_CLOAK
from rules.orders import naming, places
from rules.orders.families import deployment
from rules.orders.families.deployment import SHAPES, Deploy, DeploymentOrder, Relative, Tune
from rules.orders.family import Family
from rules.orders.faults import BadDeployment, BadMove, BadWindow, expect
from rules.orders.move_words import clock_point
from rules.orders.order import BaseOrder
from rules.orders.phrases import POINT, ids_of, leading, matched_point, terms
from rules.orders.verb_words import COUNT, MOTION, RELEASE, counted, matched_ship, phrases
from rules.orders.vocabulary import COMPASS, EVERY_SHIP, HEADING, SPEED, any_of, by_phrase
from rules.pieces.ship import Ship
from rules.views.view import View

_SHAPES = by_phrase(
    {
        "line": {"line", "line abreast", "row"},
        "column": {"column", "line astern", "line ahead", "file", "single file"},
        "wedge": {"wedge", "vee", "arrowhead", "chevron"},
        "block": {"block", "box", "square"},
        "spread": {"spread", "spread out", "dispersed"},
    }
)
_FACING = COMPASS | {"up": 12, "down": 6, "left": 9, "right": 3, "n": 12, "e": 3, "s": 6, "w": 9}
_DIAGONALS = {
    said: (first, first + 1)
    for one, other, first in (("north", "east", 1), ("south", "east", 4), ("south", "west", 7), ("north", "west", 10))
    for said in (one[0] + other[0], *(f"{one}{link}{other}" for link in ("", " ", "-")))
}
"""Each lies between two clock points."""
_SPOTS = {
    **dict.fromkeys(("centre", "center", "middle"), (0, 0)),
    **{
        f"{row}{link}{column}": (across, up)
        for row, up in (("top", 1), ("bottom", -1))
        for column, across in (("left", -1), ("right", 1))
        for link in " -"
    },
    "top": (0, 1),
    "bottom": (0, -1),
}
"""Of the zone: which way from its centre."""
_IS = r" ?(?:[:=]|of|to|is)? ?"
_HEADING = any_of((*HEADING, "head", "headed", "hd", "crs", "bearing", "pointing", "direction", "dir", "f", "c"))
_SPEED = any_of((*SPEED, "moving", "moving at", "vl"))
_FILLERS = {"at", "in", "a", "the", "and", "on", "with", "initial", "starting", "position", "pos"}
_PART = re.compile(
    rf"{_HEADING}{_IS}(?:(?P<clock>[0-9]{{1,4}})(?![0-9]|\.[0-9])(?: ?o'? ?clock|(?P<degrees> ?(?:°|degrees)))?"
    rf"|(?P<diagonal>{any_of(_DIAGONALS)})|(?P<compass>(?<![a-z]){any_of(_FACING)}(?![0-9]))"
    r"|(?P<enemy>(?:towards? )?(?:the )?enemy))"
    rf"|{_SPEED}{_IS}(?P<velocity>{COUNT})(?!\.[0-9])"
    rf"|(?P<still>{any_of({'at rest', 'stationary', 'stopped'})})"
    rf"|(?P<fastest>{any_of(phrases({'full', 'top', 'max', 'maximum'}, SPEED[:2]))})"
    rf"|(?:cloaked|cloak|under cloak)(?![a-z])(?:(?: for)? ?(?P<turns>{COUNT})(?: turns?)?|(?P<no_turns>))"
    rf"|(?P<shape>{any_of(_SHAPES)})(?: formation)?"
    rf"|(?P<spot>{any_of(_SPOTS)})(?: (?:corner|edge|side))?(?: of (?:the|my) zone)?(?! of)"
    rf"|(?P<hour>[0-9]{{1,2}}) ?o'? ?clock(?! of| from| relative| true)"
    rf"|{POINT}|{any_of(_FILLERS)}:?|[ ,@/()]"
)
_STARTS = re.compile(r"^(?:start(?:s|ing)?|begins?|enters?|goes):? ")
_LIKEWISE = re.compile(rf",? (?:(?:on|at|with) )?(?:the )?(?:same|matching) {MOTION}(?: and {MOTION})?$")
"""It goes without saying, of a ship that is placed beside another."""
_LONGEST = 200


def _leading_parts(text: str) -> tuple[list[re.Match[str]], str]:
    parts = list(leading(_PART, text))
    return [part for part in parts if part.lastgroup], text[parts[-1].end() if parts else 0 :]


def _relative(view: View, text: str) -> tuple[Relative, list[re.Match[str]]] | None:
    """A place beside another ship, and the parts on either side of it."""
    starts = [0, *(gap.end() for gap in re.finditer(" ", text))]
    ends = [*(gap.start() for gap in re.finditer(",? ", text)), len(text)]
    before = {start: _leading_parts(text[:start]) for start in starts}
    after = {end: _leading_parts(text[end:]) for end in ends}
    unknown = None
    for start in (start for start in starts if not before[start][1]):
        for end in (end for end in ends if end > start and not after[end][1]):
            for offset in (one for one in places.read_offsets(text[start:end]) if one.anchor):
                try:
                    relative = Relative(naming.own_ship(view, offset.anchor), offset.ways, offset.length)
                    return relative, [*before[start][0], *after[end][0]]
                except MalformedOrder as error:
                    unknown = unknown or error
    if unknown:
        raise unknown
    return None


def _given(view: View, ship: Ship, part: re.Match[str]) -> tuple[str, object]:
    if part["x"] or part["spot"]:
        return "at", matched_point(part) if part["x"] else deployment.spot(view, _SPOTS[part["spot"]])
    if part["hour"]:
        return "heading", int(part["hour"])
    if part["clock"]:
        point = clock_point(part["clock"].zfill(3 if part["degrees"] else 0))
        expect(not part["degrees"] or point != int(part["clock"]), BadMove.NOT_A_HEADING)
        return "heading", point
    if part["diagonal"]:
        either = (part.string.replace(part[0], f"heading {point}") for point in _DIAGONALS[part["diagonal"]])
        raise AmbiguousOrder(BadMove.NOT_A_HEADING(), *(f"{ship.id} deploy {text}" for text in either))
    if part["compass"] or part["enemy"]:
        return "heading", _FACING.get(part["compass"]) or deployment.towards_the_enemy(view)
    if part["velocity"] or part["still"] or part["fastest"]:
        return "velocity", ship.max_start if part["fastest"] else counted(part["velocity"] or "0")
    if part["shape"]:
        return "shape", _SHAPES[part["shape"]]
    if not part["turns"]:
        lengths = (part.string.replace(part[0], f"cloaked {turns + 1}") for turns in range(MAX_CLOAK))
        raise AmbiguousOrder(BadDeployment.CLOAKED_HOW_LONG(), *(f"{ship.id} deploy {text}" for text in lengths))
    return "cloaked", counted(part["turns"])


def _from_parts(view: View, ship: Ship, parts: Sequence[re.Match[str]]) -> Deploy:
    given = dict.fromkeys(_given(view, ship, part) for part in parts)
    if len({name for name, _ in given}) < len(given):
        raise AmbiguousOrder(BadDeployment.UNREADABLE())
    return replace(Deploy(ship.id), **dict(iter(given)))


def _read(view: View, ship: Ship, typed: str) -> Deploy:
    text = places.with_plain_points(typed)
    parts, unread = _leading_parts(text)
    if not unread:
        order = _from_parts(view, ship, parts)
        expect(order.at or not order.shape, BadDeployment.SHAPE_WITHOUT_PLACE)
        return order
    found = _relative(view, _LIKEWISE.sub("", text)) if len(text) <= _LONGEST else None
    if not found:
        expect(view.window == "deploy", BadWindow.DEPLOYED)
        raise MalformedOrder(BadDeployment.STRANGE_WORDS(text=unread))
    order = _from_parts(view, ship, found[1])
    expect(not order.at, BadDeployment.UNREADABLE)
    return replace(order, relative=found[0])


def _read_without_the_verb(view: View, ship: Ship, text: str) -> Deploy | None:
    """Whatever it does not mention stays as it was written."""
    if view.window != "deploy" and "," not in text:
        return None
    said = _STARTS.sub("", text)
    parts, unread = _leading_parts(places.with_plain_points(said))
    has_a_point = any(part["x"] for part in parts)
    if view.window != "deploy":
        if has_a_point and not unread and any(part["clock"] for part in parts):
            raise IllegalOrder(BadWindow.DEPLOYED())
        return None
    if leader := matched_ship(said):
        return Deploy(ship.id, relative=Relative(naming.own_ship(view, leader), alongside=False), amends=True)
    is_relative = any(offset.anchor and not offset.anchor[0].isdecimal() for offset in places.read_offsets(said))
    if not (parts or is_relative):
        return None
    try:
        return replace(_read(view, ship, said), amends=True)
    except MalformedOrder:
        if has_a_point or is_relative or not unread:
            raise
        return None


_DECOY = re.compile(
    rf"(?:{any_of({*RELEASE, 'place', 'put'})} )?"
    r"(?P<decoy>(?:an? |the )?decoy(?:[0-9]{1,3}| [0-9](?= at))?):? (?P<rest>.+)"
)


def _read_decoy(view: View, ship: Ship, text: str) -> Deploy | None:
    found = _DECOY.fullmatch(text)
    if not found or not (found["rest"].startswith("deploy") or view.window == "deploy"):
        return None
    (decoy,) = ids_of(terms(ship.design, found["decoy"]))
    return replace(_read(view, ship, found["rest"].removeprefix("deploy").strip()), decoy=decoy)


_SETTINGS = {"l": "l", "long": "l", "m": "m", "medium": "m", "c": "c", "close": "c", "short": "c"}
_TUNING = re.compile(
    r"(?:(?:set|configure|tune) )?(?P<pulsers>(?:(?:all|both|the|my) )*pulser(?:s| ?[0-9]{1,3})?)"
    rf"(?: to| for| on| as|:| =| at(?=.* range))? (?P<setting>{any_of(_SETTINGS)})(?:[- ]range)?(?: mode)?"
)


def _read_settings(_: View, ship: Ship, text: str) -> list[BaseOrder] | None:
    found = _TUNING.fullmatch(text)
    if not found:
        return None
    return [Tune(ship.id, name, _SETTINGS[found["setting"]]) for name in ids_of(terms(ship.design, found["pulsers"]))]


def _refuse_setting(_: Ship, __: str, ___: str) -> None:
    raise MalformedOrder(BadDeployment.NO_SUCH_SETTING())


_FORMATION = re.compile(
    r"formation:?(?: (?P<shape>[a-z]{2,}))??(?: (?:at )?" rf"{POINT}| (?P<axis>[xy]) (?P<value>-?[0-9]{{1,6}}))?"
)
_FORMING = re.compile(
    rf"(?P<all>{any_of(EVERY_SHIP)}:? )?"
    r"(?:(?:deploy|form|form up|set up|start) )?(?:the fleet |all ships )?"
    rf"(?:formation:? )?(?:in |as )?(?:an? )?(?P<rest>{any_of(_SHAPES)}.*)"
)


def forms_the_fleet(text: str) -> bool:
    """`all in a wedge at 20,30` is one formation, and not an order for each ship."""
    found = _FORMING.fullmatch(text)
    return bool(found and found["all"])


def read_formation(view: View, written: Sequence[BaseOrder], text: str) -> list[Deploy] | None:
    """Moves every unplaced ship of the writer's, and keeps the rest of each one's order."""
    if found := _FORMATION.fullmatch(text):
        shape = _SHAPES.get(found["shape"], found["shape"])
        expect(shape in (None, *SHAPES) and text != "formation", BadDeployment.NO_SUCH_FORMATION, shapes=[*SHAPES])
        x, y = matched_point(found) if found["x"] else (None, None)
        if found["axis"]:
            x, y = (float(found["value"]), None) if found["axis"] == "x" else (None, float(found["value"]))
        return deployment.formed(view, written, Deploy("", shape=shape), x, y)
    found = _FORMING.fullmatch(text)
    parts, unread = _leading_parts(places.with_plain_points(found["rest"])) if found else ([], "")
    if not parts or unread or not view.own_fleet or any(part["fastest"] or part["no_turns"] == "" for part in parts):
        return None
    if naming.own_unit(view, parts[0][0]) or naming.squadron(view, parts[0][0]):
        return None
    wanted = _from_parts(view, view.own_fleet[0], parts)
    return deployment.formed(view, written, wanted, *(wanted.at or (None, None)))


FAMILY = Family(
    DeploymentOrder,
    ship_verbs={"deploy": _read},
    system_verbs={"pulser": _refuse_setting},
    idioms=(_read_decoy, _read_settings, _read_without_the_verb),
    ship_choices=deployment.choices,
)
