"""Asking players to agree to terms that have changed."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.text.markup import escape, mention, small
from bot.display.text.reasons import each_kind
from bot.display.text.unspent import unspent_lines
from bot.display.text.words import side_name, some_of
from bot.matches.messages import briefings, lobby_news, prompts, waiting_news
from bot.matches.model.terms import PublicTerms
from bot.matches.model.views import MatchView, Outgoing
from rules.basics.reasons import Reason
from rules.designs.design import Design


def marked(lines: Sequence[str], before: Sequence[str] | None) -> list[str]:
    """With what has gone too, since a limit that is lifted leaves no new line. A blank line ends the list."""
    if before is None:
        return [*(f"- {line}" for line in lines), ""]
    new = [f"- **{line}**" for line in lines if line not in before]
    lifted = " · ".join(line for line in before if line not in lines)
    gone = [small(f"No longer: {lifted}") if new else f"**No longer:** {lifted}"] if lifted else []
    same = small(f"As before: {' · '.join(line for line in lines if line in before)}")
    return [*new, "", *gone, same, ""] if new or gone else ["At most the layout of the table is new.", same, ""]


def _question(
    match: MatchView, user: int, lead: str, before: PublicTerms | None, warnings: Sequence[str] = ()
) -> Message:
    seat = match.seat_of(user)
    assert seat
    terms = marked(lobby_news.all_lines(match.terms, match), lobby_news.all_lines(before, match) if before else None)
    terms += map(small, lobby_news.due_lines(match))
    ask = f"You play {side_name(seat.side)}. The battle waits until you agree, or leave."
    are_known = before and before.objectives == match.terms.objectives
    text = "\n".join([lead, *terms, *([] if are_known else briefings.lobby_lines(match)), *warnings, ask])
    return Message(text, [lobby_news.agree_or_leave(match)], briefings.table_picture(match.terms))


def asked(out: Outgoing, fleets: Mapping[int, list[Design]]) -> None:
    """`fleets` has everyone who is to be asked, with the fleet that each picked. Its budget may have grown."""
    match = out.match
    lead = f"The terms of battle {match.id} have changed."
    for seat in (seat for seat in match.players if seat.user in fleets):
        warnings = unspent_lines(fleets[seat.user], match.terms.fleet_terms_for(seat.side))
        out.tell(seat, _question(match, seat.user, lead, match.settled_terms, warnings))
        if seat.dm_closed:
            text = f"{mention(seat.user)}: the terms have changed. Read them above, and press **Agree**."
            out.post(Message(text, mentions=(seat.user,)))


def joined_late(out: Outgoing, user: int) -> None:
    lead = f"You have a seat in battle {out.match.id}. These are its terms."
    out.reply(_question(out.match, user, lead, None))


def changed_again(out: Outgoing, user: int) -> None:
    lead = "The terms have changed again, so that did not count. Here they are."
    out.reply(_question(out.match, user, lead, out.match.settled_terms))


def unfit_fleet(faults: Sequence[Reason]) -> str:
    return f"**Your fleet no longer fits:** {escape(each_kind(faults, usual=3))}."


def will_be_asked(users: Sequence[int]) -> list[str]:
    names = some_of([mention(user) for user in users], 4)
    return [small(f"When you press **Done**, {names} will be asked to agree.")] if users else []


def panel_opened(out: Outgoing, panel: Message, is_new: bool) -> None:
    match = out.match
    where = lobby_news.whereabouts(match)
    lead = "It" if match.editing else "It begins when someone joins. Once you tap anything here, it"
    wait = f"{lead} waits until you press **Done**."
    out.reply(replace(panel, text=f"Battle {match.id} is open{where}. {wait}\n{panel.text}") if is_new else panel)


def _has_yet_to_pick(match: MatchView, user: int) -> bool:
    seat = match.seat_of(user)
    if not seat or seat != match.team(seat.side)[0]:
        return False
    return bool(match.terms.budget(seat.side)) and seat.side not in match.with_fleets


def _what_next(match: MatchView, user: int, lead: str, faults: Sequence[Reason]) -> Message:
    where = lobby_news.whereabouts(match)
    if match.status:
        return Message(f"{lead} The battle has begun{where}.")
    others = [mention(other) for other in match.to_agree if other != user]
    lines = [f"{lead} {prompts.name(match)} is gathering{where}."]
    lines += [f"It waits for {some_of(others, 4)} to agree."] if others and not match.editing else []
    lines += waiting_news.check_lines(match)
    lines += [f"{unfit_fleet(faults)} Pick another."] if faults else []
    buttons: Row = []
    if _has_yet_to_pick(match, user):
        buttons.append(routes.PickFleet(match.id).button("Pick a fleet", "primary"))
    if user == match.organiser:
        buttons.append(routes.ChangeTerms(match.id).button("Change terms"))
    return Message("\n".join(lines), [buttons] if buttons else [])


def finished(out: Outgoing, user: int, faults: Sequence[Reason]) -> None:
    out.reply(_what_next(out.match, user, "The terms are set.", faults))


def agreed(out: Outgoing, user: int, faults: Sequence[Reason]) -> None:
    out.reply(_what_next(out.match, user, "Agreed.", faults))


def awaited(out: Outgoing) -> None:
    names = some_of([mention(user) for user in out.match.to_agree], 6)
    out.reply(f"It cannot start until {names} agree{'s' if len(out.match.to_agree) == 1 else ''} to the terms.")
