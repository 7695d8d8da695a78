"""What one clause means: whom it is for, given what came before it, and what they are to do."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from rules.basics.errors import AmbiguousOrder, MalformedOrder, OrderError, demand
from rules.designs.catalogue import WEAPONS
from rules.orders import naming, vocabulary
from rules.orders.addresses import NOBODY, Address, AddressBook, Reading, is_for_groups
from rules.orders.clauses import OF_GROUPS, OF_SHIPS, read_orders, unlabelled
from rules.orders.families.deployment_words import forms_the_fleet
from rules.orders.families.doctrine import Enlist
from rules.orders.families.gunnery import Fire
from rules.orders.families.ship_names import Rename
from rules.orders.faults import BadSystem, BadWords
from rules.orders.listing import Order
from rules.orders.move_words import is_a_move, missing_amounts, starts_like_a_move
from rules.orders.naming import is_firm
from rules.orders.order import BaseOrder, of_type, with_standing
from rules.orders.phrases import leading_kinds, starts_with_weapons, with_some_named
from rules.orders.side_orders import READINESS, Readiness, read_for_the_side
from rules.orders.verb_words import BEFORE_ITS_SHIP
from rules.orders.vocabulary import any_of

Meaning = Order | Readiness | OrderError

MOST_WORK = 250_000
"""For one message: the characters of each attempt at a clause, counted again for each unit that it is tried for."""
_WORK_FOR_ANY = 20
_LONGEST_VERB = 8
_LONGEST_NAME = 5
"""In words, where a name is looked for at the end of a clause."""
_PRONOUN = re.compile(rf"(?<= ){any_of(vocabulary.PRONOUNS)}(?= |$)")
_BOTH = [phrase for phrase in vocabulary.EVERY_SHIP if phrase.startswith("both")]
_CALLS_AWAY = re.compile(r"call .* (?:back|off|home|in|up)$")
_ALL_ITS = re.compile("(?:all|both) ")
_BEFORE_A_LAST_NAME = re.compile(r"(?:,| (?:with|for|from|using))$")


class Clause(NamedTuple):
    text: str
    meanings: Sequence[tuple[str | None, Meaning]]
    reading: Reading | None = None
    """None if it is for the whole side, or for nobody that could be found."""
    implied: bool = False
    """It did not name its ship."""
    for_this_turn: bool = False
    corrects: bool = False
    """It follows words such as `no wait`."""

    @property
    def orders(self) -> list[Order]:
        return [meaning for _, meaning in self.meanings if isinstance(meaning, BaseOrder)]

    @property
    def error(self) -> OrderError | None:
        """Why nobody can take it, if nobody can."""
        errors = [meaning for _, meaning in self.meanings if isinstance(meaning, OrderError)]
        return errors[0] if errors and len(errors) == len(self.meanings) else None

    @property
    def sound(self) -> bool:
        return not self.error

    @property
    def named(self) -> bool:
        return bool(self.reading) and not self.implied

    @property
    def takes_any_words(self) -> bool:
        return any(order.takes_any_words for order in self.orders)

    @property
    def order_words(self) -> str:
        return self.reading.rest if self.reading else self.text


def refused(text: str, error: OrderError) -> Clause:
    return Clause(text, [(None, error)])


class Context(NamedTuple):
    """What the earlier part of a message gives a clause to go on."""

    book: AddressBook
    subject: Address | None = None
    """Whom an order is for if it names nobody."""
    ships: Address | None = None
    """Whom it is for if the subject is fighters, and they cannot take it."""
    launched: Address | None = None
    ordered: frozenset[str] | None = frozenset()
    """Those that `everyone else` leaves out; None if one of them was not understood."""
    rest_was_ordered: bool = False
    splits_fire: bool = False
    """The last order named its weapons, so `the rest` is its other weapons."""
    enemy: str = ""
    """The one that the last clause named."""
    only_order: str = ""
    """What `ditto` repeats: the last ship's order, if it had just one."""
    renames: bool = False
    """The last clause of this statement did, so `and R2 Kite` does too."""
    fired: frozenset[tuple[str, str]] = frozenset()
    """Each ship and weapon that the message has given a target by name."""
    section: str = ""
    """A heading such as `Damage control:`, which gives its verb to the rows below."""

    def after(self, clause: Clause) -> Self:
        view, orders = self.book.view, clause.orders
        new_names = [order for order in orders if isinstance(order, Enlist | Rename)]
        book = AddressBook(with_standing(view, new_names)) if new_names else self.book
        if not clause.reading:
            return self._replace(book=book)
        address = clause.reading.address
        flown = tuple(key for key, group in view.groups.items() if any(order.launches(group) for order in orders))
        is_carrier = any(unit in view.ships for unit in address.units)
        return self._with_ordered(clause, address)._replace(
            book=book,
            subject=address,
            ships=address if is_carrier and flown else None if is_carrier else self.ships,
            launched=Address(flown, loose=True) if flown else None,
            splits_fire=any(isinstance(order, Fire) and order.weapons for order in orders),
            renames=any(isinstance(order, Rename) for order in orders),
            fired=self.fired.union((one.unit, name) for one in of_type(orders, Fire) for name in one.weapons),
            only_order=clause.order_words if clause.named else "",
            enemy=naming.only_enemy_named(view, clause.order_words),
        )

    def _with_ordered(self, clause: Clause, address: Address) -> Self:
        if address.is_the_rest or self.ordered is None or (clause.implied and self.rest_was_ordered):
            return self._replace(rest_was_ordered=True)
        earlier = frozenset() if self.rest_was_ordered else self.ordered
        return self._replace(ordered=earlier.union(address.units), rest_was_ordered=False)

    def after_a_refusal(self) -> "Context":
        return Context(self.book, NOBODY, ordered=None, fired=self.fired, section=self.section)


class ClauseReader:
    def __init__(self, written: Sequence[Order], most_work: int = MOST_WORK, message: str = "") -> None:
        self._written, self._work_left, self._message = written, most_work, message.lower()

    def _count(self, text: str) -> None:
        self._work_left -= len(text) + _WORK_FOR_ANY
        demand(self._work_left > 0, BadWords.MESSAGE_TOO_TANGLED)

    def read(self, text: str, context: Context) -> Clause:
        """Its one meaning or, if it has none, the likeliest attempt."""
        self._count(text)
        if text in READINESS:
            return Clause(text, [(None, READINESS[text])])
        plain = _PRONOUN.sub(context.enemy.lower(), text) if context.enemy else text
        readings = list(_readings(plain, context))
        named = [self._read(text, reading, context) for reading in readings]
        if context.renames and all(map(is_vague, named)):
            named = self._as_renaming(text, readings, context) or named
        may_be_for_the_side = forms_the_fleet(text) or not any(clause.sound for clause in named)
        if may_be_for_the_side and (of_the_side := self._for_the_side(text, context)):
            return of_the_side
        if len(named) == 1 and named[0].sound and _is_only_an_id(readings[0]):
            return named[0]
        implied = self._implied(text, plain, context)
        if implied and implied[0].sound and _ALL_ITS.match(text) and starts_with_weapons(text.partition(" ")[2]):
            # After a ship, `all beams at B1` is all of its beams.
            return implied[0]
        if implied and implied[0].takes_any_words and (turned := self.read_verb_first(text, context)) and turned.sound:
            # In `rename Lancer Osprey`, the first name is the old one.
            return turned
        if sound := [clause for clause in (*implied, *named) if clause.sound]:
            # Where both readings mean the same ship, the longer is more of its name: `Lantern 2 S1` is not `2S1`.
            if len({clause.reading.address.units for clause in sound if clause.reading}) > 1:
                return refused(text, AmbiguousOrder(BadWords.TWO_READINGS()))
            return sound[-1]
        if named:
            return named[readings.index(min(readings, key=lambda reading: len(reading.rest)))]
        if implied and (starts_like_an_order(text) or not is_vague(implied[0])):
            return implied[0]
        return refused(text, context.book.readings(text)[1] or unknown(context, unlabelled(text)[1] or text))

    def read_verb_first(self, text: str, context: Context) -> Clause | None:
        """`fire Lancer at B48`, `damage control: R14 fc1` or `turn left 1 Lancer`. None if it names no ship so."""
        attempts = [self._read(text, reading, context) for reading in _verb_first_readings(text, context)]
        # `strike Corsair` may as well be an attack.
        sound = [one for one in attempts if one.sound and not any(order.cancels_others for order in one.orders)]
        if len({_concerned(context, clause) for clause in sound}) > 1:
            return refused(text, AmbiguousOrder(BadWords.TWO_READINGS()))
        telling = [clause for clause in attempts if not clause.sound and not is_vague(clause)]
        return next(iter(sound or telling), None)

    def _as_renaming(self, text: str, readings: list[Reading], context: Context) -> list[Clause]:
        """One for each reading, or none if no new name is among them."""
        if any(not one.rest or starts_like_an_order(one.rest.removeprefix("to ")) for one in readings):
            return []
        clauses = [self._read(text, one._replace(rest=f"rename {one.rest}"), context) for one in readings]
        return clauses if any(clause.sound for clause in clauses) else []

    def _for_the_side(self, text: str, context: Context) -> Clause | None:
        try:
            meanings = read_for_the_side(context.book.view, self._written, text)
        except OrderError as error:
            return refused(text, error)
        return None if meanings is None else Clause(text, meanings)

    def _implied(self, text: str, plain: str, context: Context) -> list[Clause]:
        # `launch and attack B7` is for the groups, and not their carrier.
        is_mission = OF_GROUPS.split(text)[0] in ("attack", "screen", "intercept") and not text.startswith("fire")
        subject = context.launched if context.subject and context.launched and is_mission else context.subject
        order, attempts = _with_what_is_understood(plain, context), []
        for address in dict.fromkeys((subject, subject and context.ships)):
            if address and address.units:
                attempts.append(self._read(text, Reading(address, order), context, implied=True))
        # A `strike` that its groups could not make is never their carrier's surrender.
        attempts[1:] = [one for one in attempts[1:] if not any(order.is_drastic for order in one.orders)]
        return [clause for clause in attempts if clause.sound][:1] or attempts[:1]

    def _read(self, text: str, reading: Reading, context: Context, implied: bool = False) -> Clause:
        if reading.address.is_the_rest and not implied:
            if not context.ordered:
                return refused(text, self._who_else(reading, context))
            left = tuple(unit for unit in _of_the_same_sort(reading, context) if unit not in context.ordered)
            reading = reading._replace(address=reading.address._replace(units=left))
        elif reading.name in _BOTH and len(reading.address.units) > 2 and len(context.ordered or ()) == 2:
            reading = reading._replace(address=Address(tuple(sorted(context.ordered or ())), loose=True))
        if not reading.address.units:
            return refused(text, MalformedOrder(BadWords.FOR_NOBODY()))
        if context.only_order and not implied and _says_ditto(reading.rest, context):
            reading = reading._replace(rest=context.only_order)
        meanings: list[tuple[str | None, Meaning]] = []
        for unit in reading.address.units:
            self._count(reading.rest)
            try:
                meanings += [(unit, order) for order in self._orders_of(unit, reading.rest, context)]
            except OrderError as error:
                meanings.append((unit, error))
        return Clause(text, meanings, reading, implied)

    def _orders_of(self, unit: str, text: str, context: Context) -> list[Order]:
        """`1 class 2 at B1, 1 class 2 at B2` is a different weapon each time."""
        view = context.book.view
        try:
            return read_orders(view, unit, text)
        except AmbiguousOrder as error:
            if error.reason.kind is not BadSystem.AMBIGUOUS or unit not in view.ships:
                raise
            ship = view.ships[unit]
            free = [one.id for one in ship.ready(*WEAPONS) if (unit, one.id) not in context.fired]
            # One that the message names may be wanted further on.
            free.sort(key=lambda name: name in self._message)
            if named := with_some_named(ship.design, text, str(error.reason["text"]), free):
                return self._orders_of(unit, named, context)
            raise

    def _who_else(self, reading: Reading, context: Context) -> OrderError:
        """Those with orders from an earlier message are only a guess at whom it leaves out."""
        ordered = dict.fromkeys(order.unit for order in self._written if order.unit in context.book.view.ships)
        guesses = [f"all except {', '.join(ordered)} {reading.rest}"] if ordered and context.ordered is not None else []
        return AmbiguousOrder(BadWords.WHO_ELSE(), *guesses)


def _is_only_an_id(reading: Reading) -> bool:
    return reading.address.units == (reading.name.capitalize(),) and not is_a_move(reading.name)


def _of_the_same_sort(rest: Reading, context: Context) -> Sequence[str]:
    """After an order for fighters, `the rest screen Ark` is for the other groups."""
    view, last = context.book.view, context.subject.units if context.subject else ()
    if last and last[0] in view.groups and is_for_groups(view, rest.rest) and "ship" not in rest.name:
        return (context.book.find("fighters") or NOBODY).units
    return rest.address.units


def _says_ditto(text: str, context: Context) -> bool:
    """Or `same as R14`, where that is the ship before."""
    same, _, name = text.partition(" as ")
    return same in vocabulary.DITTO and (not name or context.book.find(name) == context.subject)


def _with_what_is_understood(text: str, context: Context) -> str:
    """`target B1 and fire`, or `fire at B1 with beams and at B2 with the torpedo`."""
    verb, rest = OF_SHIPS.split(text)
    if context.enemy and verb == "fire" and rest in ("", *vocabulary.EVERY_WEAPON):
        return f"fire {rest} at {context.enemy.lower()}".replace("  ", " ")
    is_another_share = context.splits_fire and not verb and " with " in text and not starts_with_weapons(text)
    return f"fire {text}" if is_another_share else text


def _concerned(context: Context, clause: Clause) -> frozenset[str]:
    """The ships that it is for, or whose groups it is for."""
    groups = context.book.view.groups
    return frozenset(groups[one.unit].carrier if one.unit in groups else one.unit for one in clause.orders)


def _readings(text: str, context: Context) -> Iterator[Reading]:
    """Each way to read it as starting with an address."""
    for one in dict.fromkeys([unlabelled(text)[1], text.lstrip("- ")]):
        for reading in context.book.readings(one)[0]:
            if not (context.splits_fire and reading.name in vocabulary.EVERY_WEAPON and reading.address.is_the_rest):
                yield reading


def _verb_first_readings(text: str, context: Context) -> Iterator[Reading]:
    spaces = [found.start() for found in re.finditer(" ", text)]
    cuts = [(text[:space], text[space + 1 :]) for space in spaces[:_LONGEST_VERB]]
    if context.section:
        cuts.append((context.section, text))
    for said, after in cuts:
        verb = said if _CALLS_AWAY.match(text) else BEFORE_ITS_SHIP.get(said, said)
        if _is_only_a_verb(verb):
            rest = re.sub("^(?:with|from) ", "", after)
            for reading in context.book.readings(rest)[0]:
                # `shoot Lancer` names a target.
                is_whole = is_firm(reading.name) and not rest.removeprefix(reading.name)[:1].isalpha()
                is_mixed = len({unit in context.book.view.groups for unit in reading.address.units}) > 1
                may_be_a_target = not reading.rest or (reading.address.described and after.startswith("the "))
                if is_whole and not is_mixed and not (may_be_a_target and OF_SHIPS.split(verb)[0] == "fire"):
                    yield reading._replace(rest=f"{verb} {reading.rest}".strip(), has_colon=False)
    for space in spaces[-_LONGEST_NAME:]:
        order, name = text[:space], text[space + 1 :]
        is_set_off = _BEFORE_A_LAST_NAME.search(order)
        address = context.book.find(name) if is_firm(name) and (is_set_off or is_a_move(order)) else None
        if address:
            yield Reading(address, _BEFORE_A_LAST_NAME.sub("", order), name)


def _is_only_a_verb(text: str) -> bool:
    splits = OF_SHIPS.split(text), OF_GROUPS.split(text), unlabelled(text)
    return any(verb and not rest for verb, rest in splits) or (starts_like_a_move(text) and text.isalpha())


def is_vague(clause: Clause) -> bool:
    """Whether all that its refusal says is that it was not understood."""
    kinds = BadWords.NOT_AN_ORDER, BadWords.UNKNOWN, BadWords.NO_SHIP, BadWords.NO_ORDER, BadWords.NOT_FOR_A_GROUP
    return clause.error is not None and clause.error.reason.kind in kinds


def starts_like_an_order(text: str) -> bool:
    return bool(
        OF_SHIPS.split(text)[0]
        or unlabelled(text)[0]
        or starts_like_a_move(text)
        or missing_amounts(text)
        or leading_kinds(text)
    )


def unknown(context: Context, text: str) -> OrderError:
    view, first = context.book.view, re.split(r"[ :]", text)[0]
    if starts_like_an_order(text):
        return MalformedOrder(BadWords.NO_SHIP())
    if any(key.lower() == first for key in (*view.contacts, *view.flights)):
        return MalformedOrder(BadWords.NOT_YOURS(unit=first.capitalize()))
    return MalformedOrder(BadWords.UNKNOWN(word=first))
