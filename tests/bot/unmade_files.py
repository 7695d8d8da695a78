"""Most tests that finish a battle never open its replay or write-up, which are slow to make."""

from bot.display.message import Upload
from bot.matches.keepsakes import playback_of


def from_published(wanted, record):
    """The record must still play back. Workers import this by name."""
    playback_of(record)
    return [Upload(f"{wanted.stem}.html", b"unmade"), Upload(f"{wanted.stem}-write-up.zip", b"unmade")]
