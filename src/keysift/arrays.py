"""Small NumPy idioms for flat arrays that hold many groups end to end."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

# Saved models and statistics hold these hashes: changing a constant breaks their files.
_BASE = 0x9E3779B97F4A7C15
_INVERSE_BASE = pow(_BASE, -1, 2**64)
_SCRAMBLE = np.uint64(0xD6E8FEB86659FD93)


def each(function: Callable[[Any], Any], items: Collection[Any], dtype: type) -> NDArray[Any]:
    """`function` of every item, as an array."""
    return np.fromiter(map(function, items), dtype, len(items))


def intern(strings: Collection[str]) -> tuple[list[str], Ints]:
    """The distinct strings in order of appearance, and each string's index among them."""
    index: dict[str, int] = defaultdict(count().__next__)
    ids = each(index.__getitem__, strings, np.intp)
    return list(index), ids


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def bounds(sizes: NDArray[Any]) -> Ints:
    """Where consecutive groups of these sizes start, and where the last one ends."""
    edges = np.zeros(len(sizes) + 1, np.intp)
    sizes.cumsum(out=edges[1:])
    return edges


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`arange(start, start + length)` for each pair, joined."""
    edges = bounds(lengths)
    joined: Ints = np.arange(edges[-1]) + (starts - edges[:-1]).repeat(lengths)
    return joined


def shifted(values: NDArray[Any], by: int, fill: Any = 0) -> NDArray[Any]:
    """At each index, the value `by` places earlier (later if negative)."""
    moved = np.empty_like(values)
    if by > 0:
        moved[:by], moved[by:] = fill, values[:-by]
    else:
        moved[:by], moved[by:] = values[-by:], fill
    return moved


def run_starts(values: NDArray[Any]) -> Bools:
    """True where a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def first_seen(keys: NDArray[Any]) -> tuple[Ints, Ints]:
    """Number equal keys alike, in order of first appearance.

    Returns each key's number, and each number's first index. Numbering by appearance keeps a
    document's sums in one order whatever else is in its batch.
    """
    order = keys.argsort()
    opens_group = run_starts(keys[order])
    first_index = np.minimum.reduceat(order, opens_group.nonzero()[0])  # (groups,) by key
    is_first = np.zeros(len(keys), bool)
    is_first[first_index] = True
    numbers = np.empty(len(keys), np.intp)
    numbers[order] = (is_first.cumsum() - 1)[first_index][opens_group.cumsum() - 1]
    return numbers, is_first.nonzero()[0]


def group_sum(group: Ints, values: NDArray[Any], size: int) -> Floats:
    return np.bincount(group, values, size).astype(np.float64, copy=False)


def group_max(group: Ints, values: NDArray[Any], size: int) -> NDArray[Any]:
    """The largest value in each group, and at least 0."""
    largest = np.zeros(size, values.dtype)
    np.maximum.at(largest, group, values)
    return largest


def order_within(group: Ints, scores: Floats) -> Ints:
    """Indices by group, then by falling single-precision score, then by index."""
    bits = (scores.astype(np.float32) + np.float32(0)).view(np.int32).astype(np.int64)
    rising = np.where(bits < 0, -(bits & 0x7FFFFFFF), bits)  # Orders as the floats do.
    keys: Ints = (group.astype(np.int64) << 32) + (2**31 - rising)
    index_bits = len(keys).bit_length()
    if int(group.max(initial=0)).bit_length() + index_bits > 30:
        return keys.argsort(kind="stable")
    # With the index packed in, the much faster unstable sort of values will do.
    packed: Ints = np.sort((keys << index_bits) + np.arange(len(keys)))
    return packed & ((1 << index_bits) - 1)


def ranks_within(group: Ints, scores: Floats) -> Ints:
    """Each item's place in its group, from 0 for the highest score. `group` is sorted."""
    ranks = np.empty(len(group), np.intp)
    ranks[order_within(group, scores)] = np.arange(len(group)) - bounds(np.bincount(group))[group]
    return ranks


class HashIndex:
    """Finds hashes among sorted ones. Their top bits say where to look, so there is no search."""

    def __init__(self, sorted_keys: Hashes) -> None:
        bits = min(len(sorted_keys).bit_length() + 1, 21)
        self._shift = np.uint64(64 - bits)
        self._size = len(sorted_keys)
        self._keys = np.append(sorted_keys, np.uint64(2**64 - 1))  # The last one ends every scan.
        bucket_sizes = np.bincount((sorted_keys >> self._shift).astype(np.intp), minlength=2**bits)
        self._bucket_starts = bounds(bucket_sizes).astype(np.int32)

    def __call__(self, keys: Hashes) -> Ints:
        """Each key's index, or -1."""
        wanted = keys.ravel()
        index = self._bucket_starts.take((wanted >> self._shift).astype(np.intp))
        found = self._keys.take(index)
        behind = (found < wanted).nonzero()[0]
        while len(behind):
            index[behind] += 1
            found[behind] = self._keys[index[behind]]
            behind = behind[found[behind] < wanted[behind]]
        return np.where((found == wanted) & (index < self._size), index, -1).reshape(keys.shape)


def salted(hashes: Hashes, salt: Ints) -> Hashes:
    """Hashes that are equal only where both the hash and the salt are."""
    return hashes + salt.astype(np.uint64) * _SCRAMBLE


class SpanHasher:
    """Hashes any slice of a sequence in constant time, the same in every process.

    A slice's hash is a polynomial in its values, modulo 2**64, read off two prefix sums.
    """

    def __init__(self, values: Ints) -> None:
        self._unshift = self._powers(_INVERSE_BASE, len(values) + 1)
        self._prefix = np.zeros(len(values) + 1, np.uint64)
        terms = (values.astype(np.uint64) + np.uint64(1)) * self._powers(_BASE, len(values))
        terms.cumsum(out=self._prefix[1:])

    def __call__(self, starts: Ints, ends: Ints) -> Hashes:
        hashes: Hashes = (self._prefix[ends] - self._prefix[starts]) * self._unshift[starts]
        # Scrambling keeps hashes of hashes from being linear in the characters.
        hashes = (hashes ^ (hashes >> np.uint64(32))) * _SCRAMBLE
        return hashes ^ (hashes >> np.uint64(29))

    @staticmethod
    def _powers(base: int, size: int) -> Hashes:
        known = _short_powers(base)
        return known[:size] if size <= len(known) else np.full(size, base, np.uint64).cumprod()


@cache
def _short_powers(base: int) -> Hashes:
    return np.full(2**17, base, np.uint64).cumprod()


def hash_strings(strings: Sequence[str]) -> Hashes:
    edges = bounds(each(len, strings, np.intp))
    return SpanHasher(code_points("".join(strings)))(edges[:-1], edges[1:])
