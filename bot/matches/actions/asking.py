"""Answers the questions in a message. They change nothing, whenever they come."""

from msgspec.structs import replace

from bot.matches.messages import access, answers
from bot.matches.model.change import Change
from bot.matches.model.meeting import Seat
from bot.matches.model.question_topics import read_question
from bot.matches.model.questions import apart
from rules.basics.errors import InputError
from rules.orders import grammar
from rules.orders.mending import mendings
from rules.orders.sheet import attempt, write
from rules.orders.trials import spelt


def answer_questions(change: Change, user: int, text: str) -> str | None:
    """The orders that are left. None if the message only asked."""
    match = change.match
    seat = access.player(match, user)
    if not match.status:
        return text
    view = match.view_of(seat)
    questions, rest = apart(view, text)
    for typed in questions[: answers.MOST_QUESTIONS]:
        try:
            _answer(change, seat, typed)
        except InputError as error:
            change.note(answers.unanswerable, error.reason)
    if questions[answers.MOST_QUESTIONS :]:
        change.note(answers.too_many)
    return None if questions and not grammar.read(view, rest) else rest


def _answer(change: Change, seat: Seat, typed: str) -> None:
    match = change.match
    view, sheet = match.view_of(seat), match.begun().sheet(seat.side)
    question = read_question(view, sheet, typed)
    if question.topic != "proposal":
        change.note_for(seat, answers.answered, question)
        return
    access.commander(match, seat.user)
    echo, trial = write(view, sheet, question.orders), attempt(view, sheet, question.orders)[1]
    taken = [line for line in trial.taken if not isinstance(line.meaning, str)]
    written = [spelt(view, taken)] if taken else []
    fixes = mendings(view, replace(echo, sheet=sheet, accepted=[], readiness=None)) if echo.refused else [""]
    texts = ["; ".join(filter(None, [*written, fix])) for fix in fixes]
    tried = {text: attempt(view, sheet, text)[1] for text in texts}
    offers = [change.hold(seat.user, text) for text, one in tried.items() if one.works and not one.is_drastic]
    change.note_for(seat, answers.proposed, echo, offers)
