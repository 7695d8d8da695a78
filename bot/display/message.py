"""Anything that the bot says, as data that knows nothing of Discord. Pictures are drawn only when it is sent."""

from collections.abc import Callable, Container, Sequence
from typing import Final, Literal, NamedTuple, TypeVar

import msgspec

from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.windows import Moment
from rules.orders.sheet import Sheet
from rules.pieces.battlefield import Battlefield
from rules.pieces.condition import Condition
from rules.pieces.objective import Objective
from rules.pieces.setup import SideSetup
from rules.views.facts import MapMark
from rules.views.listing import Fact
from rules.views.view import View

MENU_SIZE = 25
_MOST_ROWS = 5
PANEL_SIZE = 37
"""Of Discord's 40, counting each row and each thing in it."""
Style = Literal["primary", "secondary", "success", "danger"]
Zoom = Literal["close", "fight", "table"]
Layer = Literal["fan", "sensor ring", "ahead", "ids", "gap", "fire"]
LineSlot = Literal["with line", "new line", "stand-in"]
WITH_LINE: Final = "with line"
"""The slot of a message that ends in the line of who is awaited. Only a battle's newest in each place keeps it."""
NEW_LINE: Final = "new line"
"""The slot of what is never sent, but takes the place of that line."""
STAND_IN: Final = "stand-in"
"""The slot of the one message that stands in for a post while play is quiet. An empty one deletes it."""
LINE_MARK = "-# ⏳ "
T = TypeVar("T")


class Button(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    label: str
    route: str
    style: Style = "secondary"
    disabled: bool = False


class Option(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    value: str
    detail: str = ""
    chosen: bool = False


class Menu(msgspec.Struct, frozen=True, tag=True):
    prompt: str
    route: str
    options: list[Option]


class Note(msgspec.Struct, frozen=True, tag=True):
    """A line between the rows of a panel. It takes a row to itself."""

    text: str


Row = list[Button | Menu | Note]


class MapPicture(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    title: str
    view: View
    sheet: Sheet = {}
    facts: list[Fact] = []
    focus: str = ""
    zoom: Zoom = "fight"
    trail_from: Moment | None = None
    """After a run: where ships have been since then is framed, and stands out."""
    height: int = 0
    """In pixels, on a panel, where it has only the room that the text and the controls leave."""
    without: tuple[Layer, ...] = ()
    """What a learner has yet to be shown."""


class StatusPicture(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    title: str
    ship: Condition
    side: str = ""
    shots: dict[str, int] | None = None
    """None where they are secret."""


class Still(msgspec.Struct, frozen=True, omit_defaults=True):
    title: str
    marks: tuple[MapMark, ...]
    facts: list[Fact]
    rows: dict[str, int] = {}
    """The hull rows of each ship that has an unusual number."""


class ReplayPicture(msgspec.Struct, frozen=True, tag=True):
    title: str
    field: Battlefield
    stills: list[Still]
    objectives: tuple[Objective, ...] = ()


class TablePicture(msgspec.Struct, frozen=True, tag=True):
    """A scenario's table, before any battle."""

    title: str
    field: Battlefield
    sides: tuple[SideSetup, ...]
    objectives: tuple[Objective, ...]
    marks: tuple[MapMark, ...] = ()


class ReachPicture(msgspec.Struct, frozen=True, tag=True):
    title: str
    view: View
    sheet: Sheet
    track: str


class RosterPicture(msgspec.Struct, frozen=True, tag=True):
    title: str
    view: View


class KeyPicture(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    """The key to every mark that a battle can have."""

    rules: RuleChoice = DEFAULT_RULES
    cloaks: bool = True
    decoys: bool = True
    dust: bool = True
    asteroids: bool = True
    objectives: bool = True


class TableRow(msgspec.Struct, frozen=True):
    name: str
    won: int
    drawn: int
    lost: int
    points: int
    left: bool


class LeagueTablePicture(msgspec.Struct, frozen=True, tag=True):
    title: str
    rows: list[TableRow]


class BracketPicture(msgspec.Struct, frozen=True, tag=True):
    title: str
    names: list[str]
    columns: list[list[int | None]]
    """Who stands in each slot of each round, and then the champion; None for a bye, or for what is undecided."""


_BattlePicture = MapPicture | StatusPicture | ReplayPicture | ReachPicture | RosterPicture
Picture = _BattlePicture | TablePicture | KeyPicture | LeagueTablePicture | BracketPicture


class Upload(msgspec.Struct, frozen=True):
    name: str
    data: bytes
    description: str = ""


class Keepsakes(msgspec.Struct, frozen=True):
    """Asks for the files of a finished battle."""

    title: str
    stem: str
    """Of their names."""


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    rows: list[Row] = []
    picture: Picture | None = None
    upload: Upload | None = None
    silent: bool = False
    mentions: tuple[int, ...] = ()
    """The only users whom it may ping."""
    panel: bool = False
    """Components V2: the text, the picture, and then rows with `PANEL_SIZE` components in all. It cannot notify."""
    files: tuple[Upload, ...] = ()
    """They go between the picture and the upload."""
    keepsakes: Keepsakes | None = None
    """For a message in the outbox whose upload is a record: they are made from that as it is sent."""


def joined(messages: Sequence[Message]) -> Message:
    """As one classic message. Where there is no room for all, the last has its way."""
    if len(messages) == 1:
        return messages[0]
    rows: list[Row] = []
    shown: set[str] = set()
    for row in (row for message in reversed(messages) for row in message.rows):
        # Discord refuses a message with two controls of one route.
        fresh: Row = [item for item in row if not isinstance(item, Note) and item.route not in shown]
        shown.update(item.route for item in fresh if not isinstance(item, Note))
        rows += [fresh] if fresh else []
    picture = next((message.picture for message in reversed(messages) if message.picture), None)
    upload = next((message.upload for message in reversed(messages) if message.upload), None)
    text = "\n\n".join(dict.fromkeys(message.text for message in messages))
    return Message(text, rows[:_MOST_ROWS], picture, upload)


class Destination(NamedTuple):
    """Its text is stored."""

    kind: Literal["user", "channel", "thread"]
    """A thread's messages go to it as a channel. As a thread, it is only renamed and archived."""
    id: int

    def __str__(self) -> str:
        return f"{self.kind}:{self.id}"


def hushed(message: Message, to: Destination, users: Container[int]) -> Message:
    """A DM to one of them is silent."""
    return msgspec.structs.replace(message, silent=True) if to.kind == "user" and to.id in users else message


def read_destination(text: str) -> Destination:
    return msgspec.convert(text.split(":"), Destination, strict=False)


def pages(items: Sequence[T], size: int = MENU_SIZE) -> list[list[T]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def menu_page(options: Sequence[Option], number: int, turn_to: Callable[[int], str]) -> list[Option]:
    """As many as one menu holds. If there are more, the last turns the page, by the value from `turn_to`."""
    if len(options) <= MENU_SIZE:
        return list(options)
    found = pages(options, MENU_SIZE - 1)
    number %= len(found)
    return [*found[number], Option(f"More… ({number + 1} of {len(found)})", turn_to((number + 1) % len(found)))]
