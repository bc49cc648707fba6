"""From scored candidates to each document's best phrases. Ties go to the earlier phrase."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice, pairwise

import numpy as np

from keysift.analysis.batch import Batch
from keysift.analysis.stemming import stem_words
from keysift.arrays import Floats, Ints, bounds, order_within
from keysift.candidates.phrases import Candidates
from keysift.types import Keyphrase


@dataclass(frozen=True)
class Ranking:
    candidates: Candidates
    scores: Floats  # (candidates,) higher is better; minus infinity leaves one out


@dataclass(frozen=True)
class Redundancy:
    """When a phrase repeats a better one."""

    diversity: float  # when they share over 1 - diversity of the shorter one's stems
    spelling_limit: float  # when their spellings are more alike than this, from 0 to 1


def best(batch: Batch, ranking: Ranking, redundancy: Redundancy, top_n: int) -> Ints:
    """The chosen candidates, by document and best first."""
    candidates = ranking.candidates
    order = order_within(candidates.document, ranking.scores)
    order = order[ranking.scores[order] > -np.inf]
    document = candidates.document[order]
    edges = bounds(np.bincount(document, minlength=batch.size))
    if not redundancy.diversity and redundancy.spelling_limit == 1:
        return order[np.arange(len(order)) - edges[document] < top_n]

    chosen: list[int] = []
    starts, ends = candidates.first.start[order], candidates.first.end[order]
    for first, last in pairwise(edges.tolist()):
        kept = Kept(redundancy, batch)
        admitted = (at for at in range(first, last) if kept.admit(starts[at], ends[at]))
        chosen += islice(admitted, top_n)
    return order[chosen]


class Kept:
    """The phrases chosen so far for one document."""

    def __init__(self, redundancy: Redundancy, batch: Batch) -> None:
        self._batch = batch
        self._diversity = redundancy.diversity
        self._spelling_limit = redundancy.spelling_limit
        self._holding: dict[str, list[frozenset[str]]] = defaultdict(list)
        self._starting: dict[str, list[str]] = defaultdict(list)

    def admit(self, start: int, end: int) -> bool:
        """Keep the phrase on these tokens, unless it repeats one that is kept."""
        batch = self._batch
        forms = batch.form[start:end]
        forms = forms[~batch.stop[start:end]].tolist() or forms.tolist()
        spelling = " ".join([batch.words.lower[form] for form in forms])
        stems: frozenset[str] = frozenset()
        if self._diversity:
            stems = frozenset([batch.words.stems[form] for form in forms])
            if "-" in spelling:  # So that "real-time" repeats "real time".
                stems = frozenset(stem_words(spelling.replace("-", " ").split(), batch.language))
        if self._overlaps(stems) or self._resembles(spelling):
            return False
        for stem in stems:
            self._holding[stem].append(stems)
        self._starting[spelling[:2]].append(spelling)
        return True

    def _overlaps(self, stems: frozenset[str]) -> bool:
        return any(
            len(stems & other) > (1 - self._diversity) * min(len(stems), len(other))
            for stem in stems
            for other in self._holding.get(stem, ())
        )

    def _resembles(self, spelling: str) -> bool:
        """Whether it is a kept phrase misspelt. "Windows 10" is not "Windows 11"."""
        limit = self._spelling_limit
        for other in self._starting.get(spelling[:2], ()):
            total = len(spelling) + len(other)
            # Cheap bounds on the ratio rule out most pairs.
            if total - abs(len(spelling) - len(other)) <= limit * total:
                continue
            unshared = set(spelling).symmetric_difference(other)
            if total - len(unshared) <= limit * total or any(map(str.isdigit, unshared)):
                continue
            if SequenceMatcher(None, spelling, other).ratio() > limit:
                return True
        return False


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
