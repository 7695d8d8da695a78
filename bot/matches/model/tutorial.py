"""What the tutorial teaches, and when: each idea as it first happens."""

from collections.abc import Sequence

from bot.matches.model.match import Lesson, Match
from rules.basics.moments import Moment
from rules.views import facts as f
from rules.views.view import View


def is_tutorial(match: Match) -> bool:
    return match.terms.origin == "tutorial"


def is_guided(match: Match) -> bool:
    return is_tutorial(match) or match.terms.practice


def _new_in_practice(view: View) -> dict[Lesson, bool]:
    return {
        "placing": view.window == "deploy",
        "fleet": view.window == "plot" and len(view.fleet) > 1,
        "fighters": view.window == "plot" and bool(view.groups),
    }


def _happened(view: View, facts: Sequence[f.Fact]) -> dict[Lesson, bool]:
    fired = any(isinstance(fact, f.Attack) for fact in facts)
    return {
        "start": view.moment == Moment(1, "plot"),
        "decoy": any(isinstance(fact, f.Identified) and fact.decoy for fact in facts),
        "fire": fired,
        "halves": view.window == "adjust",
        "armour": any(isinstance(fact, f.Damaged) and fact.armour for fact in facts),
        "failures": any(isinstance(fact, f.Threshold) and fact.failed for fact in facts),
        "core": any(isinstance(fact, f.CoreHit) for fact in facts),
        "turning": view.window == "plot" and view.turn >= 3,
        "finish": view.window == "plot" and view.turn >= 4,
        "victory": not any(contact.may_be_live for contact in view.contacts.values()),
    }


def teach(match: Match, view: View, facts: Sequence[f.Fact]) -> None:
    """Sets the lessons of the window that has just opened."""
    match.taught += match.lessons
    happened = _happened(view, facts) if is_tutorial(match) else _new_in_practice(view)
    due = [lesson for lesson, now in happened.items() if now and lesson not in match.taught]
    match.lessons = due if match.live else []
