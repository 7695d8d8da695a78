"""What makes a design illegal, and what hinders a ship."""

from bot.display.text.templates import Sentences
from rules.advice.forecast import Silence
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
    Silence.HINDERED: "cannot fire: {why}",
    Silence.FIRES_ONLY: "fires only its {weapon}",
    Silence.READIED_IS_DOWN: "cannot fire: the {weapon} that it armed is down",
    Silence.HOLDING: "holds its fire",
    Silence.UNARMED: "has no gun to fire",
    Silence.DISARMED: "cannot fire: every gun is down or spent",
    Silence.NOTHING_IN_REACH: "finds nothing in reach",
    Silence.OUT_OF_ARC: "cannot fire: its guns face away from the enemy",
    Silence.MUST_BE_NAMED: "does not fire: only needles or limited shots reach, and they need an order",
    Silence.AUTO_FIRE_OFF: "does not fire: its auto fire is off",
    Silence.SWEEPING: "does not fire: its fire controls are sweeping",
    Silence.DEFENDING: "does not fire: its guns are defending it",
    Silence.WAITING: "holds its fire until the range that you set",
    Silence.NO_POWER: "does not fire: its attack power buys no dice at that range",
    Silence.TRUCE: "does not fire, under the truce",
    Silence.DISGUISED: "does not fire, to keep its disguise",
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
