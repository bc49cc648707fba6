"""PDF: the lines of each page, and where they stand."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from keysift import limits
from keysift.errors import InputError, import_extra, notice
from keysift.io.decoding import too_long
from keysift.io.file import File, damage_reported
from keysift.io.readers.reflow import Line, reflow

# PDFium marks a hyphen at the end of a line with one of these, and leaves out the line break.
_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHENS}][^\r\n{_HYPHENS}]*[{_HYPHENS}]?")


def read_document(file: File) -> str:
    pdfium = import_extra("pypdfium2", "pdf", f"Reading {file.name}")
    pages, size, pictures = [], 0, 0
    with (
        file.seekable() as stream,
        damage_reported(file.name, "a PDF"),
        closing(pdfium.PdfDocument(stream)) as document,
    ):
        for page in document:
            with closing(page), closing(page.get_textpage()) as text:
                if (size := size + text.count_chars()) > limits.MAX_DOCUMENT_CHARACTERS:
                    raise too_long(file.name, limits.MAX_DOCUMENT_CHARACTERS)
                pages.append(list(_lines(text, page.get_height(), pdfium.raw)))
                if text.count_chars() < 40:  # A scanner may stamp a few words on each page.
                    pictures += any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    if pictures == len(pages) or not any(pages):
        raise InputError(
            f"{file.name} has no text layer, so it is probably a scan. Run OCR on it first."
        )
    if pictures:
        notice(
            f"{file.name}: {pictures} of {len(pages)} pages are pictures without text. "
            "If they are scans, run OCR on it first."
        )
    return reflow(pages)


def _lines(text: Any, page_height: float, raw: Any) -> Iterator[Line]:
    # Reading by index keeps each character in step with its box.
    codes = (raw.FPDFText_GetUnicode(text.raw, index) for index in range(text.count_chars()))
    characters = "".join(chr(code) if 0 < code <= 0x10FFFF else " " for code in codes)
    for line in _LINE.finditer(characters):
        words = re.sub(f"[{_HYPHENS}]", "-", line[0].rstrip())
        first = text.get_charbox(line.start(), loose=True)
        last = text.get_charbox(line.start() + len(words) - 1, loose=True)
        bottom, top = max(first, last, key=lambda box: box[3] - box[1])[1::2]
        paired = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        in_margin = not 0.12 * page_height < bottom < 0.88 * page_height
        yield Line(paired, first[0], last[2], bottom, top - bottom, in_margin)
