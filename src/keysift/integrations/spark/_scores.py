"""A DataFrame's scores: what `keysift.integrations.spark.evaluate` returns."""

from typing import NoReturn

from keysift.errors import OptionError
from keysift.evaluation.scores import Scores


class FrameScores(Scores):
    """Like what `keysift.evaluate` returns, without the scores of single documents."""

    def __init__(
        self, name: str, scores: dict[str, float], documents: int, missing: int, signature: str
    ) -> None:
        super().__init__(name, scores, documents, missing)
        self._signature = signature

    @property
    def signature(self) -> str:
        return self._signature

    def _by_document(self) -> NoReturn:
        raise OptionError(
            "Spark keeps no scores by document. For those, give keysift.evaluate a sample."
        )
