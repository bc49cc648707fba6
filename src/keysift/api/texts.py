"""Taking texts as callers have them, and grouping them into batches."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from keysift.analysis.batch import OutsideTags
from keysift.analysis.limits import check_size
from keysift.analysis.tagger import TAGS
from keysift.errors import InputError
from keysift.io.values import is_missing
from keysift.types import Document

# Batches start small, so that the first result comes at once, and grow to spread fixed costs.
_FIRST_BATCH, _LARGEST_BATCH = 2**14, 2**19  # characters
_LEAST_SIZE = 256  # what even an empty text counts for

_TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}


class Text(NamedTuple):
    """A tuple, since workers are sent millions and a dataclass is slow to pickle."""

    string: str
    tags: OutsideTags | None = None


def as_text(value: Any, name: str, nlp: Any = None) -> Text:
    """From a string, a Document or a spaCy Doc. A missing value is an empty text."""
    if isinstance(value, Document):
        value = value.text
    if isinstance(value, str):
        check_size(value, name)
        return Text(value) if nlp is None else _from_spacy(_parsed(value, name, nlp))
    if hasattr(value, "as_doc") or hasattr(value, "has_annotation"):
        check_size(value.text, name)
        return _from_spacy(value)
    if is_missing(value):
        return Text("")
    fix = "Decode it first." if isinstance(value, bytes) else "Give a string or a spaCy Doc."
    if isinstance(value, list | tuple):
        fix = "For several texts, use Extractor.extract_many."
    raise InputError(f"{name} is of type {type(value).__name__}, not text. {fix}")


def _parsed(string: str, name: str, nlp: Any) -> Any:
    if len(string) > nlp.max_length:
        raise InputError(f"{name} is longer than the spaCy pipeline allows. Raise nlp.max_length.")
    return nlp(string)


def _from_spacy(tokens: Any) -> Text:
    if not any(token.pos for token in tokens):
        return Text(tokens.text)
    starts = np.array([token.idx for token in tokens]) - tokens[0].idx
    tags = np.array([_TAG_NUMBERS.get(token.pos_, _TAG_NUMBERS["X"]) for token in tokens])
    return Text(tokens.text, OutsideTags(starts, tags))


def check_collection(texts: Any) -> None:
    """Refuse what can be iterated over but would not give texts."""
    if isinstance(texts, str | bytes) or hasattr(texts, "has_annotation"):
        raise InputError("Expected several texts but got one. Put it in a list, or use extract.")
    if hasattr(texts, "columns"):
        raise InputError("Expected texts but got a data frame. Give one column: frame['text'].")
    if isinstance(texts, Mapping):
        raise InputError("Expected texts but got a mapping. Give its values().")
    if not isinstance(texts, Iterable):
        raise InputError(f"Expected texts but got {type(texts).__name__}. Give a list of strings.")


def in_batches(values: Iterable[Any], nlp: Any = None) -> Iterator[list[Text]]:
    batch: list[Text] = []
    size, limit = 0, _FIRST_BATCH
    for number, value in enumerate(values, 1):
        batch.append(as_text(value, f"Text {number}", nlp))
        size += max(len(batch[-1].string), _LEAST_SIZE)
        if size >= limit:
            yield batch
            batch, size, limit = [], 0, min(8 * limit, _LARGEST_BATCH)
    if batch:
        yield batch
