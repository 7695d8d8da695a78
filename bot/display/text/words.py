import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from bot.display.hooks import added
from bot.display.text.markup import escape
from bot.display.text.side_marks import MARKS, side_mark
from bot.runtime.durations import DAY, HOUR, MINUTE
from rules.basics.geometry import Point, divide_up
from rules.basics.text import count, listed, tenths_up
from rules.basics.windows import MOVING, Window
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.design import Design
from rules.designs.system import System
from rules.pieces.battlefield import Battlefield, Result
from rules.pieces.condition import Condition
from rules.pieces.motion import Manoeuvre, Motion, PlotItem
from rules.views.view import View

T = TypeVar("T")
K = TypeVar("K")
ARC_NAMES = {
    "F": "ahead",
    "FS": "ahead to starboard",
    "AS": "behind to starboard",
    "A": "behind",
    "AP": "behind to port",
    "FP": "ahead to port",
}
TASKS: dict[Window, str] = {
    "deploy": "place your ships",
    "plot": "your move",
    "fire1": "mid-turn fire",
    "adjust": "mid-turn",
    "fire2": "end-of-turn fire",
    "fire": "fire",
    "repair": "damage control",
}
WINDOW_NAMES: dict[Window, str] = TASKS | {"deploy": "deployment", "plot": "moves"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_OPENING = re.compile(rf"(^|[.!?]\** )((?:\*\*|[{MARKS}] )*)(the|fighters|{'|'.join(_NUMBERS)})(?= )", re.MULTILINE)
_NOT_ON_MAPS = re.compile(r"[^\x00-\u052f\u1e00-\u206f]")
"""Their font has Latin, Greek and Cyrillic letters."""
_SYSTEM_NAMES = {"life": "life support", "power": "power core", "sensors": "sensor core", "pds": "point defence gun"}


def label(view: View, track: str) -> str:
    """`R14 Lantern`, for where one may need to type it."""
    name = view.names.get(track, track)
    return track if name == track else f"{track} {escape(name)}"


def call(view: View, track: str) -> str:
    """Its name; with its id if another has that name too, or its id alone where the viewer knows none."""
    name = view.names.get(track, track)
    return label(view, track) if view.name_counts[name] > 1 or name == "decoy" else escape(name)


def known_as(view: View, track: str) -> str:
    """As `call`, with what it looks like if it has not been identified."""
    contact = view.contacts.get(track)
    if not contact or contact.known:
        return call(view, track)
    looks = {"signature": f"{contact.size}?", "bogey": "size unknown", "cloaked": "cloaked", "decoy": "decoy"}
    return f"{track} ({looks[contact.kind]})"


def side_of(view: View, piece: str) -> str:
    """Every id begins with its side's initial."""
    return next((side.name for side in view.sides if side.name[0].upper() == piece[:1]), "")


def described(view: View, track: str) -> str:
    """`Lantern`, or `B23 (cruiser?)` by its looks. A name has an id only where the map needs one too."""
    name, contact = view.names.get(track), view.contacts.get(track)
    if is_decoy(view, track):
        return f"the decoy {track}"
    if name is None:
        return f"{track} ({contact.size}?)" if contact and contact.size else f"the contact {track}"
    return label(view, track) if has_namesake(view, track) or _NOT_ON_MAPS.search(name) else escape(name)


def is_decoy(view: View, track: str) -> bool:
    """As far as the viewer knows."""
    return view.names.get(track) == "decoy" or (track in view.contacts and view.contacts[track].kind == "decoy")


def has_namesake(view: View, track: str) -> bool:
    own = view.names[track]
    alike = [key for key, name in view.names.items() if name == own] if view.name_counts[own] > 1 else []
    return any(key != track and key[0] == track[0] for key in alike)


def marked(view: View, track: str) -> str:
    """`🟥 Lantern`, or `🟦 the contact B23`. Pass a sentence that may begin with one through `capitalised`."""
    return f"{side_mark(side_of(view, track))} {described(view, track)}"


def all_marked(view: View, tracks: Sequence[str], most: int = 5) -> str:
    return some_of([marked(view, track) for track in tracks], most)


def marked_side(side: str) -> str:
    return f"{side_mark(side)} {side_name(side)}"


def whose(view: View, side: str) -> str:
    """To begin a sentence about a side's secret, which a replay tells to others too."""
    return "Your" if view.viewer == side else f"{marked_side(side)}'s"


def capitalised(text: str) -> str:
    """Where a sentence begins with `the` or a number. A player's name for a ship keeps its own case."""
    return _OPENING.sub(lambda found: found[1] + found[2] + found[3].capitalize(), text)


def with_names(view: View, text: str) -> str:
    """In place of the ids in a text that is escaped already."""

    def named(track: re.Match[str]) -> str:
        name = known_as(view, track[0])
        as_named = (name, call(view, track[0])) if track[0] in view.names else name
        return track[0] if text.startswith(as_named, track.start()) else name

    return re.sub(r"\b[A-Z][0-9]+\b", named, text)


def lit_pips(ship: Condition) -> int:
    """One for each hull row, or more where a small ship has fewer rows. Hull that it spent is gone all the same."""
    pips, rows = len(ship.design.rows), len(ship.design.row_ends)
    unbroken = divide_up(pips * (rows - ship.rows_lost), rows)
    return max(1, unbroken - pips * ship.spent // ship.design.boxes) if ship.hull else 0


def pips(ship: Condition) -> str:
    return ("▰" * lit_pips(ship)).ljust(len(ship.design.rows), "▱")


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiouAEIOU' or noun.startswith(('MK', 'FTL')) else 'a'} {noun}"


def agreeing(number: int, verb: str) -> str:
    """The verb that so many things take, from its plural: `misses` or `miss`, `is` or `are`."""
    first, space, rest = verb.partition(" ")
    singular = {"are": "is", "have": "has"}.get(first) or first + ("es" if first.endswith(("s", "ch")) else "s")
    return singular + space + rest if number == 1 else verb


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def side_name(side: str) -> str:
    return escape(side.capitalize())


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def side_names(sides: Iterable[str]) -> str:
    return listed([side_name(side) for side in sides])


def system_name(system: str, design: Design | None = None) -> str:
    """From its id: `the class-3 beam`, or `a fire control` where it has several."""
    title = _title_of(system, design)
    alone = not design or sum(system_title(one) == title for one in design.systems) <= 1
    return f"the {title}" if alone else a(title)


def _title_of(system: str, design: Design | None) -> str:
    if design and system in design.by_id:
        return system_title(design.by_id[system])
    kind = system.rstrip("0123456789")
    return _special_titles().get(kind) or (CATALOGUE[kind].title if kind in CATALOGUE else system)


@cache
def _special_titles() -> dict[str, str]:
    return _SYSTEM_NAMES | dict(added(lambda feature: feature.job_titles.items()))


def lost_systems(systems: Iterable[str], design: Design | None = None, most: int = 4) -> str:
    """It takes two hits to stop a drive."""
    return system_names(systems, design, most, drive="half the drive")


def system_names(systems: Iterable[str], design: Design | None = None, most: int = 4, drive: str = "the drive") -> str:
    """Where there is no room for all, the drive, the guns and their controls are named."""
    named_first = ("drive", *WEAPONS, "fc", "screen")
    ordered = sorted(systems, key=lambda name: (name != "drive", name.rstrip("0123456789") not in named_first))
    kinds = list(grouped(ordered, lambda system: _title_of(system, design)).items())
    named = kinds if len(kinds) <= most else kinds[: most - 1]
    names = []
    for title, ids in named:
        if len(ids) == 1:
            names.append(drive if title == "drive" else system_name(ids[0], design))
        else:
            names.append("the whole drive" if title == "drive" else several(len(ids), title))
    if rest := sum(len(ids) for _, ids in kinds[len(named) :]):
        names.append(f"{rest} other systems")
    return listed(names)


def condition_of(view: View, track: str) -> Condition | None:
    return view.ships.get(track) or (view.contacts[track].known if track in view.contacts else None)


def design_of(view: View, track: str) -> Design | None:
    ship = condition_of(view, track)
    return ship.design if ship else None


def length(mu: float) -> str:
    return f"{tenths_up(mu):g} mu"


def place(at: Point) -> str:
    return ",".join(f"{round(value, 1) + 0.0:g}" for value in at)


def chance(share: float) -> str:
    percent = round(share * 100)
    if percent == 0 and share > 1e-9:
        return "under 1%"
    return "over 99%" if percent == 100 and share < 1 - 1e-6 else f"{percent}%"


def time_words(view: View) -> str:
    if view.result:
        return f"ended in turn {view.turn}"
    return "deployment" if view.window == "deploy" else f"turn {view.turn} · {WINDOW_NAMES[view.window]}"


def _item_words(item: PlotItem) -> str:
    match item.kind:
        case "MD":
            return f"burns {item.amount}" + (f" towards {item.towards} o'clock" if item.towards else "")
        case "face":
            return f"faces {item.amount} o'clock"
        case "TP" | "TS":
            return f"turns {item.amount} to {'port' if item.kind == 'TP' else 'starboard'}"
        case "PP" | "PS" | "PR":
            return {"PP": "nudges to port", "PS": "nudges to starboard", "PR": "nudges astern"}[item.kind]


def drift_words(motion: Motion) -> str:
    """To the half hour, so that a small push shows."""
    hour, half = divmod(round(motion.course / 15) % 24, 2)
    way = f"{hour or 12}:30" if half else f"{hour or 12} o'clock"
    return f"speed {motion.velocity} towards {way}" if motion.velocity else "at rest"


def manoeuvre_words(manoeuvre: Manoeuvre, velocity: int | None) -> str:
    """`velocity` is what it starts from, where that is known."""
    parts = ["rolls"] if manoeuvre.roll else []
    parts += map(_item_words, manoeuvre.items)
    if manoeuvre.turn:
        parts.append(f"turns {abs(manoeuvre.turn)} to {'starboard' if manoeuvre.turn > 0 else 'port'}")
    if manoeuvre.accel:
        amount = f"by {abs(manoeuvre.accel)}" if velocity is None else f"to {velocity + manoeuvre.accel or 'a stop'}"
        parts.append(f"{'speeds up' if manoeuvre.accel > 0 else 'slows'} {amount}")
    return listed(parts) or "holds its course"


def outcome(result: Result) -> str:
    if result.winner:
        return f"{side_name(result.winner)} wins" + (" on points" if result.cause == "points" else "")
    causes = {"agreed": "A draw, by agreement", "points": "A draw on points", "victory": "A draw: nobody is left"}
    return causes.get(result.cause, "Called off, with no result")


def ago(view: View, move_number: int) -> str:
    """By the moves that have been flown since."""
    flown = 0 if view.window == "deploy" else view.move_number - (view.window in MOVING)
    turns = (flown - move_number) / view.field.rules.moves_a_turn
    return {0: "just now", 0.5: "half a turn ago", 1: "1 turn ago"}.get(turns, f"{turns:g} turns ago")


def duration(seconds: float) -> str:
    if seconds % DAY == 0 and seconds >= 2 * DAY:
        return count(round(seconds / DAY), "day")
    if seconds % HOUR == 0 and seconds >= HOUR:
        return count(round(seconds / HOUR), "hour")
    return count(round(seconds / MINUTE), "minute")


def some_of(names: list[str], most: int = 6) -> str:
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"])


def a_few(names: Iterable[str], most: int = 3) -> str:
    """Each is named once."""
    return some_of(list(dict.fromkeys(names)), most)


def system_title(system: System) -> str:
    """As players say it: `class-3 beam`, `fire control`."""
    item = CATALOGUE[system.kind]
    if item.classes and item.arcs:
        return f"class-{system.size} {item.title_of(system.variant)}"
    return _SYSTEM_NAMES.get(system.kind, item.title_of(system.variant))


def id_words(system: System) -> str:
    """`id beam1`, where the number might be taken for another class than its own."""
    misleads = CATALOGUE[system.kind].classes and system.id != f"{system.kind}{system.size}"
    return f"id {system.id}" if misleads else system.id


def weapons_named(design: Design, ids: Sequence[str]) -> str:
    """With the ids that one would type: `2 class-2 beams (beam2, beam3) and the pulse torpedo (torpedo1)`."""
    alike = grouped(ids, lambda name: system_title(design.by_id[name]) if name in design.by_id else name)

    def typed(names: list[str]) -> str:
        return id_words(design.by_id[names[0]]) if len(names) == 1 and names[0] in design.by_id else ", ".join(names)

    return listed([f"{several(len(names), title, 'the ')} ({typed(names)})" for title, names in alike.items()])


def several(number: int, title: str, article: str = "") -> str:
    return article + title if number == 1 else f"{number} {plural(title)}"


def plural(title: str) -> str:
    return title if title.endswith("s") else title + ("es" if title.endswith("torpedo") else "s")


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def applying(words: Mapping[str, object]) -> list[str]:
    """Those whose condition holds."""
    return [text for text, condition in words.items() if condition]


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def contact_word(field: Battlefield) -> str:
    """Only with sensors is there any doubt of what it is."""
    return "contact" if field.has_sensors else "enemy ship"
