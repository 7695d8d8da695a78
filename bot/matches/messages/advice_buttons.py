"""A button for each order that a message advises. Like Ready, it gives its order as the presser, in one window."""

from collections.abc import Iterable
from textwrap import shorten

from bot.display import routes
from bot.display.message import Button, Row
from bot.display.text.advice import Advice, WayOut
from bot.matches.model.views import MatchView

_LONGEST_ROUTE, _LONGEST_LABEL = 100, 80
"""Discord's limits."""
_WAYS_OUT_APART, _ROW = 2, 5


def _route(match: MatchView, order: str) -> routes.TakeAdvice:
    return routes.TakeAdvice(match.id, match.moment, order.replace(":", "|"))


def _fits(match: MatchView, order: str) -> bool:
    return len(str(_route(match, order))) <= _LONGEST_ROUTE


def _buttons(match: MatchView, advice: Iterable[Advice]) -> list[Button]:
    labels = {order: label for one in advice for label, order in one.orders.items() if _fits(match, order)}
    return [
        _route(match, order).button(shorten(label, _LONGEST_LABEL, placeholder="…")) for order, label in labels.items()
    ]


def _ways_out(match: MatchView, ways: list[WayOut]) -> list[Button]:
    orders = {order for way in ways for order in way.orders.values()}
    if len(orders) <= _WAYS_OUT_APART and all(_fits(match, order) for order in orders):
        return _buttons(match, ways)
    return [routes.TakeAdvice(match.id, match.moment).button("Steer clear, as advised")]


def advice_rows(match: MatchView, lines: Iterable[str]) -> list[Row]:
    """One row at most, apart from the usual buttons, with what saves a ship first."""
    if not match.live:
        return []
    advice = [line for line in lines if isinstance(line, Advice)]
    row = _ways_out(match, [one for one in advice if isinstance(one, WayOut)])
    row += _buttons(match, (one for one in advice if not isinstance(one, WayOut)))
    # Discord refuses a message that has one route twice.
    distinct: Row = [*{button.route: button for button in row}.values()]
    return [distinct[:_ROW]] if row else []
