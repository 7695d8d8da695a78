"""What the database holds, followed by triggers, so that a step costs only as much as it changed."""

import sqlite3
from typing import NamedTuple

import msgspec

from bot.leagues.stored import read_league
from bot.matches.stored import read_history, read_match
from bot.shipyard.library import Library

_FOLLOWED = {
    "battles": ("row.id", "row.snapshot"),
    "leagues": ("row.id", "row.snapshot"),
    "libraries": ("row.user_id", "row.body"),
    "server_libraries": ("row.guild_id", "row.body"),
    "settings": ("row.name", "row.body"),
    "journal": ("row.id", "row.battle_id"),
    "results": ("row.battle_id || ':' || row.user_id", "row.outcome"),
    "ratings": ("row.guild_id || ':' || row.user_id", "row.battles"),
    "inbox": ("row.message_id", "row.user_id"),
    "held": ("row.token", "json_array(row.user_id, row.created_at)"),
    "outbox": ("row.id", "json_array(row.destination, row.battle_id, row.slot, row.failure)"),
}
"""Each table's key, and the value that is followed."""


def _read_library(body):
    return msgspec.json.decode(body, type=Library)


_READERS = {
    "battles": read_match,
    "leagues": read_league,
    "libraries": _read_library,
    "server_libraries": _read_library,
    "held": msgspec.json.decode,
    "outbox": msgspec.json.decode,
}


class Changed(NamedTuple):
    """A row before and after one step. None where there was none."""

    table: str
    key: object
    old: object
    new: object


def _of_row(expression, row):
    return expression.replace("row.", f"{row}.")


class Ledger:
    def __init__(self, file):
        self._connection = sqlite3.connect(file, isolation_level=None)
        self.rows("PRAGMA synchronous=OFF")
        self.rows("CREATE TABLE walked (name, key, old, new)")
        for table, (key, value) in _FOLLOWED.items():
            old, new = _of_row(value, "old"), _of_row(value, "new")
            for verb, noted in (
                ("INSERT", f"{_of_row(key, 'new')}, NULL, {new}"),
                ("UPDATE", f"{_of_row(key, 'new')}, {old}, {new}"),
                ("DELETE", f"{_of_row(key, 'old')}, {old}, NULL"),
            ):
                self.rows(
                    f"CREATE TRIGGER walk_{verb}_{table} AFTER {verb} ON {table} "
                    f"BEGIN INSERT INTO walked VALUES ('{table}', {noted}); END"
                )
        self.battles, self.leagues = {}, {}
        """Those that are open."""

    def close(self):
        self._connection.close()

    def rows(self, query, *values):
        return self._connection.execute(query, values).fetchall()

    def match(self, battle):
        return self.battles.get(battle) or read_match(
            self.rows("SELECT snapshot FROM battles WHERE id=?", battle)[0][0]
        )

    def history(self, battle):
        return read_history(
            body for (body,) in self.rows("SELECT body FROM journal WHERE battle_id=? ORDER BY id", battle)
        )

    def resolution(self, key):
        return read_history(self.rows("SELECT body FROM journal WHERE id=?", key)[0])[0]

    def changes(self):
        """Since the last call. An outbox row that came and went meanwhile is given as one that went."""
        spans = {}
        for table, key, old, new in self.rows("SELECT * FROM walked ORDER BY rowid"):
            first = spans.get((table, key), (old,))[0]
            spans[table, key] = (old or new if table == "outbox" else first, new)
        self.rows("DELETE FROM walked")
        changes = []
        for (table, key), values in spans.items():
            read = _READERS.get(table, lambda value: value)
            if values[0] != values[1] or table == "outbox":
                changes.append(Changed(table, key, *(None if value is None else read(value) for value in values)))
        for table, key, _, new in changes:
            if table in ("battles", "leagues"):
                kept = getattr(self, table)
                kept[key] = new
                if not new or new.stage == "over":
                    del kept[key]
        return changes
