"""YAKE: five statistics of each word within its own document."""

from dataclasses import dataclass

import numpy as np

from keysift.analysis.batch import Batch
from keysift.analysis.tokeniser import CLITIC, NUMBER
from keysift.analysis.words import CAPITAL, UPPER
from keysift.arrays import Bools, Floats, Ints, bounds, group_max, group_sum, run_starts
from keysift.candidates.phrases import Candidates, Spans
from keysift.methods.base import Method, candidate_rule
from keysift.methods.options import option
from keysift.methods.redundancy import Redundancy


class YakeWords:
    """Each token's YAKE weight, where lower is better, and how firmly stop words are tied in."""

    def __init__(self, batch: Batch, window: int = 1) -> None:
        self._batch = batch
        tokens = (batch.kind <= CLITIC).nonzero()[0]  # words and numbers
        term, first_tokens = batch.terms(tokens)
        size = self._size = len(first_tokens)
        document = batch.document[first_tokens]  # (terms,)
        count = np.bincount(term, minlength=size)
        self._term = np.full(len(batch.form), size)  # Marks share a spare last term.
        self._term[tokens] = term
        self._count = np.append(count, 1)
        self._neighbours = self._pairs(1)

        case = batch.case[tokens]
        capitals = np.maximum(
            group_sum(term, case == UPPER, size), group_sum(term, case == CAPITAL, size)
        )
        casing = capitals / (1 + np.log(count))

        is_content = ~batch.stop[first_tokens]
        content_terms = np.maximum(group_sum(document, is_content, batch.size), 1)
        mean = group_sum(document, count * is_content, batch.size) / content_terms
        squares = group_sum(document, (count - mean[document]) ** 2 * is_content, batch.size)
        frequency = count / np.maximum(mean + np.sqrt(squares / content_terms), 1)[document]

        median_sentence, spread = self._sentences(tokens, term, document)
        position = np.log(np.log(3 + median_sentence))
        highest_count = group_max(document, count, batch.size)[document]
        relatedness = 1 + self._variety(window) * count / highest_count
        weights = relatedness * position / (casing + (frequency + spread) / relatedness)
        self.weight: Floats = np.append(weights, 1)[self._term]  # (tokens,)

    def _sentences(self, tokens: Ints, term: Ints, document: Ints) -> tuple[Floats, Floats]:
        """(terms,) the median of the sentences that hold each, and their share of all."""
        batch = self._batch
        sentence_counts = group_sum(batch.document, batch.opens_sentence, batch.size)
        first_sentence = bounds(sentence_counts.astype(np.intp))[batch.document[tokens]]
        stride = int(sentence_counts.max(initial=1))
        pairs = np.sort(term * stride + batch.sentence[tokens] - first_sentence)
        holder, sentence = np.divmod(pairs[run_starts(pairs)], stride)
        held_in = np.bincount(holder, minlength=self._size)
        start = bounds(held_in)[:-1]
        median = (sentence[start + (held_in - 1) // 2] + sentence[start + held_in // 2]) / 2
        return median, held_in / sentence_counts[document]

    def _pairs(self, window: int) -> Ints:
        """Sorted codes of the pairs of terms that occur this near each other, left one first."""
        batch, size = self._batch, self._size
        in_chunk = batch.kind <= CLITIC
        chunk = (batch.opens_sentence | ~in_chunk).cumsum()
        is_word = in_chunk & (batch.kind != NUMBER)
        pair_lists = []
        for step in range(1, window + 1):
            near = is_word[:-step] & is_word[step:] & (chunk[:-step] == chunk[step:])
            pair_lists.append(self._term[:-step][near] * (size + 1) + self._term[step:][near])
        return np.sort(np.concatenate(pair_lists))

    def _variety(self, window: int) -> Floats:
        """(terms,) distinct neighbours over all neighbours: the left share plus the right."""
        size = self._size
        pairs = self._neighbours if window == 1 else self._pairs(window)
        is_new = run_starts(pairs)
        variety = np.zeros(size)
        for side in np.divmod(pairs, size + 1):
            variety += group_sum(side, is_new, size) / np.maximum(np.bincount(side, None, size), 1)
        return variety

    def bond(self, tokens: Ints) -> Floats:
        """How often these tokens' terms follow the one before and lead the one after, 0 to 1."""
        before, own, after = (self._term[tokens + offset] for offset in (-1, 0, 1))

        def times_adjacent(left: Ints, right: Ints) -> Ints:
            pairs = left * (self._size + 1) + right
            return self._neighbours.searchsorted(pairs + 1) - self._neighbours.searchsorted(pairs)

        following = times_adjacent(before, own) / self._count[before]
        bond: Floats = following * times_adjacent(own, after) / self._count[after]
        return bond

    def phrase_scores(self, candidates: Candidates) -> Floats:
        """The reciprocal of the paper's score, so that higher is better."""
        spans = candidates.first
        # A vocabulary's phrase may start or end with a stop word, which then counts as any word.
        is_inner: Bools = np.zeros(len(self.weight), bool)
        is_inner[Spans(spans.start + 1, np.maximum(spans.length - 2, 0)).tokens] = True
        stop_words = (is_inner & self._batch.stop).nonzero()[0]
        looseness = 1 - self.bond(stop_words)
        factors, addends = self.weight.copy(), self.weight.copy()
        factors[stop_words], addends[stop_words] = 1 + looseness, -looseness
        # Two loose stop words in a row can take the sum below zero.
        total = np.maximum(1 + spans.reduce(np.add, addends), 1e-3)
        scores: Floats = candidates.count * total / spans.reduce(np.multiply, factors)
        return np.clip(scores, 1e-30, 1e30)


@dataclass(frozen=True)
class Yake(Method):
    """Phrases of early, capitalised, well-spread words (Campos et al. 2020)."""

    candidates: str = candidate_rule("ngrams")
    window: int = option(1, "neighbours counted on each side", low=1, high=100)
    similarity: float = option(
        0.9, "phrases spelt more alike than this are dropped; 1 keeps all", low=0, high=1
    )

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        return YakeWords(batch, self.window).phrase_scores(candidates)

    @property
    def redundancy(self) -> Redundancy:
        return Redundancy(self.diversity, self.similarity)
