"""The words of each house rule, which nobody who plays without it should read."""

import re

_HIGH_RESOLUTION = (
    r"half[- ](?:turn|move)|half a turn|(?:first|second|both|two) hal(?:f|ves)|mid[- ]turn|twice a turn|\.5 turns"
    r"|end-of-turn|\badjust|\bfire[12]\b|d12(?! shows)|doubled(?! if)|emergency|maintain|(?<!fleet )morale"
    r"|(?:its|their) nerve(?!, and do not ram)|strain|drive check|alternate core|sensor core|damaged sensors"
    r"|comms|computer is down|eight (?:rows|pips)|half of all that point defence"
)
_SENSORS = (
    r"(?<!mine)sweep(?!er|s? for mines|ing for mines)|swept up|sensor (?:score|roll|dice|assist|picture)"
    r"|(?:less with|enemy|its) sensors|bogey|signature|identif|disguise|shows as an?\b(?! ship)|looks like"
    r"|bluff|size unknown|located"
)


def foreign_words(choice, text):
    """The lines that have any."""
    patterns = [_HIGH_RESOLUTION] * (not choice.rules.has_mid_turn) + [_SENSORS] * (not choice.sensors)
    return [line for line in text.splitlines() if any(re.search(one, line, re.IGNORECASE) for one in patterns)]
