"""`halfturn replay`: a record's web page, and its write-up beside it."""

from pathlib import Path

from bot.cli.files import MAX_RECORD_BYTES, reading
from bot.cli.records import played_back
from bot.display.message import Keepsakes
from bot.display.text.markup import well_formed
from bot.display.text.side_marks import hue
from bot.display.text.words import side_name
from bot.matches.keepsakes import page_of, write_up_of
from bot.runtime.refusal import Refused
from rules.basics.text import fold, listed
from rules.playback import Playback
from rules.views.view import LIFTED, PUBLIC


def _check_output(output: Path) -> None:
    """A slip of the hand must not cost a record."""
    if output.is_file() and output.stat().st_size and output.suffix.lower() not in (".html", ".htm"):
        raise Refused(f"{output} exists, and is not a web page. Name another file, ending in .html.")


def _title(playback: Playback) -> str:
    """A record does not name its scenario."""
    sides = [side_name(side) for side in sorted(playback.at_the_end.state.sides, key=hue)]
    return " against ".join(sides) if len(sides) == 2 else f"A battle of {len(sides)} sides"


def _save(files: dict[Path, bytes], record: Path) -> None:
    for path in files:
        if path.exists() and path.samefile(record):
            raise Refused(f"{path} is the record itself. Name another file.")
    for path, data in files.items():
        path.write_bytes(data)


def write_replay(record: Path, output: Path | None, view: str | None, title: str | None) -> None:
    stem, viewer = Path(record.name.removesuffix(".gz")).stem, fold(view) if view else LIFTED
    if output:
        _check_output(output)
    with reading(record, MAX_RECORD_BYTES) as text, played_back(text) as playback:
        viewers = [*playback.at_the_end.state.sides, PUBLIC]
        if view is not None and viewer not in viewers:
            raise Refused(f"--view takes {listed(viewers, 'or')}.")
        output = output or record.with_name(f"{stem}-{viewer}.html" if view else f"{stem}.html")
        wanted = Keepsakes(well_formed(title or _title(playback)), well_formed(output.stem))
        page = page_of(playback, wanted.title, viewer)
        # An output such as /dev/null has nothing beside it.
        write_up = write_up_of(playback, wanted, viewer) if output.suffix else []
    beside = {output.with_name(file.name): file.data for file in write_up}
    _save({output: page, **beside}, record)
    print(well_formed(f"Saved {output}. Open it in a web browser."))
    if beside:
        account, *maps = beside
        print(well_formed(f"Saved {account} and its {len(maps)} maps, to paste in a forum."))
