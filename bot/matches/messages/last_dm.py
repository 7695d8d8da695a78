"""The one DM that tells a player how their battle ended."""

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.lines import Line, Weight, fading, fitted
from bot.display.text.markup import small
from bot.display.text.story import closes, story
from bot.display.text.words import a_few, all_marked, call, grouped, marked_side, outcome, spelled
from bot.matches.messages import final_report, prompts, verdicts
from bot.matches.model.views import Closing, Ending, MatchView, Outgoing, Reader
from rules.basics.windows import Moment
from rules.views.facts import CoreHit
from rules.views.view import View

_ROOM, _ROOM_FOR_THE_REPORT = 900, 1650
_BLOW_LINES, _NEWS_LINES, _MOST_NAMED = 2, 3, 6
_FATES = {"active": "survived", "departed": "survived", "hulk": "lost", "destroyed": "lost", "due": "never arrived"}
_DRAWS = {"agreed": "You draw, by agreement", "points": "You draw on points", "victory": "You draw: nobody is left"}


def _verdict(match: MatchView, ending: Ending, side: str) -> str:
    result = verdicts.result_of(match)
    if result.cause == "closed":
        return f"**{outcome(result)}.**"
    if ending.places[side] == 1 and not result.winner:
        return f"**{_DRAWS[result.cause]}.**"
    if result.winner != side and len(match.sides) > 2:
        return f"**You come {verdicts.place_words(ending, side)} of {len(match.sides)}.** {outcome(result)}."
    won = "win" if result.winner == side else "lose"
    who = f"Your team {won}s" if len(match.team(side)) > 1 else f"You {won}"
    return f"**{who}{' on points' if result.cause == 'points' else ''}.**"


def _still_matters(line: Line) -> bool:
    """The verdict stands for what closes the battle, and a core hit tells of turns that will not come."""
    return line.weight >= Weight.IMPORTANT and not closes(line) and not isinstance(line.facts[0], CoreHit)


def _weightiest(lines: list[Line], most: int) -> list[str]:
    """In their own order."""
    events = list(filter(_still_matters, lines))
    chosen = sorted(events, key=lambda line: -line.weight)[:most]
    return [line.text for line in events if line in chosen]


def _last_blow(reader: Reader, closing: Closing) -> list[str]:
    """With the most of whatever else the player has yet to be told."""
    view = reader.view
    told = story(view, reader.news)
    if not closing.blow or closing.blow[-1] in reader.news:
        return _weightiest(told, _NEWS_LINES)
    first, *others = _weightiest(story(view, closing.blow), _BLOW_LINES) or [""]
    earlier = [f"In turn {closing.turn}: {first}", *others] if first else []
    return [*earlier, *_weightiest(told, _NEWS_LINES - len(earlier))]


def _score(match: MatchView, ending: Ending, closing: Closing) -> list[str]:
    if verdicts.scores_are_public(match):
        return [verdicts.score_line(match, ending)]
    known = closing.known_scores if match.has_record else {}
    floors = [f"{marked_side(side)} {points:.0f}+" for side, points in known.items() if round(points)]
    return [f"Known score: {', '.join(floors)}. The rest is secret until the league ends."] if floors else []


def _ships(view: View, kills: list[str]) -> str:
    fates = grouped((ship for ship in view.ships.values() if not ship.decoy), lambda ship: _FATES[ship.status])
    told = []
    for fate, ships in fates.items():
        who = a_few((call(view, ship.id) for ship in ships), _MOST_NAMED)
        if len(fates) == 1 and len(ships) > 1:
            who = "both" if len(ships) == 2 else f"all {spelled(len(ships))}"
        told.append(f"{who} {fate}")
    destroyed = f" You destroyed {all_marked(view, kills, _MOST_NAMED)}." if kills else ""
    return f"Your side: {'; '.join(told)}.{destroyed}"


def _sides(match: MatchView, ending: Ending) -> list[list[Line]]:
    if not match.has_thread:
        return final_report.side_blocks(match, ending)
    # Nobody can tell from the last map why a mission was lost.
    is_itemised = match.terms.has_objectives and ending.revealed
    return final_report.side_blocks(match, ending, with_ships=False) if is_itemised else []


def _rows(reader: Reader, closing: Closing) -> list[Row]:
    match = reader.match
    rows = verdicts.buttons(match)
    # Without a thread there is no post to find them under.
    if closing.blow and not match.has_thread:
        dice = routes.ShowDice(match.id, Moment(closing.turn, "plot"), match.moment).button("Dice")
        rows = [[*(item for row in rows for item in row), dice]]
    return [*rows, *final_report.next_battles(match)]


def tell(out: Outgoing, reader: Reader, ending: Ending, closing: Closing) -> None:
    """Where there is no thread to hold the final report, it has that too."""
    match, side = reader.match, reader.view.viewer
    sides = _sides(match, ending)
    has_scores = sides and verdicts.scores_are_public(match)
    news = [
        Line(f"{prompts.name(match)}: {_verdict(match, ending, side)}", Weight.ALWAYS),
        *fading(verdicts.how_it_ended(match, ending, side), Weight.ALWAYS),
        *fading(_last_blow(reader, closing), Weight.VITAL + 20),
        *fading([_ships(reader.view, closing.kills)] if match.has_thread else [], Weight.VITAL),
        *fading([] if has_scores else _score(match, ending, closing), Weight.ALWAYS),
    ]
    foot = fading(verdicts.thread_link(match) or final_report.footnotes(match, ending), Weight.ALWAYS)
    room, whole = (_ROOM, "The thread") if match.has_thread else (_ROOM_FOR_THE_REPORT, "Replay")
    text = fitted([news, *sides, foot] if sides else [news + foot], room, small(f"{whole} has the rest."))
    picture = prompts.map_of(match, reader.view, "the end", closing.drawn)
    message = Message(text, _rows(reader, closing), picture)
    out.tell(reader.seat, message if match.has_thread else final_report.with_files(message, match, ending))
