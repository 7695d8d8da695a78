"""When a battle ends: the result, the fleets, the dice's luck, the record and the replay."""

import gzip
from collections import Counter
from collections.abc import Sequence

import msgspec
from sqlalchemy import insert

from bot.display.message import Button, Message, ReplayPicture, Row, Still, Upload, route
from bot.display.text.lessons import GRADUATION
from bot.display.text.markup import escape, plain, small
from bot.display.text.words import outcome, side_name
from bot.matches.actions.seating import named_side
from bot.matches.messages import prompts
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.storage.schema import results
from rules.basics.errors import InputError
from rules.designs import pricing
from rules.pieces.battlefield import Result
from rules.referee import fog
from rules.referee.record import Resolution, make_record
from rules.views.facts import Attack, Destroyed, Fact, Frame, Luck
from rules.views.view import LIFTED

_UPLOAD_LIMIT = 8_000_000


def luck(history: Sequence[Resolution], side: str) -> tuple[float, int]:
    """The damage that the side's dice should have scored on average, and what they did."""
    facts = [e.fact for done in history for e in done.events if isinstance(e.fact, Luck) and e.fact.side == side]
    return sum(fact.expected for fact in facts), sum(fact.scored for fact in facts)


def luck_words(expected: float, scored: int) -> str:
    return (
        f"scored {scored} against an average of {expected:.1f} ({scored / expected - 1:+.0%})"
        if expected
        else "never fired"
    )


def has_record(match: Match) -> bool:
    """One that ends before turn 1 publishes nothing, so that nobody can join just to see a fleet."""
    return match.closed and match.battle is not None and match.battle.state.window != "deploy"


def record_file(match: Match, history: list[Resolution]) -> Upload:
    assert match.setup
    data = msgspec.json.encode(make_record(match.seed, match.setup, history))
    name = f"halfturn-{match.id}.json"
    return Upload(name, data) if len(data) <= _UPLOAD_LIMIT else Upload(f"{name}.gz", gzip.compress(data))


def replay_picture(match: Match, history: Sequence[Resolution], viewer: str) -> ReplayPicture:
    stills: list[Still] = []
    fire: list[Fact] = []
    for done in history:
        turn, _, window = done.moment.partition(".")
        title = {"fire1": f"turn {turn}, first half", "fire2": f"turn {turn}, second half"}.get(window, "the end")
        for fact in fog.witnessed(done.events, viewer):
            if isinstance(fact, Attack | Destroyed):
                fire.append(fact)
            elif isinstance(fact, Frame):
                stills.append(Still(title if stills else "deployment", fact.blips, fire))
                fire = []
    if stills and (result := match.begun().state.result):
        stills[-1] = msgspec.structs.replace(stills[-1], title=plain(outcome(result)))
    whose = "fog lifted" if viewer == LIFTED else f"{viewer}'s view"
    return ReplayPicture(f"{match.title} · {whose}", match.terms.scenario.setup.field, stills)


def replay(match: Match, history: list[Resolution], side: str | None) -> Message:
    if not has_record(match):
        raise InputError("A replay exists once a battle is over, if it reached turn 1.")
    viewer = named_side(match.sides, side) if side else LIFTED
    whose = f"as {side_name(viewer)} saw it" if side else "with the fog lifted"
    return Message(
        f"{prompts.name(match)}, {whose}.", [], replay_picture(match, history, viewer), record_file(match, history)
    )


def _side_lines(match: Match, history: Sequence[Resolution]) -> list[str]:
    assert match.setup and match.battle and match.battle.state.result
    lines = []
    for side in match.sides:
        pieces = [piece for piece in match.setup.pieces if piece.side == side]
        names = Counter(escape(piece.design.name) for piece in pieces)
        fleet = ", ".join(name if number == 1 else f"{number} x {name}" for name, number in names.items())
        points = sum(pricing.points(piece.design) for piece in pieces if not piece.decoy)
        lines.append(
            f"**{side_name(side)}** took {match.battle.state.result.scores[side]:.0f} points with {fleet} ({points})."
        )
        lines.append(small(f"Its dice {luck_words(*luck(history, side))}."))
    return lines


def _outcome_for(match: Match, result: Result, side: str) -> str:
    if result.winner:
        return "won" if result.winner == side else "lost"
    standing = match.begun().state.fighting
    return "drawn" if side in standing or not standing else "lost"


def finish(change: Change, earlier: list[Resolution]) -> None:
    match = change.match
    result = match.begun().state.result
    assert result
    match.veterans, match.applicants, match.votes = {}, {}, {}
    if not has_record(match):
        return
    history = [*earlier, *(step.resolution for _, step in change.steps)]
    lines = [f"{prompts.name(match)}: **{outcome(result)}.**", *_side_lines(match, history)]
    lines.append(small(f"Seed: `{match.seed.hex()}`. `halfturn verify` checks every die in the record."))
    tutorial = match.terms.origin == "tutorial"
    again: list[Row] = [[Button("Fight a duel" if tutorial else "Rematch", route("rematch", match.id), "primary")]]
    closing = Message(
        "\n".join(lines + [GRADUATION] * tutorial),
        again,
        replay_picture(match, history, LIFTED),
        record_file(match, history),
    )
    (change.post if change.has_thread else change.announce)(closing)
    for seat in match.players if result.cause != "closed" and not tutorial else ():
        expected, scored = luck(history, seat.side)
        change.statements.append(
            insert(results).values(
                battle_id=match.id,
                user_id=seat.user,
                guild_id=match.place and match.place.guild,
                outcome=_outcome_for(match, result, seat.side),
                against_people=any(other.side != seat.side for other in match.players),
                expected=expected,
                scored=scored,
            )
        )
