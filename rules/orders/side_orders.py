"""What is said for the whole side and names no ship first: readiness, a title, a truce, a squadron or a formation."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

from rules.basics.errors import MalformedOrder
from rules.orders import naming, vocabulary
from rules.orders.addresses import NOBODY, addressed
from rules.orders.families.deployment_words import read_formation
from rules.orders.families.doctrine import forming, read_ask, read_truce
from rules.orders.families.ordnance_words import refuse_if_for_a_marker
from rules.orders.faults import BadDoctrine, BadWindow, expect
from rules.orders.listing import Order
from rules.views.view import View

Readiness = Literal["ready", "ready turn", "run on", "unready"]
READINESS: dict[str, Readiness] = {said: one for one in get_args(Readiness) for said in vocabulary.READINESS[one]}
_TITLE = re.compile(
    r"(?:here are )?(?:[a-z']+ (?:fleet |side )?)?"
    r"(?:orders(?: for| -|[,:])? turn ?#? ?([0-9]+)|turn ?#? ?([0-9]+),? orders):?"
    r"|turn ([0-9]+):|turn ?# ?([0-9]+):?"
)
_SQUADRON = re.compile(r"(?:(?:form|create|make) )?squadron ([^ =:]+)(?: ?[=:] ?| (?:is|with|from|of) | )(.+)")
_DISBANDING = re.compile(r"(?:disband|dissolve) (?:the |squadron )?([^ ]+)")


def read_for_the_side(view: View, written: Sequence[Order], text: str) -> Sequence[tuple[str | None, Order]] | None:
    """Each meaning, and any ship that it is for. A title has none. None if the text is not for the side."""
    if title := _TITLE.fullmatch(text):
        turn = "".join(title.groups(""))
        expect(turn == str(view.turn), BadWindow.OTHER_TURN, turn=view.turn, written=turn)
        return []
    if order := read_truce(view, text) or read_ask(view, text):
        return [(None, order)]
    refuse_if_for_a_marker(view, text)
    if placed := read_formation(view, written, text):
        return [(placing.unit, placing) for placing in placed]
    if (ended := _DISBANDING.fullmatch(text)) and naming.squadron(view, ended[1]):
        text = f"squadron {ended[1]} off"
    if formed := _SQUADRON.fullmatch(text):
        members = NOBODY if formed[2] in ("off", *vocabulary.NOTHING) else addressed(view, formed[2])
        if members is None or members.is_the_rest or not view.ships.keys() >= set(members.units):
            raise MalformedOrder(BadDoctrine.NOT_A_LIST())
        return [(enlisting.unit, enlisting) for enlisting in forming(view, formed[1], members.units)]
    return None
