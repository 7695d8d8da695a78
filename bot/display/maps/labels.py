"""What marks are called, and where each label goes: beside its pin if that is plain, and otherwise on a leader."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.display.maps.canvas import Canvas, Rect, around, direction
from bot.display.maps.layout import Layout, Neighbours, nearest_on
from bot.display.maps.marks import draw_pips
from bot.display.maps.pins import CROWD, Pin
from bot.display.maps.scene import Scene
from bot.display.maps.style import FIRE, INK, SMALL, SPACE, TEXT, drawable, side_colour, text_width
from rules.views.facts import MapMark

_DAMAGE, _LEADING = 56, 0.9
_PIPS_WIDTH, _PIPS_HEIGHT = 128, 13
_LONGEST_NAME = 14


@dataclass(frozen=True)
class Label:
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
        end = nearest_on(label.rect, label.pin.at)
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
