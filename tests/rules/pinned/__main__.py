"""Writes each transcript to a folder, and pins it. To see what a change does, compare folders from before and after."""

import json
import sys
from pathlib import Path

from tests.rules.pinned import shapes
from tests.rules.pinned.transcripts import PINS, TRANSCRIPTS, digest, text_of

if len(sys.argv) != 2:
    sys.exit("usage: python -m tests.rules.pinned FOLDER")
folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
texts = {name: text_of(name) for name in TRANSCRIPTS}
for name, text in texts.items():
    (folder / f"{name}.txt").write_text(text, encoding="utf-8")
PINS.write_text(json.dumps({name: digest(text) for name, text in texts.items()}, indent=2) + "\n")
shapes.PINS.write_text("\n".join(shapes.stored_shapes()) + "\n")
