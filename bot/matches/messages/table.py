"""The Table button: the reader's picture as a list, in a code block or a file."""

from bot.display import routes
from bot.display.message import Button, Message, Upload
from bot.display.text.markup import MESSAGE_LIMIT, escape, plain, small, split
from bot.display.text.table import PHONE_WIDTH, table_key, table_lines
from bot.display.text.words import side_name
from bot.matches.messages import access
from bot.matches.model.views import MatchView, Reader
from rules.basics.windows import LAST_FIRE, MID_TURN, Moment
from rules.doctrine.paths import as_deployed
from rules.views.view import View

_ROOM = MESSAGE_LIMIT - 200
"""A block that is split between messages is no block, and a typed question's answer may share its message."""


def button(match: MatchView, moment: Moment) -> Button:
    return routes.ShowTable(match.id, moment).button("Table")


def _when(view: View) -> str:
    if view.result:
        return f"at the end, in turn {view.turn}"
    if view.window == "deploy":
        return "at deployment"
    if view.window in MID_TURN:
        return f"halfway through turn {view.turn}"
    if view.window in LAST_FIRE:
        return f"in turn {view.turn}, after the move"
    return f"at the {'start' if view.window == 'plot' else 'end'} of turn {view.turn}"


def table(reader: Reader, pressed_at: Moment | None = None) -> Message:
    match = reader.match
    access.require_begun(match)
    view = as_deployed(reader.view, reader.sheet)
    whose = f"{side_name(view.viewer)}'s picture." if reader.seat else "What spectators see."
    notes = [whose]
    if pressed_at not in (None, view.moment):
        notes.append("The battle has moved on since that button.")
    if view.window == "deploy" and any(not ship.placed for ship in reader.view.fleet):
        notes.append("Your ships are where they will start, unless you move them.")
    head = f"**{escape(match.terms.title)}** (battle {match.id}) {_when(view)}\n{small(' '.join(notes))}"
    lines = table_lines(view, PHONE_WIDTH)
    if not lines:
        return Message(f"{head}\nNothing is in sight.")
    text = "\n".join([head, "```", *lines, "```", small(table_key(view))])
    if len(split(text, _ROOM)) == 1:
        return Message(text)
    file = "\n".join([plain(head), table_key(view), "", *table_lines(view), ""])
    return Message(f"{head}\nThe table is in the file.", upload=Upload(f"table-{match.id}.txt", file.encode()))
