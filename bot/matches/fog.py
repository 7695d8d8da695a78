"""The one way from a match to its writers. It lists what each may know; whatever is not listed stays secret."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from bot.display.text.careers import Career, career_lines, careers, destroyed_by
from bot.display.text.scores import final_lines
from bot.display.text.words import lit_pips
from bot.matches import last_blows
from bot.matches.model.change import StepTaken
from bot.matches.model.match import Draft, Match
from bot.matches.model.meeting import Meeting
from bot.matches.model.views import Closing, Ending, MatchView, Phase, Reader, Replay, Revealed, RevealedSide, Scene
from rules.basics.windows import MOVING, Moment, Window
from rules.battle import Battle
from rules.campaign.aftermath import casualties, survivors
from rules.mechanics.sensors import size_class
from rules.pieces.ship import Ship
from rules.referee.record import Resolution, luck, make_record
from rules.views.bluffs import with_bluffs
from rules.views.facts import Beaten, Damaged, Destroyed, Frame, Identified, MapMark, Retracked
from rules.views.listing import Fact
from rules.views.map_marks import hull_share
from rules.views.scores import KnownScore
from rules.views.tracks import followed_by
from rules.views.view import LIFTED, PUBLIC


def match_view(match: Match, now: float | None = None) -> MatchView:
    """Without the time, it is as of when it was last touched."""
    to_agree = match.to_agree
    undecided = {seat.side for seat in match.seats if seat.user in to_agree}
    return MatchView(
        terms=match.terms.public(match.sides),
        sides=match.sides,
        status=match.status,
        with_fleets=[side for side in match.fleets if side not in undecided],
        edition=match.amendments.edition,
        editing=match.amendments.editing_until is not None,
        to_agree=to_agree,
        settled_terms=match.amendments.settled_terms,
        awaited=match.window.awaited,
        owing=match.owing,
        openly_awaited=match.openly_awaited,
        lessons=match.told.lessons,
        news=match.told.news.get(PUBLIC, []),
        is_folding=match.told.folded is not None,
        now=now or match.touched_at,
        **{name: getattr(match, name) for name in Meeting.__struct_fields__},
    )


def reader(match: Match, user: int, now: float | None = None) -> Reader:
    """Nothing private comes before the start, while a player can still change sides."""
    battle, seat = match.battle, match.seat_of(user)
    if not battle:
        return Reader(match_view(match, now), user)
    viewer = seat.side if seat else PUBLIC
    is_learning = seat and seat.side == match.players[0].side
    came_home = seat and match.result
    draft = match.draft_of(seat) if seat else Draft()
    backlog = draft.backlog
    return Reader(
        match_view(match, now),
        user,
        seen=match.view_of(seat) if seat else battle.view(),
        sheet=battle.sheet(viewer),
        sheet_version=match.window.sheet_versions.get(viewer, 0),
        can_undo=bool(seat and user in match.drafts and match.drafts[user].earlier_sheets),
        scores=_running_scores(match, battle, viewer),
        news=backlog.news if backlog else match.told.news.get(viewer, []),
        notices=backlog.notices if backlog else match.told.notices.get(viewer, []),
        mendings=match.told.mendings.get(viewer, []),
        briefing=match.terms.scenario.briefings.get(viewer),
        survivors=survivors(battle, viewer) if came_home else [],
        casualties=casualties(battle, viewer) if came_home else [],
        backlog=backlog,
        lapse=draft.lapse,
        reminders=[ship for ship, moment in draft.reminded.items() if moment == battle.state.moment],
        run_on_offer=match.told.runs.get(viewer) if seat and not seat.run else None,
        pages=match.told.pages if is_learning else [],
        taught=match.told.taught if is_learning else [],
    )


def _running_scores(match: Match, battle: Battle, viewer: str) -> dict[str, KnownScore]:
    """At the end it is for the final report to give, or withhold."""
    if battle.state.result or (viewer == PUBLIC and match.league and match.terms.points):
        return {}
    known = battle.known_scores(viewer, match.terms.maybe_secrets)
    return known if any(one.points or one.unsure_holds for one in known.values()) else {}


def _window_of(taken: StepTaken) -> Window | None:
    occasion = taken.step.resolution.occasion
    return occasion.window if isinstance(occasion, Moment) else None


def _facts(steps: Sequence[StepTaken], viewer: str) -> list[Fact]:
    told: list[Fact] = []
    for taken in steps:
        facts: list[Fact] = [fact for fact in taken.step.facts(viewer) if not isinstance(fact, Frame)]
        # A view is costly, and few steps need it.
        identifies = any(isinstance(fact, Identified) for fact in facts)
        told += with_bluffs(facts, Battle(taken.after.seed, taken.step.before).view(viewer)) if identifies else facts
    return told


def news(steps: Sequence[StepTaken], viewer: str, earlier: Sequence[Fact] = ()) -> list[Fact]:
    """With each ship under the id that it has now."""
    told = list(earlier)
    for taken in steps:
        told = followed_by(told, _facts([taken], viewer))
    return told


def since_moving(steps: Sequence[StepTaken], viewer: str) -> list[Fact]:
    moves = [place for place, taken in enumerate(steps) if _window_of(taken) in MOVING]
    return _facts(steps[max(moves, default=0) :], viewer)


def phases(match: Match, steps: Sequence[StepTaken]) -> list[Phase]:
    found, start = [], 0
    for end, taken in enumerate(steps, 1):
        if end == len(steps) or _window_of(taken) in ("fire1", "repair"):
            played = steps[start:end]
            occasions = [one.step.resolution.occasion for one in played]
            lately, scores = since_moving(steps[:end], PUBLIC), _running_scores(match, taken.after, PUBLIC)
            found.append(Phase(occasions, taken.after.view(), _facts(played, PUBLIC), lately, scores))
            start = end
    return found


def public_facts(history: Sequence[Resolution], first: Moment, last: Moment) -> list[Fact]:
    start, end = first.sequence(), last.sequence()
    within = [one for one in history if isinstance(one.occasion, Moment) and start <= one.occasion.sequence() <= end]
    return [fact for done in within for fact in done.facts(PUBLIC)]


def _with_hull_spent(ship: Ship, mark: MapMark) -> Ship:
    """No fact counts the hull that is spent. Of the amounts that fit the frame, this is the nearest to its next."""
    if not ship.design.build.repair_hull_cost:
        return ship
    whole = ship.design.boxes - ship.damage
    amounts = [spent for spent in range(whole + 1) if hull_share(whole - spent, ship.design) == mark.health]
    return replace(ship, spent=min(amounts, key=lambda spent: abs(spent - ship.spent), default=ship.spent))


def _hulls_backwards(at_the_end: Mapping[str, Ship], history: Sequence[Resolution]) -> Iterator[dict[str, Ship]]:
    """Every ship with the id and the hull that each resolution left it."""
    ships = dict(at_the_end)
    for done in reversed(history):
        facts = done.facts(LIFTED)
        for mark in (mark for fact in facts if isinstance(fact, Frame) for mark in fact.marks):
            if mark.health is not None:
                ships[mark.id] = _with_hull_spent(ships[mark.id], mark)
        yield dict(ships)
        for fact in reversed(facts):
            if isinstance(fact, Damaged):
                ships[fact.ship] = replace(ships[fact.ship], damage=ships[fact.ship].damage - fact.hull)
            elif isinstance(fact, Retracked):
                ships[fact.was], ships[fact.ship] = ships[fact.ship], ships[fact.was]


def _as_in_battle(mark: MapMark, ships: Mapping[str, Ship]) -> MapMark:
    """Only the marks of ships that the frame's viewer knew have a hull."""
    if mark.health is None:
        return mark
    ship = ships[mark.id]
    return replace(mark, size=size_class(ship.design.mass), health=lit_pips(ship) / len(ship.design.rows))


def _unusual_rows(marks: Sequence[MapMark], ships: Mapping[str, Ship]) -> dict[str, int]:
    designs = {mark.id: ships[mark.id].design for mark in marks if mark.health is not None}
    return {key: len(design.rows) for key, design in designs.items() if len(design.rows) != design.rules.rows}


def replay_of(battle: Battle, history: Sequence[Resolution], viewer: str) -> Replay:
    """Frames hold only a rounded share of each hull, so its pips are worked out."""
    at_the_end = {key: ship for side in battle.state.sides for key, ship in battle.view(side).ships.items()}
    hulls = reversed(list(_hulls_backwards(at_the_end, history)))
    scenes: list[Scene] = []
    lately: list[Fact] = []
    for done, ships in zip(history, hulls, strict=True):
        for fact in done.facts(viewer):
            if isinstance(fact, Frame):
                marks = tuple(_as_in_battle(mark, ships) for mark in fact.marks)
                scenes.append(Scene(done.occasion, marks, lately, _unusual_rows(marks, ships)))
                lately = []
            elif fact.is_drawn:
                lately.append(fact)
    return Replay(viewer, scenes, tuple(one.objective for one in battle.view(viewer).objectives))


def record(match: Match, history: list[Resolution]) -> bytes:
    assert match.has_record
    return msgspec.json.encode(make_record(match.seed, match.sealed_setup, history))


def _careers(battle: Battle, history: Sequence[Resolution]) -> dict[str, list[Career]]:
    ships = [ship for side in battle.state.sides for ship in battle.view(side).ships.values()]
    return careers(ships, [(done.occasion, done.facts(LIFTED)) for done in history])


def revealed_sides(battle: Battle, history: Sequence[Resolution]) -> dict[str, RevealedSide]:
    fleets = _careers(battle, history)
    return {
        side: RevealedSide(
            final_lines(battle.view(LIFTED), side, battle.spoils(side), battle.turns_unopposed(side)),
            career_lines(fleets.get(side, [])),
            luck(history, side),
        )
        for side in battle.state.sides
    }


def _revealed(match: Match, history: list[Resolution]) -> Revealed:
    battle = match.begun()
    sides = revealed_sides(battle, history)
    return Revealed(match.seed.hex(), record(match, history), replay_of(battle, history, LIFTED), sides)


def ending(match: Match, history: list[Resolution]) -> Ending:
    battle = match.begun()
    revealed = _revealed(match, history) if match.has_record and not match.league else None
    beaten = [fact for done in history for fact in done.facts(PUBLIC) if isinstance(fact, Beaten)]
    return Ending(
        places=battle.places(),
        objectives=battle.view(LIFTED if revealed else PUBLIC).objectives,
        turns_unopposed={side: battle.turns_unopposed(side) for side in match.sides},
        revealed=revealed,
        conceded=[fact.side for fact in beaten if fact.conceded],
        view=battle.view(),
        drawn=last_blows.drawn(last_blows.windows_seen(history, PUBLIC)),
    )


def closing(match: Match, history: Sequence[Resolution], side: str) -> Closing:
    battle, seen = match.begun(), last_blows.windows_seen(history, side)
    wrecks = {fact.ship for _, facts in seen for fact in facts if isinstance(fact, Destroyed)}
    known_wrecks = wrecks & battle.view(side).names.keys()
    kills = [ship for ship in destroyed_by(side, _careers(battle, history)) if ship in known_wrecks]
    known = battle.known_scores(side, match.terms.maybe_secrets)
    floors = {name: score.points for name, score in known.items()}
    return Closing(*last_blows.last_blow(seen), last_blows.drawn(seen), floors, kills)
