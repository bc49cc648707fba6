"""Loading labelled documents from any source."""

import hashlib
import os
from dataclasses import replace
from itertools import chain
from numbers import Integral
from operator import attrgetter
from pathlib import Path
from typing import Any

from keysift.display import counted, some_of
from keysift.errors import InputError, OptionError, notice
from keysift.io import catalogue
from keysift.io.bulk import collector_paused
from keysift.io.columns import Choices, Table
from keysift.io.contents import Contents, read_file, read_table
from keysift.io.layouts import read_layout
from keysift.io.shapes import is_plain_mapping, records_of
from keysift.io.values import is_blank, is_number
from keysift.io.votes import count_votes
from keysift.io.walk import files_in
from keysift.languages import AUTO, language_code, language_or_auto
from keysift.types import Dataset, Document, GoldPhrase


def load_dataset(
    source: Any,
    *,
    language: str | None = None,
    stemmed_gold: bool | None = None,
    test_share: float | None = None,
    seed: int = 0,
    id_column: str | None = None,
    text_column: str | None = None,
    title_column: str | None = None,
    keyphrases_column: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Load documents with their gold keyphrases.

    `source` is a file, folder or archive, a catalogue name such as "sample", a mapping from ids
    to phrases, a list of records, a pandas or Polars frame, or a Dataset. Documents with an empty
    text are left out with a notice.

    `language` ("auto" detects it) and `stemmed_gold` override what the source declares.
    `test_share` sets that share of the documents aside for testing, drawn by `seed`, unless the
    source has splits of its own. The `*_column` options and `sheet` say where a table keeps
    things, for when its names do not; an empty name means that there is no such column.
    """
    if stemmed_gold not in (None, True, False):
        raise OptionError(f"stemmed_gold must be True, False or None, not {stemmed_gold!r}.")
    code = (
        None if language is None or language_or_auto(language) == AUTO else language_code(language)
    )
    if isinstance(source, Dataset):
        dataset = source if _is_tidy(source) else _read_again(source)
    elif is_plain_mapping(source):
        with collector_paused():
            dataset = _plain_dataset(source)
    else:
        choices = Choices(id_column, text_column, title_column, keyphrases_column, sheet)
        with collector_paused():
            dataset = _dataset(*_read(source, choices), code)
    if language is not None:
        dataset = replace(dataset, language=code or _detected_language(dataset))
    if stemmed_gold is not None:
        dataset = replace(dataset, stemmed_gold=stemmed_gold)
    dataset = _without_empty_texts(dataset)
    return dataset if test_share is None else _with_test_split(dataset, test_share, seed)


def _read(source: Any, choices: Choices) -> tuple[str, Contents]:
    if not isinstance(source, str | os.PathLike):
        records = records_of(source, "the dataset", "keyphrases", choices)
        return "dataset", Contents(read_table(Table("the dataset", records, choices, first_row=0)))
    path = str(os.fspath(source))
    if listed := catalogue.find(path):
        _, contents = _read(listed.fetch(), choices)
        return listed.name, replace(contents, language=listed.language)
    files = files_in(path)
    first = next(files, None)
    if first is None:
        contents = Contents()
    elif first.name == path or path == "-":
        contents = read_file(first, choices)
    else:
        contents = read_layout(path, chain([first], files), choices)
    if not contents.entries:
        raise InputError(f"{path} holds no documents. Check that it was written in full.")
    return _name_of(Path(path)), contents


def _is_tidy(dataset: Dataset) -> bool:
    """Whether it is as loading leaves one. One made by hand may have numbers or bare strings."""
    try:
        ids = set(map(attrgetter("id"), dataset))
        phrases = chain.from_iterable(map(attrgetter("keyphrases"), dataset))
        kinds = set(map(type, map(attrgetter("variants"), phrases)))
    except (AttributeError, TypeError):
        return False
    return len(ids) == len(dataset) and set(map(type, ids)) <= {str} and kinds <= {tuple}


def _read_again(dataset: Dataset) -> Dataset:
    read = _dataset(*_read(dataset.documents, Choices()), dataset.language)
    return replace(dataset, documents=read.documents)


def _plain_dataset(gold: dict[str, list[str]]) -> Dataset:
    distinct = dict.fromkeys(chain.from_iterable(gold.values()))
    phrase_of = {phrase: GoldPhrase((phrase,)) for phrase in distinct}.__getitem__
    documents = (Document(id, None, tuple(map(phrase_of, phrases))) for id, phrases in gold.items())
    return Dataset("dataset", tuple(documents))


def _name_of(path: Path) -> str:
    if path.is_dir():
        return path.resolve().name
    return Path(path.stem).stem if path.suffix.lower() in (".gz", ".bz2", ".xz") else path.stem


def _dataset(name: str, contents: Contents, language: str | None) -> Dataset:
    language = language or _declared_language(name, contents)
    documents = tuple(
        Document(entry.id, entry.text, count_votes(entry.lists, language or "en"), entry.split)
        for entry in contents.entries
    )
    return Dataset(name, documents, language, contents.stemmed)


def _declared_language(name: str, contents: Contents) -> str | None:
    declared = {contents.language or entry.language for entry in contents.entries}
    try:
        codes = {language_code(language) for language in declared if language}
    except OptionError:
        notice(f"{name} declares a language that keysift does not know. Set one with --language.")
        return None
    return codes.pop() if len(codes) == 1 else None


def _detected_language(dataset: Dataset) -> str | None:
    """That of most of the first texts. Gold alone keeps what it declares."""
    from keysift.analysis.detection import resolve_language

    texts = [document.text for document in dataset]
    return resolve_language(AUTO, texts) if any(texts) else dataset.language


def _without_empty_texts(dataset: Dataset) -> Dataset:
    empty = [doc.id for doc in dataset if doc.text is not None and is_blank(doc.text)]
    if len(empty) == len(dataset):
        raise InputError(f"{dataset.name} has no documents{' with any text' if empty else ''}.")
    if not empty:
        return dataset
    count = counted(len(empty), "document")
    notice(f"{dataset.name}: left out {count} whose text is empty or missing: {some_of(empty)}.")
    kept = tuple(doc for doc in dataset if doc.text is None or not is_blank(doc.text))
    return replace(dataset, documents=kept, empty_ids=(*dataset.empty_ids, *empty))


def _with_test_split(dataset: Dataset, share: float, seed: int) -> Dataset:
    if not is_number(share) or not 0 < share < 1:
        raise OptionError(f"The test share must be between 0 and 1, such as 0.1, not {share!r}.")
    if not isinstance(seed, Integral):
        raise OptionError(f"The seed must be a whole number, not {seed!r}.")
    if dataset.has_splits:
        notice(f"{dataset.name} has a test split of its own, so the test share is not applied.")
        return dataset
    if len(dataset) < 2:
        raise InputError(f"{dataset.name} has one document, too few to set some aside for testing.")

    # A hash gives the same draw whatever the order of the documents or the version of Python.
    def lot(id: str) -> bytes:
        return hashlib.sha256(f"{seed}:{id}".encode("utf-8", "replace")).digest()

    size = min(max(1, round(share * len(dataset))), len(dataset) - 1)
    test = set(sorted((document.id for document in dataset), key=lot)[:size])
    documents = (replace(doc, split="test" if doc.id in test else "train") for doc in dataset)
    return replace(dataset, documents=tuple(documents))
