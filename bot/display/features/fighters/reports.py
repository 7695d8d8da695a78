"""What groups did and suffered, in the report and among the dice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress

from bot.display.hooks import AttackWords, Telling, Tellings
from bot.display.text.credit import defender, fighter_type, owner
from bot.display.text.dice_keys import AGAIN_PLAINLY, face_scores, rerolls_key, rolled, screened_scores
from bot.display.text.lines import Line, Weight
from bot.display.text.words import a_few, applying, grouped
from rules.basics.text import count, listed
from rules.designs.fighter_types import FIGHTER_TYPES
from rules.designs.weapon import total
from rules.features.fighters import facts as f
from rules.features.fighters.model import dogfight_bonus, dogfight_kills, fighter_hits
from rules.pieces.fighter_group import Pilots
from rules.views.facts import Attack, Defended, Losses
from rules.views.listing import Fact
from rules.views.view import View

_PILOTS: dict[Pilots, str] = {"ace": "has an ace", "turkey": "is a turkey", "average": "is average"}
_MORALE = {-1: ", less 1 for its ace", 0: "", 1: ", plus 1 as a turkey"}


def tell_of_group(view: View, facts: Sequence[Fact], fact: f.FighterFact) -> Telling:
    group = f"Group {fact.group}"
    match fact:
        case f.Engaged():
            return Telling(f"{group} catches {fact.enemy} in a dogfight.", Weight.MINOR + 10)
        case f.BrokeOff():
            return Telling(f"{group} breaks off.", Weight.MINOR + 10)
        case f.Dogfight():
            title = _dogfight_title(view, fact)
            who = f"{group} ({title})" if title else group
            kills = count(fact.kills, "kill") if fact.kills else "no kill"
            dice = f"{who} dogfights {listed(fact.enemies)}: rolls {rolled(fact.dice)} for {kills}."
            return Telling(dice=dice, keys=_dogfight_keys(view, fact))
        case f.Morale():
            roll = f"{group} must roll no more than its strength: rolls {fact.die}{_MORALE[fact.modifier]}"
            if fact.held:
                return Telling(dice=f"{roll}, and attacks.")
            weight = Weight.VITAL - 5 if fact.group in view.groups else Weight.USEFUL
            return Telling(f"{group} loses its nerve, and makes no attack.", weight, f"{roll}, and holds back.")
        case f.Landed():
            return Telling(f"{group} lands.", Weight.MINOR + 10)
        case f.Rearming():
            later = f"can launch again in turn {fact.ready_from}" if fact.ready_from else "is too battered to fly again"
            return Telling(f"{fact.group} {later}.")
        case f.LostAboard():
            return Telling(f"{group} is lost in its bay.", Weight.IMPORTANT)
        case f.PilotsRolled():
            line = "" if fact.pilots == "average" else f"Your group {fact.group} {_PILOTS[fact.pilots]}."
            return Telling(line, dice=f"{group} rolls {fact.die} for its pilots, and {_PILOTS[fact.pilots]}.")
        case f.PilotsShown():
            return Telling("" if fact.group in view.groups else f"{group} {_PILOTS[fact.pilots]}.")


def _attacker(view: View, attack: Attack) -> str:
    kind = fighter_type(view, attack.source)
    special = kind and (kind.torpedoes or kind.ship_bonus)
    return f"Group {attack.source}" + (f" ({view.origins[attack.source].kind})" if special else "")


def _strike_keys(view: View, attack: Attack) -> Iterator[str]:
    if kind := fighter_type(view, attack.source):
        scores = screened_scores(lambda face, screen: total(fighter_hits(kind, [(face,)], screen)))
        name = view.origins[attack.source].kind
        who = f"{name.capitalize()} fighters" if kind.torpedoes or kind.ship_bonus else "Fighters"
        yield f"{who} against a ship: {scores}" + ("" if kind.torpedoes else f" {AGAIN_PLAINLY}")


STRIKE_WORDS = AttackWords("fighters", mark="group", keys=_strike_keys, attacker=_attacker)


def _dogfight_style(view: View, fight: f.Dogfight) -> tuple[int, bool]:
    """The bonus on its dice, and whether it was weak. CEF is secret, and shows only in what the dice killed."""
    kind = fighter_type(view, fight.group) or FIGHTER_TYPES["standard"]
    bonus = dogfight_bonus(kind, view.origins[fight.group].pilots if fight.group in view.origins else "average")
    kills_if_fresh = sum(dogfight_kills(fight.dice, _enemy_screens(view, fight), bonus, False))
    return bonus, kind.clumsy or kills_if_fresh != fight.kills


def _enemy_screens(view: View, fight: f.Dogfight) -> list[int]:
    return [(fighter_type(view, enemy) or FIGHTER_TYPES["standard"]).screen for enemy in fight.enemies]


def _dogfight_title(view: View, fight: f.Dogfight) -> str:
    """What sets the group's dice apart from those of ordinary fighters, if anything does."""
    kind, origin = fighter_type(view, fight.group), view.origins.get(fight.group)
    if not (kind and origin):
        return ""
    _, weak = _dogfight_style(view, fight)
    traits = {"exhausted": weak and not kind.clumsy, "turkey": origin.pilots == "turkey"}
    return " ".join(applying({**traits, origin.kind: kind.clumsy or kind.fighter_bonus}))


def _dogfight_keys(view: View, fight: f.Dogfight) -> Iterator[str]:
    if not fighter_type(view, fight.group):
        return
    bonus, weak = _dogfight_style(view, fight)
    who = f"{_dogfight_title(view, fight)} fighters".strip().capitalize()
    for screen in sorted({0} if weak else set(_enemy_screens(view, fight))):
        kills = face_scores("kills", lambda face, level: dogfight_kills([(face,)], [level], bonus, weak)[0], screen)
        against = " with heavy fighters" if screen else ""
        again = "" if weak else f" {rerolls_key(bonus, screen)}"
        yield f"{who} in a dogfight{against}: {kills}.{again}"
    if len(fight.enemies) > 1:
        yield "A group shares its kills evenly among its enemies."


def _with_killers(view: View, told: Tellings) -> Iterator[tuple[Losses, list[str]]]:
    """A group's losses follow the dice that caused them. Only a plasma bolt's are not told."""
    scoring: dict[str, list[str]] = defaultdict(list)
    for place, (fact, telling) in enumerate(told):
        match fact:
            case f.Dogfight():
                kills: Sequence[int] = [fact.kills]
                if len(fact.enemies) != 1:
                    kills = dogfight_kills(fact.dice, _enemy_screens(view, fact), *_dogfight_style(view, fact))
                for enemy in compress(fact.enemies, kills):
                    scoring[enemy].append(f"group {fact.group}")
            case Defended() if fact.kills:
                scoring[fact.threat].append(defender(view, fact))
            case _ if telling.harm:
                scoring[telling.harm.target].append(telling.harm.cause)
            case Losses():
                before, _ = told[place - 1]
                if isinstance(before, Defended) and before.defender == fact.group:
                    yield fact, [f"the blast of {owner(view, before.threat)}'s missiles"]
                else:
                    yield fact, scoring.pop(fact.group, ["a plasma burst"])


def group_losses(view: View, told: Tellings) -> Iterator[tuple[Fact, Line]]:
    # A new group can take the id of one that is gone, so each wiping out closes an account.
    open_accounts: dict[str, list[tuple[Losses, list[str]]]] = defaultdict(list)
    for fact, killers in _with_killers(view, told):
        open_accounts[fact.group].append((fact, killers))
        if not fact.left:
            by = a_few(killer for _, some in open_accounts.pop(fact.group) for killer in some)
            weight = Weight.VITAL - 2 if fact.group in view.groups else Weight.USEFUL + 14
            yield fact, Line(f"Group {fact.group} is wiped out by {by}.", weight)
    survived = (loss for account in open_accounts.values() for loss in account)
    for by, alike in grouped(survived, lambda loss: a_few(loss[1])).items():
        losses = [fact for fact, _ in alike]
        groups = a_few((fact.group for fact in losses), 4)
        lost = sum(fact.lost for fact in losses)
        words = f"{count(lost, 'fighter')} of {groups} {'falls' if lost == 1 else 'fall'} to {by}."
        yield losses[0], Line(words, Weight.USEFUL + 6)
    # Without this, a report with nothing but a bloodless dogfight would pass for one with no shots.
    hurt = {fact.group for fact, _ in told if isinstance(fact, Losses)}
    fights = [one for one, _ in told if isinstance(one, f.Dogfight) and hurt.isdisjoint((one.group, *one.enemies))]
    if fights:
        groups = a_few((group for one in fights for group in (one.group, *one.enemies)), 4)
        yield fights[0], Line(f"Groups {groups} dogfight, and lose nobody.", Weight.MINOR + 10)
