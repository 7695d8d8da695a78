"""`/help`, and the rules by topic from the manual."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from rules.basics.errors import InputError
from rules.basics.text import fold

_LONGEST_QUERY, _MOST_WORDS = 100, 12

NO_BATTLE = (
    "You have no battle under way. Try `/tutorial` here, or `/battle new` in a server. "
    "To import ships, send me a fleet file."
)

HELP = """**Halfturn** referees Full Thrust starship battles.
New to it? `/tutorial` teaches you as you play.

**Start**
`/battle new` in a server channel. Add `opponent:` or `computer:True`.
`/battle new points:600` is for your own fleets: see `/fleet`.

**Twice a turn** you get a DM with your picture. Press **Orders** to tap, or type:
`lantern S1+2` turn 1 to starboard, speed up by 2
`lantern P2-1` turn 2 to port, slow by 1
`lantern fire B52` fire everything that bears
`all +2` one order for every ship
`suggest` a draft from the computer captain
`say Well flown` a signal in the thread
`undo`, `status`, and `ready` when you are done
With no orders, ships fly straight on and fire by themselves.

**Look**
`/picture`, `/ship`, `/odds`, `/range`, `/battle status`
`/rules` looks up any rule or order.

**Time and trouble**
`/battle extend`, `pause`, `replace`, `draw`, `concede`
-# Also `/stats`, `/battle replay` and `/privacy`."""


@cache
def topics() -> dict[str, str]:
    """Each second-level section of the manual's pages, by its heading."""
    found = {}
    for page in ("rules.md", "orders.md", "fog.md"):
        text = files("halfturn_manual").joinpath(page).read_text(encoding="utf-8")
        for section in re.split(r"^## ", text, flags=re.MULTILINE)[1:]:
            title, _, body = section.partition("\n")
            found[title] = _for_a_phone(body)
    return found


def _for_a_phone(body: str) -> str:
    """Discord draws no tables and keeps every line break, so rows become list items and paragraphs are unwrapped."""
    text = re.sub(r"^\|.*\|\n\|[-| ]+\|\n", "", body, flags=re.MULTILINE)
    text = re.sub(
        r"^\| (.*?) \| (.*) \|$", lambda row: f"- {row[1]}: {row[2].replace(' | ', ' · ')}", text, flags=re.MULTILINE
    )
    text = re.sub(r"\A\s*(?:[A-Z][0-9]+(?:, | to )?)+\. ", "", text)
    text = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text)
    return re.sub(r"(?<=\S)\n *(?![-\n]|\d\. |$)", " ", text).strip()


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", fold(text))


@cache
def _index() -> dict[str, tuple[set[str], Counter[str]]]:
    """For each topic, the words of its heading and those of its text."""
    return {title: (set(_words(title)), Counter(_words(body))) for title, body in topics().items()}


def _spellings(word: str) -> set[str]:
    """The manual's words that this one starts, or resembles."""
    vocabulary = sorted({known for heading, body in _index().values() for known in (*heading, *body)})
    stem = re.sub(r"(?<=...)(ing|ed|es|s)$", "", word)
    return {known for known in vocabulary if known.startswith(stem)} or set(
        get_close_matches(word, vocabulary, 3, 0.75)
    )


def matching_topics(typed: str) -> list[str]:
    """Those with the words in their heading, the shortest first, and then those that use them most."""
    typed = typed[:_LONGEST_QUERY]
    wanted = [_spellings(word) for word in _words(typed)[:_MOST_WORDS]]
    ranks = {}
    for title, (heading, body) in _index().items():
        in_heading = sum(bool(forms & heading) for forms in wanted)
        uses = [sum(body[form] for form in forms) + bool(forms & heading) for forms in wanted]
        if all(uses):
            ranks[title] = (
                fold(typed) != fold(title),
                -in_heading,
                len(heading) if in_heading else 0,
                -min(uses, default=0),
            )
    return sorted(ranks, key=lambda title: ranks[title])


def topic(typed: str | None) -> str:
    if not typed:
        return f"Topics for `/rules`: {', '.join(topics())}."
    if not (found := matching_topics(typed)):
        raise InputError(f'The rules say nothing of "{typed[:60]}". Start typing, and pick a topic from the list.')
    return f"**{found[0]}**\n{topics()[found[0]]}"
