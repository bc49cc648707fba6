"""Scores by measure, as a mapping that also prints and exports."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping

from keysift.display import counted
from keysift.errors import OptionError
from keysift.evaluation.measures import parse_measure
from keysift.evaluation.result import Record, Result
from keysift.evaluation.tables import Table


class Scores(Result, Mapping[str, float]):
    """A mapping from measure name to score. Any case or alias of a name finds it.

    `documents` counts those that were scored, and `missing` those of them that the run lacks.
    """

    def __init__(self, name: str, scores: dict[str, float], documents: int, missing: int) -> None:
        self._name = name
        self._scores = scores
        self.documents = documents
        self.missing = missing

    @property
    @abstractmethod
    def signature(self) -> str:
        """The data, conventions and version. Scores are comparable when this is equal."""

    @abstractmethod
    def _by_document(self) -> dict[str, dict[str, float]]:
        """Document id -> measure name -> score."""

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
        detail = self._by_document() if per_document else {}
        by_id = {id_: dict(scores) for id_, scores in detail.items()}
        return {
            "signature": self.signature,
            "documents": self.documents,
            "missing": self.missing,
            "scores": dict(self),
            **({"per_document": by_id} if per_document else {}),
        }

    def _records(self, per_document: bool) -> list[Record]:
        if per_document:
            return [{"id": id_, **scores} for id_, scores in self._by_document().items()]
        counts = {"documents": self.documents, "missing": self.missing}
        return [{**self, **counts, "signature": self.signature}]

    def _tables(self, per_document: bool) -> list[Table]:
        title = f"{self._name}: {counted(self.documents, 'document')}"
        rows = [[name, f"{score:.4f}"] for name, score in self.items()]
        summary = Table(title, ["measure", "score"], rows, numeric=[1], signature=self.signature)
        if not per_document:
            return [summary]
        rows = [
            [id_, *(f"{score:.4f}" for score in scores.values())]
            for id_, scores in self._by_document().items()
        ]
        return [Table("By document", ["id", *self], rows, range(1, len(self) + 1)), summary]
