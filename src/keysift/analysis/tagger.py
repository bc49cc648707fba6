"""The part-of-speech tagger: a small network over a five-token window.

A token's vector is the sum of the embeddings of its word, stem, affixes and shape. No feature
depends on a neighbour's tag, so a whole batch is tagged at once. Weights are small integers, so
sums are exact and tags depend on neither the batch nor the machine.
"""

from dataclasses import asdict, dataclass
from functools import cache, cached_property

import numpy as np

from keysift.analysis.tokeniser import ADDRESS
from keysift.analysis.words import Words
from keysift.arrays import (
    Floats,
    Hashes,
    HashIndex,
    Ints,
    SpanHasher,
    bounds,
    code_points,
    each,
    salted,
)
from keysift.blas import single_thread
from keysift.storage import DATA, FilePath, Format

# Universal Dependencies' tags, with those that make up keyphrases first.
TAGS = (
    "NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM", "ADP", "DET", "PRON", "AUX", "CCONJ", "SCONJ",
    "PART", "INTJ", "PUNCT", "SYM", "X",
)  # fmt: skip
NOUN, PROPN, ADJ, VERB, ADV, NUM, ADP, DET, PRON, AUX, CCONJ, SCONJ, PART, INTJ, PUNCT = range(15)

REACH = 2  # tokens seen on each side
FORMAT = Format("tagger", 1)

_AFFIX_LENGTHS = np.array([1, 2, 3, 4, 5]), np.array([1, 2, 3, 4])  # suffixes, prefixes
_BLOCK = 500  # tokens at a time, so that the windows stay in the processor's cache
_SPREAD = np.uint64(0x9FB21C651E98DF25)  # scatters small numbers as a hash would
_QUOTES = {"'": '"', "''": '"'}

# The columns of `word_features` that tell which word it is. Training hides them at random.
IDENTITY_FEATURES = 3


def word_features(words: Words) -> Hashes:
    """(words, features): hashes of each word, its stem, last part, affixes and shape."""
    forms = list(map(_QUOTES.get, words.lower, words.lower))
    for row in (words.kind == ADDRESS).nonzero()[0].tolist():
        forms[row] = "@"
    characters = code_points("".join(forms))
    is_digit = (characters >= ord("0")) & (characters <= ord("9"))
    hasher = SpanHasher(np.where(is_digit, ord("0"), characters))
    edges = bounds(each(len, forms, np.intp))
    start, end = edges[:-1, None], edges[1:, None]  # (words, 1)

    after_hyphens = np.append(0, (characters == ord("-")).nonzero()[0] + 1)
    last_part = np.maximum(start, after_hyphens[after_hyphens.searchsorted(end) - 1])
    suffixes, prefixes = _AFFIX_LENGTHS
    digits_before = bounds(is_digit)
    has_digit = digits_before[end] > digits_before[start]
    shape = np.minimum(end - start, 12) * 64 + (last_part > start) * 16 + has_digit * 8
    features = np.hstack([
        hasher(start, end),
        words.stem[:, None],
        hasher(last_part, end),
        hasher(np.maximum(start, end - suffixes), end),
        hasher(start, np.minimum(end, start + prefixes)),
        (shape + words.kind[:, None]).astype(np.uint64) * _SPREAD,
    ])  # fmt: skip
    return salted(features, np.arange(features.shape[1]))


def padded_positions(sentence: Ints) -> tuple[Ints, int]:
    """Where each token lies once blanks part the sentences, and the length of that layout."""
    positions = np.arange(len(sentence)) + REACH * (sentence + 1)
    return positions, int(positions.max(initial=REACH)) + REACH + 1


@dataclass(frozen=True)
class Tagger:
    keys: Hashes  # (features,) sorted
    embeddings: Ints  # (features + 1, width); the last row, zeros, is for unknown features
    case_embeddings: Ints  # (cases, width)
    hidden_weights: Floats  # (window * width, hidden)
    hidden_bias: Floats
    output_weights: Floats  # (hidden, tags)
    output_bias: Floats
    scales: Floats  # what the hidden layer is divided by, and what makes the output logits

    def save(self, path: FilePath, credit: str) -> None:
        FORMAT.save(path, {"credit": credit}, asdict(self))

    @classmethod
    def load(cls, path: FilePath) -> "Tagger":
        with FORMAT.open(path) as (_, arrays):
            return cls(**arrays)

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.keys)

    def embed(self, words: Words, form: Ints, case: Ints, sentence: Ints) -> Ints:
        """(padded positions, width): each token's vector."""
        rows = self._index(word_features(words))  # (words, features)
        word_vectors = self.embeddings.take(rows.T, axis=0).sum(axis=0, dtype=np.int16)
        positions, length = padded_positions(sentence)
        # Blanks point at a last row of zeros.
        padded_form, padded_case = np.full((2, length), -1)
        padded_form[positions], padded_case[positions] = form, case
        blank = np.zeros((1, word_vectors.shape[1]), np.int16)
        vectors: Ints = np.concatenate([word_vectors, blank]).take(padded_form, axis=0)
        vectors += np.concatenate([self.case_embeddings, blank]).take(padded_case, axis=0)
        return vectors

    @single_thread()
    def logits(self, vectors: Ints, sentence: Ints, wanted: Ints) -> Floats:
        """(wanted, tags): how well each tag fits the tokens whose indices are `wanted`."""
        window = padded_positions(sentence)[0][wanted, None] + np.arange(-REACH, REACH + 1)
        hidden_scale, output_scale = self.scales
        logits = np.empty((len(wanted), len(TAGS)), np.float32)
        for at in range(0, len(wanted), _BLOCK):
            inputs = vectors.take(window[at : at + _BLOCK], axis=0).astype(np.float32)
            hidden = inputs.reshape(len(inputs), -1) @ self.hidden_weights
            hidden += self.hidden_bias
            np.maximum(hidden, 0, out=hidden)
            hidden /= hidden_scale
            logits[at : at + _BLOCK] = np.floor(hidden, out=hidden) @ self.output_weights
        logits += self.output_bias
        logits /= output_scale
        return logits


@cache
def shipped_tagger(language: str) -> Tagger:
    return Tagger.load(DATA / "taggers" / f"{language}.tagger")
