"""RAKE: words that tend to sit in long phrases."""

from dataclasses import dataclass

import numpy as np

from keysift.analysis.batch import Batch
from keysift.arrays import Floats, group_sum
from keysift.candidates.phrases import Candidates, Spans
from keysift.methods.base import Method, candidate_rule
from keysift.methods.options import option


@dataclass(frozen=True)
class Rake(Method):
    """Long stretches between stop words (Rose et al. 2010)."""

    candidates: str = candidate_rule("chunks")
    adjoin: bool = option(True, "join two phrases that stop words link at least twice")

    def spans(self, batch: Batch) -> Spans:
        pieces = super().spans(batch)
        if not self.adjoin or self.candidates != "chunks":
            return pieces
        joined = Spans(pieces.start[:-1], pieces.end[1:] - pieces.start[:-1])
        gaps = Spans(pieces.end[:-1], pieces.start[1:] - pieces.end[:-1])
        is_linked = (gaps.count(batch.stop) == gaps.length) & (joined.words(batch) <= self.longest)
        is_linked &= batch.sentence[joined.start] == batch.sentence[joined.end - 1]
        pairs = Candidates(batch, joined[is_linked])
        return Spans.merged(pieces, pairs.occurrences[pairs.count[pairs.of_occurrence] > 1])

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        spans = candidates.occurrences
        if self.candidates == "chunks" and self.vocabulary is None:
            spans = spans[spans.count(batch.stop) == 0]  # Joined pairs would count words twice.
        tokens = (~batch.stop).nonzero()[0]
        term, first_tokens = batch.terms(tokens)
        times_held = np.bincount(spans.tokens, minlength=len(batch.form))  # (tokens,)
        held_lengths = group_sum(spans.tokens, spans.length.repeat(spans.length), len(batch.form))
        frequency = group_sum(term, times_held[tokens], len(first_tokens))  # (terms,)
        degree = group_sum(term, held_lengths[tokens], len(first_tokens))
        word_scores = np.zeros(len(batch.form))
        word_scores[tokens] = (degree / np.maximum(frequency, 1))[term]
        return candidates.first.reduce(np.add, word_scores)
