"""What marks are called, and a place for each label that covers no other and no mark: by its pin, or on a leader."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.display.maps.canvas import Canvas, Pixel, Rect, around, direction
from bot.display.maps.framing import CROWD, Pin
from bot.display.maps.marks import draw_pips
from bot.display.maps.scene import Scene
from bot.display.maps.style import FIRE, INK, SMALL, SPACE, TEXT, drawable, side_colour, text_width
from rules.basics.geometry import closest_on_leg
from rules.views.facts import MapMark

_CELL = 4
_DIRECTIONS = (180, 0, 90, 270, 135, 225, 45, 315, 158, 202, 22, 338, 112, 248, 68, 292)
_UNITS = [around((0, 0), 1, degrees) for degrees in _DIRECTIONS]
_WAYS = [(right, down, max(-1, min(1, 1.5 * right)), max(-1, min(1, 1.5 * down))) for right, down in _UNITS]
"""With how far a label that lies that way is pushed out, in halves of its own width and height."""
_BY_A_MARK, _ACROSS_A_MARK, _FURTHEST_RIVAL = 44, 18, 520
_MOST_LEADERS_TRIED = 14
_PLAINLY = 1.3
"""How many times further from a label any other mark must be."""
_DAMAGE, _LEADING = 56, 0.9
_PIPS_WIDTH, _PIPS_HEIGHT = 128, 13
_LONGEST_NAME = 14


class _Cells:
    """Each row of cells is the bits of one integer, so testing a rectangle takes a few operations."""

    def __init__(self, height: float) -> None:
        self._rows = [0] * (int(height) // _CELL + 2)

    def take(self, rect: Rect) -> None:
        left, top, right, bottom = (max(0, int(side) // _CELL) for side in rect)
        bits = (1 << right + 1) - (1 << left)
        self._rows[top : bottom + 1] = [row | bits for row in self._rows[top : bottom + 1]]

    def free(self, rect: Rect) -> bool:
        """Of a rectangle inside the frame. A crowded map asks thousands of times, and is mostly told no."""
        left, top, right, bottom = rect
        rows, last = self._rows, int(bottom) // _CELL
        bits = (2 << int(right) // _CELL) - (1 << int(left) // _CELL)
        if rows[last] & bits:
            return False
        for row in rows[int(top) // _CELL : last : 2]:  # noqa: SIM110
            if row & bits:
                return False
        return True


class Neighbours:
    """The other marks round an anchor, nearest first."""

    def __init__(self, anchor: Pixel, others: Iterable[Pixel]) -> None:
        self.anchor = anchor
        self._others = sorted(others, key=partial(math.dist, anchor))
        self._distances = [math.dist(anchor, other) for other in self._others]

    def within(self, distance: float) -> list[Pixel]:
        return self._others[: bisect_left(self._distances, distance)]


class Layout:
    def __init__(self, frame: Rect) -> None:
        self._bounds = frame[0] + 4, frame[1] + 4, frame[2] - 4, frame[3] - 4
        self._taken, self._shunned = _Cells(frame[3]), _Cells(frame[3])

    def take(self, rect: Rect) -> None:
        self._taken.take(rect)

    def shun(self, start: Pixel, end: Pixel) -> None:
        """A line that labels keep off where they can."""
        steps = min(60, 1 + int(math.dist(start, end) / 26))
        for step in range(steps + 1):
            x, y = start[0] + (end[0] - start[0]) * step / steps, start[1] + (end[1] - start[1]) * step / steps
            if self._inside((x, y, x, y)):
                self._shunned.take((x - 5, y - 5, x + 5, y + 5))

    def _inside(self, rect: Rect) -> bool:
        left, top, right, bottom = self._bounds
        return rect[0] >= left and rect[1] >= top and rect[2] <= right and rect[3] <= bottom

    def take_if_free(self, centre: Pixel, width: float, height: float) -> bool:
        x, y = centre
        rect = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        free = self._inside(rect) and self._taken.free(rect)
        if free:
            self.take(rect)
        return free

    def _places(self, anchor: Pixel, width: float, height: float, gaps: range, flip: int = 1) -> Iterator[Rect]:
        (from_x, from_y), across, up = anchor, width / 2, height / 2
        inside, free = self._inside, self._taken.free
        for gap in gaps:
            for right, down, out_right, out_down in _WAYS:
                x, y = from_x + right * gap + out_right * across, from_y + flip * (down * gap + out_down * up)
                rect = (x - across, y - up, x + across, y + up)
                if inside(rect) and free(rect):
                    yield rect

    def _claim(self, rect: Rect | None) -> Rect | None:
        if rect:
            self.take((rect[0] - 8, rect[1] - 2, rect[2] + 8, rect[3] + 2))
        return rect

    def place(self, near: Neighbours, width: float, height: float, gaps: range, above: bool = False) -> Rect | None:
        """The nearest free place within `gaps`, if there is one, that is plainly nearer its anchor than any rival."""
        on_a_line = None
        for rect in self._places(near.anchor, width, height, gaps, -1 if above else 1):
            clear = self._shunned.free(rect)
            if (clear or not on_a_line) and _belongs(rect, near):
                if clear:
                    return self._claim(rect)
                on_a_line = rect
        return self._claim(on_a_line)

    def lead(self, near: Neighbours, width: float, height: float, least: int) -> Rect | None:
        """A place further off: if it can be, one that sits by no other mark, with a leader that crosses none."""
        anchor, best, fewest = near.anchor, None, None
        for rect in islice(self._places(anchor, width, height, range(least, 800, 22)), _MOST_LEADERS_TRIED):
            faults = len(list(islice(_in_the_way(rect, near), fewest)))
            if fewest is None or faults < fewest:
                best, fewest = rect, faults
            if not faults:
                break
        if best:
            self.shun(anchor, _nearest_on(best, anchor))
        return self._claim(best)


def _in_the_way(rect: Rect, near: Neighbours) -> Iterator[Pixel]:
    """The marks that a label there would sit by, or that its leader would cross."""
    anchor, end = near.anchor, _nearest_on(rect, near.anchor)
    length, run, rise = math.dist(anchor, end), end[0] - anchor[0], end[1] - anchor[1]
    left, top, right, bottom = rect[0] - _BY_A_MARK, rect[1] - _BY_A_MARK, rect[2] + _BY_A_MARK, rect[3] + _BY_A_MARK
    for at in near.within(length + rect[2] - rect[0] + 60):
        x, y = at
        # Each first test is cheap, and rules out most.
        if (left < x < right and top < y < bottom and gap_to(rect, at) < _BY_A_MARK) or (
            abs((x - anchor[0]) * rise - (y - anchor[1]) * run) <= _ACROSS_A_MARK * length
            and math.dist(closest_on_leg(anchor, end, at), at) < _ACROSS_A_MARK
        ):
            yield at


def _belongs(rect: Rect, near: Neighbours) -> bool:
    """The eye goes by a long label's middle as much as by its nearest edge."""
    middle = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
    edge, centre = _PLAINLY * gap_to(rect, near.anchor), math.dist(middle, near.anchor)
    rivals = near.within(min(_FURTHEST_RIVAL, centre + max(centre, edge + math.dist(middle, rect[:2]))))
    nearest_its_middle = all(math.dist(middle, rival) >= centre for rival in rivals)
    return nearest_its_middle and all(gap_to(rect, rival) >= edge for rival in rivals)


def _nearest_on(rect: Rect, pixel: Pixel) -> Pixel:
    (left, top, right, bottom), (x, y) = rect, pixel
    return left if x < left else right if x > right else x, top if y < top else bottom if y > bottom else y


def gap_to(rect: Rect, pixel: Pixel) -> float:
    return math.dist(_nearest_on(rect, pixel), pixel)


class Label(NamedTuple):
    pin: Pin
    rect: Rect
    size: int
    text: str
    damage: str = ""
    health: float | None = None
    led: bool = False


def caption(mark: MapMark) -> str:
    if mark.id == "aim":
        return f"{mark.kind} aim"
    match mark.kind:
        case "ship":
            name = mark.name if drawable(mark.name) else ""
            words = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1].rstrip() + "…"
        case "signature":
            words = f"{mark.size}?"
        case "group":
            words = f"×{mark.size}"
        case "last":
            words = f"cloaked, {mark.size}"
        case "wreck":
            words = "destroyed"
        case _:
            words = mark.kind
    return f"{mark.id} {words}".strip()


def wordings(pin: Pin) -> list[str]:
    """From the fullest to the narrowest."""
    mark, others = pin.mark, len(pin.marks) - 1
    first = f"{mark.id} & {others} more" if others else mark.id
    if pin.away is not None:
        return [f"{first} · {pin.away:.0f} mu", f"{first}\n{pin.away:.0f} mu"]
    if mark.kind == "group":
        one_carrier = all(other.id[:-1] == mark.id[:-1] for other in pin.marks)
        ids = mark.id + "".join(other.id[-1] for other in pin.marks[1:]) if one_carrier else first
        return [f"{ids} ×{sum(int(other.size or 0) for other in pin.marks)}", first]
    if others:
        return [f"{mark.kind} ×{others + 1}", first]
    if mark.kind == "signature":
        short = (mark.size or "").split(" ")[-1]
        return [caption(mark), f"{mark.id} {short}?", f"{mark.id}\n{short}?", f"{mark.id}?"]
    return [caption(mark), f"{mark.id} cloaked", mark.id] if mark.kind == "last" else [caption(mark), mark.id]


def labels_of(scene: Scene, pins: Sequence[Pin], layout: Layout) -> list[Label]:
    crowded = len(pins) > CROWD
    size = SMALL if crowded else TEXT
    labels: list[Label] = []
    waiting: list[tuple[Pin, Neighbours, str, float | None]] = []
    for pin in pins:
        lost = scene.damage.get(pin.mark.id) if pin.away is None else None
        damage, health = f"−{lost}" if lost else "", pin.mark.health if pin.away is None else None
        near = Neighbours(pin.at, [other.at for other in pins if other is not pin])
        beside = range(round(pin.radius + 4), round(pin.radius + 30), 12)
        if damage and len(pins) <= CROWD // 2:
            rect = layout.place(near, text_width(damage, _DAMAGE), _DAMAGE * 0.85, beside, above=True)
            if rect:
                labels.append(Label(pin, rect, _DAMAGE, "", damage))
                damage = ""
        texts = wordings(pin)
        brief = crowded and pin.mark.id != scene.focus and pin.mark.kind != "group"
        for text in texts[-1:] if brief else texts:
            if rect := layout.place(near, *_measure(text, damage, health, size), beside):
                labels.append(Label(pin, rect, size, text, damage, health))
                break
        else:
            waiting.append((pin, near, damage, health))
    # Leaders go last, so that none takes the only place beside another mark.
    for pin, near, damage, health in waiting:
        text = wordings(pin)[0 if pin.mark.kind == "group" else -1]
        if rect := layout.lead(near, *_measure(text, damage, health, size), round(pin.radius + 26)):
            labels.append(Label(pin, rect, size, text, damage, health, led=True))
    return labels


def _measure(text: str, damage: str, health: float | None, size: int) -> tuple[float, float]:
    lines = text.split("\n")
    width = max(text_width(line, size) for line in lines) + (text_width(damage, size) + 4 if damage else 0)
    height = size * _LEADING * len(lines)
    return (width, height) if health is None else (max(width, 66), height + _PIPS_HEIGHT + 2)


def draw_label(canvas: Canvas, label: Label, rows: int, plated: bool) -> None:
    """A plate keeps it legible over heavy fire."""
    left, top, right, bottom = label.rect
    if label.led:
        end = _nearest_on(label.rect, label.pin.at)
        leader = [around(label.pin.at, label.pin.radius * 0.3, direction(label.pin.at, end)), end]
        canvas.line(leader, SPACE, 7)
        canvas.line(leader, INK, 2.5)
        canvas.circle(leader[0], 4, INK)
    if plated:
        canvas.plate((left - 2, top - 1, right + 2, bottom), SPACE)
    colour = side_colour(label.pin.mark.side)
    level = top + label.size * 0.4
    for number, line in enumerate(label.text.splitlines()):
        canvas.text((left, level + number * label.size * _LEADING), line, label.size, colour, halo=not plated)
    if label.damage:
        canvas.text((right, level), label.damage, label.size, FIRE, 1, halo=not plated)
    if label.health is not None:
        width = min(right - left, _PIPS_WIDTH)
        corner = (left + right - width) / 2, bottom - _PIPS_HEIGHT
        draw_pips(canvas, corner, width, _PIPS_HEIGHT, label.health, rows, colour)
