"""Tables of what people write, and what comes of it."""

import re
from inspect import cleandoc

from bot.display.text.reasons import worded
from rules.basics.errors import InputError

_GENERAL_ADVICE = re.compile(r" Send a list .*? ftGameViewer\.")


def outcome(read, written):
    try:
        result = read(written.replace(" ¶ ", "\n").replace("¶", "\n"))
    except InputError as error:
        result = f"refused: {worded(error.reason)}"
    return " ".join(_GENERAL_ADVICE.sub("", str(result)).split())


def entries(table):
    """Each is `written → outcome`, and goes on in indented lines. `¶` stands for a new line."""
    return [" ".join(entry.split()).partition(" →")[::2] for entry in re.split(r"\n(?=\S)", cleandoc(table))]


def check(read, table):
    expected = [f"{written} → {result.strip()}" for written, result in entries(table)]
    assert [f"{written} → {outcome(read, written)}" for written, _ in entries(table)] == expected
