"""Text as people type it, made comparable."""

import unicodedata

_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’‚", "'") | {"`": " "}
)
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in Persian and in emoji."""
_LONGEST_KEPT = 1000
"""Normalising takes time for the square of a run of accents, so no long text is normalised whole."""


def fold(text: str) -> str:
    """Without case, accents, invisible marks, fancy punctuation or extra spaces."""
    if not text.isascii():
        letters = "".join(unicodedata.normalize("NFKD", letter) for letter in text)
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf", "Cs"))
    return " ".join(text.casefold().translate(_PLAIN).split())


def tidy(name: str) -> str:
    """A name as it is kept: on one line, composed, with no control characters or direction overrides."""
    letters = " ".join(name.split())[:_LONGEST_KEPT]
    kept = "".join(c for c in letters if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(kept.split())).strip(f" {_JOINERS}")


def shortened(name: str, longest: int) -> str:
    return tidy(tidy(name)[:longest])


def encodable(text: str) -> str:
    """Without the half of an emoji that JSON can hold and UTF-8 cannot."""
    return text.encode(errors="ignore").decode()


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(words: list[str] | tuple[str, ...], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def tenths_up(mu: float) -> float:
    """So that a range just outside a band never reads as inside it."""
    return -(-round(mu * 10, 4) // 1) / 10
