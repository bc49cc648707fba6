"""Records from any file that holds a table."""

import re
from collections.abc import Iterator
from importlib import import_module
from itertools import chain, islice

from keysift.io.columns import Choices
from keysift.io.decoding import preview
from keysift.io.file import File
from keysift.io.names import has_role, header_score
from keysift.io.shapes import Bare, record_of, records_of
from keysift.io.values import Record

_READERS = {"csv": "delimited", "tsv": "delimited", "xlsx": "xlsx", "parquet": "parquet"}
TABLE_FORMATS = (*_READERS, "json", "jsonl")

_JSON_START = re.compile(r'\s*(```\w*\s*)?(\[\s*)?\{\s*"[^\n]*?"\s*:')


def table_format(file: File, expected: bool = False) -> str | None:
    """The kind of table in a file, if any. A .txt file counts only where a table is `expected`."""
    if file.format in TABLE_FORMATS:
        return file.format
    if file.format is not None and not (expected and file.format == "text"):
        return None
    start = preview(file)
    if _JSON_START.match(start):
        return "json"
    names = re.split("[,;\t|]", start.lstrip().partition("\n")[0])
    if header_score(names, ()) > 1 and any(has_role(name, "id", "text") for name in names):
        return "csv"
    return None


def read_records(file: File, format: str, bare: Bare, choices: Choices) -> Iterator[Record]:
    if format in _READERS:
        reader = import_module(f"keysift.io.readers.{_READERS[format]}")
        yield from reader.read_records(file, choices)
        return
    from keysift.io.readers.json_values import read_values

    values = read_values(file)
    start = list(islice(values, 2))
    if len(start) == 1 and (format, bare, type(start[0][1])) != ("jsonl", "text", dict):
        line, value = start[0]
        name = f"{file.name}, line {line}" if format == "jsonl" else file.name
        yield from records_of(value, name, bare, choices)
        return
    for line, value in chain(start, values):
        place = f"{file.name}, line {line}"
        yield Record(place, value) if type(value) is dict else record_of(value, place, bare)
