"""The panel in a tutorial: the controls that the step asks for, under no more words than it needs."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Button, MapPicture, Menu, Message, Note, Row
from bot.display.panel.fitting import map_height
from bot.display.panel.page import Page
from bot.display.text.lines import texts
from bot.display.text.outlook import if_ready
from bot.display.text.perils import hazard_lines
from bot.matches.messages.lesson_pages import explain, task_line
from bot.matches.model.views import Reader
from rules.orders.sheet import Sheet
from rules.views.view import View

_EVERY_CONTROL = "all"
"""As a path's menu, for a learner who has other plans."""


def _words_on(item: Button | Menu | Note) -> str:
    if isinstance(item, Note):
        return item.text
    return item.prompt if isinstance(item, Menu) else item.label


def _is_asked_for(row: Row, taps: Sequence[str]) -> bool:
    return any(re.match(rf"(✓ )?{re.escape(tap)}\b", _words_on(item)) for item in row for tap in taps)


def _asked_for(rows: list[Row], taps: Sequence[str]) -> list[Row]:
    """A row of numbers keeps the note that stands over it."""
    kept: list[Row] = []
    caption: list[Row] = []
    for row in rows:
        if any(isinstance(item, Note) for item in row):
            caption = [row]
        elif _is_asked_for(row, taps):
            kept += [*caption, row] if _has_only_numbers(row) else [row]
    return kept


def _for_the_task(page: Page, rows: list[Row], taps: Sequence[str], is_answering: bool) -> list[Row]:
    """All of them, where the learner has gone another way. A menu may vanish once its order is given."""
    kept = _asked_for(rows, taps)
    if not taps or page.path.menu or not (kept or is_answering):
        return rows
    ready = routes.Ready(page.battle, page.moment, "panel").button("Ready", "success" if page.orders else "secondary")
    every_order = page.link("All orders", replace(page.path, menu=_EVERY_CONTROL))
    kept = [[item for item in row if item != ready] for row in kept]
    return [[Note(task_line(taps))], *kept, [ready, every_order]]


def _forecast(view: View, sheet: Sheet) -> str:
    """The first line that the learner's orders have changed, if any."""
    lines, unordered = texts(if_ready(view, sheet)), texts(if_ready(view, {}))
    return next((line for line in lines if line not in unordered), lines[0])


def _has_only_numbers(row: Row) -> bool:
    return all(_words_on(item)[-1:].isdigit() for item in row)


def lesson_panel(reader: Reader, page: Page, rows: list[Row], picture: MapPicture, notes: Sequence[str]) -> Message:
    view, sheet, step = reader.view, reader.sheet, reader.pages[-1]
    picture = replace(picture, without=step.without)
    rows = _for_the_task(page, rows, step.taps[1:], is_answering=bool(notes))
    lines = [*notes, *hazard_lines(view, sheet), _forecast(view, sheet)]
    shown = "\n".join([*lines, *(_words_on(item) for row in rows for item in row)])

    def text_over(drawn: MapPicture) -> str:
        return "\n".join([*lines, *explain(drawn, shown, reader.taught).lines])

    # A lower map may have other signs to explain.
    picture = replace(picture, height=map_height(text_over(picture), rows))
    return Message(text_over(picture), rows, picture, panel=True)
