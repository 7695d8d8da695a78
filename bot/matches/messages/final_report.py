"""When a battle ends: the result, the fleets, the dice's luck, the record and the replay."""

import gzip
from collections import Counter
from collections.abc import Sequence

import msgspec

from bot.display import routes
from bot.display.message import Message, ReplayPicture, Row, Still, Upload
from bot.display.text.markup import escape, plain, small
from bot.display.text.words import ordinal, outcome, side_name
from bot.matches.messages import access, missions, prompts, refusals
from bot.matches.messages.lessons import GRADUATION
from bot.matches.messages.mailbag import Mailbag
from bot.matches.messages.replay_marks import as_in_battle, hulls_after_each
from bot.matches.messages.standings import side_and_players
from bot.matches.model.match import Match
from bot.matches.model.tutorial import is_tutorial
from rules.basics.errors import InputError
from rules.basics.moments import Moment, Occasion
from rules.basics.windows import FIRING, second_half
from rules.pickup import cost
from rules.referee.record import Resolution, luck, make_record, unseal
from rules.views.facts import Attack, Destroyed, Fact, Frame
from rules.views.heavy_facts import FrontSwept
from rules.views.view import LIFTED

_UPLOAD_LIMIT = 8_000_000
_UNTIL_THE_LEAGUE_ENDS = small(
    "The fleets, seed and record stay secret until the league ends. Then use `/battle replay`."
)


def luck_words(expected: float, scored: int) -> str:
    return (
        f"scored {scored} against an average of {expected:.1f} ({scored / expected - 1:+.0%})"
        if expected
        else "were never rolled at a ship"
    )


def record_file(match: Match, history: list[Resolution]) -> Upload:
    data = msgspec.json.encode(make_record(match.seed, match.sealed_setup, history))
    name = f"halfturn-{match.id}.json"
    return Upload(name, data) if len(data) <= _UPLOAD_LIMIT else Upload(f"{name}.gz", gzip.compress(data))


def _still_title(occasion: Occasion) -> str:
    if isinstance(occasion, Moment) and occasion.window in FIRING:
        return f"turn {occasion.turn}, {'second' if second_half(occasion.window) else 'first'} half"
    return "the end"


def replay_picture(match: Match, history: Sequence[Resolution], viewer: str) -> ReplayPicture:
    stills: list[Still] = []
    fire: list[Fact] = []
    battle = match.begun()
    at_the_end = {key: ship for side in match.sides for key, ship in battle.view(side).ships.items()}
    for done, ships in zip(history, hulls_after_each(at_the_end, history), strict=True):
        title = _still_title(done.occasion)
        for fact in done.facts(viewer):
            if isinstance(fact, Attack | Destroyed | FrontSwept):
                fire.append(fact)
            elif isinstance(fact, Frame):
                stills.append(Still(title if stills else "deployment", as_in_battle(fact, ships), fire))
                fire = []
    if stills and (result := match.result):
        stills[-1] = msgspec.structs.replace(stills[-1], title=plain(outcome(result)))
    whose = "fog lifted" if viewer == LIFTED else f"{viewer}'s view"
    objectives = tuple(one.objective for one in battle.view(viewer).objectives)
    return ReplayPicture(f"{match.title} · {whose}", match.terms.scenario.setup.field, stills, objectives)


def replay(match: Match, history: list[Resolution], side: str | None) -> Message:
    if not match.has_record:
        raise InputError(refusals.NO_REPLAY)
    viewer = access.named_side(match.sides, side) if side else LIFTED
    whose = f"as {side_name(viewer)} saw it" if side else "with the fog lifted"
    return Message(
        f"{prompts.name(match)}, {whose}.", [], replay_picture(match, history, viewer), record_file(match, history)
    )


def fogged_replay(match: Match, history: list[Resolution], side: str | None, user: int) -> Message:
    """While the battle's league goes on: only what a player saw at the time, and no record."""
    seat = match.seat_of(user)
    if not seat or access.named_side(match.sides, side or seat.side) != seat.side:
        raise InputError(refusals.LEAGUE_KEEPS_SECRETS)
    if not match.has_record:
        raise InputError(refusals.NO_REPLAY)
    text = f"{prompts.name(match)}, as you saw it.\n{_UNTIL_THE_LEAGUE_ENDS}"
    return Message(text, [], replay_picture(match, history, seat.side))


def _placed_sides(match: Match) -> dict[str, str]:
    """Each side's heading. In a free-for-all with a result they come best first, each with its place."""
    assert match.result
    if len(match.sides) == 2 or match.result.cause == "closed":
        return {side: side_and_players(match, side) for side in match.sides}
    places = match.begun().places()
    tied = {place for place, sides in Counter(places.values()).items() if sides > 1}
    return {
        side: f"**{'Joint ' if place in tied else ''}{ordinal(place)}:** {side_and_players(match, side)}"
        for side, place in places.items()
    }


def _lines_without_fleets(match: Match) -> list[str]:
    lines = []
    for side, heading in _placed_sides(match).items():
        scored = [] if match.league else missions.score_items(match, side)
        if scored or len(match.sides) > 2:
            lines += [heading, *scored]
    return [*lines, small("No shot was fired, so the fleets stay secret, and so do the full scores.")]


def _score_sheet(match: Match) -> list[str]:
    assert match.result
    return [
        line
        for side, heading in _placed_sides(match).items()
        for line in ("", f"{heading} scored {match.result.scores[side]:.0f}:", *missions.score_items(match, side))
    ]


def _side_lines(match: Match, history: Sequence[Resolution]) -> list[str]:
    assert match.result
    setup = unseal(match.sealed_setup)
    lines: list[str] = []
    for side, heading in _placed_sides(match).items():
        pieces = [piece for piece in setup.pieces if piece.side == side]
        names = Counter(escape(piece.design.name) for piece in pieces)
        fleet = ", ".join(name if number == 1 else f"{number} x {name}" for name, number in names.items())
        points = cost([piece.design for piece in pieces if not piece.decoy], match.terms.surcharge)
        score = f"scored {match.result.scores[side]:.0f}"
        lines += [""] if lines else []
        lines.append(f"{heading} {score}, with {fleet} ({points} points).")
        lines += missions.score_items(match, side)
        lines.append(small(f"Its dice {luck_words(*luck(history, side))}."))
    return lines


def tell(bag: Mailbag, history: list[Resolution]) -> None:
    match = bag.match
    assert match.result
    send = bag.post if match.has_thread else bag.announce
    picture = replay_picture(match, history, LIFTED) if match.has_record and not match.league else None
    if is_tutorial(match):
        if match.result.cause != "closed":
            won = "**You win.** " if match.result.winner == match.players[0].side else ""
            send(Message(won + GRADUATION, [prompts.next_battles(match)], picture))
        return
    verdict, record = outcome(match.result), None
    if winner := match.result.winner:
        verdict = verdict.replace(side_name(winner), side_and_players(match, winner), 1)
    lines = [f"{prompts.name(match)}: **{verdict}.**"]
    if match.league:
        # The true scores count ships that nobody identified, and so tell what a secret fleet is made of.
        totals = (f"{side_and_players(match, side)} {match.result.scores[side]:.0f}" for side in match.sides)
        scores = [] if match.terms.points else [", ".join(totals)]
        fought = [*scores, _UNTIL_THE_LEAGUE_ENDS]
        send(Message("\n".join(lines + (fought if match.has_record else _lines_without_fleets(match)))))
        return
    if match.has_record:
        lines += _side_lines(match, history)
        lines.append(small(f"`halfturn verify` checks every die in the record. Seed: `{match.seed.hex()}`"))
        record = record_file(match, history)
    else:
        lines += _lines_without_fleets(match)
    if match.has_thread and match.has_record and match.begun().view().has_objectives:
        # Nobody can tell from the last map why a mission was lost.
        for seat in match.players:
            bag.tell(seat, Message("\n".join([lines[0], *_score_sheet(match)]), silent=True))
    rows: list[Row] = [[routes.Rematch(match.id).button("Rematch", "primary")]]
    send(
        Message(
            "\n".join(lines), rows + ([prompts.next_battles(match)] if len(match.players) == 1 else []), picture, record
        )
    )
