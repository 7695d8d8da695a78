"""`/help`, and the rules by topic from the manual."""

import re
from functools import cache
from importlib.resources import files

from rules.errors import InputError
from rules.typed_text import fold

NO_BATTLE = (
    "You have no battle under way. Try `/tutorial` here, or `/battle new` in a server. "
    "To import ships, send me a fleet file."
)

HELP = """**Halfturn** referees Full Thrust starship battles.
New to it? `/tutorial` teaches you as you play.

**Start**
`/battle new` in a server channel. Add `opponent:` or `computer:True`.
`/battle new points:600` is for your own fleets: see `/fleet`.

**Each window** you get a DM with your sensor picture. Press **Orders** to tap, or type:
`lantern S1+2` turn 1 to starboard, speed up by 2
`lantern P2-1` turn 2 to port, slow by 1
`lantern fire B52` fire everything that bears
`all +2` one order for every ship
`suggest` a draft from the computer captain
`ready`, or `ready turn` to pass the rest of the turn
With no orders, ships fly straight on and fire by themselves.

**Look**
`/picture`, `/ship`, `/odds`, `/battle status`
`/rules` explains any rule, and lists every order.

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
    text = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text)
    return re.sub(r"(?<=\S)\n *(?![-\n]|\d\. |$)", " ", text).strip()


def matching_topics(typed: str) -> list[str]:
    """Those with the words in their heading, and then those that mention them most."""
    words = fold(typed)
    mentions = {title: fold(body).count(words) for title, body in topics().items()}
    found = [title for title in topics() if words in fold(title) or mentions[title]]
    return sorted(
        found, key=lambda title: (words != fold(title), words not in fold(title), -mentions[title] * bool(words))
    )


def topic(typed: str) -> str:
    if not (found := matching_topics(typed)):
        raise InputError(f'The rules say nothing of "{typed[:60]}". Start typing, and pick a topic from the list.')
    return f"**{found[0]}**\n{topics()[found[0]]}"
