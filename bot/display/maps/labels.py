"""A place for each label that covers no other and no mark: by its pin, or on a leader."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.display.maps.canvas import Canvas, Rect, around, direction
from bot.display.maps.captions import pointer_wordings, wordings
from bot.display.maps.layout import Layout, Neighbours, Size, nearest_on
from bot.display.maps.marks import draw_pips, is_small
from bot.display.maps.pins import CROWD, Pin
from bot.display.maps.scene import Scene
from bot.display.maps.style import FIRE, INK, SMALL, SPACE, TEXT, side_colour, text_width

_DAMAGE, _LEADING = 56, 0.9
_PIPS_WIDTH, _PIPS_HEIGHT = 128, 13
_HEMMED_IN = 130
"""In pixels."""
_THRONG = 36


class Label(NamedTuple):
    pin: Pin
    text: str
    size: int
    damage: str = ""
    health: float | None = None
    rect: Rect = (0, 0, 0, 0)
    led: bool = False


def _wordings(pin: Pin, scene: Scene, crowded: bool) -> list[str]:
    if pin.away is not None:
        return pointer_wordings(pin.marks, scene, pin.away)
    brief = crowded and pin.mark.id != scene.focus
    return wordings(pin.marks, scene, scene.with_ids and not (brief or pin.vanished), brief)


def _rivals(pins: Sequence[Pin]) -> dict[Pin, Neighbours]:
    """What each label could be taken to name. A label has its side's colour, which a wreck hardly shows."""
    sorts = {pin: (is_small(pin.mark), None if pin.mark.kind == "wreck" else pin.mark.side) for pin in pins}
    alike = {
        (small, side): [
            pin for pin, sort in sorts.items() if sort[0] == small and (not side or sort[1] in (side, None))
        ]
        for small, side in set(sorts.values())
    }
    return {pin: Neighbours(pin.at, [other.at for other in alike[sorts[pin]] if other is not pin]) for pin in pins}


def _gaps_beside(pin: Pin) -> range:
    return range(round(pin.radius + 4), round(pin.radius + 34), 14)


def _beside(forms: Sequence[Label], near: Neighbours, layout: Layout, off_lines: bool) -> Label | None:
    """The fullest form that fits. With `off_lines`, it must hide no arrow, even if it then needs a leader."""
    for form in forms:
        rect = layout.beside(near, _measure(form), _gaps_beside(form.pin))
        if rect and not (off_lines and layout.is_on_a_line(rect)):
            layout.claim(rect)
            return form._replace(rect=rect)
    return None


def labels_of(scene: Scene, pins: Sequence[Pin], layout: Layout) -> list[Label]:
    """Ships choose their places before lesser things do."""
    nears = _rivals(pins)
    in_turn = sorted(pins, key=lambda pin: _turn(pin, nears[pin]))
    lesser = [pin for pin in in_turn if is_small(pin.mark) and pin.away is None]
    ships = [pin for pin in in_turn if pin not in lesser]
    return [label for some in (ships, lesser) for label in _placed(some, scene, nears, layout)]


def _placed(some: Sequence[Pin], scene: Scene, nears: Mapping[Pin, Neighbours], layout: Layout) -> list[Label]:
    pins = list(nears)
    crowded, size = len(pins) > CROWD, SMALL if len(pins) > CROWD // 2 else TEXT
    labels: list[Label] = []
    waiting: list[Label] = []
    for pin in some:
        lost = sum(scene.damage[mark.id] for mark in pin.marks) if pin.away is None else 0
        damage = f"−{lost}" if lost else ""
        health = pin.mark.health if pin.away is None and len(pin.marks) == 1 else None
        if damage and len(pins) <= CROWD // 3:
            large = Label(pin, "", _DAMAGE, damage)
            rect = layout.beside(nears[pin], _measure(large), _gaps_beside(pin), above=True)
            if rect and not layout.is_on_a_line(rect):
                layout.claim(rect)
                labels.append(large._replace(rect=rect))
                damage = ""
        forms = [Label(pin, text, size, damage, health) for text in _wordings(pin, scene, crowded)]
        off_lines = bool(scene.damage) and not crowded and _may_be_narrowed(pin)
        if label := _beside(forms, nears[pin], layout, off_lines):
            labels.append(label)
        elif _is_worth_a_leader(pin, scene, len(pins)):
            waiting.append(forms[-1])
    # Leaders go last, so that none takes the only place beside another mark.
    for form in waiting:
        near = Neighbours(form.pin.at, [other.at for other in pins if other is not form.pin])
        if rect := layout.lead(near, _measure(form), round(form.pin.radius + 26)):
            labels.append(form._replace(rect=rect, led=True))
    return labels


def _is_worth_a_leader(pin: Pin, scene: Scene, pins: int) -> bool:
    """Spent ordnance is not. In a throng, a leader for every ship would hide them all."""
    if pin.vanished and is_small(pin.mark):
        return False
    in_the_news = any(mark.id == scene.focus or mark.kind == "wreck" or scene.damage[mark.id] for mark in pin.marks)
    return pins <= _THRONG or pin.away is not None or in_the_news


def _turn(pin: Pin, near: Neighbours) -> tuple[int, ...]:
    """Those with the fewest places choose first: at the edge, or hemmed in."""
    return pin.away is None, pin.vanished, -len(near.within(_HEMMED_IN))


def _may_be_narrowed(pin: Pin) -> bool:
    """Its narrower forms lose nothing that matters."""
    return pin.away is None and (bool(pin.mark.name) or is_small(pin.mark))


def _measure(label: Label) -> Size:
    first, *rest = label.text.split("\n")
    width = text_width(first, label.size) + (text_width(label.damage, label.size) + 4 if label.damage else 0)
    width = max([width, *(text_width(line, label.size) for line in rest)])
    height = label.size * _LEADING * (1 + len(rest))
    return (width, height) if label.health is None else (max(width, 66), height + _PIPS_HEIGHT + 2)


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
