"""Showing users' text so that terminals and spreadsheets take it as text."""

import re
import unicodedata
from collections.abc import Collection, Sequence

_TERMINAL_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")


def terminal_safe(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    return _TERMINAL_CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def spreadsheet_safe(text: str) -> str:
    """Put an apostrophe before a CSV cell that a spreadsheet would run as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_START) else text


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
