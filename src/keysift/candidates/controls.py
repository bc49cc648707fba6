"""The user's say over candidates: lengths, stop words, stop phrases and a fixed vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from keysift.analysis.batch import Batch, is_acronym_too
from keysift.arrays import Bools, HashIndex, each
from keysift.candidates.phrases import Candidates, Spans
from keysift.candidates.rules import windows


@dataclass(frozen=True)
class PhraseSet:
    """Phrases to look for whatever their case or inflection."""

    index: HashIndex
    longest: int  # in tokens

    @classmethod
    def of(cls, phrases: Sequence[str], language: str) -> "PhraseSet":
        batch = Batch(phrases, language)
        keys = batch.phrase_keys(batch.document_bounds[:-1], batch.lengths)
        return cls(HashIndex(np.unique(keys[batch.lengths > 0])), int(batch.lengths.max(initial=0)))

    def marks(self, batch: Batch, spans: Spans) -> Bools:
        return self.index(batch.phrase_keys(spans.start, spans.length)) >= 0

    def find(self, batch: Batch) -> Spans:
        anything = np.ones(len(batch.form), bool)
        spans = windows(batch, anything, anything, anything, self.longest)
        # The entries US and IT are not meant to find "us" and "it".
        is_pronoun = batch.stop & each(is_acronym_too, batch.words.lower, bool)[batch.form]
        return spans[self.marks(batch, spans) & ~(is_pronoun[spans.start] & (spans.length == 1))]


def with_a_word(batch: Batch, spans: Spans) -> Spans:
    """The spans that hold more than stop words, numbers and single letters."""
    return spans[spans.count(batch.content & ~batch.letter) > 0]


@dataclass(frozen=True)
class Controls:
    min_words: int = 1
    max_words: int | None = None
    stop_phrases: PhraseSet | None = None
    vocabulary: PhraseSet | None = None

    def allowed(self, batch: Batch, spans: Spans) -> Spans:
        """The spans that pass every control."""
        keep = np.ones(len(spans.start), bool)
        if self.vocabulary is not None:
            keep = self.vocabulary.marks(batch, spans)
        if self.min_words > 1 or self.max_words is not None:
            words = spans.words(batch)
            keep &= (words >= self.min_words) & (words <= (self.max_words or np.inf))
        if batch.barred.any():
            keep &= spans.count(batch.barred) == 0
        if self.stop_phrases is not None:
            keep &= ~self.stop_phrases.marks(batch, spans)
        return spans[keep]

    def candidates(self, batch: Batch, spans: Spans, max_words: int) -> Candidates:
        """Merge the allowed spans. A document left with none falls back on its content words."""
        # Stop phrases take no part in that: leaving a phrase out must not let worse ones in.
        fitting = replace(self, stop_phrases=None)
        spans = fitting.allowed(batch, spans if self.vocabulary else with_a_word(batch, spans))
        is_bare = np.bincount(batch.document[spans.start], minlength=batch.size) == 0
        if self.stop_phrases is not None:
            spans = spans[~self.stop_phrases.marks(batch, spans)]
        if is_bare.any() and self.vocabulary is None:
            content = batch.content & is_bare[batch.document]
            longest = min(max_words, max(3, self.min_words))
            spare = windows(batch, content, content, content, longest)
            spans = Spans.merged(spans, self.allowed(batch, with_a_word(batch, spare)))
        return Candidates(batch, spans)
