"""An Excel workbook, written a row at a time."""

import re
import shutil
import tempfile
from collections.abc import Iterable
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from keysift.errors import notice
from keysift.io.writers.rows import Layout, Result, flat_rows

SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_EXACT_INTEGERS = 10**15
_WIDTHS = {"id": 30, "phrase": 40, "keyphrases": 100, "rank": 7, "score": 10}
# What XML cannot hold, and text that Excel would take for its escape of that.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(results: Iterable[Result], stream: IO[bytes], layout: Layout) -> None:
    book = Workbook(write_only=True)
    rows = flat_rows(results, layout)
    header = next(rows)
    try:
        for number, row in enumerate(rows):
            if number % (SHEET_ROWS - 1) == 0:
                sheet = _new_sheet(book, header)
            sheet.append([_cell(sheet, value) for value in row])
    finally:
        # An unfinished sheet would complain on stderr as Python exits.
        for opened in book.worksheets:
            opened.close()
    # So would a zip left open by a full disk or a closed pipe.
    with tempfile.TemporaryFile() as saved:
        book.save(saved)
        saved.seek(0)
        shutil.copyfileobj(saved, stream)


def _new_sheet(book: Workbook, header: list[str]) -> Any:
    count = len(book.worksheets)
    sheet = book.create_sheet(f"keyphrases {count + 1}" if count else "keyphrases")
    sheet.freeze_panes = "A2"
    cells = [_cell(sheet, name) for name in header]
    for number, (name, cell) in enumerate(zip(header, cells, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = _WIDTHS.get(name, 20)
        cell.font = Font(bold=True)
    sheet.append(cells)
    return sheet


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, int) and abs(value) >= _EXACT_INTEGERS:
        value = str(value)
    if not isinstance(value, str):
        return value
    text = value.encode("utf-8", "replace").decode()
    text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    if len(text) > _CELL_CHARACTERS:
        notice(
            f"Cells were cut to Excel's limit of {_CELL_CHARACTERS:,} characters. "
            "Write CSV, JSON Lines or Parquet to keep them whole."
        )
    cell = WriteOnlyCell(sheet, text[:_CELL_CHARACTERS])
    cell.data_type = "s"  # Never a formula or an error value, whatever it starts with.
    return cell
