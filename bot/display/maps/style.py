from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

from PIL import Image, ImageDraw, ImageFont

from bot.display.text.side_marks import hue

Colour = tuple[int, int, int]

WIDTH = 900
"""Of every picture: three times what a phone shows."""
SMALL, TEXT = 34, 38
"""Nothing is lettered smaller than `SMALL`, which is over 11 px on a phone."""
HALO, _OVERHANG = 2, 5

SPACE: Colour = (17, 22, 33)
OFF_TABLE: Colour = (7, 9, 14)
GRID: Colour = (35, 43, 59)
EDGE: Colour = (104, 116, 140)
DUST: Colour = (50, 42, 62)
ROCK: Colour = (84, 77, 70)
ROCK_RIM: Colour = (148, 136, 120)
INK: Colour = (232, 236, 243)
FAINT: Colour = (150, 161, 181)
FIRE: Colour = (255, 205, 112)
HARM: Colour = (255, 104, 96)
_HUES = [(255, 125, 115), (108, 182, 255), (112, 216, 150), (240, 218, 100), (203, 156, 255), (225, 228, 235)]


def side_colour(side: str) -> Colour:
    return _HUES[hue(side)]


@cache
def faded(colour: Colour, strength: float) -> Colour:
    red, green, blue = (round(back + (full - back) * strength) for full, back in zip(colour, SPACE, strict=True))
    return red, green, blue


DUST_RIM = faded(side_colour("violet"), 0.36)


@cache
def palette() -> Image.Image:
    """Every colour in use, with its blends. Mapping to it is far quicker than finding a palette for each picture."""
    strengths = (0.06, 0.12, 0.18, 0.25, 0.3, 0.36, 0.42, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.9, 1)
    blends = [faded(colour, strength) for colour in (*_HUES, INK, FAINT, FIRE, HARM) for strength in strengths]
    image = Image.new("P", (1, 1))
    image.putpalette([part for colour in (SPACE, OFF_TABLE, GRID, EDGE, DUST, *blends) for part in colour])
    return image


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """By its path: given bytes, each size would keep a copy of them."""
    path = files("font_source_sans_pro").joinpath("files", "SourceSansPro-Semibold.ttf")
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _glyph(letter: str, size: int) -> tuple[Image.Image, float]:
    """A letter as a mask, with `_OVERHANG` on each side, and how far it moves the pen. Rasterising is slow."""
    advance = font(size).getlength(letter)
    mask = Image.new("L", (round(advance) + 2 * _OVERHANG, round(size * 1.2)))
    ImageDraw.Draw(mask).text((_OVERHANG, size * 0.9), letter, 255, font(size), "ls")
    return mask, advance


@lru_cache(maxsize=512)
def lettering(text: str, size: int) -> Image.Image:
    """The text as a mask."""
    mask = Image.new("L", (text_width(text, size), round(size * 1.2)))
    pen, x = ImageDraw.Draw(mask), 1.0 - _OVERHANG
    for glyph, advance in (_glyph(letter, size) for letter in text):
        pen.bitmap((round(x), 0), glyph, 255)
        x += advance
    return mask


@lru_cache(maxsize=512)
def halo_of(text: str, size: int) -> Image.Image:
    """A mask that reaches `HALO` pixels beyond the lettering."""
    letters = lettering(text, size)
    mask = Image.new("L", (letters.width + 2 * HALO, letters.height + 2 * HALO))
    pen = ImageDraw.Draw(mask)
    for corner in product((0, 2 * HALO), repeat=2):
        pen.bitmap(corner, letters, 255)
    return mask


@lru_cache(maxsize=2048)
def text_width(text: str, size: int) -> int:
    return round(sum(_glyph(letter, size)[1] for letter in text)) + 2


def fitted(text: str, size: int, room: float) -> str:
    """Cut short if it is too wide."""
    if text_width(text, size) <= room:
        return text
    while text and font(size).getlength(text + "…") > room:
        text = text[:-1]
    return text.rstrip() + "…"


def wrapped(text: str, size: int, room: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@lru_cache(maxsize=512)
def drawable(text: str) -> bool:
    """Whether the font has every letter. Where it has not, a picture shows the id alone."""
    missing = _glyph("\uffff", 16)
    return text.isascii() or all(_glyph(letter, 16) != missing for letter in set(text))


def drawable_part(text: str) -> str:
    """Without the words that the font cannot draw."""
    return " ".join(word for word in text.split() if drawable(word)).strip(" ·")
