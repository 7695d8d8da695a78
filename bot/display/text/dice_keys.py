"""How dice are shown, and what each kind scores, found by putting every face to the referee's own functions."""

from collections.abc import Callable, Iterable, Iterator

from bot.display.text.credit import attack_words, fighter_type, is_gun, weapon_words
from bot.display.text.words import a, design_of, grouped
from rules.basics.dice import Chain
from rules.basics.text import listed
from rules.designs.catalogue import CATALOGUE, WEAPONS
from rules.designs.guns import LIGHT_BEAM
from rules.designs.notation import gun_of
from rules.designs.weapon import BeamDice, Shot, ThreatKind, beam_score, total
from rules.mechanics.ordnance import NEEDLE_MISSILE_WRECKS_ON, emp_fails_on, plasma_burn
from rules.mechanics.shots import effect_by_last_die
from rules.mechanics.weapons import defence_of
from rules.views import facts as f
from rules.views.view import View

_FACES = range(1, 7)
_AGAIN = "A 6 rolls again, shown as 6+3."
AGAIN_PLAINLY = "A 6 rolls again, shown as 6+3, with no screen or bonus."
_THREATS: dict[ThreatKind, str] = {"salvo": "a salvo", "missile": "a missile", "plasma": "plasma", "group": "fighters"}


def _a(noun: str) -> str:
    """To begin a sentence."""
    return "A" + a(noun)[1:]


def rolled(dice: Iterable[Chain], between: str = ", ") -> str:
    return between.join("+".join(map(str, chain)) for chain in dice)


def rerolls_key(bonus: int, screen: int) -> str:
    return AGAIN_PLAINLY if bonus or screen else _AGAIN


def _span(alike: list[int]) -> str:
    unbroken = len(alike) > 2 and alike[-1] - alike[0] == len(alike) - 1
    return f"{alike[0]} to {alike[-1]}" if unbroken else listed([str(face) for face in alike], "or")


def by_face(result: Callable[[int], str]) -> str:
    """`4 or 5 scores 1, and 6 scores 2`. A face with no result is left out."""
    parts = [f"{_span(alike)} {words}" for words, alike in grouped(_FACES, result).items() if words]
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def face_scores(verb: str, score: Callable[[int, int], int], screen: int = 0) -> str:
    """From the score of a face against a level of screen."""
    scoring = {face: score(face, screen) for face in _FACES if score(face, screen)}
    if len(scoring) > 2 and all(points == face for face, points in scoring.items()):
        return f"{_span(list(scoring))} {verb} what it shows"
    return by_face(lambda face: f"{verb} {scoring[face]}" if face in scoring else "") or f"no face {verb} any"


def screened_scores(score: Callable[[int, int], int]) -> str:
    bare, one, two = (face_scores("scores", score, screen) for screen in range(3))
    screens = "Screens do not count" if bare == two else f"Against one screen, {one}; against two, {two}"
    return f"{bare}. {screens}."


BEAM_KEY = f"Beam dice: {screened_scores(beam_score)} {AGAIN_PLAINLY}"
LONE_BEAM_KEY = f"A lone beam die: {face_scores('scores', beam_score)}. {_AGAIN}"


def gun_title(weapon: str) -> str:
    size = gun_of(weapon).size
    return f"class-{size} {weapon_words(weapon)}" if size else weapon_words(weapon)


def has_heavy_dice(weapon: str) -> bool:
    effect = WEAPONS[gun_of(weapon).kind].effect
    return isinstance(effect, BeamDice) and effect.heavy


def _gun_keys(view: View, attack: f.Attack) -> Iterator[str]:
    shot, title = Shot(gun_of(attack.weapon), 0), _a(gun_title(attack.weapon))
    weapon = WEAPONS[shot.weapon.kind]
    if isinstance(weapon.effect, BeamDice):
        yield BEAM_KEY
        if view.field.clouds and weapon.effect.screened:
            yield "Firing through dust adds a screen."
        if not weapon.effect.screened:
            yield f"{title} ignores screens{'' if weapon.effect.rerolls(shot) else ', and never rolls again'}."
        elif not weapon.effect.rerolls(shot):
            yield f"{_a(weapon_words(attack.weapon))} never rolls again."
        if weapon.effect.heavy:
            noun = a(CATALOGUE[shot.weapon.kind].title)
            yield f"Each point that {noun} scores is a hit for a die of damage. Half of that skips a layer of armour."
    elif weapon.hits_on:
        target = design_of(view, attack.target)
        if view.field.rules.alternate_core:
            yield "The number needed is for the range alone. Stealth or a damaged sensor core can raise it."
        elif not target or target.fitted("stealth"):
            yield "The number needed is for the range alone. Stealth can raise it."
        second = effect_by_last_die(shot, (6,)) if len(attack.dice[0]) > 1 else None
        if second:
            yield f"{title}'s second die: {face_scores('scores', lambda face, _: total(second[face].hits))}."
    elif effects := effect_by_last_die(shot):
        scores = {face: f"scores {total(effect.hits)}" for face, effect in effects.items() if effect.hits}
        wrecks = {face: " and wrecks the system aimed at" for face in scores if effects[face].knocks_out}
        yield f"{title}: {by_face(lambda face: scores.get(face, '') + wrecks.get(face, ''))}."


def attack_keys(view: View, attack: f.Attack) -> Iterator[str]:
    yield from attack_words(attack.weapon).keys(view, attack)
    if is_gun(attack.weapon):
        yield from _gun_keys(view, attack)
    elif attack.weapon == "plasma":
        yield f"Plasma: {screened_scores(plasma_burn)}"
    elif attack.weapon == "emp missile":
        least = {face: emp_fails_on(face, 0) for face in _FACES}
        pulse = by_face(lambda face: f"fails each system on {least[face]}+" if least[face] else "")
        yield f"An EMP missile's die, less 1 for each screen: {pulse}."
    elif attack.weapon == "needle missile":
        yield f"A needle missile's first die is damage, and {NEEDLE_MISSILE_WRECKS_ON}+ on a second wrecks a system."


def threat_kind(view: View, threat: str) -> ThreatKind | None:
    if threat not in view.origins:
        return None
    return next((kind for kind in _THREATS if kind == view.origins[threat].kind), "group")


def defence_keys(view: View, shot: f.Defended) -> Iterator[str]:
    by_group = shot.weapon == "fighters"
    threat, defence = threat_kind(view, shot.threat), LIGHT_BEAM if by_group else defence_of(gun_of(shot.weapon))
    own, theirs = fighter_type(view, shot.defender), fighter_type(view, shot.threat)
    if not (threat and defence) or (by_group and not own):
        return
    bonus, screen = own.fighter_bonus if own else 0, theirs.screen if theirs else 0
    who = ("interceptor" if bonus else "fighter") if by_group else gun_title(shot.weapon)
    scores = face_scores("scores", lambda face, screen: defence.kills(threat, (face,), screen, bonus), screen)
    again = f" {rerolls_key(bonus, screen)}" if defence.rerolls_against(threat) else ""
    yield f"{_a(who)} against {'heavy ' * screen}{_THREATS[threat]}: {scores}.{again}"
    if threat == "group" and view.field.rules.hits_to_down_a_fighter > 1:
        yield "A group loses half of all that point defence scores on it, rounded up."
