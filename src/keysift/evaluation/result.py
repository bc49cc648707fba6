"""What every result can do: print, render in a notebook, and turn into text or a frame."""

import json
from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any

from keysift.display import csv_lines
from keysift.errors import MissingExtraError, unknown
from keysift.evaluation.tables import Table

Record = dict[str, Any]

_WRITERS = {"table": Table.to_text, "markdown": Table.to_markdown, "latex": Table.to_latex}
FORMATS = ("table", "json", "csv", "markdown", "latex")


class Result(ABC):
    """Each method gives a summary, or with `per_document=True` the detail behind it."""

    @abstractmethod
    def to_dict(self, *, per_document: bool = False) -> Record:
        """What `--format json` prints."""

    @abstractmethod
    def _tables(self, per_document: bool) -> list[Table]: ...

    @abstractmethod
    def _records(self, per_document: bool) -> list[Record]:
        """Flat rows of unrounded values, for CSV and frames."""

    def _columns(self, per_document: bool) -> dict[str, list[Any]]:
        records = self._records(per_document)
        return {name: [record[name] for record in records] for name in records[0]}

    def to_text(self, format: str = "table", *, per_document: bool = False) -> str:
        """The result as a `table`, or as `json`, `csv`, `markdown` or `latex`."""
        if format not in FORMATS:
            raise unknown("format", format, FORMATS)
        if format == "json":
            return json.dumps(self.to_dict(per_document=per_document), indent=2, allow_nan=False)
        if format == "csv":
            columns = self._columns(per_document)
            return "\n".join(csv_lines([columns, *zip(*columns.values(), strict=True)]))
        return "\n\n".join(map(_WRITERS[format], self._tables(per_document)))

    def to_pandas(self, *, per_document: bool = False) -> Any:
        """The rows of `--format csv` as a pandas DataFrame."""
        return self._frame("pandas", per_document)

    def to_polars(self, *, per_document: bool = False) -> Any:
        """The rows of `--format csv` as a Polars DataFrame."""
        return self._frame("polars", per_document)

    def _frame(self, library: str, per_document: bool) -> Any:
        try:
            frames = import_module(library)
        except ImportError as error:
            raise MissingExtraError(f"to_{library}() needs: pip install {library}") from error
        return frames.DataFrame(self._columns(per_document))

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return "\n".join(table.to_html() for table in self._tables(False))
