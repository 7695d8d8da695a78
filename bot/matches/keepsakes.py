"""The files that a finished battle leaves, made from its record. It is slow: call it in a background worker."""

import gzip
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from bot.display.message import Keepsakes, Upload
from bot.display.text.side_marks import hue
from rules.playback import Playback, play_back
from rules.referee.record import read_record
from rules.views.view import LIFTED, PUBLIC

_READABLE_BY_ALL = 0o644 << 16


def page_of(playback: Playback, title: str, viewer: str) -> bytes:
    """With the fog lifted it has every picture. Otherwise it is made from that viewer's views alone."""
    # The main process names this module to its workers, and must not load Pillow for that.
    from bot.display.replay.page import replay_page

    if viewer != LIFTED:
        return replay_page(title, {viewer: playback.seen_by(viewer, alone=True)})
    viewers = [LIFTED, *sorted(playback.at_the_end.state.sides, key=hue), PUBLIC]
    return replay_page(title, {one: playback.seen_by(one) for one in viewers})


def write_up_of(playback: Playback, wanted: Keepsakes, viewer: str) -> list[Upload]:
    """Its text, and then its maps."""
    from bot.display.maps.draw import draw_for_a_page
    from bot.display.replay.write_up import write_up

    steps = playback.seen_by(viewer, alone=viewer != LIFTED)
    text, maps = write_up(wanted.title, wanted.stem, steps, playback.ships_seen_by(viewer))
    drawn = [Upload(name, draw_for_a_page(picture).data) for name, picture in maps.items()]
    return [Upload(f"{wanted.stem}-write-up.md", text.encode()), *drawn]


def _zipped(files: list[Upload]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for file in files:
            # It has no date, so the same battle gives the same bytes.
            entry = ZipInfo(file.name)
            entry.external_attr = _READABLE_BY_ALL
            archive.writestr(entry, file.data)
    return packed.getvalue()


def files_of(playback: Playback, wanted: Keepsakes, viewer: str) -> list[Upload]:
    stem = wanted.stem if viewer == LIFTED else f"{wanted.stem}-{viewer}"
    # In one file, since Discord would spread its text and its maps over several screens.
    write_up = _zipped(write_up_of(playback, Keepsakes(wanted.title, stem), viewer))
    return [Upload(f"{stem}.html", page_of(playback, wanted.title, viewer)), Upload(f"{stem}-write-up.zip", write_up)]


def playback_of(record: Upload) -> Playback:
    data = gzip.decompress(record.data) if record.name.endswith(".gz") else record.data
    return play_back(read_record(data.decode()))


def from_published(wanted: Keepsakes, record: Upload) -> list[Upload]:
    return files_of(playback_of(record), wanted, LIFTED)
