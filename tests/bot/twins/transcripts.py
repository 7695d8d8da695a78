"""All that Discord shows each member, in a form that can be compared between two simulated servers."""

import json
import re
from collections import defaultdict
from difflib import unified_diff
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import msgspec

from bot.display.maps.draw import draw
from bot.display.message import Picture, Upload
from bot.matches.messages.lobby_news import DM_TEST

UNDRAWN = "undrawn.png"
_SNOWFLAKE = re.compile(r"\b\d{17,20}\b")
_HELD_TOKEN = re.compile(r'(?<=")(use|drop):[0-9a-f]+')
"""Random, and drawn afresh for every offer."""


def undrawn(picture):
    """Stands in for `draw`, which is slow and is given nothing else. Two that differ are drawn when compared."""
    return Upload(UNDRAWN, msgspec.msgpack.encode(picture), "To be drawn")


@cache
def _drawn(file):
    return draw(msgspec.msgpack.decode(file.data, type=Picture)) if file.name == UNDRAWN else file


class Entry(NamedTuple):
    text: str
    """Its time, words, buttons, menus, any JSON file, and whom it notifies."""
    files: tuple[Upload, ...] = ()


class Transcripts:
    def __init__(self, env):
        self._backend = env.backend
        self._entries = defaultdict(list)
        """By reader and place. Each place has its own queue, so there is no order between two of them."""
        env.backend.subscribers.append(self._note_event)

    def _note_event(self, event, payload):
        if event.startswith("MESSAGE_"):
            channel = int(payload["channel_id"])
            message = self._backend.messages[channel].get(int(payload["id"]))
            # The test of a player's DMs is sent past the queue, and so races with it.
            place = "the DM test" if message and message.content == DM_TEST else self._name(channel)
            self._note(self._reader(channel), place, event, message)
        elif event.startswith("THREAD_"):
            self._note(None, self._name(int(payload["id"])), [event, payload.get("name")])

    def _reader(self, channel):
        """None for a place that everyone can read."""
        users = [user for user, dm in self._backend.dm_channels.items() if dm == channel]
        return self._backend.users[users[0]].name if users else None

    def _name(self, snowflake):
        """The simulator numbers everything from one counter, private messages included. Discord does not."""
        backend = self._backend
        if snowflake in backend.users:
            return backend.users[snowflake].name
        places = [key for key, channel in backend.channels.items() if channel.guild_id]
        return f"channel {places.index(snowflake)}" if snowflake in places else "private"

    def _note(self, reader, place, what, message=None):
        shown, files = [self._backend.clock.elapsed, what], []
        if message:
            shown += [message.content.split("\n"), message.components, message.flags, message.ping_user_ids]
            for one in message.attachments:
                file = Upload(one["filename"], self._backend.cdn.get(one["url"]), one["description"])
                if file.name.endswith(".json"):
                    shown.append(json.loads(file.data))
                else:
                    files.append(file)
        text = _HELD_TOKEN.sub(r"\1", json.dumps(shown, ensure_ascii=False))
        text = _SNOWFLAKE.sub(lambda found: self._name(int(found[0])), text)
        self._entries[reader, place].append(Entry(text, tuple(files)))

    def note_answer(self, member, question, answer, messages=()):
        self._note(member.name, "answers", [question, answer])
        for message in messages:
            self._note(member.name, "answers", question, message)

    def set_aside(self, commitment):
        """It is a hash of the fleets, but under a seed that stays secret for as long as they do."""
        for entries in self._entries.values():
            entries[:] = [entry._replace(text=entry.text.replace(commitment, "sealed")) for entry in entries]

    def of(self, name):
        return {key: entries for key, entries in self._entries.items() if key[0] in (name, None)}

    def text_of(self, name):
        return "\n".join(entry.text for entries in self.of(name).values() for entry in entries)


def _difference(one, other):
    if one.text != other.text:
        lines = unified_diff(one.text.split('", '), other.text.split('", '), lineterm="", n=2)
        return f"{one.text[:100]}\n" + "\n".join(lines)
    if one.files != other.files and list(map(_drawn, one.files)) != list(map(_drawn, other.files)):
        return f"the files of {one.text[:300]}"
    return None


def first_difference(one, other, name):
    """Between what that member got in the two; None if there is none."""
    ours, theirs = one.of(name), other.of(name)
    for key in {**ours, **theirs}:
        for pair in zip_longest(ours.get(key, ()), theirs.get(key, ()), fillvalue=Entry("nothing")):
            if found := _difference(*pair):
                return f"in {key[1]}: {found}"
    return None
