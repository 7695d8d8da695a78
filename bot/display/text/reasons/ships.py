"""What makes a design illegal, and what hinders a ship."""

from bot.display.text.templates import Sentences
from rules.designs.catalogue import Misfit
from rules.designs.pricing import Illegality
from rules.features.bioships.model import Powerless
from rules.features.bioships.systems import Unnatural
from rules.features.boarding.model import NotAlongside
from rules.features.cloaks.model import Cloaking
from rules.features.fighters.model import Carrier
from rules.features.jump.model import Jumping
from rules.features.mines.model import Minesweeping
from rules.features.nova.model import Arming
from rules.features.reflex.model import Reflecting
from rules.features.shroud.model import Shrouding
from rules.features.wave_gun.model import Waving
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
    Unnatural.ORGAN_IN_A_MACHINE: "is only for a bioship, which needs a generator",
    Unnatural.MACHINERY: "{system} cannot be carried by a bioship",
    Unnatural.THRUST: "a bioship has thrust 0, not {thrust}: its power drives it",
    Powerless.NONE_FOR_FTL: "its move pool has too little power for its FTL drive",
    Carrier.DECK_IN_USE: "it has launched or landed fighters in this turn",
    Shrouding.SHROUDED: "it is shrouded",
    Cloaking.CLOAKED: "it is cloaked",
    Arming.ARMED: "its nova cannon is armed",
    Reflecting.FIELD_UP: "its reflex field is up",
    Waving.FIRING: "its wave gun fires in this half-turn",
    Minesweeping.SWEEPING: "it is sweeping for mines",
    Jumping.PREPARING: "it is preparing to jump",
    NotAlongside.TOO_FAR: "is {gap:.1f} mu away, and boarders cross {most}",
    NotAlongside.OTHER_VELOCITY: "is at velocity {velocity:.3g}, and a boarder must match that to within 1",
    NotAlongside.OTHER_COURSE: "is on another course, and a boarder must match it to within 30 degrees",
}
