"""What is kept about a player or a server: results, stored data and settings."""

from collections import Counter
from typing import Any, NamedTuple

import msgspec

from bot.display import routes
from bot.display.message import Message, Upload
from bot.display.text.markup import mention, small
from bot.display.text.rule_sets import pace_words, rules_line, rules_name
from bot.display.text.scores import luck_words
from bot.matches.messages.deadline_words import in_brief, next_due_lines
from bot.matches.model.choices import Deadline
from bot.matches.model.terms import ServerSettings
from rules.basics.text import count, listed

SETTLED_AFTER = 5
"""Battles. Until then a rating is shown as provisional."""


class Outcomes(NamedTuple):
    """All of a player's battles that ended one way."""

    outcome: str
    against_people: bool
    battles: int
    expected: float
    scored: int


class Leader(NamedTuple):
    user: int
    won: int
    played: int


class Rated(NamedTuple):
    user: int
    place: int
    rating: int
    battles: int


class ServerTally(NamedTuple):
    battles: int
    players: int
    leaders: list[Leader]
    own_rating: Rated | None
    best_ratings: list[Rated]


def _rating(rated: Rated) -> str:
    provisional = " (provisional)" if rated.battles < SETTLED_AFTER else ""
    return f"{rated.rating} after {count(rated.battles, 'battle')}{provisional}"


def _server_lines(server: ServerTally) -> list[str]:
    lines = [f"**This server**: {count(server.battles, 'battle')} finished, by {count(server.players, 'player')}"]
    for place, leader in enumerate(server.leaders, 1):
        lines.append(f"{place}. {mention(leader.user)}: {leader.won} won of {leader.played}")
    if best := server.best_ratings:
        lines += ["**Best ratings**", *(f"{rated.place}. {mention(rated.user)}: {_rating(rated)}" for rated in best)]
    return [*lines, small("Friendly battles, and those against the computer, are not rated.")]


def stats(user: int, results: list[Outcomes], server: ServerTally | None) -> Message:
    lines = [f"**{mention(user)}**" + ("" if results else " has finished no battle yet.")]
    if server and server.own_rating:
        lines.append(f"Rating: {_rating(server.own_rating)}, number {server.own_rating.place} in this server")
    for people, label in ((True, "Against people"), (False, "Against the computer")):
        tally = Counter({one.outcome: one.battles for one in results if one.against_people == people})
        if tally:
            lines.append(f"{label}: {tally['won']} won, {tally['lost']} lost, {tally['drawn']} drawn")
    if results:
        luck = luck_words(sum(result.expected for result in results), sum(result.scored for result in results))
        lines.append(small(f"Their dice {luck}."))
    if server:
        lines += _server_lines(server)
    return Message("\n".join(lines))


def disclosure(data: dict[str, Any]) -> Message:
    kept = [count(len(data[f"{noun}s"]), noun) for noun in ("battle", "league", "result", "rating", "design", "fleet")]
    text = (
        f"I store your Discord id with {listed(kept)}, any quiet times or offers of a game, any orders that wait for "
        "you to confirm them, and the ids of our DM channel and recent messages. The file has all but the message ids. "
        "Whoever runs this bot can read its database, secret orders included.\n"
        "Erasing cannot be undone. Battles stay without your id, and what is already posted in Discord stays there. "
        "It does not reach the operator's backups."
    )
    file = msgspec.json.format(msgspec.json.encode(data))
    erase = routes.Erase("ask").button("Erase my data", "danger")
    return Message(text, [[erase]], upload=Upload("halfturn-data.json", file))


def confirm_erasure() -> Message:
    sure = routes.Erase("sure").button("Yes, erase it all", "danger")
    text = "Erase your designs, fleets, results, ratings and quiet times for good? You also drop out of any league."
    return Message(text, [[sure]])


def erased(scrubbed: bool, still_a_veteran: bool, marked_in_a_league: bool) -> Message:
    caveat = " A battle that you once sat in keeps your id until it ends, so that you cannot join its other side."
    scraps = "" if scrubbed else " Any scraps in the database's unused space go within an hour."
    mark = " A league that you played in keeps a short hash of your id until it ends, so that you cannot rejoin it."
    kept = (caveat if still_a_veteran else "") + (mark if marked_in_a_league else "")
    return Message(f"Your data is erased.{scraps}{kept}")


def server_summary(settings: ServerSettings, now: float) -> str:
    channels = listed([f"<#{channel}>" for channel in settings.channels], "or") or "any text channel"
    deadline = Deadline(settings.deadline, settings.schedule)
    timing = " ".join([f"Default deadline: {in_brief(deadline)}.", *next_due_lines(deadline, now)])
    reports = "the thread and its channel" if settings.channel_reports else "the thread"
    return (
        f"Battles start in {channels}.\n"
        f"Default rules: {rules_name(settings.rules)} ({rules_line(settings.rules)}).\n"
        f"{timing}\nReports go to {reports} by default.\n"
        f"Default pace: {settings.pace}, with {pace_words(settings.pace, settings.rules.rules)}."
    )
