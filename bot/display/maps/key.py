from typing import get_args

from PIL import Image

from bot.display.hooks import added
from bot.display.maps.arrows import draw_link
from bot.display.maps.camera import Camera
from bot.display.maps.canvas import Canvas, Pixel, arc_points, square
from bot.display.maps.chart import draw_title
from bot.display.maps.gaps import draw_gutter
from bot.display.maps.ground import draw_due, draw_exit, draw_hold, draw_range_kept, draw_swathe
from bot.display.maps.marks import (
    HULLS,
    MARK_KINDS,
    draw_mark,
    draw_pennant,
    draw_pips,
    draw_pointer,
    draw_true_place,
    radius_of,
    silhouette,
)
from bot.display.maps.style import (
    DUST,
    DUST_RIM,
    EDGE,
    FIRE,
    INK,
    ROCK,
    ROCK_RIM,
    SMALL,
    SPACE,
    WIDTH,
    faded,
    side_colour,
)
from bot.display.message import KeyPicture
from bot.display.text.legend import LinkKind, Sign, legend
from rules.basics.geometry import divide_up
from rules.views.facts import MapMark, MarkKind

_BLUE = side_colour("blue")
_PITCH, _CLASS_PITCH, _TOP = 66, 128, 130
_LINKS: tuple[LinkKind, ...] = get_args(LinkKind)
_SWATHES = added(lambda feature: feature.swathe_key.items())
_CELLS_BESIDE_MARKS = len(_LINKS) + len(_SWATHES) + 12


def _kinds_in(key: KeyPicture) -> list[MarkKind]:
    possible = {"cloaked": key.cloaks, "decoy": key.decoys}
    return [kind for kind in MARK_KINDS if legend()[kind].under(key.rules.sensors) and possible.get(kind, True)]


def _over(cell: Pixel) -> Camera:
    """It puts the table's origin there, at a pixel to the mu."""
    return Camera((0, 0), 1, frame=square(cell, 30))


def paint_key(key: KeyPicture) -> Image.Image:
    kinds, choice = _kinds_in(key), key.rules
    cells = len(kinds) + _CELLS_BESIDE_MARKS + choice.sensors + key.dust + key.asteroids + 3 * key.objectives
    classes = divide_up(len(HULLS), 4) * _CLASS_PITCH
    canvas = Canvas(WIDTH, _TOP + classes + divide_up(cells, 2) * _PITCH + 30, SPACE)
    draw_title(canvas, "Key to the map")
    for place, (size, hull) in enumerate(HULLS.items()):
        line, column = divmod(place, 4)
        x, y = (column + 0.5) * WIDTH / (4 if line < 2 else 2), _TOP + line * _CLASS_PITCH + 40.0
        draw_mark(canvas, MapMark("", "blue", "ship", (0, 0), 3, size), (x, y), hull.radius)
        canvas.text((x, y + 58), size, SMALL, INK, 0.5)
    spots = ((68 + n % 2 * WIDTH / 2, _TOP + classes + 44 + n // 2 * _PITCH) for n in range(cells))

    def worded_cell(words: str) -> Pixel:
        x, y = next(spots)
        canvas.text((x + 62, y), words, SMALL, INK)
        return x, y

    def cell(sign: Sign) -> Pixel:
        return worded_cell(legend()[sign].under(choice.sensors))

    for kind in kinds:
        mark = MapMark("", "blue", kind, (0, 0), 3, "destroyer")
        draw_mark(canvas, mark, cell(kind), min(radius_of(mark), 30))
    for link in _LINKS:
        x, y = cell(link)
        draw_link(canvas, link, [(x - 44, y), (x + 44, y)], _BLUE, 7)
    draw_range_kept(canvas, _over(cell("range kept")), (0, 0), 26, _BLUE)
    canvas.text(cell("damage"), "−7", 48, FIRE, 0.5)
    x, y = cell("pips")
    draw_pips(canvas, (x - 48, y - 8), 96, 16, 0.6, choice.rules.rows, _BLUE)
    draw_pointer(canvas, cell("pointer"), 90, _BLUE)
    x, y = cell("gap")
    draw_gutter(canvas, (x - 13, y - 30, x + 13, y + 30))
    x, y = cell("true place")
    canvas.line([(x - 34, y), (x + 20, y)], _BLUE, 2)
    draw_mark(canvas, MapMark("", "blue", "ship", (0, 0), 12, "destroyer"), (x + 20, y), 22)
    draw_true_place(canvas, (x - 34, y), _BLUE)
    x, y = cell("inset")
    canvas.box((x - 40, y - 25, x + 40, y + 25), None, EDGE)
    canvas.box((x - 24, y - 14, x + 8, y + 14), None, INK)
    canvas.circle((x - 8, y), 4.5, _BLUE)
    x, y = cell("plotted")
    canvas.line([(x - 46, y), (x + 20, y)], INK, 8)
    canvas.polygon(silhouette(None, (x + 26, y), 3, 22), faded(_BLUE, 0.42), INK, 4)
    x, y = cell("ahead")
    canvas.dashes([(x - 46, y), (x + 30, y)], faded(_BLUE, 0.5), 3, 9)
    canvas.polygon(silhouette(None, (x + 32, y), 3, 15), faded(_BLUE, 0.5))
    x, y = cell("trail")
    canvas.line([(x - 46, y), (x + 46, y)], faded(_BLUE, 0.25), 4)
    x, y = cell("fan")
    canvas.polygon([(x - 30, y), *arc_points((x - 30, y), 58, 60, 120)], faded(_BLUE, 0.18), faded(_BLUE, 0.42), 2)
    for words, swept in _SWATHES:
        x, y = worded_cell(words)
        draw_swathe(canvas, [(x - 46, y - 12), (x + 46, y - 12), (x + 46, y + 12), (x - 46, y + 12)], "blue", swept)
    if choice.sensors:
        x, y = cell("sensor ring")
        for step in range(-2, 3):
            canvas.circle((x + step * 20, y), 3, faded(_BLUE, 0.65))
    if key.dust:
        canvas.circle(cell("dust"), 27, DUST, DUST_RIM)
    if key.asteroids:
        canvas.circle(cell("asteroid"), 27, ROCK, ROCK_RIM, 3)
    draw_due(canvas, cell("due"), 3, _BLUE)
    if key.objectives:
        draw_hold(canvas, _over(cell("hold")), (0, 0), 27, [_BLUE])
        x, y = cell("role")
        draw_pennant(canvas, (x - 12, y + 18))
        x, y = cell("exit")
        draw_exit(canvas, (x + 20, y - 27), (x + 20, y + 27), "east", [_BLUE])
    return canvas.finish()
