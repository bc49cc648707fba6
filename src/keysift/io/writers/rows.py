"""Results as records and as the rows of a flat table."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from keysift.io.spool import Spool
from keysift.types import Keyphrase


class Result(NamedTuple):
    id: str
    text: str
    columns: dict[str, Any]
    keyphrases: list[Keyphrase]


class Layout(NamedTuple):
    """Whether the input's columns are kept, and whether a flat table has a row for each phrase."""

    keep_columns: bool = False
    row_per_phrase: bool = True


def record(result: Result, own: Iterable[str] = ("id", "keyphrases")) -> dict[str, Any]:
    """A result as JSON holds it. A kept column named like one of `own` gets a prefix."""
    fields: dict[str, Any] = {"id": result.id}
    for column, value in result.columns.items():
        name = column.encode("utf-8", "replace").decode()
        while name.strip().lower() in own or name in fields:
            name = f"input_{name}"
        fields[name] = value
    return fields | {"keyphrases": [phrase.to_dict() for phrase in result.keyphrases]}


def flat_rows(results: Iterable[Result], layout: Layout) -> Iterator[list[Any]]:
    """The header, then the rows. A document with no phrases still has a row."""
    added = ["rank", "phrase", "score"] if layout.row_per_phrase else ["keyphrases"]
    records: Iterable[Any] = (record(result, ("id", "keyphrases", *added)) for result in results)
    with closing(Spool()) as spool:
        columns = ["id"]
        if layout.keep_columns:  # Any later record may bring a new column.
            names = {name: None for fields in spool.recording(records) for name in fields}
            columns, records = [name for name in names if name != "keyphrases"], spool
        for number, fields in enumerate(records):
            if number == 0:
                yield columns + added
            start = [flat(fields.get(name)) for name in columns]
            phrases = fields["keyphrases"]
            if not layout.row_per_phrase:
                yield [*start, _joined([phrase["phrase"] for phrase in phrases])]
                continue
            rows = [[rank, p["phrase"], p["score"]] for rank, p in enumerate(phrases, 1)]
            yield from (start + row for row in rows or [[None] * 3])


def flat(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _joined(phrases: list[str]) -> str:
    joined = "; ".join(phrases)
    would_split = any(";" in phrase for phrase in phrases) or (len(phrases) == 1 and "," in joined)
    return str(flat(phrases)) if would_split else joined
