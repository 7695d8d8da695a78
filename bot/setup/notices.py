"""What the panel says of a tap, and what is said of a command's bad options."""

from bot.display.message import Message
from bot.display.routes import Route
from bot.display.text.markup import code, escape, small
from bot.display.text.rule_sets import rules_name
from bot.matches.model.terms import Terms
from bot.matches.options import fault_sentence
from bot.matches.saved_sets import saved_set
from bot.setup.form import Tap
from rules.basics.errors import InputError

_LONGEST_REFUSAL = 500
_LONGEST_FAULTS = 4000
_LONGEST_COMMAND = 900


def refusal(error: InputError) -> str:
    return f"**Not changed.** {escape(fault_sentence(error)[:_LONGEST_REFUSAL])}"


def side_effects(before: Terms, after: Terms, tap: Tap) -> list[str]:
    """What a tap did that its control does not show."""
    rules = after.fleet_terms.rules
    if tap.control == "allowance" and after.points and not before.points:
        return [f"A campaign needs your own fleets, so **Pick-up battle** replaces {escape(before.scenario.name)}."]
    if before.points and not after.points and after.choices and after.choices.allowance is not None:
        return ["This mission gives the ships, so the league is no longer a campaign."]
    if tap.control == "mission" and rules is not before.fleet_terms.rules:
        return [f"With this mission the rules are {rules_name(rules)}."]
    chosen_set = saved_set(tap.server, tap.value) if tap.control == "rules" else None
    if chosen_set and chosen_set.limits and not after.points:
        return ["That set's limits will apply once you choose a mission for your own fleets."]
    return []


def bad_options(faults: list[str], command: str, carry_on: Route | None) -> Message:
    """`command` has the good options, and `carry_on` opens the panel with them."""
    lines = [escape(fault[: _LONGEST_FAULTS // len(faults)]) for fault in faults]
    text = lines[0] if len(lines) == 1 else "\n".join(f"- {line}" for line in lines)
    if not carry_on:
        return Message(text)
    kept = small("Nothing is open yet. **Set it up** goes on with your other options, or copy them from here:")
    return Message(f"{text}\n{kept}\n{code(command, _LONGEST_COMMAND)}", [[carry_on.button("Set it up", "primary")]])
