"""From a URL as hosts hand it out, in libpq's spelling, to what asyncpg takes."""

from typing import Any

from sqlalchemy import URL

_CONNECT_TIMEOUT = 60


def connect_arguments(url: URL) -> dict[str, Any]:
    """asyncpg reads libpq's options itself, all but these two, and sends the server those that it does not know."""
    seconds = int(str(url.query.get("connect_timeout", _CONNECT_TIMEOUT)))
    arguments: dict[str, Any] = {"timeout": seconds if seconds > 0 else None}
    if url.query.get("channel_binding") == "require":
        # asyncpg cannot bind the channel. A checked certificate keeps out the same impostor.
        if "sslrootcert" in url.query:
            url = url.update_query_dict({"sslmode": "verify-full"})
        else:
            arguments["ssl"] = True
    url = url.set(drivername="postgresql").difference_update_query(["connect_timeout", "channel_binding"])
    return arguments | {"dsn": url.render_as_string(hide_password=False)}
