"""A shot's dice: rolled for the referee, or run over every face for its exact chances."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from rules.basics.dice import AVERAGE_DIE, Chain, Dice
from rules.designs.catalogue import WEAPONS
from rules.designs.weapon import BeamDice, Effect, Hit, Resolver, Shot, beam_hits, beam_score, total

Chances = Mapping[tuple[Hit, ...], float]

_AVERAGE_REROLL = 0.8
"""An unscreened beam die with its rerolls: x = 4/6 + x/6."""


class Blow(NamedTuple):
    """An attack as it stands before its dice are rolled."""

    source: str
    weapon: str
    """A gun's id, or else the kind of attack."""
    target: str
    average: float
    shot: Shot | None = None
    dice: tuple[Chances, ...] = ()
    """For one that is no gun's shot, what each of its dice may do, if that is simple to say."""


def _roll_beams(beams: BeamDice, shot: Shot, dice: Dice, *path: str) -> tuple[tuple[Chain, ...], Effect]:
    """Heavy dice are followed by one more chain, of their damage dice, which is empty if they score nothing."""
    chains = (dice.chains if beams.rerolls(shot) else dice.singles)(beams.number(shot), "beam", *path)
    scores = beam_hits(chains, beams.screen(shot))
    if not beams.heavy:
        return chains, Effect(scores)
    depths = [score.depth for score in scores for _ in range(score.amount)]
    hits = tuple(Hit("half", dice.roll("damage", *path, number), depth) for number, depth in enumerate(depths))
    return (*chains, tuple(hit.amount for hit in hits)), Effect(hits)


def roll_shot(shot: Shot, dice: Dice, *path: str) -> tuple[tuple[Chain, ...], Effect]:
    effect = WEAPONS[shot.weapon.kind].effect
    if isinstance(effect, BeamDice):
        return _roll_beams(effect, shot, dice, *path)
    kinds: list[str] = []
    faces: list[int] = []

    def roll(kind: str) -> int:
        # The first die of a kind has the shot's own key, and later ones are numbered.
        faces.append(dice.roll(kind, *path, kinds.count(kind)) if kind in kinds else dice.roll(kind, *path))
        kinds.append(kind)
        return faces[-1]

    result = effect(shot, roll)
    return (tuple(faces),), result


class _NeedsAnotherDie(Exception):
    pass


def _every_result(resolver: Resolver, shot: Shot, faces: tuple[int, ...]) -> Iterator[tuple[Effect, float]]:
    """Whatever can follow from these first faces."""
    left = list(reversed(faces))

    def roll(_kind: str) -> int:
        if not left:
            raise _NeedsAnotherDie
        return left.pop()

    try:
        yield resolver(shot, roll), 6.0 ** -len(faces)
    except _NeedsAnotherDie:
        for face in range(1, 7):
            yield from _every_result(resolver, shot, (*faces, face))


def effect_by_last_die(shot: Shot, earlier: tuple[int, ...] = ()) -> dict[int, Effect]:
    """For each face that a weapon with a resolver may roll after these. Empty if any calls for yet another die."""
    resolver = WEAPONS[shot.weapon.kind].effect
    assert not isinstance(resolver, BeamDice)
    results = {face: list(_every_result(resolver, shot, (*earlier, face))) for face in range(1, 7)}
    if any(len(found) > 1 for found in results.values()):
        return {}
    return {face: found[0][0] for face, found in results.items()}


@lru_cache(maxsize=4096)
def resolver_chances(resolver: Resolver, shot: Shot) -> Chances:
    chances: dict[tuple[Hit, ...], float] = defaultdict(float)
    for effect, chance in _every_result(resolver, shot, ()):
        chances[effect.hits] += chance
    return dict(chances)


@cache
def average_beam_die(screen: int, bonus: int = 0, rerolls: bool = True) -> float:
    scores = sum(beam_score(face, screen, bonus) for face in range(1, 7))
    return (scores + (_AVERAGE_REROLL if rerolls else 0)) / 6


@lru_cache(maxsize=4096)
def average_damage(shot: Shot) -> float:
    """Once it has locked on."""
    effect = WEAPONS[shot.weapon.kind].effect
    if isinstance(effect, BeamDice):
        score = effect.number(shot) * average_beam_die(effect.screen(shot), 0, effect.rerolls(shot))
        return score * AVERAGE_DIE if effect.heavy else score
    return sum(total(hits) * chance for hits, chance in resolver_chances(effect, shot).items())


def expected_damage(shot: Shot) -> float:
    """Allowing for dust."""
    return (7 - shot.cloud_number) / 6 * average_damage(shot)
