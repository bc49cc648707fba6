"""Showing values to people: in a sentence, a table or CSV, where text must stay text."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence

_TERMINAL_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_NEGATIVE_NUMBER = re.compile(r"-\d+([.,]\d+)?")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def some_of(names: Sequence[str], most: int = 3) -> str:
    """The first few names in quotes, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(repr, names[:most])) + more


def terminal_safe(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    return _TERMINAL_CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def csv_lines(rows: Iterable[Iterable[object]], separator: str = ",") -> Iterator[str]:
    """Each row as CSV, without a line end."""
    line = io.StringIO()
    # The writer's own CR LF line end makes it quote a cell that holds either.
    writer = csv.writer(line, delimiter=separator)
    for row in rows:
        writer.writerow(map(_spreadsheet_safe, row))
        yield line.getvalue().removesuffix("\r\n")
        line.seek(0)
        line.truncate()


def _spreadsheet_safe(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    is_text = isinstance(cell, str) and not _NEGATIVE_NUMBER.fullmatch(cell)
    return f"'{cell}" if is_text and str(cell).startswith(_FORMULA_START) else cell


def format_table(
    header: Sequence[str], rows: Sequence[Sequence[str]], right: Collection[int] = ()
) -> str:
    """Lay out a plain table. `right` holds the numbers of the right-aligned columns."""
    cells = [[terminal_safe(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])

    def pad(cell: str, column: int) -> str:
        padding = " " * (widths[column] - _width(cell))
        return padding + cell if column in right else cell + padding

    lines = ("  ".join(pad(cell, column) for column, cell in enumerate(row)) for row in cells)
    return "\n".join(line.rstrip() for line in lines)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (character for character in text if unicodedata.category(character) != "Mn")
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)
