"""Whether a player is ready, and the dangers that hold their Ready back."""

from msgspec.structs import replace

from bot.matches.actions import runs
from bot.matches.messages.order_replies import LossWarning
from bot.matches.model.match import Match
from bot.matches.model.meeting import Seat
from rules.advice.safety import hazards, parting_badly
from rules.orders.grammar import Readiness


def settle(match: Match, seat: Seat, wanted: Readiness | None) -> LossWarning | None:
    """After any message or tap. With no word on it, a player who was ready stays so, unless there is a warning."""
    if wanted in (None, "run on") and seat.run:
        return None
    if not wanted and not seat.is_ready(match.moment):
        return None
    as_before: Readiness = "ready turn" if seat.ready_through == match.moment.turn else "ready"
    warning = None if wanted == "unready" else _new_warning(match, seat, wanted or as_before)
    if warning or wanted == "unready":
        seat.ready_for, seat.ready_through = None, 0
    elif wanted:
        _set_ready(match, seat, wanted)
    return warning


def _new_warning(match: Match, seat: Seat, wanted: Readiness) -> LossWarning | None:
    """Each danger holds Ready back once in a turn, so a second Ready goes through."""
    view, sheet = match.view_of(seat), match.begun().sheet(seat.side)
    pressing = hazards(view, sheet)
    if view.window != "deploy":
        # A loss in a later turn that nothing can be done about now is told in that turn.
        pressing = [one for one in pressing if one.peril.at_once or one.way_out or one.from_early_change]
    parting = parting_badly(view, sheet)
    when = "deploy" if view.window == "deploy" else view.turn
    dangers = [f"{when} {one.ship} {one.peril.lost:.2f} {one.peril.at_once:.2f}" for one in pressing]
    dangers += [f"{when} {ship}" for ship in parting]
    draft = match.draft_of(seat)
    known, draft.warned_of = draft.warned_of, dangers
    return None if set(dangers) <= set(known) else LossWarning(pressing, parting, wanted)


def _set_ready(match: Match, seat: Seat, wanted: Readiness) -> None:
    owed, moment = bool(match.owing), match.moment
    seat.ready_for = replace(moment, deploying=seat.side) if moment.window == "deploy" else moment
    match.draft_of(seat).lapse = None
    if wanted == "ready turn" and moment.window != "deploy":
        seat.ready_through = moment.turn
    if wanted == "run on" and (run := match.run_for(seat.side)):
        runs.begin(match, seat, run)
    if owed and not match.owing:
        match.window.closer = seat.user
