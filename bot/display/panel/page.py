"""One screen of the panel, and the menus on it, whose options are orders."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import cached_property

from msgspec.structs import replace

from bot.display import routes
from bot.display.hooks import Offer, added
from bot.display.message import Button, Note, Option, Row, Style, menu_page
from bot.display.taps import PagePath, tap_value
from bot.display.text.lines import Line
from bot.display.text.markup import escape, plain, small
from bot.display.text.perils import perils
from bot.display.text.phrases import command, describe
from bot.display.text.reasons import worded
from bot.display.text.words import call, dotted
from rules.advice.forecast import after_moves
from rules.basics.errors import IllegalOrder
from rules.basics.reasons import Reason
from rules.basics.windows import FIRING, MOVING, Moment
from rules.mechanics.movement import helm
from rules.orders.check import allowed, check
from rules.orders.families.moves import Move, without_budgets
from rules.orders.faults import Unable
from rules.orders.listing import Order
from rules.orders.order import spell, survivor
from rules.orders.picks import Part, Pick, fingerprint
from rules.orders.sheet import Sheet, reopen
from rules.pieces.abilities import Act
from rules.pieces.fighter_group import FighterGroup
from rules.pieces.motion import Manoeuvre
from rules.pieces.ship import Ship
from rules.views.view import View

_VALUE_LIMIT = 100
_GIVES_IT_AWAY = "identifies this ship to the enemy"


@dataclass(frozen=True)
class Page:
    battle: int
    view: View
    sheet: Sheet
    path: PagePath
    teammates: Sequence[tuple[int, int]] = ()
    """The place on the team of each, and who they are."""
    opened_in: Moment | None = None
    """The open window, where the view is of a later one."""
    offers_run_on: bool = False
    undoes: int | None = None
    """The version of the sheet, if the player has a change to take back."""

    @property
    def moment(self) -> Moment:
        return self.opened_in or self.view.moment

    @property
    def orders(self) -> list[Order]:
        return self.sheet.get(self.view.window, [])

    @property
    def at_the_helm(self) -> "Page":
        """A budget does not bar a move that is tapped, since it is shared again to pay for it."""
        return changed(self, sheet={**self.sheet, self.view.window: without_budgets(self.orders)})

    @cached_property
    def at_the_fire_window(self) -> "Page":
        """Fire is written with the move, against where everything should be by then."""
        if self.view.window in FIRING:
            return self
        later = after_moves(self.view, self.sheet)
        return Page(self.battle, later, reopen(later, self.sheet).sheet, self.path, opened_in=self.view.moment)

    @cached_property
    def dangers(self) -> list[Line]:
        return perils(self.view, self.sheet)

    @property
    def unit(self) -> str:
        return self.path.unit

    def name(self, track: str) -> str:
        return plain(call(self.view, track))

    def link(self, label: str, to: PagePath, style: Style = "secondary") -> Button:
        return routes.Tap(self.battle, self.moment, self.path, tap_value(to)).button(label, style)

    def button(self, label: str, pick: Pick, chosen: bool = False, disabled: bool = False) -> Button:
        route = routes.Tap(self.battle, self.moment, self.path, tap_value(pick))
        return Button(label, str(route), "primary" if chosen else "secondary", disabled)

    def stop_button(self, doing: str, pick: Pick) -> Button:
        return self.button(f"✓ {doing} · Stop", pick, chosen=True)

    def why_not(self, order: Order) -> str:
        """The reason that it would be refused; empty if it would not."""
        others = [survivor(old, order, False) for old in self.orders]
        try:
            check(self.view, order, [other for other in others if other])
        except IllegalOrder as refusal:
            why, clash = refusal.reason, dict(refusal.reason.details).get("why")
            if isinstance(order, Move) and why.kind is Unable.CONFLICT and isinstance(clash, Reason):
                # The button that stops the other order is beside it.
                why = clash
            return worded(why).replace(order.unit, self.name(order.unit))
        return ""

    def no_helm(self, ship: Ship, least: Manoeuvre) -> Row:
        """Why the ship cannot make even that move."""
        spent = self.view.window == "adjust" and not helm.uncommitted(ship) and ship.may(Act.CHANGE_COURSE)
        why = f"{self.name(ship.id)} has spent this turn's thrust" if spent else self.why_not(Move(ship.id, least))
        return note(f"No change of course: {escape(why)}.")

    def withdrawals(self, units: Collection[str]) -> list[Row]:
        options = added(lambda feature: feature.withdrawals(self, units))
        for order in dict.fromkeys(order for row in self.sheet.values() for order in row if order.unit in units):
            told = plain(describe(self.view, order, is_early=order not in self.orders))
            options.append(Option(told, tap_value(Pick(fingerprint(order), "withdraw")), spell(order)))
        return self.menu("withdraw", "Withdraw an order", options)

    def option(
        self, order: Order, label: str = "", detail: str = "", part: Part | None = None, adding: bool = False
    ) -> Option | None:
        """The order as a choice, if it would be accepted."""
        checked = allowed(self.view, order, self.orders, same_message=adding)
        if not checked:
            return None
        pick = Pick(spell(order), "adding" if adding else "alone", part)
        if order.reveals and self.view.is_unidentified(self.view.ships[order.unit]):
            detail = dotted(_GIVES_IT_AWAY, detail)
        tick = "✓ " if checked in self.orders and not order.adds_up else ""
        return Option(tick + (label or plain(command(self.view, checked))), tap_value(pick), detail)

    def offered(self, offer: Offer) -> Option | None:
        if isinstance(offer.choice, PagePath | Pick):
            return Option(offer.label, tap_value(offer.choice), offer.detail)
        return self.option(offer.choice, offer.label, offer.detail, offer.part)

    def menu(self, name: str, prompt: str, options: Iterable[Option | None]) -> list[Row]:
        """One row, or none where there is nothing to choose."""
        found = list({one.value: one for one in options if one and len(one.value) <= _VALUE_LIMIT}.values())
        number = self.path.number if self.path.menu == name else 0
        shown = menu_page(found, number, lambda page: tap_value(replace(self.path, menu=name, number=page)))
        return [[routes.Tap(self.battle, self.moment, self.path, name).menu(prompt, shown)]] if found else []


def note(text: str) -> Row:
    return [Note(small(text))]


def units(view: View) -> list[str]:
    """Those that can take an order in this window."""
    ids = [ship.id for ship in view.fleet] + [group.id for group in orderable_groups(view)]
    return sorted(filter(view.commands, ids))


def orderable_groups(view: View) -> list[FighterGroup]:
    """Those that can take an order in this window."""
    if view.window not in (*MOVING, *FIRING):
        return []
    return [one for one in view.groups.values() if one.flying or (view.window in MOVING and view.can_launch(one))]
