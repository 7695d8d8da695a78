"""What a battle's thread is called, as its battle begins and ends."""

import re

import msgspec

LONGEST_NAME = 100
_FLAG = "🏁"
_VERDICT = re.compile(f"^{_FLAG} [^·]+ · ")
_TITLED = re.compile(r"(?!\d+\.\d+ )[^·]+ · (?P<organiser>[^·]+)")
"""A league's begins with its round and pairing."""


class ThreadState(msgspec.Struct, frozen=True, omit_defaults=True):
    """How a thread is to be left. An outbox row stores it."""

    title: str = ""
    """Once the mission can no longer change."""
    verdict: str = ""
    """Once the battle is over."""
    archived: bool = False
    never_began: bool = False
    """It is a lobby, or was closed as one. So the verdict of an earlier battle there stands."""

    def name_after(self, name: str) -> str:
        """One that a league or a person gave is kept, after the verdict."""
        if self.never_began and _VERDICT.match(name):
            return name
        name = _VERDICT.sub("", name)
        if self.title and (old := _TITLED.fullmatch(name)):
            name = thread_name(self.title, old["organiser"])
        return _clipped(f"{_FLAG} {self.verdict} · {name}") if self.verdict else name


def _clipped(name: str) -> str:
    """An emoji may count as two characters."""
    units = name.encode("utf-16-le", "ignore")
    return name if len(units) <= 2 * LONGEST_NAME else units[: 2 * LONGEST_NAME - 2].decode("utf-16-le", "ignore") + "…"


def thread_name(title: str, organiser: str) -> str:
    return _clipped(f"{title} · {organiser}")
