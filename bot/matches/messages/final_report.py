"""When a battle ends: the result, each side's ships, the dice's luck, the record and the replay."""

import gzip

from msgspec.structs import replace

from bot.display.message import Keepsakes, MapPicture, Message, ReplayPicture, Row, Still, Upload
from bot.display.text import scores
from bot.display.text.lines import Line, Weight, fading, texts
from bot.display.text.markup import mention, plain, small, split
from bot.display.text.rule_sets import rules_name, turn_words
from bot.display.text.words import marked_side, outcome, side_name
from bot.matches.messages import prompts, verdicts
from bot.matches.model.meeting import COMPUTER
from bot.matches.model.views import Ending, MatchView, Outgoing, Replay
from rules.basics.rule_set import RuleSet
from rules.basics.text import listed
from rules.basics.windows import FIRING, Moment, Occasion
from rules.views.view import LIFTED

_UPLOAD_LIMIT = 8_000_000
_POST_ROOM = 1650
_HOW_TO_WATCH = small(
    "To watch it, save the .html file and open it in a web browser. The .zip is a write-up for a forum."
)


def _kept_by_league(match: MatchView) -> str:
    kept = "fleets, seed and record" if match.terms.field.has_sensors else "seed and record"
    return small(f"The {kept} stay secret until the league ends. Then use `/battle replay`.")


def keepsakes(match: MatchView) -> Keepsakes:
    return Keepsakes(match.terms.title, f"halfturn-{match.id}")


def _record_file(match: MatchView, record: bytes) -> Upload:
    name = f"{keepsakes(match).stem}.json"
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
        return Message(f"{prompts.name(match)}, as you saw it.\n{_HOW_TO_WATCH}\n{_kept_by_league(match)}", [], picture)
    lifted = "with the fog lifted" if match.terms.field.has_sensors else "from start to finish"
    whose = lifted if seen.viewer == LIFTED else f"as {side_name(seen.viewer)} saw it"
    return Message(f"{prompts.name(match)}, {whose}.\n{_HOW_TO_WATCH}", [], picture, _record_file(match, record))


def with_files(message: Message, match: MatchView, ending: Ending) -> Message:
    """The record and what is made from it, if they are published."""
    if not ending.revealed:
        return message
    return replace(message, upload=_record_file(match, ending.revealed.record), keepsakes=keepsakes(match))


def next_battles(match: MatchView) -> list[Row]:
    return [prompts.next_battles(match)] if len(match.players) == 1 and not match.league else []


def _heading(match: MatchView, ending: Ending, side: str) -> str:
    place = f"**{verdicts.place_words(ending, side).capitalize()}:** " if verdicts.is_ranked(match) else ""
    score = f" {scores.scored(verdicts.result_of(match).scores[side])}" if verdicts.scores_are_public(match) else ""
    players = listed([mention(seat.user) if seat.user != COMPUTER else "computer" for seat in match.team(side)])
    return f"{place}{marked_side(side)}{f' ({players})' if players else ''}{score}"


def _score_items(match: MatchView, ending: Ending, side: str) -> list[str]:
    """What the side's final score is made of. Where the fleets stay secret, so does whatever would hint at them."""
    if ending.revealed:
        return ending.revealed.sides[side].score_lines
    items = scores.mission_items(ending.objectives, side, ending.turns_unopposed)
    return [] if match.league else scores.item_lines(items, sum(item.points for item in items))


def side_blocks(match: MatchView, ending: Ending, with_ships: bool = True) -> list[list[Line]]:
    """In a free-for-all with a result, the best first."""
    blocks = []
    for side in verdicts.sides_in_order(match, ending):
        lines = [Line(_heading(match, ending, side), Weight.VITAL)]
        lines += fading(_score_items(match, ending, side), Weight.IMPORTANT, 1)
        if ending.revealed and with_ships:
            _, ship_lines, luck = ending.revealed.sides[side]
            lines += [Line(small(f"Its dice {scores.luck_words(*luck)}."), Weight.ASIDE)] if luck[0] else []
            lines += fading(ship_lines, Weight.USEFUL, 1)
        blocks.append(lines)
    are_bare = all(len(lines) == 1 for lines in blocks)
    return [[line for lines in blocks for line in lines]] if are_bare else blocks


def footnotes(match: MatchView, ending: Ending) -> list[str]:
    kept = "the fleets stay secret, and so do the full scores"
    if not match.terms.field.has_sensors:
        kept = "the record and the full scores are not published"
    note = _kept_by_league(match) if match.has_record else small(f"No shot was fired, so {kept}.")
    rules = small(f"Rules: {rules_name(match.terms.field.rule_choice)}.")
    if not ending.revealed:
        return [note, rules]
    seed = small(f"`halfturn verify` checks every die in the record. Seed: `{ending.revealed.seed}`")
    return [_HOW_TO_WATCH, rules, seed]


def _in_posts(blocks: list[list[str]]) -> list[str]:
    """A side is parted between two only if it is too long for one."""
    posts: list[str] = []
    for text in map("\n".join, blocks):
        if posts and len(split(longer := f"{posts[-1]}\n\n{text}", _POST_ROOM)) == 1:
            posts[-1] = longer
        else:
            posts.append(text)
    return posts


def _last_map(match: MatchView, ending: Ending) -> MapPicture:
    return prompts.map_of(match, ending.view, "the end", ending.drawn)


def _in_the_thread(out: Outgoing, ending: Ending) -> None:
    match = out.match
    picture = _replay_picture(match, ending.revealed.replay) if ending.revealed else _last_map(match, ending)
    head = [verdicts.headline(match), *verdicts.how_it_ended(match, ending)]
    *leading, last = _in_posts([head, *map(texts, side_blocks(match, ending)), footnotes(match, ending)])
    for text in leading:
        out.post(Message(text, silent=True))
    out.post(with_files(Message(last, [*verdicts.buttons(match), *next_battles(match)], picture), match, ending))


def _in_the_channel(out: Outgoing, ending: Ending) -> None:
    """It has the buttons too, since not everyone can press those of an archived thread."""
    match = out.match
    sides = [_heading(match, ending, side) for side in verdicts.sides_in_order(match, ending)]
    lines = [verdicts.headline(match), *verdicts.how_it_ended(match, ending), *sides, *verdicts.thread_link(match)]
    result = Message("\n".join(lines), verdicts.buttons(match), _last_map(match, ending), silent=True)
    if match.terms.channel_reports:
        out.post_outside(result)
    # A league's standings must not be pushed out of sight, and a guided battle has a card only from its lobby.
    if not match.league and (match.terms.points or not match.terms.is_guided):
        out.post_outside(result, "card")


def tell(out: Outgoing, ending: Ending) -> None:
    _in_the_thread(out, ending)
    _in_the_channel(out, ending)
