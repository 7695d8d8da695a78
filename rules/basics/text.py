"""Text as people type it, made comparable."""

import unicodedata

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’‚", "'") | {"`": " "}
)
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in Persian and in emoji."""


def fold(text: str) -> str:
    """Without case, accents, invisible marks, fancy punctuation or extra spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return " ".join(text.casefold().translate(_PLAIN).split())


def tidy(name: str) -> str:
    """A name as it is kept: on one line, composed, with no control characters or direction overrides."""
    letters = unicodedata.normalize("NFC", " ".join(name.split()))
    kept = (c for c in letters if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(kept).strip(f" {_JOINERS}")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(words: list[str] | tuple[str, ...], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)
