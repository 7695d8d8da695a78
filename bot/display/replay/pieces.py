"""What stands on the table in one view: each mark, the way that it came, and what a tap on it shows."""

from collections.abc import Mapping

from bot.display.maps.captions import caption, wordings
from bot.display.maps.marks import is_small, radius_of, ring_of
from bot.display.maps.scene import Scene
from bot.display.maps.style import drawable, side_colour
from bot.display.message import StatusPicture
from bot.display.replay.figures import Figures, Numbered, css
from bot.display.replay.half_turns import HalfTurn
from bot.display.replay.model import Card, Piece
from bot.display.replay.spans import paragraphs
from bot.display.text.legend import legend
from bot.display.text.markup import escape
from bot.display.text.ship_sheet import contact_lines, own_ship_lines
from bot.display.text.side_marks import side_mark
from bot.display.text.words import dotted, known_as, label
from rules.basics.geometry import Point, distance
from rules.views.facts import MapMark
from rules.views.view import View

_SAME_PLACE = 0.02
_ESTIMATED = "estimated from its recorded hits"


def rounded(at: Point) -> Point:
    return round(at[0], 2), round(at[1], 2)


def _legs(view: View, track: str) -> tuple[Point, ...]:
    """Where each leg of its last move began."""
    ship = view.ships.get(track) or view.contacts.get(track)
    return ship.trail[-view.field.rules.legs_a_move :] if ship else ()


def _route(mark: MapMark, view: View, earlier: Mapping[str, MapMark]) -> tuple[Point, ...]:
    legs, was = _legs(view, mark.id), earlier.get(mark.id)
    if not was and mark.id in view.origins:
        was = earlier.get(view.origins[mark.id].ship)
    if not was and legs:
        # A new decoy sets out from the ship whose trail it shares.
        was = next((other for other in earlier.values() if distance(other.at, legs[0]) < _SAME_PLACE), None)
    # How a cloaked ship got from one sighting to the next is not known.
    is_unseen = was and "cloaked" in (was.kind, mark.kind) and not legs
    if not was or is_unseen or "last" in (was.kind, mark.kind) or was.at == mark.at:
        return ()
    return tuple(map(rounded, legs)) if legs and distance(legs[0], was.at) < _SAME_PLACE else (was.at,)


def _labels(mark: MapMark, scene: Scene) -> tuple[str, ...]:
    """A page can letter any name, where a map's font cannot."""
    labels = [text for text in wordings([mark], scene) if "\n" not in text]
    return tuple(labels if drawable(mark.name) else [mark.name, *labels])


class Pieces:
    def __init__(self, figures: Figures) -> None:
        self._figures, self.cards = figures, Numbered[Card]()
        self._is_reconstructed = False
        self._made: dict[tuple[int, MapMark], int] = {}
        """This half-turn's cards, by view and mark. The truth has the same ones as each ship's owner."""

    def begin(self, half: HalfTurn) -> None:
        self._is_reconstructed, self._made = half.is_reconstructed, {}

    def of(self, scene: Scene, view: View, owners: Mapping[str, View], earlier: Mapping[str, MapMark]) -> list[Piece]:
        """`owners` has the views of the sides whose secrets this viewer knows."""
        return [self._piece(mark, scene, view, owners.get(mark.side, view), earlier) for mark in scene.marks]

    def _piece(self, mark: MapMark, scene: Scene, view: View, best: View, earlier: Mapping[str, MapMark]) -> Piece:
        figures, rows = self._figures, scene.rows.get(mark.id, view.field.rules.rows)
        is_flagged = mark.id in scene.flagged and mark.kind == "ship"
        if (id(best), mark) not in self._made:
            self._made[id(best), mark] = self.cards.place(self._card(mark, best))
        return Piece(
            id=mark.id,
            colour=css(side_colour(mark.side)),
            figure=figures.mark(mark),
            radius=radius_of(mark),
            at=rounded(mark.at),
            labels=_labels(mark, scene),
            card=self._made[id(best), mark],
            heading=mark.heading and mark.heading * 30,
            route=_route(mark, view, earlier),
            pips=None if mark.health is None else figures.pips(mark.side, mark.health, rows),
            pennant=figures.pennant() if is_flagged else None,
            ring=ring_of(mark, view.field),
            damage=scene.damage[mark.id],
            role="wreck" if mark.kind == "wreck" else "small" if is_small(mark) else "ship",
        )

    def _card(self, mark: MapMark, view: View) -> Card:
        picture = None
        if own := view.ships.get(mark.id):
            lines, shots = own_ship_lines(view, own, {}), None if self._is_reconstructed else own.stores.shots
            picture = None if own.decoy else StatusPicture(own.id, own, own.side, shots)
        elif contact := view.contacts.get(mark.id):
            lines = contact_lines(view, contact)
            picture = StatusPicture(contact.id, contact.known, contact.side) if contact.known else None
        elif mark.kind == "wreck":
            lines = [dotted(f"**{label(view, mark.id)}**", legend()[mark.kind].meaning)]
        else:
            carrier = label(view, view.origins[mark.id].ship) if mark.id in view.origins else ""
            lines = [dotted(f"**{caption(mark)}**", escape(mark.name), carrier and f"from {carrier}")]
        if self._is_reconstructed and (own or mark.id in view.contacts):
            # Its speed, thrust and standing orders would be guesses.
            lines = [dotted(f"**{known_as(view, mark.id)}**", _ESTIMATED if picture else "")]
        first, *rest = lines
        told = tuple(paragraphs([f"{side_mark(mark.side)} {first}", *rest]))
        return Card(told, self._figures.status(picture) if picture else None)
