"""One run's scores: what `keysift.evaluate` returns."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from keysift.evaluation.gold import Gold
from keysift.evaluation.hits import match
from keysift.evaluation.measures import Measure
from keysift.evaluation.scores import Scores
from keysift.evaluation.signature import signature
from keysift.evaluation.trec import write_trec
from keysift.types import Run


class Evaluation(Scores):
    """A mapping from measure name to score, which keeps each document's scores too."""

    def __init__(self, gold: Gold, run: Run, measures: Sequence[Measure]) -> None:
        self._gold = gold
        self._run = run
        self._hits = match(gold, run, gold.conventions.depth)
        self._statistics = {str(measure): measure.statistics(self._hits) for measure in measures}
        scores = {name: statistics.score for name, statistics in self._statistics.items()}
        missing = sum(document.id not in run for document in gold.documents)
        super().__init__(gold.dataset.name, scores, len(gold), missing)

    @cached_property
    def signature(self) -> str:
        return signature(self._gold)

    @cached_property
    def per_document(self) -> dict[str, dict[str, float]]:
        """Document id -> measure name -> score."""
        columns = (statistics.per_document.tolist() for statistics in self._statistics.values())
        return {
            document.id: dict(zip(self, scores, strict=True))
            for document, *scores in zip(self._gold.documents, *columns, strict=True)
        }

    def to_trec(self, folder: str | os.PathLike[str]) -> tuple[Path, Path]:
        """Write `qrels.txt` and `run.txt` for trec_eval or ranx, and return their paths."""
        return write_trec(self._hits, self._run, Path(folder))

    def _by_document(self) -> dict[str, dict[str, float]]:
        return self.per_document
