"""Takes a player's orders and their Ready, however they come."""

import re

from bot.display.taps import PagePath, read_tap
from bot.matches import fog
from bot.matches.actions import readiness, runs, seating, ship_sharing
from bot.matches.actions.asking import answer_questions
from bot.matches.actions.offering import offers_after
from bot.matches.messages import access, order_replies, refusals
from bot.matches.messages.order_replies import OrdersRead, has_urgent_news
from bot.matches.model.change import Change
from bot.matches.model.meeting import LONGEST_SIGNAL, Seat
from bot.runtime.refusal import Refused
from rules.advice.picking import left_to_their_exits, lost_to, message_for
from rules.advice.safety import hazards, way_out_text
from rules.basics.text import fold
from rules.basics.windows import Moment
from rules.orders.mending import as_one_message
from rules.orders.picks import Pick
from rules.orders.sheet import Echo, as_text
from rules.orders.vocabulary import COURTESY, any_of

_UNDO_STEPS = 10
_SIGNALS_A_WINDOW = 5
_LONGEST_REQUEST = 200
_REGRETS = ("no", "nope", "wait", "whoops", "never mind", "nevermind", "nvm", "my bad")
_WHAT_WAS_SENT = ("that", "this", "it", "last", "the last", "my last", "one", "order")
_AROUND_A_REQUEST = re.compile(rf"\b{any_of((*COURTESY, *_REGRETS, *_WHAT_WAS_SENT))}|[\s/.,!?]")
_SIGNAL = re.compile(r"(?:^|;)[ \t]?/?say(?:: ?| )(\S.*)", re.IGNORECASE | re.MULTILINE)


def suggest(change: Change, user: int) -> None:
    # It brings NumPy, which only a worker should pay for.
    from rules.captain.commanders import advise_beside

    seat = access.commander(change.match, user)
    battle = change.match.begun()
    text, reason = advise_beside(change.match.view_of(seat), battle.sheet(seat.side), battle.secret(seat.side))
    change.note_for(seat, order_replies.suggested, change.hold(user, text) if text else None, reason)


def _write(change: Change, seat: Seat, text: str, whole: bool = False) -> tuple[Echo, bool]:
    """The echo, and whether the sheet changed."""
    match, battle = change.match, change.match.begun()
    before = battle.sheet(seat.side)
    own_before = as_text(match.view_of(seat), before)
    echo = battle.write(seat.side, text, whole=whole, commanded=match.commanded_by(seat))
    seating.heard_from(change, seat)
    seat.acted_in = match.moment
    if echo.sheet == before:
        return echo, False
    draft = match.draft_of(seat)
    draft.earlier_sheets = [*draft.earlier_sheets, own_before][-_UNDO_STEPS:]
    match.window.sheet_versions[seat.side] = match.window.sheet_versions.get(seat.side, 0) + 1
    if len(match.team(seat.side)) > 1:
        change.note_for(seat, order_replies.sheet_changed, echo)
    return echo, True


def tap(change: Change, user: int, moment: Moment, page: PagePath, pick: Pick) -> None:
    match, seat = change.match, access.commander(change.match, user)
    if not match.is_open(moment):
        change.note_for(seat, order_replies.stale_tap)
    elif pick.scope == "undo":
        _undo_by_tap(change, seat, page, pick.text)
    elif ship_sharing.typed_hand_over(change, seat, pick.text):
        change.note_for(seat, order_replies.tapped, Echo({}), PagePath(), order_replies.TapNews())
    else:
        view, sheet = match.view_of(seat), match.begun().sheet(seat.side)
        text, leaving = message_for(view, sheet, pick), left_to_their_exits(view, sheet, pick)
        echo, _ = _write(change, seat, text, whole=pick.scope == "withdraw")
        echo.replaced, news = lost_to(pick, echo), order_replies.TapNews(leaving=leaving)
        if pick.scope == "withdraw":
            # The rest of the sheet was only written again.
            echo, news = Echo(echo.sheet, refused=echo.refused), news._replace(withdrawn=echo.replaced)
        _answer_tap(change, seat, echo, page, news)


def _answer_tap(change: Change, seat: Seat, echo: Echo, page: PagePath, news: order_replies.TapNews) -> None:
    stopped = runs.stop(change.match, seat)
    warned = bool(readiness.settle(change.match, seat, None))
    change.note_for(seat, order_replies.tapped, echo, page, news._replace(warned=warned, stopped=stopped))


def _undo_by_tap(change: Change, seat: Seat, page: PagePath, version: str) -> None:
    """A doubled tap takes back one change."""
    match = change.match
    if match.draft_of(seat).earlier_sheets and version == str(match.window.sheet_versions.get(seat.side, 0)):
        echo, _ = _take_back(change, seat)
        _answer_tap(change, seat, Echo(echo.sheet, refused=echo.refused), page, order_replies.TapNews(undone=True))
    else:
        change.note_for(seat, order_replies.stale_undo, page)


def _take_back(change: Change, seat: Seat) -> tuple[Echo, bool]:
    draft = change.match.draft_of(seat)
    *older, last = draft.earlier_sheets
    written = _write(change, seat, last, whole=True)
    draft.earlier_sheets = older
    return written


def say(change: Change, user: int, text: str) -> None:
    seat = access.commander(change.match, user)
    if len(text) > LONGEST_SIGNAL:
        raise Refused(refusals.SIGNAL_TOO_LONG)
    if seat.signals >= _SIGNALS_A_WINDOW:
        raise Refused(refusals.TOO_MANY_SIGNALS)
    seat.signals += 1
    change.note(order_replies.signalled, seat.side, text)


def give(change: Change, user: int, text: str, *, whole: bool = False, in_thread: bool = False) -> None:
    if (orders := answer_questions(change, user, text)) is not None:
        _give_orders(change, user, orders, whole, in_thread)


def _give_orders(change: Change, user: int, text: str, whole: bool, in_thread: bool) -> None:
    match = change.match
    seat = access.commander(match, user)
    if request := {"suggest": suggest, "undo": undo}.get(_request(text)):
        request(change, user)
        return
    if ship_sharing.typed_hand_over(change, seat, text):
        return
    if signals := _SIGNAL.findall(text):
        say(change, user, " ".join(signals))
        text = _SIGNAL.sub("", text)
        if not text.strip() and not whole:
            return
    view, before = match.view_of(seat), match.begun().sheet(seat.side)
    echo, changed = _write(change, seat, text, whole)
    if not (whole or echo.accepted or echo.replaced or echo.refused or echo.readiness):
        raise Refused(refusals.NO_ORDERS)
    # A failed order takes back an earlier `ready`; a stray "thanks" does not.
    spoilt = echo.readiness or (seat.is_ready(match.moment) and any(one.unit for one in echo.refused))
    held_back = bool(echo.refused and spoilt)
    is_an_order = whole or held_back or echo.accepted or echo.replaced or echo.readiness not in (None, "run on")
    stopped = bool(is_an_order) and runs.stop(match, seat)
    warning = readiness.settle(match, seat, "unready" if held_back else echo.readiness)
    offers = offers_after(change, user, view, before, text, echo, whole)
    read = OrdersRead(seat, echo, changed, held_back, offers, in_thread=in_thread, warning=warning, stopped=stopped)
    change.note_for(seat, order_replies.echoed, read)


def undo(change: Change, user: int) -> None:
    seat = access.commander(change.match, user)
    draft = change.match.draft_of(seat)
    if runs.is_under_way(change.match, seat) and not draft.earlier_sheets:
        stop_running(change, user)
        return
    if not draft.earlier_sheets:
        raise Refused(refusals.NOTHING_TO_UNDO)
    echo, changed = _take_back(change, seat)
    stopped = runs.stop(change.match, seat)
    warning = readiness.settle(change.match, seat, None)
    read = OrdersRead(seat, echo, changed, held_back=False, undone=True, warning=warning, stopped=stopped)
    change.note_for(seat, order_replies.echoed, read)


def stop_running(change: Change, user: int) -> None:
    """From a button, which outlasts its window but must not take back a later Ready."""
    if not runs.is_under_way(change.match, access.commander(change.match, user)):
        raise Refused(refusals.NOT_RUNNING)
    give(change, user, "unready")


def _request(text: str) -> str:
    """Without the courtesy around it."""
    return _AROUND_A_REQUEST.sub("", fold(text)) if len(text) <= _LONGEST_REQUEST else ""


def press(change: Change, user: int, moment: Moment, order: str, in_thread: bool = False) -> None:
    """From a button, which belongs to one window."""
    match, seat = change.match, access.commander(change.match, user)
    # The thread has no private news, and they may not read their DMs.
    is_unseen = in_thread and seat.acted_in != moment
    if not match.is_open(moment):
        change.note_for(seat, order_replies.stale_button)
    elif is_unseen and (seat in match.owing or match.untold(seat)) and has_urgent_news(fog.reader(match, user)):
        _write(change, seat, "")
        change.note_for(seat, order_replies.news_first, runs.stop(match, seat))
    else:
        if isinstance(pick := read_tap(order), Pick) and pick.scope == "shorthand":
            order = message_for(match.view_of(seat), match.begun().sheet(seat.side), pick)
        give(change, user, order, in_thread=is_unseen)


def steer_clear(change: Change, user: int, moment: Moment) -> None:
    """Gives each of the player's ships in peril its way out, as their orders stand now."""
    match, seat = change.match, access.commander(change.match, user)
    ways_out = []
    if match.is_open(moment):
        view = match.view_of(seat)
        ways_out = [way_out_text(view, one) for one in hazards(view, match.begun().sheet(seat.side))]
        if not any(ways_out):
            raise Refused(refusals.NOTHING_TO_STEER)
    press(change, user, moment, as_one_message(filter(None, ways_out)))
