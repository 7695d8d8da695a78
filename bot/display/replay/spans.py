"""Discord's markup, as runs of plain text with CSS classes. No text of a message is ever read as HTML."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from bot.display.replay.model import Text
from bot.display.text.markup import plain
from bot.display.text.side_marks import MARKS

_TOKEN = re.compile(rf"\*\*|`[^`]*`|[{MARKS}] ?|(?:\\.|[^\\*`{MARKS}])+|.")
_SMALL, _ITEM, _NO_BREAK = "-# ", "- ", "\xa0"


@lru_cache(maxsize=1024)
def spans_of(line: str) -> Text:
    classes = ["small"] if line.startswith(_SMALL) else []
    spans = []
    for token in _TOKEN.findall(line.removeprefix(_SMALL).removeprefix(_ITEM)):
        if token == "**":
            classes = classes[:-1] if "bold" in classes else [*classes, "bold"]
        elif token[0] in MARKS:
            spans.append((token.replace(" ", _NO_BREAK), f"mark hue{MARKS.index(token[0])}"))
        elif token[0] == "`":
            spans.append((token.strip("`"), " ".join([*classes, "code"])))
        else:
            spans.append((plain(token), " ".join(classes)))
    return tuple(spans)


def paragraphs(lines: Iterable[str]) -> list[Text]:
    return [spans_of(part) for line in lines for part in line.splitlines() if part]


def as_html(text: Text) -> str:
    return "".join(f'<span class="{style}">{escape(words)}</span>' if style else escape(words) for words, style in text)
