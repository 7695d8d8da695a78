"""Messages that can be stored and sent, whatever text they quote."""

import msgspec
from msgspec.structs import replace

from bot.display.message import Button, Menu, Message, Note
from bot.display.text.markup import well_formed


def _control(item: Button | Menu | Note) -> Button | Menu | Note:
    if isinstance(item, Note):
        return Note(well_formed(item.text))
    if isinstance(item, Button):
        return replace(item, label=well_formed(item.label))
    options = [
        replace(one, label=well_formed(one.label), value=well_formed(one.value), detail=well_formed(one.detail))
        for one in item.options
    ]
    return replace(item, prompt=well_formed(item.prompt), options=options)


def sendable(message: Message) -> Message:
    return replace(message, text=well_formed(message.text), rows=[list(map(_control, row)) for row in message.rows])


def stored(message: Message) -> bytes:
    return msgspec.json.encode(sendable(message))
