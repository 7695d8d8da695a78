"""Before the battle: the lobby, fleets, and the start."""

from itertools import count

from bot.display.message import Button, Message, Row, route
from bot.display.text.markup import escape, mention, small
from bot.display.text.words import side_name, side_names
from bot.matches.actions import advance
from bot.matches.messages import prompts
from bot.matches.messages.window_reports import WindowReports
from bot.matches.model import clock
from bot.matches.model.change import Change
from bot.matches.model.match import COMPUTER, Match, Seat
from rules.basics.dice import derive
from rules.basics.errors import InputError
from rules.battle import Battle
from rules.designs.design import Design
from rules.pickup import cost, draft_fleet, fleet_faults, with_fleets
from rules.referee.record import commitment


def terms_line(match: Match) -> str:
    terms, field = match.terms, match.terms.scenario.setup.field
    width, height = field.table or (0, 0)
    parts = [f"{terms.points} points"] * bool(terms.points) + [f"table {width:g} x {height:g}"]
    parts.append(
        "starting velocity by sensor score"
        if field.start_velocity is None
        else f"starting velocity {field.start_velocity}"
    )
    parts.append(f"{field.turns} turns" if field.turns else "no turn limit")
    parts += ["cloaks allowed"] if "cloaks" in field.options else ["no cloaks"] * bool(terms.points)
    parts += ["decoy endurance"] if "decoy_endurance" in field.options else ["tireless decoys"] * bool(terms.points)
    parts += [f"fighter surcharge {terms.surcharge}"] * bool(terms.points)
    parts.append(f"{clock.duration(terms.deadline)} for each window" if terms.deadline else "no deadlines")
    return " · ".join(parts)


def seat_lines(match: Match) -> list[str]:
    lines = []
    for side in match.sides:
        who = [mention(s.user) + " (away)" * s.away if s.user else "the computer" for s in match.team(side)]
        empty = f"kept for {mention(match.reserved[side])}" if side in match.reserved else "open"
        fleet = " · fleet chosen" if side in match.fleets else " · choosing a fleet"
        lines.append(
            f"**{side_name(side)}**: {', '.join(who) or empty}"
            + fleet * bool(who and match.terms.points and not match.battle)
        )
    return lines


def lobby_message(match: Match) -> Message:
    lines = [prompts.name(match), escape(match.terms.scenario.about), small(terms_line(match))]
    if match.terms.origin == "uploaded":
        lines.append("A player wrote this scenario and its fleets, and so knows what every side has.")
    rows: list[Row] = []
    if not match.battle and not match.closed:
        joins: Row = [Button(f"Join {side}", route("join", match.id, side), "success") for side in open_sides(match)]
        tools: Row = [Button("Pick a fleet", route("fleets", match.id), "primary")] * bool(match.terms.points)
        tools += [Button("Add the computer", route("computer", match.id))] * bool(joins)
        tools += [Button("Start", route("start", match.id))] * (match.terms.scenario.least_sides < len(match.sides))
        rows = [row for row in (joins[:3], joins[3:], tools) if row]
    return Message("\n".join(filter(None, lines + seat_lines(match))), rows, mentions=tuple(match.reserved.values()))


def open_sides(match: Match) -> list[str]:
    return [side for side in match.sides if not match.team(side)]


def waiting_room(match: Match) -> None:
    if match.battle or match.closed:
        raise InputError(f"Battle {match.id} " + ("is over." if match.closed else "has already begun."))


def open_lobby(change: Change, side: str | None, opponent: int | None, computer: bool) -> None:
    match = change.match
    match.seats.append(Seat(match.organiser, side or match.sides[0]))
    if opponent:
        match.reserved[open_sides(match)[0]] = opponent
    for empty in open_sides(match) if computer else ():
        if empty not in match.reserved:
            _seat_computer(match, empty)
    _gather(change)


def open_rematch(change: Change, old: Match) -> None:
    """The same sides again, each kept for its first player."""
    match = change.match
    match.seats.append(Seat(match.organiser, old.player(match.organiser).side))
    for side in open_sides(match):
        for lead in old.team(side)[:1]:
            if lead.user == COMPUTER:
                _seat_computer(match, side)
            else:
                match.reserved[side] = lead.user
    _gather(change)


def note_rematch(change: Change, battle: int) -> None:
    change.match.rematch = battle


def _gather(change: Change) -> None:
    match = change.match
    if match.place:
        change.post_outside(
            Message(f"{prompts.name(match)} is gathering in <#{match.place.thread}>.", silent=True), "card"
        )
    refresh(change)


def refresh(change: Change) -> None:
    """Shows the lobby as it now is, and starts the battle once it is full."""
    match = change.match
    match.touched_at = change.now
    if not match.battle and not open_sides(match) and not _lacking_fleets(match):
        _begin(change)
    else:
        change.post(lobby_message(match), "lobby")


def _lacking_fleets(match: Match) -> list[str]:
    return [side for side in match.sides if match.terms.points and match.team(side) and side not in match.fleets]


def allows_cloaks(match: Match) -> bool:
    return "cloaks" in match.terms.scenario.setup.field.options


def drawn_fleet(match: Match, purpose: str) -> list[Design]:
    draws = count()
    terms = match.terms
    return draft_fleet(
        terms.points,
        terms.surcharge,
        allows_cloaks(match),
        lambda n: derive(match.seed, f"{purpose}/{next(draws)}", n) - 1,
    )


def _seat_computer(match: Match, side: str) -> None:
    match.seats.append(Seat(COMPUTER, side))
    match.reserved.pop(side, None)
    if match.terms.points:
        match.fleets[side] = drawn_fleet(match, f"fleet/{side}")


def _organiser_only(match: Match, user: int, deed: str) -> None:
    waiting_room(match)
    if user != match.organiser:
        raise InputError(f"Only the organiser can {deed}.")


def add_computer(change: Change, user: int) -> str:
    match = change.match
    _organiser_only(match, user, "add the computer")
    side = min(open_sides(match), key=lambda side: side in match.reserved, default=None)
    if not side:
        raise InputError("Every side is taken.")
    _seat_computer(match, side)
    refresh(change)
    return f"The computer takes {side_name(side)}."


def choose_fleet(change: Change, user: int, designs: list[Design]) -> str:
    match, terms = change.match, change.match.terms
    waiting_room(match)
    seat = match.player(user)
    if not terms.points:
        raise InputError("This scenario brings its own fleets.")
    if seat is not match.team(seat.side)[0]:
        raise InputError("Your side's first player picks its fleet.")
    if faults := fleet_faults(designs, terms.points, terms.surcharge, allows_cloaks(match)):
        raise InputError(f"That fleet cannot fight here: {'; '.join(faults[:6])}.")
    match.fleets[seat.side] = designs
    refresh(change)
    names = ", ".join(escape(design.name) for design in designs)
    return f"Your fleet for battle {match.id}, {cost(designs, terms.surcharge)} of {terms.points} points: {names}."


def start(change: Change, user: int) -> str:
    match = change.match
    _organiser_only(match, user, "start the battle")
    least = match.terms.scenario.least_sides
    if len(match.sides) - len(open_sides(match)) < least:
        raise InputError(f"It needs {least} sides, and {side_names(open_sides(match))} can still be joined.")
    if lacking := _lacking_fleets(match):
        raise InputError(f"{side_names(lacking)} must first pick a fleet.")
    _begin(change)
    return "The battle has begun."


def cancel(change: Change, user: int) -> str:
    _organiser_only(change.match, user, "cancel a battle that has not begun")
    advance.close_lobby(change, "the organiser cancelled it")
    return "Cancelled."


def _begin(change: Change) -> None:
    match = change.match
    setup = with_fleets(match.terms.scenario.for_sides({seat.side for seat in match.seats}), match.fleets)
    match.setup, match.fleets, match.reserved = setup, {}, {}
    match.veterans = {seat.user: seat.side for seat in match.players}
    match.battle, step = Battle.begin(setup, match.seed)
    change.post(lobby_message(match), "lobby")
    pledge = small(
        f"At the end you can check that no die was tampered with. Commitment: `{commitment(match.seed, setup)}`"
    )
    if change.has_thread:
        change.post(Message(f"The battle begins.\n{pledge}", silent=True))
    else:
        change.announce(Message(pledge, silent=True))
    bulletin = WindowReports(change)
    advance.note_step(change, bulletin, 0, step)
    advance.play_on(change, bulletin)
