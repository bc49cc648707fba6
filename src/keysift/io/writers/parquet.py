"""A Parquet file with a row for each document, as in JSON Lines."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import IO, Any

from keysift.errors import import_extra
from keysift.io.spool import Spool
from keysift.io.writers.rows import Layout, Result, flat, record

_GROUP_ROWS = 2000


def write_parquet(results: Iterable[Result], stream: IO[bytes], layout: Layout) -> None:
    arrow = import_extra("pyarrow", "parquet", "Writing Parquet")
    parquet = import_extra("pyarrow.parquet", "parquet", "Writing Parquet")
    spans = arrow.list_(arrow.list_(arrow.int64()))
    phrase = arrow.struct({"phrase": arrow.string(), "score": arrow.float64(), "spans": spans})
    records: Iterator[Any] = map(record, results)
    with closing(Spool()) as spool:
        types = {"id": arrow.string()}
        if layout.keep_columns:  # A column's type is known only once all its values are.
            types, records = _column_types(spool.recording(records), arrow), iter(spool)
        texts = [name for name in types if types[name] == arrow.string()]
        schema = arrow.schema(types | {"keyphrases": arrow.list_(phrase)})
        with parquet.ParquetWriter(stream, schema) as writer:
            while group := list(islice(records, _GROUP_ROWS)):
                rows = [row | {name: _text(row.get(name)) for name in texts} for row in group]
                writer.write_table(arrow.Table.from_pylist(rows, schema))


def _column_types(records: Iterable[dict[str, Any]], arrow: Any) -> dict[str, Any]:
    kinds: dict[str, set[str]] = {}
    for fields in records:
        for name, value in fields.items():
            kinds.setdefault(name, set()).update([] if value is None else [_kind(value)])
    del kinds["keyphrases"]
    types = {
        ("bool",): arrow.bool_(),
        ("int",): arrow.int64(),
        ("float",): arrow.float64(),
        ("float", "int"): arrow.float64(),
        ("int", "long"): arrow.int64(),
        ("long",): arrow.int64(),
        ("strings",): arrow.list_(arrow.string()),
    }
    return {name: types.get(tuple(sorted(kinds[name])), arrow.string()) for name in kinds}


def _kind(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(v, str) and v == _text(v) for v in value):
        return "strings"
    if isinstance(value, int) and abs(value) > 2**53:  # Too many digits to share with floats.
        return "long" if abs(value) < 2**63 else "str"
    return type(value).__name__


def _text(value: Any) -> str | None:
    return None if value is None else str(flat(value)).encode("utf-8", "replace").decode()
