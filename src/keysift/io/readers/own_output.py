"""Reading a run back from the page or the table that `keysift extract` writes for people."""

import html
import re

from keysift import limits
from keysift.io.decoding import read_text
from keysift.io.file import File
from keysift.io.values import Record

_PAGE_MARK = '<meta name="generator" content="keysift">'
_PAGE_PART = re.compile(r'<h2>(?P<id>[^<]*)</h2>|<span class="phrase">(?P<phrase>[^<]*)</span>')
_TABLE_LINE = re.compile(
    r"(?P<id>\S.*)"
    r"| +\d+  (?P<phrase>\S(?:.*\S)?)  +-?\d[\d.e+-]* *"
    r"| +#  keyphrase +score *|  \(no keyphrases\) *|[ -]*"
)


def read_records(file: File) -> list[Record]:
    """The records, or none if the file is neither."""
    if file.format not in ("text", "html", None):
        return []
    text = read_text(file, limit=limits.MAX_RECORD_CHARACTERS)
    if _PAGE_MARK in text[:1000]:
        parts = [[html.unescape(g) for g in m.groups("")] for m in _PAGE_PART.finditer(text)]
    else:
        lines = [_TABLE_LINE.fullmatch(line) for line in text.splitlines()]
        parts = [list(line.groups("")) for line in lines if line]
        if len(parts) < len(lines) or not any(phrase for _, phrase in parts):
            return []
    records: list[Record] = []
    for id, phrase in parts:
        if id:
            records.append(Record(file.name, {"id": id, "keyphrases": []}))
        elif phrase and records:
            records[-1].fields["keyphrases"].append({"phrase": phrase, "spans": []})
    return records
