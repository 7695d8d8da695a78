"""Every sign that a map can show, and what it means. The key draws each one, and a lesson says what it looks like."""

from typing import Literal, NamedTuple

from bot.display.hooks import added
from rules.views.facts import MarkKind

LinkKind = Literal["hit", "miss", "threat", "order", "course", "dogfight"]
Overlay = Literal[
    "range kept", "damage", "pips", "pointer", "plotted", "ahead", "trail", "fan", "sensor ring", "dust", "asteroid",
    "due", "hold", "role", "exit", "gap", "true place", "inset",
]  # fmt: skip
Sign = MarkKind | LinkKind | Overlay


class Legend(NamedTuple):
    look: str
    meaning: str
    without_sensors: str | None = None
    """Its meaning then, if that differs; empty if there is then no such sign."""
    more: str = ""
    """What a lesson adds, and the key has no room for."""

    def under(self, sensors: bool) -> str:
        return self.meaning if sensors or self.without_sensors is None else self.without_sensors


_LEGEND: dict[Sign, Legend] = {
    "ship": Legend("solid shape", "identified ship", without_sensors="ship"),
    "hulk": Legend("grey shape", "hulk: a dead ship"),
    "signature": Legend("hollow shape", "unidentified: may lie", "", more="Its letter and number are only a tag"),
    "bogey": Legend("ring with a nose", "bogey: size hidden", without_sensors=""),
    "decoy": Legend("diamond", "known decoy", without_sensors="decoy"),
    "cloaked": Legend("bright dashed ring", "cloaked ship"),
    "last": Legend("dashed ring", "where last seen"),
    "group": Legend("three darts", "fighters", more="A number or × says how many"),
    "salvo": Legend("cluster of dots", "salvo", more="It strikes within its circle"),
    "missile": Legend("yellow dart", "missile"),
    "plasma": Legend("yellow ball", "plasma bolt"),
    "wreck": Legend("explosion", "destroyed"),
    "hit": Legend("arrow from a dot", "fire that hit"),
    "miss": Legend("faint arrow", "fire that missed"),
    "threat": Legend("yellow arrow", "about to strike"),
    "order": Legend("dashed white arrow", "your order", more="It stops short of a target that is too far for one move"),
    "course": Legend("chevrons", "standing course", more="They end in a small ring, at its goal"),
    "dogfight": Legend("yellow cross", "dogfight"),
    "range kept": Legend("wide dashed circle", "range to keep"),
    "damage": Legend("yellow number", "damage taken"),
    "pips": Legend("bar under a name", "hull left"),
    "pointer": Legend("triangle at the edge", "out of frame"),
    "inset": Legend("box in the corner", "the whole battlefield"),
    "gap": Legend("black band", "space left out", more="Its number is the range between the ships"),
    "true place": Legend("white dot", "where it really is"),
    "plotted": Legend("white line", "your next move", more="It runs from the ringed ship to its outline"),
    "ahead": Legend("dashes ahead", "where it will be", more="A dot is half-way"),
    "trail": Legend("faint line behind", "where it has been"),
    "fan": Legend(
        "shaded fan",
        "reach of your guns",
        more="It starts where you will next fire from. Its spokes mark slices, and each gun covers only some",
    ),
    "sensor ring": Legend("dotted circle", "identification range", without_sensors=""),
    "dust": Legend("purple patch", "dust cloud", more="It spoils shots, and harms a fast ship"),
    "asteroid": Legend("rocky disc", "asteroid", more="It blocks shots, and can wreck a ship"),
    "due": Legend("faint ship in a ring", "yours, still to arrive"),
    "hold": Legend("notched circle", "circle to hold"),
    "role": Legend("white flag", "flagship or other role"),
    "exit": Legend("edge with chevrons", "edge to leave by"),
}


def legend() -> dict[Sign, Legend]:
    return _LEGEND | {kind: Legend("spiked disc", kind) for kind in added(lambda feature: feature.symbols)}
