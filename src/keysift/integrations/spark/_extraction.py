"""Extracting keyphrases and counting document frequencies on a DataFrame."""

import pickle
from collections.abc import Iterator
from functools import lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from keysift.analysis.batch import Batch
from keysift.analysis.detection import resolve_language
from keysift.api.extractor import Extractor
from keysift.api.texts import in_batches
from keysift.errors import OptionError, whole_number
from keysift.integrations._arguments import AnyMethod, own_extractor
from keysift.integrations.spark._frames import Batches, summary_of_all, summary_of_first, texts_of
from keysift.languages import AUTO
from keysift.methods.statistics import Statistics

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

_KEYPHRASES = "array<struct<phrase: string, score: double, spans: array<array<bigint>>>>"
_SAMPLED_TEXTS = 50


def extract(
    frame: "DataFrame",
    method: AnyMethod = "auto",
    top_n: int = 10,
    language: str | None = None,
    *,
    text_column: str = "text",
    output_column: str = "keyphrases",
    **options: Any,
) -> "DataFrame":
    """The frame with a column of each text's best phrases, as structs of phrase, score and spans.

    `method` is a name, a function from a text to phrases, or an Extractor, such as one from `fit`
    or `keysift.load`. `language` defaults to the Extractor's own, or English. `options` are the
    method's. A null text gives an empty list.
    """
    import pandas

    texts = texts_of(frame, text_column)
    if output_column.lower() in map(str.lower, frame.columns):
        raise OptionError(
            f"The frame already has a column {output_column!r}. Give the new one another name, "
            'such as output_column="predictions".'
        )
    top_n = whole_number("top_n", top_n, 0)
    # Spark's own pickler takes lambdas too.
    packed = import_module("pyspark.cloudpickle").dumps(own_extractor(method, language, options))

    def keyphrases(batches: Iterator[pandas.Series]) -> Iterator[pandas.Series]:
        extractor = _once_per_worker(packed)
        for batch in batches:
            found = extractor.extract_many(batch, top_n)
            yield pandas.Series([[each.to_dict() for each in row] for row in found], dtype=object)

    # Only the texts cross to Python, so no other column is converted or can be changed.
    udf = import_module("pyspark.sql.functions").pandas_udf(keyphrases, _KEYPHRASES)
    # Otherwise Spark copies the call into any later filter on the phrases, and extracts twice.
    return frame.withColumn(output_column, udf.asNondeterministic()(texts))


@lru_cache(maxsize=4)
def _once_per_worker(packed: bytes) -> Extractor:
    """Spark unpacks a function anew for each task, but keeps the process and so this cache."""
    extractor: Extractor = pickle.loads(packed)
    return extractor


def fit(
    frame: "DataFrame",
    method: AnyMethod = "tfidf",
    language: str | None = None,
    *,
    text_column: str = "text",
    **options: Any,
) -> Extractor:
    """A new Extractor, fitted on the frame's texts as `Extractor.fit` would fit it.

    Give it to `extract`, or keep its document frequencies with `save_statistics`.
    """
    texts = texts_of(frame, text_column)
    extractor = own_extractor(method, language, options)
    if extractor.uses_statistics:
        frame, language = frame.select(texts).where("text != ''"), extractor.language
        if language == AUTO:
            language = summary_of_first(frame, _SAMPLED_TEXTS, _commonest_language)
        extractor._use_statistics(summary_of_all(frame, partial(_count, language), _add))
    return extractor


def _strings(batches: Batches) -> Iterator[str]:
    for batch in batches:
        yield from batch["text"].to_pylist()


def _commonest_language(batches: Batches) -> str:
    return resolve_language(AUTO, list(_strings(batches)))


def _count(language: str, batches: Batches) -> Statistics:
    groups = ([text.string for text in texts] for texts in in_batches(_strings(batches)))
    return Statistics.total(language, (Statistics.of(Batch(group, language)) for group in groups))


def _add(one: Statistics, other: Statistics) -> Statistics:
    return Statistics.total(one.language, [one, other])
