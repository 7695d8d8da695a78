from collections.abc import Sequence

from msgspec.structs import replace

from bot.display.message import BracketPicture, LeagueTablePicture, Message, Picture, Row, TableRow, pages
from bot.display.text.markup import escape, small, when
from bot.display.text.words import duration, some_of
from bot.leagues import access, news, routes
from bot.leagues.schedule import DRAW, WIN, round_count, round_name, scores_are_secret, table
from bot.leagues.views import LEAST_PLAYERS, MOST_PLAYERS, LeagueListing, LeagueReader, LeagueView, Player
from bot.matches.messages.briefings import table_picture
from bot.matches.messages.deadline_words import next_due_lines
from bot.matches.messages.lobby_news import authorship, mission_lines, term_lines, what_changed
from bot.matches.model.terms import PublicTerms
from rules.basics.text import count

_POINTS = f"{WIN} points for a win, and {DRAW} for a draw."
_TIES = "Players who are level are split by their battles with each other, and {} by battle scores."
_MOST_RECALLED = 4
_MOST_MISSIONS = 5


def _format_words(league: LeagueView) -> str:
    if league.planned_rounds:
        return f"{count(league.planned_rounds, 'round')}, against each opponent in turn: {_POINTS}"
    if league.format == "knockout":
        return "A knockout: win your battle to go on."
    pair = f" Two players meet {round_count(league)} times." if league.campaign and len(league.entrants) == 2 else ""
    return f"Everyone plays everyone: {_POINTS}{pair}"


def missions_button(league: LeagueView) -> Row:
    return [routes.OpenMission(league.id, 0).button("Missions")] if league.campaign or league.missions else []


def _own_terms(league: LeagueView) -> list[str]:
    lines = []
    if campaign := league.campaign:
        allowance = f"{count(campaign.allowance, 'point')} to refit between rounds"
        lines = ["A campaign: losses and damage last", allowance, f"{duration(campaign.refit_time)} for each refit"]
    return [*lines, *round_lines(league)]


def round_lines(league: LeagueView) -> list[str]:
    """The rounds that have a mission of their own."""
    named = [f"{escape(terms.title)} in round {number}" for number, terms in sorted(league.missions.items())]
    return [f"Missions: {some_of(named, _MOST_MISSIONS)}"] if named else []


def league_lines(league: LeagueView) -> list[str]:
    """Its terms that are not those of a battle."""
    return [_format_words(league).removesuffix("."), *_own_terms(league)]


def all_lines(terms: PublicTerms, of_the_league: Sequence[str]) -> list[str]:
    return [*of_the_league, *mission_lines(terms, "Usual mission"), *term_lines(terms)]


def due_lines(league: LeagueView) -> list[str]:
    return list(map(small, next_due_lines(league.terms.timing, league.touched_at)))


def settled_lines(league: LeagueView) -> list[str] | None:
    return all_lines(*league.settled) if league.settled else None


def agree_or_leave(league: LeagueView) -> Row:
    agree = routes.AgreeToLeague(league.id, league.edition).button("Agree", "success")
    return [agree, routes.AskToLeave(league.id).button("Leave")]


def _entrant(league: LeagueView, one: Player) -> str:
    if one.user in league.to_agree:
        return f"{news.who(one)} (yet to agree)"
    return news.who(one) + (" (no fleet yet)" if league.terms.points and not one.has_fleet else "")


def _sign_up_buttons(league: LeagueView) -> list[Row]:
    join = routes.JoinAmendedLeague(league.id, league.edition) if league.edition else routes.JoinLeague(league.id)
    entering: Row = [join.button("Join", "success")]
    if league.terms.points:
        entering.append(routes.PickLeagueFleet(league.id).button("Pick a fleet", "primary"))
    entering.append(routes.StartLeague(league.id).button("Start"))
    organising = [routes.ChangeLeagueTerms(league.id).button("Change terms"), *missions_button(league)]
    return [row for row in (agree_or_leave(league) if league.to_agree else [], entering, organising) if row]


def _sign_up(league: LeagueView) -> tuple[list[str], list[Row]]:
    terms = league.terms
    each = "Unless a round has its own, each" if league.missions else "Each"
    played = [] if terms.origin == "pickup" else [f"{each} battle is {escape(terms.title)}."]
    played += [f"Each player keeps one {'secret ' * terms.field.has_sensors}fleet."] if terms.points else []
    entered = ", ".join(_entrant(league, one) for one in league.entrants)
    lines = [
        " ".join([_format_words(league), *played, *authorship(terms)]),
        "",
        *(f"- {term}" for term in (*_own_terms(league), *term_lines(terms))),
        "",
        *due_lines(league),
        f"**{count(len(league.entrants), 'player')}**: {entered}" if entered else "Nobody has joined yet.",
        small(f"It takes {LEAST_PLAYERS} to {MOST_PLAYERS} players, and begins when the organiser presses **Start**."),
    ]
    if terms.points and not all(one.has_fleet for one in league.entrants):
        lines.append("Anyone who has no fleet by then is given a stock one, and keeps it. **Pick a fleet** first.")
    if league.to_agree and (before := settled_lines(league)):
        lines += what_changed(all_lines(terms, league_lines(league)), before)
    return lines, _sign_up_buttons(league)


def _progress(league: LeagueView) -> str:
    number = len(league.rounds)
    return f"round {number} of {round_count(league)}" if league.format == "round robin" else round_name(league, number)


def _picture(league: LeagueView) -> Picture:
    # Only workers come here, so the main process is spared Pillow.
    from bot.display.maps.style import drawable_part

    title = f"{league.title.replace('·', '-')} · {'the end' if league.stage == 'over' else _progress(league)}"
    names = [drawable_part(one.name) or f"Player {number}" for number, one in enumerate(league.entrants, 1)]
    if league.format == "round robin":
        rows = [
            TableRow(names[row.player], row.won, row.drawn, row.lost, row.points, league.entrants[row.player].left)
            for row in table(league)
        ]
        return LeagueTablePicture(title, rows)
    columns = [[player for pairing in league.rounds[0] for player in [*pairing.players, None][:2]]]
    columns += [[one.decision.winner if one.decision else None for one in played] for played in league.rounds]
    while len(columns[-1]) > 1:
        columns.append([None] * (len(columns[-1]) // 2))
    return BracketPicture(title, names, columns)


def _under_way(league: LeagueView) -> tuple[list[str], list[Row]]:
    lines = [f"**{news.verdict(league)}**"] if league.stage == "over" else []
    buttons: Row = []
    if len(league.rounds) > 1 and len(league.rounds[-2]) <= _MOST_RECALLED and not league.refit_due:
        lines += [small(f"Last round: {news.pairing_line(league, one)}") for one in league.rounds[-2]]
    lines.append(f"**{_progress(league).capitalize()}**{news.mission_suffix(league, len(league.rounds))}")
    lines += [f"- {news.pairing_line(league, one)}" for one in league.rounds[-1]]
    if league.refit_due:
        coming = round_name(league, league.coming_round)
        coming += f" ({escape(league.terms_for_round(league.coming_round).title)})" if league.missions else ""
        lines.append(f"\nThe fleets are refitting: {coming} opens {when(league.refit_due)}, or once all are done.")
        lines.append(small(f"Waiting for {some_of([news.who(one) for one in league.refitting], 6)}."))
        buttons.append(routes.OpenRefit(league.id).button("My refit", "primary"))
        if not access.bar_to_late_entry(league):
            buttons.append(routes.JoinLeague(league.id).button("Join"))
    elif league.stage == "running":
        then = "The league was closed, and ends" if league.closing else "It moves on by itself"
        lines.append(small(f"{then} when these battles are over."))
    rows = table(league)
    if granted := [f"{news.who(league.entrants[row.player])} {row.granted:+}" for row in rows if row.granted]:
        lines.append(small(f"The table counts points that were granted: {some_of(granted, 6)}."))
    first, second, *_ = rows
    if league.format == "round robin" and first.points == second.points > 0:
        lines.append(small(_TIES.format("at the end" if scores_are_secret(league) else "then")))
    if any(one.was_contested for one in league.pairings):
        buttons.append(routes.OpenHistory(league.id).button("History"))
    if league.stage == "running" and len(league.rounds) < round_count(league):
        buttons += missions_button(league)
    return lines, pages(buttons, 2 if len(buttons) > 3 else 3)


def standings_post(league: LeagueView) -> Message:
    if league.stage == "signing up":
        lines, rows = _sign_up(league)
    else:
        lines, rows = _under_way(league) if league.rounds else (["It was closed before it began."], [])
    text = "\n".join([f"### {escape(league.title)} (league {league.id})", *lines])
    before_the_draw = table_picture(league.terms) if league.stage == "signing up" else None
    return Message(text, rows, _picture(league) if league.rounds else before_the_draw, silent=True, panel=True)


def standings_for(reader: LeagueReader) -> Message:
    """With the user's own fleet, which nobody else sees."""
    league, _, entrant = reader
    post = standings_post(league)
    if not entrant or not entrant.fleet:
        return post
    return replace(post, text=f"{post.text}\n\n{news.own_fleet(league, entrant).text}")


def label(listing: LeagueListing) -> str:
    return f"{listing.id}: {listing.title}" + (" (over)" if listing.stage == "over" else "")
