"""Reads a time zone as people name it: an offset, an abbreviation, a city or a key of the tz database."""

import re
from functools import cache
from importlib.resources import files

from bot.runtime.refusal import Refused
from rules.basics.text import listed

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_FURTHEST_WEST, _FURTHEST_EAST = -12 * 60, 14 * 60
_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")

# People write EST or CET all year, and mean whatever their clocks show.
_SHORT_NAMES = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cdt central",
    "America/Denver": "mt mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Europe/London": "uk",
    "Europe/Lisbon": "wet west",
    "Europe/Paris": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast",
    "Asia/Kolkata": "india",
    "Asia/Singapore": "sgt",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst japan",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acdt",
    "Australia/Sydney": "aet aedt",
    "Pacific/Auckland": "nzt nzst nzdt",
}
_AMBIGUOUS = {
    "acst": ("Adelaide", "Darwin"),
    "aest": ("Sydney", "Brisbane"),
    "amt": ("Manaus", "Yerevan"),
    "ast": ("Halifax", "Puerto Rico", "Riyadh"),
    "bst": ("London", "Dhaka"),
    "cst": ("Chicago", "Shanghai", "Havana"),
    "gst": ("Dubai", "South Georgia"),
    "ist": ("Kolkata", "Dublin", "Jerusalem"),
    "mst": ("Denver", "Phoenix"),
    "sst": ("Singapore", "Pago Pago"),
}


@cache
def _keys_by_name() -> dict[str, str]:
    # Etc/GMT+2 is left out: it is two hours behind UTC, which nobody who types it means.
    keys = [key for key in files("tzdata").joinpath("zones").read_text().split() if "/" in key and key[:4] != "Etc/"]
    cities = {key.rpartition("/")[2]: key for key in sorted(keys) if key.startswith(_REGIONS)}
    short = {name: key for key, names in _SHORT_NAMES.items() for name in names.split()}
    return {name.lower().replace("_", " "): key for name, key in (cities | {key: key for key in keys} | short).items()}


def read_zone(words: str) -> tuple[str, int]:
    """From folded text to a key, or else no key and the minutes ahead of UTC."""
    name = words.removesuffix(" time").replace("_", " ")
    if name in ("utc", "gmt", "z", "etc/utc"):
        return "", 0
    if found := _OFFSET.fullmatch(name):
        offset = (int(found[2]) * 60 + int(found[3] or 0)) * (1 if found[1] == "+" else -1)
        if not _FURTHEST_WEST <= offset <= _FURTHEST_EAST:
            raise Refused("An offset is from UTC-12 to UTC+14.")
        return "", offset
    if cities := _AMBIGUOUS.get(name):
        raise Refused(f"{name.upper()} means more than one time zone. Name a city, such as {listed(cities, 'or')}.")
    if name not in _keys_by_name():
        raise Refused(
            f'I know no time zone called "{words[:40]}". Try Europe/London, a large city such as Tokyo, or UTC+2.'
        )
    return _keys_by_name()[name], 0
