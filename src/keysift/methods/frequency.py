"""The three baselines: count, count weighted by rarity, and order of appearance."""

from dataclasses import dataclass

import numpy as np

from keysift.analysis.batch import Batch
from keysift.arrays import Floats
from keysift.candidates.phrases import Candidates
from keysift.methods.base import Method, candidate_rule
from keysift.methods.statistics import CorpusMethod


@dataclass(frozen=True)
class TermFrequency(Method):
    """The most frequent phrases."""

    candidates: str = candidate_rule("ngrams")

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        return candidates.count.astype(np.float64)


@dataclass(frozen=True)
class TfIdf(CorpusMethod):
    """Phrases frequent here and rare in other documents."""

    candidates: str = candidate_rule("ngrams")

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        frequencies, documents = self.document_frequencies(batch, candidates)
        return np.log2((documents + 1) / (frequencies + 1)) * candidates.count


@dataclass(frozen=True)
class FirstPhrases(Method):
    """The first phrases of the text: the baseline to beat."""

    candidates: str = candidate_rule("runs")

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        return 1 / (1 + candidates.position)
