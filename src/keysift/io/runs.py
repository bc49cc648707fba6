"""Reading what any system predicted."""

import os
import re
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from keysift.display import counted
from keysift.errors import InputError, notice
from keysift.io.answers import AnswerReader
from keysift.io.bulk import collector_paused
from keysift.io.cells import CellSplitter
from keysift.io.columns import Choices, Table, cell
from keysift.io.decoration import undecorated_list
from keysift.io.file import File
from keysift.io.grouping import NUMBERED_PHRASES, has_row_per_phrase, repeated_id, rows_by_id
from keysift.io.names import TIERS, has_role, simplified
from keysift.io.phrases import ranked_phrases
from keysift.io.records import read_records, table_format
from keysift.io.shapes import is_plain_mapping, records_of
from keysift.io.values import Record, as_number, is_blank, shown
from keysift.io.walk import files_in
from keysift.types import Keyphrase, Run

_PHRASE_TIERS = [*TIERS["predictions"], *TIERS["keyphrases"]]
# A column such as gpt_keywords, which may stand beside the gold in one table.
_SYSTEMS_COLUMN = re.compile(
    r"(llm|gpt|claude|gemini|llama|mistral|model|system|predicted|generated)"
    r".*(keywords?|phrases?|terms|tags|output|answer|response)$"
)
_SENTENCE_WORDS = 8


def load_run(source: Any) -> Run:
    """Read id -> phrases, best first, from a path, a mapping, a list of records or a frame."""
    reader = _RunReader()
    if isinstance(source, str | os.PathLike):
        name = str(os.fspath(source))
        for file in files_in(name):
            reader.add(file.name, _file_records(file), first_row=1)
        if not reader.run:
            raise InputError(f"{name} holds no predictions. Check that it was written in full.")
    elif is_plain_mapping(source):
        name = "the run"
        reader.run = dict(zip(source, map(reader.undecorated, source.values()), strict=True))
    else:
        name = "the run"
        reader.add(name, records_of(source, name, "keyphrases", Choices()), first_row=0)
    if reader.cleaned:
        notice(
            f"Cleaned {counted(reader.cleaned, 'phrase')} in {name} of numbering, bullets, "
            "emphasis, quotes or a final full stop."
        )
    if trimmed := reader.answers.trimmed:
        notice(f"Left out remarks around the list in {counted(trimmed, 'answer')} of {name}.")
    if cut_off := reader.answers.cut_off:
        notice(f"Kept the whole phrases of {counted(cut_off, 'cut-off answer')} in {name}.")
    _doubt_sentences(reader.run, name)
    return reader.run


def _doubt_sentences(run: Run, name: str) -> None:
    phrases = list(islice(chain.from_iterable(run.values()), 1000))
    long = [phrase for phrase in phrases if phrase.count(" ") >= _SENTENCE_WORDS]
    if 5 * len(long) > len(phrases):
        notice(
            f"Many phrases in {name} are as long as sentences, such as {shown(long[0])}. If its "
            "answers were misread, give each as a JSON list."
        )


def _file_records(file: File) -> Iterable[Record]:
    from keysift.io.readers import own_output

    if format := table_format(file, expected=True):
        return read_records(file, format, "keyphrases", Choices())
    if records := own_output.read_records(file):
        return records
    raise InputError(
        f"{file.name} is not a run. Give JSON Lines, JSON, CSV, XLSX or Parquet "
        "with an id and keyphrases for each document."
    )


class _RunReader:
    def __init__(self) -> None:
        self.run: Run = {}
        self.cleaned = 0
        self.answers = AnswerReader()
        self._places: dict[str, str] = {}

    @collector_paused()
    def add(self, name: str, records: Iterable[Record], first_row: int) -> None:
        table = Table(name, records, Choices(), "Rename the right one to {role}", first_row)
        if not table.sample:
            return
        id_column = table.find_id()
        columns = _phrase_columns(table, id_column)
        rank = table.find("rank")
        groups = rows_by_id(table, id_column)
        numbered = bool(rank) or any(has_role(column, "grade") for column in table.unused)
        long = len(columns) == 1 and has_row_per_phrase(groups.values(), columns[0], numbered)
        answers = {
            id: self.answers(text)
            for id, rows in groups.items()
            if not long and len(columns) == 1
            if isinstance(text := rows[0].fields.get(columns[0]), str)
        }
        splitter = CellSplitter(answers.values())
        is_own = table.columns == ["id", "rank", "phrase", "score"]
        if id_column is None:
            notice(f"{name} has no id column, so its rows are numbered from {first_row}.")
        for id, rows in groups.items():
            place = rows[0].place
            if id in self._places:
                raise repeated_id(id, place, self._places[id])
            if long:
                value: Any = _in_rank_order(rows, columns[0], rank)
            elif len(rows) > 1:
                raise repeated_id(id, rows[1].place, place)
            elif len(columns) > 1:
                value = [rows[0].fields.get(column) for column in columns]
            else:
                value = answers.get(id, cell(rows[0], columns[0]))
            self.run[id] = self._phrases(value, place, splitter, is_own)
            self._places[id] = place
        splitter.report()

    def _phrases(self, value: Any, place: str, splitter: CellSplitter, is_own: bool) -> list[str]:
        phrases = ranked_phrases(value, place, splitter)
        first = value[0] if isinstance(value, list) and value else None
        if is_own or isinstance(first, Keyphrase) or (isinstance(first, dict) and "spans" in first):
            # keysift cut them from the text, so any punctuation is the phrase's own.
            return phrases
        return self.undecorated(phrases)

    def undecorated(self, phrases: list[str]) -> list[str]:
        phrases, cleaned = undecorated_list(phrases)
        self.cleaned += cleaned
        return phrases


def _phrase_columns(table: Table, id_column: str | None) -> list[str]:
    systems = frozenset(filter(_SYSTEMS_COLUMN.search, map(simplified, table.unused)))
    if column := table.find("keyphrases", [_PHRASE_TIERS[0], systems, *_PHRASE_TIERS[1:]]):
        rivals = [name for name in table.unused if has_role(name, "predictions", "keyphrases")]
        if rivals:
            notice(f"{table.name}: predictions are read from {column!r}, not {rivals[0]!r}.")
        return [column]
    if series := table.find_series(NUMBERED_PHRASES):
        return series
    if id_column and len(table.unused) == 1 and not has_role(table.unused[0], "text", "title"):
        return table.unused
    raise table.lacks("keyphrases")


def _in_rank_order(rows: list[Record], column: str, rank: str | None) -> list[Any]:
    rows = [row for row in rows if not is_blank(cell(row, column))]
    if rank:
        rows.sort(key=lambda row: as_number(row.fields.get(rank), row.place, "rank"))
    return [row.fields[column] for row in rows]
