"""Datasets spread over a folder or an archive: texts beside key files, or beside a gold table."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from keysift.display import counted, some_of
from keysift.errors import InputError, notice
from keysift.io.columns import Choices, Table
from keysift.io.contents import STEMMED, Contents
from keysift.io.decoding import read_text
from keysift.io.file import File
from keysift.io.grouping import repeated_id
from keysift.io.labelled import Entry, LabelledTable
from keysift.io.names import split_named
from keysift.io.records import TABLE_FORMATS, read_records
from keysift.io.texts import read_document
from keysift.io.values import as_id
from keysift.io.walk import walk
from keysift.types import GoldPhrase, Split

_KEY_SUFFIXES = (".key", ".keys", ".uncontr")
_KEY_FOLDERS = ("keys", "keyphrases", "keywords")
_LANGUAGE_FILES = ("lan.txt", "language.txt")
# Inspec's .contr files hold thesaurus terms, which its benchmark does not use.
_NOT_DATA = re.compile(r"(readme|licen[cs]e|copying|notice|citation)(\.\w+)?|.*\.contr", re.I)
_PUBLISHED_GOLD = re.compile(r"\.(reader|author|combined)(\.stem)?\.json$")


def is_labelled_layout(source: str) -> bool:
    """Whether a folder or an archive keeps gold in files of its own, beside the texts."""
    keyed, others, published = set(), set(), False
    for file in walk(source):
        if isinstance(file, File):
            published |= bool(_PUBLISHED_GOLD.search(file.relative))
            if file.suffix in _KEY_SUFFIXES:
                keyed.add(PurePosixPath(file.relative).stem)
            elif file.format in ("text", "xml", None) and not _is_about_the_data(file):
                others.add(file.stem)
    return bool(others) and (published or 2 * len(keyed & others) > len(others))


def read_layout(name: str, files: Iterable[File], choices: Choices) -> Contents:
    """A dataset that is many files."""
    contents = Contents()
    texts: list[Entry] = []
    gold: dict[str, list[Entry]] = {}
    unlabelled: list[InputError] = []
    for file in files:
        path = PurePosixPath(file.relative)
        if path.name.lower() in _LANGUAGE_FILES:
            contents.language = contents.language or read_text(file).strip()
        elif _is_about_the_data(file) or file.format == "asset":
            continue
        elif file.format in TABLE_FORMATS:
            table = Table(
                file.name, read_records(file, file.format, "keyphrases", choices), choices
            )
            labelled = LabelledTable(table)
            if labelled.has_gold:
                gold[file.relative] = _in_split(labelled.entries(), path)
                continue
            unlabelled.append(table.lacks("keyphrases"))
            if labelled.has_text:
                texts += _in_split(labelled.entries(), path)
            else:
                notice(f"Skipped {file.name}: it has neither texts nor keyphrases.")
        elif file.suffix in _KEY_SUFFIXES or path.parent.name.lower() in _KEY_FOLDERS:
            entry = Entry(as_id(path.stem, file.name), file.name, lists=[_key_file(file)])
            gold.setdefault("", []).extend(_in_split([entry], path.parent))
        else:
            text = read_document(file)
            texts += _in_split([Entry(as_id(file.stem, file.name), file.name, text)], path.parent)
    if not gold:
        raise next(iter(unlabelled), None) or InputError(
            f"{name} holds no gold keyphrases. Put a .key file beside each text, with a phrase on "
            "each line, or add a JSON or CSV file of ids and keyphrases."
        )
    # Of gold in both forms, the unstemmed serves every way of matching.
    used = [n for n in gold if not STEMMED.search(n) or STEMMED.sub("", n) not in gold]
    contents.stemmed = True if all(STEMMED.search(n) for n in used) else None
    gold.get("", []).sort(key=lambda entry: entry.place)
    contents.entries = _joined([entry for n in sorted(used) for entry in gold[n]], texts, name)
    return contents


def _is_about_the_data(file: File) -> bool:
    name = PurePosixPath(file.relative).name.lower()
    return name in _LANGUAGE_FILES or bool(_NOT_DATA.fullmatch(name))


def _key_file(file: File) -> list[GoldPhrase]:
    text = read_text(file).strip()
    phrases = text.split(";") if file.suffix == ".uncontr" else re.split("\r\n|\r|\n", text)
    return [GoldPhrase((" ".join(phrase.split()),)) for phrase in phrases] if text else []


def _in_split(entries: list[Entry], path: PurePosixPath) -> list[Entry]:
    """Give entries the split that their folder, inner archive or table is named after."""
    words = (word for part in reversed(path.parts) for word in re.split(r"[\W_]+", part))
    split = next(filter(None, map(split_named, words)), None)
    for entry in entries:
        entry.split = entry.split or split
    return entries


def _joined(gold: list[Entry], texts: list[Entry], name: str) -> list[Entry]:
    """Pair gold with texts by id, within a split where both have one."""
    by_id: dict[str, dict[Split | None, Entry]] = {}
    for text in texts:
        twin = by_id.setdefault(text.id, {}).setdefault(text.split, text)
        if twin is not text:
            raise repeated_id(text.id, text.place, twin.place)
    paired: set[int] = set()
    for entry in gold:
        if entry.text is not None or not texts:
            continue
        # Gold may name a text by its whole file name.
        named = by_id.get(entry.id) or by_id.get(PurePosixPath(entry.id).stem, {})
        match = named.get(entry.split) or (next(iter(named.values())) if len(named) == 1 else None)
        entry.text = match.text if match else ""
        if match:
            entry.split = entry.split or match.split
            paired.add(id(match))
    if texts and not any(entry.text for entry in gold):
        raise InputError(
            f"{name}: no text has the id of any gold, such as {texts[0].id!r} and {gold[0].id!r}. "
            "Name each text file after its id."
        )
    if unpaired := [text.id for text in texts if id(text) not in paired]:
        notice(
            f"{name}: left out {counted(len(unpaired), 'text')} with no gold: {some_of(unpaired)}."
        )
    return _with_distinct_ids(gold)


def _with_distinct_ids(entries: list[Entry]) -> list[Entry]:
    """Splits that each count from 1 share ids. The test split keeps its own, as runs use them."""
    seen: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: entry.split != "test"):
        if entry.id in seen and entry.split and seen[entry.id].split != entry.split:
            entry.id = f"{entry.split}/{entry.id}"
        if seen.setdefault(entry.id, entry) is not entry:
            raise repeated_id(entry.id, entry.place, seen[entry.id].place)
    return entries
