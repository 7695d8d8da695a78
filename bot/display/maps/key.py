"""The key to every mark."""

from collections.abc import Iterator
from typing import assert_never, get_args

from PIL import Image

from bot.display.maps import style
from bot.display.maps.canvas import Canvas, Pixel, arc_points
from bot.display.maps.ground import draw_due
from bot.display.maps.header import draw_title
from bot.display.maps.hulls import HULLS, silhouette
from bot.display.maps.lines import draw_link
from bot.display.maps.marks import draw_mark, draw_pips, draw_pointer, radius_of
from bot.display.maps.objectives import draw_exit, draw_hold
from bot.display.maps.scene import LinkKind
from bot.display.maps.style import FIRE, INK, SMALL, WIDTH, faded
from bot.display.maps.swathes import draw_swathe
from rules.basics.geometry import divide_up
from rules.views.facts import MapMark, MarkKind

_BLUE = style.side_colour("blue")
_PITCH, _CLASS_PITCH, _TOP = 66, 128, 130
_CELLS = len(get_args(MarkKind)) + len(get_args(LinkKind)) + 15


def _meaning(kind: MarkKind | LinkKind) -> str:
    match kind:
        case "ship":
            return "identified ship"
        case "signature":
            return "unidentified: may lie"
        case "bogey":
            return "bogey: size hidden"
        case "decoy":
            return "known decoy"
        case "last":
            return "last seen here"
        case "group":
            return "fighters, × strength"
        case "plasma":
            return "plasma bolt"
        case "mine":
            return "mine"
        case "wreck":
            return "destroyed"
        case "hit":
            return "fire that hit"
        case "miss":
            return "fire that missed"
        case "threat":
            return "about to strike"
        case "order":
            return "your order"
        case "hulk" | "cloaked" | "salvo" | "missile" | "dogfight":
            return kind
        case _:
            assert_never(kind)


def _classes(canvas: Canvas) -> None:
    for place, (size, hull) in enumerate(HULLS.items()):
        line, column = divmod(place, 4)
        x, y = (column + 0.5) * WIDTH / (4 if line < 2 else 2), _TOP + line * _CLASS_PITCH + 40
        draw_mark(canvas, MapMark("", "blue", "ship", (0, 0), 3, size), (x, y), hull.radius)
        canvas.text((x, y + 58), size, SMALL, INK, 0.5)


def paint_key() -> Image.Image:
    classes = divide_up(len(HULLS), 4) * _CLASS_PITCH
    canvas = Canvas(WIDTH, _TOP + classes + divide_up(_CELLS, 2) * _PITCH + 30, style.SPACE)
    draw_title(canvas, "Key to the map")
    _classes(canvas)
    spots: Iterator[Pixel] = ((68 + n % 2 * WIDTH / 2, _TOP + classes + 44 + n // 2 * _PITCH) for n in range(_CELLS))

    def cell(words: str) -> Pixel:
        x, y = next(spots)
        canvas.text((x + 62, y), words, SMALL, INK)
        return x, y

    for kind in get_args(MarkKind):
        mark = MapMark("", "blue", kind, (0, 0), 3, "destroyer")
        draw_mark(canvas, mark, cell(_meaning(kind)), min(radius_of(mark), 30))
    for kind in get_args(LinkKind):
        x, y = cell(_meaning(kind))
        y -= 10 if kind in ("hit", "miss") else 0
        draw_link(canvas, kind, (x - 44, y), (x + 44, y), _BLUE, 7)
    canvas.text(cell("damage taken"), "−7", 48, FIRE, 0.5)
    x, y = cell("hull, in 8 rows")
    draw_pips(canvas, (x - 48, y - 8), 96, 16, 5 / 8, _BLUE)
    draw_pointer(canvas, cell("out of frame"), 90, _BLUE)
    x, y = cell("course you plot")
    canvas.line([(x - 46, y), (x + 20, y)], INK, 8)
    canvas.polygon(silhouette(None, (x + 26, y), 3, 22), faded(_BLUE, 0.42), INK, 4)
    x, y = cell("where it will be")
    canvas.dashes([(x - 46, y), (x + 30, y)], faded(_BLUE, 0.5), 3, 9)
    canvas.polygon(silhouette(None, (x + 32, y), 3, 15), faded(_BLUE, 0.5))
    x, y = cell("where it has been")
    canvas.line([(x - 46, y), (x + 46, y)], faded(_BLUE, 0.25), 4)
    x, y = cell("reach of your guns")
    canvas.polygon([(x - 30, y), *arc_points((x - 30, y), 58, 60, 120)], faded(_BLUE, 0.18), faded(_BLUE, 0.42), 2)
    for words, swept in (("nova or wave ahead", False), ("swept by one", True)):
        x, y = cell(words)
        draw_swathe(canvas, [(x - 46, y - 12), (x + 46, y - 12), (x + 46, y + 12), (x - 46, y + 12)], "blue", swept)
    x, y = cell("identification range")
    for step in range(-2, 3):
        canvas.circle((x + step * 20, y), 3, faded(_BLUE, 0.65))
    canvas.circle(cell("dust cloud"), 27, style.DUST, faded(style.side_colour("violet"), 0.36))
    canvas.circle(cell("asteroid"), 27, style.ROCK, style.ROCK_RIM, 3)
    draw_due(canvas, cell("yours, still to arrive"), 3, _BLUE)
    draw_hold(canvas, cell("circle to hold"), 27, [_BLUE])
    x, y = cell("edge to leave by")
    draw_exit(canvas, (x + 20, y - 27), (x + 20, y + 27), "east", [_BLUE])
    return canvas.finish()
