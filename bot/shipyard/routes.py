"""Where the shipyard's buttons, menus and boxes lead. Each lives on in Discord: never change one.

A box's `version` stands for the text that it was filled with, since a phone caches a box by its route.
"""

from typing import Literal

from bot.display.routes import Route


class SubmitDesign(Route, frozen=True, tag="design"):
    opened: str
    """The fingerprint of the player's design that the box was filled from; else `new` or `stock`."""
    version: str = ""


class Retype(Route, frozen=True, tag="retype"):
    slip: str


class Enlarge(Route, frozen=True, tag="refit"):
    offer: str = ""
    """Its key in the library."""


class Scrap(Route, frozen=True, tag="scrap"):
    fingerprint: str


class Browse(Route, frozen=True, tag="browse"):
    step: Literal["home", "shelf", "item", "resume", "design", "build"]


class Item(Route, frozen=True, tag="item"):
    value: str
    verb: Literal["open", "copy", "text", "rename", "delete"]


class RenameItem(Route, frozen=True, tag="fleetname"):
    value: str


class Build(Route, frozen=True, tag="build"):
    draft: int
    step: Literal["shelf", "add", "remove", "save", "name", "limit", "discard"]
    value: str = ""
    """What a button stands for. For a menu it only tells one page from another."""


class NameInBuilder(Route, frozen=True, tag="buildname"):
    draft: int
    version: str
    ship: str = ""
    """Empty for the fleet itself."""


class Shape(Route, frozen=True, tag="shape"):
    sketch: int
    verb: str
    subject: str = ""
    """The page, armour layer or system that it is about."""
    value: str = ""
    """What a button stands for."""


class NameSketch(Route, frozen=True, tag="shapename"):
    sketch: int
    version: str
