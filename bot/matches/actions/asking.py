"""Answers the questions in a message. They change nothing, whenever they come."""

from msgspec.structs import replace

from bot.matches.messages import access, answers
from bot.matches.model.change import Change
from bot.matches.model.meeting import Seat
from bot.matches.model.question_topics import read_question
from bot.matches.model.questions import addressee, apart, opens_as_a_question
from rules.basics.errors import InputError
from rules.orders import grammar
from rules.orders.mending import mendings
from rules.orders.order import with_standing
from rules.orders.sheet import attempt, write
from rules.orders.trials import spelt
from rules.views.view import View


def answer_questions(change: Change, user: int, text: str) -> str | None:
    """The orders that are left. None if the message only asked."""
    match = change.match
    seat = access.player(match, user)
    if not match.status:
        return text
    view, sheet = match.view_of(seat), match.begun().sheet(seat.side)
    named = with_standing(view, sheet.get(view.window, []))
    questions, rest = apart(named, text)
    is_offered = False
    for typed in questions[: answers.MOST_QUESTIONS]:
        try:
            question = read_question(named, sheet, typed)
            if question.topic == "proposal":
                is_offered |= _offer(change, seat, typed, question.orders)
                continue
            change.note_for(seat, answers.answered, question)
        except InputError as error:
            change.note(answers.unanswerable, error.reason)
        if _may_be_an_order(named, typed):
            change.note(answers.not_ordered, typed)
    if questions[answers.MOST_QUESTIONS :]:
        change.note(answers.too_many)
    if not questions:
        return rest
    meanings = [line.meaning for line in grammar.read(named, rest)]
    if is_offered and any(isinstance(meaning, str) for meaning in meanings):
        # Or the window could close before the offer is taken.
        return f"{rest}\nunready"
    return rest if meanings else None


def _may_be_an_order(view: View, question: str) -> bool:
    """Only its question mark made it a question."""
    return " " in question and not opens_as_a_question(addressee(view, question)[1])


def _offer(change: Change, seat: Seat, typed: str, orders: str) -> bool:
    """Says what would come of them. False if there is nothing to tap."""
    match = change.match
    view, sheet = match.view_of(seat), match.begun().sheet(seat.side)
    access.commander(match, seat.user)
    echo, trial = write(view, sheet, orders), attempt(view, sheet, orders)[1]
    taken = [line for line in trial.taken if not (echo.refused and isinstance(line.meaning, str))]
    written = [spelt(view, taken)] if taken else []
    fixes = mendings(view, replace(echo, sheet=sheet, accepted=[], readiness=None)) if echo.refused else [""]
    texts = ["; ".join(filter(None, [*written, fix])) for fix in fixes]
    tried = {text: attempt(view, sheet, text)[1] for text in texts}
    offers = [change.hold(seat.user, text) for text, one in tried.items() if one.works and not one.is_drastic]
    change.note_for(seat, answers.proposed, typed, echo, offers)
    return bool(offers)
