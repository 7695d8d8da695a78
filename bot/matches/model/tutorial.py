"""The windows in which the tutorial has something to teach, and so waits for its player."""

from enum import Enum

from bot.matches.model.match import Match
from rules.basics.moments import Moment


class Lesson(Enum):
    DEPLOYING = Moment(1, "deploy", "red")
    DRIFT = Moment(1, "plot")
    FIRING = Moment(1, "fire1")
    CHANGES = Moment(1, "adjust")
    RANGE = Moment(1, "fire2")
    DAMAGE = Moment(1, "repair")
    TURNING = Moment(2, "plot")
    FINISHING = Moment(3, "plot")


def is_tutorial(match: Match) -> bool:
    return match.terms.origin == "tutorial"


def lesson_due(match: Match) -> Lesson | None:
    if not is_tutorial(match):
        return None
    return next((lesson for lesson in Lesson if lesson.value == match.stage), None)
