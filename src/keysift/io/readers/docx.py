"""Word documents: paragraphs, tables and text boxes, as they read with changes accepted."""

from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from defusedxml import ElementTree

from keysift import limits
from keysift.io.archives import open_zip
from keysift.io.decoding import too_long
from keysift.io.file import Allowance, File, damage_reported

_CHARACTERS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
# Formatting, deleted text, formulas, and the second copy of each drawing.
_SKIPPED = ("pPr", "del", "moveFrom", "oMath", "Fallback")


def read_document(file: File) -> str:
    parts, size = [], 0
    with (
        file.seekable() as stream,
        damage_reported(file.name, "a Word document"),
        open_zip(stream, Allowance(file.name)) as package,
        package.open(_body_name(package)) as body,
    ):
        for part in _pieces(body):
            parts.append(part)
            if (size := size + len(part)) > limits.MAX_DOCUMENT_CHARACTERS:
                raise too_long(file.name, limits.MAX_DOCUMENT_CHARACTERS)
    return "\n\n".join(filter(None, map(str.strip, "".join(parts).split("\n\n"))))


def _body_name(package: ZipFile) -> str:
    relations = ElementTree.fromstring(package.read("_rels/.rels"))
    targets = (
        r.get("Target", "") for r in relations if r.get("Type", "").endswith("/officeDocument")
    )
    return str(next(targets, "word/document.xml")).lstrip("/")


def _pieces(body: IO[bytes]) -> Iterator[str]:
    skipping = 0
    for event, element in ElementTree.iterparse(body, ("start", "end")):
        tag = element.tag.rpartition("}")[2]
        if tag in _SKIPPED:
            skipping += 1 if event == "start" else -1
        elif not skipping and event == "end" and tag == "t":
            yield element.text or ""
        elif not skipping and tag in _CHARACTERS and (event == "end" or tag == "p"):
            yield _CHARACTERS[tag]
        if event == "end":
            element.clear()
