from collections.abc import Sequence

from msgspec.structs import replace

from bot.display.message import MapPicture, Message, TablePicture
from bot.display.text import scores
from bot.display.text.briefing import due_lines
from bot.display.text.lines import Line, Weight, fading, fitted, texts
from bot.display.text.markup import escape, small
from bot.display.text.words import side_name, side_names
from bot.matches.messages import prompts
from bot.matches.model.terms import PublicTerms
from bot.matches.model.views import MatchView, Reader
from rules.designs.design import Design
from rules.pickup import flagship
from rules.pieces.objective import Objective

_LOBBY_ROOM = 900


def budget_lines(terms: PublicTerms) -> list[str]:
    if len({terms.budget(side.name) for side in terms.sides}) <= 1:
        return [f"Fleets of up to {terms.points} points"]
    return [f"{side_name(side)} brings up to {points} points" for side, points in terms.budgets.items()]


def what_its_author_knows(terms: PublicTerms) -> str:
    if terms.budgets:
        return "A player wrote this mission, and so knows all but the fleets that are brought to it."
    return "A player wrote this scenario and its fleets, and so knows what every side has."


def who_picks(terms: PublicTerms) -> str:
    if len(terms.budgets) == len(terms.sides):
        return "Each side presses **Pick a fleet**."
    return f"{side_names(list(terms.budgets))} must press **Pick a fleet**."


def flagship_lines(terms: PublicTerms, side: str, fleet: Sequence[Design]) -> list[str]:
    """For the player who has just brought it."""
    wanted = side in terms.flagships_wanted
    return [f"Your flagship is the dearest ship: **{escape(flagship(fleet).name)}**."] if wanted else []


def _secrets(terms: PublicTerms) -> list[str]:
    return ["A side may also have secret objectives."] if terms.maybe_secrets else []


def lobby_lines(match: MatchView) -> list[str]:
    if not match.terms.has_objectives:
        return []
    lines = [
        Line("**Objectives**", Weight.ALWAYS),
        *fading(scores.by_side(list(match.terms.objectives), match.sides, match.terms.lone_roles), Weight.VITAL, 1),
        Line(small(" ".join([scores.HOW_TO_WIN, *_secrets(match.terms)])), Weight.ALWAYS),
    ]
    return [fitted([lines], _LOBBY_ROOM, small("`/briefing` has the rest."))]


def table_picture(terms: PublicTerms) -> TablePicture:
    return TablePicture(terms.title, terms.field, terms.sides, terms.objectives, terms.landmarks)


def lobby_picture(match: MatchView) -> TablePicture | None:
    return table_picture(match.terms) if match.terms.has_objectives else None


def _small_print(match: MatchView, known: list[Objective]) -> list[str]:
    exits = any(one.kind == "exit" for one in known)
    rules = [scores.HOW_TO_WIN, f"{scores.LEAVING}{', unless it gets through by its exit' if exits else ''}."]
    if any(one.kind == "hold" for one in known):
        rules.append(scores.HOW_TO_HOLD)
        rules += [scores.UNOPPOSED] if match.terms.field.turns else []
    return [small(" ".join([*rules, *_secrets(match.terms)]))]


def _for_anyone(match: MatchView) -> Message:
    lines = [prompts.name(match), *filter(None, [escape(match.terms.about)])]
    if match.terms.has_objectives:
        public = list(match.terms.objectives)
        lines += scores.by_side(public, match.sides, match.terms.lone_roles, in_full=True)
        lines += ["", *_small_print(match, public)]
    else:
        lines.append(scores.NO_OBJECTIVES)
        lines.append(small(f"{scores.LEAVING}."))
    return Message("\n".join(lines), picture=lobby_picture(match))


def _briefing_map(reader: Reader) -> MapPicture | TablePicture:
    """Once the fleets have moved it is of the objectives alone: a fight is a huddle on a map of the whole table."""
    view = reader.view
    if view.has_objectives and view.turn > 1:
        return replace(table_picture(reader.match.terms), objectives=tuple(one.objective for one in view.objectives))
    return replace(prompts.map_for(reader, title="briefing"), zoom="table")


def briefing(reader: Reader) -> Message:
    match = reader.match
    if not (reader.seat and match.status and reader.is_briefed):
        return _for_anyone(match)
    view = reader.view
    lines = [f"{prompts.name(match)} · {side_name(view.viewer)}'s briefing"]
    if reader.briefing:
        lines.append(f"> {escape(reader.briefing)}")
    lines += [*due_lines(view), *scores.role_lines(view)]
    if view.has_objectives:
        known = [one.objective for one in view.objectives]
        against = [one for one in known if one.side != view.viewer]
        theirs = scores.by_side(against, match.sides, match.terms.lone_roles, in_full=True)
        ours = [scores.progress_line(one, match.terms.lone_roles) for one in view.own_objectives]
        lines += ["**Your objectives**", *ours, ""] if ours else ["You have no objectives, and score by damage alone."]
        lines += ["**Against you**", *theirs, ""] if theirs else []
        lines += _small_print(match, known)
    lines += texts(prompts.score_lines(reader))
    return Message("\n".join(lines), picture=_briefing_map(reader), silent=True)
