"""What a feature can add to the display. Its file gives one `Feature`, and the rest asks `features()`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from inspect import signature
from typing import TYPE_CHECKING, NamedTuple, TypeVar, get_args

from bot.display.message import Button, Option, Row
from bot.display.taps import PagePath
from bot.display.text.lines import Line, Weight
from bot.display.text.templates import Sentences
from rules.advice.forecast import Forecast
from rules.basics.geometry import Point
from rules.designs.design import Design
from rules.orders.listing import Order
from rules.orders.order import BaseOrder
from rules.orders.picks import Part, Pick
from rules.orders.sheet import Echo, Sheet
from rules.pieces.battlefield import Battlefield
from rules.pieces.condition import Condition
from rules.pieces.ship import Ship, Standing
from rules.views.facts import Attack, Defended, Losses, MapMark, MarkKind, MarkKindOfFeature
from rules.views.listing import Fact
from rules.views.view import View

if TYPE_CHECKING:
    from bot.display.panel.page import Page
    from bot.display.text.builds import BuildWords

T = TypeVar("T")


def _nothing(*_: object) -> tuple[()]:
    return ()


class Phrase(NamedTuple):
    """What a unit does under an order: the echo says `launches R1a`, and a menu `Launch R1a`."""

    does: str
    do: str
    rest: str = ""
    subject: str = ""
    """Where it is not the unit."""

    @property
    def deed(self) -> str:
        return f"{self.does} {self.rest}".rstrip()


class Offer(NamedTuple):
    """A choice for one of a ship's menus. An order is shown only if it would be accepted."""

    choice: Order | PagePath | Pick
    label: str = ""
    """Left out, it is the order's phrase."""
    detail: str = ""
    weight: Weight = Weight.USEFUL
    """The weightier come first."""
    part: Part | None = None


class Harm(NamedTuple):
    """What befell a ship or a group, other than a shot."""

    target: str
    cause: str
    damage: int = 0


class Deed(NamedTuple):
    """What counts in the final report: damage to a ship, hits on a group, or the way that a ship quit the battle."""

    target: str
    by: str = ""
    """A ship, or a piece that one launched."""
    damage: int = 0
    fate: str = ""
    mishap: str = ""
    """What did it, where no ship did."""


class Telling(NamedTuple):
    """A fact's line in the report, and its line among the dice. Either may be empty."""

    line: str = ""
    weight: float = Weight.USEFUL
    dice: str = ""
    keys: Iterable[str] = ()
    """What such dice score."""
    harm: Harm | None = None
    """To be told with whatever else its victim suffered."""
    covers: tuple[type[Fact], str] | None = None
    """A kind of fact, and its ship, that then needs no line."""
    shared: str = ""
    """The line for several ships of a side that do the same: a template with ships."""


Tellings = Sequence[tuple[Fact, Telling]]


class Force(NamedTuple):
    """What made some attacks, as the subject of a sentence."""

    words: str
    number: int = 1
    verb: str = "hit"
    losses: Sequence[Losses] = ()
    """What it lost on the way in, and to which shots."""
    lost_to: Sequence[Defended] = ()
    in_a_list: str = ""
    """Other words, where these would seem to take in whatever is listed next."""


class AttackWords(NamedTuple):
    """For the weapon of an `Attack`, where that is no gun."""

    title: str
    projectile: str = ""
    """What it sends, if that has another name."""
    mark: MarkKind | None = None
    """What a map shows striking."""
    dice_note: str = ""
    keys: Callable[[View, Attack], Iterable[str]] = _nothing
    attacker: Callable[[View, Attack], str] | None = None
    """Among the dice, where it is not a ship's weapon."""
    force: Callable[[View, Sequence[Fact], Sequence[Attack]], Force] | None = None
    """The same in a report, from all the facts and the attacks that came from one ship."""
    dice: str | None = None
    """In place of the usual line among the dice: a template with a source, target, rolls and damage."""
    mishap: str = ""
    """If it is no shot, what the target suffered from: a template with a source."""


class Expectation(NamedTuple):
    """What a unit is expected to do."""

    unit: str
    words: str
    damage: float = 0


class Chip(NamedTuple):
    """A box on a status display, crossed when its id is down."""

    id: str
    title: str
    notes: str


class Symbol(NamedTuple):
    """A small piece's mark on a map: a spiked disc, in a ring that shows how near is too near."""

    pixels: int
    spikes: int
    ring: float


class Swathe(NamedTuple):
    side: str
    corners: list[Point]
    swept: bool


class Intent(NamedTuple):
    """An order's arrow on a map."""

    unit: str
    towards: str | Point


class SystemWords(NamedTuple):
    blurb: str
    size: str = "class"
    """What its number counts."""
    variants: Mapping[str, str] = {}
    """Those that are not shown as they are written."""


class ShelfWords(NamedTuple):
    title: str
    about: str


class DesignMenu(NamedTuple):
    """A choice about a whole design, on the page of a shelf."""

    shelf: str
    prompt: str
    choices: Mapping[Option, Design]
    """What each would make of the design. No two menus share a value."""


class Feature(NamedTuple):
    sentences: Sentences = {}

    # Orders
    phrase: Callable[..., Phrase] | None = None
    """From a view and an order, for the kinds that its last parameter is annotated with."""
    fixed_phrases: Mapping[type[BaseOrder], Phrase] = {}
    phrased_unchecked: tuple[type[BaseOrder], ...] = ()
    """The kinds whose echo need not warn that they are checked only when their window opens."""
    offers: Callable[[View, Sheet, Ship], Iterable[Offer]] = _nothing
    cautions: Callable[[View, Echo], Iterable[str]] = _nothing

    # The panel
    menus: Callable[["Page"], Iterable[Row]] = _nothing
    """For the page of one of its units, or for its own section."""
    page_lines: Callable[["Page"], Iterable[Line]] = _nothing
    """The text of its own section."""
    shortcuts: Callable[[View], Iterable[tuple[str, PagePath]]] = _nothing
    """The label and the page of a button for the prompt and for every ship's first page."""
    sections: Callable[["Page", Ship], Iterable[tuple[str, PagePath]]] = _nothing
    """Likewise, for that ship's first page alone."""
    gun_rows: Callable[["Page", Ship], Iterable[Row]] = _nothing
    switches: Callable[["Page", Ship], Iterable[Button]] = _nothing
    """For a row of a ship's first page, or of its guns'."""
    under_way: Mapping[type[BaseOrder], str] = {}
    """What a ship is doing while such an order is on its sheet, for the button that stops it."""
    withdrawals: Callable[["Page", Collection[str]], Iterable[Option]] = _nothing
    """Choices that take several orders of those units off the sheet at once."""
    unit_options: Callable[["Page"], Iterable[tuple[str, Option]]] = _nothing
    """The link to the page of each of its units that can take an order."""

    # Reports
    tell: Callable[..., Telling] | None = None
    """From a view, all the facts and one of them, for the kinds that its last parameter is annotated with."""
    hulks: Mapping[str, str] = {}
    """By its cause, the line for a ship that becomes a hulk: a template with a ship."""
    summaries: Callable[[View, Tellings], Iterable[Line]] = _nothing
    """Lines that gather several facts."""
    attacks: Mapping[str, AttackWords] = {}
    blunted: Callable[[Sequence[Fact]], Iterable[tuple[Attack, str]]] = _nothing
    """The shots whose damage had something more to get past, and what."""
    deeds: Callable[[Sequence[Fact]], Iterable[tuple[Fact, Deed]]] = _nothing
    """From all the facts of a battle, each beside one of them."""

    # A prompt
    alarms: Callable[[View, Sheet], Iterable[str]] = _nothing
    """What calls for a decision before Ready."""
    threats: tuple[type[Fact], ...] = ()
    """Facts that may call for an answer when they are an enemy's."""
    routine: tuple[type[Fact], ...] = ()
    """Facts that are no news to their own side, which ordered them. Any other fact of its own is."""

    # The outlook
    before_moving: Mapping[type[BaseOrder], str] = {}
    leaving: Callable[[View, Forecast, Ship], Iterable[str]] = _nothing
    """How a ship is about to quit the battle, which is then all that is said of it."""
    acts: Callable[[View, Sheet, Forecast, Ship], Iterable[str]] = _nothing
    expectations: Callable[[View, Sheet, Forecast], Iterable[Expectation]] = _nothing
    doubts: Callable[[Forecast], Iterable[str]] = _nothing
    outlook: Callable[[Forecast, str | None], Iterable[str]] = _nothing
    """Whole sentences: all, or those that concern one unit."""

    # How things stand
    troubles: Callable[[Condition], Iterable[str]] = _nothing
    postures: Callable[[Condition], Iterable[str]] = _nothing
    states: Callable[[View, Ship], Iterable[str]] = _nothing
    """For its owner alone."""
    habits: Callable[[Standing], Iterable[str]] = _nothing
    sheet_lines: Callable[[View, Ship], Iterable[str]] = _nothing
    forces: Callable[[View, bool], Iterable[str]] = _nothing
    """Its own units: one by one if the picture is to be whole, and otherwise summed up."""
    sightings: Callable[[View, bool], Iterable[Line]] = _nothing
    """Likewise, of the enemy's."""
    tips: Callable[[View], Iterable[str]] = _nothing
    job_titles: Mapping[str, str] = {}
    """For what can be mended and is no system."""
    build: "BuildWords | None" = None

    # Pictures
    chips: Callable[[Condition], Iterable[Chip]] = _nothing
    symbols: Mapping[MarkKindOfFeature, Symbol] = {}
    traces: Callable[[Battlefield, Fact], Iterable[Swathe]] = _nothing
    swathe_key: Mapping[str, bool] = {}
    """What the key calls each, and whether that one is swept."""
    plans: Callable[[View, Sheet], Iterable[MapMark | Swathe | Intent]] = _nothing
    roster: Callable[[View], Iterable[tuple[MapMark, str, str]]] = _nothing
    """Each of the viewer's own units, with its name and state."""

    # The designer
    systems: Mapping[str, SystemWords] = {}
    """By kind, or for a form by its kind and variant."""
    shelves: Mapping[str, ShelfWords] = {}
    design_menus: Callable[[Design], Iterable[DesignMenu]] = _nothing


@cache
def features() -> tuple[Feature, ...]:
    """Loaded on first use, since they are written with the words and menus that ask for them."""
    from bot.display.features import FEATURES

    return FEATURES


def added(by: Callable[[Feature], Iterable[T]]) -> list[T]:
    return [item for feature in features() for item in by(feature)]


@cache
def kinds_taken(function: Callable[..., object]) -> tuple[type, ...]:
    """By the annotation that mypy holds its `match` to, so that it cannot claim a case which it leaves out."""
    *_, last = signature(function).parameters.values()
    return get_args(last.annotation) or (last.annotation,)


def taker(kind: type, functions: Iterable[Callable[..., T] | None]) -> Callable[..., T]:
    return next(function for function in functions if function and kind in kinds_taken(function))
