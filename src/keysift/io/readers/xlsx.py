"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from keysift.errors import InputError, notice, unknown
from keysift.io.archives import open_zip
from keysift.io.columns import Choices
from keysift.io.file import Allowance, File, damage_reported
from keysift.io.names import split_named
from keysift.io.readers.grid import Grid, Row
from keysift.io.values import Record


def read_records(file: File, choices: Choices) -> Iterator[Record]:
    """The sheet with the best header, and any other that has the same columns."""
    # About styles and extensions, which are of no account in reading values.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    with file.seekable() as stream, damage_reported(file.name, "an Excel workbook"):
        open_zip(stream, Allowance(file.name)).close()
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if choices.sheet is None:
            titles = [title for title in sheets if sheets[title].sheet_state == "visible"]
        elif not (titles := [t for t in sheets if t.casefold() == choices.sheet.casefold()]):
            raise unknown("sheet", choices.sheet, sheets)
        grids = {
            title: Grid(f"{file.name}, sheet {title!r}", _rows(sheets[title]), choices.columns)
            for title in titles
        }
        chosen = _with_data(file.name, grids)
        for title in chosen:
            split = {"split": title} if len(chosen) > 1 and split_named(title) else {}
            for place, fields in grids[title].records("row", ragged=True):
                yield Record(place, {**split, **fields})


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would hide rows.
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        yield number, [unescape(cell) if isinstance(cell, str) else cell for cell in cells]


def _with_data(name: str, grids: dict[str, Grid]) -> list[str]:
    best = max((grid.score for grid in grids.values()), default=0)
    titles = [title for title, grid in grids.items() if grid.score == best and grid.columns]
    if len(titles) > 1:
        listed = ", ".join(map(repr, titles))
        if len({frozenset(grids[title].columns) for title in titles}) > 1:
            raise InputError(f"{name}: the data could be in any of {listed}. Choose with --sheet.")
        notice(f"{name}: the sheets {listed} are read as one table. Choose one with --sheet.")
    return titles
