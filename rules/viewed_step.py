"""One resolution of a finished battle, as one viewer saw it. `rules.playback` makes these."""

from typing import NamedTuple

from rules.basics.windows import Occasion
from rules.orders.listing import Order
from rules.views.listing import Fact
from rules.views.scores import KnownScore
from rules.views.view import View


class ViewedStep(NamedTuple):
    occasion: Occasion
    before: View
    """For the opening, the same as `after`."""
    after: View
    facts: list[Fact]
    """They hold the dice that the viewer may see. With the fog lifted they hold each side's `Luck` too."""
    orders: dict[str, list[Order]]
    """By side: a side's own, none for spectators, and all with the fog lifted."""
    scores: dict[str, KnownScore]
    """As far as the viewer could be sure of them afterwards. The final ones are in the result."""
    is_reconstructed: bool
    """Older rules played it differently, so its views are pieced together from the record's facts and frames."""
    turns_unopposed: dict[str, int]
    """The unplayed turns for which the last side left was awarded its circles."""
