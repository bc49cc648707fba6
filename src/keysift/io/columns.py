"""Which column holds the id, the text, the title and the keyphrases."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from keysift.display import some_of
from keysift.errors import InputError, notice
from keysift.io.names import TIERS, ends_in_id, simplified
from keysift.io.values import Record

_SAMPLED_RECORDS = 50


@dataclass(frozen=True)
class Choices:
    """The columns and the sheet that the user named. An empty name means: use none."""

    id: str | None = None
    text: str | None = None
    title: str | None = None
    keyphrases: str | None = None
    sheet: str | None = None

    @property
    def columns(self) -> list[str]:
        return [name for name in (self.id, self.text, self.title, self.keyphrases) if name]


class Table:
    """Records and their column names. Each column is handed out for one role only.

    `fix` tells the user how to settle which column has a role. Rows without ids are numbered from
    `first_row`: 1 in files, and 0 in Python, where that agrees with `enumerate` and pandas.
    """

    def __init__(
        self,
        name: str,
        records: Iterable[Record],
        choices: Choices,
        fix: str = "Name it with --{role}-column (in Python, load_dataset's {role}_column=)",
        first_row: int = 1,
    ) -> None:
        rest = iter(records)
        self.name = name
        self.first_row = first_row
        self.sample = list(islice(rest, _SAMPLED_RECORDS))
        self.columns = list(dict.fromkeys(key for record in self.sample for key in record.fields))
        self._records = chain(self.sample, rest)
        self._choices = choices
        self._fix = fix
        self._taken = {
            column
            for column in self.columns
            if simplified(column) in map(simplified, choices.columns)
        }

    def __iter__(self) -> Iterator[Record]:
        return self._records

    @property
    def unused(self) -> list[str]:
        return [column for column in self.columns if column not in self._taken]

    def find(self, role: str, tiers: list[frozenset[str]] | None = None) -> str | None:
        """The column that the user chose for a role, or else the one with a usual name."""
        chosen = getattr(self._choices, role, None)
        if chosen is not None:
            return self._chosen(role, chosen) if chosen else None
        for tier in tiers or TIERS[role]:
            if column := self._only(role, [c for c in self.unused if simplified(c) in tier]):
                return column
        return None

    def find_text(self) -> str | None:
        # A column called `document` may hold either texts or their names.
        naming = {simplified(name) for name in self.columns if self._holds_names(name)}
        tiers = [tier - (naming & {"doc", "document"}) for tier in TIERS["text"]]
        column = self.find("text", tiers)
        longer = 2 * self._spaces(column) + 20 * len(self.sample) if column else 0
        rivals = [
            name
            for name in self.unused
            if simplified(name) in tiers[1] or self._spaces(name) > longer
        ]
        if column and rivals and self._choices.text is None:
            notice(
                f"{self.name}: the text is read from {column!r}, not {rivals[0]!r}. "
                "Choose with --text-column."
            )
        return column

    def find_id(self) -> str | None:
        if (column := self.find("id")) or self._choices.id is not None:
            return column
        return self._only("id", list(filter(ends_in_id, self.unused)))

    def find_series(self, pattern: str) -> list[str]:
        """Columns such as `keyword 1` and `keyword 2`, whose simplified names fit a pattern."""
        series = [name for name in self.unused if re.fullmatch(pattern, simplified(name))]
        self._taken.update(series)
        return sorted(series, key=lambda name: int(re.sub(r"\D", "", name)[:9] or 0))

    def prose_column(self) -> str | None:
        """An unused column that looks as if it holds texts."""
        return next((c for c in self.unused if self._spaces(c) >= 5 * len(self.sample)), None)

    def naming_column(self) -> str | None:
        """An unused column that looks as if it holds ids."""
        for column in filter(self._holds_names, self.unused):
            names = {str(record.fields.get(column)) for record in self.sample}
            if len(names) == len(self.sample) > 2:
                return column
        return None

    def lacks(self, role: str, fix: str | None = None) -> InputError:
        fix = fix or self._fix.format(role=role)
        return InputError(f"{self.name}: no {role} column was found. {fix}. {self._listed()}")

    def _spaces(self, column: str) -> int:
        cells = (record.fields.get(column) for record in self.sample)
        return sum(c.count(" ") for c in cells if isinstance(c, str))

    def _holds_names(self, column: str) -> bool:
        cells = [record.fields.get(column) for record in self.sample]
        return not any(
            isinstance(c, list) or (isinstance(c, str) and " " in c.strip()) for c in cells
        )

    def _chosen(self, role: str, chosen: str) -> str:
        if chosen in self.columns:
            return chosen
        column = self._only(role, [c for c in self.columns if simplified(c) == simplified(chosen)])
        if column is None:
            raise InputError(f"{self.name} has no column {chosen!r}. {self._listed()}")
        return column

    def _only(self, role: str, matches: list[str]) -> str | None:
        if len(matches) > 1:
            fix = self._fix.format(role=role) if hasattr(Choices, role) else "Rename one"
            raise InputError(
                f"{self.name}: the {role} could be in {' or '.join(map(repr, matches))}. "
                f"{fix}. {self._listed()}"
            )
        self._taken.update(matches)
        return matches[0] if matches else None

    def _listed(self) -> str:
        return f"The columns are: {some_of([name[:40] for name in self.columns], 40)}."


def cell(record: Record, column: str) -> Any:
    """A value that must be there, though it may be null."""
    try:
        return record.fields[column]
    except KeyError:
        raise InputError(
            f"{record.place} has no {column!r}, which the other records have. Add it."
        ) from None
