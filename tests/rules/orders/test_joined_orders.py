"""Whatever works alone works joined. The orders come from the listings, so a new verb is covered by itself."""

from functools import cache
from itertools import cycle, islice, permutations, product

import pytest
from msgspec.structs import replace

from rules.basics.errors import OrderError
from rules.orders import vocabulary
from rules.orders.addresses import AddressBook
from rules.orders.clauses import GROUP_VERBS, SHIP_VERBS
from rules.orders.family import group_synonyms, ship_synonyms
from rules.orders.grammar import read
from rules.orders.move_words import is_a_move
from rules.orders.phrases import starts_with_weapons
from rules.orders.readings import ClauseReader, Context
from tests.rules.table import play, ship
from tests.thoroughness import runs

SYSTEMS = (
    *("2x fc", "2x beam-2 all", "torpedo F", "pds", "sml all", "magazine 2", "missile", "plasma-1 all", "pulser F"),
    *("2x bay standard", "decoy 20", "wave", "nova", "womb", "generator 22"),
)
TAILS = ("", "b1", "18 from b1", "at b1", "10,5", "r1", "r2", "2", "pds1", "P1", "vanguard", "move 2", "off")
MARKS = (" and ", ", ", " then ", ". ", ", and then ", " please, ", " & ")
OTHERS = ("P1", "speed up 2", "hard to port", "torpedo at b2", "decoy1 S1", "pulser1 L", "fire wave1")
"""Those that start with no verb."""
FOR_THE_SIDE = ("ask", "truce blue", *vocabulary.READINESS)


@cache
def view(lone):
    fleet = [ship("R1", *SYSTEMS, name="Lancer", velocity=4)]
    fleet += [] if lone else [ship("R2", *SYSTEMS, name="Tinder", velocity=4, at=(3, 0))]
    enemies = ship("B1", "bay standard", at=(0, 12)), ship("B2", at=(4, 12))
    return replace(play(*fleet, *enemies, until="deploy").battle.view("red"), pace="half")


def meant(text, lone=False):
    return [
        line.meaning.reason.kind if isinstance(line.meaning, OrderError) else line.meaning
        for line in read(view(lone), text)
    ]


def works(text, lone=False):
    lines = read(view(lone), text)
    return bool(lines) and not any(isinstance(line.meaning, OrderError) for line in lines)


@cache
def sample(unit, verb, lone=False):
    """An order with that verb. It fails for a verb that none of the tails suits, so that none is left out."""
    orders = (f"{verb} {tail}".strip() for tail in TAILS)
    found = next((order for order in orders if works(f"{unit} {order}", lone)), None)
    assert found, verb
    return found


def spread(cases, *variants):
    """Each case takes the variants in turn, and a thorough run takes more."""
    turns = cycle(product(*variants))
    return [(case, *variant) for case in cases for variant in islice(turns, runs(1, 3))]


def ship_orders(lone):
    # After a target, `strike` could be an attack.
    return [*(sample("R1", verb, lone).replace("strike", "surrender") for verb in SHIP_VERBS), *OTHERS]


def is_joined_as_if_apart(first, gap, second, lone):
    joined, apart = meant(f"{first}{gap}{second}", lone), meant(f"{first}; {second}", lone)
    if joined == apart or len(joined) > 1:
        return joined == apart
    # `P1, S1` is refused whole. `decoy1 S1 and +2` is one order that holds both moves.
    holds_both = is_a_move(second.lower()) and works(f"{first}{gap}{second}", lone) and joined[0] not in apart
    return holds_both or (joined == apart[-1:] and not works(f"{first}; {second}", lone))


def test_any_two_orders_of_a_lone_ship_in_either_order_with_or_without_its_name():
    pairs = list(permutations([*ship_orders(lone=True), *FOR_THE_SIDE], 2))[:: runs(5, 1)]
    failed = [
        f"{name}{first}{gap}{second}"
        for (first, second), name, gap in spread(pairs, ("", "Lancer ", "R1: "), MARKS)
        if not is_joined_as_if_apart(f"{'' if first in FOR_THE_SIDE else name}{first}", gap, second, lone=True)
    ]
    assert failed == []


def test_with_only_a_space_between_they_are_joined_unless_the_two_could_be_one_phrase():
    pairs = list(permutations(ship_orders(lone=True), 2))[:: runs(11, 1)]
    failed = []
    for (first, second), name in spread(pairs, ("", "Lancer ")):
        may_govern = first.split()[-1] in (*vocabulary.UNDOING, *vocabulary.GOVERNING, "jump")
        may_govern = may_govern or "surrender" in (first, second)
        may_govern = (
            may_govern or first in vocabulary.TAKE_AN_OBJECT or (first == "launch" and starts_with_weapons(second))
        )
        whole = ClauseReader(()).read(f"r1 {first} {second}".lower(), Context(AddressBook(view(lone=True))))
        is_one_phrase = whole.sound or (may_govern and len(meant(f"{name}{first} {second}", lone=True)) == 1)
        if not (is_one_phrase or is_joined_as_if_apart(f"{name}{first}", " ", second, lone=True)):
            failed.append(f"{name}{first} {second}")
    assert failed == []


def test_several_units_on_a_line():
    orders = [f"R1 {order}" for order in ship_orders(lone=False)]
    orders += [f"R1a {sample('R1a', verb)}" for verb in GROUP_VERBS]
    others = ("Tinder +1", "R2 fire B2", "R2b attack B1", "all hold fire")
    for order, other, gap in spread(orders * runs(1, 3), others, (" ", *MARKS[:4])):
        assert is_joined_as_if_apart(order, gap, other, lone=False), (order, gap, other)
        assert is_joined_as_if_apart(other, gap, order, lone=False), (other, gap, order)


@pytest.mark.parametrize(
    ("unit", "verbs", "synonyms"), [("R1", SHIP_VERBS, ship_synonyms()), ("R1a", GROUP_VERBS, group_synonyms())]
)
def test_any_word_for_a_verb_may_come_first_or_have_courtesy_round_it(unit, verbs, synonyms):
    stride = runs(100, 23)
    phrases = [(verb, said) for verb in verbs for said in (verb, *sorted(synonyms.get(verb, ()))[::stride])]
    failed = []
    for (verb, said), word in spread(phrases, vocabulary.COURTESY):
        tail = sample(unit, verb).removeprefix(verb)
        plain = meant(f"{unit} {said}{tail}")
        forms, trailing = [f"{word} {unit} {said}{tail}"], f"{unit} {said}{tail}, {word}"
        if word in vocabulary.TAKING_BACK:
            assert set(meant(trailing)).isdisjoint(plain), trailing
        else:
            forms.append(trailing)
        # `strike Corsair` is never taken for a surrender.
        forms += [f"{said} {unit}{tail}"] * (not getattr(plain[0], "cancels_others", False))
        failed += [form for form in forms if meant(form) != plain]
    assert failed == []


def test_no_order_is_carried_out_under_a_negation_or_a_condition():
    hedges = (*vocabulary.NEGATIONS, *vocabulary.CONDITIONS, *vocabulary.LATER, "cancel", "stop", "abort")
    orders = [order for order in ship_orders(lone=True) if order not in OTHERS[:3]]
    for order, hedge in spread(orders * 3, hedges):
        assert set(meant(f"{hedge} {order}", lone=True)).isdisjoint(meant(order, lone=True)), (hedge, order)
    for order, hedge in spread(orders, (*vocabulary.CONDITIONS, *vocabulary.LATER)):
        for form in (f"{order}, {hedge} he turns", f"{hedge} he turns:\n{order}", f"{hedge} he turns; {order}"):
            assert set(meant(form, lone=True)).isdisjoint(meant(order, lone=True)), form
