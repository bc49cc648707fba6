"""Someone else's function from a text to phrases, dressed as a method."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from keysift.analysis.batch import Batch
from keysift.candidates.phrases import Spans
from keysift.errors import InputError
from keysift.methods.base import Method
from keysift.methods.redundancy import Kept
from keysift.types import Keyphrase


@dataclass(frozen=True, kw_only=True)
class OutsideMethod(Method):
    """Order as given decides, since a score may point either way; ours is 1 / rank."""

    function: Callable[[str], Any] = field(repr=False)
    name: str
    candidates: str = "ngrams"  # Not an option: the function has its own.

    @property
    def is_unfiltered(self) -> bool:
        """Whether no control is set, so that the function's answer can be taken as it is."""
        return self == OutsideMethod(function=self.function, name=self.name)

    def phrases(self, text: str) -> list[str]:
        """The function's answer, as it gave it."""
        answer = self.function(text) if text.strip() else None
        if answer is None:
            return []
        if isinstance(answer, str | bytes) or not isinstance(answer, Iterable):
            raise self._refusal(answer)
        return [self._phrase_of(item) for item in answer]

    def _phrase_of(self, item: Any) -> str:
        if isinstance(item, Mapping):
            item = item.get("phrase", item)
        elif isinstance(item, tuple | list | Keyphrase):
            item = next((part for part in item if isinstance(part, str)), item)
        phrase = getattr(item, "text", item)  # A spaCy span has one.
        if not isinstance(phrase, str):
            raise self._refusal(item)
        return phrase

    def _refusal(self, value: Any) -> InputError:
        return InputError(
            f"The extractor {self.name!r} gave {value!r:.80}. It must return a list of phrases "
            "or of (phrase, score) pairs, best first."
        )

    def keyphrases(self, batch: Batch, top_n: int) -> list[list[Keyphrase]]:
        return [self._keyphrases_of(batch, document, top_n) for document in range(batch.size)]

    def _keyphrases_of(self, batch: Batch, document: int, top_n: int) -> list[Keyphrase]:
        phrases = self.phrases(batch.texts[document])
        answer = Batch(phrases, batch.language, extra_stop_words=batch.extra_stop_words)
        whole = Spans(answer.document_bounds[:-1], answer.lengths)
        allowed = self.controls(batch.language).allowed(answer, whole[whole.length > 0])
        keys = answer.phrase_keys(allowed.start, allowed.length)

        own_tokens = np.arange(*batch.document_bounds[document : document + 2])
        kept, seen = Kept(self.redundancy, answer), set()
        results: list[Keyphrase] = []
        for start, length, key in zip(allowed.start, allowed.length, keys, strict=True):
            if len(results) == top_n:
                break
            if key not in seen and kept.admit(start, start + length):
                seen.add(key)
                starts = own_tokens[: max(0, len(own_tokens) - length + 1)]
                lengths = np.full(len(starts), length)
                found = batch.phrase_keys(starts, lengths) == key
                spans = batch.character_spans(starts[found], lengths[found]).tolist()
                phrase = " ".join(phrases[answer.document[start]].split())
                results.append(Keyphrase(phrase, 1 / (len(results) + 1), tuple(map(tuple, spans))))
        return results
