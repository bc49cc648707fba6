"""Scoring a column of predictions against a column of gold."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from keysift.analysis.detection import resolve_language
from keysift.api.labelled import load_labelled
from keysift.arrays import Floats, hash_strings
from keysift.display import counted
from keysift.errors import InputError, KeysiftWarning, OptionError, notice
from keysift.evaluation.conventions import Conventions
from keysift.evaluation.gold import Gold
from keysift.evaluation.hits import match
from keysift.evaluation.measures import Measure, parse_measures
from keysift.evaluation.signature import signature
from keysift.integrations._arguments import scoring_conventions
from keysift.integrations.spark._frames import (
    Batches,
    column_of,
    summary_of_all,
    summary_of_first,
    texts_of,
)
from keysift.integrations.spark._scores import FrameScores
from keysift.io.cells import CellSplitter
from keysift.io.phrases import gold_phrases
from keysift.io.runs import load_run
from keysift.io.values import is_blank
from keysift.languages import language_or_auto
from keysift.types import Dataset, Document, GoldPhrase

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

_SAMPLED_ROWS = 300
_GIVE_ARRAYS = "Give an array of phrases; pyspark.sql.functions.split makes one from a string."


def evaluate(
    frame: "DataFrame",
    gold_column: str,
    run_column: str,
    measures: str | Iterable[str] | None = None,
    *,
    text_column: str | None = None,
    language: str | None = None,
    stemmed_gold: bool | None = None,
    **conventions: Any,
) -> FrameScores:
    """Score each row's ranked phrases against its gold, and return a mapping from measure to score.

    Both columns hold arrays, of what a list of keyphrases may hold in a dataset or a run.
    `text_column` defaults to "text" if there is one. The options are those of `keysift.evaluate`.
    """
    parsed, rules = parse_measures(measures), scoring_conventions(conventions)
    language = language and language_or_auto(language)
    columns = [
        column_of(frame, gold_column, ("array", "map"), _GIVE_ARRAYS).alias("gold"),
        column_of(frame, run_column, ("array",), _GIVE_ARRAYS).alias("run"),
    ]
    if text_column or "text" in frame.columns:
        columns.append(texts_of(frame, text_column or "text"))
    elif rules.gold_subset != "all":
        raise OptionError(
            f"Telling which gold is {rules.gold_subset} needs texts. Set text_column."
        )
    rows, name = frame.select(columns), f"column {gold_column!r}"

    # What is detected from the gold is settled once, so that every partition is scored alike.
    labelled = rows.drop("run").where("size(gold) > 0").dropna()
    detect = partial(_detect, name, language, stemmed_gold, rules.matching)
    language, stemmed, notices = summary_of_first(labelled, _SAMPLED_ROWS, detect)
    for message in notices:
        notice(message)

    scorer = _Scorer(name, language, stemmed, rules, parsed)
    totals = summary_of_all(rows, scorer.totals, _Totals.plus)
    _check(totals, name, rules)
    return scorer.scores(totals)


def _documents(name: str, rows: list[dict[str, Any]]) -> Iterator[Document]:
    """The rows that are not left out for an empty text. An id is a place in `rows`."""
    splitter = CellSplitter(())
    for number, row in enumerate(rows):
        if "text" not in row or not is_blank(row["text"]):
            phrases = gold_phrases(row["gold"], name, splitter)
            yield Document(str(number), row.get("text"), tuple(phrases))


def _detect(
    name: str, language: str | None, stemmed: bool | None, matching: str, batches: Batches
) -> tuple[str, bool, list[str]]:
    """The language, whether the gold is stemmed, and notices about them for the driver to give."""
    rows = [row for batch in batches for row in batch.to_pylist()]
    documents = tuple(
        document
        for document in _documents(name, rows)
        if any(each.grade > 0 and not is_blank(each.phrase) for each in document.keyphrases)
    )
    if not documents:
        return resolve_language(language, ()), bool(stemmed), []
    with warnings.catch_warnings(record=True, action="always", category=KeysiftWarning) as given:
        dataset = load_labelled(Dataset(name, documents), language, stemmed)
        gold = Gold(dataset, Conventions(matching))
    notices = [str(each.message) for each in given if each.category is KeysiftWarning]
    return gold.normaliser.language, gold.stemmed, notices


@dataclass(frozen=True)
class _Totals:
    """Sums over rows, which add up to the same however the rows are partitioned."""

    rows: int
    documents: int  # those that were scored
    missing: int  # those of them whose predictions are null
    relevant: int  # gold phrases that count as correct
    fingerprint: int
    sums: list[Floats]  # for each measure, of its statistics

    def plus(self, other: "_Totals") -> "_Totals":
        return _Totals(
            self.rows + other.rows,
            self.documents + other.documents,
            self.missing + other.missing,
            self.relevant + other.relevant,
            (self.fingerprint + other.fingerprint) % 2**32,
            list(map(np.add, self.sums, other.sums)),
        )


@dataclass(frozen=True)
class _Scorer:
    name: str
    language: str
    stemmed: bool
    conventions: Conventions
    measures: Sequence[Measure]

    def totals(self, batches: Batches) -> _Totals:
        parts = (self._totals_of(batch.to_pylist()) for batch in batches)
        return reduce(_Totals.plus, parts, self._totals_of([]))

    def scores(self, totals: _Totals) -> FrameScores:
        gold = self._padded_gold([])
        hits = match(gold, {}, self.conventions.depth)
        scores = {
            str(measure): float(measure.statistics(hits).combine(sums / totals.documents))
            for measure, sums in zip(self.measures, totals.sums, strict=True)
        }
        fields = dict(field.split(":", 1) for field in signature(gold).split("|"))
        fields |= {"data": f"spark#{totals.fingerprint:08x}", "documents": str(totals.documents)}
        line = "|".join(map(":".join, fields.items()))
        return FrameScores(self.name, scores, totals.documents, totals.missing, line)

    def _totals_of(self, rows: list[dict[str, Any]]) -> _Totals:
        gold = self._padded_gold(rows)
        scored = gold.documents[1:]
        lists = {document.id: rows[int(document.id)]["run"] for document in scored}
        run = load_run([{"id": id_, "keyphrases": phrases} for id_, phrases in lists.items()])
        hits = match(gold, run, self.conventions.depth)
        return _Totals(
            rows=len(rows),
            documents=len(scored),
            missing=sum(phrases is None for phrases in lists.values()),
            relevant=int(gold.relevant_counts[1:].sum()),
            fingerprint=int(hash_strings([repr(each.keyphrases) for each in scored]).sum()),
            sums=[measure.statistics(hits).columns[1:].sum(axis=0) for measure in self.measures],
        )

    def _padded_gold(self, rows: list[dict[str, Any]]) -> Gold:
        """The rows' gold, after a first document that counts under any conventions.

        Gold refuses a dataset with nothing to score, but one batch of a frame may well be so.
        """
        grade = self.conventions.min_grade or 1.0
        padding = Document("padding", "x", (GoldPhrase(("x",), grade), GoldPhrase(("y",), grade)))
        documents = (padding, *_documents(self.name, rows))
        with warnings.catch_warnings(action="ignore", category=KeysiftWarning):
            return Gold(Dataset("spark", documents, self.language, self.stemmed), self.conventions)


def _check(totals: _Totals, name: str, conventions: Conventions) -> None:
    """Say of the whole frame what `keysift.evaluate` says of a dataset."""
    subset = "" if conventions.gold_subset == "all" else f"{conventions.gold_subset} "
    if not totals.documents:
        raise InputError(
            f"{name}: nothing to score, since no row has {subset}gold keyphrases, or none that "
            "does has any text. Check gold_column and text_column."
        )
    if not totals.relevant:
        raise InputError(
            f"{name}: no gold phrase has a grade of {conventions.min_grade:g} or more. "
            "Lower min_grade."
        )
    if left_out := totals.rows - totals.documents:
        notice(f"{name}: left out {counted(left_out, 'row')} with no text or no {subset}gold.")
    if totals.missing:
        notice(f"{name}: {counted(totals.missing, 'row')} with null predictions scored as 0.")
