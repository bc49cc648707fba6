"""Gathering a table's rows by document: one row each, or one row a phrase."""

import re
from collections.abc import Iterable, Sequence

from keysift.errors import InputError
from keysift.io.columns import Table, cell
from keysift.io.names import ONE_PHRASE, simplified
from keysift.io.values import Record, as_id, is_collection

# keyword 1, keyword 2 and so on.
NUMBERED_PHRASES = rf"({ONE_PHRASE.replace(' ', '|')}|kw|kp)s?\d+"


def rows_by_id(table: Table, id_column: str | None) -> dict[str, list[Record]]:
    """Without an id column, rows are numbered."""
    groups: dict[str, list[Record]] = {}
    for number, record in enumerate(table, table.first_row):
        id = as_id(cell(record, id_column), record.place) if id_column else str(number)
        groups.setdefault(id, []).append(record)
    return groups


def names_one_phrase(column: str) -> bool:
    return simplified(column) in ONE_PHRASE.split()


def has_row_per_phrase(groups: Iterable[Sequence[Record]], column: str, numbered: bool) -> bool:
    """Whether each cell is one phrase. `numbered` says that rows have a grade, rank or score."""
    groups = list(groups)
    repeats, singular = any(len(rows) > 1 for rows in groups), names_one_phrase(column)
    if repeats + singular + numbered < 2:
        return False
    cells = [row.fields.get(column) for rows in groups for row in rows]
    lists = sum(1 for value in cells if isinstance(value, str) and re.search("[;,|]", value))
    return 2 * lists <= len(cells) and not any(map(is_collection, cells))


def is_same_text(first: str | None, again: str | None) -> bool:
    """Whether a later row of a document leaves its text out, or gives the same words again."""
    if not first or not again or first == again:
        return True
    return re.findall(r"\w+", first) == re.findall(r"\w+", again)


def repeated_id(id: str, place: str, first_place: str) -> InputError:
    return InputError(
        f"{place}: the id {id!r} is repeated from {first_place}. Give each document its own, "
        "or number a dataset's rows with --id-column ''."
    )
