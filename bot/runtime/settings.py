"""The operator's settings, from the environment or `.env`."""

import os
from dataclasses import dataclass, field

from dotenv import dotenv_values

from bot.runtime.refusal import Refused

MOST_WORKERS = 64
FEWEST_CONNECTIONS, MOST_CONNECTIONS = 2, 100
"""One of them holds the one-process lock."""
USUAL_CONNECTIONS = 4


@dataclass(frozen=True)
class Settings:
    discord_token: str = field(repr=False)
    database_url: str = field(repr=False)
    database_connections: int
    workers: int | None
    """None leaves it to the number of cores."""


def _given() -> dict[str, str]:
    """The environment outranks the file, and a blank value is no value."""
    try:
        in_file = dotenv_values(".env", encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(".env is not UTF-8 text. Save it as UTF-8, and try again.") from None
    pairs = [*in_file.items(), *os.environ.items()]
    return {name.upper(): value.strip() for name, value in pairs if value and value.strip()}


def _count(given: dict[str, str], name: str, least: int, most: int) -> int | None:
    if name not in given:
        return None
    if given[name] not in map(str, range(least, most + 1)):
        raise Refused(f'{name} must be a whole number from {least} to {most}, not "{given[name]}".')
    return int(given[name])


def read_settings() -> Settings:
    given = _given()
    connections = _count(given, "DATABASE_CONNECTIONS", FEWEST_CONNECTIONS, MOST_CONNECTIONS)
    return Settings(
        discord_token=given.get("DISCORD_TOKEN", ""),
        database_url=given.get("DATABASE_URL", "sqlite:///data/halfturn.db"),
        database_connections=connections or USUAL_CONNECTIONS,
        workers=_count(given, "WORKERS", 1, MOST_WORKERS),
    )
