"""`/rules`: ranks the topics for a word or a plain question, and gives the best or, if that is a guess, a few."""

import math
import re
from collections import Counter
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.display.message import Message, Row
from bot.display.routes import Route
from bot.display.text.manual import GLOSSARY, RULE_SETS, Definition, asked_as, glossary, topics
from bot.display.text.markup import code, small
from bot.display.text.rule_sets import rules_name
from rules.basics.rule_choice import DEFAULT_RULES, RuleChoice
from rules.basics.text import fold

_LONGEST_QUERY, _MOST_WORDS = 100, 12
_FILLER = re.compile(
    r"a|about|am|an|and|any|are|at|be|can|could|did|do|does|explain|for|from|get|happens?|has|have|how|i|if|in|is|it"
    r"|its|m|many|me|means?|much|my|of|on|or|our|please|s|should|that|the|their|there|they|this|to|use|want|was|we"
    r"|what|whats|when|where|which|who|why|will|with|works?|would|you|your"
)
_EVERYWHERE = {"rul", "ship", "gam", "battl", "enemy"}
"""Stems that narrow no question."""
_NEGATIVE = re.compile(r"\b(?:cannot|(?:ca|do|does|did|is|are|wo)n'?t)\b")
_OTHER_TURNS = {
    r"\b(?:turn|switch) ((?:\w+ ){0,4})off\b": r"disable \1",
    r"\b(?:i|to|ships?) turn\b": "steer",
    r"\bmany turns\b": "turn limit",
}
"""None of these is about what happens in a turn."""
_SATURATION, _CUE_WEIGHT = 1.2, 2
_NEAR = 0.25
"""Of the best score, for another topic to be worth offering."""

Gist = frozenset[str]
_NEAREST, _RELATED = 4, 3


class _Topic(NamedTuple):
    cues: set[Gist]
    """What it is known by: the parts of its heading, its words in the glossary, and how it is asked for."""
    uses: Counter[str]


class Found(NamedTuple):
    titles: list[str]
    """The best first."""
    sure: bool = False
    defined: Definition | None = None


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", _NEGATIVE.sub("not", fold(text)))


@lru_cache(maxsize=2048)
def _stem(word: str) -> str:
    word = re.sub(r"(?<=.[^s])s$", "", word)
    word = re.sub(r"(?<=...)(?:ing|ed|e)$", "", word)
    return re.sub(r"(?<=..)(.)\1$", r"\1", word)


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in _words(text) if not _FILLER.fullmatch(word)]


def _gist(text: str) -> Gist:
    """The same for "pip" and "what are pips?"."""
    found = _stems(text)[:_MOST_WORDS]
    return frozenset(set(found) - _EVERYWHERE or found)


@cache
def _index(choice: RuleChoice) -> dict[str, _Topic]:
    index = {}
    for title, body in topics(choice).items():
        defined = [name for entry in glossary(choice) if entry.topic == title for name in entry.names]
        phrases = [title, *re.split(r",|:| and ", title), *defined, *asked_as(title)]
        # The glossary has a line on everything, so its text would match any question.
        text = title if title == GLOSSARY else f"{title} {body}"
        cues = set(filter(None, map(_gist, phrases)))
        index[title] = _Topic(cues, Counter([*_stems(text), *frozenset().union(*cues)]))
    return index


@lru_cache(maxsize=1024)
def _rarity(word: str, choice: RuleChoice) -> float:
    using = sum(word in topic.uses for topic in _index(choice).values())
    return math.log(len(_index(choice)) / (using + 0.5))


def _is_used(word: str, choice: RuleChoice) -> bool:
    return any(word in topic.uses for topic in _index(choice).values())


def _corrected(word: str, alone: bool, choice: RuleChoice) -> str:
    """A word that the manual lacks may be a slip for one that names a topic or, typed alone, the start of one."""
    if len(word) < 4 or _is_used(word, choice):
        return word
    cue_words = sorted({known for topic in _index(choice).values() for cue in topic.cues for known in cue})
    started = [known for known in cue_words if alone and known.startswith(word)]
    close = get_close_matches(word, cue_words, 1, 0.8) if len(word) > 4 else []
    return [*sorted(started, key=len), *close, word][0]


def _asked(typed: str, choice: RuleChoice) -> Gist:
    text = fold(typed[:_LONGEST_QUERY])
    for phrase, meaning in _OTHER_TURNS.items():
        text = re.sub(phrase, meaning, text)
    gist = _gist(text)
    return frozenset(_corrected(word, len(gist) == 1, choice) for word in gist)


def _score(topic: _Topic, gist: Gist, choice: RuleChoice) -> float:
    """A rare word counts for more, and its tenth use for little."""
    in_text = sum(_rarity(word, choice) * topic.uses[word] / (topic.uses[word] + _SATURATION) for word in gist)
    cues = [cue for cue in topic.cues if cue <= gist]
    return in_text + _CUE_WEIGHT * sum(_rarity(word, choice) for word in frozenset().union(*cues))


def _answers(topic: _Topic, gist: Gist) -> bool:
    """It is known by half of the question or more, and its text has the rest."""
    named = frozenset().union(*(cue for cue in topic.cues if cue <= gist))
    return 2 * len(named) >= len(gist) and all(word in topic.uses for word in gist - named)


def search(typed: str, choice: RuleChoice) -> Found:
    index, gist = _index(choice), _asked(typed, choice)
    named = [title for title in index if _words(title) == _words(typed[:_LONGEST_QUERY])]
    if not gist:
        return Found(named or list(index), bool(named))
    defined = next((entry for entry in glossary(choice) if gist in map(_gist, entry.names)), None)
    scores = {title: _score(topic, gist, choice) for title, topic in index.items()}
    least = _NEAR * max(scores.values(), default=0)
    near = [title for title, score in scores.items() if score > 0 and score >= least]
    ranked = sorted(near, key=lambda title: -scores[title])
    known_as = [title for title in index if gist in map(_gist, asked_as(title))]
    headed = [title for title in ranked if gist in index[title].cues]
    exact = [*named, *([defined.topic] if defined else []), *known_as, *headed]
    sure = bool(exact) or (bool(ranked) and _answers(index[ranked[0]], gist))
    titles = list(dict.fromkeys([*exact, *ranked]))
    return Found(titles, sure, defined if defined and defined.topic == titles[0] else None)


class ShowTopic(Route, frozen=True, tag="topic"):
    heading: str
    """Its words, which are searched for if the manual has changed since."""
    rules: str = ""
    """A choice's value. Left out, they are the presser's."""


def _buttons(titles: list[str], choice: RuleChoice) -> list[Row]:
    return [[ShowTopic("-".join(_words(title)), choice.value).button(title) for title in titles]] if titles else []


def matching_topics(typed: str, choice: RuleChoice) -> list[str]:
    """The best first, for a question that may be half typed."""
    found = search(typed, choice)
    start = " ".join(_words(typed[:_LONGEST_QUERY]))
    begun = [title for title in topics(choice) if f" {start}" in f" {' '.join(_words(title))}"]
    return list(dict.fromkeys([*(found.titles[:1] if found.sure else []), *begun, *found.titles]))


def _is_of_other_rules(typed: str, choice: RuleChoice) -> bool:
    """The default has both house rules, and so every topic and word."""
    titles, sure, defined = search(typed, DEFAULT_RULES)
    lacks_word = defined is not None and all(entry.names != defined.names for entry in glossary(choice))
    if sure and (titles[0] not in topics(choice) or lacks_word):
        return True
    gist = _gist(typed[:_LONGEST_QUERY])
    return bool(gist) and all(_is_used(word, DEFAULT_RULES) and not _is_used(word, choice) for word in gist)


def topic(typed: str | None, choice: RuleChoice) -> Message:
    answer = _answer(typed, choice)
    under = small(f"Rules: {rules_name(choice)}. For another set, fill in the `rules:` option of `/rules`.")
    return replace(answer, text=f"{answer.text}\n{under}")


def sure_topic(typed: str, choice: RuleChoice) -> Message | None:
    return topic(typed, choice) if search(typed, choice).sure else None


def _answer(typed: str | None, choice: RuleChoice) -> Message:
    if not typed or not (_asked(typed, choice) or search(typed, choice).sure):
        return Message(f"Ask `/rules` a question, or name a topic: {' · '.join(topics(choice))}.")
    titles, sure, defined = search(typed, choice)
    question = code(typed, 60)
    if choice is not DEFAULT_RULES and _is_of_other_rules(typed, choice):
        return Message("That belongs to a house rule which is off.", _buttons([RULE_SETS], choice))
    if not titles:
        return Message(f"The rules say nothing of {question}. Try other words, or `/rules` alone for the topics.")
    if not sure:
        nearest = "These topics are" if titles[1:] else "This topic is"
        text = f"I found no sure answer to {question}. {nearest} the nearest."
        return Message(text, _buttons(titles[:_NEAREST], choice))
    meaning = [f"> **{', '.join(defined.names)}**: {defined.meaning}"] if defined else []
    text = "\n".join([f"**{titles[0]}**", *meaning, topics(choice)[titles[0]]])
    return Message(text, _buttons(titles[1 : 1 + _RELATED], choice))
