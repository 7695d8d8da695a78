"""Each group's dice, and what its owner alone is told of it."""

from collections.abc import Iterator, Sequence

from bot.display.features.fighters.news import dogfight_style, enemy_screens, strike_force
from bot.display.hooks import AttackWords, Telling
from bot.display.text.credit import fighter_type, group_named
from bot.display.text.dice_keys import AGAIN_PLAINLY, face_scores, rerolls_key, rolled, screened_scores
from bot.display.text.words import applying
from rules.basics.text import count, listed
from rules.designs.weapon import total
from rules.features.fighters import facts as f
from rules.features.fighters.model import dogfight_kills, fighter_hits
from rules.pieces.fighter_group import Pilots
from rules.views.facts import Attack
from rules.views.listing import Fact
from rules.views.view import View

_PILOTS: dict[Pilots, str] = {"ace": "has an ace", "turkey": "is a turkey", "average": "is average"}
_MORALE = {-1: ", less 1 for its ace", 0: "", 1: ", plus 1 as a turkey"}


def tell_of_group(view: View, facts: Sequence[Fact], fact: f.FighterFact) -> Telling:
    group = group_named(view, fact.group)
    match fact:
        case f.Engaged() | f.BrokeOff() | f.Landed() | f.LostAboard() | f.PilotsShown():
            return Telling()  # gathered by carrier
        case f.Dogfight():
            title = _dogfight_title(view, fact)
            who = f"{group} ({title})" if title else group
            kills = count(fact.kills, "kill") if fact.kills else "no kill"
            enemies = listed([group_named(view, enemy) for enemy in fact.enemies])
            dice = f"{who} dogfights {enemies}: rolls {rolled(fact.dice)} for {kills}."
            return Telling(dice=dice, keys=_dogfight_keys(view, fact))
        case f.Morale():
            roll = f"{group} must roll no more than its strength: rolls {fact.die}{_MORALE[fact.modifier]}"
            return Telling(dice=f"{roll}, and {'attacks' if fact.held else 'holds back'}.")
        case f.Rearming():
            later = f"can launch again in turn {fact.ready_from}" if fact.ready_from else "is too battered to fly again"
            return Telling(f"{group} {later}.")
        case f.PilotsRolled():
            line = "" if fact.pilots == "average" else f"{group} {_PILOTS[fact.pilots]}."
            return Telling(line, dice=f"{group} rolls {fact.die} for its pilots, and {_PILOTS[fact.pilots]}.")


def _attacker(view: View, attack: Attack) -> str:
    kind = fighter_type(view, attack.source)
    special = kind and (kind.torpedoes or kind.ship_bonus)
    return group_named(view, attack.source) + (f" ({view.origins[attack.source].kind})" if special else "")


def _strike_keys(view: View, attack: Attack) -> Iterator[str]:
    if kind := fighter_type(view, attack.source):
        scores = screened_scores(lambda face, screen: total(fighter_hits(kind, [(face,)], screen)))
        name = view.origins[attack.source].kind
        who = f"{name.capitalize()} fighters" if kind.torpedoes or kind.ship_bonus else "Fighters"
        yield f"{who} against a ship: {scores}" + ("" if kind.torpedoes else f" {AGAIN_PLAINLY}")


STRIKE_WORDS = AttackWords("fighters", mark="group", keys=_strike_keys, attacker=_attacker, force=strike_force)


def _dogfight_title(view: View, fight: f.Dogfight) -> str:
    """What sets the group's dice apart from those of ordinary fighters, if anything does."""
    kind, origin = fighter_type(view, fight.group), view.origins.get(fight.group)
    if not (kind and origin):
        return ""
    _, weak = dogfight_style(view, fight)
    traits = {"exhausted": weak and not kind.clumsy, "turkey": origin.pilots == "turkey"}
    return " ".join(applying({**traits, origin.kind: kind.clumsy or kind.fighter_bonus}))


def _dogfight_keys(view: View, fight: f.Dogfight) -> Iterator[str]:
    if not fighter_type(view, fight.group):
        return
    bonus, weak = dogfight_style(view, fight)
    who = f"{_dogfight_title(view, fight)} fighters".strip().capitalize()
    for screen in sorted({0} if weak else set(enemy_screens(view, fight))):
        kills = face_scores("kills", lambda face, level: dogfight_kills([(face,)], [level], bonus, weak)[0], screen)
        against = " with heavy fighters" if screen else ""
        again = "" if weak else f" {rerolls_key(bonus, screen)}"
        yield f"{who} in a dogfight{against}: {kills}.{again}"
    if len(fight.enemies) > 1:
        yield "A group shares its kills evenly among its enemies."
