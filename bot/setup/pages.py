"""The panel's pages. Each shows only the controls that apply."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from msgspec.structs import replace

from bot.display.message import Menu, Message, Note, Picture, Row, pages
from bot.display.panel.limits_page import limits_rows, limits_text
from bot.display.text.limits import limit_lines
from bot.display.text.markup import escape, small
from bot.matches.messages.briefings import budget_lines, table_picture
from bot.matches.messages.deadline_words import next_due_lines
from bot.setup import menus, routes, saving
from bot.setup.form import TYPE_IT, Form, Tap
from bot.setup.menus import Setting
from bot.setup.routes import Page

_Screen = tuple[list[str], list[Row]]
_NOT_IN_A_LEAGUE = (menus.sides, menus.difficulty)
_SWITCHES = {
    "cloaks": ("Cloaks: allowed", "Cloaks: barred", "A cloak hides a ship for some turns."),
    "aces": ("Aces: on", "Aces: off", "With aces, a die makes each fighter group better, worse or neither."),
    "decoy_endurance": ("Decoy fuel: limited", "Decoy fuel: endless", "A decoy is a false contact."),
    "friendly": ("Rated: no", "Rated: yes", "A rated battle counts towards `/stats` ratings."),
}
"""Each one's label when it is on and when it is off, and what it is about."""


def _menu(form: Form, page: Page, setting: Setting) -> Row:
    return [form.route(page, setting.name).menu(setting.title, setting.marked)]


def _menus(form: Form, page: Page, *makers: Callable[[Form], Setting]) -> list[Row]:
    settings = (make(form) for make in makers if form.place.kind == "battle" or make not in _NOT_IN_A_LEAGUE)
    return [_menu(form, page, setting) for setting in settings if setting.name not in _hidden(form)]


def _main(form: Form, tap: Tap) -> _Screen:
    terms = form.terms
    lines = [escape(terms.about)]
    if not terms.points:
        lines.append(small("Its ships are given. To bring your own, choose another mission."))
    elif len(terms.budgets) < len(terms.sides):
        lines.append(small(" · ".join(budget_lines(terms))))
    lines += map(small, limit_lines(terms.limits, terms.common_budget))
    rows = [_menu(form, "main", menus.mission(form, tap))]
    if form.place.kind == "league":
        rows += [_menu(form, "main", menus.allowance(form)), *(form.to_missions if form.is_campaign else [])]
    rows.append(_menu(form, "main", menus.rules(form, tap)))
    rows += [_menu(form, "main", menus.side(form))] if form.side_choices[1:] and terms.origin != "pickup" else []
    rows += _menus(form, "main", menus.points, menus.table, menus.terrain, menus.deadline)
    for line in next_due_lines(terms.timing, form.as_of):
        rows.append([Note(small(line))])
    return lines, rows


def _hidden(form: Form) -> set[str]:
    hidden = form.fixed | (set() if form.terms.field.has_sensors else {"decoy_endurance"})
    if form.terms.limits.fighter_share == 0:
        hidden |= {"fighter_surcharge"} if form.now.aces else {"fighter_surcharge", "aces"}
    return hidden


def _switches(form: Form) -> list[Row]:
    """Each says how it stands, and sets the other way, so that a stale tap does what it seems to."""
    shown = {name: switch for name, switch in _SWITCHES.items() if name not in _hidden(form)}
    buttons: Row = []
    for name, (on, off, _) in shown.items():
        is_on = getattr(form.now, name)
        buttons.append(form.route("more", name, str(not is_on)).button(on if is_on else off))
    if form.now.reports == "channel":
        buttons.append(form.route("more", "reports", "thread").button("Reports: channel too"))
    else:
        buttons.append(form.route("more", "reports", "channel").button("Reports: thread only"))
    return [[Note(small(" ".join(about for _, _, about in shown.values())))], *pages(buttons, 2)]


def _more(form: Form) -> _Screen:
    rows = _menus(form, "more", menus.pace, menus.movement, menus.turns, menus.sides, menus.velocity)
    return [], [*rows, *_menus(form, "more", menus.fighter_surcharge, menus.difficulty), *_switches(form)]


def _limits(form: Form) -> _Screen:
    rows = limits_rows(form.terms.limits, partial(form.route, "limits"))
    rows.append([form.route("limits", "limits", TYPE_IT).button("Type a limit…")])
    return limits_text(form.terms.limits, form.terms.common_budget), rows


def _league(form: Form) -> _Screen:
    rows = [*_menus(form, "league", menus.knockout, menus.rounds), _menu(form, "league", menus.allowance(form))]
    return [], [*rows, *form.to_missions, [form.route("league", "name", TYPE_IT).button("Rename it")]]


def _save(form: Form) -> _Screen:
    kind, number = form.place.kind, form.place.number
    listing: Row = [routes.ListScenarios().button("Saved scenarios")]
    if not form.may_be_copied:
        return [saving.SEALED], [listing]
    saves: Row = [
        routes.NameScenario(kind, number).button("Save for this server", "primary"),
        routes.ExportTerms(kind, number).button("Export a file"),
    ]
    return saving.EXPLANATION, [saves, listing]


def _screen(form: Form, tap: Tap, page: Page) -> _Screen:
    match page:
        case "main":
            return _main(form, tap)
        case "more":
            return _more(form)
        case "limits":
            return _limits(form)
        case "league":
            return _league(form)
        case "save":
            return _save(form)
        case _:
            assert_never(page)


def _ways_on(form: Form, page: Page) -> list[Row]:
    done = routes.FinishTerms(form.place.kind, form.place.number).button("Done", "success")
    if page != "main":
        return [[form.route("main").button("Back"), done]]
    others: Row = [form.route("league").button("Format")] if form.place.kind == "league" else []
    others.append(form.route("more").button("More"))
    if "limits" not in form.fixed:
        others.append(form.route("limits").button("Limits"))
    return pages([*others, form.route("save").button("Save"), done], 4)


def _stamped(row: Row, stamp: str) -> Row:
    """A client goes on showing a choice that was refused, unless the menu's id changes."""
    return [replace(one, route=f"{one.route}:{stamp}") if stamp and isinstance(one, Menu) else one for one in row]


def panel(form: Form, tap: Tap, lead: str = "", notices: Sequence[str] = ()) -> Message:
    """The lead is read first. Notices are by the buttons, where the eye is after a tap."""
    page = "main" if tap.page == "limits" and "limits" in form.fixed else tap.page
    lines, rows = _screen(form, tap, page)
    heading = f"### {escape(form.title or form.terms.title)} ({form.place.kind} {form.place.number})"
    notes: list[Row] = [[Note("\n".join(notices))]] if notices else []
    picture: Picture | None = table_picture(form.terms) if page == "main" else None
    text = "\n".join(filter(None, [lead, heading, *lines]))
    return Message(
        text, [*(_stamped(row, tap.stamp) for row in rows), *notes, *_ways_on(form, page)], picture, panel=True
    )
