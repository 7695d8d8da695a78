"""What the tutorial teaches, and when: each idea as it first happens, in bold where it is explained."""

from collections.abc import Sequence

from bot.matches.model.meeting import Lesson
from rules.basics.windows import Moment
from rules.designs.synonyms import NUMBERS
from rules.pieces.battlefield import Battlefield
from rules.views import facts as f
from rules.views.listing import Fact
from rules.views.view import View

_LESSONS: dict[Lesson, str] = {
    "halves": (
        "A turn has **two halves**, and guns fire after each. Now, at mid-turn, you can spend any thrust that you "
        "have left, at a small risk to your **drive** (the engine). There is no need now, so press **Ready**."
    ),
    "decoy": (
        "Within 36 mu, a contact is **identified**. One of those was a **decoy**: a drone that only looks like a ship. "
        "Enemies can also seem bigger or smaller than they are, and so can you."
    ),
    "fire": (
        "Guns fire by themselves at any enemy ship in their **reach**, the shaded fan on the map. "
        "**Beams** roll more dice the closer you are, and the **torpedo** fires only forward. "
        "**Dice** shows every roll. Press **Ready** to keep closing."
    ),
    "armour": "**Armour** soaks up damage before the hull does.",
    "failures": (
        "Each hull row lost can break things: any system, such as the drive, a gun (a higher **class** reaches "
        "further), or a **fire control**, which aims the guns. Crews try to mend them at the end of each turn."
    ),
    "core": (
        "A hit on the **bridge**, **power core** or another vital system cripples a ship until it is mended: "
        "with no bridge it cannot steer or fire."
    ),
    "turning": (
        "Most of your guns face forward, so keep the enemy ahead. In **Orders**, ↺ turns to **port** (left) and ↻ to "
        "**starboard**, 30 degrees a step. Slowing down keeps it in front for longer."
    ),
    "victory": "No enemy ship is left to fight. Press **Ready** to finish the turn, and win.",
    "placing": "First, your ships are placed. **Ready** takes the usual places, and **Orders** changes them.",
    "fleet": "In **Orders**, the blue button goes to your next ship. **Ready** is for all of them, so press it last.",
    "fighters": (
        "Your carrier holds groups of **fighters**. On its page in **Orders**, press **Fighters** to send them at an "
        "enemy. It must fly straight in the turn that they launch. **Interceptors** fight only other fighters."
    ),
    "finish": "Destroy it to win. If you are stuck, **More** has **Suggest**, which drafts your orders.",
}

GRADUATION = "That is the heart of it. Practise against the computer, or challenge a friend with `/battle new`."


def _first_lesson(field: Battlefield) -> str:
    enemy = "In blue is the enemy, Marauder."
    if field.has_sensors:
        enemy = (
            "In blue are two **contacts**, too far off to identify; each seems to be a **destroyer**, a small warship."
        )
    turn = "**Mid-turn** is half-way." if field.rules.has_mid_turn else "In each turn, ships move and then guns fire."
    return (
        f"You command Lantern, in red. The bar is its **hull**, in {NUMBERS[field.rules.rows]} rows. {enemy}\n"
        "Ships drift: **speed** is the distance that you go in a turn, in map units, **mu**, and **thrust** is "
        f"how much you can change it or turn. {turn}\n"
        "Press **Orders**, tap **+2**, and then **Ready**."
    )


def lesson_text(lesson: Lesson, view: View) -> str:
    return _first_lesson(view.field) if lesson == "start" else _LESSONS[lesson]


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
