"""What every method shares: its controls, and the way from a batch to scored candidates."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from keysift.analysis.batch import Batch
from keysift.analysis.tokeniser import WORD
from keysift.arrays import Floats, Ints
from keysift.candidates.controls import Controls, PhraseSet
from keysift.candidates.phrases import Candidates, Spans
from keysift.candidates.rules import RULES
from keysift.errors import OptionError
from keysift.methods.options import option
from keysift.methods.redundancy import Redundancy
from keysift.methods.selection import Ranking, select
from keysift.types import Keyphrase


def candidate_rule(default: str) -> str:
    """The `candidates` option, with a method's own default."""
    rule: str = option(default, "which spans may be phrases", choices=tuple(RULES))
    return rule


@dataclass(frozen=True)
class Method:
    """Frozen options, and a score for each candidate. A subclass's docstring is its summary."""

    candidates: str = candidate_rule("nouns")
    min_words: int = option(1, "shortest phrase", low=1, high=50)
    max_words: int | None = option(
        None, "longest phrase; unset, it is 3 or 5 by method", kind=int, low=1, high=50
    )
    diversity: float = option(0.0, "how readily overlapping phrases are dropped", low=0, high=1)
    stop_words: tuple[str, ...] = option((), "words that no phrase may hold")
    stop_phrases: tuple[str, ...] = option((), "phrases to leave out")
    vocabulary: tuple[str, ...] | None = option(None, "the only phrases allowed", kind=tuple)

    usual_max_words: ClassVar[int | None] = None  # in place of the candidate rule's

    def __post_init__(self) -> None:
        if self.max_words is not None and self.max_words < self.min_words:
            raise OptionError(
                f"min_words ({self.min_words}) is above max_words ({self.max_words}), which "
                "allows no phrase. Lower the one or raise the other."
            )

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        raise NotImplementedError

    def keyphrases(self, batch: Batch, top_n: int) -> Iterable[list[Keyphrase]]:
        return select(batch, self.rank(batch), self.redundancy, top_n)

    def rank(self, batch: Batch) -> Ranking:
        candidates = self.propose(batch)
        return Ranking(candidates, self.score(batch, candidates))

    def propose(self, batch: Batch) -> Candidates:
        controls = self.controls(batch.language)
        spans = controls.vocabulary.find(batch) if controls.vocabulary else self.spans(batch)
        return controls.candidates(batch, spans, self.longest)

    def spans(self, batch: Batch) -> Spans:
        return RULES[self.candidates].find(batch, self.longest)

    def controls(self, language: str) -> Controls:
        return Controls(
            self.min_words,
            self.max_words,
            _phrase_set(self.stop_phrases, language) if self.stop_phrases else None,
            None if self.vocabulary is None else _phrase_set(self.vocabulary, language),
        )

    def stop_stems(self, language: str) -> frozenset[str]:
        return _stems(self.stop_words, language) if self.stop_words else frozenset()

    @property
    def longest(self) -> int:
        """The most words that a candidate may have."""
        usual = self.usual_max_words or RULES[self.candidates].max_words
        return self.max_words or max(usual, self.min_words)

    @property
    def needs_tags(self) -> bool:
        return RULES[self.candidates].needs_tags and self.vocabulary is None

    @property
    def training_sketches(self) -> Ints | None:
        """Sketches of the labelled documents that the method has learned from."""
        return None

    @property
    def redundancy(self) -> Redundancy:
        return Redundancy(self.diversity)


_phrase_set = lru_cache(maxsize=8)(PhraseSet.of)


@lru_cache(maxsize=8)
def _stems(words: tuple[str, ...], language: str) -> frozenset[str]:
    batch = Batch(words, language)
    has_several = np.bincount(batch.document, batch.kind == WORD) > 1
    if has_several.any():
        several = words[has_several.argmax()]
        raise OptionError(
            f"The stop word {several!r} is several words. List it among the stop phrases."
        )
    is_word = batch.content | (batch.lengths == 1)[batch.document]
    return frozenset(batch.words.stems[form] for form in batch.form[is_word].tolist())
