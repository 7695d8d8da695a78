"""The panel on a battle's lobby."""

from bot.display.text.unspent import unspent_lines
from bot.matches.actions import Action, amending, lobby
from bot.matches.arranging import choices_behind, terms_of
from bot.matches.messages import agreement
from bot.matches.model.change import Change
from bot.matches.model.match import Match
from bot.matches.stored import read_match
from bot.setup import pages, saving
from bot.setup.form import Tap, form_of, tapped
from bot.setup.notices import refusal, side_effects
from bot.setup.routes import ForTerms
from rules.basics.errors import InputError


def _show(change: Change, tap: Tap, notices: list[str], is_new: bool = False) -> None:
    match = change.match
    form = form_of(ForTerms("battle", match.id), match.terms, choices_behind(match.terms), change.now)
    form = form._replace(side_choices=amending.side_choices(match))
    change.note(agreement.panel_opened, pages.panel(form, tap, notices=notices), is_new)


def open_with_panel(change: Change, opening: Action, tap: Tap, is_unfinished: bool) -> None:
    """Unfinished terms are not what the organiser asked for, so nothing begins until they have agreed to them."""
    if is_unfinished:
        amending.open_unfinished(change)
    opening(change)
    _show(change, tap, [], is_new=True)


def _own_fleet(match: Match, user: int) -> list[str]:
    seat = match.seat_of(user)
    if not seat:
        return []
    if faults := amending.fleet_faults_of(match, seat):
        return [agreement.unfit_fleet(faults)]
    return unspent_lines(lobby.fleet_picked_by(match, user), match.terms.fleet_terms_for(seat.side))


def tap(change: Change, user: int, tap: Tap) -> None:
    match = change.match
    amending.begin_editing(change, user)
    before, choices = match.terms, choices_behind(match.terms)
    try:
        if tap.control == "side":
            amending.change_side(change, tap.value)
        elif (wanted := tapped(choices, before, tap)) != choices:
            amending.amend(change, terms_of(wanted))
        notices = side_effects(before, match.terms, tap)
    except InputError as error:
        notices = [refusal(error)]
    others = [one for one in match.to_agree if one != user]
    _show(change, tap, [*notices, *_own_fleet(match, user), *agreement.will_be_asked(others)])


def scenario_file(snapshot: bytes, user: int, name: str | None) -> saving.ScenarioFile:
    match = read_match(snapshot)
    amending.require_organiser(match, user)
    return saving.scenario_file(match.terms, name)
