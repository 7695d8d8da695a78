from pathlib import Path

from bot.cli.files import MAX_RECORD_BYTES, reading
from bot.display.message import Keepsakes
from bot.matches.keepsakes import page_of, write_up_of
from bot.runtime.refusal import Refused
from rules.basics.text import fold, listed
from rules.playback import play_back
from rules.referee.record import read_record
from rules.views.view import LIFTED, PUBLIC


def write_replay(record: Path, output: Path | None, view: str | None, title: str | None) -> None:
    stem = Path(record.name.removesuffix(".gz")).stem
    with reading(record, MAX_RECORD_BYTES) as text:
        playback = play_back(read_record(text))
    viewers = [*playback.at_the_end.state.sides, PUBLIC]
    if view is not None and fold(view) not in viewers:
        raise Refused(f"--view takes {listed(viewers, 'or')}.")
    viewer = fold(view) if view else LIFTED
    output = output or record.with_name(f"{stem}-{viewer}.html" if view else f"{stem}.html")
    if output.exists() and output.samefile(record):
        raise Refused(f"{output} is the record itself. Name another file.")
    output.write_bytes(page_of(playback, title or stem, viewer))
    print(f"Saved {output}. Open it in a web browser.")
    # An output such as /dev/null has nothing beside it.
    if output.suffix:
        account, *maps = write_up_of(playback, Keepsakes(title or stem, output.stem), viewer)
        for file in (account, *maps):
            output.with_name(file.name).write_bytes(file.data)
        print(f"Saved {output.with_name(account.name)} and its {len(maps)} maps, to paste in a forum.")
