"""Begins a lesson of the tutorial, and turns its pages."""

from collections.abc import Sequence

from bot.matches.actions import lobby
from bot.matches.messages import lessons, lobby_news, refusals
from bot.matches.model.change import Change
from bot.matches.model.terms import Terms
from bot.matches.tutorial.syllabus import syllabus
from bot.runtime.refusal import Refused
from rules.basics.lesson_names import Lesson
from rules.basics.rule_choice import RuleChoice
from rules.basics.windows import Moment
from rules.files.stock import tutorial_scenario


def tutorial_terms(rules: RuleChoice, lesson: Lesson) -> Terms:
    if not syllabus(lesson).suits(rules):
        raise Refused(refusals.NO_SENSORS_TO_TEACH)
    scenario, later = tutorial_scenario(rules, lesson), None if lesson == "basics" else lesson
    return Terms(scenario, origin="tutorial", deadline=None, pace="half", later_lesson=later)


def open_tutorial(change: Change, asked_in: int | None, taught: Sequence[str] = ()) -> None:
    change.match.told.taught = list(taught)
    lobby.open_lobby(change, computer=True)
    change.note(lobby_news.tutorial_opened, asked_in)


def turn_page(change: Change, user: int, moment: Moment, number: int) -> None:
    match = change.match
    seat = match.seat_of(user)
    if not seat:
        raise Refused(refusals.NOT_YOUR_LESSON)
    is_current = moment == match.moment and 0 <= number < len(match.told.pages)
    if not is_current or seat.side != match.players[0].side or (match.result and match.result.cause == "closed"):
        raise Refused(refusals.PAGE_IS_PAST)
    match.told.show_page(number)
    change.note_for(seat, lessons.page_turned, number)
