"""From a message to orders: lines, window prefixes, and who each line addresses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Literal, NamedTuple

from rules.basics.errors import AmbiguousOrder, InputError, MalformedOrder, OrderError
from rules.basics.text import fold
from rules.basics.windows import WINDOWS, Window
from rules.orders import naming
from rules.orders.families import Order
from rules.orders.families.doctrine import read_truce
from rules.orders.verbs import GROUP_VERBS, SHIP_VERBS, read_orders
from rules.views.view import View

MAX_CHARACTERS = 20_000
MAX_LINES = 500
MAX_LINE = 2500
"""Room to name every weapon of the largest ship."""
_LONGEST_ADDRESS = 400

Readiness = Literal["ready", "ready turn", "unready"]
_READINESS: dict[str, Readiness] = {
    "ready": "ready",
    "ready turn": "ready turn",
    "ready for the turn": "ready turn",
    "unready": "unready",
    "not ready": "unready",
}
_PREFIX = re.compile(r"[\s`]*(deploy|plot|fire ?[12]|adjust|repair)[\s`]*:", re.IGNORECASE)
_ORDER_ENDS = re.compile(r"[;；]|(?<=[0-9]),? +(?=ready(?: turn)?\W*$)", re.IGNORECASE)
_NAME_ENDS = re.compile(r"(?<=\S)(?=[ :+-]|$)|(?<=[0-9\"])(?=[a-z])")


class Line(NamedTuple):
    """One unit's share of one written line."""

    text: str
    window: Window | None
    meaning: Order | Readiness | OrderError
    unit: str | None = None
    to_all: bool = False


def orders_needed(view: View) -> int:
    """The most that one window could call for. The limits grow by it, so that no fleet is too large to command."""
    return sum(len(ship.design.systems) + 4 for ship in view.fleet) + 2 * len(view.groups)


def check_length(message: str, limit: int = MAX_CHARACTERS) -> None:
    if len(message) > limit:
        raise InputError(f"Orders may be at most {limit:,} characters long.")


def read(view: View, message: str) -> list[Line]:
    most_lines = MAX_LINES + orders_needed(view)
    check_length(message, MAX_CHARACTERS * most_lines // MAX_LINES)
    unfenced = re.sub(r"```[a-z]+\n", "\n", message) if message.count("```") > 1 else message
    rows = [row for row in unfenced.splitlines() if not row.lstrip().startswith("#")]
    texts = [text for row in rows for text in _ORDER_ENDS.split(row) if fold(text)]
    lines: list[Line] = []
    window: Window | None = None
    for text in texts:
        if prefix := _PREFIX.match(text):
            window = next(name for name in WINDOWS if name == prefix[1].lower().replace(" ", ""))
            text = text[prefix.end() :]
        if folded := _unmarked(view, fold(text)):
            shown = " ".join(text.replace("`", " ").split())[:_LONGEST_ADDRESS]
            lines += [Line(shown, window, *rest) for rest in _meanings(view, folded)]
        if len(lines) > most_lines:
            raise InputError(f"One message may hold at most {most_lines} orders.")
    return lines


def _unmarked(view: View, text: str) -> str:
    """Without list marks and emphasis. A dash before a number is a minus, unless the number starts a ship's name."""
    bare = text.lstrip("-•>*_| ").rstrip("*_|.!, ")
    if not bare[:1].isdecimal() or not text[: text.index(bare)].rstrip().endswith("-"):
        return bare
    first_word = re.split("[ :]", bare)[0]
    named = not first_word.isdecimal() and any(fold(ship.name).startswith(first_word) for ship in view.fleet)
    return bare if named or len(view.fleet) > 1 else f"-{bare}"


def _meanings(view: View, text: str) -> Iterator[tuple[Order | Readiness | OrderError, str | None, bool]]:
    try:
        if len(text) > MAX_LINE:
            raise MalformedOrder(f"an order may be at most {MAX_LINE} characters long")
        if general := _READINESS.get(text) or (not _starts_with_a_name(view, text) and read_truce(view, text)):
            yield general, None, False
            return
        units, rest, to_all = _addressed(view, text)
    except OrderError as error:
        yield error, None, False
        return
    for unit in units:
        try:
            yield from [(order, unit, to_all) for order in read_orders(view, unit, rest)]
        except OrderError as error:
            yield error, unit, to_all


def _addressed(view: View, text: str) -> tuple[list[str], str, bool]:
    """The units that the line starts with, and the rest of it."""
    if (everyone := re.fullmatch(r"all\b:? ?(.+)", text)) and not _starts_with_a_name(view, text):
        verb = everyone[1].partition(" ")[0]
        if verb in GROUP_VERBS and verb not in SHIP_VERBS:
            return [key for key, group in view.groups.items() if group.fighters] or _nobody(), everyone[1], True
        return [ship.id for ship in view.fleet] or _nobody(), everyone[1], True
    readings, unclear = _readings(view, text)
    sound = [reading for reading in readings if _parses(view, *reading)] if len(readings) > 1 else readings
    # Where both readings mean the same ship, the longer is more of its name: `Lantern 2 S1` is not the book's `2S1`.
    if len({tuple(units) for units, _ in sound}) > 1:
        raise AmbiguousOrder("that can be read in two ways; use the ship's id")
    if sound or readings:
        return (*(sound or readings)[-1], False)
    if not unclear and len(view.fleet) == 1 and _parses(view, [view.fleet[0].id], text):
        return [view.fleet[0].id], text, False
    raise unclear or _unknown(view, text)


def _readings(view: View, text: str) -> tuple[list[tuple[list[str], str]], OrderError | None]:
    """Each way to cut the line into units and the rest, and any cut whose name fits several ships."""
    readings = []
    unclear = None
    for end in _NAME_ENDS.finditer(text[:_LONGEST_ADDRESS]):
        try:
            if units := _units(view, text[: end.start()]):
                readings.append((units, text[end.start() :].lstrip(" :")))
        except AmbiguousOrder as error:
            unclear = error
    return readings, unclear


def _starts_with_a_name(view: View, text: str) -> bool:
    """Whether a line that begins with `all` or `truce` is really an order to a ship with such a name."""
    for ship in view.fleet if text.startswith(("all", "truce")) else ():
        name = fold(ship.name)
        if name != "all" and text.startswith(name) and _parses(view, [ship.id], text[len(name) :].lstrip(" :")):
            return True
    return False


def _nobody() -> list[str]:
    raise MalformedOrder("you have nothing that could take that order")


def _units(view: View, text: str) -> list[str]:
    """One name, or a list: `R1, R2 and Lantern`, or ids with only spaces between."""
    if unit := naming.own_unit(view, text):
        return [unit]
    names = re.split(r" ?, ?(?:and )?| and | & |(?<=[0-9]) (?=[a-z][0-9])|(?<=[0-9][a-z]) (?=[a-z][0-9])", text)
    units = [unit for name in names if len(names) > 1 and (unit := naming.own_unit(view, name))]
    return list(dict.fromkeys(units)) if len(units) == len(names) else []


def _parses(view: View, units: list[str], rest: str) -> bool:
    with suppress(OrderError):
        return bool(read_orders(view, units[0], rest))
    return False


def _unknown(view: View, text: str) -> OrderError:
    first = re.split(r"[ :]", text)[0]
    if first in SHIP_VERBS or re.fullmatch(r"([ps][0-9]|[+-][0-9]|steady|port|starboard).*", first):
        return MalformedOrder(
            "start an order with the ship that takes it", "".join(f"{s.id} {text}" for s in view.fleet[:1])
        )
    if any(key.lower() == first for key in (*view.contacts, *view.flights)):
        return MalformedOrder(f"{first.capitalize()} is not yours")
    if meant := ["ready"] if text in ("done", "ok", "go", "end turn") else get_close_matches(text, _READINESS, 1):
        return MalformedOrder(f"that is not an order; did you mean {_READINESS[meant[0]]}?", meant[0])
    return MalformedOrder(f'you have no ship called "{first}"')
