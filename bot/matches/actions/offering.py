"""Holds the orders that a reply offers, so that a tap can give them."""

from bot.matches.messages.order_offers import Offers
from bot.matches.model.change import Change
from rules.advice.displaced import displaced
from rules.advice.out_of_reach import pursuit
from rules.orders.mending import as_one_message, mendings
from rules.orders.order import spell
from rules.orders.sheet import Echo, Sheet, attempt, probably_meant
from rules.views.view import View


def offers_after(change: Change, user: int, view: View, before: Sheet, text: str, echo: Echo, whole: bool) -> Offers:
    """`before` is the sheet that the text was written on. A `whole` sheet replaces on purpose."""
    # A slip in a heading spoils the lines below it, and only the whole message can put those right.
    is_unmended = len(echo.refused) > 1 and not all(refusal.example for refusal in echo.refused)
    retyped = probably_meant(view, before, text) if is_unmended and not whole else None
    # The reply has a Ready button anyway.
    fixes = [retyped] if retyped else [fix for fix in mendings(view, echo) if fix != "ready"]
    replaced = [] if whole else displaced(view, echo)
    both = as_one_message(one.both for one in replaced if one.both)
    keeping = change.hold(user, both) if both and attempt(view, echo.sheet, both)[1].works else None
    chase = [] if whole else pursuit(view, echo)
    closing = change.hold(user, "; ".join(map(spell, chase))) if chase else None
    return Offers([change.hold(user, fix) for fix in fixes], bool(retyped), replaced, keeping, closing)
