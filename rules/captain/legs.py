"""How the captain's search, which steps by legs, counts for a rule set."""

from rules.basics.rule_set import HIGH_RESOLUTION
from rules.views.view import View


def first_stop(view: View) -> int:
    """The leg of a course after which ships next fire. Any before it ends in only a bend."""
    return view.field.rules.legs_a_move - 1


def box_weight(view: View) -> int:
    """What one box of damage counts for. The search's other weights were fitted against doubled hulls."""
    return HIGH_RESOLUTION.doubling // view.field.rules.doubling
