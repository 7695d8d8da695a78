"""What the panel is drawn from, and what a tap on it does to the choices."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.message import Row
from bot.display.panel.limits_page import limits_after
from bot.matches import typed_terms
from bot.matches.arranging import fixed, in_force, source_of
from bot.matches.model.choices import PICKUP, Choices, PublicChoices
from bot.matches.model.terms import PublicTerms, ServerSettings, Terms
from bot.matches.typed_terms import SavedText
from bot.runtime.refusal import Refused
from bot.setup.routes import ForTerms, Page, SetTerm
from rules.limits.model import NO_LIMITS
from rules.pieces.battlefield import SIDES

TYPE_IT, UNSET, TURN_TO, STORED = "?", "=", ">", "#"
"""Values of menus: a box; what the mission has; and, before a number, a page of the menu and a server's scenario."""
RESHUFFLE = "shuffle"
_MAY_BE_UNSET = ("table", "terrain", "turns", "fighter_surcharge")


class SavedListing(NamedTuple):
    """One of a server's scenarios, with nothing secret."""

    id: int
    name: str
    about: str
    saved_by: int | None


class Tap(NamedTuple):
    """With what the server has to offer."""

    server: ServerSettings
    scenarios: list[SavedListing]
    page: Page = "main"
    control: str = ""
    value: str = ""
    picked: SavedText | None = None
    """The server's scenario that it chose, unless that is gone."""
    stamp: str = ""
    """It differs from one tap to the next."""

    @property
    def menu_page(self) -> int | None:
        number = self.value.removeprefix(TURN_TO)
        return int(number) if self.control == "mission" and number != self.value and number.isdecimal() else None


class Form(NamedTuple):
    """It holds no scenario, and so no secret."""

    place: ForTerms
    terms: PublicTerms
    chosen: PublicChoices
    now: PublicChoices
    fixed: set[str]
    written: dict[str, str]
    """The names of the uploaded and the saved scenario that it holds, by their keys."""
    side_counts: range
    may_be_copied: bool
    written_budgets: dict[str, int]
    as_of: float
    title: str = ""
    """A league's."""
    side_choices: tuple[str, ...] = ()
    """The organiser's own, and then those that they may move to."""
    to_missions: Sequence[Row] = ()
    """The way to a league's mission for each round."""

    @property
    def is_campaign(self) -> bool:
        return self.chosen.allowance is not None and bool(self.terms.points)

    def route(self, page: Page, control: str = "", value: str = "") -> SetTerm:
        return SetTerm(self.place.kind, self.place.number, page, control, value)


def form_of(place: ForTerms, terms: Terms, choices: Choices, now: float, title: str = "") -> Form:
    source = source_of(choices)
    most_sides = len(SIDES) if terms.origin == "pickup" else len(source.setup.sides)
    return Form(
        place,
        terms.public(terms.sides),
        chosen=choices.public,
        now=in_force(terms),
        fixed=fixed(choices),
        written={key: one.scenario.name for key, one in choices.held.items()},
        side_counts=range(source.least_sides, most_sides + 1),
        may_be_copied=not choices.is_sealed,
        written_budgets=source.budgets,
        as_of=now,
        title=title,
    )


def _with_mission(choices: Choices, tap: Tap) -> Choices:
    if tap.menu_page is not None:
        return choices
    if tap.picked:
        return typed_terms.with_saved(choices, tap.picked)
    if tap.value.startswith(STORED):
        raise Refused("That scenario has been deleted.")
    if tap.value in choices.held:
        return replace(choices, mission=tap.value)
    return typed_terms.with_stock(choices, tap.value)


def tapped(choices: Choices, terms: Terms, tap: Tap) -> Choices:
    """A tap changes one choice, or none."""
    if not tap.control:
        return choices
    if tap.page == "limits":
        limits = terms.limits if terms.points else choices.limits or NO_LIMITS
        return replace(choices, limits=limits_after(limits, tap.value or tap.control))
    if tap.control == "mission":
        return _with_mission(choices, tap)
    if (tap.control, tap.value) == ("terrain", RESHUFFLE):
        return replace(choices, shuffle=choices.shuffle + 1)
    if tap.value == UNSET and tap.control in _MAY_BE_UNSET:
        return replace(choices, **{tap.control: None})
    wanted = typed_terms.with_option(choices, tap.control, tap.value, tap.server)
    needs_own_fleets = tap.control == "allowance" and wanted.allowance is not None and not terms.points
    return replace(wanted, mission=PICKUP) if needs_own_fleets else wanted
