"""When a battle ends: the result, the fleets, the dice's luck, the record and the replay."""

import gzip
from collections import Counter

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, ReplayPicture, Row, Still, Upload
from bot.display.text import scores
from bot.display.text.markup import escape, plain, small
from bot.display.text.rule_sets import rules_name, turn_words
from bot.display.text.words import ordinal, outcome, side_name
from bot.matches.messages import prompts
from bot.matches.messages.lessons import GRADUATION
from bot.matches.model.views import Ending, MatchView, Outgoing, Replay, Revealed
from rules.basics.rule_set import RuleSet
from rules.basics.windows import FIRING, Moment, Occasion
from rules.pieces.battlefield import Result
from rules.views.view import LIFTED

_UPLOAD_LIMIT = 8_000_000


def _kept_by_league(match: MatchView) -> str:
    kept = "fleets, seed and record" if match.terms.field.has_sensors else "seed and record"
    return small(f"The {kept} stay secret until the league ends. Then use `/battle replay`.")


def luck_words(expected: float, scored: int) -> str:
    if not expected:
        return "were never rolled at a ship"
    return f"scored {scored} against an average of {expected:.1f} ({scored / expected - 1:+.0%})"


def _record_file(match: MatchView, record: bytes) -> Upload:
    name = f"halfturn-{match.id}.json"
    return Upload(name, record) if len(record) <= _UPLOAD_LIMIT else Upload(f"{name}.gz", gzip.compress(record))


def _still_title(rules: RuleSet, occasion: Occasion) -> str:
    if isinstance(occasion, Moment) and occasion.window in FIRING:
        return turn_words(rules).titles[occasion.window].format(turn=occasion.turn).lower()
    return "the end"


def _replay_picture(match: MatchView, replay: Replay) -> ReplayPicture:
    stills = [
        Still(_still_title(match.terms.field.rules, occasion) if place else "deployment", marks, facts, rows)
        for place, (occasion, marks, facts, rows) in enumerate(replay.scenes)
    ]
    if stills and match.result:
        stills[-1] = replace(stills[-1], title=plain(outcome(match.result)))
    lifted = "fog lifted" if match.terms.field.has_sensors else "replay"
    whose = lifted if replay.viewer == LIFTED else f"{replay.viewer}'s view"
    return ReplayPicture(f"{match.terms.title} · {whose}", match.terms.field, stills, replay.objectives)


def replay(match: MatchView, seen: Replay, record: bytes | None) -> Message:
    """It has no record while the battle's league goes on."""
    picture = _replay_picture(match, seen)
    if not record:
        return Message(f"{prompts.name(match)}, as you saw it.\n{_kept_by_league(match)}", [], picture)
    lifted = "with the fog lifted" if match.terms.field.has_sensors else "from start to finish"
    whose = lifted if seen.viewer == LIFTED else f"as {side_name(seen.viewer)} saw it"
    return Message(f"{prompts.name(match)}, {whose}.", [], picture, _record_file(match, record))


def _placed_sides(match: MatchView, result: Result, places: dict[str, int]) -> dict[str, str]:
    """Each side's heading. In a free-for-all with a result they come best first, each with its place."""
    if len(match.sides) == 2 or result.cause == "closed":
        return {side: prompts.side_and_players(match, side) for side in match.sides}
    tied = {place for place, sides in Counter(places.values()).items() if sides > 1}
    return {
        side: f"**{'Joint ' if place in tied else ''}{ordinal(place)}:** {prompts.side_and_players(match, side)}"
        for side, place in places.items()
    }


def _score_items(match: MatchView, result: Result, ending: Ending, side: str) -> list[str]:
    """What the side's final score is made of. Where the fleets stay secret, so does whatever would hint at them."""
    ours = [one for one in ending.objectives if one.objective.side == side and (one.times or ending.revealed)]
    items = [item for one in ours for item in scores.objective_items(one, ending.turns_unopposed[side])]
    if not ending.revealed:
        return scores.item_lines(items, sum(item.points for item in items))
    spoils = ending.revealed.sides[side].spoils
    if not match.terms.has_objectives and all(one.fate == "damaged" for one in spoils):
        return []
    items += scores.spoil_items(spoils, shared=len(match.sides) > 2)
    return scores.item_lines(items, result.scores[side])


def _lines_without_fleets(match: MatchView, result: Result, ending: Ending) -> list[str]:
    lines = []
    for side, heading in _placed_sides(match, result, ending.places).items():
        scored = [] if match.league else _score_items(match, result, ending, side)
        if scored or len(match.sides) > 2:
            lines += [heading, *scored]
    kept = "the fleets stay secret, and so do the full scores"
    if not match.terms.field.has_sensors:
        kept = "the record and the full scores are not published"
    return [*lines, small(f"No shot was fired, so {kept}.")]


def _lines_with_fleets(match: MatchView, result: Result, ending: Ending, revealed: Revealed) -> list[str]:
    lines: list[str] = []
    for side, heading in _placed_sides(match, result, ending.places).items():
        ship_names, points, _, luck = revealed.sides[side]
        names = Counter(map(escape, ship_names))
        fleet = ", ".join(name if number == 1 else f"{number} x {name}" for name, number in names.items())
        lines += [""] if lines else []
        lines.append(f"{heading} scored {result.scores[side]:.0f}, with {fleet} ({points} points).")
        lines += _score_items(match, result, ending, side)
        lines.append(small(f"Its dice {luck_words(*luck)}."))
    return [*lines, small(f"`halfturn verify` checks every die in the record. Seed: `{revealed.seed}`")]


def tell(out: Outgoing, ending: Ending) -> None:
    match, result, revealed = out.match, out.match.result, ending.revealed
    assert result
    picture = _replay_picture(match, revealed.replay) if revealed else None
    if match.terms.is_tutorial:
        if result.cause != "closed":
            won = "**You win.** " if result.winner == match.players[0].side else ""
            out.publish(Message(won + GRADUATION, [prompts.next_battles(match)], picture))
        return
    verdict = outcome(result)
    if result.winner:
        verdict = verdict.replace(side_name(result.winner), prompts.side_and_players(match, result.winner), 1)
    title = f"{prompts.name(match)}: **{verdict}.**"
    if revealed:
        lines = _lines_with_fleets(match, result, ending, revealed)
    elif match.has_record:
        # The true scores count ships that nobody identified, and so tell what a secret fleet is made of.
        totals = (f"{prompts.side_and_players(match, side)} {result.scores[side]:.0f}" for side in match.sides)
        lines = (
            [_kept_by_league(match)] if match.terms.points else [f"Score: {', '.join(totals)}", _kept_by_league(match)]
        )
    else:
        lines = _lines_without_fleets(match, result, ending)
    if revealed and match.has_thread and match.terms.has_objectives:
        # Nobody can tell from the last map why a mission was lost.
        sheet = [title]
        for side, heading in _placed_sides(match, result, ending.places).items():
            sheet += ["", f"{heading} scored {result.scores[side]:.0f}:", *_score_items(match, result, ending, side)]
        for seat in match.players:
            out.tell(seat, Message("\n".join(sheet), silent=True))
    rows: list[Row] = [] if match.league else [[routes.Rematch(match.id).button("Rematch", "primary")]]
    if rows and len(match.players) == 1:
        rows.append(prompts.next_battles(match))
    record = _record_file(match, revealed.record) if revealed else None
    lines.append(small(f"Rules: {rules_name(match.terms.field.rule_choice)}."))
    out.publish(Message("\n".join([title, *lines]), rows, picture, record))
