"""The text of a file that is one document."""

import re
from importlib import import_module

from keysift import limits
from keysift.errors import InputError
from keysift.io.decoding import preview, read_text, too_long
from keysift.io.file import File

_READERS = {"markdown": "markdown", "html": "html", "pdf": "pdf", "docx": "docx", "xml": "corenlp"}
DOCUMENT_FORMATS = ("text", *_READERS)

_HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(!doctype html|html|body)\b", re.I)
_CORENLP_START = re.compile(r"<root>\s*<document>")


def read_document(file: File) -> str:
    format = file.format
    if format in ("unsupported", "asset"):
        raise InputError(
            f"{file.name}: keysift does not read {file.suffix} files. "
            "Save it as text, HTML, PDF, DOCX, CSV or XLSX."
        )
    if format is None:
        start = preview(file)[:2000]
        format = (
            "html" if _HTML_START.match(start) else "xml" if _CORENLP_START.search(start) else ""
        )
    if format not in _READERS:
        return _unwrapped_abstract(read_text(file)) if file.suffix == ".abstr" else read_text(file)
    text: str = import_module(f"keysift.io.readers.{_READERS[format]}").read_document(file)
    if len(text) > limits.MAX_DOCUMENT_CHARACTERS:
        raise too_long(file.name, limits.MAX_DOCUMENT_CHARACTERS)
    return text


def _unwrapped_abstract(text: str) -> str:
    """Inspec's title and abstract, whose lines continue after a tab."""
    title, _, body = re.sub(r"\r?\n\t", " ", text).strip().partition("\n")
    return f"{title.strip()}\n\n{' '.join(body.split())}".strip()
