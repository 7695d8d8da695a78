"""The story of a battle, as its thread and its channel are told it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import MapPicture, Message, Row
from bot.display.text import scores
from bot.display.text.dice import dice_lines
from bot.display.text.digest import digest, with_line
from bot.display.text.lines import Line, Weight, fitted
from bot.display.text.markup import mention, small
from bot.display.text.rule_sets import turn_words
from bot.display.text.side_marks import side_mark
from bot.display.text.story import closes, lull
from bot.display.text.words import WINDOW_NAMES, agreeing, all_marked, marked_side
from bot.matches.messages import prompts, table
from bot.matches.model.views import MatchView, Outgoing, Post
from rules.advice.running_on import has_fighting
from rules.basics.windows import MOVING, Concession, Moment, Opening
from rules.views.facts import Appeared, Identified, Launched

_POST_ROOM, _CARD_ROOM = 1800, 400
_HOW_TO_DEPLOY = "Each side picks where to start. **Ready** takes the usual places, and **My orders** changes them."


def tell(out: Outgoing, posts: Sequence[Post]) -> None:
    match = out.match
    for post in posts:
        told = _story(post)
        is_between_deployments = match.live and match.moment.window == "deploy" and not _is_opening(post)
        if is_between_deployments and not told and not any(seat.dm_closed for seat in match.owing):
            continue
        # The final report follows at once, and says that much.
        if post.phase.view.result and all(line.facts and closes(line) for line in told):
            continue
        _post(out, post, told, is_newest=post is posts[-1] and not match.is_folding)
        _post_outside(out, post, told, is_last=post is posts[-1])


def next_words(match: MatchView) -> str:
    turn, window = match.moment.turn, match.moment.window
    time = WINDOW_NAMES[window] if window == "deploy" else f"turn {turn} · {WINDOW_NAMES[window]}"
    return f"Next: {time}{prompts.due_words(match)}."


def to_ping(match: MatchView) -> tuple[int, ...]:
    """By the public picture, not by who is ready: that stays private until the first reminder."""
    return tuple(seat.user for seat in match.players if seat.dm_closed and seat.side in match.awaited and not seat.run)


def with_dice_of(match: MatchView, message: Message, first: Moment, last: Moment) -> Message:
    *rows, last_row = message.rows or [[]]
    return replace(message, rows=[*rows, [*last_row, routes.ShowDice(match.id, first, last).button("Dice")]])


def _is_opening(post: Post) -> bool:
    return Opening() in post.phase.occasions


def _is_all_one(post: Post) -> bool:
    """With no shot at its end, what was folded is not told apart."""
    return bool(post.phase.played) and not has_fighting(post.phase.facts)


def _title(post: Post) -> str:
    phase = post.phase
    if played := post.played if _is_all_one(post) else phase.played:
        last, rules = played[-1], phase.view.field.rules
        moves = [moment for moment in played if moment.window in MOVING]
        if moves[1:]:
            return f"Turns {moves[0].turn} to {last.turn}" if moves[0].turn < last.turn else f"Turn {last.turn}"
        # A repair window is told with the fire before it.
        window = rules.fire_windows[-1] if last.window == "repair" and len(played) > 1 else last.window
        return turn_words(rules).titles[window].format(turn=last.turn)
    if phase.view.result:
        return "The end"
    if isinstance(phase.occasions[0], Concession):
        return "A side withdraws"
    return "Deployment" if phase.view.deploying else "All are placed"


def _standing(match: MatchView, post: Post) -> str:
    """The score; or, as the battle opens, who plays each side."""
    known = post.phase.scores
    if scores.any_scored(known):
        # Two sides keep their places from post to post. Of more, those that have scored are ranked.
        ranked = sorted((side for side in match.sides if known[side].points), key=lambda side: -known[side].points)
        sides = ranked if match.sides[2:] else match.sides
        return " · " + scores.figures({side: known[side] for side in sides}, marked_side)
    if post.played or post.phase.view.result:
        return ""
    return " · " + ", ".join(f"{side_mark(side)} {prompts.side_and_players(match, side)}" for side in match.sides)


def _score_news(post: Post) -> Iterator[str]:
    """Points that no shot accounts for, and then the lead."""
    view, known = post.phase.view, post.phase.scores
    if not known:
        return
    yield from (scores.scored_words(objective, points) for objective, points in post.scored)
    if spent := post.hull_spent:
        hull = f"{sum(spent.values())} of {'its' if len(spent) == 1 else 'their'} own hull"
        yield f"{all_marked(view, list(spent))} {agreeing(len(spent), 'use up')} {hull}, which scores as damage."
    if post.new_leader:
        old = f" from {marked_side(post.before.leader)}" if post.before.leader else ""
        doubt = "" if scores.is_whole(known) else ", as far as is known"
        yield f"**{marked_side(post.new_leader)} takes the lead**{old}{doubt}."


def _lull(post: Post) -> str:
    view = post.phase.view
    return _HOW_TO_DEPLOY if view.window == "deploy" else lull(view, bool(post.played))


def _story(post: Post) -> list[Line]:
    """The main events, what they did to the lead, the rest, and then what was folded."""
    lines = digest(post.phase.view, post.facts)
    fresh = set(map(id, post.facts if _is_all_one(post) else post.phase.facts))
    now = [line for line in lines if any(id(fact) in fresh for fact in line.facts)]
    earlier = [line for line in lines if line not in now]
    if news := "\n".join(_score_news(post)):
        now = with_line(now, Line(news, Weight.VITAL + 9), after=Weight.IMPORTANT)
    now, earlier = ([_hard_to_cut(line) for line in some] for some in (now, earlier))
    label = [Line(small("Earlier, with no shots:"), max(line.weight for line in earlier))] if earlier else []
    return [*now, *label, *earlier]


def _body(post: Post, told: list[Line]) -> list[Line]:
    has_an_event = any(line.facts and line.weight >= Weight.VITAL for line in told)
    is_a_lull = _is_all_one(post) and not has_an_event
    return [Line(_lull(post), Weight.VITAL), *told] if is_a_lull or not told else told


def _picture(match: MatchView, post: Post) -> MapPicture:
    picture = prompts.map_of(match, post.phase.view, _title(post), post.phase.since_moving)
    moves = [moment for moment in post.played if moment.window in MOVING]
    return replace(picture, trail_from=moves[0]) if moves[1:] else picture


def _hard_to_cut(line: Line) -> Line:
    """Where a post must be cut, a small hit goes before a sighting or a launch."""
    is_only_here = any(isinstance(fact, Identified | Appeared | Launched) for fact in line.facts)
    return line._replace(weight=max(line.weight, Weight.VITAL - 5)) if is_only_here else line


def _post(out: Outgoing, post: Post, told: list[Line], is_newest: bool) -> None:
    match, view, known = out.match, post.phase.view, post.phase.scores
    lines = [Line(f"**{_title(post)}**{_standing(match, post)}", Weight.ALWAYS), *_body(post, told)]
    if post.after.has_shown_doubt and not post.before.has_shown_doubt:
        lines.append(Line(small(f"{scores.PLUS} {scores.maybe_hidden(known)}"), Weight.ALWAYS))
    pinged: tuple[int, ...] = ()
    rows: list[Row] = [[table.button(match, view.moment)]]
    if is_newest and match.live:
        pinged, rows = to_ping(match), prompts.buttons(match, "thread")
        whose = " The maps here show what everyone knows." if view.field.has_fog and not post.played else ""
        lines.append(Line(" ".join([small(next_words(match) + whose), *map(mention, pinged)]), Weight.ALWAYS))
    text = fitted([lines], _POST_ROOM, small("Dice has the rest."))
    message = Message(text, rows, _picture(match, post), silent=not pinged, mentions=pinged)
    has_dice = post.played and dice_lines(view, post.facts)
    out.post(with_dice_of(match, message, post.played[0], post.played[-1]) if has_dice else message)


def _post_outside(out: Outgoing, post: Post, told: list[Line], is_last: bool) -> None:
    match = out.match
    if not match.venue:
        return
    standing = _standing(match, post) if post.played else ""
    summary = [
        Line(f"{prompts.name(match)} · {_title(post).lower()}{standing}", Weight.ALWAYS),
        *told,
        Line(small(f"Follow it in <#{match.venue.thread}>"), Weight.ALWAYS),
    ]
    picture = _picture(match, post)
    if match.terms.channel_reports and post.played:
        out.post_outside(Message(fitted([summary], _POST_ROOM, ""), picture=picture, silent=True))
    # A league's standings link to its battles, and must not be pushed out of sight.
    if is_last and match.live and not match.league:
        out.post_outside(Message(fitted([summary], _CARD_ROOM, ""), picture=picture, silent=True), "card")
