"""Reading a finished battle's record."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bot.runtime.refusal import Refused
from rules.basics.errors import InputError
from rules.files.document import without_code_marks
from rules.playback import Playback, play_back
from rules.referee.record import Record, read_record
from rules.verify import UNPLAYABLE


def record_in(text: str) -> Record:
    return read_record(without_code_marks(text))


@contextmanager
def played_back(text: str) -> Iterator[Playback]:
    """What older rules played cannot be checked, so it may prove to be nonsense only as it is told."""
    playback = play_back(record_in(text))
    recorded = playback.history[playback.replayed :]
    try:
        yield playback
    except UNPLAYABLE as error:
        if isinstance(error, InputError) or not recorded:
            raise
        raise Refused(f"what older rules played in it cannot be told, and may have been altered: {error!r}") from None
    if recorded:
        doubt = "only its dice are checked, and speeds, ships' states and running scores are estimates"
        print(f"Older rules played it from {recorded[0].occasion} on: {doubt}.", file=sys.stderr)
