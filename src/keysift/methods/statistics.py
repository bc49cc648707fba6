"""Document frequencies: counted over a collection, or guessed from general word frequencies."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from keysift.analysis.batch import Batch
from keysift.analysis.tokeniser import CLITIC
from keysift.arrays import Floats, Hashes, HashIndex, Ints, first_seen, run_starts, salted
from keysift.candidates.phrases import Candidates
from keysift.candidates.rules import windows
from keysift.methods.base import Method
from keysift.storage import FilePath, Format

FORMAT = Format("statistics", 1)

# Past this many phrases the rarest are forgotten, and count as unseen.
MAX_PHRASES = 1_000_000
_LONGEST_PHRASE = 5  # tokens

# The collection that a lone text is imagined to come from.
_IMAGINED_DOCUMENTS, _IMAGINED_WORDS = 1000, 500


@dataclass(frozen=True, eq=False)
class Statistics:
    """In how many of a collection's documents each phrase occurs, whatever the candidate rule."""

    language: str
    documents: int
    keys: Hashes  # (phrases,) sorted
    counts: Ints  # (phrases,)

    @cached_property
    def index(self) -> HashIndex:
        return HashIndex(self.keys)

    @classmethod
    def of(cls, batch: Batch) -> "Statistics":
        inside = batch.kind <= CLITIC
        spans = windows(batch, batch.content, inside, inside & ~batch.stop, _LONGEST_PHRASE)
        keys = batch.phrase_keys(spans.start, spans.length)
        once_a_document = first_seen(salted(keys, batch.document[spans.start]))[1]
        keys, counts = np.unique(keys[once_a_document], return_counts=True)
        return cls(batch.language, int((batch.lengths > 0).sum()), keys, counts)

    @classmethod
    def total(cls, language: str, parts: Iterable["Statistics"]) -> "Statistics":
        """Add up statistics as they come, in bounded memory."""
        pending = [cls(language, 0, np.zeros(0, np.uint64), np.zeros(0, np.int64))]
        for part in parts:
            pending.append(part)
            if sum(len(waiting.keys) for waiting in pending[1:]) > MAX_PHRASES // 4:
                pending = [cls._merged(pending)]
        return cls._merged(pending)

    @classmethod
    def _merged(cls, parts: list["Statistics"]) -> "Statistics":
        keys = np.concatenate([part.keys for part in parts])
        order = keys.argsort(kind="stable")  # Quick on sorted stretches.
        keys, counts = keys[order], np.concatenate([part.counts for part in parts])[order]
        starts = run_starts(keys).nonzero()[0]
        keys, counts = keys[starts], np.add.reduceat(counts, starts)
        documents = sum(part.documents for part in parts)
        if len(keys) > MAX_PHRASES:
            # Equal counts are parted by a draw that changes with each merge. By key alone, some
            # phrases could never gain a foothold, however common they became.
            draw = np.random.default_rng(documents).random(len(keys))
            kept = np.sort(np.argpartition(counts + draw, -MAX_PHRASES)[-MAX_PHRASES:])
            keys, counts = keys[kept], counts[kept]
        return cls(parts[0].language, documents, keys, counts)

    def save(self, path: FilePath) -> None:
        header = {"language": self.language, "documents": self.documents}
        FORMAT.save(path, header, {"keys": self.keys, "counts": self.counts})

    @classmethod
    def load(cls, path: FilePath) -> "Statistics":
        with FORMAT.open(path) as (header, arrays):
            keys, counts = arrays["keys"], arrays["counts"]
            if keys.dtype != np.uint64 or keys.ndim != 1 or keys.shape != counts.shape:
                raise ValueError("its arrays do not agree")
            return cls(str(header["language"]), int(header["documents"]), keys, counts)


@dataclass(frozen=True)
class CorpusMethod(Method):
    """A method that weighs a phrase by how few other documents hold it."""

    statistics: Statistics | None = field(default=None, repr=False)

    def document_frequencies(self, batch: Batch, candidates: Candidates) -> tuple[Floats, int]:
        """How many documents hold each candidate, and out of how many."""
        known = self.statistics
        # Statistics of one document would give all its phrases the same weight.
        if known is not None and known.documents > 1 and known.language == batch.language:
            index = known.index(candidates.key)
            found = index >= 0
            counts = np.zeros(len(candidates))
            counts[found] = known.counts[index[found]]
            return counts, known.documents
        # A phrase is no commoner than its rarest word, and each further word makes it rarer.
        spans = candidates.first
        zipf = spans.reduce(np.minimum, batch.words.zipf[batch.form]) - 0.5 * (spans.length - 1)
        share = -np.expm1(-_IMAGINED_WORDS * 10 ** (zipf - 9))
        return _IMAGINED_DOCUMENTS * share, _IMAGINED_DOCUMENTS
