"""Noticing a repeated id among any number of documents, in constant memory."""

from typing import Any

_IN_MEMORY = 5000


class SeenIds:
    """Remembers which file each id came from, moving to a temporary database as they mount."""

    def __init__(self) -> None:
        self._few: dict[bytes, int] = {}
        self._database: Any = None

    def claim(self, id: str, file: int) -> int | None:
        """Record the id. If it is taken already, return the number of the file that has it."""
        key = id.encode("utf-8", "surrogatepass")
        if key in self._few:
            return self._few[key]
        if len(self._few) < _IN_MEMORY:
            self._few[key] = file
            return None
        if self._database is None:
            import sqlite3

            self._database = sqlite3.connect("", check_same_thread=False)
            self._database.execute("CREATE TABLE ids (id BLOB PRIMARY KEY, file) WITHOUT ROWID")
        if self._database.execute("INSERT OR IGNORE INTO ids VALUES (?, ?)", (key, file)).rowcount:
            return None
        return int(
            self._database.execute("SELECT file FROM ids WHERE id = ?", (key,)).fetchone()[0]
        )

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
