"""Orders that are nearly right, orders that meet on one sheet, and taps on the helm."""

import re
from itertools import permutations

from bot.display.text.reasons import worded
from rules.advice.picking import lost_to, message_for
from rules.basics.errors import OrderError
from rules.orders.check import allowed, candidates, check
from rules.orders.grammar import read
from rules.orders.order import BaseOrder, spell, survivor
from rules.orders.picks import Pick
from rules.orders.sheet import as_text, write
from tests.rules.orders.test_examples import FLEETS, LAUNCHED
from tests.rules.pinned.battles import refusals
from tests.rules.table import begun, play, ship

_NUMBERS = ("0", "1", "2", "3", "4", "6", "7", "12", "13", "99")
_TRACKS = ("R1", "R3a", "R4", "R5", "B1a", "B2", "B3")
_NUMBER = re.compile(r"(?<![RB\d.])\d+")
_TRACK = re.compile(r"\b[RB]\d\w*")
_NEVER_OFFERED = {
    "deployment": ("R1 deploy 10,5 heading 3 velocity 2", "R1 deploy 30,10 cloaked 2", "formation line at 10,5"),
    "deploy": ("R4 jump", "R1 strike", "R4 cloak 2; R4 next P1+1", "R2 salvo at 0,9", "R3 launch; R3a move 0,9"),
    "1.plot": (
        "R1 fire beam1 beam2 at B1; R1 fire beam3 at B3; R1 fire torpedo1 at B2",
        "R1 fire needle1 at B1 system fc1",
        "R1 defend pds1 against B1a",
        "R5 fire stinger1 2 at B1",
    ),
    "1.fire1": ("R4 ram B1", "R3a move 3,9", "truce blue"),
    "1.adjust": ("R4 board B1", "R4 ram B1", "R2 fire B1", "R5 fire pod1 leech at B1"),
    "1.fire2": ("R1 repair pds2 2", "R5 repair spicule1", "R1 dump"),
}


def _view(until, **more):
    if until == "deployment":
        fleets = (ship("R1", "cloak", "pulser-M F", at=None), ship("R2", at=None), ship("B1", at=None))
        sides = {"red": {"zone": (0, 0, 30, 12)}, "blue": {"zone": (0, 48, 30, 60)}}
        return begun(*fleets, sides=sides, table=(60, 60), initiative=["blue", "red"], start_velocity=6).view("red")
    orders = LAUNCHED if until != "deploy" else {}
    return play(*FLEETS, orders=orders, until=until, dice={"lock": 1}, **more).battle.view("red")


def _one_of_each_kind(view, unit):
    by_kind = {}
    for order in candidates(view, unit):
        by_kind.setdefault((type(order), getattr(order, "kind", None)), order)
    return by_kind


def _slips_of(text):
    yield text
    for pattern, others in ((_NUMBER, _NUMBERS), (_TRACK, _TRACKS)):
        for found in pattern.finditer(text):
            yield from (text[: found.start()] + other + text[found.end() :] for other in others)
    words = text.split()
    yield from (" ".join(words[:place] + words[place + 1 :]) for place in range(1, len(words)))
    yield f"{text} 2"
    yield f"{text} off"


def _verdicts(view, text):
    """As `write` would give, without its search for an example."""
    taken = []
    for line in read(view, text):
        if isinstance(line.meaning, BaseOrder):
            try:
                taken.append(check(view, line.meaning, taken))
                yield spell(taken[-1])
            except OrderError as error:
                yield worded(error.reason)
        else:
            yield line.meaning if isinstance(line.meaning, str) else worded(line.meaning.reason)


def slips(until):
    """Each kind of order, with another number, another unit, a word too few and a word too many."""
    view, by_kind = _view(until), {}
    for unit in (*view.ships, *view.groups):
        by_kind = _one_of_each_kind(view, unit) | by_kind
    texts = [spell(order) for order in by_kind.values() if until == "1.fire2" or not order.is_standing]
    for text in (*texts, *_NEVER_OFFERED[until]):
        for slip in _slips_of(text):
            yield f"{slip} → {'; '.join(_verdicts(view, slip))}"


def pairs(until):
    """Which of a unit's orders replace each other, and which clash."""
    view = _view(until)
    for unit in (*view.ships, *view.groups):
        offered = (allowed(view, one, []) for one in _one_of_each_kind(view, unit).values() if not one.is_standing)
        for first, second in permutations(filter(None, offered), 2):
            left = [survivor(first, second, same_message) for same_message in (False, True)]
            try:
                verdict = spell(check(view, second, [left[1]] if left[1] else []))
            except OrderError as error:
                verdict = worded(error.reason)
            yield f"{spell(first)}, {spell(second)} → {[one and spell(one) for one in left]} {verdict}"


_TAPS = {
    "deployment": (
        *(Pick(f"formation {shape}") for shape in ("line", "column", "wedge")),
        Pick("R1 deploy 8,4", part="at"),
        Pick("R1 deploy 30,1", part="x"),
        Pick("R1 deploy 1,12", part="y"),
        Pick("deploy heading 12", "all", "heading"),
        Pick("R2 deploy velocity 3", part="velocity"),
    ),
    "cinematic": (
        *(Pick(f"{unit} +4", part="accel") for unit in ("R1", "R5")),
        *(Pick(f"{unit} P2", part="turn") for unit in ("R1", "R5")),
        Pick("R1 roll", part="roll"),
        Pick("R1 -4", part="accel"),
        Pick("S1", "all", "turn"),
        Pick("R2 missile at B1"),
        Pick("R2 missile at B2", "adding"),
        Pick("R1 fire beam1 at B1"),
        Pick("R1 fire beam3 at B3", "adding"),
        Pick("steady", "all"),
    ),
    "vector": (
        *(Pick(f"{unit} {point}", part="towards") for unit in ("R1", "R5") for point in (12, 3, 6, 0, 8)),
        *(Pick(f"R1 {amount}", part="amount") for amount in (1, 4, 0, 2)),
        *(Pick(f"R1 {point}", part="face") for point in (2, 12)),
    ),
}


def taps(case):
    view = _view(case) if case == "deployment" else _view("deploy", options=["vector"] if case == "vector" else [])
    sheet = {}
    for pick in _TAPS[case]:
        echo = write(view, sheet, message_for(view, sheet, pick))
        sheet = echo.sheet
        lost = [spell(line.order) for line in lost_to(pick, echo)]
        yield f"{pick.text} → {as_text(view, sheet)!r} {lost} {refusals(echo)}"
