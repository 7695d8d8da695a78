"""Whom a live battle waits for: the ready check, and the line that is kept up to date under its newest message."""

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import LINE_MARK, NEW_LINE, STAND_IN, WITH_LINE, Destination, Message, Row
from bot.display.text.markup import mention, small
from bot.display.text.words import duration, some_of
from bot.matches.messages import prompts
from bot.matches.messages.thread_posts import next_words, to_ping
from bot.matches.model.clock import UNCHECKED_DEADLINE
from bot.matches.model.views import MatchView, Outgoing

_MOST_NAMES = 5


def _names(match: MatchView, reader: int | None = None) -> str:
    users = sorted(match.openly_awaited.users, key=lambda user: user != reader)
    return some_of(["you" if user == reader else mention(user) for user in users], _MOST_NAMES)


def here_button(match: MatchView) -> Row:
    return [routes.Here(match.id).button("Here", "success")] if match.ready_check else []


def check_lines(match: MatchView) -> list[str]:
    if not match.ready_check:
        return []
    waits = "Its short deadline waits" if match.status else "It waits"
    return [f"{waits} for {_names(match)} to press **Here**."]


def called(out: Outgoing, users: list[int]) -> None:
    match = out.match
    limit = f"{prompts.name(match)} gives you {duration(match.terms.deadline or 0)} to answer each time"
    if match.status:
        terms = f"{limit}, once everyone is here. Until then you have {duration(UNCHECKED_DEADLINE)}."
    else:
        terms = f"{limit}, so it begins only once everyone is here."
    text, rows = f"**Ready to play?** {terms}", [here_button(match)]
    way_out = [] if match.status else [small("If not, it waits. `/battle leave` gives up your seat.")]
    seats = [seat for seat in match.players if seat.user in users]
    for seat in seats:
        out.tell(seat, Message("\n".join([text, *way_out]), rows))
    pinged = tuple(seat.user for seat in seats if seat.dm_closed)
    out.post(Message(" ".join([text, *map(mention, pinged)]), rows, silent=not pinged, mentions=pinged))


def answered(out: Outgoing) -> None:
    match = out.match
    if match.ready_check:
        out.reply(" ".join([f"You are here for battle {match.id}.", *check_lines(match)]))
    elif match.status:
        out.reply(f"{prompts.name(match)} is under way.")
    else:
        out.reply(f"{prompts.name(match)} is still gathering. I will ask if you are here when it can begin.")


def all_here(out: Outgoing) -> None:
    if out.match.attended:
        prompts.announce(out, f"its short deadline is running{prompts.due_words(out.match)}.")


def _awaited_words(match: MatchView, reader: int | None = None) -> str:
    awaited = match.openly_awaited
    label = "Not here yet" if awaited.in_a_check else "Still to answer"
    return f"{label}: {_names(match, reader)}" if awaited.users else ""


def _line(match: MatchView, place: Destination) -> str:
    """A stand-in says it for the thread."""
    if place.kind == "channel" and match.is_folding:
        return ""
    words = _awaited_words(match, place.id if place.kind == "user" else None)
    return words and LINE_MARK + words


def stand_in(out: Outgoing, launches: list[str], is_a_new_window: bool) -> None:
    """While quiet play is folded, one line has the deadline and the buttons. Without DMs, it is a player's prompt."""
    match, pinged, awaited = out.match, to_ping(out.match), _awaited_words(out.match)
    unnamed = (name for name in map(mention, pinged) if name not in awaited)
    parts = ["No shots.", *launches, next_words(match), *unnamed, awaited]
    notifies = is_a_new_window and any(seat.dm_closed for seat in match.players)
    text, rows = LINE_MARK + " ".join(filter(None, parts)), prompts.buttons(match, "thread")
    out.post(Message(text, rows, silent=not notifies, mentions=pinged if notifies else ()), STAND_IN)


def remove_stand_in(out: Outgoing) -> None:
    out.post(Message(""), STAND_IN)


def show_line(out: Outgoing, unseated: list[int]) -> None:
    """Once all else is written. It goes under each place's last message, and the one that had it is edited."""
    match = out.match
    places = [Destination("user", seat.user) for seat in match.players if seat.takes_dms]
    places += [Destination("channel", match.venue.thread)] if match.venue and match.has_thread else []
    last = {to: index for index, (to, message, slot) in enumerate(out.messages) if not (slot or message.panel)}
    for place in places:
        line = _line(match, place)
        if line and place in last:
            _, message, _ = out.messages[last[place]]
            out.messages[last[place]] = (place, replace(message, text=f"{message.text}\n{line}"), WITH_LINE)
        out.messages.append((place, Message(line), NEW_LINE))
    out.messages += [(Destination("user", user), Message(""), NEW_LINE) for user in unseated]
