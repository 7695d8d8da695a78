"""Discord's markup: keeping users' text out of it, and fitting messages into its limit."""

import re

MESSAGE_LIMIT = 2000
PANEL_LIMIT = 4000
PANEL_TEXT = 2800
"""Of that, leaving the rest for the notes between its rows."""
_BREAK = "\u200b"
_HALF_A_PAIR = re.compile(r"[\ud800-\udfff]")
_BACKSLASHED = {ord(mark): f"\\{mark}" for mark in "\\*_~`|>[]<#"}
_ITEM = r" *(?:-|\d+\.) "
_LAST_ITEM = re.compile(rf"(?P<code>```(?s:.*?)```)|^{_ITEM}.*\n(?=\S)(?!{_ITEM}|#+ )", re.MULTILINE)
_LINKS = re.compile(r"@|:(?=\S)|(?<=[a-zA-Z])\.(?=[a-zA-Z]{2})")


def well_formed(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no encoding can carry."""
    return _HALF_A_PAIR.sub("\ufffd", text)


def escape(text: str) -> str:
    """No formatting, link or mention survives."""
    plain = " ".join(text.split()).translate(_BACKSLASHED)
    return _LINKS.sub(lambda found: found[0] + _BREAK, f"\\{plain}" if plain.startswith("-") else plain)


def code(text: str, limit: int = 200) -> str:
    line = " ".join(text.replace("`", "'").replace("@", "@" + _BREAK).split())
    return f"`{line if len(line) <= limit else line[: limit - 1] + '…'}`"


def small(text: str) -> str:
    return f"-# {text}"


def when(moment: float) -> str:
    return f"<t:{int(moment)}:R>"


def day_and_time(moment: float) -> str:
    """Discord shows it in the reader's own zone."""
    return f"<t:{int(moment)}:F>"


def mention(user: int) -> str:
    return f"<@{user}>"


def plain(text: str) -> str:
    """For a terminal, or a label that takes no markup."""
    return re.sub(rf"\\(.)|\*\*|^-# |`|{_BREAK}", lambda found: found[1] or "", text, flags=re.MULTILINE)


def with_lists_ended(text: str) -> str:
    """With no blank line after it, a list takes the next line into its last item."""
    return _LAST_ITEM.sub(lambda found: found[0] if found["code"] else f"{found[0]}\n", text)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def split(text: str, limit: int = MESSAGE_LIMIT) -> list[str]:
    """Whole lines where they fit, measured as Discord measures: after escaping, in UTF-16 units."""
    parts: list[str] = []
    for line in well_formed(text).split("\n"):
        for piece in [line] if _length(line) <= limit else re.findall(rf".{{1,{limit // 2 - 2}}}(?:(?<=\\).)?", line):
            if parts and _length(parts[-1]) + 1 + _length(piece) <= limit:
                parts[-1] += "\n" + piece
            else:
                parts.append(piece)
    return [part.strip("\n") for part in parts if part.strip()] or [""]


def sentence(text: str) -> str:
    """With a full stop, unless it has its own mark."""
    return text if text[-1:] in ".?" else f"{text}."
