"""`/rules`: from a word or a plain question to a topic of the manual."""

import re
from collections import Counter
from difflib import get_close_matches
from functools import cache

from bot.display.text.manual import GLOSSARY, Definition, glossary, topics
from rules.basics.errors import InputError
from rules.basics.text import fold

_LONGEST_QUERY, _MOST_WORDS = 100, 12
_FILLER = re.compile(
    r"a|about|an|and|are|be|can|cannot|cant|do|does|dont|explain|for|get|happens?|how|i|if|in|is|it|many|me|means?|much"
    r"|my|of|on|or|rules?|s|should|t|the|there|this|to|use|what|whats|when|where|which|who|why|with|works?|you|your"
)
_ASKED_AS = {
    "Victory": ("win", "winning", "lose", "score", "goal", "game end", "win battle", "win game", "know won"),
    "Movement": ("move", "move ship", "steer", "steer ship", "speed up", "slow down", "accelerate", "brake", "stop"),
    "Fire orders": ("fire", "shoot", "attack", "fire weapons", "shoot enemy"),
    "Starting a battle": ("play", "start", "start game", "new game", "join", "challenge", "invite friend"),
    "Writing orders": ("orders", "give orders", "undo"),
    "Reading the map": ("picture", "symbols", "legend", "colours", "colors", "icons"),
    "Beams and screens": ("shields", "lasers"),
    "Hull, crew and thresholds": ("damage", "health", "hit points", "hp"),
    "Damage control and repairs": ("repair", "fix", "heal", "repair ship"),
    "Deadlines and absence": ("surrender", "resign", "quit", "give up", "concede", "holiday", "time limit", "pause"),
    "Your own fleet": ("build ship", "build fleet", "design ship"),
    "What everyone sees": ("fog", "fog war", "enemy see", "opponent see"),
    "Weapons: torpedoes, needles, K-guns and pulsers": ("weapons", "range", "far shoot", "guns"),
    "Cloaks and sweeps": ("hide", "invisible"),
    GLOSSARY: ("glossary", "jargon", "terms"),
}
"""Questions that the manual answers in other words, or in so many places that counting would pick the wrong one."""


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", fold(text))


def _keywords(text: str) -> list[str]:
    words = _words(text[:_LONGEST_QUERY])
    return ([word for word in words if not _FILLER.fullmatch(word)] or words)[:_MOST_WORDS]


def _gist(text: str) -> list[str]:
    """The same for "pip" and "what are pips?"."""
    return [re.sub(r"(?<=..)s$", "", word) for word in _keywords(text)]


@cache
def _index() -> dict[str, tuple[set[str], Counter[str]]]:
    """For each topic, the words of its heading and those of its text."""
    return {title: (set(_keywords(title)), Counter(_words(body))) for title, body in topics().items()}


def _spellings(word: str) -> set[str]:
    """The manual's words that this one starts, or resembles."""
    vocabulary = sorted({known for heading, body in _index().values() for known in (*heading, *body)})
    stem = re.sub(r"(?<=...)(ing|ed|es|s)$", "", word)
    return {known for known in vocabulary if known.startswith(stem)} or set(
        get_close_matches(word, vocabulary, 3, 0.75)
    )


def _by_words(typed: str) -> list[str]:
    """Those with most of the words; then with them in their heading, the shortest first; then that use them most."""
    wanted = [_spellings(word) for word in _keywords(typed)]
    ranks = {}
    for title, (heading, body) in _index().items():
        in_heading = sum(bool(forms & heading) for forms in wanted)
        uses = [sum(body[form] for form in forms) + bool(forms & heading) for forms in wanted]
        missing = uses.count(0)
        if 2 * missing <= len(wanted):
            ranks[title] = (missing, -in_heading, len(heading) if in_heading else 0, -min(uses, default=0), -sum(uses))
    return sorted(ranks, key=lambda title: ranks[title])


def _definition(typed: str) -> Definition | None:
    gist = _gist(typed)
    return next((entry for entry in glossary() if gist in map(_gist, entry.names)), None)


def matching_topics(typed: str) -> list[str]:
    """The best first."""
    # "How do I turn" is not about a turn of the game.
    typed = re.sub(r"(?i)\b(i|to) turn\b", "steer", typed[:_LONGEST_QUERY])
    gist, defined = _gist(typed), _definition(typed)
    named = [title for title in topics() if fold(title) == fold(typed)]
    asked = [title for title, questions in _ASKED_AS.items() if gist in map(_gist, questions)]
    return list(dict.fromkeys([*named, *([defined.topic] if defined else []), *asked, *_by_words(typed)]))


def topic(typed: str | None) -> str:
    if not typed:
        return f"Ask `/rules` a question, or name a topic: {' · '.join(topics())}."
    if not (found := matching_topics(typed)):
        raise InputError(f'The rules say nothing of "{typed[:60]}". Start typing, and pick a topic from the list.')
    lines = [f"**{found[0]}**", topics()[found[0]]]
    if defined := _definition(typed):
        lines.insert(1, f"> **{', '.join(defined.names)}**: {defined.meaning}")
    return "\n".join(lines)
