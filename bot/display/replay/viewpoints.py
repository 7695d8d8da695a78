"""One viewer's picture of a battle, built up a half-turn at a time."""

import hashlib
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from bot.display.maps.camera import bounds
from bot.display.maps.ground import OUTWARDS, circles_of, ends_of, exits_of, swathe_colours
from bot.display.maps.marks import is_small
from bot.display.maps.scene import Link, Scene, scene_as_it_stands
from bot.display.maps.style import side_colour
from bot.display.replay import telling
from bot.display.replay.figures import Figures, css
from bot.display.replay.half_turns import HalfTurn
from bot.display.replay.model import Area, Beat, Exit, Hold, Shot, Viewpoint
from bot.display.replay.pieces import Pieces, rounded
from bot.display.replay.spans import paragraphs, spans_of
from bot.display.text.credit import of_kind
from bot.display.text.dice import dice_lines
from bot.display.text.legend import Sign
from bot.display.text.markup import plain
from bot.display.text.words import marked_side, side_name
from rules.basics.geometry import Box, Point, near
from rules.views.facts import GotThrough, MapMark
from rules.views.listing import Fact
from rules.views.view import LIFTED, PUBLIC, View

_FIRE = ("hit", "miss", "dogfight")
_NEARBY = 12
"""In mu."""


def _scene(view: View, facts: Sequence[Fact], owners: Mapping[str, View]) -> Scene:
    """With the fog lifted, a ship under its cloak looks as it does to its owner."""
    scene = scene_as_it_stands(view, facts)
    cloaked = {key for own in owners.values() for key, ship in own.ships.items() if ship.cloaked and ship.on_table}
    scene.marks = [replace(mark, kind="cloaked") if mark.id in cloaked else mark for mark in scene.marks]
    scene.links = [link for link in scene.links if link.kind in _FIRE]
    return scene


def _fight(scene: Scene, exits: Sequence[Point]) -> Box:
    """Round the fire, the exits that were made and the ships near those, or with none round every ship."""
    fire = {*exits, *(at for link in scene.links for at in (link.start, link.end))}
    fire |= {mark.at for mark in scene.marks if mark.kind == "wreck"}
    ships = [mark.at for mark in scene.marks if not is_small(mark) and mark.kind != "last"]
    nearby = [at for at in ships if not fire or any(near(at, spot, _NEARBY) for spot in fire)]
    left, bottom, right, top = bounds([*fire, *nearby] or scene.extent())
    return (*rounded((left, bottom)), *rounded((right, top)))


def _signs(scene: Scene) -> set[Sign]:
    overlays: dict[Sign, object] = {
        "pips": any(mark.health is not None for mark in scene.marks),
        "damage": any(scene.damage.values()),
        "trail": True,
        "pointer": True,
        "dust": scene.ground.clouds,
        "asteroid": scene.ground.asteroids,
        "hold": circles_of(scene.objectives),
        "exit": exits_of(scene.objectives),
        "role": scene.flagged,
    }
    drawn = {sign for sign, is_drawn in overlays.items() if is_drawn}
    return drawn | {mark.kind for mark in scene.marks} | {link.kind for link in scene.links}


class ViewpointBuilder:
    def __init__(self, viewer: str, figures: Figures, pieces: Pieces) -> None:
        self.viewer, self._figures, self._pieces = viewer, figures, pieces
        self.signs: set[Sign] = set()
        self._beats: list[msgspec.Raw] = []
        self._marks: dict[str, MapMark] = {}
        """As the last half-turn left them."""
        self._picture = hashlib.sha256()

    def looks_like(self, other: "ViewpointBuilder") -> bool:
        """Whether the two have had the same on their maps throughout."""
        return self._picture.digest() == other._picture.digest()

    def add(self, halves: Mapping[str, HalfTurn], afterword: Sequence[str] = ()) -> Beat:
        half = halves[self.viewer]
        owned = {side: halves[side] for side in half.sides if self.viewer in (side, LIFTED)}
        owners_moved = {side: own.moved for side, own in owned.items()}
        owners_ended = {side: own.ended for side, own in owned.items()}
        moved, ended = _scene(half.moved, (), owners_moved), _scene(half.ended, half.facts, owners_ended)
        present = len(moved.marks)
        moved.marks += self._gone_on_the_way(moved, ended, owners_moved)
        places = {mark.id: mark for mark in moved.marks}
        last_seen = self._marks | places
        exits = [last_seen[fact.ship].at for fact in of_kind(half.facts, GotThrough) if fact.ship in last_seen]
        beat = Beat(
            title=half.title,
            moved=self._pieces.of(moved, half.moved, owners_moved, self._marks),
            ended=self._pieces.of(ended, half.ended, owners_ended, places),
            shots=[self._shot(link) for link in ended.links],
            areas=[
                Area(list(map(rounded, one.corners)), *map(css, swathe_colours(one.side, one.swept)))
                for one in ended.swathes
            ],
            holds=[Hold(*circle, list(map(css, hues))) for circle, hues in circles_of(ended.objectives).items()],
            exits=[
                Exit(ends_of(ended.ground, edge), OUTWARDS[edge], list(map(css, hues)))
                for edge, hues in exits_of(ended.objectives).items()
            ],
            fight=_fight(ended, exits),
            scores=telling.scores_of(half),
            dealt=[half.dealt_by(side) for side in half.sides],
            is_fateful=bool(exits) or any(mark.kind == "wreck" for mark in ended.marks),
            scoring=paragraphs(telling.scoring_lines(half)),
            story=paragraphs([*telling.story_lines(half), *afterword]),
            orders=paragraphs(telling.order_lines(owned)),
            dice=paragraphs(dice_lines(half.ended, half.facts)),
        )
        self._beats.append(msgspec.Raw(msgspec.json.encode(beat)))
        self._marks = {mark.id: mark for mark in ended.marks if mark.kind != "wreck"}
        self.signs |= _signs(moved) | _signs(ended)
        on_the_table = beat.moved[:present], beat.ended
        looks = [sorted((one.id, one.figure, one.at) for one in pieces) for pieces in on_the_table]
        self._picture.update(msgspec.json.encode([looks, beat.holds, beat.exits, sorted(ended.flagged)]))
        return beat

    def _gone_on_the_way(self, moved: Scene, ended: Scene, owners: Mapping[str, View]) -> list[MapMark]:
        """A ship that is destroyed as it moves still flies to its wreck, and its owner sees one fly off the table."""
        gone = self._marks.keys() - {mark.id for mark in moved.marks}
        ends = {key: ship.at for own in owners.values() for key, ship in own.ships.items() if ship.status == "departed"}
        ends |= {mark.id: mark.at for mark in ended.marks if mark.kind == "wreck"}
        return [replace(self._marks[key], at=at) for key, at in ends.items() if key in gone]

    def _shot(self, link: Link) -> Shot:
        spent = self._figures.mark(MapMark("", link.side, link.spent, link.start)) if link.spent else None
        colour, ends = css(side_colour(link.side)), (rounded(link.start), rounded(link.end))
        return Shot(link.kind, colour, link.source, link.target, *ends, link.damage, spent)

    def finished(self) -> Viewpoint:
        if self.viewer == LIFTED:
            return Viewpoint("truth", spans_of("Truth"), "Everything, as it really was", self._beats)
        if self.viewer == PUBLIC:
            return Viewpoint("spectators", spans_of("Spectators"), "What everyone could see", self._beats)
        about = f"As {plain(side_name(self.viewer))} saw it"
        return Viewpoint(self.viewer, spans_of(marked_side(self.viewer)), about, self._beats)
