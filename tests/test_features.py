"""A feature's words stay in its folder and its display file."""

import ast
import re

from rules.features import FEATURES
from tests.fixtures import ROOT

WORDS = {
    "nova": "nova",
    "wave_gun": "wave|waving",
    "reflex": "reflex",
    "fronts": '(?<!in )(?<!screen )fronts?(?! (port|starboard)|[|"])',
    "mines": 'mines|minelayers?|minesweep\\w*|an? mine|"mine"|Mine',
    "ramming": "ram|rams|ramm\\w+",
    "boarding": "board(s|ed|ers?|ings?)?",
    "jump": "jump(s|ed|ing)?(?! (drive|engine|to a size))",
    "surrender": "surrenders|its colours",
    "hull_rows": "BadRows|SMALL_HULL",
    "long_torpedo": "lrpt|torpedo long|long-range torpedo(es)?",
    "grasers": "grasers?|noreroll",
    "shroud": "shroud\\w*",
    "bioships": "bioships?|stingers?|pods?|leech\\w*|wombs?|drones|spicules?|cortex|(drive|screen)node|Pools",
    # Fog knows that a ship may be cloaked, and the grammar that a group is a unit, but not how either comes about.
    "cloaks": 'working\\("cloak"\\)|fitted\\("cloak"\\)',
    "fighters": '(working|ready)\\("bay"\\)',
}
HOMES = ("rules/features/", "bot/display/features/")
OUTSIDE_FORMATS = ("rules/files/tool_names.py", "rules/files/line_labels.py")
STORED = ("rules/pieces/", "rules/views/", "rules/referee/state.py", "rules/orders/families/gunnery.py")
"""Where stored fields are declared. Their names cannot change, and only their features read them."""
STORED_PIECES = ("rules/pieces/feature_pieces.py",)


def declarations(text):
    """The lines of fields, with their docstrings and imports, and of the stored kinds of mark."""
    tree = ast.parse(text)
    nodes = [node for node in tree.body if isinstance(node, ast.ImportFrom) or ast.unparse(node).startswith("MarkKind")]
    for body in (node.body for node in tree.body if isinstance(node, ast.ClassDef)):
        nodes += [node for node in body[1:] if isinstance(node, ast.AnnAssign | ast.Expr)]
    return {line for node in nodes for line in range(node.lineno, node.end_lineno + 1)}


def test_every_feature_has_its_words_listed():
    assert {feature.__name__.rpartition(".")[2] for feature in FEATURES} == set(WORDS)


def test_no_other_file_names_a_feature():
    named = re.compile(f"(?<![A-Za-z])(?:{'|'.join(WORDS.values())})(?![a-z])")
    found = []
    for path in (path for package in ("bot", "rules") for path in (ROOT / package).rglob("*.py")):
        name, text = path.relative_to(ROOT).as_posix(), path.read_text()
        if not name.startswith((*HOMES, *OUTSIDE_FORMATS, *STORED_PIECES)):
            stored = declarations(text) if name.startswith(STORED) else set()
            lines = enumerate(text.splitlines(), 1)
            found += [
                f"{name}:{number} {line.strip()}"
                for number, line in lines
                if number not in stored and named.search(line)
            ]
    assert not found, "\n".join(found)
