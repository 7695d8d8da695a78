from collections.abc import Sequence
from typing import Literal

from bot.display import routes
from bot.display.message import Message, Picture, Row, pages
from bot.display.text.limits import limit_lines
from bot.display.text.lines import Line, Weight, fitted
from bot.display.text.markup import escape, mention, small
from bot.display.text.rule_sets import pace_words, rules_label, rules_name
from bot.display.text.words import duration, side_name
from bot.matches.messages import briefings, prompts, waiting_news
from bot.matches.messages.deadline_words import next_due_lines, time_allowed
from bot.matches.model import clock
from bot.matches.model.meeting import COMPUTER, Seat
from bot.matches.model.terms import PublicTerms
from bot.matches.model.views import MatchView, Outgoing
from rules.basics.text import count, listed
from rules.designs.design import Design
from rules.pickup import cost
from rules.pieces.setup import top_start

FOR_DMS = "For DMs, allow them from this server and send me any message."
CLOSED_DMS = f"\nI cannot DM you, so use the buttons in the thread: only you see their replies. {FOR_DMS}"
DM_TEST = "Your private maps will come here. You can answer by tapping or typing."
_WHERE_ORDERS_GO = (
    "Players: tap **My orders**, or type your orders in a DM to me or with `/orders`. "
    "What you type here is chat: everyone sees it, and it is never an order."
)
_ROOM = 3300
"""A lobby is edited in place, so it must be one post, even where a character counts as two."""
_MOST_CHANGES, _LONGEST_CHANGE = 3, 160
_Closing = Literal["idle", "cancelled", "manager", "empty"]
_CLOSING_REASONS: dict[_Closing, str] = {
    "idle": f"nobody started it for {duration(clock.IDLE_LOBBY)}",
    "cancelled": "the organiser cancelled it",
    "manager": "a server manager closed it",
    "empty": "everyone left",
}


def term_lines(terms: PublicTerms) -> list[str]:
    field = terms.field
    width, height = field.table or (0, 0)
    lines = [rules_label(field.rule_choice)]
    if terms.points:
        cloaks = "Cloaks allowed" if terms.fleet_terms.cloaks else "No cloaks"
        fuel = f"; decoys {'run' if 'decoy_endurance' in field.options else 'never run'} out of fuel"
        has_surcharge = terms.surcharge and terms.limits.fighter_share != 0
        lines += [
            *briefings.budget_lines(terms),
            *(line.removesuffix(".") for line in limit_lines(terms.limits, terms.common_budget)),
            *([f"Each fighter costs {terms.surcharge} extra"] if has_surcharge else []),
            cloaks + (fuel if field.has_sensors or "decoy_endurance" in field.options else ""),
        ]
    if terms.has_idle_limits:
        lines.append("The chosen limits do not apply, since nobody brings a fleet")
    if field.is_vector:
        lines.append("Vector movement")
    if not terms.points and terms.fleet_terms.cloaks:
        lines.append("Cloaks allowed")
    if not terms.points and "decoy_endurance" in field.options:
        lines.append("Decoys run out of fuel")
    if "aces" in field.options:
        lines.append("Fighters roll for aces and turkeys")
    length = f"Up to {count(field.turns, 'turn')}" if field.turns else "No turn limit"
    lines.append(f"{length}, on a {width:g} x {height:g} map")
    terrain = {"dust cloud": len(field.clouds), "asteroid": len(field.asteroids)}
    if any(terrain.values()):
        lines.append(listed([count(number, kind) for kind, number in terrain.items() if number]))
    speed = field.start_velocity if field.has_sensors else top_start(field, thrust=0, score=0, lowest_score=0)
    lines.append("A sensor roll sets starting speeds" if speed is None else f"Ships start at speed {speed}")
    lines += [pace_words(terms.pace, field.rules).capitalize(), time_allowed(terms.timing)]
    if terms.channel_reports:
        lines.append("Summaries go to the channel too")
    return [*lines, "Friendly: no rating changes"] if terms.friendly else lines


def due_lines(match: MatchView) -> list[str]:
    """Apart from the terms, which are compared as text."""
    if match.stage == "lobby":
        return next_due_lines(match.terms.timing, match.now)
    is_running = match.live and match.clock.due and not match.clock.paused_at
    return next_due_lines(match.terms.timing, match.now, match.clock.due) if is_running else []


def mission_lines(terms: PublicTerms, label: str = "Mission") -> list[str]:
    return [f"{label}: {escape(terms.title)}", *authorship(terms)]


def all_lines(terms: PublicTerms, match: MatchView) -> list[str]:
    computer = [f"The computer plays at {terms.difficulty}"] if len(match.players) < len(match.seats) else []
    return [*mission_lines(terms), *term_lines(terms), *computer]


def what_changed(lines: Sequence[str], before: Sequence[str]) -> list[str]:
    """In brief, for a post that lists the terms anyway."""
    new, gone = [line for line in lines if line not in before], [line for line in before if line not in lines]
    if not new and not gone:
        return ["**The terms have changed:** at most the layout of the table."]
    # A long line is known by its label.
    changes = [line if len(line) <= _LONGEST_CHANGE else line.partition(":")[0] for line in new or gone]
    brief = " · ".join(changes[:_MOST_CHANGES]).removesuffix(".") + (" · and more" if changes[_MOST_CHANGES:] else "")
    return [f"**The terms have changed:** {brief}." if new else f"**The terms have changed.** No longer: {brief}."]


def fleet_summary(designs: Sequence[Design], terms: PublicTerms, side: str = "") -> str:
    names = ", ".join(escape(design.name) + (" (damaged)" if design.wear else "") for design in designs)
    return f"{cost(designs, terms.surcharge)} of {terms.budget(side) or terms.points} points: {names}."


def _sitter(match: MatchView, seat: Seat) -> str:
    if seat.user == COMPUTER:
        return f"the computer ({match.terms.difficulty})"
    return f"{mention(seat.user)} (away)" if seat.away else mention(seat.user)


def _readiness(match: MatchView, side: str) -> str:
    if match.editing or match.status:
        return ""
    if any(seat.user in match.to_agree for seat in match.team(side)):
        return " · yet to agree"
    if match.terms.budget(side):
        return " · fleet chosen" if side in match.with_fleets else " · choosing a fleet"
    return ""


def seat_lines(match: MatchView) -> list[str]:
    lines = []
    for side in match.sides:
        who = ", ".join(_sitter(match, seat) for seat in match.team(side))
        if who:
            who += _readiness(match, side)
        else:
            who = f"kept for {mention(match.reserved[side])}" if side in match.reserved else "open"
        lines.append(f"**{side_name(side)}**: {who}")
    if match.neutral_organiser and not match.closed:
        lines.append(small(f"Organised by {mention(match.organiser)}, who sees only what spectators see."))
    return lines


def agree_or_leave(match: MatchView) -> Row:
    agree = routes.AgreeToTerms(match.id, match.edition).button("Agree", "success")
    return [agree, routes.LeaveLobby(match.id).button("Leave")]


def _join_route(match: MatchView, side: str) -> routes.Route:
    return routes.JoinAmended(match.id, side, match.edition) if match.edition else routes.Join(match.id, side)


def _buttons(match: MatchView) -> list[Row]:
    joins: Row = [_join_route(match, side).button(f"Join {side}", "success") for side in match.open_sides]
    answers = agree_or_leave(match) if match.to_agree and not match.editing else []
    if match.ready_check:
        answers = [*waiting_news.here_button(match), routes.LeaveLobby(match.id).button("Leave")]
    tools: Row = [routes.PickFleet(match.id).button("Pick a fleet", "primary")] if match.terms.points else []
    if joins:
        tools.append(routes.AddComputer(match.id).button("Add the computer"))
    if match.terms.least_sides < len(match.sides):
        tools.append(routes.Start(match.id).button("Start"))
    tools.append(routes.ChangeTerms(match.id).button("Change terms"))
    return [row for row in (answers, *pages(joins, 3), *pages(tools, 2)) if row]


def _what_to_press(match: MatchView) -> list[str]:
    if match.ready_check:
        return waiting_news.check_lines(match)
    lines = ["Press **Join** to take a seat."] if match.open_sides else []
    if match.terms.points:
        lines.append(briefings.who_picks(match.terms))
    if match.editing:
        return [*lines, small("The organiser is changing the terms, so it waits until they press **Done**.")]
    if match.to_agree:
        before = match.settled_terms
        lines += what_changed(all_lines(match.terms, match), all_lines(before, match)) if before else []
        lines.append("Those who have yet to agree press **Agree**, or **Leave**.")
    return [*lines, *map(small, _start_lines(match))]


def _start_lines(match: MatchView) -> list[str]:
    """Only what it still lacks."""
    terms, needs = match.terms, []
    if match.open_sides:
        needs.append("every side has a player and a fleet" if terms.points else "every seat is taken")
    elif any(terms.budget(side) and side not in match.with_fleets for side in match.sides):
        needs.append("every side has a fleet")
    if match.to_agree:
        needs.append("everyone has agreed")
    if terms.has_short_deadline and not match.league:
        needs.append("everyone is here")
    can_start_early = match.open_sides and terms.least_sides < len(match.sides)
    sooner = ", or when the organiser presses **Start**" if can_start_early else ""
    return [f"It begins when {listed(needs)}{sooner}."] if needs else []


def _panel(text: str, rows: Sequence[Row] = (), picture: Picture | None = None) -> Message:
    """For everything in the lobby's slot, since Discord cannot edit a panel back into a classic message."""
    return Message(text, list(rows), picture, silent=True, panel=True)


def authorship(terms: PublicTerms) -> list[str]:
    return [briefings.what_its_author_knows(terms)] if terms.origin == "uploaded" else []


def _lines(texts: Sequence[str], weight: Weight = Weight.ALWAYS) -> list[Line]:
    return [Line(text, weight) for text in texts if text]


def _lobby(match: MatchView) -> Message:
    terms, is_open = match.terms, match.stage == "lobby"
    heading = [f"### {escape(terms.title)} (battle {match.id})"]
    heading += [f"{escape(match.league.title)}, {match.league.round}."] if match.league else []
    blocks = (
        [*_lines(heading), *_lines([escape(terms.about)], Weight.MINOR), *_lines(authorship(terms))],
        _lines(briefings.lobby_lines(match), Weight.USEFUL),
        _lines([f"- {term}" for term in term_lines(terms)]),
        _lines(list(map(small, due_lines(match)))),
        _lines(seat_lines(match)),
        _lines(_what_to_press(match) if is_open else []),
    )
    text = fitted(blocks, _ROOM, small("`/briefing` has the rest."))
    if not is_open:
        return _panel(text, [], briefings.lobby_picture(match))
    return _panel(text, _buttons(match), briefings.table_picture(match.terms))


def _needs_no_lobby(match: MatchView) -> bool:
    """A guided pick-up battle still needs one, to choose a fleet in."""
    return match.terms.is_guided and not match.terms.points and match.stage != "lobby"


def changed(out: Outgoing) -> None:
    if _needs_no_lobby(out.match):
        return
    out.post(_lobby(out.match), "lobby")
    # A league's standings link to its battles, and must not be pushed out of sight.
    if out.match.stage == "lobby" and not out.match.league:
        out.post_outside(_card(out.match), "card")


def whereabouts(match: MatchView) -> str:
    return f" in <#{match.venue.thread}>" if match.venue else ""


def _card(match: MatchView) -> Message:
    """The lobby's notice in the channel. The battle's reports take its place."""
    name, terms = prompts.name(match), match.terms
    brief = [rules_name(terms.field.rule_choice), *(["own fleets"] if terms.points else []), time_allowed(terms.timing)]
    if match.open_sides and set(match.open_sides) <= set(match.reserved):
        brief.append(f"kept for {listed([mention(user) for user in match.reserved.values()])}")
    waits = waiting_news.check_lines(match) or ([] if match.open_sides else _start_lines(match))
    news = " ".join([f"{name} is gathering{whereabouts(match)}.", *waits])
    join: Row = [routes.JoinFromChannel(match.id).button("Join", "success")] if match.open_sides else []
    buttons = [*waiting_news.here_button(match), *join]
    return Message(f"{news}\n{small(' · '.join(brief))}", [buttons] if buttons else [], silent=True)


def _ask_for_a_rematch(out: Outgoing) -> None:
    """By DM, where the last battle may have been played and ended."""
    match = out.match
    text = f"{mention(match.organiser)} wants a rematch: {prompts.name(match)}{whereabouts(match)}."
    for side, user in match.reserved.items():
        out.tell(Seat(user, side), Message(text, [[_join_route(match, side).button("Join", "success")]]))


def opened(out: Outgoing, rematch: bool = False) -> None:
    match, name, where = out.match, prompts.name(out.match), whereabouts(out.match)
    if invited := tuple(match.reserved.values()):
        challenger = match.seat_of(match.organiser)
        call = f"{mention(challenger.user)} challenges you to" if challenger else "you are invited to"
        # Classic, because a panel's push notification is empty.
        out.post(Message(f"{', '.join(map(mention, invited))}: {call} {name}. Press **Join** below.", mentions=invited))
    if rematch:
        _ask_for_a_rematch(out)
    if not match.venue and match.stage == "lobby":
        # With no thread there is no lobby to press it in.
        pick = routes.PickFleet(match.id).button("Pick a fleet", "primary")
        out.tell(match.seat_of(match.organiser), Message(f"{name} begins once you have a fleet.", [[pick]]))
    text = f"Battle {match.id} is open{where}."
    if match.neutral_organiser:
        text += " You have no seat. `/battle seat` there invites each player, or they can press **Join**."
    elif (
        match.venue
        and not rematch
        and any(match.terms.budget(seat.side) for seat in match.seats if seat.user == match.organiser)
    ):
        text += " Press **Pick a fleet** there."
    out.reply("\n".join([text, *due_lines(match)]))


def tutorial_opened(out: Outgoing, asked_in: int | None) -> None:
    venue = out.match.venue
    out.reply(f"Your tutorial is in <#{venue.thread}>." if venue and venue.thread != asked_in else "Here it comes.")


def matched(out: Outgoing) -> None:
    match = out.match
    people = tuple(seat.user for seat in match.players)
    next_step = " Each of you, press **Pick a fleet** below." if match.terms.points else ""
    text = f"{listed([mention(user) for user in people])}: you have a game, {prompts.name(match)}.{next_step}"
    # Classic, because a panel's push notification is empty.
    out.post(Message(text, mentions=people))


def paired(out: Outgoing) -> None:
    match, link = out.match, out.match.league
    assert link
    where = f", in <#{match.venue.thread}>" if match.venue and match.has_thread else ""
    for seat, rival in (match.seats, reversed(match.seats)):
        pairing = f"you are {side_name(seat.side)}, against {mention(rival.user)}{where}."
        warning = small(f"Miss {clock.MISSES_BEFORE_CAPTAIN} deadlines running, and you forfeit the battle.")
        out.tell(seat, Message(f"**{escape(link.title)}**, {link.round}: {pairing}\n{warning}", silent=True))


def closed(out: Outgoing, reason: _Closing) -> None:
    notice = f"{prompts.name(out.match)} is closed: {_CLOSING_REASONS[reason]}."
    out.post(_panel(notice), "lobby")
    out.post_outside(Message(notice, silent=True), "card")
    out.reply("Cancelled." if reason == "cancelled" else f"Battle {out.match.id} is closed.")


def computer_seated(out: Outgoing, side: str) -> None:
    out.reply(f"The computer takes {side_name(side)}.")


def fleet_chosen(out: Outgoing, seat: Seat, designs: list[Design]) -> None:
    terms, side = out.match.terms, seat.side
    summary = f"Your fleet for battle {out.match.id}, {fleet_summary(designs, terms, side)}"
    reminder = (
        ["The terms have changed, so press **Agree** in the lobby too."] if seat.user in out.match.to_agree else []
    )
    out.reply("\n".join([summary, *briefings.flagship_lines(terms, side, designs), *reminder]))


def begun(out: Outgoing, by_organiser: bool, commitment: str) -> None:
    if _needs_no_lobby(out.match):
        if out.match.has_thread and not out.match.terms.is_tutorial:
            out.post(Message(_WHERE_ORDERS_GO, silent=True))
        return
    changed(out)
    # In a post that is never edited, so that it is plain that it came first.
    rules = f"Rules: {rules_name(out.match.terms.field.rule_choice)}."
    pledge = small(f"{rules} The dice are sealed, and you can check them at the end. Commitment: {commitment}")
    opening = f"### The battle begins\n{_WHERE_ORDERS_GO}\n{pledge}"
    out.publish(Message(opening if out.match.has_thread else pledge, silent=True))
    if by_organiser:
        out.reply("The battle has begun.")
