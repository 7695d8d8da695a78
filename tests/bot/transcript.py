"""What a change to a match or a league said, as text that reads like the screens of those who got it."""

import re
import textwrap
import time
from inspect import cleandoc

from bot.display.message import Button, Menu
from bot.display.text.reasons import worded

ANN, BOB, CAT, DAN, EVE, FAY, ORG = range(1, 8)
GUILD, CHANNEL, THREAD = 100, 101, 102
NAMES = dict(enumerate(("ann", "bob", "cat", "dan", "eve", "fay", "org"), 1)) | {CHANNEL: "channel", THREAD: "thread"}
START = 1_800_000_000
HOUR, DAY = 3600, 86_400

script = cleandoc


class Text(str):
    def __contains__(self, words):
        """However it is wrapped."""
        return " ".join(words.split()) in " ".join(self.split())


def control_text(item):
    if isinstance(item, Button):
        style = "" if item.style == "secondary" else f", {item.style}"
        return f"[{item.label}]({item.route}{style})"
    if isinstance(item, Menu):
        options = (f"{one.label}: {one.detail}" if one.detail else one.label for one in item.options)
        return f"[{item.prompt}]({item.route}) {' | '.join(options)}"
    return item.text


def _envelope(message):
    picture = message.picture
    marks = [
        message.silent and "silent",
        message.panel and "panel",
        *(f"pings {NAMES[user]}" for user in message.mentions),
        picture and f"{type(picture).__name__} {getattr(picture, 'title', '')}".strip(),
        message.upload and message.upload.name,
    ]
    return f" ({', '.join(filter(None, marks))})" if any(marks) else ""


def _readable(text, now):
    text = re.sub(r"<([@#])(\d+)>", lambda found: found[1] + NAMES.get(int(found[2]), found[2]), text)
    text = re.sub(r"<t:(\d+):R>", lambda found: f"in {(int(found[1]) - now) / HOUR:g}h", text)
    text = re.sub(r"<t:(\d+):F>", lambda found: time.strftime("%a %d %b %H:%M", time.gmtime(int(found[1]))), text)
    lines = (textwrap.fill(line, 108, subsequent_indent="    ", break_on_hyphens=False) for line in text.split("\n"))
    return Text("\n".join(lines).replace("\u200b", ""))


def shown(message, now=START):
    rows = (" ".join(map(control_text, row)) for row in message.rows)
    return _readable("\n".join([f"{_envelope(message)} {message.text}".lstrip(), *rows]), now)


def refusal(error):
    return _readable(f"refused: {worded(error.reason)}", START)


class Said(Text):
    """The answer, and then each message with all who got it."""

    def __new__(cls, answer, mail, now):
        """`mail` pairs the name of each reader with a message."""
        mail = [("answer", answer), *mail] if answer.text else mail
        self = super().__new__(cls, _transcript(mail, now, whole=True))
        self.mail, self.now = mail, now
        return self

    @property
    def readers(self):
        return [reader for reader, _ in self.mail]

    @property
    def answer(self):
        return self.to("answer")

    @property
    def headings(self):
        return _transcript(self.mail, self.now, whole=False)

    def messages(self, reader):
        return [message for to, message in self.mail if to == reader]

    def to(self, reader):
        return Text("\n".join(shown(message, self.now) for message in self.messages(reader)))


def _transcript(mail, now, whole):
    entries = []
    for reader, message in mail:
        text = "\n".join([message.text, *(" ".join(map(control_text, row)) for row in message.rows)])
        heading, _, _ = text.partition("\n")
        text = f"{_envelope(message)}: {text if whole else heading}"
        if entries and entries[-1][1] == text:
            entries[-1][0].append(reader)
        else:
            entries.append(([reader], text))
    return _readable("\n".join(", ".join(readers) + text for readers, text in entries), now)
