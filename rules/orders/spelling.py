"""Orders written out, in the text that the grammar reads back."""

from typing import assert_never

from rules.basics.geometry import Point
from rules.orders import model as o
from rules.pieces.ship import Manoeuvre


def spell_point(at: Point) -> str:
    return ",".join(f"{value + 0.0:.6f}".rstrip("0").rstrip(".") for value in at)


def spell_course(course: Manoeuvre) -> str:
    turn = f"{'S' if course.turn > 0 else 'P'}{abs(course.turn)}" if course.turn else ""
    accel = f"{course.accel:+}" if course.accel else ""
    return f"{turn}{accel}{' roll' * course.roll}".strip() or "steady"


def spell(order: o.Order) -> str:
    if isinstance(order, o.Truce):
        return f"truce {order.unit}" + ("" if order.on else " off")
    return " ".join(str(word) for word in (order.unit, *_words(order)) if word)


def _words(order: o.Order) -> tuple[object, ...]:
    match order:
        case o.Deploy():
            return (
                order.decoy,
                "deploy",
                order.at and spell_point(order.at),
                order.heading and f"heading {order.heading}",
                order.velocity is not None and f"velocity {order.velocity}",
                order.cloaked and f"cloaked {order.cloaked}",
            )
        case o.Tune():
            return order.system, order.setting.upper()
        case o.Move():
            start = "" if order.start is None else order.start
            end = "" if order.end is None else f":{order.end}"
            return (f"{start}{spell_course(order.course)}{end}",)
        case o.Next():
            return "next", spell_course(order.course)
        case o.Cloak():
            return "cloak", str(order.turns)
        case o.ReleaseDecoy():
            return order.system, spell_course(order.course)
        case o.Place():
            aim = spell_point(order.at) if order.at else order.target
            return order.kind, order.launcher, "at", aim, order.system and f"system {order.system}"
        case o.Launch():
            return "launch", *order.bays
        case o.Fly(mission=mission):
            target = "" if mission.task == "maintain" else mission.target
            return mission.task, spell_point(mission.at) if mission.at else target
        case o.Fire():
            return (
                "fire",
                *order.weapons,
                order.weapons and "at",
                order.target,
                order.system and f"system {order.system}",
            )
        case o.Defend():
            return "defend", *order.weapons, "against", order.threat
        case o.Sweep():
            return "sweep", order.fire_controls
        case o.Repair():
            return "repair", order.system, order.parties
        case o.Emergency():
            return "emergency", order.crew or "off", *order.systems
        case o.AutoDump():
            return ("dump auto" if order.on else "dump auto off",)
        case o.AutoFire() | o.Truce():
            return ("auto on" if order.on else "auto off",)
        case o.Shroud() | o.Break() | o.Hold() | o.Dump() | o.Clear():
            return (type(order).__name__.lower(),)
        case _:
            assert_never(order)
