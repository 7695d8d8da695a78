"""G2 to G4 and O3: the plain guns. An entry in `GUNS` is all that one needs."""

from rules.basics.dice import Chain
from rules.basics.geometry import divide_up
from rules.designs.system import System
from rules.designs.system_type import ALL_ROUND, ANY_ARCS, SystemType, covers, flat, its_size, per_mass
from rules.designs.weapon import HULL_DEPTH, PDS, BeamDice, Defence, Effect, Hit, Roller, Shot, Weapon, beam_score

_PULSERS = {"l": (36, 1), "m": (24, 2), "c": (12, 6)}
"""Reach and dice."""


def _beam_mass(system: System, _: int) -> int:
    if system.size <= 2:
        return system.size + (system.size == 2 and len(system.arcs) > 3)
    return (len(system.arcs) + 3) << (system.size - 3)


def _kgun_mass(system: System, _: int) -> int:
    return {1: 2, 2: 3 if len(system.arcs) == 1 else 4}.get(system.size, 3 * system.size - 4)


def _by_band(shot: Shot) -> int:
    return shot.band + 2


def _torpedo(shot: Shot, roll: Roller) -> Effect:
    return Effect((Hit("half", roll("damage")),)) if roll("hit") >= _by_band(shot) else Effect()


def _kgun(shot: Shot, roll: Roller) -> Effect:
    if roll("hit") < _by_band(shot):
        return Effect()
    size = shot.weapon.size
    return Effect((Hit("piercing", 2 * size if roll("damage") <= min(size, 5) else size),))


def _needle(_: Shot, roll: Roller) -> Effect:
    hit = roll("hit")
    return Effect((Hit("plain", 1, HULL_DEPTH),), knocks_out=hit == 6) if hit >= 5 else Effect()


def _mkp(_: Shot, roll: Roller) -> Effect:
    return Effect((Hit("piercing", 4),) * beam_score(roll("hit")))


def _fives(dice: Chain, _screen: int, bonus: int) -> int:
    return (dice[0] + bonus >= 5) + sum(face >= 5 for face in dice[1:])


LIGHT_BEAM = Defence(_fives, rerolls=True)
LIGHT_GUN = Defence(_fives)
SCATTER = Defence(
    lambda dice, screen, _: divide_up(dice[0], 1 + screen),
    bolt_kills=beam_score,
    covers="by itself",
    one_for_each_threat=True,
    hits_friend_on=1,
)
TORPEDO = Weapon(flat(6), flat(5), _torpedo, control="torpedoes", hits_on=_by_band)
_PULSER = Weapon(
    lambda pulser: _PULSERS[pulser.variant][0],
    flat(1),
    BeamDice(lambda shot: _PULSERS[shot.weapon.variant][1], screened=True),
)

GUNS = {
    "beam": SystemType(
        "beam", "guns", _beam_mass, per_mass(3), "beam-2 FP F FS",
        names=("battery", "batteries", "beam battery", "beam batteries"),
        design_names=("b", "batt", "bat", "beam weapon"),
        classes=range(1, 6),
        arcs=lambda beam: {1: ALL_ROUND, 2: (3, 6)}.get(beam.size, ANY_ARCS),
        weapon=Weapon(flat(12), its_size, BeamDice(lambda shot: shot.weapon.size - shot.band, screened=True)),
        defence=lambda beam: LIGHT_BEAM if beam.size == 1 else None,
    ),
    "torpedo": SystemType(
        "pulse torpedo", "guns", lambda tube, _: 3 + len(tube.arcs), per_mass(3), "torpedo F",
        names=("torp", "pulse torp", "ptorp", "p-torp", "pt", "ptl", "tube", "torpedo tube"),
        design_names=("torpedo launcher", "pulse torpedo launcher", "pulse torpedo tube", "ptt"),
        arcs=covers(1, 2, 3),
        weapon=TORPEDO,
    ),
    "needle": SystemType(
        "needle beam", "guns", flat(2), flat(6), "needle F",
        arcs=covers(1),
        weapon=Weapon(flat(12), flat(1), _needle, control="needles", picks_system=True),
    ),
    "subpack": SystemType(
        "submunition pack", "guns", flat(1), flat(3), "subpack F",
        names=("submunition", "sub pack", "sub"),
        design_names=("submunitions pack", "sub munition", "sub munition pack", "smp"),
        arcs=covers(1, 2, 3),
        shots=flat(1),
        weapon=Weapon(flat(6), flat(3), BeamDice(lambda shot: 3 - shot.band, screened=False)),
    ),
    "kgun": SystemType(
        "K-gun", "alien", _kgun_mass, per_mass(4), "kgun-3 F",
        race="kravak",
        names=("k gun", "kinetic gun", "railgun"),
        design_names=("k", "rail gun"),
        classes=range(1, 7),
        arcs=lambda gun: {1: ALL_ROUND, 2: (1, 2)}.get(gun.size, (1,)),
        weapon=Weapon(flat(6), flat(5), _kgun, hits_on=_by_band),
        defence=lambda gun: LIGHT_GUN if gun.size == 1 else None,
    ),
    "mkp": SystemType(
        "MKP", "alien", flat(1), flat(4), "mkp F",
        race="kravak",
        design_names=("mkp pack", "multiple kinetic penetrator", "multiple kinetic penetrator pack"),
        arcs=covers(1),
        shots=flat(1),
        weapon=Weapon(flat(12), flat(1), _mkp),
    ),
    "scattergun": SystemType(
        "scattergun", "alien", flat(1), flat(5),
        race="kravak",
        design_names=("scatter gun", "scatterpack", "scatter pack"),
        arcs=covers(6),
        shots=flat(1),
        weapon=Weapon(flat(6), flat(1), BeamDice(flat(1), screened=False, rerolls=lambda _: False), control=None),
        defence=lambda _: SCATTER,
    ),
    "pulser": SystemType(
        "pulser", "alien", lambda gun, _: 2 + (len(gun.arcs) > 1) + (len(gun.arcs) > 3), per_mass(5),
        "pulser-M FP F FS",
        race="phalon",
        design_names=("pulser battery", "pulser batteries", "pulsar"),
        variants=("l", "m", "c"),
        default="m",
        tunable=True,
        arcs=covers(1, 3, 6),
        weapon=_PULSER,
        defence=lambda _: PDS,
    ),
}  # fmt: skip
