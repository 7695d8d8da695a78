"""The panel in a tutorial: the controls that the step asks for, under no more words than it needs."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Button, MapPicture, Menu, Message, Note, Row
from bot.display.panel.page import Page
from bot.display.text.lines import fitted
from bot.display.text.outlook import if_ready
from bot.display.text.perils import hazard_lines
from bot.matches.messages.lesson_pages import explain, task_line
from bot.matches.model.views import Reader

_FORECAST_ROOM = 160
_EVERY_CONTROL = "all"
"""As a path's menu, for a learner who has other plans."""


def _words_on(item: Button | Menu | Note) -> str:
    if isinstance(item, Note):
        return item.text
    return item.prompt if isinstance(item, Menu) else item.label


def _is_asked_for(row: Row, taps: Sequence[str]) -> bool:
    return any(re.match(rf"{re.escape(tap)}\b", _words_on(item)) for item in row for tap in taps)


def _for_the_task(page: Page, rows: list[Row], taps: Sequence[str]) -> list[Row]:
    """A row of buttons keeps the note that stands over it."""
    kept: list[Row] = []
    caption: list[Row] = []
    for row in rows:
        if any(isinstance(item, Note) for item in row):
            caption = [row]
        elif _is_asked_for(row, taps):
            kept += [*caption, row] if _has_only_numbers(row) else [row]
    if not kept or page.path.menu:
        return rows
    ready = routes.Ready(page.battle, page.moment, "panel").button("Ready", "success")
    return [*kept, [ready, page.link("All orders", replace(page.path, menu=_EVERY_CONTROL))]]


def _has_only_numbers(row: Row) -> bool:
    return all(_words_on(item)[-1:].isdigit() for item in row)


def lesson_panel(
    reader: Reader, page: Page, every_row: list[Row], picture: MapPicture, notes: Sequence[str]
) -> Message:
    view, sheet, step = reader.view, reader.sheet, reader.pages[-1]
    picture = replace(picture, without=step.without)
    rows = _for_the_task(page, every_row, step.taps)
    lines = [*notes, *hazard_lines(view, sheet), fitted([if_ready(view, sheet)], _FORECAST_ROOM, "")]
    controls = [_words_on(item) for row in rows for item in row]
    new = explain(picture, "\n".join([*lines, *controls]), reader.taught)
    task: list[Row] = [[Note(task_line(step.taps))]] if rows is not every_row else []
    return Message("\n".join([*lines, *new.lines]), [*task, *rows], picture, panel=True)
