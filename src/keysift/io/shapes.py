"""From parsed JSON, Python containers and data frames to records."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, Literal

from keysift.errors import InputError
from keysift.io.columns import Choices
from keysift.io.names import TIERS, ends_in_id, has_role, simplified, split_named
from keysift.io.values import Record, as_id, is_collection, is_number, shown
from keysift.types import Document

# What a bare value stands for, in a list or in a mapping from ids.
Bare = Literal["text", "keyphrases"]

_MOST_COLUMNS = 200
_WRAPPERS = ("data", "documents", "docs", "records", "items", "rows", "results", "articles")


def records_of(value: Any, name: str, bare: Bare, choices: Choices) -> Iterator[Record]:
    """The records in a frame, a list, a mapping from ids, or an object that wraps a list."""
    if hasattr(value, "collect_schema") and hasattr(value, "collect"):  # A lazy Polars frame.
        value = value.collect()
    if hasattr(value, "iter_rows"):
        yield from _listed(value.iter_rows(named=True), f"{name}, row", bare)
    elif hasattr(value, "iloc") and hasattr(value, "columns"):
        yield from _listed(_pandas_rows(value, name), f"{name}, row", bare)
    elif hasattr(value, "iloc"):  # A pandas column, whose index holds the ids.
        yield from _keyed(value.items(), name, bare, choices)
    elif isinstance(value, Mapping):
        yield from _from_mapping(value, name, bare, choices)
    elif is_collection(value):
        yield from _listed(value, f"{name}, item", bare)
    else:
        raise InputError(
            f"{name}: expected a list of records or a mapping from ids, not {shown(value)}."
        )


def is_plain_mapping(value: Any) -> bool:
    """Whether this is many tidy ids with a list of strings each, which needs no reading."""
    return (
        type(value) is dict
        and len(value) > _MOST_COLUMNS
        and set(map(type, value.values())) == {list}
        and set(map(type, chain(value, chain.from_iterable(value.values())))) == {str}
        and all(id.strip() and as_id(id, "") == id for id in value)
    )


def record_of(item: Any, place: str, bare: Bare) -> Record:
    if isinstance(item, Mapping):
        named = all(type(key) is str for key in item)
        return Record(place, item if named else {str(key): item[key] for key in item})
    if isinstance(item, Document):
        fields = {name: getattr(item, name) for name in item.__slots__}
        return Record(place, {name: value for name, value in fields.items() if value is not None})
    if hasattr(item, "_asdict"):
        return Record(place, item._asdict())
    if isinstance(item, str) if bare == "text" else is_collection(item):
        return Record(place, {bare: item})
    raise InputError(
        f'{place}: expected an object such as {{"id": ..., "{bare}": ...}}, not {shown(item)}.'
    )


def _listed(items: Iterable[Any], label: str, bare: Bare) -> Iterator[Record]:
    for number, item in enumerate(items, 1):
        yield record_of(item, f"{label} {number}", bare)


def _pandas_rows(frame: Any, name: str) -> Iterator[dict[str, Any]]:
    columns = [str(column) for column in frame.columns]
    if len(set(columns)) < len(columns):
        raise InputError(f"{name} has two columns of one name. Rename one: {shown(columns)}.")
    # An index stands in for the ids, as it does for a column taken from the frame.
    has_id = any(has_role(column, "id") or ends_in_id(column) for column in columns)
    is_plain = frame.index.name is None and list(frame.index) == list(range(len(frame)))
    index = frame.index.name if has_id or is_plain else "id"
    for label, *cells in frame.itertuples(name=None):
        row = dict(zip(columns, cells, strict=True))
        yield row if index is None else {str(index): label} | row


def _from_mapping(
    value: Mapping[Any, Any], name: str, bare: Bare, choices: Choices
) -> Iterator[Record]:
    wrapped = {key: items for key, items in value.items() if _wraps(key, items, len(value))}
    if wrapped:
        for key, items in wrapped.items():
            split = {"split": key} if split_named(str(key)) else {}
            for place, fields in _listed(items, f"{name}, {key} item", bare):
                yield Record(place, {**split, **fields})
    elif _holds_columns(value):
        columns = [[*c.values()] if isinstance(c, Mapping) else c for c in value.values()]
        rows = (dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True))
        yield from _listed(rows, f"{name}, row", bare)
    elif is_number(value.get("id")) or _is_record(value, bare, choices):
        yield record_of(value, name, bare)
    else:
        yield from _keyed(value.items(), name, bare, choices)


def _keyed(
    items: Iterable[tuple[Any, Any]], name: str, bare: Bare, choices: Choices
) -> Iterator[Record]:
    for key, item in items:
        place = f"{name}, id {key!r}"
        if isinstance(item, Mapping) and (bare == "text" or _is_record(item, bare, choices)):
            yield Record(place, {**record_of(item, place, bare).fields, "id": key})
        else:  # A list is phrases, even where texts were hoped for.
            yield Record(place, {"id": key, "keyphrases" if type(item) is list else bare: item})


def _wraps(key: Any, items: Any, siblings: int) -> bool:
    """Whether this is `"data": [records]`, and not an id with its list of graded phrases."""
    if not isinstance(items, list) or not items or not isinstance(items[0], Mapping):
        return False
    if has_role(key, "keyphrases", "predictions"):
        return any(simplified(str(field)) == "id" for field in items[0]) and siblings == 1
    if any(simplified(str(field)) in ("id", "keyphrases", "keywords") for field in items[0]):
        return siblings == 1 or key in _WRAPPERS or split_named(str(key)) is not None
    return key in _WRAPPERS and any(has_role(field, "text") for field in items[0])


def _holds_columns(value: Mapping[Any, Any]) -> bool:
    """Whether this is `{"id": [...], "text": [...]}`, as frames are saved."""
    keys = {simplified(str(key)) for key in value} if len(value) < 100 else set()
    if not keys & {"id", "text"} or not all(isinstance(c, list | dict) for c in value.values()):
        return False
    known = sum(has_role(key, "id", "text", "keyphrases", "predictions") for key in value)
    return known >= min(2, len(value)) and len({len(column) for column in value.values()}) == 1


def _is_record(value: Mapping[Any, Any], bare: Bare, choices: Choices) -> bool:
    """Whether the keys are column names, and not ids or phrases."""
    if len(value) > _MOST_COLUMNS:
        return False
    # In a mapping from phrases to grades, "keywords" or "text" may be just a phrase.
    keys = {simplified(str(key)) for key, item in value.items() if not is_number(item)}
    if keys & {"id", "annotators", *map(simplified, choices.columns)}:
        return True
    roles = ("text",) if bare == "text" else ("keyphrases", "predictions")
    return any(keys & tier for role in roles for tier in TIERS[role][:2])
