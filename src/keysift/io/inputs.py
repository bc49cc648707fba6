"""The documents to extract from, streamed from files, folders, archives and standard input."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from keysift.display import counted
from keysift.errors import InputError, KeysiftError, notice
from keysift.io import catalogue
from keysift.io.archives import ARCHIVE_FORMATS
from keysift.io.columns import Choices, Table, cell
from keysift.io.file import File, format_named
from keysift.io.grouping import is_same_text, names_one_phrase
from keysift.io.records import read_records, table_format
from keysift.io.seen_ids import SeenIds
from keysift.io.texts import read_document
from keysift.io.values import as_id, document_text, plain
from keysift.io.walk import STDIN, walk


class Item(NamedTuple):
    """A document, and the other columns of its row if they are being kept."""

    id: str
    text: str
    columns: dict[str, Any]


@dataclass
class Inputs:
    """Iterates once over the documents in `sources`.

    `check` may refuse a text. Among several files or rows, one that fails goes to `on_failure`
    and the rest go on. If the only file fails, that is raised.
    """

    sources: Sequence[str]
    choices: Choices
    check: Callable[[str, str], None]
    on_failure: Callable[[KeysiftError], None]
    format: str | None = None
    keep_columns: bool = False
    documents: int = 0
    failed_files: int = 0
    failed_rows: int = 0
    _files: int = field(default=0, init=False)
    _is_batch: bool = field(default=False, init=False)
    _seen: SeenIds = field(default_factory=SeenIds, init=False)

    def __iter__(self) -> Iterator[Item]:
        self._is_batch = len(self.sources) > 1 or Path(self.sources[0]).is_dir()
        with closing(self._seen):
            for source in self.sources:
                for item in self._from_source(source):
                    self.documents += 1
                    yield item

    def _from_source(self, source: str) -> Iterator[Item]:
        if self._is_dataset(source):
            yield from self._guarded(self._from_dataset(source))
            return
        assets, example = 0, ""
        for file in walk(source, self.format):
            if isinstance(file, InputError):
                self._is_batch |= str(file).startswith(f"{source}/")
                self._fail(file)
                continue
            is_member = source not in (file.name, STDIN)
            self._is_batch |= is_member
            if is_member and format_named(file.suffix) == "asset":
                assets, example = assets + 1, example or file.name
            else:
                yield from self._guarded(self._from_file(file, source))
        if assets:
            notice(f"Passed over {counted(assets, 'file')} with no prose, such as {example}.")

    def _guarded(self, items: Iterator[Item]) -> Iterator[Item]:
        self._files += 1
        before = self.documents
        try:
            yield from items
        except KeysiftError as error:
            partly = self._is_batch and self.documents > before
            self._fail(InputError(f"{error} The rest of it was not read.") if partly else error)

    def _fail(self, error: KeysiftError) -> None:
        if not self._is_batch:
            raise error
        self.failed_files += 1
        self.on_failure(error)

    def _is_dataset(self, source: str) -> bool:
        """Whether gold lies among the texts, so that files are not all documents."""
        path = Path(source)
        if path.is_dir() or (path.is_file() and format_named(path.suffix) in ARCHIVE_FORMATS):
            from keysift.io.layouts import is_labelled_layout

            return self.format is None and is_labelled_layout(source)
        return not path.exists() and source.lower() in catalogue.LISTINGS

    def _from_dataset(self, source: str) -> Iterator[Item]:
        from keysift.io.datasets import load_dataset

        for document in load_dataset(source):
            place = f"{source}, document {document.id}"
            if self._accepts(document.text or "", place):
                yield Item(self._unique(document.id, source, place), document.text or "", {})

    def _from_file(self, file: File, source: str) -> Iterator[Item]:
        if format := table_format(file, expected=bool(self.choices.text) and not self._is_batch):
            records = read_records(file, format, "text", self.choices)
            yield from self._from_table(Table(file.name, records, self.choices), file)
            return
        text = read_document(file)
        self.check(text, file.name)
        id = file.name if len(self.sources) > 1 and source != STDIN else file.relative
        yield Item(self._unique(id, file.name, file.name), text, {})

    def _from_table(self, table: Table, file: File) -> Iterator[Item]:
        if not table.sample:
            raise InputError(f"{file.name} holds no documents. Check that it was written in full.")
        title, body, id_column = table.find("title"), table.find_text(), table.find_id()
        if body is None and (title is None or table.prose_column()):
            raise table.lacks("text")
        row_per_phrase, previous = any(map(names_one_phrase, table.unused)), None
        for number, row in enumerate(table, 1):
            if id_column:
                id = as_id(cell(row, id_column), row.place)
            else:
                id = f"{file.relative}:{number}" if self._is_batch else str(number)
            heading, content = row.fields.get(title or ""), cell(row, body) if body else None
            text = document_text(heading, content, row.place)
            if (
                row_per_phrase
                and previous
                and previous.id == id
                and is_same_text(previous.text, text)
            ):
                continue
            kept = row.fields.items() if self.keep_columns else ()
            columns = {name: plain(value) for name, value in kept if name != id_column}
            previous = Item(id, text, columns)
            if self._accepts(text, row.place):
                yield Item(self._unique(id, file.relative, row.place), text, columns)

    def _accepts(self, text: str, place: str) -> bool:
        try:
            self.check(text, place)
        except InputError as error:
            self.failed_rows += 1
            self.on_failure(error)
            return False
        return True

    def _unique(self, id: str, file_name: str, place: str) -> str:
        """Two files may well use the same ids. Within one file, a repeat is a mistake."""
        owner = self._seen.claim(id, self._files)
        if owner is None:
            return id
        qualified = f"{file_name}:{id}"
        if owner == self._files or id == file_name or self._seen.claim(qualified, self._files):
            raise InputError(
                f"{place}: the id {id!r} is repeated. Give each document its own, "
                "or number a table's rows with --id-column ''."
            )
        notice(f"{file_name} shares ids with an earlier file, so those start with its name.")
        return qualified
