"""From rows of cells to records: finding the header among title rows and blank ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from keysift.display import counted
from keysift.errors import InputError, notice
from keysift.io.names import header_score
from keysift.io.values import Record, as_text, is_blank

# A row's number in its file, and its cells.
Row = tuple[int, Sequence[Any]]

_SEARCHED_ROWS = 30
_TOTALS = ("total", "totals", "grand total")


class Grid:
    """Rows under a header, which is the first row with the most recognised names."""

    def __init__(self, name: str, rows: Iterable[Row], wanted: Sequence[str]) -> None:
        filled = (row for row in rows if not all(map(is_blank, row[1])))
        top = list(islice(filled, _SEARCHED_ROWS))
        scores = [header_score(cells, wanted) for _, cells in top]
        self.name = name
        self.score = max(scores, default=0)
        ranking = scores if self.score else [len(cells) for _, cells in top]
        self._skipped = ranking.index(max(ranking)) if top else 0
        self._header = list(top[self._skipped][1]) if top else []
        self._rows = chain(top[self._skipped + 1 :], filled)
        self.columns = _column_names([as_text(cell, name).strip() for cell in self._header])

    def records(self, unit: str, ragged: bool) -> Iterator[Record]:
        """`ragged` allows cells beyond the header, which in a CSV file mean broken quoting."""
        if self._skipped and self.score:
            notice(f"{self.name}: skipped {counted(self._skipped, 'row')} above the column names.")
        columns, width = self.columns, len(self.columns)
        unnamed = [column for column, cell in zip(columns, self._header, strict=True) if not cell]
        for number, cells in self._rows:
            place = f"{self.name}, {unit} {number}"
            if cells == self._header:  # Joined files repeat it.
                continue
            if width > 1 and _is_total(cells):
                notice(f"{place} looks like a row of totals, and was skipped.")
                continue
            if not ragged and not all(map(is_blank, cells[width:])):
                raise InputError(
                    f"{place} has {len(cells)} cells, but there are {width} column names. "
                    "Put double quotes around cells that hold the separator."
                )
            fields = dict.fromkeys(columns) | dict(zip(columns, cells, strict=False))
            for column in unnamed:
                if is_blank(fields[column]):
                    del fields[column]
            yield Record(place, fields)


def _is_total(cells: Sequence[Any]) -> bool:
    if not isinstance(cells[0], str) or cells[0][:20].strip(" :").lower() not in _TOTALS:
        return False
    return not any(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in cells[1:])


def _column_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)
