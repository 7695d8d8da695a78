"""The lobby, and what is said as it fills."""

from collections.abc import Sequence
from typing import assert_never

from bot.display import routes
from bot.display.message import Message, Picture, Row
from bot.display.paging import pages
from bot.display.text.markup import escape, mention, small
from bot.display.text.words import PACES, duration, side_name
from bot.matches.messages import missions, prompts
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
    Paired,
)
from bot.matches.model.match import COMPUTER, Match, Seat, Terms
from rules.basics.text import count
from rules.designs.design import Design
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


def _pickup_terms(terms: Terms) -> list[str]:
    options = terms.scenario.setup.field.options
    return [
        f"Fleets of up to {terms.points} points",
        f"Each fighter costs {terms.surcharge} extra" if terms.surcharge else "Fighters cost nothing extra",
        f"{'Cloaks allowed' if terms.fleet_terms.cloaks else 'No cloaks'}; "
        f"decoys {'run' if 'decoy_endurance' in options else 'never run'} out of fuel",
    ]


def _time_allowed(terms: Terms) -> str:
    if terms.daily:
        return f"Due at {terms.daily}, after at least {duration(clock.LEAST_NOTICE)}"
    return f"{duration(terms.deadline)} to answer each time" if terms.deadline else "No deadlines"


def term_lines(terms: Terms) -> list[str]:
    """Each is short enough for one line of a phone."""
    field = terms.scenario.setup.field
    width, height = field.table or (0, 0)
    lines = _pickup_terms(terms) if terms.points else []
    if field.is_vector:
        lines.append("Vector movement")
    if not terms.points and terms.fleet_terms.cloaks:
        lines.append("Cloaks allowed")
    if not terms.points and "decoy_endurance" in field.options:
        lines.append("Decoys run out of fuel")
    if "aces" in field.options:
        lines.append("Fighters roll for aces and turkeys")
    length = f"Up to {count(field.turns, 'turn')}" if field.turns else "No turn limit"
    return [
        *lines,
        f"{length}, on a {width:g} x {height:g} map",
        "A sensor roll sets starting speeds"
        if field.start_velocity is None
        else f"Ships start at speed {field.start_velocity}",
        PACES[terms.pace].capitalize(),
        _time_allowed(terms),
        *(["Friendly: no rating changes"] if terms.friendly else []),
    ]


def terms_line(match: Match) -> str:
    return " · ".join(term_lines(match.terms))


def fleet_summary(designs: Sequence[Design], terms: Terms) -> str:
    names = ", ".join(escape(design.name) + (" (damaged)" if design.wear else "") for design in designs)
    return f"{cost(designs, terms.surcharge)} of {terms.points} points: {names}."


def _sitter(match: Match, seat: Seat) -> str:
    if seat.user == COMPUTER:
        return f"the computer ({match.terms.difficulty})"
    return f"{mention(seat.user)} (away)" if seat.away else mention(seat.user)


def seat_lines(match: Match) -> list[str]:
    lines = []
    for side in match.sides:
        if not (who := ", ".join(_sitter(match, seat) for seat in match.team(side))):
            who = f"kept for {mention(match.reserved[side])}" if side in match.reserved else "open"
        elif match.terms.points and not match.battle:
            who += " · fleet chosen" if side in match.fleets else " · choosing a fleet"
        lines.append(f"**{side_name(side)}**: {who}")
    if match.neutral_organiser and not match.closed:
        lines.append(small(f"Organised by {mention(match.organiser)}, who sees only what spectators see."))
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


def _what_to_press(match: Match) -> list[str]:
    lines = ["Press **Join** to take a seat."] if match.open_sides else []
    if match.terms.points:
        lines.append("Each side presses **Pick a fleet**.")
    ready = "every side has a player and a fleet" if match.terms.points else "every seat is taken"
    sooner = ", or when the organiser presses **Start**" if match.terms.scenario.least_sides < len(match.sides) else ""
    return [*lines, small(f"It begins when {ready}{sooner}.")]


def _panel(text: str, rows: Sequence[Row] = (), picture: Picture | None = None) -> Message:
    """For everything in the lobby's slot, since Discord cannot edit a panel back into a classic message."""
    return Message(text, list(rows), picture, silent=True, panel=True)


def _lobby(match: Match) -> Message:
    about = [f"### {escape(match.title)} (battle {match.id})", escape(match.terms.scenario.about)]
    if match.league:
        about.insert(1, f"{escape(match.league.title)}, {match.league.round}.")
    if match.terms.origin == "uploaded":
        about.append("A player wrote this scenario and its fleets, and so knows what every side has.")
    gathering = match.stage == "lobby"
    blocks = (
        about,
        missions.lobby_lines(match),
        [f"- {term}" for term in term_lines(match.terms)],
        seat_lines(match),
        _what_to_press(match) if gathering else [],
    )
    text = "\n\n".join("\n".join(filter(None, block)) for block in blocks if block)
    return _panel(text, _buttons(match) if gathering else [], missions.lobby_picture(match))


def _invitation(match: Match) -> Message:
    """Classic, because a panel's push notification is empty."""
    invited = tuple(match.reserved.values())
    who = ", ".join(map(mention, invited))
    call = f"{mention(match.organiser)} challenges you to" if match.seat_of(match.organiser) else "you are invited to"
    text = f"{who}: {call} {prompts.name(match)}. Press **Join** below."
    return Message(text, mentions=invited)


def _opened(match: Match, opened: LobbyOpened) -> str:
    venue = match.venue
    if opened.purpose == "tutorial":
        if venue and venue.thread != opened.asked_in:
            return f"Your tutorial is in <#{venue.thread}>."
        return "Here it comes."
    text = f"Battle {match.id} is open in <#{venue.thread}>." if venue else f"Battle {match.id} is open."
    if match.neutral_organiser:
        return f"{text} You have no seat. `/battle seat` there invites each player, or they can press **Join**."
    return f"{text} Press **Pick a fleet** there." if match.terms.points and opened.purpose == "battle" else text


def _introduce(bag: Mailbag) -> None:
    match, link = bag.match, bag.match.league
    assert link
    where = f", in <#{match.venue.thread}>" if match.venue and match.has_thread else ""
    for seat, rival in (match.seats, reversed(match.seats)):
        pairing = f"you are {side_name(seat.side)}, against {mention(rival.user)}{where}."
        warning = small(f"Miss {clock.MISSES_BEFORE_CAPTAIN} deadlines running, and you forfeit the battle.")
        bag.tell(seat, Message(f"**{escape(link.title)}**, {link.round}: {pairing}\n{warning}", silent=True))


def tell(bag: Mailbag, happening: LobbyHappening) -> None:
    match = bag.match
    match happening:
        case LobbyOpened():
            if match.venue:
                card = f"{prompts.name(match)} is gathering in <#{match.venue.thread}>."
                bag.post_outside(Message(card, silent=True), "card")
            if match.reserved:
                bag.post(_invitation(match))
            bag.reply(_opened(match, happening))
        case Paired():
            _introduce(bag)
        case LobbyChanged():
            bag.post(_lobby(match), "lobby")
        case LobbyClosed(reason):
            notice = Message(f"{prompts.name(match)} is closed: {_CLOSING_REASONS[reason]}.", silent=True)
            bag.post(_panel(notice.text), "lobby")
            bag.post_outside(notice, "card")
            bag.reply("Cancelled." if reason == "cancelled" else f"Battle {match.id} is closed.")
        case ComputerSeated(side):
            bag.reply(f"The computer takes {side_name(side)}.")
        case FleetChosen(designs):
            bag.reply(f"Your fleet for battle {match.id}, {fleet_summary(designs, match.terms)}")
        case BattleBegun(by_organiser):
            bag.post(_lobby(match), "lobby")
            # In a post that is never edited, so that it is plain that it came first.
            pledged = commitment(match.seed, match.sealed_setup)
            pledge = small(f"The dice are sealed, and you can check them at the end. Commitment: {pledged}")
            if match.has_thread:
                bag.post(Message(f"### The battle begins\n{pledge}", silent=True))
            else:
                bag.announce(Message(pledge, silent=True))
            if by_organiser:
                bag.reply("The battle has begun.")
        case _:
            assert_never(happening)
