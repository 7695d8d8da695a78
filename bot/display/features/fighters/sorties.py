"""The page that sends a side's fighters, or one carrier's, with a tap on their target."""

from collections.abc import Iterator, Sequence

from bot.display.features.fighters.situation import group_expectations
from bot.display.message import Button, Option, Row
from bot.display.panel.combat_menus import contact_facts
from bot.display.panel.fitting import button_lines
from bot.display.panel.page import Page
from bot.display.taps import ALL_SHIPS, PagePath, tap_value
from bot.display.text.advice import Advice
from bot.display.text.lines import Line, Weight, fading
from bot.display.text.markup import escape, plain, small
from bot.display.text.reasons import worded
from bot.display.text.rule_sets import turn_words
from bot.display.text.side_marks import side_mark
from bot.display.text.subjects import fighters_from, said_of
from bot.display.text.words import a_few, described, grouped, length, with_names
from rules.advice.forecast import forecast
from rules.basics.geometry import distance
from rules.basics.text import count
from rules.basics.windows import MOVING
from rules.doctrine.targets import enemies_of, favourite
from rules.features.fighters.advice import (
    Hunters,
    Sortie,
    groups_to_send,
    hostile_flights,
    hunt,
    hunting,
    moves_away,
    sending,
    sortie,
    start_of,
)
from rules.features.fighters.doctrine import GO_HOME, ordered_mission
from rules.features.fighters.orders import Break, Fly, Launch
from rules.orders.families.moves import Move
from rules.orders.listing import Order
from rules.orders.order import launching, of_type, standing_after
from rules.orders.picks import withdrawal
from rules.orders.sheet import Sheet
from rules.pieces.fighter_group import FighterGroup, Mission
from rules.views.view import Contact, View

_MOST_BUTTONS, _MOST_LINES = 5, 3
_FIGHTERS_FIRST = "Fight fighters first"
EVERY_CARRIER = PagePath(ALL_SHIPS, "fighters")


def shortcuts(view: View) -> list[tuple[str, PagePath]]:
    groups = groups_to_send(view) if view.window in MOVING else []
    aloft = "Drones" if all(group.drones for group in groups) else "Fighters"
    return [(aloft if all(group.flying for group in groups) else "Launch", EVERY_CARRIER)] if groups else []


def _mission_of(group: FighterGroup, orders: Sequence[Order]) -> Mission | None:
    return ordered_mission(group, orders) if group.flying or launching(group, orders) else None


def _threat(view: View, orders: Sequence[Order], strikers: Sequence[FighterGroup]) -> str:
    free = [group for group in strikers if not group.engaged]
    flights = [flight for flight in hostile_flights(view, orders) if not flight.engaged]
    if not (free and flights):
        return ""
    gap = round(min(distance(start_of(view, group), one.at) for group in free for one in flights))
    enemy = count(sum(flight.fighters for flight in flights), "enemy fighter")
    return f"**{enemy}**, {f'{length(gap)} from' if gap else 'alongside'} your strike, can catch and stop it."


def strike_alarm(view: View, sheet: Sheet) -> Iterator[str]:
    """With a button, for as long as there is a group to turn on the enemy's."""
    if view.window not in MOVING:
        return
    orders = sheet.get(view.window, [])
    tasks = {one.id: mission.task for one in groups_to_send(view) if (mission := _mission_of(one, orders))}
    strikers = [view.groups[key] for key, task in tasks.items() if task in ("attack", "maintain")]
    is_caught = any(group.engaged for group in strikers)
    warning = "**Enemy fighters have caught your strike.**" if is_caught else _threat(view, orders, strikers)
    if warning and any(tasks.get(one.unit) != "intercept" for one in of_type(hunt(view, orders, "hunt").orders, Fly)):
        yield Advice(warning, {_FIGHTERS_FIRST: tap_value(hunting("hunt"))})
    elif is_caught:
        yield warning


def carriers_on(page: Page) -> list[str]:
    """None stands for all."""
    return [] if page.unit == ALL_SHIPS else [page.unit]


def _away(view: View, moves: int) -> str:
    return f"{count(moves, turn_words(view.field.rules).phase)} away"


def how_far(view: View, group: FighterGroup, contact: Contact) -> str:
    moves = moves_away(view, group, contact)
    soon = "after its dogfight" if group.engaged else "in reach now" if moves == 1 else _away(view, moves)
    return f"{contact_facts(contact, start_of(view, group))} · {soon}"


def taking_back(page: Page, carriers: Sequence[str], label: str) -> list[Option]:
    """Every launch and mission of those carriers, or else of all."""
    pick = withdrawal([Launch, Fly, Break], *carriers)
    is_written = any(pick.withdraws(order) and page.view.commands(order.unit) for order in page.orders)
    return [Option(label, tap_value(pick))] if is_written else []


class _Strike:
    """What a tap on a target would send, and what has been sent."""

    def __init__(self, page: Page) -> None:
        self._page, view = page, page.view
        self._carriers = carriers_on(page)
        self._groups = groups_to_send(view, self._carriers)
        able = [group for group in self._groups if group.can_attack]
        self._targets: list[Contact] = []
        if able:
            wanted = standing_after(view.ships[able[0].carrier], page.orders).targets
            enemies = [one for one in enemies_of(view, page.orders) if one.targetable]
            self._targets = favourite(enemies, wanted, start_of(view, able[0]))
        self._plan = self._sortie(Mission("attack", self._targets[0].id)) if self._targets else Sortie([], {})
        attacks = (order for order in of_type(self._plan.orders, Fly) if order.mission.task == "attack")
        self._strikers = [view.groups[order.unit] for order in attacks]
        missions = {self._mission(group) for group in self._strikers}
        shared = missions.pop() if len(missions) == 1 else None
        is_a_strike = shared and shared.task in ("attack", "maintain")
        self._chosen = view.contacts.get(shared.target) if shared and is_a_strike else None

    def _sortie(self, mission: Mission) -> Sortie:
        return sortie(self._page.view, self._page.orders, mission, self._carriers)

    def _mission(self, group: FighterGroup) -> Mission | None:
        return _mission_of(group, self._page.orders)

    def _outcomes(self) -> Iterator[str]:
        """In the forecast's own words, but for how far a group that falls short has to go."""
        view, sheet = self._page.view, self._page.sheet
        ahead = forecast(view, sheet)
        words = {one.unit: one.words for one in group_expectations(view, sheet, ahead)}
        told = [one for one in self._strikers if self._chosen or one.engaged or self._is_hunting(one)]
        short = [one for one in told if not (one.id in ahead.attacks or ahead.view.groups[one.id].engaged)]
        if self._chosen and short:
            moves = max(2, min(moves_away(view, group, self._chosen) for group in short))
            going = f"goes for {described(view, self._chosen.id)}, {_away(view, moves)}"
            words |= {group.id: going for group in short}
        for deed, alike in grouped((group.id for group in told if group.id in words), words.__getitem__).items():
            yield said_of(view, alike, deed)

    def _is_hunting(self, group: FighterGroup) -> bool:
        mission = self._mission(group)
        return bool(mission and mission.task == "intercept" and mission.target in self._page.view.flights)

    def _sent_lines(self) -> Iterator[str]:
        if not self._strikers:
            is_blind = any(group.can_attack for group in self._groups) and not self._targets
            yield "No enemy is in sight to strike." if is_blind else "No group can strike a ship now."
            return
        yield from self._outcomes()
        if not self._chosen:
            strengths = {group.id: group.fighters for group in self._strikers}
            view = self._page.view
            moves = min(moves_away(view, group, contact) for group in self._strikers for contact in self._targets)
            nearest = f" The nearest is {_away(view, moves)}." if moves > 1 else ""
            yield f"Tap a target for {fighters_from(view, strengths)}.{nearest}"

    def _threat_lines(self) -> Iterator[str]:
        if any(group.engaged for group in self._strikers):
            yield "A group in a dogfight strikes no ship until it ends."
        if threat := _threat(self._page.view, self._page.orders, self._strikers):
            yield threat

    def _escort_lines(self) -> Iterator[str]:
        view = self._page.view
        planned = {order.unit: order.mission for order in of_type(self._plan.orders, Fly)}
        escorts = [group for group in self._groups if not group.type.attacks_ships]
        missions = [(one, self._mission(one) or planned.get(one.id)) for one in escorts if not one.engaged]
        busy = [(group, mission) for group, mission in missions if mission]
        for task, alike in grouped(busy, lambda pair: pair[1].task).items():
            fighters = count(sum(group.fighters for group, _ in alike), "interceptor")
            if task == "screen":
                yield f"{fighters} will guard {a_few(described(view, mission.target) for _, mission in alike)}."
            elif task == "intercept":
                yield f"{fighters} will escort, by going for enemy fighters."
            elif task == "move" and all(group.id in planned for group, _ in alike):
                yield f"{fighters} will fly with the strike, as its escort."

    def _deck_lines(self) -> Iterator[str]:
        view = self._page.view
        if launchers := [order.unit for order in of_type(self._plan.orders, Launch)]:
            instead = ", in place of its move" if of_type(self._plan.orders, Move) else ""
            yield said_of(view, launchers, f"holds its course and speed to launch{instead}")
            if shown := [described(view, key) for key in launchers if view.is_unidentified(view.ships[key])]:
                yield f"That identifies {a_few(shown)} to the enemy."

    def _grounded_lines(self) -> Iterator[str]:
        view = self._page.view
        for why in self._plan.grounded.values():
            yield f"No launch: {with_names(view, escape(worded(why)))}."

    def lines(self) -> Iterator[Line]:
        yield from fading([*self._sent_lines(), *self._threat_lines()], Weight.ALWAYS, 0)
        yield from fading(map(small, self._grounded_lines()), Weight.VITAL + 8, 1)
        yield from fading(map(small, [*self._deck_lines(), *self._escort_lines()]), Weight.VITAL + 4, 1)

    def _button(self, contact: Contact) -> Button:
        view = self._page.view
        gap = min(distance(start_of(view, group), contact.at) for group in self._strikers)
        name = plain(described(view, contact.id))
        name = name if contact.known else name.removeprefix("the ")
        mark = f"{side_mark(contact.side)} " if len(view.sides) > 2 else ""
        label = f"{mark}{name}, {length(round(gap))}"
        is_chosen, pick = contact is self._chosen, sending(Mission("attack", contact.id), self._carriers)
        return self._page.button(f"✓ {label}" if is_chosen else label, pick, is_chosen)

    def _other_missions(self, targets: Sequence[Contact]) -> Iterator[Option]:
        page, view = self._page, self._page.view

        def option(label: str, mission: Mission, detail: str = "") -> Option:
            return Option(label, tap_value(sending(mission, self._carriers)), detail)

        yield from taking_back(page, self._carriers, "Stop: take these orders back")
        for contact in targets:
            detail = how_far(view, self._strikers[0], contact)
            yield option(f"All attack {page.name(contact.id)}", Mission("attack", contact.id), detail)
        wards = [ship.id for ship in view.fleet if ship.visible]
        if wards and self._sortie(Mission("screen", wards[0])).orders:
            yield from (option(f"All guard {page.name(ward)}", Mission("screen", ward)) for ward in wards)
        if self._sortie(GO_HOME).orders:
            yield option("All come back to land", GO_HOME)

    def _hunt_buttons(self) -> Iterator[Button]:
        """Each only where it would change something that the other would not."""
        page = self._page
        escort = "Add an escort" if self._strikers else "Intercept"
        labels: dict[Hunters, str] = {"escort": escort, "hunt": _FIGHTERS_FIRST}
        offered: set[str] = set()
        for who, label in labels.items():
            missions = of_type(hunt(page.view, page.orders, who, self._carriers).orders, Fly)
            turned = {order.unit for order in missions if not self._is_hunting(page.view.groups[order.unit])}
            if turned - offered:
                yield page.button(label, hunting(who, self._carriers))
            offered |= turned

    def rows(self) -> list[Row]:
        targets = self._targets if self._strikers else []
        shown = targets[:_MOST_BUTTONS]
        hunts: Row = [*self._hunt_buttons()]
        while button_lines([self._button(contact) for contact in shown]) > _MOST_LINES - bool(hunts):
            shown.pop()
        if self._chosen and self._chosen not in shown:
            shown[-1] = self._chosen
        others = [contact for contact in targets if contact not in shown]
        prompt = "Other targets and missions" if others else "Other missions"
        buttons: Row = [self._button(contact) for contact in shown]
        return [*filter(None, [buttons, hunts]), *self._page.menu("groups", prompt, self._other_missions(others))]


def sortie_lines(page: Page) -> list[Line]:
    return list(_Strike(page).lines()) if page.path.section == "fighters" and page.view.window in MOVING else []


def sortie_rows(page: Page) -> list[Row]:
    return _Strike(page).rows() if page.view.window in MOVING else []
