"""Answers a plain question, by the functions behind the commands."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from bot.display import routes
from bot.display.message import Message
from bot.display.text import briefing, manual_search
from bot.display.text.advice import Advice, shown_in
from bot.display.text.courses import standing_courses
from bot.display.text.echo import with_offers
from bot.display.text.lines import fitted, texts
from bot.display.text.markup import code, escape, plain, sentence, small
from bot.display.text.outlook import if_ready
from bot.display.text.phrases import describe
from bot.display.text.ranges import thing_name, weapon_names
from bot.display.text.reasons import worded
from bot.display.text.words import call, label, place
from bot.display.text.written import sheet_in_words
from bot.matches.messages import access, briefings, lookups, order_offers, prompts, table
from bot.matches.messages.advice_buttons import advice_rows
from bot.matches.model.incoming import HeldOrders
from bot.matches.model.question_topics import Question, Topic
from bot.matches.model.views import Outgoing, Reader
from rules.advice.ranges import things
from rules.basics.errors import InputError
from rules.basics.geometry import distance
from rules.basics.reasons import Reason
from rules.basics.windows import MOVING
from rules.designs.catalogue import WEAPONS
from rules.orders.check import allowed, candidates, example
from rules.orders.families.gunnery import Fire
from rules.orders.family import targets_by_range
from rules.orders.listing import Order
from rules.orders.order import of_type, spell
from rules.orders.phrases import read_point
from rules.orders.sheet import Echo, Sheet, attempt
from rules.views.view import View

MOST_QUESTIONS = 3
_MOST_SHIPS, _MOST_CHOICES = 8, 5
_FORECAST_ROOM = 400
_OF_GUNS = re.compile(r"\b(?:guns|weapons)\b")
_NO_ANSWER = "I have no answer to that question."
_WHAT_TO_ASK = small("Ask me a range, your odds, a ship's state, your orders, the score, the deadline or a rule.")


def _enemies(view: View) -> list[str]:
    """The nearest first."""
    gaps = {
        key: min((distance(ship.at, contact.at) for ship in view.fleet), default=0)
        for key, contact in view.contacts.items()
    }
    return sorted(gaps, key=lambda key: (not view.contacts[key].may_be_live, gaps[key]))


def _subjects(view: View, question: Question) -> list[str]:
    """What it names or, if nothing, the enemy's ships or the asker's."""
    own = [ship.id for ship in view.own_fleet if not ship.decoy]
    return list(question.named) or (_enemies(view) if question.of_the_enemy else own)


def _listed(lines: list[str], question: Question) -> Message:
    more = [small(f"And {len(lines) - _MOST_SHIPS} more. Ask of one by name.")] if lines[_MOST_SHIPS:] else []
    nothing = "No enemy is in sight." if question.of_the_enemy else "You have no ship on the table."
    return Message("\n".join([*lines[:_MOST_SHIPS], *more]) or nothing)


def _range(reader: Reader, question: Question) -> Message:
    view = lookups.side_view(reader)
    named = list(question.named) or _enemies(view)[:1]
    known = {*things(view), *view.ships, *view.groups}
    if lacking := [name for name in named if name not in known and not read_point(name)]:
        return Message(f"Nothing in your picture is called {code(lacking[0], 40)}.")
    if not named:
        return Message("No enemy is in sight, so there is nothing to measure to.")
    return lookups.measure(reader, named[0], named[1] if named[1:] else None, with_reach=False)


def _odds(reader: Reader, question: Question) -> Message:
    view = reader.view
    own = [name for name in question.named if name in view.ships]
    others = [name for name in question.named if name not in view.ships]
    if any(name in things(view) and name not in view.contacts for name in others):
        return _range(reader, question)
    return lookups.odds(reader, next(iter(own), None), others[0] if len(others) == 1 else None)


def _ship(reader: Reader, question: Question) -> Message:
    view = lookups.side_view(reader)
    # A carrier's sheet lists its groups.
    subjects = list(
        dict.fromkeys(view.groups[key].carrier if key in view.groups else key for key in _subjects(view, question))
    )
    if others := [key for key in subjects if key not in view.ships and key not in view.contacts]:
        return _range(reader, question._replace(named=(others[0],)))
    if len(subjects) == 1:
        sheet = lookups.ship(reader, subjects[0])
        return replace(sheet, text="\n".join([sheet.text, *_gun_lines(view, subjects[0], question)]))
    return _listed([_ship_line(view, key) for key in subjects], question)


def _gun_lines(view: View, key: str, question: Question) -> list[str]:
    """Unless they are asked for, they are left to the picture."""
    known = view.ships[key] if key in view.ships else view.contacts[key].known
    if not known or not _OF_GUNS.search(question.text):
        return []
    guns = [gun for kind in WEAPONS for gun in known.working(kind)]
    return [f"Working guns: {weapon_names(guns) if guns else 'none'}."]


def _ship_line(view: View, key: str) -> str:
    if ship := view.ships.get(key):
        return f"{briefing.own_line(view, ship)}, heading {ship.heading}. {briefing.damage_line(ship)}"
    contact = view.contacts[key]
    going = f"; heading {contact.heading}, speed {contact.velocity}" if contact.motion else ""
    return f"{briefing.contact_line(view, contact)}{going}"


def _place(reader: Reader, question: Question) -> Message:
    view = lookups.side_view(reader)
    seen, subjects = things(view), _subjects(view, question)
    if question.named and not set(subjects) <= set(seen):
        return _range(reader, question._replace(named=tuple(name for name in subjects if name not in seen)))
    lines = []
    for thing in (seen[key] for key in subjects if key in seen):
        heading = f", heading {thing.heading}" if thing.heading else ""
        lines.append(f"**{thing_name(view, thing)}** is at {place(thing.at)}{heading}.")
    answer = _listed(lines, question)
    if len(lines) == 1 and subjects[0] not in view.ships and view.fleet:
        gap = _range(reader, question._replace(named=(subjects[0],)))
        answer = replace(gap, text=f"{answer.text}\n{gap.text}")
    return replace(answer, picture=prompts.map_for(reader))


def _secret(reader: Reader, question: Question) -> Message:
    known = _ship(reader, question._replace(named=(), of_the_enemy=True))
    return replace(known, text=f"Another side's orders are secret. This is what you know:\n{known.text}")


def _orders(reader: Reader, _: Question) -> Message:
    seat = access.commander(reader.match, reader.user)
    view, sheet = reader.view, reader.sheet
    courses = list(standing_courses(view, sheet))[:_MOST_SHIPS]
    nothing = "You have added nothing in this window." if courses else "You have written no orders in this window."
    lines = [f"Standing orders: {' '.join(courses)}" if courses else ""]
    lines.append(sheet_in_words(view, sheet, "Your orders:") or nothing)
    guidance = briefing.guidance(view, sheet)
    lines.append(fitted([guidance], _FORECAST_ROOM, ""))
    advice = advice_rows(reader.match, shown_in(lines[-1], guidance))
    lines += prompts.running_words(reader) or (["You are ready."] if seat.is_ready(reader.match.moment) else [])
    return Message("\n".join(filter(None, lines)), [*advice, *prompts.own_buttons(reader)])


def _waiting(reader: Reader, _: Question) -> Message:
    match = reader.match
    lines = lookups.progress_lines(reader)
    if match.live:
        together = "All sides give their orders at the same time."
        lines.append(small(together if prompts.due_words(match) else f"{together} No deadline is running."))
    return Message("\n".join(lines), prompts.own_buttons(reader))


def _score(reader: Reader, _: Question) -> Message:
    if not reader.match.live:
        return lookups.status(reader)
    lines = [line.removeprefix(small("")) for line in texts(prompts.score_lines(reader))]
    return Message("\n".join(lines) or "Nobody has scored yet, as far as you know.")


def _one_of_each_kind(view: View, written: Sequence[Order], unit: str) -> Iterator[Order]:
    """Doctrine is left to the panel: there is much of it, and a newcomer needs none."""
    kinds = set()
    for order in filter(None, [example(view, written, unit), *candidates(view, unit)]):
        if type(order) not in kinds and not order.is_standing and (checked := allowed(view, order, written)):
            kinds.add(type(order))
            yield checked


def _choice_lines(view: View, sheet: Sheet, unit: str) -> list[str]:
    orders = list(_one_of_each_kind(view, sheet.get(view.window, []), unit))
    ship = view.ships.get(unit)
    enemies = [key for key in targets_by_range(view, ship.at) if view.contacts[key].may_be_live] if ship else []
    if ship and view.window in MOVING and enemies and ship.ready(*WEAPONS):
        echoes = (attempt(view, sheet, f"{ship.id} {verb} {enemies[0]}")[0] for verb in ("close on", "fire"))
        orders[1:1] = [line.order for echo in echoes for line in echo.accepted[:1]]
    name = call(view, unit)
    lines: list[str] = []
    for order in orders[:_MOST_CHOICES]:
        text = f"{code(spell(order))} {describe(view, order).removeprefix(name).strip()}"
        lines.append(text if order.is_drastic else Advice(text, {plain(describe(view, order)): spell(order)}))
    return lines


def _choices(reader: Reader, question: Question) -> Message:
    access.commander(reader.match, reader.user)
    view, match = reader.view, reader.match
    carriers = [view.groups[key].carrier for key in question.named if key in view.groups]
    units = [*question.named, *carriers, *(ship.id for ship in view.own_fleet[:1])]
    lines = [f"Now: {prompts.task(reader)}."]
    for unit in (key for key in units if key in (*view.ships, *view.groups) and view.commands(key)):
        if choices := _choice_lines(view, reader.sheet, unit):
            lines = [f"{lines[0]} **{label(view, unit)}** can take orders such as:", *choices]
            break
    lines.append("`ready` when you are done, with or without orders")
    lines.append(small("**Orders** lists them all, to tap. **Suggest** drafts some for you."))
    row = [*prompts.own_buttons(reader)[0][:2], routes.Suggest(match.id, match.moment).button("Suggest")]
    return Message("\n".join(lines), [*advice_rows(match, lines), row])


def _rules(reader: Reader, question: Question) -> Message:
    rules = lookups.rules_of(reader.match)
    if sure := manual_search.sure_topic(question.text, rules):
        return sure
    answer = manual_search.topic(question.text, rules)
    return replace(answer, text=f"{answer.text if answer.rows else _NO_ANSWER}\n{_WHAT_TO_ASK}")


_ANSWERS: dict[Topic, Callable[[Reader, Question], Message]] = {
    "range": _range,
    "odds": _odds,
    "ship": _ship,
    "place": _place,
    "orders": _orders,
    "secret": _secret,
    "waiting": _waiting,
    "score": _score,
    "choices": _choices,
    "status": lambda reader, _: lookups.status(reader),
    "picture": lambda reader, _: prompts.picture(reader),
    "table": lambda reader, _: table.table(reader),
    "briefing": lambda reader, _: briefings.briefing(reader),
    "rules": _rules,
}


def unanswerable(out: Outgoing, why: Reason) -> None:
    text = worded(why)
    out.aside(Message(sentence(escape(text[:1].upper() + text[1:]))))


def answered(out: Outgoing, reader: Reader, question: Question) -> None:
    """One that cannot be answered costs the message's orders nothing."""
    try:
        out.aside(_ANSWERS[question.topic](reader, question))
    except InputError as error:
        unanswerable(out, error.reason)


def too_many(out: Outgoing) -> None:
    out.aside(Message(small(f"I answer {MOST_QUESTIONS} questions at a time. Ask the rest again.")))


def _only_asked(text: str) -> str:
    return f"{code(text, 80)} was a question, so it is **not ordered**."


def not_ordered(out: Outgoing, typed: str) -> None:
    out.aside(Message(small(_only_asked(typed))))


def proposed(out: Outgoing, reader: Reader, typed: str, echo: Echo, offers: Sequence[HeldOrders]) -> None:
    """`echo` is what would come of the orders that the question names."""
    view, orders = reader.view, [line.order for line in echo.accepted]
    lines = [f"That would be refused: {with_offers(refusal)}" for refusal in echo.refused]
    if fire := of_type(orders, Fire):
        firer = fire[0].unit if len({order.unit for order in fire}) == 1 else None
        is_in_sight = fire[0].target in view.contacts
        lines += [lookups.odds(replace(reader, sheet=echo.sheet), firer, fire[0].target).text] if is_in_sight else []
    if len(orders) > len(fire):
        lines.append(fitted([if_ready(view, echo.sheet, lead="With that")], _FORECAST_ROOM, ""))
    how = "" if offers or echo.refused else " To order it, send it without the question."
    lines.append(f"{_only_asked(typed)}{how}")
    row = order_offers.mending_row(reader, offers)
    out.aside(Message("\n".join(lines), [row] if row else []))
