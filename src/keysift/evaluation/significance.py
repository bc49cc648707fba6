"""Bootstrap intervals and paired permutation tests over documents."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from keysift.arrays import Floats
from keysift.evaluation.measures import Statistics

ALPHA = 0.05
# Scores that differ by less than this differ by rounding alone, and are a tie.
TIE = 1e-12

_BOOTSTRAP_SAMPLES = 2_000
_PERMUTATIONS_PER_PAIR = 10_000
_MOST_PERMUTATIONS = 100_000
_BLOCK_CELLS = 2_000_000


def bootstrap_intervals(statistics: Sequence[Statistics], seed: int) -> list[tuple[float, float]]:
    """The 95% percentile interval of each score. All share the same resampled documents."""
    documents = len(statistics[0].columns)
    rng = np.random.default_rng(seed)

    def times_drawn(samples: int) -> Floats:
        drawn = rng.integers(documents, size=(samples, documents))
        drawn += documents * np.arange(samples)[:, None]
        counts = np.bincount(drawn.ravel(), minlength=drawn.size)
        return counts.reshape(drawn.shape).astype(np.float64)

    weights = map(times_drawn, _block_sizes(_BOOTSTRAP_SAMPLES, documents))
    intervals = []
    for statistic, means in zip(statistics, _weighted_means(statistics, weights), strict=True):
        low, high = np.quantile(statistic.combine(means), [ALPHA / 2, 1 - ALPHA / 2])
        # Rounding must not leave a score outside its own interval.
        intervals.append((min(float(low), statistic.score), max(float(high), statistic.score)))
    return intervals


def permutation_p_values(systems: Sequence[Statistics], seed: int) -> dict[tuple[int, int], float]:
    """The two-sided p-value for each pair (i, j) of systems, i < j.

    It is the chance of a gap at least as wide if the two swapped results on a random half of
    the documents. Few documents get every possible swap, and so an exact value.
    """
    documents = len(systems[0].columns)
    pairs = list(combinations(range(len(systems)), 2))
    # With many pairs the correction needs smaller p-values, and those need more permutations.
    permutations = min(_PERMUTATIONS_PER_PAIR * len(pairs), _MOST_PERMUTATIONS)
    swaps = _weighted_means(systems, _swaps(documents, permutations, seed))
    p_values = {}
    for i, j in pairs:
        first, second = systems[i], systems[j]
        moved = swaps[j] - swaps[i]  # (permutations, columns)
        gaps = first.combine(first.columns.mean(axis=0) + moved) - second.combine(
            second.columns.mean(axis=0) - moved
        )
        p_values[i, j] = float(np.mean(np.abs(gaps) >= abs(first.score - second.score) - TIE))
    return p_values


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjust p-values so that the chance of any false finding among them stays at its level."""
    order = np.argsort(p_values, kind="stable")
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(scaled).clip(max=1)
    return list(map(float, adjusted))


def _swaps(documents: int, permutations: int, seed: int) -> Iterator[Floats]:
    """Blocks of shape (permutations, documents), with 1 where a document is swapped."""
    if documents < permutations.bit_length():
        yield (np.arange(2**documents)[:, None] >> np.arange(documents) & 1).astype(np.float64)
        return
    yield np.zeros((1, documents))  # What was observed counts too, so p is never 0.
    rng = np.random.default_rng(seed)
    for size in _block_sizes(permutations - 1, documents):
        yield rng.integers(2, size=(size, documents), dtype=np.bool_).astype(np.float64)


def _block_sizes(rows: int, documents: int) -> list[int]:
    block = max(1, _BLOCK_CELLS // documents)
    return [min(block, rows - start) for start in range(0, rows, block)]


def _weighted_means(statistics: Sequence[Statistics], weights: Iterator[Floats]) -> list[Floats]:
    """For each statistic, its columns' means under each row of weights: (rows, columns)."""
    columns = np.hstack([statistic.columns for statistic in statistics])
    means = np.vstack([block @ columns for block in weights]) / len(columns)
    ends = np.cumsum([statistic.columns.shape[1] for statistic in statistics])
    return np.hsplit(means, ends[:-1])
