"""Anything that the bot says, as data that knows nothing of Discord. Pictures are drawn only when it is sent."""

from typing import Literal

import msgspec

from rules.orders.sheet import Sheet
from rules.pieces.battlefield import Battlefield
from rules.pieces.condition import Condition
from rules.views.facts import Fact, MapMark
from rules.views.view import View

MENU_SIZE = 25


class Button(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    label: str
    route: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


class Option(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    value: str
    detail: str = ""
    chosen: bool = False


class Menu(msgspec.Struct, frozen=True, tag=True):
    prompt: str
    route: str
    options: list[Option]


Row = list[Button | Menu]


class MapPicture(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    title: str
    view: View
    sheet: Sheet = {}
    facts: list[Fact] = []
    focus: str = ""


class StatusPicture(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    title: str
    ship: Condition
    side: str = ""
    shots: dict[str, int] | None = None
    """None where they are secret."""


class Still(msgspec.Struct, frozen=True):
    title: str
    blips: tuple[MapMark, ...]
    facts: list[Fact]


class ReplayPicture(msgspec.Struct, frozen=True, tag=True):
    title: str
    field: Battlefield
    stills: list[Still]


Picture = MapPicture | StatusPicture | ReplayPicture


class Upload(msgspec.Struct, frozen=True):
    name: str
    data: bytes
    description: str = ""


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    rows: list[Row] = []
    picture: Picture | None = None
    upload: Upload | None = None
    silent: bool = False
    mentions: tuple[int, ...] = ()
    """The only users whom it may ping."""


def route(*parts: object) -> str:
    """A `custom_id`: the handler's name and its arguments."""
    return ":".join(map(str, parts))
