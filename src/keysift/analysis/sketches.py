"""MinHash sketches, which find a text again although it was retyped or lightly edited."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from keysift.analysis.batch import Batch
from keysift.arrays import Bools, Ints, SpanHasher, run_starts

_SHINGLE = 3  # content words
SKETCH_SIZE = 32
_AGREEMENT = 0.65
_MULTIPLIERS = SpanHasher(np.arange(SKETCH_SIZE))(
    np.zeros(SKETCH_SIZE, int), np.arange(SKETCH_SIZE) + 1
) | np.uint64(1)


def sketch(batch: Batch) -> Ints:
    """(documents, 32): two rows agree in about the share of shingles that their texts share."""
    tokens = batch.content.nonzero()[0]
    document = batch.document[tokens]
    starts = np.arange(len(tokens))
    ends = np.minimum(starts + _SHINGLE, document.searchsorted(document, side="right"))
    shingles = SpanHasher(batch.stem[tokens])(starts, ends)
    firsts = run_starts(document).nonzero()[0]
    sketches = np.zeros((batch.size, SKETCH_SIZE), np.uint16)
    for column, multiplier in enumerate(_MULTIPLIERS):
        sketches[document[firsts], column] = np.minimum.reduceat(shingles * multiplier, firsts)
    return sketches


def found_among(sketches: Ints, known: Ints) -> Bools:
    """Which documents are duplicates of a known one."""
    found = np.zeros(len(sketches), bool)
    found[[row for row, _ in _matches(sketches, known)]] = True
    return found


def duplicate_groups(sketches: Ints) -> Ints:
    """A number for each document, the same for duplicates, counting up from 0."""
    from scipy.sparse import coo_array, csgraph

    rows, columns = np.array(list(_matches(sketches, sketches)), np.int32).reshape(-1, 2).T
    links = coo_array((np.ones(len(rows)), (rows, columns)), shape=(len(sketches),) * 2)
    groups: Ints = csgraph.connected_components(links, directed=False)[1]
    return groups


def _matches(sketches: Ints, known: Ints) -> Iterator[tuple[int, int]]:
    """Pairs of rows that agree. Only those equal in some band of four columns are compared."""
    holders: dict[int, list[int]] = defaultdict(list)
    distinct = np.unique(known, axis=0, return_index=True)[1]
    for row, bands in zip(distinct.tolist(), known[distinct].view(np.uint64).tolist(), strict=True):
        for band in bands:
            holders[band].append(row)
    for row, bands in enumerate(np.ascontiguousarray(sketches).view(np.uint64).tolist()):
        for other in {other for band in bands for other in holders.get(band, ())}:
            if (sketches[row] == known[other]).mean() >= _AGREEMENT:
                yield row, other
