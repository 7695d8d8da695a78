"""What a learner sees: a page of the tutorial with its buttons, and a practice battle's tips."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, Note, Row
from bot.display.panel.navigation import shortcuts
from bot.matches.messages import prompts, refusals
from bot.matches.messages.lesson_pages import carried_over, map_on
from bot.matches.model.views import MatchView, Outgoing, Reader
from bot.matches.tutorial.syllabus import syllabus
from bot.runtime.refusal import Refused
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import RuleChoice


def _quoted(lines: Sequence[str]) -> str:
    return "\n".join(f"> {line}" for line in lines)


def with_lesson(match: MatchView, message: Message, lesson: str) -> Message:
    """In a thread it goes under the picture that it speaks of. A DM is a classic message, whose words come first."""
    if not match.has_thread:
        return replace(message, text="\n".join(filter(None, [message.text, lesson])))
    notes: list[Row] = [[Note(lesson)]] if lesson else []
    return replace(message, rows=[*notes, *message.rows], panel=True)


def with_tips(match: MatchView, prompt: Message) -> Message:
    tips = [step.text for step in syllabus("practice").steps if step.name in match.lessons]
    return with_lesson(match, prompt, _quoted(tips))


def _other_lessons(match: MatchView) -> Row:
    others = [name for name in get_args(Lesson) if name != match.terms.lesson]
    suited = [name for name in others if syllabus(name).suits(match.terms.field.rule_choice)]
    return [routes.PlayLesson(match.id, name).button(syllabus(name).button) for name in suited]


def _buttons(reader: Reader, number: int) -> list[Row]:
    """The one to tap comes first, and is the only one in colour."""
    match = reader.match
    here, is_last = (match.id, match.moment), number == len(reader.pages) - 1
    onward: Row = [] if is_last else [routes.NextPage(*here, number + 1).button("Next", "primary")]
    rolled_in = reader.pages[number].rolled_in
    dice: Row = [routes.ShowDice(match.id, *rolled_in).button("Dice")] if rolled_in else []
    if not match.live:
        return [prompts.next_battles(match)[:1], _other_lessons(match)] if is_last else [onward + dice]
    orders, ready = routes.OpenPanel(*here).button("Orders"), routes.Ready(*here).button("Ready")
    taps = reader.pages[number].taps
    if not is_last:
        return [[*onward, ready, orders, *dice]]
    if not taps:
        return [[replace(ready, style="success"), orders, *dice]]
    if shortcut := dict(shortcuts(reader.view)).get(taps[0]):
        return [[routes.OpenPanel(*here, page=shortcut).button(taps[0], "primary"), orders, ready, *dice]]
    return [[replace(orders, style="primary"), ready, *dice]]


def _page(reader: Reader, number: int) -> Message:
    page = reader.pages[number]
    text = "\n".join([prompts.heading(reader), *page.news])
    message = Message(text, _buttons(reader, number), map_on(reader, page.without, page.has_inset))
    return with_lesson(reader.match, message, "\n".join(page.lines))


def first_page(out: Outgoing, reader: Reader) -> None:
    if out.match.has_thread:
        out.post(_page(reader, 0))
    else:
        out.tell(reader.seat, _page(reader, 0))


def page_turned(out: Outgoing, reader: Reader, number: int) -> None:
    out.reply(_page(reader, number))


def rules_and_words(reader: Reader) -> tuple[RuleChoice, list[str]]:
    """For the lesson or battle that the reader takes next. An onlooker's would take over the player's thread."""
    if not reader.seat:
        raise Refused(refusals.NOT_YOUR_LESSON)
    return reader.match.terms.field.rule_choice, carried_over(reader.taught)
