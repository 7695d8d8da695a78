"""What happened, from one viewer's facts: what matters first, and then the dice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.display.text.markup import escape, small
from bot.display.text.words import call, faces, length, outcome, place, side_name, side_names, system_name, system_names
from rules.basics.geometry import distance
from rules.basics.text import count, listed
from rules.designs.notation import kind_of
from rules.mechanics.repairs import POWER_BLOWS_ON, REVIVAL_TOTAL
from rules.mechanics.weapons import WEAPONS
from rules.views import facts as f
from rules.views.view import View

_ORDNANCE = {"salvo": "salvo", "missile": "missile", "plasma": "plasma bolt"}


def headlines(view: View, facts: Sequence[f.Fact]) -> list[str]:
    return [*_notices(view, facts), *_launches(view, facts), *_damage(view, facts), *_sequels(view, facts)]


def report(view: View, facts: Sequence[f.Fact]) -> list[str]:
    return [*headlines(view, facts), *map(small, dice_lines(facts))]


def _notices(view: View, facts: Sequence[f.Fact]) -> Iterator[str]:
    """Changes in what is seen."""
    explained = {fact.decoy for fact in facts if isinstance(fact, f.DecoyLaunched)}
    explained |= {fact.ship for fact in facts if isinstance(fact, f.Retracked)}
    for fact in facts:
        match fact:
            case f.Scored():
                scores = ", ".join(f"{side_name(side)} {score}" for side, score in fact.scores)
                yield f"Sensor scores: {scores}. {side_name(fact.scores[0][0])} deploys first."
            case f.SensorDice() if fact.dice:
                yield f"{side_name(fact.side)}'s sensor dice: {faces(fact.dice)}."
            case f.Deployed():
                yield f"{side_name(fact.side)} has deployed."
            case f.DriveChecked() if fact.die >= fact.fails_on:
                yield f"{call(view, fact.ship)} strains its drive ({fact.die}): the change fails, and the plot stands."
            case f.DriveChecked():
                yield f"{call(view, fact.ship)} passes its drive check ({fact.die}) and changes course."
            case f.Asked():
                yield f"{side_name(fact.side)} asked to stop before firing, so all may give fire orders."
            case f.Vanished():
                yield f"{call(view, fact.ship)} cloaks."
            case f.DecoyLaunched():
                yield f"{call(view, fact.ship)} launches decoy {fact.decoy}."
            case f.Retracked():
                yield (
                    f"**{escape(view.names[fact.ship])} is now {fact.ship}.** Its decoy has taken the id {fact.was}, "
                    "to confuse those who have not identified it."
                )
            case f.Appeared() if fact.ship not in explained:
                yield f"{call(view, fact.ship)} appears."
            case f.LookChanged():
                yield f"{fact.ship} now shows as a {fact.size or 'bogey'}."
            case f.Identified() if fact.decoy:
                yield f"{fact.ship} identified: a decoy."
            case f.Identified():
                yield f"{fact.ship} identified: {escape(view.names[fact.ship])}, a {fact.size}."
            case f.Swept():
                idle = not any(isinstance(other, f.Located) for other in facts)
                yield f"{side_name(fact.side)}'s sweep rolls {faces(fact.dice)}{', and finds nothing' if idle else ''}."
            case f.Located():
                yield f"**{call(view, fact.ship)} is located**, cloaked, at {place(fact.at)}."
            case f.FoundOut():
                yield f"**{side_name(fact.by)} has located {call(view, fact.ship)}** under its cloak."
    exposed: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Exposed):
            exposed[fact.to].append(call(view, fact.ship))
    for sides, ships in exposed.items():
        yield f"{side_names(sides)} {'has' if len(sides) == 1 else 'have'} identified your {listed(ships)}."


def _launches(view: View, facts: Sequence[f.Fact]) -> Iterator[str]:
    launched: dict[str, list[str]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, f.Launched):
            ordnance = _ORDNANCE.get(fact.kind)
            launched[fact.ship].append(f"{ordnance} {fact.piece}" if ordnance else f"{fact.piece} ({fact.kind})")
    for ship, pieces in launched.items():
        yield f"{call(view, ship)} launches {listed(pieces)}."
    if missed := [fact.marker for fact in facts if isinstance(fact, f.Spent)]:
        yield f"{listed(missed)} {'finds' if len(missed) == 1 else 'find'} no target."
    stopped = [f"{_ORDNANCE[fact.kind]} {fact.marker}" for fact in facts if isinstance(fact, f.ShotDown)]
    stopped += [f"salvo {fact.marker}" for fact in facts if isinstance(fact, f.SalvoLock) and not fact.left]
    if stopped:
        yield f"Point defence stops {listed(stopped)}."


def _shot_down(facts: Sequence[f.Fact]) -> set[str]:
    """A ship can be hit and then blow up by itself, and only those who know it can tell which ended it."""
    return {fact.ship for fact in facts if isinstance(fact, f.Damaged) and not fact.left}


def _damage(view: View, facts: Sequence[f.Fact]) -> Iterator[str]:
    """One line for each ship that was attacked, the destroyed ones first."""
    scored: Counter[str] = Counter()
    soaked: Counter[str] = Counter()
    hulls: dict[str, str] = {}
    rows: dict[str, list[str]] = defaultdict(list)
    for fact in facts:
        match fact:
            case f.Attack():
                scored[fact.target] += fact.damage
            case f.Scraped():
                scored[fact.ship] += fact.damage
            case f.Damaged():
                soaked[fact.ship] += fact.armour
                armour = f" ({soaked[fact.ship]} to armour)" if soaked[fact.ship] else ""
                hulls[fact.ship] = f"{armour}: hull {fact.left}/{fact.boxes}"
            case f.Threshold():
                lost = f"row {fact.rows[0]}" if len(fact.rows) == 1 else f"rows {fact.rows[0]} to {fact.rows[-1]}"
                failed = [name for name, _ in fact.failed]
                verdict = (
                    f"**{system_names(failed)} {'fails' if len(failed) == 1 else 'fail'}**"
                    if failed
                    else "nothing fails"
                )
                rows[fact.ship].append(f" It loses hull {lost}: {verdict}.")
    destroyed = [fact.ship for fact in facts if isinstance(fact, f.Destroyed)]
    shot_down = _shot_down(facts)
    for ship in (ship for ship in destroyed if ship in shot_down):
        yield f"**{call(view, ship)} is destroyed** by {scored[ship]} damage."
    for ship, damage in scored.most_common():
        if damage and ship not in shot_down:
            yield f"{call(view, ship)} takes {damage} damage{hulls.get(ship, '')}.{''.join(rows[ship])}"
    if unharmed := [call(view, ship) for ship, damage in scored.items() if not damage and ship not in destroyed]:
        yield f"No damage to {listed(unharmed)}."
    losses: dict[str, tuple[int, int]] = {}
    for fact in facts:
        if isinstance(fact, f.Losses):
            losses[fact.group] = (losses.get(fact.group, (0, 0))[0] + fact.lost, fact.left)
    if losses:
        counts = (
            f"{group} {lost} ({f'{left} left' if left else 'wiped out'})" for group, (lost, left) in losses.items()
        )
        yield f"Fighters lost: {', '.join(counts)}."


def _sequels(view: View, facts: Sequence[f.Fact]) -> Iterator[str]:
    shot_down = _shot_down(facts)
    for fact in facts:
        if line := _sequel(view, fact, shot_down):
            yield line


def _sequel(view: View, fact: f.Fact, shot_down: set[str]) -> str | None:
    """Every kind of fact is named here, so that one with no line anywhere is a type error."""
    ship = call(view, getattr(fact, "ship", ""))
    match fact:
        case f.CoreHit():
            return f"**{ship} is hit in the {system_name(fact.system)}.**"
        case f.CoreEffect(system="bridge"):
            span = "until it is mended" if fact.die == 6 else f"for {count(fact.die, 'turn')}, counting this one"
            return f"{ship} is out of control {span}."
        case f.CoreEffect(system="life"):
            return f"{ship}'s life support will last {count(fact.die, 'more turn')}."
        case f.CoreEffect():
            return f"{ship}'s power core {'explodes' if fact.die >= POWER_BLOWS_ON else 'holds'} ({fact.die})."
        case f.EmergencyRepair():
            result = "saves" if fact.mended else "fails to save"
            return f"{ship}'s emergency party {result} the {system_name(fact.system)}, and loses {fact.killed} crew."
        case f.KnockedOut(cause="strain"):
            return f"{ship} takes a drive hit from its failed check."
        case f.KnockedOut():
            cause = "to an EMP warhead" if fact.cause == "emp" else f"for good to a {fact.cause}"
            return f"{ship} loses {system_names(fact.systems)} {cause}."
        case f.Mended():
            return f"{ship} mends {system_name(fact.system)} ({fact.die})."
        case f.DriveSaved():
            return f"{ship} mends its strained drive in time ({fact.die})."
        case f.RepairFailed():
            crew = count(fact.parties, "party", "parties")
            return f"{ship} fails to mend {system_name(fact.system)} ({fact.die}, with {crew})."
        case f.Revival() if fact.total >= REVIVAL_TOTAL:
            return f"{ship}'s survivors are back at their posts."
        case f.Revival():
            return f"{ship} has no crew: revival stands at {fact.total} of {REVIVAL_TOTAL}."
        case f.BridgeRecovered():
            return f"{ship}'s bridge recovers."
        case f.Hulked():
            return f"**{ship} is a hulk**: {'it dumped its core' if fact.cause == 'power' else 'life support ran out'}."
        case f.Destroyed() if fact.ship not in shot_down:
            return f"**{ship} is destroyed.**"
        case f.Departed():
            return f"**{ship} leaves the table.**"
        case f.Engaged():
            return f"{fact.group} engages {fact.enemy} in a dogfight."
        case f.BrokeOff():
            return f"{fact.group} breaks off."
        case f.Morale(held=False):
            return f"{fact.group} loses its nerve, and makes no attack."
        case f.Landed():
            return f"{fact.group} lands."
        case f.Rearming():
            return f"{fact.group} " + (
                f"can launch again in turn {fact.ready_from}." if fact.ready_from else "stays in for good."
            )
        case f.LostAboard():
            return f"{fact.group} is lost in its bay."
        case f.Beaten():
            return f"**{side_name(fact.side)} {'concedes' if fact.conceded else 'is beaten'}.**"
        case f.Ended():
            return f"**{outcome(fact.result)}.**"
        case (
            f.Scored() | f.SensorDice() | f.Deployed() | f.DriveChecked() | f.Vanished() | f.DecoyLaunched()
            | f.Appeared() | f.LookChanged() | f.Identified() | f.Swept() | f.Located() | f.FoundOut() | f.Exposed()
            | f.Retracked() | f.Asked()
        ):  # fmt: skip
            return None  # among the notices
        case f.Launched() | f.Spent() | f.ShotDown() | f.SalvoLock():
            return None  # among the launches
        case f.Attack() | f.Scraped() | f.Damaged() | f.Threshold() | f.Destroyed() | f.Losses():
            return None  # summed up as damage
        case f.Initiative() | f.CloudLock() | f.Defended() | f.Dogfight() | f.Morale():
            return None  # among the dice
        case f.Luck() | f.Frame():
            return None  # kept for the end of the battle
        case _:
            assert_never(fact)


def dice_lines(facts: Sequence[f.Fact]) -> list[str]:
    """One line for each pair of firer and target, and for each other roll, in the order that they came."""
    lines: dict[str, list[str]] = {}
    damage: Counter[str] = Counter()

    def add(head: str, detail: str, scored: int | None = None) -> None:
        lines.setdefault(head, []).append(detail)
        if scored is not None:
            damage[head] += scored

    for fact in facts:
        match fact:
            case f.Initiative():
                add("Initiative", ", ".join(map(side_name, fact.order)))
            case f.Attack():
                add(
                    f"{fact.source} > {fact.target}, {length(distance(fact.start, fact.end))}", _shot(fact), fact.damage
                )
            case f.CloudLock():
                add(
                    f"{fact.ship} > {fact.target} through dust",
                    f"{fact.die}, {'locked on' if fact.locked else 'no lock'}",
                )
            case f.Scraped():
                add(f"{fact.ship} in dust", faces([fact.dice]), fact.damage)
            case f.Defended():
                add(f"{fact.defender} defends against {fact.threat}", f"{fact.weapon} ({faces(fact.dice)})")
            case f.SalvoLock():
                add(f"{fact.marker} > {fact.target}", f"{fact.locked} lock on, {fact.left} get through")
            case f.Dogfight():
                add(f"{fact.group} > {' '.join(fact.enemies)}", f"{faces(fact.dice)} = {count(fact.kills, 'kill')}")
            case f.Morale():
                add("Morale", f"{fact.group} {fact.die}")
            case f.Threshold() if fact.failed:
                rolled = ", ".join(f"{name} {die}" for name, die in fact.failed)
                add(f"{fact.ship} threshold", f"on {fact.fails_on}+, {rolled}")
            case f.CoreHit():
                add(f"{fact.ship} core check", str(fact.die))
            case f.EmergencyRepair():
                add(f"{fact.ship} emergency", f"repair {fact.die}, casualties {faces([fact.casualty])}")
    return [
        f"{head}: {' · '.join(details)}" + (f" = {damage[head]} damage" if head in damage else "")
        for head, details in lines.items()
    ]


def _shot(attack: f.Attack) -> str:
    if not attack.dice:
        return f"{attack.weapon} falls short"
    weapon = WEAPONS.get(kind_of(attack.weapon))
    if weapon and weapon.rolls_to_hit:
        hit, *then = attack.dice[0]
        return (
            f"{attack.weapon} ({hit} hits, then {faces([tuple(then)])})" if then else f"{attack.weapon} ({hit} misses)"
        )
    return f"{attack.weapon} ({faces(attack.dice)})"
