"""`/rules`: the topic that answers a question or, where none surely does, the nearest few."""

from bot.display.message import Message, Row
from bot.display.routes import Route
from bot.display.text import manual_index
from bot.display.text.manual import topics
from bot.display.text.markup import code

_NEAREST, _RELATED = 4, 3


class ShowTopic(Route, frozen=True, tag="topic"):
    heading: str
    """Its words, which are searched for if the manual has changed since."""


def _buttons(titles: list[str]) -> list[Row]:
    routes = {title: ShowTopic("-".join(manual_index.words(title))) for title in titles}
    return [[route.button(title) for title, route in routes.items()]] if titles else []


def matching_topics(typed: str) -> list[str]:
    """The best first, for a question that may be half typed."""
    found = manual_index.search(typed)
    start = " ".join(manual_index.words(typed[: manual_index.LONGEST_QUERY]))
    begun = [title for title in topics() if f" {start}" in f" {' '.join(manual_index.words(title))}"]
    return list(dict.fromkeys([*(found.titles[:1] if found.sure else []), *begun, *found.titles]))


def topic(typed: str | None) -> Message:
    if not typed or not (manual_index.asked(typed) or manual_index.search(typed).sure):
        return Message(f"Ask `/rules` a question, or name a topic: {' · '.join(topics())}.")
    titles, sure, defined = manual_index.search(typed)
    if not titles:
        return Message(
            f"The rules say nothing of {code(typed, 60)}. Try other words, or `/rules` alone for the topics."
        )
    if not sure:
        nearest = "These topics are" if titles[1:] else "This topic is"
        text = f"I found no sure answer to {code(typed, 60)}. {nearest} the nearest."
        return Message(text, _buttons(titles[:_NEAREST]))
    meaning = [f"> **{', '.join(defined.names)}**: {defined.meaning}"] if defined else []
    return Message("\n".join([f"**{titles[0]}**", *meaning, topics()[titles[0]]]), _buttons(titles[1 : 1 + _RELATED]))
