"""Reads a time zone: an offset, an abbreviation, a full name, a city, a country or a key of the tz database."""

import re
from collections import defaultdict
from datetime import date
from functools import cache
from importlib.resources import files

from bot.matches.model.schedule import Zone
from bot.runtime.refusal import Refused
from rules.basics.text import fold, listed

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?::?([0-5][0-9]))?")
_FURTHEST_WEST, _FURTHEST_EAST = -12 * 60, 14 * 60
_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_UTC = ("utc", "gmt", "z", "zulu", "etc/utc", "greenwich mean", "universal", "coordinated universal")
OWN_ZONE = re.compile(r"(?:my|our|local|my local|server)(?: time ?zone| time| zone)?")
_TIME_ZONE = re.compile(r" (?:time ?zone|time|zone)$")
_SEASON = re.compile(r" (?:standard|daylight(?: savings?)?|summer|winter)$")

# People write EST or CET all year, and mean whatever their clocks show.
_OTHER_NAMES = {
    "America/New_York": "et, est, edt, eastern, us eastern, eastern us, east coast, ny, nyc, new york city, boston, "
    "philadelphia, washington dc, dc, atlanta, miami",
    "America/Toronto": "montreal, ottawa",
    "America/Chicago": "ct, cdt, central, us central, central us, dallas, houston, austin, minneapolis",
    "America/Denver": "mt, mdt, mountain, us mountain, salt lake city",
    "America/Edmonton": "calgary",
    "America/Phoenix": "arizona",
    "America/Los_Angeles": "pt, pst, pdt, pacific, us pacific, west coast, la, california, san francisco, san diego, "
    "seattle, las vegas",
    "America/Anchorage": "akst, akdt, alaska",
    "America/Halifax": "adt, atlantic",
    "America/St_Johns": "nst, ndt, newfoundland",
    "America/Sao_Paulo": "brt, brasilia, rio, rio de janeiro",
    "America/Argentina/Buenos_Aires": "argentina",
    "Pacific/Honolulu": "hst, hawaii",
    "Europe/London": "uk, british, britain, great britain, united kingdom, england, scotland, wales, manchester, "
    "edinburgh, glasgow, cardiff, belfast",
    "Europe/Dublin": "irish",
    "Europe/Lisbon": "wet, west, western european, portugal",
    "Europe/Paris": "cet, cest, central european, central europe, french",
    "Europe/Berlin": "mez, mesz, germany, german, munich, hamburg, frankfurt, cologne",
    "Europe/Amsterdam": "holland, dutch",
    "Europe/Stockholm": "swedish",
    "Europe/Warsaw": "polish",
    "Europe/Prague": "czech, czechia",
    "Europe/Madrid": "spain, spanish, barcelona",
    "Europe/Rome": "italian, milan",
    "Europe/Zurich": "geneva",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Kyiv": "ukraine",
    "Europe/Moscow": "msk",
    "Africa/Johannesburg": "sast, cape town",
    "Asia/Kolkata": "indian, delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Singapore": "sgt",
    "Asia/Shanghai": "china, beijing",
    "Asia/Hong_Kong": "hkt",
    "Asia/Tokyo": "jst, osaka",
    "Asia/Seoul": "kst, korea, south korea",
    "Australia/Perth": "awst, australian western",
    "Australia/Adelaide": "acdt, australian central",
    "Australia/Sydney": "aet, aedt, australian eastern",
    "Pacific/Auckland": "nz, nzt, nzst, nzdt, new zealand, wellington, christchurch",
}
_AMBIGUOUS = {
    "acst, australian central standard": ("Adelaide", "Darwin"),
    "aest, australian eastern standard": ("Sydney", "Brisbane"),
    "amt": ("Manaus", "Yerevan"),
    "ast, atlantic standard": ("Halifax", "Puerto Rico", "Riyadh"),
    "bst": ("London", "Dhaka"),
    "cst": ("Chicago", "Shanghai", "Havana"),
    "georgia": ("Atlanta", "Tbilisi"),
    "gst": ("Dubai", "South Georgia"),
    "ist": ("Kolkata", "Dublin", "Jerusalem"),
    "mst, mountain standard": ("Denver", "Phoenix"),
    "sst": ("Singapore", "Pago Pago"),
    "us, usa, united states, america": ("New York", "Chicago", "Los Angeles"),
    "australia": ("Sydney", "Brisbane", "Perth"),
    "canada": ("Toronto", "Vancouver"),
    "europe, eu": ("London", "Paris", "Athens"),
}
_MOST_SUGGESTED = 3
_WINTER_AND_SUMMER = (date(2026, 1, 15), date(2026, 7, 15))


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _city(key: str) -> str:
    return key.rpartition("/")[2].replace("_", " ")


def _countries() -> dict[str, list[str]]:
    keys = defaultdict(list)
    for code, _, key, *_ in _table("zone.tab"):
        keys[code].append(key)
    return {name: keys[code] for code, name in _table("iso3166.tab") if code in keys}


@cache
def _keys_by_name() -> dict[str, list[str]]:
    # Etc/GMT+2 is left out: it is two hours behind UTC, which nobody who types it means.
    keys = [key for key in files("tzdata").joinpath("zones").read_text().split() if "/" in key and key[:4] != "Etc/"]
    cities = {_city(key): [key] for key in sorted(keys) if key.startswith(_REGIONS)}
    others = {name: [key] for key, names in _OTHER_NAMES.items() for name in names.split(", ")}
    named = _countries() | cities | {key: [key] for key in keys} | others
    return {fold(name.replace("_", " ")): found for name, found in named.items()}


def _cities_meant_by(name: str) -> tuple[str, ...]:
    return next((cities for names, cities in _AMBIGUOUS.items() if name in names.split(", ")), ())


def _meanings(words: str) -> list[Zone]:
    name = _TIME_ZONE.sub("", words)
    if name in _UTC:
        return [Zone()]
    if found := _OFFSET.fullmatch(name):
        offset = (int(found[2]) * 60 + int(found[3] or 0)) * (1 if found[1] == "+" else -1)
        if not _FURTHEST_WEST <= offset <= _FURTHEST_EAST:
            raise Refused("An offset is from UTC-12 to UTC+14.")
        return [Zone(offset=offset)]
    names = [fold(city) for city in _cities_meant_by(name)] or [_SEASON.sub("", name)]
    return [Zone(key) for one in names for key in _keys_by_name().get(one, [])]


def _agrees(zone: Zone, other: Zone) -> bool:
    """A place may be given with the offset that it has for part of the year."""
    is_alike = [zone.moment(day) == other.moment(day) for day in _WINTER_AND_SUMMER]
    return all(is_alike) if other.key else any(is_alike)


def _from_two_names(name: str) -> Zone:
    """That agree, as in London UK, CST Chicago or CET UTC+1."""
    words = name.split()
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    pairs = [pair for first, second in halves for pair in ((first, second), (second, first))]
    for known, rest in sorted(pairs, key=lambda pair: len(_meanings(pair[0]))):
        for zone in _meanings(known):
            if zone.key and any(_agrees(zone, other) for other in _meanings(rest)):
                return zone
    odd = [rest for known, rest in pairs if _meanings(known) and not _meanings(rest)]
    advice = "Try Europe/London, a large city such as Tokyo, or UTC+2."
    if odd:
        raise Refused(f'I do not understand "{min(odd, key=len)[:40]}" there.')
    raise Refused(f'I do not understand "{name[:40]}", and know no time zone called that. {advice}')


def read_zone(words: str) -> Zone:
    """From folded text."""
    if OWN_ZONE.fullmatch(words):
        raise Refused("Discord does not tell me your time zone. Name it, such as London, ET or UTC+2.")
    name = _TIME_ZONE.sub("", words).replace("_", " ").replace(".", "").removesuffix(" & canada")
    zones = _meanings(name) or [_from_two_names(name)]
    if len(zones) > 1:
        cities = _cities_meant_by(name) or [_city(zone.key) for zone in zones[:_MOST_SUGGESTED]]
        shown = name.upper() if len(name) <= 4 else name.title()
        raise Refused(f"{shown} means more than one time zone. Name a city, such as {listed(cities, 'or')}.")
    return zones[0]
