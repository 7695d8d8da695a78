"""Orders that are one tap away: a refusal put right, or an earlier order kept beside a new one."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Button, Row, Style
from bot.display.text.advice import Advice
from bot.display.text.echo import echo_lines
from bot.display.text.markup import code, escape, plain, sentence, small
from bot.display.text.phrases import describe, phrase
from bot.display.text.reasons import worded
from bot.display.text.subjects import of_several
from bot.display.text.words import a_few, call, known_as, ordinal, with_names
from bot.display.text.written import list_in_words, quoted_in_words
from bot.matches.model.incoming import HeldOrders
from bot.matches.model.views import Reader
from rules.advice.displaced import Displaced
from rules.basics.text import listed
from rules.basics.windows import FIRING, MOVING, Window
from rules.orders.check import example
from rules.orders.families.doctrine import Clear, Prefer
from rules.orders.families.gunnery import Fire, GunneryOrder
from rules.orders.families.moves import Move
from rules.orders.grammar import Readiness
from rules.orders.listing import Order
from rules.orders.order import BaseOrder, of_type, spell
from rules.orders.sheet import Echo, Sheet, attempt
from rules.orders.trials import spelt
from rules.views.view import View

_LABEL_ROOM = 52
"""Of Discord's 80, leaving room for what goes before and after it."""
_AS_TYPED = "Order: "
_TOLD_IN_FULL = 2
_LONGEST_SHOWN = 1500
_PLAIN_ORDERS: dict[Window, tuple[str, ...]] = {
    **dict.fromkeys(MOVING, ("turn left 1", "speed up 1", "close on the enemy")),
    **dict.fromkeys(FIRING, ("fire at the nearest", "hold fire")),
}
_THEN: dict[Readiness, str] = {
    "ready": "Ready",
    "ready turn": "Ready for the turn",
    "run on": "Run on",
    "unready": "Not ready",
}


class Offers(NamedTuple):
    mendings: Sequence[HeldOrders] = ()
    is_retyped: bool = False
    """The one mending is the whole message, with its slips corrected."""
    displaced: Sequence[Displaced] = ()
    keeping: HeldOrders | None = None
    closing: HeldOrders | None = None
    """On the targets that are out of reach."""


def _deeds(reader: Reader, text: str) -> tuple[list[str], Readiness | None]:
    """Ways to say what the orders do: in words where that can be done, and as they are typed."""
    view = reader.view
    echo, trial = attempt(view, reader.sheet, text)
    lines = [line for line in trial.taken if isinstance(line.meaning, BaseOrder)]
    orders = [line.meaning for line in lines if isinstance(line.meaning, BaseOrder)]
    if not all(isinstance(order, GunneryOrder) for order in orders):
        is_checked = all(line.window == view.window for line in echo.accepted)
        orders = [line.order for line in echo.accepted if is_checked]
    deeds = [
        listed([describe(view, order) for order in orders]),
        *_shared_deeds(view, orders),
        f"{_AS_TYPED}{escape(spelt(view, lines))}" if lines else "",
    ]
    return [plain(say) for deed in deeds if deed for say in (with_names(view, deed), deed)], echo.readiness


def _shared_deeds(view: View, orders: Sequence[Order]) -> list[str]:
    """Of one order for several ships."""
    deeds = {phrase(view, order).deed for order in orders}
    if len(deeds) != 1 or len(orders) < 2 or not all(order.unit in view.ships for order in orders):
        return []
    who = "Your ships" if len(orders) == len(view.own_fleet) else f"{len(orders)} ships"
    return [f"{who} {of_several(view, deeds.pop())}"]


def _button(reader: Reader, held: HeldOrders, label: str, style: Style = "primary") -> Button:
    return routes.UseHeld(held.token, reader.match.id, reader.match.moment).button(label, style)


def _mending_label(reader: Reader, text: str, place: str) -> str:
    deeds, readiness = _deeds(reader, text)
    deed = next((one for one in deeds if len(one) <= _LABEL_ROOM), f"Give the {place}orders shown") if deeds else ""
    return ", then ".join(filter(None, [deed, readiness and _THEN[readiness]]))


def mending_row(reader: Reader, mendings: Sequence[HeldOrders]) -> Row:
    if len(mendings) == 1:
        return [_button(reader, mendings[0], _mending_label(reader, mendings[0].text, ""))]
    labels = (_mending_label(reader, held.text, f"{ordinal(place)} ") for place, held in enumerate(mendings, 1))
    return [_button(reader, held, label, "secondary") for held, label in zip(mendings, labels, strict=True)]


def _keeping_label(reader: Reader, text: str, unit: str) -> str:
    name = plain(call(reader.view, unit))
    deeds = (deed.removeprefix(name).removeprefix(_AS_TYPED).strip() for deed in _deeds(reader, text)[0])
    return next((f"Keep both: {deed}" for deed in deeds if len(deed) <= _LABEL_ROOM), "Keep both, as shown")


def offer_rows(reader: Reader, offers: Offers) -> list[Row]:
    rows = [mending_row(reader, offers.mendings)] if offers.mendings else []
    others: Row = []
    if held := offers.keeping:
        units = {one.lost[0].unit for one in offers.displaced if one.both}
        label = _keeping_label(reader, held.text, *units) if len(units) == 1 else f"Keep both, for {len(units)} ships"
        others.append(_button(reader, held, label))
    if held := offers.closing:
        others.append(_button(reader, held, _closing_label(reader, held.text)))
    return [*rows, others] if others else rows


def _closing_label(reader: Reader, text: str) -> str:
    orders = [line.order for line in attempt(reader.view, reader.sheet, text)[0].accepted]
    marks = a_few(known_as(reader.view, order.targets[0]) for order in of_type(orders, Prefer))
    return f"Close on {plain(marks) if 0 < len(marks) <= _LABEL_ROOM else 'the targets'}"


def held_lines(reader: Reader, text: str, lead: str) -> list[str]:
    """What a message would do now. One that words cannot give whole is shown as it was typed."""
    view = reader.view
    echo, trial = attempt(view, reader.sheet, text)
    orders = list_in_words(view, echo.accepted, lead, "There are more, which `/orders` will list.")
    if not (trial.works and orders) or of_type([line.order for line in echo.accepted], Clear):
        return [code("; ".join(text.splitlines()), _LONGEST_SHOWN)]
    lines = [orders]
    if replaced := quoted_in_words(view, echo.replaced):
        lines.append(f"That would replace {replaced}.")
    if echo.readiness:
        lines.append(f"Then: **{_THEN[echo.readiness]}**.")
    return lines


def hint(reader: Reader, unit: str | None = None) -> str:
    """For someone who has been offered nothing nearer."""
    view = reader.view
    shown = _in_plain_words(view, reader.sheet, unit)
    written = reader.sheet.get(view.window, [])
    if not shown and (works := example(view, written, unit) or example(view, written)):
        shown = [spell(works)]
    if not shown:
        return small("Ask `what can I do?` to see what works now.")
    text = small(f"Try an order such as {listed([code(one) for one in shown], 'or')}, or ask `what can I do?`")
    return advising(reader, text, shown)


def advising(reader: Reader, text: str, orders: Sequence[str]) -> Advice:
    """Each order that this reader could give now has a button, which says what it would do."""
    working = {place: one for place, one in enumerate(orders, 1) if attempt(reader.view, reader.sheet, one)[1].works}
    return Advice(text, {_mending_label(reader, one, f"{ordinal(place)} "): one for place, one in working.items()})


def _in_plain_words(view: View, sheet: Sheet, unit: str | None) -> list[str]:
    """A few orders that the open window would take."""
    ship = unit or next((one.id for one in view.own_fleet), "")
    texts = [f"{ship} {words}" if len(view.own_fleet) > 1 else words for words in _PLAIN_ORDERS.get(view.window, ())]
    return [text for text in texts if attempt(view, sheet, text)[1].works]


def _no_longer(view: View, one: Displaced) -> str:
    said = [phrase(view, order) for order in one.lost]
    deeds = listed([each.deed for each in said[:_TOLD_IN_FULL]])
    more = ", or the rest" if len(said) > _TOLD_IN_FULL else ""
    return f"{call(view, one.lost[0].unit)} **no longer** {deeds}{more}"


def _rule(one: Displaced) -> str:
    if isinstance(one.lost[0], Move):
        return "a new move replaces the old one"
    if isinstance(one.lost[0], Fire):
        return "a new message replaces a ship's earlier fire orders"
    return "a new message replaces a ship's earlier launches of that kind"


def _displaced_lines(view: View, offers: Offers, can_keep: bool) -> list[str]:
    found = offers.displaced
    lines = [f"{_no_longer(view, one)}: {_rule(one)}." for one in found[:1]]
    lines += [f"{_no_longer(view, one)}." for one in found[1:_TOLD_IN_FULL]]
    if others := found[_TOLD_IN_FULL:]:
        lines.append(f"So too with {a_few(call(view, one.lost[0].unit) for one in others)}.")
    unable = [one for one in found if one.why_not]
    if unable and unable[0].why_not:
        who = a_few(call(view, one.lost[0].unit) for one in unable) if len(found) > 1 else "It"
        lines.append(f"{who} cannot do both: {sentence(escape(worded(unable[0].why_not)))}")
    if offers.keeping and (can_keep or len(found) == 1):
        lines.append(f"{'Both together' if can_keep else 'Both would have been'}: {code(offers.keeping.text, 600)}")
    return lines


def echo_with_offers(reader: Reader, echo: Echo, offers: Offers, can_keep: bool) -> list[str]:
    told = {*echo.accepted, *(line for one in offers.displaced for line in one.replaced)}
    echo = replace(echo, replaced=[line for line in echo.replaced if line not in told])
    if offers.is_retyped:
        echo = replace(echo, refused=[replace(refusal, example="", choices=()) for refusal in echo.refused])
    lines = echo_lines(reader.view, echo, replacing=_displaced_lines(reader.view, offers, can_keep))
    return [*lines, f"Did you mean {code(offers.mendings[0].text, 600)}?"] if offers.is_retyped else lines
