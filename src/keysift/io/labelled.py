"""From a table to documents with gold keyphrases."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from keysift.errors import InputError, notice
from keysift.io.cells import CellSplitter
from keysift.io.columns import Table, cell
from keysift.io.grouping import (
    NUMBERED_PHRASES,
    has_row_per_phrase,
    is_same_text,
    names_one_phrase,
    repeated_id,
    rows_by_id,
)
from keysift.io.names import has_role, split_named
from keysift.io.phrases import gold_phrases
from keysift.io.values import (
    Record,
    as_number,
    as_text,
    document_text,
    is_blank,
    is_collection,
    shown,
)
from keysift.types import GoldPhrase, Split

_ANNOTATOR_COLUMNS = r"(annotator|rater|indexer|labell?er)(\d+|[a-z])"


@dataclass(slots=True)
class Entry:
    """A document as it is being read. `lists` holds its gold, or one list for each annotator."""

    id: str
    place: str
    text: str | None = None
    lists: list[list[GoldPhrase]] = field(default_factory=list)
    split: Split | None = None
    language: str | None = None


class LabelledTable:
    """A table whose columns have been given their roles."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._annotators = table.find("annotators")
        self._annotator = table.find("annotator")
        self._phrases = table.find("keyphrases")
        self._per_annotator = [] if self._phrases else table.find_series(_ANNOTATOR_COLUMNS)
        self._numbered = [] if self._phrases else table.find_series(NUMBERED_PHRASES)
        self._title = table.find("title")
        self._text = table.find_text()
        self._id = table.find_id()
        self._grade: str | None = None
        self._grades = table.find("grades")
        self._split = table.find("split")
        self._language = table.find("language")
        self.has_text = bool(self._text or self._title)
        self.has_gold = bool(
            self._phrases or self._annotators or self._per_annotator or self._numbered
        )

    def entries(self) -> list[Entry]:
        groups = self._groups()
        self._mention_unread_columns()
        columns = [self._phrases, *self._per_annotator]
        rows = [row for rows in groups.values() for row in rows]
        splitter = CellSplitter(row.fields.get(name) for name in columns if name for row in rows)
        graded = any(has_role(column, "grade") for column in self._table.unused)
        long = bool(self._phrases and has_row_per_phrase(groups.values(), self._phrases, graded))
        # Beside a list of phrases, a score or a rating is about something else.
        self._grade = self._table.find("grade") if long else None
        entries = [self._entry(id, rows, long, splitter) for id, rows in groups.items()]
        splitter.report()
        return entries

    def _mention_unread_columns(self) -> None:
        table = self._table
        if not self._text and (prose := table.prose_column()):
            notice(str(table.lacks("text", f"If it is {prose!r}, add --text-column")))
        if not self._id and (names := table.naming_column()):
            numbered = f"Rows are numbered from {table.first_row}"
            notice(str(table.lacks("id", f"{numbered}; if the ids are {names!r}, add --id-column")))
        following = dict(pairwise(table.columns)).get(self._phrases or "", "")
        if re.fullmatch(r"column \d+", following):
            notice(
                f"{table.name}: the unnamed columns after {self._phrases!r} are not read. If they "
                "hold keyphrases too, name them all: keyword 1, keyword 2 and so on."
            )

    def _groups(self) -> dict[str, list[Record]]:
        groups = rows_by_id(self._table, self._id)
        shares_texts = self._annotator or (self._phrases and names_one_phrase(self._phrases))
        if self._id or not self.has_text or not shares_texts:
            return groups
        by_text: dict[str | None, list[Record]] = {}
        for (row,) in groups.values():
            by_text.setdefault(self._text_of(row), []).append(row)
        return {
            str(number): rows for number, rows in enumerate(by_text.values(), self._table.first_row)
        }

    def _entry(self, id: str, rows: list[Record], long: bool, splitter: CellSplitter) -> Entry:
        first = rows[0]
        entry = Entry(id, first.place, self._text_of(first), split=self._split_of(first))
        if self._language and isinstance(language := first.fields.get(self._language), str):
            entry.language = language
        for row in rows[1:]:
            text = self._text_of(row)
            if not (long or self._annotator) or not is_same_text(entry.text, text):
                raise repeated_id(id, row.place, first.place)
            entry.text = entry.text or text
        by_annotator: dict[str, list[GoldPhrase]] = {}
        for row in rows:
            who = as_text(row.fields.get(self._annotator or ""), row.place, "annotator").strip()
            phrases = self._one_phrase(row) if long else self._phrase_list(row, splitter)
            by_annotator.setdefault(who, []).extend(phrases)
        entry.lists = self._annotators_lists(first, splitter) or list(by_annotator.values())
        return entry

    def _one_phrase(self, row: Record) -> list[GoldPhrase]:
        value = cell(row, self._phrases or "")
        if is_blank(value):
            return []
        phrase = as_text(value, row.place, "keyphrase").strip()
        grade = as_number(row.fields.get(self._grade), row.place, "grade") if self._grade else 1.0
        return [GoldPhrase((phrase,), grade)]

    def _phrase_list(self, row: Record, splitter: CellSplitter) -> list[GoldPhrase]:
        if self._phrases:
            value = cell(row, self._phrases)
        else:
            value = [c for c in map(row.fields.get, self._numbered) if not is_blank(c)]
        phrases = gold_phrases(value, row.place, splitter)
        if not self._grades:
            return phrases
        grades: Any = row.fields.get(self._grades)
        if not is_collection(grades):
            grades = CellSplitter([grades]).split(as_text(grades, row.place), row.place)
        if len(grades := list(grades)) != len(phrases):
            raise InputError(
                f"{row.place}: {self._grades!r} must hold one number for each keyphrase, "
                f"but has {len(grades)} for {len(phrases)}."
            )
        return [
            replace(phrase, grade=as_number(grade, row.place, "grade"))
            for phrase, grade in zip(phrases, grades, strict=True)
        ]

    def _annotators_lists(self, row: Record, splitter: CellSplitter) -> list[list[GoldPhrase]]:
        lists: Any = [row.fields.get(column) for column in self._per_annotator]
        if self._annotators and not self._phrases:
            lists = cell(row, self._annotators)
            lists = splitter.split(lists, row.place) if isinstance(lists, str) else lists
            lists = [] if is_blank(lists) else lists.values() if isinstance(lists, dict) else lists
            if not is_collection(lists):
                raise InputError(
                    f"{row.place}: {self._annotators!r} must hold a list of keyphrases "
                    f"for each annotator, not {shown(lists)}."
                )
        return [gold_phrases(value, row.place, splitter) for value in lists]

    def _text_of(self, row: Record) -> str | None:
        if not self.has_text:
            return None
        body = cell(row, self._text) if self._text else None
        return document_text(row.fields.get(self._title or ""), body, row.place)

    def _split_of(self, row: Record) -> Split | None:
        if not self._split or is_blank(name := row.fields.get(self._split)):
            return None
        if split := split_named(as_text(name, row.place, "split")):
            return split
        raise InputError(f"{row.place}: the split is {shown(name)}. Use train, dev or test.")
