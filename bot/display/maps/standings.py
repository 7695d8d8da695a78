from PIL import Image

from bot.display.maps.camera import FRAME
from bot.display.maps.canvas import Canvas
from bot.display.maps.chart import draw_title
from bot.display.maps.style import EDGE, FAINT, FIRE, GRID, INK, SMALL, SPACE, TEXT, WIDTH, fitted
from bot.display.message import BracketPicture, LeagueTablePicture

_ROW, _MARGIN = 60, 20
_COLUMNS = {"Won": 540, "Drawn": 650, "Lost": 755, "Points": 880}
_LEAST_FOR_NAMES = 260


def paint_league_table(picture: LeagueTablePicture) -> Image.Image:
    top = FRAME[1] + _ROW / 2
    canvas = Canvas(WIDTH, round(FRAME[1]) + _ROW * (len(picture.rows) + 1) + 12, SPACE)
    draw_title(canvas, picture.title)
    for heading, right in _COLUMNS.items():
        canvas.text((right, top), heading, SMALL, FAINT, 1)
    for place, row in enumerate(picture.rows, 1):
        y = top + place * _ROW
        ink = FAINT if row.left else FIRE if place == 1 and row.points else INK
        canvas.line([(_MARGIN, y - _ROW / 2), (WIDTH - _MARGIN, y - _ROW / 2)], GRID, 2)
        canvas.text((64, y), str(place), SMALL, FAINT, 1)
        name = fitted(row.name, TEXT, 290) + " (left)" if row.left else fitted(row.name, TEXT, 390)
        canvas.text((84, y), name, TEXT, ink)
        for number, right in zip((row.won, row.drawn, row.lost, row.points), _COLUMNS.values(), strict=True):
            canvas.text((right, y), str(number), TEXT, ink, 1)
    return canvas.finish()


def paint_bracket(picture: BracketPicture) -> Image.Image:
    """Each name stands on its line, which is bright as far as its player has got."""
    columns, across = picture.columns, WIDTH - 2 * _MARGIN
    first = max(_LEAST_FOR_NAMES, across / len(columns))
    later = (across - first) / (len(columns) - 1)
    canvas = Canvas(WIDTH, round(FRAME[1]) + _ROW * len(columns[0]) + 40, SPACE)
    draw_title(canvas, picture.title)

    def level(column: int, slot: int) -> float:
        return float(FRAME[1] + _ROW / 2 + 8 + _ROW * (slot + 0.5) * 2**column)

    for number, column in enumerate(columns):
        right, room = _MARGIN + first + later * number, later if number else first
        onward = columns[number + 1] if number + 1 < len(columns) else None
        for slot, player in enumerate(column):
            y, through = level(number, slot), onward[slot // 2] if onward else player
            won = player is not None and through == player
            path = [(right - room, y), (right, y)] + ([(right, level(number + 1, slot // 2))] if onward else [])
            canvas.line(path, FIRE if won else EDGE, 4 if won else 2)
            if player is not None:
                ink = FIRE if not onward else INK if through in (None, player) else FAINT
                canvas.text((right - room + 8, y - 22), fitted(picture.names[player], SMALL, room - 14), SMALL, ink)
            elif not number:
                canvas.text((right - room + 8, y - 22), "(bye)", SMALL, EDGE)
    return canvas.finish()
