from pathlib import Path

from bot.cli.files import MAX_RECORD_BYTES, reading, say
from bot.cli.records import record_in
from bot.display.text.reasons import worded
from bot.display.text.rule_sets import rules_name
from bot.display.text.words import outcome
from rules.basics.text import count
from rules.verify import verify


def check_record(record: Path) -> bool:
    with reading(record, MAX_RECORD_BYTES) as text:
        read = record_in(text)
        verdict = verify(read)
    say(f"Commitment: {read.commitment[:64]}", "Compare it with the one that was posted when the battle began.")
    say(f"Rules: {rules_name(read.played_under)}.")
    if verdict.faults or not verdict.result:
        say("NOT VERIFIED:", *(f"  {worded(fault)}" for fault in verdict.faults[:20]))
        return False
    if verdict.skipped:
        say(f"Skipped: {len(verdict.skipped)} resolutions, from {verdict.skipped[0]} on.")
        say("They were played under older rules, so only their dice are checked.")
    status = "Partly verified" if verdict.skipped else "Verified"
    checked = f"{count(verdict.dice, 'die', 'dice')} and {count(verdict.replayed, 'resolution')}"
    say(f"{status}: {checked}. {outcome(verdict.result)}.")
    return True
