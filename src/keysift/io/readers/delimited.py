"""CSV and its relatives, with any usual separator."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from keysift import limits
from keysift.errors import InputError
from keysift.io.columns import Choices
from keysift.io.decoding import preview, read_lines
from keysift.io.file import File
from keysift.io.names import header_score
from keysift.io.readers.grid import Grid, Row
from keysift.io.values import Record

_SEPARATORS = (",", ";", "\t", "|")
# Excel's hint at the separator, or a code fence from a chat.
_NOT_A_ROW = re.compile(r'("?sep=."?|```\w*)\s*$', re.IGNORECASE)
# The apostrophe that keeps a cell from being run as a formula.
_GUARDED = ("'=", "'+", "'-", "'@")


def read_records(file: File, choices: Choices) -> Iterator[Record]:
    # The setting is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD_CHARACTERS))
    separator, padded = _dialect(file, choices.columns)
    rows = _rows(file.name, read_lines(file), separator, padded)
    return Grid(file.name, rows, choices.columns).records("line", ragged=False)


def _dialect(file: File, wanted: Sequence[str]) -> tuple[str, bool]:
    """The separator that reveals the best header, and whether a space follows it."""
    start = preview(file)

    def fit(separator: str) -> tuple[int, int, bool]:
        lines = io.StringIO(start, newline="")
        rows = list(islice(csv.reader(lines, delimiter=separator), 40)) or [[]]
        header = max(rows, key=lambda row: header_score(row, wanted))
        padded = len(header) > 1 and all(cell[:1] in ("", " ") for cell in header[1:])
        return header_score(header, wanted), len(header), padded and any(header[1:])

    usual = "\t" if file.format == "tsv" else ","
    fits = {separator: fit(separator) for separator in (usual, *_SEPARATORS)}
    separator = max(fits, key=lambda separator: fits[separator][:2])
    return separator, fits[separator][2]


class _Lines:
    """Lines that can be put back, to parse a row again in another way."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._returned: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1]

    def keep_only(self, count: int) -> None:
        self._returned.extendleft(reversed(self.taken[count:]))
        del self.taken[count:]


def _rows(name: str, source: Iterator[str], separator: str, padded: bool) -> Iterator[Row]:
    def parser(lines: Iterable[str], strict: bool = True) -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=strict)

    def recover() -> list[str]:
        """Read a row with spaces after its closing quotes, or one whose quotes are just text."""
        lines.keep_only(0)
        next(parser(lines, strict=False))
        tidied = [re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', line) for line in lines.taken]
        try:
            return next(parser(tidied))
        except csv.Error:
            lines.keep_only(1)
        cells = lines.taken[0].rstrip("\r\n").split(separator)
        if len(cells) != width or (separator != "\t" and lines.taken[0].count('"') % 2):
            raise InputError(
                f"{name}, line {number}: a quoted cell does not end properly. "
                'Close it, and write each quote inside it twice ("").'
            )
        return cells

    lines = _Lines(source)
    rows, number, width = parser(lines), 1, 0
    while True:
        try:
            cells = next(rows, None)
        except csv.Error:
            cells = recover()
        if cells is None:
            return
        if not _NOT_A_ROW.match(lines.taken[0]):
            yield number, [cell[1:] if cell.startswith(_GUARDED) else cell for cell in cells]
        width = len(cells) or width
        number += len(lines.taken)
        lines.taken.clear()
