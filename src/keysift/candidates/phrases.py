"""Spans of tokens, and the candidate phrases that they merge into."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keysift.analysis.batch import Batch
from keysift.analysis.tokeniser import CLITIC
from keysift.arrays import Bools, Floats, Hashes, Ints, bounds, first_seen, ranges, salted

_NEUTRAL: dict[np.ufunc, float] = {
    np.add: 0,
    np.multiply: 1,
    np.minimum: np.inf,
    np.maximum: -np.inf,
}


@dataclass(frozen=True)
class Spans:
    start: Ints  # (spans,) first token
    length: Ints  # (spans,) in tokens

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, chosen: Ints | Bools) -> "Spans":
        return Spans(self.start[chosen], self.length[chosen])

    @classmethod
    def merged(cls, *parts: "Spans") -> "Spans":
        """All the spans, in reading order and the shorter first."""
        start = np.concatenate([part.start for part in parts])
        length = np.concatenate([part.length for part in parts])
        order = (start * (length.max(initial=0) + 1) + length).argsort(kind="stable")
        return cls(start[order], length[order])

    @cached_property
    def end(self) -> Ints:
        return self.start + self.length

    @cached_property
    def tokens(self) -> Ints:
        """The tokens of every span, end to end."""
        return ranges(self.start, self.length)

    @cached_property
    def _grid(self) -> Ints:
        """(longest, spans): each span's tokens down a column, padded with -1."""
        steps = np.arange(self.length.max(initial=1))[:, None]
        return np.where(steps < self.length, self.start + steps, -1)

    def reduce(self, operation: np.ufunc, token_values: NDArray[Any]) -> Floats:
        """Combine the values of each span's tokens: add, multiply, minimum or maximum."""
        padded = np.append(token_values, np.float32(_NEUTRAL[operation]))
        combined, *rows = padded.take(self._grid)
        for row in rows:
            operation(combined, row, out=combined)
        return combined  # type: ignore[no-any-return]

    def count(self, token_mask: Bools) -> Ints:
        """How many of each span's tokens are marked."""
        marked_before = bounds(token_mask)
        return marked_before[self.end] - marked_before[self.start]

    def words(self, batch: Batch) -> Ints:
        """Each span's length in words: `l'État` is two tokens and one word."""
        return self.length - self.count(batch.kind == CLITIC)


class Candidates:
    """The spans of a document that share their stems make one candidate.

    Candidates are numbered in order of appearance, so they are also in order of document.
    """

    def __init__(self, batch: Batch, occurrences: Spans) -> None:
        self.occurrences = occurrences
        keys = batch.phrase_keys(occurrences.start, occurrences.length)  # (occurrences,)
        documents = batch.document[occurrences.start]
        self.of_occurrence, first = first_seen(salted(keys, documents))
        # All of these are (candidates,).
        self.first: Spans = occurrences[first]
        self.key: Hashes = keys[first]
        self.document: Ints = documents[first]
        self.count: Ints = np.bincount(self.of_occurrence, minlength=len(first))
        self.position: Ints = batch.position[self.first.start]

    def __len__(self) -> int:
        return len(self.key)
