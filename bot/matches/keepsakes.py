"""The files that a finished battle leaves, made from its record. It is slow: call it in a background worker."""

import gzip

from bot.display.message import Keepsakes, Upload
from rules.playback import Playback, play_back
from rules.referee.record import read_record
from rules.views.view import LIFTED, PUBLIC


def page_of(playback: Playback, title: str, viewer: str) -> bytes:
    """With the fog lifted it has every picture. Otherwise it is made from that viewer's views alone."""
    # The main process names this module to its workers, and must not load Pillow for that.
    from bot.display.replay.page import replay_page

    if viewer != LIFTED:
        return replay_page(title, {viewer: playback.seen_by(viewer, final_scores=False)})
    viewers = [LIFTED, *playback.at_the_end.state.sides, PUBLIC]
    return replay_page(title, {one: playback.seen_by(one) for one in viewers})


def files_of(playback: Playback, wanted: Keepsakes, viewer: str) -> list[Upload]:
    stem = wanted.stem if viewer == LIFTED else f"{wanted.stem}-{viewer}"
    return [Upload(f"{stem}.html", page_of(playback, wanted.title, viewer))]


def from_published(wanted: Keepsakes, record: Upload) -> list[Upload]:
    data = gzip.decompress(record.data) if record.name.endswith(".gz") else record.data
    return files_of(play_back(read_record(data.decode())), wanted, LIFTED)
