"""The figures and documents that the report's script draws."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from keysift.evaluation.causes import CAUSES, Diagnosis
from keysift.evaluation.comparison import label
from keysift.evaluation.gold import Gold
from keysift.evaluation.measures import Measure
from keysift.evaluation.standings import DatasetResult
from keysift.types import SystemRun

TOP_N = 10
_DEEPEST_K = 30
_CAUSE_NUMBERS = {cause: number for number, cause in enumerate(CAUSES)}


def report_data(result: DatasetResult, gold: Gold, runs: Sequence[SystemRun]) -> dict[str, Any]:
    by_name = {run.name: run for run in runs}
    diagnoses = [Diagnosis(gold, by_name[system.name], TOP_N) for system in result.systems]
    counts: list[Counter[str]] = [Counter() for _ in diagnoses]
    documents = [_document(gold, at, diagnoses, counts) for at in range(len(gold))]
    ks = range(1, min(_DEEPEST_K, gold.conventions.depth or _DEEPEST_K) + 1)
    systems = [
        {
            "name": label(system),
            "scores": dict(system.scores),
            "intervals": system.intervals,
            "speed": system.words_per_second,
            "precision": [Measure("P", k).statistics(diagnosis.hits).score for k in ks],
            "recall": [Measure("R", k).statistics(diagnosis.hits).score for k in ks],
            "causes": [count[cause] for cause in CAUSES],
            "bestRecall": diagnosis.best_recall,
            "byDocument": system.scores._statistics[result.measure].per_document.round(3).tolist(),
        }
        for system, diagnosis, count in zip(result.systems, diagnoses, counts, strict=True)
    ]
    return {
        "measure": result.measure,
        "causes": list(CAUSES.items()),
        "systems": systems,
        "documents": documents,
    }


def _document(
    gold: Gold, at: int, diagnoses: Sequence[Diagnosis], counts: Sequence[Counter[str]]
) -> dict[str, Any]:
    """One document for the browser. Its outcomes are added to each system's `counts`.

    Systems share many phrases, so each is stored once with its spans, and named by its number.
    """
    document = gold.documents[at]
    text = gold.text_index(document)

    def entry(phrase: str, occurrences: list[range]) -> list[str | int]:
        return [phrase, *(offset for found in occurrences for offset in text.span(found))]

    numbers: dict[str, int] = {}
    tops, fates = [], []
    for diagnosis, count in zip(diagnoses, counts, strict=True):
        top = diagnosis.top(at)
        outcomes = diagnosis.outcomes(at, text)
        count.update(outcome.cause for outcome in outcomes)
        tops.append([numbers.setdefault(phrase, len(numbers)) for phrase in top])
        fates.append([(_CAUSE_NUMBERS[outcome.cause], outcome.rank or 0) for outcome in outcomes])
    items = [gold.items[item] for item in gold.relevant_items(at)]
    return {
        "id": document.id,
        "text": document.text or "",
        "gold": [entry(item.phrase, text.gold_occurrences(item)) for item in items],
        "phrases": [entry(phrase, text.occurrences(phrase)) for phrase in numbers],
        "tops": tops,
        "outcomes": fates,
    }
