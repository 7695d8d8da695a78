"""Every transcript. Each is the lines that the rules give for inputs that are too many to list by hand."""

import hashlib
from functools import partial

from tests.fixtures import FIXTURES
from tests.rules.pinned import battles, designs, files, orders

PINS = FIXTURES / "transcripts.json"
_CASES = {
    battles.stored: (1, 4, 5, 200),
    battles.advice: (6, 7, 8, 202),
    battles.captains: (9, 11, 13, 16, 20, 202, 203),
    battles.duels: ("parked", "adrift", "running"),
    orders.slips: ("deployment", "deploy", "1.plot", "1.fire1", "1.adjust", "1.fire2"),
    orders.pairs: ("deploy", "1.plot", "1.fire1"),
    orders.taps: ("deployment", "cinematic", "vector"),
    files.spoilt: tuple(files.DOCUMENTS),
    files.retyped: tuple(files.TEXTS),
    designs.catalogue: ("prices", "shots"),
}
TRANSCRIPTS = {f"{lines.__name__}-{case}": partial(lines, case) for lines, cases in _CASES.items() for case in cases}


def text_of(name):
    return "".join(f"{line}\n" for line in TRANSCRIPTS[name]())


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]
