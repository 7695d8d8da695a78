"""Everything that one page shows, gathered from its viewers' views."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bot.display.maps import style
from bot.display.maps.marks import MARK_KINDS
from bot.display.message import MapPicture
from bot.display.replay import telling
from bot.display.replay.figures import Figures, css
from bot.display.replay.half_turns import HalfTurn, half_turns
from bot.display.replay.model import Disc, KeyEntry, Replay, Score, Side, Text
from bot.display.replay.pieces import Pieces
from bot.display.replay.spans import paragraphs
from bot.display.replay.viewpoints import ViewpointBuilder
from bot.display.text.careers import career_lines, careers
from bot.display.text.legend import Sign, legend
from bot.display.text.markup import plain
from bot.display.text.words import marked_side, side_name
from rules.basics.windows import Occasion
from rules.pieces.battlefield import SIDES
from rules.viewed_step import ViewedStep
from rules.views.facts import MapMark
from rules.views.listing import Fact
from rules.views.view import LIFTED, View

COLOURS = {
    "space": style.SPACE,
    "off-table": style.OFF_TABLE,
    "grid": style.GRID,
    "edge": style.EDGE,
    "ink": style.INK,
    "faint": style.FAINT,
    "fire": style.FIRE,
    **{f"hue{place}": style.side_colour(side) for place, side in enumerate(SIDES)},
}


class Gathered(NamedTuple):
    replay: Replay
    chapters: list[tuple[str, list[Text]]]
    """The first viewer's story of each half-turn, under its title."""
    climax: MapPicture
    """That viewer's map of the half-turn with the most damage."""
    at_the_end: View


def _careers(halves: Mapping[str, HalfTurn], history: list[tuple[Occasion, list[Fact]]]) -> list[str]:
    ships = [ship for half in halves.values() for ship in half.ended.ships.values()]
    fleets = careers(ships, history)
    sides = [side for side in halves[LIFTED].sides if side in fleets]
    return [line for side in sides for line in (f"**{marked_side(side)}**", *career_lines(fleets[side]))]


def _key(signs: Collection[Sign], half: HalfTurn, figures: Figures) -> list[KeyEntry]:
    side, view = half.sides[0], half.ended
    drawn: dict[Sign, int] = {"pips": figures.pips(side, 0.6, view.field.rules.rows), "role": figures.pennant()}
    drawn |= {kind: figures.mark(MapMark("", side, kind, (0, 0), 12, "destroyer")) for kind in MARK_KINDS}
    meanings = {sign: about.under(view.field.has_sensors) for sign, about in legend().items() if sign in signs}
    debris = [KeyEntry("debris", "destroyed earlier")] if "wreck" in signs else []
    return [*(KeyEntry(sign, meaning, drawn.get(sign)) for sign, meaning in meanings.items()), *debris]


def gather(seen: Mapping[str, Iterable[ViewedStep]]) -> Gathered:
    """The first viewer is always offered, and the others unless all had the same map throughout."""
    figures = Figures()
    pieces = Pieces(figures)
    first, *others = (ViewpointBuilder(viewer, figures, pieces) for viewer in seen)
    history: list[tuple[Occasion, list[Fact]]] = []
    luck: dict[str, list[Score]] = {}
    chapters, climax, most_damage = [], None, 0.0
    for halves in half_turns(seen):
        half, afterword = halves[first.viewer], []
        view = half.ended
        pieces.begin(half)
        if first.viewer == LIFTED:
            history += [(step.occasion, step.facts) for step in half.steps]
            so_far = [fact for _, facts in history for fact in facts]
            for side in half.sides:
                luck.setdefault(side, []).append(telling.luck_so_far(side, so_far))
            afterword = [*telling.bluffs(halves), *(_careers(halves, history) if view.result else [])]
        beat = first.add(halves, afterword)
        for other in others:
            other.add(halves)
        chapters.append((beat.title, beat.story))
        damage = sum(beat.dealt)
        if damage >= most_damage:
            climax, most_damage = MapPicture(beat.title, view, facts=half.facts), damage
    assert climax
    offered = [first] if all(other.looks_like(first) for other in others) else [first, *others]
    key = _key({sign for one in offered for sign in one.signs}, half, figures)
    replay = Replay(
        colours={name: css(colour) for name, colour in COLOURS.items()},
        table=view.field.table,
        clouds=[Disc(one.at, one.radius, css(style.DUST), css(style.DUST_RIM)) for one in view.field.clouds],
        asteroids=[Disc(one.at, one.radius, css(style.ROCK), css(style.ROCK_RIM)) for one in view.field.asteroids],
        sides=[Side(plain(side_name(side)), css(style.side_colour(side)), luck.get(side, [])) for side in half.sides],
        viewpoints=[one.finished() for one in offered],
        key=key,
        notes=paragraphs(telling.key_notes(view)),
        cards=pieces.cards.all(),
        figures=figures.figures.all(),
        shapes=figures.shapes.all(),
        letterings=figures.letterings.all(),
    )
    return Gathered(replay, chapters, climax, view)
