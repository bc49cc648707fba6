"""From scored candidates to each document's best phrases. Ties go to the earlier phrase."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from keysift.analysis.batch import Batch
from keysift.arrays import Floats, Ints, bounds, order_within
from keysift.candidates.phrases import Candidates
from keysift.methods.redundancy import Kept, Redundancy
from keysift.types import Keyphrase


@dataclass(frozen=True)
class Ranking:
    candidates: Candidates
    scores: Floats  # (candidates,) higher is better; minus infinity leaves one out


def best(batch: Batch, ranking: Ranking, redundancy: Redundancy, top_n: int) -> Ints:
    """The chosen candidates, by document and best first."""
    candidates = ranking.candidates
    order = order_within(candidates.document, ranking.scores)
    order = order[ranking.scores[order] > -np.inf]
    document = candidates.document[order]
    edges = bounds(np.bincount(document, minlength=batch.size))
    top_n = min(top_n, len(order))
    if redundancy.keeps_all:
        return order[np.arange(len(order)) - edges[document] < top_n]

    chosen: list[int] = []
    starts, ends = candidates.first.start[order], candidates.first.end[order]
    for first, last in pairwise(edges.tolist()):
        kept = Kept(redundancy, batch)
        admitted = (at for at in range(first, last) if kept.admit(starts[at], ends[at]))
        chosen += islice(admitted, top_n)
    return order[chosen]


@dataclass(frozen=True)
class Selection:
    """A batch's best phrases in columns, which cost little to send between processes.

    Iterating gives each document's list of keyphrases.
    """

    phrases: list[str]  # by document, and best first
    scores: Floats  # (phrases,)
    document_edges: Ints  # (documents + 1,) into phrases
    span_edges: Ints  # (phrases + 1,) into spans
    spans: Ints  # (occurrences, 2)

    def __iter__(self) -> Iterator[list[Keyphrase]]:
        # Objects are made a document at a time: a batch's worth would keep the collector busy.
        scores, span_edges = self.scores.tolist(), self.span_edges.tolist()
        starts, ends = self.spans.T.tolist()
        spans = zip(starts, ends, strict=True)
        for first, last in pairwise(self.document_edges.tolist()):
            yield [
                Keyphrase(
                    self.phrases[at],
                    scores[at],
                    tuple(islice(spans, span_edges[at + 1] - span_edges[at])),
                )
                for at in range(first, last)
            ]


def select(batch: Batch, ranking: Ranking, redundancy: Redundancy, top_n: int) -> Selection:
    """Each document's best phrases, with their spans."""
    candidates = ranking.candidates
    chosen = best(batch, ranking, redundancy, top_n)

    place = np.full(len(candidates), -1)
    place[chosen] = np.arange(len(chosen))
    occurrence_place = place[candidates.of_occurrence]
    shown = (occurrence_place >= 0).nonzero()[0]
    occurrences = candidates.occurrences[shown[occurrence_place[shown].argsort(kind="stable")]]

    first = candidates.first[chosen]
    return Selection(
        batch.spellings(first.start, first.length),
        # Single precision, as in the ordering: it hides rounding noise, so that ties are ties.
        ranking.scores[chosen].astype(np.float32),
        bounds(np.bincount(candidates.document[chosen], minlength=batch.size)),
        bounds(candidates.count[chosen]),
        batch.character_spans(occurrences.start, occurrences.length),
    )
