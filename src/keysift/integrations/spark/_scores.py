"""A DataFrame's scores: what `keysift.integrations.spark.evaluate` returns."""

from collections.abc import Iterator, Mapping
from typing import Any

from keysift.errors import OptionError
from keysift.evaluation.measures import parse_measure
from keysift.evaluation.result import Record, Result
from keysift.evaluation.tables import Table
from keysift.evaluation.wording import counted


class Scores(Result, Mapping[str, float]):
    """Like what `keysift.evaluate` returns, without the scores of single documents."""

    def __init__(
        self, scores: dict[str, float], documents: int, missing: int, signature: str
    ) -> None:
        self._scores = scores
        self.documents = documents
        self.missing = missing
        self.signature = signature

    def __getitem__(self, name: str) -> float:
        try:
            return self._scores[str(parse_measure(name))]
        except (OptionError, KeyError):
            raise KeyError(f"{name} is not among the measures scored: {', '.join(self)}") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def to_dict(self, *, per_document: bool = False) -> Record:
        return {**self._facts(per_document), "scores": dict(self)}

    def _records(self, per_document: bool) -> list[Record]:
        return [{**self, **self._facts(per_document)}]

    def _tables(self, per_document: bool) -> list[Table]:
        title = counted(self._facts(per_document)["documents"], "document")
        rows = [[name, f"{score:.4f}"] for name, score in self.items()]
        return [Table(title, ["measure", "score"], rows, numeric=[1], signature=self.signature)]

    def _facts(self, per_document: bool) -> dict[str, Any]:
        if per_document:
            raise OptionError(
                "Spark keeps no scores by document. For those, give keysift.evaluate a sample."
            )
        return {"documents": self.documents, "missing": self.missing, "signature": self.signature}
