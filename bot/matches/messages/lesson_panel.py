"""The panel in a tutorial: the controls that the step asks for, under no more words than it needs."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Button, MapPicture, Menu, Message, Note, Row
from bot.display.panel.fitting import map_height
from bot.display.panel.page import Page
from bot.display.taps import PagePath
from bot.display.text.lines import texts
from bot.display.text.outlook import if_ready
from bot.display.text.perils import hazard_lines
from bot.matches.messages.lesson_pages import explain, task_line
from bot.matches.model.lesson_page import LessonPage
from bot.matches.model.views import Reader
from rules.orders.sheet import Sheet
from rules.views.view import View

_EVERY_CONTROL = "all"
"""As a path's menu, for a learner who has other plans."""
_SENDER = "Halfturn"
"""It takes a line above the panel."""


def _words_on(item: Button | Menu | Note) -> str:
    if isinstance(item, Note):
        return item.text
    return item.prompt if isinstance(item, Menu) else item.label


def _is_named(label: str, tap: str) -> bool:
    return bool(re.match(rf"(✓ )?{re.escape(tap)}\b", label))


def _is_of_the_helm(row: Row) -> bool:
    return all(_words_on(item)[-1:].isdigit() for item in row)


def page_for_the_task(reader: Reader) -> PagePath | None:
    """So that a learner need not find the way to it."""
    section, ships = reader.pages[-1].section if reader.pages else "", reader.view.own_fleet
    return PagePath(ships[0].id, section) if section and ships else None


def _row_for(tap: str, page: Page, rows: list[Row]) -> Row:
    """The button that it names, or a helm's whole row. A menu's choice is made a button."""
    for row in rows:
        for item in row:
            if isinstance(item, Button) and _is_named(item.label, tap):
                return row if _is_of_the_helm(row) else [item]
            for option in item.options if isinstance(item, Menu) else []:
                if _is_named(option.label, tap):
                    return [routes.Tap(page.battle, page.moment, page.path, option.value).button(option.label)]
    return []


def _for_the_task(page: Page, rows: list[Row], step: LessonPage) -> list[Row]:
    """What is left to tap, and the control for it. Nothing, where the learner has gone another way."""
    if not step.taps or page.path.menu:
        return []
    is_done = step.is_obeyed_by(page.orders)
    ready = routes.Ready(page.battle, page.moment, "panel").button("Ready", "success" if is_done else "secondary")
    last: Row = [ready, page.link("All orders", replace(page.path, menu=_EVERY_CONTROL))]
    if is_done:
        return [[Note(task_line([]))], last]
    row = _row_for(step.taps[-1], page, rows)
    return [[Note(task_line(step.taps[-1:]))], row, last] if row else []


def _forecast(view: View, sheet: Sheet) -> str:
    """The first line that the learner's orders have changed, if any."""
    lines, unordered = texts(if_ready(view, sheet)), texts(if_ready(view, {}))
    return next((line for line in lines if line not in unordered), lines[0])


def lesson_panel(reader: Reader, page: Page, rows: list[Row], picture: MapPicture, notes: Sequence[str]) -> Message:
    view, sheet, step = reader.view, reader.sheet, reader.pages[-1]
    picture = replace(picture, without=step.without)
    if guided := _for_the_task(page, rows, step):
        rows = guided
        # Only a move is best seen from close by. The forecast tells of an order that was asked for.
        picture = picture if step.steers else replace(picture, focus="")
        notes = [] if step.is_obeyed_by(page.orders) else notes
    lines = [*notes, *hazard_lines(view, sheet), _forecast(view, sheet)]
    shown = "\n".join([*lines, *(_words_on(item) for row in rows for item in row)])

    def text_over(drawn: MapPicture) -> str:
        return "\n".join([*lines, *explain(drawn, shown, reader.taught).lines])

    # A lower map may have other signs to explain.
    picture = replace(picture, height=map_height(f"{_SENDER}\n{text_over(picture)}", rows))
    return Message(text_over(picture), rows, picture, panel=True)
