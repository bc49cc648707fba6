"""What a dataset's source holds, and reading it from one table or one file."""

import re
from dataclasses import dataclass, field

from keysift.errors import InputError
from keysift.io.columns import Choices, Table
from keysift.io.file import File
from keysift.io.labelled import Entry, LabelledTable
from keysift.io.records import read_records, table_format

# In a file's name, as in gold.stem.json.
STEMMED = re.compile(r"[._-]stem(med)?(?=\.|$)", re.IGNORECASE)


@dataclass
class Contents:
    """What a dataset's source holds and declares."""

    entries: list[Entry] = field(default_factory=list)
    language: str | None = None
    stemmed: bool | None = None


def read_table(table: Table) -> list[Entry]:
    """The documents of a table that is the whole dataset."""
    if not table.sample:
        return []
    labelled = LabelledTable(table)
    if not labelled.has_gold:
        raise table.lacks("keyphrases")
    return labelled.entries()


def read_file(file: File, choices: Choices) -> Contents:
    """A dataset that is one file."""
    format = table_format(file, expected=True)
    if format is None:
        raise InputError(
            f"{file.name} is not a dataset. Give a table with a keyphrases column (JSON Lines, "
            "JSON, CSV, XLSX or Parquet), or a folder or archive of texts with .key files."
        )
    entries = read_table(
        Table(file.name, read_records(file, format, "keyphrases", choices), choices)
    )
    return Contents(entries, stemmed=True if STEMMED.search(file.stem) else None)
