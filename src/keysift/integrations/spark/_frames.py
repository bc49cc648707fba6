"""Choosing a DataFrame's columns, and boiling its rows down to one value on the executors."""

import math
import pickle
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from keysift.errors import InputError, import_extra, unknown

import_extra("pyspark", "spark", "keysift.integrations.spark")
import_extra("pandas", "spark", "keysift.integrations.spark")
import_extra("pyarrow", "spark", "keysift.integrations.spark")

import pyarrow  # noqa: E402
from pyspark.sql import Column, DataFrame  # noqa: E402

Summary = TypeVar("Summary")
Batches = Iterator[pyarrow.RecordBatch]

# About how many summaries meet at each node of the tree, the driver included.
_BRANCHES = 8


def _check_frame(frame: Any) -> None:
    if not hasattr(frame, "sparkSession"):
        raise InputError(
            f"Expected a Spark DataFrame but got {type(frame).__name__}. For data on one "
            "machine, use keysift.Extractor and keysift.evaluate."
        )


def column_of(frame: DataFrame, name: str, kinds: tuple[str, ...], fix: str) -> Column:
    """The column with this very name, whose type must be one of `kinds`."""
    _check_frame(frame)
    if name not in frame.columns:
        raise unknown("column", name, frame.columns)
    found = frame.schema[name].dataType
    if found.typeName() not in kinds:
        raise InputError(f"The column {name!r} holds {found.simpleString()}. {fix}")
    return frame["`" + name.replace("`", "``") + "`"]  # Unquoted, a dot would name a field.


def texts_of(frame: DataFrame, name: str) -> Column:
    kinds = ("string", "varchar", "char", "void")
    fix = "Give a column of strings as text_column, or cast this one."
    return column_of(frame, name, kinds, fix).cast("string").alias("text")


def summary_of_all(
    frame: DataFrame,
    summarise: Callable[[Batches], Summary],
    merge: Callable[[Summary, Summary], Summary],
) -> Summary:
    """Summarise each partition, and merge the summaries in a tree."""
    summaries = _summaries(frame, summarise).rdd.map(_unpacked)
    depth = math.ceil(math.log(max(summaries.getNumPartitions(), 2), _BRANCHES))
    total: Summary = summaries.treeAggregate(summarise(iter(())), merge, merge, depth)
    return total


def summary_of_first(
    frame: DataFrame, rows: int, summarise: Callable[[Batches], Summary]
) -> Summary:
    """Summarise the first rows on one executor."""
    found = _summaries(frame.limit(rows).coalesce(1), summarise).collect()
    return _unpacked(found[0]) if found else summarise(iter(()))


def _summaries(frame: DataFrame, summarise: Callable[[Batches], Any]) -> DataFrame:
    return frame.mapInArrow(partial(_packed, summarise), "summary binary")


def _packed(summarise: Callable[[Batches], Any], batches: Any) -> Batches:
    yield pyarrow.RecordBatch.from_pydict({"summary": [pickle.dumps(summarise(batches))]})


def _unpacked(row: Any) -> Any:
    return pickle.loads(row.summary)
