"""`/battle survivors`: a side's ships as they came home, for that side's players alone."""

from collections import Counter

from bot.display import routes
from bot.display.message import Message, Upload
from bot.display.text.markup import escape, small
from bot.display.text.ship_sheet import wear_words
from bot.display.text.words import some_of
from bot.matches.messages import access
from bot.matches.model.views import Reader
from bot.runtime.refusal import Refused
from rules.basics.text import count
from rules.files.fleet_file import write_fleet

_MOST_LINES = 8


def fleet_file(reader: Reader) -> str:
    match = reader.match
    if not reader.seat:
        raise Refused(f"You did not play in battle {match.id}. A side's survivors are for its own players.")
    access.require_begun(match)
    if not match.result:
        raise Refused(f"Battle {match.id} is not over yet.")
    if not reader.survivors:
        raise Refused(f"None of your ships came home from battle {match.id}.")
    return write_fleet(f"Survivors of battle {match.id}", reader.survivors)


def export(reader: Reader) -> Message:
    file = fleet_file(reader)
    match, ships, lost = reader.match, reader.survivors, reader.casualties
    lines = []
    for ship, number in Counter(ships).items():
        many = f"{number} x " if number > 1 else ""
        lines.append(f"{many}**{escape(ship.name)}**: {wear_words(ship)}")
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["The file has the rest."]
    if lost:
        lines.append(f"Lost: {some_of([escape(ship.name) for ship in lost])}.")
    use = small("Save them, or give the file to `/fleet import`. **Pick a fleet** then fields them with their damage.")
    return Message(
        "\n".join([f"{count(len(ships), 'ship')} came home from battle {match.id}.", *lines, use]),
        [[routes.KeepSurvivors(match.id).button("Save to my library", "primary")]],
        upload=Upload(f"survivors-{match.id}-{reader.view.viewer}.toml", file.encode()),
    )
