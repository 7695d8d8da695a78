"""What makes a design illegal, and what hinders a ship."""

from bot.display.text.templates import Sentences
from rules.designs.catalogue import Misfit
from rules.designs.pricing import Illegality
from rules.pieces.abilities import Hindrance

SENTENCES: Sentences = {
    Illegality.OVERWEIGHT: "uses {used} mass of {mass}: {over} over",
    Illegality.HULL_TOO_THIN: "hull {hull} is {under} under the least for its mass, {least}",
    Illegality.SYSTEM: "{system} ({written}) {fault}",
    Illegality.ARC_COUNT: "covers {covered} of the arcs; it must cover {allowed:or}",
    Illegality.ARCS_APART: "covers arcs that are not adjacent",
    Misfit.SIGNATURE_TOO_SMALL: "needs a signature above the ship's mass: at least {short} more",
    Misfit.SIGNATURE_TOO_LARGE: "is {over} over the top signature, {most}",
    Misfit.NEEDS_THRUST_0: "needs thrust 0, not {thrust}",
    Misfit.NEEDS_FTL: "needs an FTL drive (ftl)",
    Misfit.NEEDS_A_BAY: "needs a place in a bay",
    Misfit.NEEDS_A_LAUNCHER: "needs a salvo launcher (sml)",
    Hindrance.NOT_ARRIVED: "it has not arrived yet",
    Hindrance.HULK: "it is a hulk",
    Hindrance.GONE: "it is gone",
    Hindrance.OUT_OF_CONTROL: "it is out of control",
    Hindrance.DECOY: "it is a decoy",
    Hindrance.COMPUTER_DOWN: "its computer is down",
    Hindrance.SYSTEM_DOWN: "that system is down",
    Hindrance.SYSTEM_SPENT: "that system is spent",
    Hindrance.NO_FIRE_CONTROL: "no fire control is working",
}
