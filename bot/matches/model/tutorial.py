"""What the tutorial teaches, and when: each idea as it first happens."""

from collections.abc import Sequence
from typing import Literal

from rules.basics.windows import Moment
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

Lesson = Literal[
    "start", "decoy", "fire", "halves", "armour", "failures", "core", "turning", "finish", "victory",
    "placing", "fleet", "fighters",
]  # fmt: skip


def _new_in_practice(view: View) -> dict[Lesson, bool]:
    return {
        "placing": view.window == "deploy",
        "fleet": view.window == "plot" and len(view.fleet) > 1,
        "fighters": view.window == "plot" and bool(view.groups),
    }


def _happened(view: View, facts: Sequence[Fact]) -> dict[Lesson, bool]:
    return {
        "start": view.moment == Moment(1, "plot"),
        "decoy": any(isinstance(fact, f.Identified) and fact.decoy for fact in facts),
        "fire": any(isinstance(fact, f.Attack) for fact in facts),
        "halves": view.window == "adjust",
        "armour": any(isinstance(fact, f.Damaged) and fact.armour for fact in facts),
        "failures": any(isinstance(fact, f.Threshold) and fact.failed for fact in facts),
        "core": any(isinstance(fact, f.CoreHit) for fact in facts),
        "turning": view.window == "plot" and view.turn >= 3,
        "finish": view.window == "plot" and view.turn >= 4,
        "victory": not any(contact.may_be_live for contact in view.contacts.values()),
    }


def lessons_due(view: View, facts: Sequence[Fact], in_tutorial: bool, taught: Sequence[Lesson]) -> list[Lesson]:
    happened = _happened(view, facts) if in_tutorial else _new_in_practice(view)
    return [lesson for lesson, now in happened.items() if now and lesson not in taught]
