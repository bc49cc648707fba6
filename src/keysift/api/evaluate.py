"""Scoring one run against gold."""

from collections.abc import Iterable
from typing import Any

from keysift.api.labelled import load_labelled
from keysift.evaluation.conventions import Conventions
from keysift.evaluation.gold import Gold
from keysift.evaluation.measures import parse_measures
from keysift.evaluation.run_ids import with_gold_ids
from keysift.evaluation.run_scores import Evaluation
from keysift.io.bulk import collector_paused
from keysift.io.runs import load_run


def evaluate(
    gold: Any,
    run: Any,
    measures: str | Iterable[str] | None = None,
    *,
    language: str | None = None,
    stemmed_gold: bool | None = None,
    matching: str = "stemmed",
    min_overlap: float | None = None,
    gold_subset: str = "all",
    precision_over: str = "k",
    average: str = "macro",
    min_grade: float | None = None,
    penalty_grade: float = 0.0,
    depth: int | None = None,
) -> Evaluation:
    """Score ranked keyphrases against gold ones, and return a mapping from measure to score.

    >>> evaluate({"a": ["oil spill"]}, {"a": ["tanker", "Oil spills"]}, ["MRR"])["MRR"]
    0.5

    Args:
        gold: Anything that `load_dataset` takes. With splits, the test split is scored.
        run: A file, a frame, or a mapping from id to phrases, best first.
        measures: Names such as "MAP", "nDCG@10" and "F1@O".
        language: Chooses the stemmer. The default is the dataset's, or English.
        stemmed_gold: Whether the gold is stemmed already. The default is to detect it.
        matching: "stemmed", "exact", "no-punctuation" or "overlap".
        min_overlap: For "overlap", the share of two phrases' words that both must have (0.5).
        gold_subset: "all", or only the gold that is "present" in the text or "absent" from it.
        precision_over: Divide hits by "k", or by the length of the "list" where it is shorter.
        average: "macro", "micro" or "f1-of-means", for precision, recall and F1.
        min_grade: The lowest grade that counts as correct, for every measure but nDCG.
        penalty_grade: What a wrong prediction is worth in nDCG, such as -0.5.
        depth: Score only this many phrases a document.
    """
    parsed = parse_measures(measures)
    conventions = Conventions(
        matching, min_overlap, gold_subset, precision_over, average, min_grade, penalty_grade, depth
    )
    with collector_paused():
        dataset = load_labelled(gold, language, stemmed_gold)
        predictions = load_run(run)
        prepared = Gold(dataset, conventions)
        return Evaluation(prepared, with_gold_ids(prepared, predictions, "the run"), parsed)
