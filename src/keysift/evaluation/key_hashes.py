"""The normaliser's keys as 64-bit hashes, computed for millions of phrases at a time."""

from collections.abc import Sequence

import numpy as np

from keysift.analysis.folding import fold
from keysift.arrays import (
    Hashes,
    Ints,
    SpanHasher,
    bounds,
    each,
    first_seen,
    hash_strings,
)
from keysift.evaluation.normalise import Normaliser

BLANK = 0  # The hash of no words.

_PHRASES_AT_ONCE = 100_000
_IS_SPACE = bytes(code < 128 and chr(code).isspace() for code in range(256))
_KEEP = "surrogatepass"
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], np.uint64)
_MIXER = np.uint64(0xFF51AFD7ED558CCD)


def key_hashes(phrases: Sequence[str], normaliser: Normaliser, stemmed: bool = False) -> Hashes:
    """A hash for each phrase, equal where `normaliser.gold(phrase, stemmed)` is.

    Punctuation is kept, so "no-punctuation" matching cannot go by these.
    """
    blocks = (
        _hash_block(phrases[start : start + _PHRASES_AT_ONCE], normaliser, stemmed)
        for start in range(0, len(phrases), _PHRASES_AT_ONCE)
    )
    return np.concatenate([np.zeros(0, np.uint64), *blocks])


def _hash_block(phrases: Sequence[str], normaliser: Normaliser, stemmed: bool) -> Hashes:
    text = " ".join(phrases)
    if text.isascii():
        data, sizes = text.lower().encode(), each(len, phrases, np.intp)
    else:
        folded = [" ".join(fold(p).casefold().split()).encode(errors=_KEEP) for p in phrases]
        data, sizes = b" ".join(folded), each(len, folded, np.intp)
    is_space = np.frombuffer(data.translate(_IS_SPACE), bool)  # (bytes,)
    edges = np.flatnonzero(np.diff(is_space, prepend=True, append=True))
    starts, ends = edges[::2], edges[1::2]  # (words,)

    # Only the first of each distinct word becomes a string, and is stemmed.
    distinct, firsts = first_seen(_hash_words(data, starts, ends))
    spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    words = [data[start:end].decode(errors=_KEEP) for start, end in spans]
    stems = hash_strings(words if stemmed else list(map(normaliser.stem, words)))[distinct]

    first_word = starts.searchsorted(bounds(sizes + 1))  # (phrases + 1,)
    return SpanHasher(stems)(first_word[:-1], first_word[1:])


def _hash_words(data: bytes, starts: Ints, ends: Ints) -> Hashes:
    """Eight bytes at a time, so most words take one step rather than one for each letter."""
    eight_from = np.ndarray(len(data), "<u8", data + bytes(8), strides=(1,))
    left = ends - starts
    hashes = left.astype(np.uint64) * _MIXER
    unfinished = np.arange(len(starts))
    while len(unfinished):
        piece = eight_from[starts] & _FIRST_BYTES[np.minimum(left, 8)]
        mixed = (hashes[unfinished] ^ piece) * _MIXER
        hashes[unfinished] = mixed ^ (mixed >> np.uint64(32))
        longer = np.flatnonzero(left > 8)
        unfinished, starts, left = unfinished[longer], starts[longer] + 8, left[longer] - 8
    return hashes
