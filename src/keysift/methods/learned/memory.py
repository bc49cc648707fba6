"""How often a phrase, and the words at and beside its ends, were gold in training."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keysift.analysis.batch import Batch
from keysift.arrays import (
    Bools,
    Floats,
    Hashes,
    HashIndex,
    Ints,
    first_seen,
    group_max,
    hash_strings,
    salted,
)
from keysift.candidates.phrases import Candidates

CLUES = (
    "phrase", "last_word", "first_word", "last_suffix", "first_suffix", "word_before", "word_after",
)  # fmt: skip
FEATURES = tuple(f"{clue}_{what}" for what in ("gold_rate", "times_seen") for clue in CLUES)

_FOLDS = 10
_PRIOR_WEIGHT = 2  # documents


def clues(batch: Batch, candidates: Candidates) -> Hashes:
    """(clues, candidates): the keys that each candidate is remembered by."""
    first, last = candidates.first.start, candidates.first.end - 1
    suffix = hash_strings([word[-3:] for word in batch.words.lower])[batch.form]
    keys = np.stack([
        candidates.key, batch.stem[last], batch.stem[first], suffix[last], suffix[first],
        batch.before(batch.stem)[first], batch.after(batch.stem)[last],
    ])  # fmt: skip
    return salted(keys, np.arange(len(CLUES))[:, None])


@dataclass(frozen=True)
class Memory:
    keys: Hashes  # (entries,) sorted
    counts: Ints  # (2, entries): documents that held each, and those where it was on gold
    priors: Floats  # (clues,) the usual share of gold
    documents: int

    @classmethod
    def learn(
        cls, keys: Hashes, is_gold: Bools, document: Ints, group: Ints
    ) -> "tuple[Memory, Floats]":
        """The memory of these candidates, and their features as if each document were new.

        A document's own labels, and its duplicates', must not show in its features, or the
        network would learn to read them off. So each is described by the other folds alone.
        """
        fold = group[document] % _FOLDS
        entries, priors, held_out = [], [], []
        for clue_keys in keys:
            # A sighting is one key in one document.
            sighting, first = first_seen(salted(clue_keys, document))
            outcome = np.stack([np.ones(len(first)), group_max(sighting, is_gold, len(first))])
            distinct, entry = np.unique(clue_keys[first], return_inverse=True)
            cell = first_seen(entry * _FOLDS + fold[first])[0]
            counts = np.stack([np.bincount(entry, row) for row in outcome])  # (2, distinct)
            in_own_fold = np.stack([np.bincount(cell, row) for row in outcome])
            elsewhere = counts[:, entry] - in_own_fold[:, cell]  # (2, sightings)
            held_out.append((elsewhere * _worth_keeping(elsewhere)).astype(np.float32)[:, sighting])
            entries.append((distinct[_worth_keeping(counts)], counts[:, _worth_keeping(counts)]))
            priors.append((outcome[1].sum() + 1) / (len(first) + 2))
        all_keys = np.concatenate([distinct for distinct, _ in entries])
        all_counts = np.hstack([counts for _, counts in entries]).astype(np.int32)
        order = all_keys.argsort()
        memory = cls(all_keys[order], all_counts[:, order], np.array(priors), len(group))
        return memory, memory._features(*np.stack(held_out, axis=1))

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.keys)

    @cached_property
    def _counts_or_zero(self) -> Floats:
        return np.pad(self.counts, [(0, 0), (0, 1)]).astype(np.float32)

    def recall(self, keys: Hashes) -> Floats:
        """(features, candidates)"""
        return self._features(*self._counts_or_zero.take(self._index(keys), axis=1))

    def _features(self, seen: Floats, gold: Floats) -> Floats:
        priors = self.priors[:, None].astype(np.float32)
        rate = (gold + _PRIOR_WEIGHT * priors) / (seen + _PRIOR_WEIGHT)
        return np.log(np.vstack([rate / priors, (seen + 1) / (self.documents + 1)]))


def _worth_keeping(counts: NDArray[Any]) -> Bools:
    """Most keys are seen once and are not gold. Forgetting them keeps a model small."""
    worth: Bools = counts.sum(axis=0) > 1
    return worth
