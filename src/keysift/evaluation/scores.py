"""One run's scores: what `keysift.evaluate` returns."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from keysift.errors import OptionError
from keysift.evaluation.gold import Gold
from keysift.evaluation.hits import match
from keysift.evaluation.measures import Measure, parse_measure
from keysift.evaluation.result import Record, Result
from keysift.evaluation.signature import signature
from keysift.evaluation.tables import Table
from keysift.evaluation.trec import write_trec
from keysift.evaluation.wording import counted
from keysift.types import Run


class Evaluation(Result, Mapping[str, float]):
    """A mapping from measure name to score. Any case or alias of a name finds it.

    `documents` counts those that were scored, and `missing` those of them that the run lacks.
    """

    def __init__(self, gold: Gold, run: Run, measures: Sequence[Measure]) -> None:
        self._gold = gold
        self._run = run
        self._hits = match(gold, run, gold.conventions.depth)
        self._statistics = {str(measure): measure.statistics(self._hits) for measure in measures}
        self.documents = len(gold)
        self.missing = sum(document.id not in run for document in gold.documents)

    def __getitem__(self, name: str) -> float:
        try:
            return self._statistics[str(parse_measure(name))].score
        except (OptionError, KeyError):
            raise KeyError(f"{name} is not among the measures scored: {', '.join(self)}") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._statistics)

    def __len__(self) -> int:
        return len(self._statistics)

    @cached_property
    def signature(self) -> str:
        """The data, conventions and version. Scores are comparable when this is equal."""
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

    def to_dict(self, *, per_document: bool = False) -> Record:
        return {
            "signature": self.signature,
            "documents": self.documents,
            "missing": self.missing,
            "scores": dict(self),
            **({"per_document": self.per_document} if per_document else {}),
        }

    def _records(self, per_document: bool) -> list[Record]:
        if per_document:
            return [{"id": id_, **scores} for id_, scores in self.per_document.items()]
        counts = {"documents": self.documents, "missing": self.missing}
        return [{**self, **counts, "signature": self.signature}]

    def _tables(self, per_document: bool) -> list[Table]:
        title = f"{self._gold.dataset.name}: {counted(self.documents, 'document')}"
        rows = [[name, f"{score:.4f}"] for name, score in self.items()]
        summary = Table(title, ["measure", "score"], rows, numeric=[1], signature=self.signature)
        if not per_document:
            return [summary]
        rows = [
            [id_, *(f"{score:.4f}" for score in scores.values())]
            for id_, scores in self.per_document.items()
        ]
        return [Table("By document", ["id", *self], rows, range(1, len(self) + 1)), summary]
