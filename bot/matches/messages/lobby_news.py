"""The lobby, and what is said as it fills."""

from typing import assert_never

from bot.display import routes
from bot.display.message import Message, Row
from bot.display.paging import pages
from bot.display.text.markup import escape, mention, small
from bot.display.text.words import PACES, duration, side_name
from bot.matches.messages import prompts
from bot.matches.messages.mailbag import Mailbag
from bot.matches.model import clock
from bot.matches.model.happenings import (
    BattleBegun,
    ComputerSeated,
    FleetChosen,
    LobbyChanged,
    LobbyClosed,
    LobbyHappening,
    LobbyOpened,
)
from bot.matches.model.match import COMPUTER, Match, Seat
from rules.pickup import cost
from rules.referee.record import commitment

CLOSED_DMS = (
    "\nI cannot DM you, so use the buttons in the thread: only you see their replies. "
    "For DMs, allow them from this server and send me any message."
)
DM_TEST = "Your sensor pictures will come here. You can answer by tapping or typing."
_CLOSING_REASONS = {
    "idle": f"nobody started it for {duration(clock.IDLE_LOBBY)}",
    "cancelled": "the organiser cancelled it",
    "manager": "a server manager closed it",
    "empty": "everyone left",
}


def terms_line(match: Match) -> str:
    terms, field = match.terms, match.terms.scenario.setup.field
    width, height = field.table or (0, 0)
    parts = [f"{terms.points} points"] if terms.points else []
    parts.append(f"table {width:g} x {height:g}")
    parts.append(f"starting velocity {'by sensor score' if field.start_velocity is None else field.start_velocity}")
    parts.append(f"{field.turns} turns" if field.turns else "no turn limit")
    for option, on, off in (
        ("cloaks", "cloaks allowed", "no cloaks"),
        ("decoy_endurance", "decoy endurance", "tireless decoys"),
    ):
        if option in field.options:
            parts.append(on)
        elif terms.points:
            parts.append(off)
    if terms.points:
        parts.append(f"fighter surcharge {terms.surcharge}")
    parts.append(PACES[terms.pace])
    if terms.daily:
        parts.append(f"each window due at {terms.daily}, after at least {duration(clock.LEAST_NOTICE)}")
    else:
        parts.append(f"{duration(terms.deadline)} for each window" if terms.deadline else "no deadlines")
    return " · ".join(parts)


def _sitter(seat: Seat) -> str:
    if seat.user == COMPUTER:
        return "the computer"
    return f"{mention(seat.user)} (away)" if seat.away else mention(seat.user)


def seat_lines(match: Match) -> list[str]:
    lines = []
    for side in match.sides:
        if not (who := ", ".join(map(_sitter, match.team(side)))):
            who = f"kept for {mention(match.reserved[side])}" if side in match.reserved else "open"
        elif match.terms.points and not match.battle:
            who += " · fleet chosen" if side in match.fleets else " · choosing a fleet"
        lines.append(f"**{side_name(side)}**: {who}")
    return lines


def _buttons(match: Match) -> list[Row]:
    joins: Row = [routes.Join(match.id, side).button(f"Join {side}", "success") for side in match.open_sides]
    tools: Row = []
    if match.terms.points:
        tools.append(routes.PickFleet(match.id).button("Pick a fleet", "primary"))
    if joins:
        tools.append(routes.AddComputer(match.id).button("Add the computer"))
    if match.terms.scenario.least_sides < len(match.sides):
        tools.append(routes.Start(match.id).button("Start"))
    return [row for row in (*pages(joins, 3), tools) if row]


def _lobby(match: Match) -> Message:
    lines = [prompts.name(match), escape(match.terms.scenario.about), small(terms_line(match))]
    if match.terms.origin == "uploaded":
        lines.append("A player wrote this scenario and its fleets, and so knows what every side has.")
    rows = _buttons(match) if match.stage == "lobby" else []
    return Message("\n".join(filter(None, lines + seat_lines(match))), rows, mentions=tuple(match.reserved.values()))


def _opened(match: Match, opened: LobbyOpened) -> str:
    venue = match.venue
    if opened.purpose == "tutorial":
        if venue and venue.thread != opened.asked_in:
            return f"Your tutorial is in <#{venue.thread}>, and in your DMs."
        return "Here it comes."
    text = f"Battle {match.id} is open in <#{venue.thread}>." if venue else f"Battle {match.id} is open."
    return f"{text} Press **Pick a fleet** there." if match.terms.points and opened.purpose == "battle" else text


def tell(bag: Mailbag, happening: LobbyHappening) -> None:
    match = bag.match
    match happening:
        case LobbyOpened():
            if match.venue:
                card = f"{prompts.name(match)} is gathering in <#{match.venue.thread}>."
                bag.post_outside(Message(card, silent=True), "card")
            bag.reply(_opened(match, happening))
        case LobbyChanged():
            bag.post(_lobby(match), "lobby")
        case LobbyClosed(reason):
            notice = Message(f"{prompts.name(match)} is closed: {_CLOSING_REASONS[reason]}.", silent=True)
            bag.post(notice, "lobby")
            bag.post_outside(notice, "card")
            bag.reply("Cancelled." if reason == "cancelled" else f"Battle {match.id} is closed.")
        case ComputerSeated(side):
            bag.reply(f"The computer takes {side_name(side)}.")
        case FleetChosen(designs):
            names = ", ".join(escape(design.name) for design in designs)
            price = f"{cost(designs, match.terms.surcharge)} of {match.terms.points} points"
            bag.reply(f"Your fleet for battle {match.id}, {price}: {names}.")
        case BattleBegun(by_organiser):
            bag.post(_lobby(match), "lobby")
            pledged = commitment(match.seed, match.sealed_setup)
            pledge = small(f"At the end you can check that no die was tampered with. Commitment: `{pledged}`")
            if match.has_thread:
                bag.post(Message(f"The battle begins.\n{pledge}", silent=True))
            else:
                bag.announce(Message(pledge, silent=True))
            if by_organiser:
                bag.reply("The battle has begun.")
        case _:
            assert_never(happening)
