"""What the commands share: reading a file, printing, and complaining."""

import gzip
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.display.text.markup import plain
from bot.display.text.reasons import worded
from bot.runtime.refusal import Refused
from rules.basics.errors import InputError
from rules.files.document import MAX_BYTES, decode, starts_as_json, unfenced
from rules.files.reasons import FaultAt

MAX_RECORD_BYTES = 200_000_000
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_RECORD_KEY = re.compile(r'"(?:commitment|resolutions)"\s*:')


def is_a_record(text: str) -> bool:
    """By its start, so that one which is cut short is still known."""
    start = unfenced(text[:MAX_BYTES])
    return starts_as_json(start) and bool(_RECORD_KEY.search(start))


@contextmanager
def reading(path: Path, limit: int = MAX_BYTES, or_a_record: bool = False) -> Iterator[str]:
    """The file's text. Any complaint about it names the file."""
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            data = file.read(limit + 1)
            if or_a_record and is_a_record(data.decode(errors="ignore")):
                limit = MAX_RECORD_BYTES
                data += file.read(limit + 1 - len(data))
        yield decode(data, limit)
    except InputError as error:
        raise InputError(FaultAt.AT(place=path, cause=error.reason)) from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Refused(f"{path}: {error}") from None


def say(*lines: str) -> None:
    # A record that was made by hand could give the terminal commands.
    text = _CONTROLS.sub(" ", plain("\n".join(lines)))
    # A Windows console may lack a name's letters.
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def complain(error: InputError | OSError) -> str:
    """Writes one line to standard error, and returns what it said."""
    if isinstance(error, InputError):
        text = worded(error.reason)
    else:
        text = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    line = "".join(letter if letter.isprintable() else " " for letter in text)
    print(f"halfturn: {line}", file=sys.stderr)
    return line
