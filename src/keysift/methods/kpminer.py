"""KP-Miner: TF-IDF over early, repeated phrases, with a boost for those of several words."""

from dataclasses import dataclass

import numpy as np

from keysift.analysis.batch import Batch
from keysift.arrays import Bools, Floats, group_sum, ranks_within
from keysift.candidates.phrases import Candidates, Spans
from keysift.methods.base import candidate_rule
from keysift.methods.options import option
from keysift.methods.statistics import CorpusMethod

# The minimum count is lowered until a document has this many candidates.
_ENOUGH = 10


@dataclass(frozen=True)
class KpMiner(CorpusMethod):
    """TF-IDF over early, repeated phrases (El-Beltagy and Rafea 2009)."""

    candidates: str = candidate_rule("ngrams")
    min_count: int = option(3, "fewest occurrences; lowered for short texts", low=1, high=1000)
    cutoff: int = option(400, "a phrase must first appear within this many words", low=1)
    alpha: float = option(2.3, "divides the boost of multiword phrases", low=0.001)
    sigma: float = option(3.0, "the highest boost", low=0, high=1e6)
    refine: int = option(
        10, "among this many best phrases, longer ones take their counts from shorter", low=0
    )

    usual_max_words = 5

    def spans(self, batch: Batch) -> Spans:
        spans = super().spans(batch)
        return spans[spans.count(batch.stop) == 0] if self.candidates == "ngrams" else spans

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        document, count = candidates.document, candidates.count
        eligible = self._eligible(batch, candidates)
        is_multiword = candidates.first.length > 1
        frequencies, documents = self.document_frequencies(batch, candidates)
        idf = np.log2((documents + 1) / np.where(is_multiword, 1, frequencies + 1))

        occurrences = group_sum(document, count * eligible, batch.size)
        multiword = group_sum(document, count * eligible * is_multiword, batch.size)
        boost = np.minimum(self.sigma, occurrences / (self.alpha * np.maximum(multiword, 1)))
        weight = idf * np.where(is_multiword, boost[document], 1)

        scores = np.where(eligible, count * weight, -np.inf)
        is_top = eligible & (ranks_within(document, scores) < self.refine)
        return np.where(is_top, self._standing_alone(batch, candidates, is_top) * weight, scores)

    def _eligible(self, batch: Batch, candidates: Candidates) -> Bools:
        if self.vocabulary is not None:
            return np.ones(len(candidates), bool)
        document = candidates.document
        opening = Spans(candidates.first.start - candidates.position, candidates.position)
        is_early = opening.count(batch.content | batch.stop) < self.cutoff
        # The count of each document's tenth most frequent early candidate.
        early_counts = candidates.count * is_early
        is_marginal = ranks_within(document, 1.0 * early_counts) == _ENOUGH - 1
        attainable = group_sum(document, early_counts * is_marginal, batch.size)
        eligible: Bools = early_counts >= np.clip(attainable, 1, self.min_count)[document]
        return eligible

    @staticmethod
    def _standing_alone(batch: Batch, candidates: Candidates, is_top: Bools) -> Floats:
        """(candidates,) how many occurrences lie inside no longer one of the top phrases."""
        shown = is_top[candidates.of_occurrence]
        spans = candidates.occurrences[shown]
        # Spans are in reading order, the shorter first.
        furthest_before = np.maximum.accumulate(np.append(0, spans.end))[:-1]
        longer_follows = np.append(spans.start[1:], -1) == spans.start
        is_inside = (furthest_before >= spans.end) | longer_follows
        return group_sum(candidates.of_occurrence[shown], ~is_inside, len(candidates))
