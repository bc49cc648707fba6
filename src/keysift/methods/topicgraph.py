"""TopicRank and MultipartiteRank: graphs over groups of candidates that share stems."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from keysift.analysis.batch import Batch
from keysift.arrays import Floats, Ints, bounds, first_seen, ranks_within
from keysift.blas import single_thread
from keysift.candidates.phrases import Candidates, Spans
from keysift.methods.base import candidate_rule
from keysift.methods.options import option
from keysift.methods.wordgraph import GraphMethod

# Clustering and the graph are quadratic, so two sizes are capped. Only the most frequent
# candidates of a document are ranked; and distances are exact only within a block of
# occurrences, while two blocks count as lying at their centres.
MAX_CANDIDATES = 2000
BLOCK = 1024


@dataclass(frozen=True)
class _Document:
    """One document's candidates, in order of appearance."""

    members: Ints  # (candidates,) their numbers in the batch
    topic: Ints  # (candidates,) numbered by appearance
    leaders: Ints  # (topics,) each one's earliest candidate
    occurrences: Spans
    of_occurrence: Ints  # (occurrences,) index into members


@dataclass(frozen=True)
class TopicRank(GraphMethod):
    """The first phrase of each central topic (Bougouin et al. 2013)."""

    candidates: str = candidate_rule("runs")
    threshold: float = option(
        0.26, "share of stems that makes two phrases one topic", low=0.01, high=1
    )
    linkage: str = option("average", "how topics grow", choices=("average", "single", "complete"))

    @single_thread()
    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        scores = np.full(len(candidates), -np.inf)
        for document in self._documents(batch, candidates):
            scores[document.members] = self._score_document(document, candidates)
        return scores

    def _score_document(self, document: _Document, candidates: Candidates) -> Floats:
        topic_of_occurrence = document.topic[document.of_occurrence]
        weights = _closeness(document.occurrences, topic_of_occurrence, len(document.leaders))
        np.fill_diagonal(weights, 0)
        scores = np.full(len(document.members), -np.inf)
        scores[document.leaders] = self.pagerank.dense(weights)
        return scores

    def _documents(self, batch: Batch, candidates: Candidates) -> Iterator[_Document]:
        is_ranked = ranks_within(candidates.document, 1.0 * candidates.count) < MAX_CANDIDATES
        ranked = is_ranked.nonzero()[0]
        shown = is_ranked[candidates.of_occurrence]
        occurrences = candidates.occurrences[shown]
        of_occurrence = (is_ranked.cumsum() - 1)[candidates.of_occurrence[shown]]

        first = candidates.first[ranked]
        counts = ~batch.stop[first.tokens]  # "de" does not make two phrases one topic.
        holder = np.repeat(np.arange(len(ranked)), first.length)[counts]  # (stems of candidates,)
        term = batch.terms(first.tokens[counts])[0]

        member_edges = bounds(np.bincount(candidates.document[ranked], minlength=batch.size))
        for (low, high), own_stems, own_occurrences in zip(
            pairwise(member_edges.tolist()),
            _slices(holder.searchsorted(member_edges)),
            _slices(occurrences.start.searchsorted(batch.document_bounds)),
            strict=True,
        ):
            if high > low:
                clusters = self._cluster(holder[own_stems] - low, term[own_stems], high - low)
                yield _Document(
                    ranked[low:high],
                    *first_seen(clusters),
                    Spans(occurrences.start[own_occurrences], occurrences.length[own_occurrences]),
                    of_occurrence[own_occurrences] - low,
                )

    def _cluster(self, holder: Ints, term: Ints, size: int) -> Ints:
        """A label for each candidate, from the pairs (candidate, stem that it holds)."""
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import squareform

        labels = -np.arange(size)
        if not len(term):
            return labels
        term = term - term.min()
        holds = np.zeros((size, term.max() + 1), bool)  # (candidates, stems)
        holds[holder, term] = True
        # Only candidates that share a stem can merge.
        shared = holds[:, holds.sum(axis=0) > 1]
        sharers = np.flatnonzero(shared.any(axis=1))
        if len(sharers):
            incidence = shared[sharers].astype(np.float32)
            common = incidence @ incidence.T  # (sharers, sharers)
            stem_counts = holds[sharers].sum(axis=1)
            jaccard = common / (stem_counts[:, None] + stem_counts - common)
            tree = linkage(1 - squareform(jaccard, checks=False), self.linkage)  # type: ignore
            labels[sharers] = _cut(tree, 1 - self.threshold + 1e-9)
        return labels


@dataclass(frozen=True)
class MultipartiteRank(TopicRank):
    """Central phrases, with each topic's first one favoured (Boudin 2018)."""

    alpha: float = option(1.1, "strength of the boost to a topic's first phrase", low=0, high=1e6)

    def _score_document(self, document: _Document, candidates: Candidates) -> Floats:
        topic, leaders = document.topic, document.leaders
        weights = _closeness(document.occurrences, document.of_occurrence, len(topic))
        weights[topic[:, None] == topic] = 0
        # Edges into a topic's first phrase gain the weight of the edges into its mates.
        to_mates = _sum_rows(weights, topic) - weights[leaders]  # (topics, candidates)
        boost = self.alpha * np.exp(1 / (1 + candidates.position[document.members[leaders]]))
        weights[:, leaders] += to_mates.T * boost
        return self.pagerank.dense(weights)


def _cut(tree: Floats, height: float) -> Ints:
    """Each leaf's cluster at this height of a linkage tree. SciPy's fcluster is far slower."""
    leaves = len(tree) + 1
    merges = tree[tree[:, 2] <= height, :2].astype(np.intp)  # The tree is in order of height.
    root = np.arange(leaves + len(merges))
    root[merges] = root[leaves:, None].copy()
    for _ in range(len(merges).bit_length()):
        root = root[root]
    return root[:leaves]


def _slices(edges: Ints) -> Iterator[slice]:
    return (slice(start, end) for start, end in pairwise(edges.tolist()))


def _closeness(occurrences: Spans, node: Ints, size: int) -> Floats:
    """(nodes, nodes): the sum of 1 / distance over all pairs of their occurrences."""
    weights = np.zeros((size, size))
    block_starts = range(0, len(node), BLOCK)
    for at in block_starts:
        own = slice(at, at + BLOCK)
        reach = (occurrences.length[own] - 1) / 2
        centre = occurrences.start[own] + reach
        # From the earlier phrase's last word to the later one's first: (block, block).
        distance = np.abs(centre - centre[:, None])
        distance -= reach
        distance -= reach[:, None]
        closeness = np.reciprocal(np.maximum(distance, 1, out=distance), out=distance)
        np.add.at(weights.ravel(), (node[own, None] * size + node[own]).ravel(), closeness.ravel())
    if len(block_starts) > 1:
        block = np.arange(len(node)) // BLOCK
        centres = np.bincount(block, occurrences.start) / np.bincount(block)
        between = 1 / np.maximum(np.abs(centres - centres[:, None]), 1)  # (blocks, blocks)
        np.fill_diagonal(between, 0)
        counts = np.zeros((len(centres), size))  # (blocks, nodes)
        np.add.at(counts, (block, node), 1)
        weights += counts.T @ between @ counts
    return weights


def _sum_rows(matrix: Floats, group: Ints) -> Floats:
    order = group.argsort(kind="stable")
    sums: Floats = np.add.reduceat(matrix[order], bounds(np.bincount(group))[:-1])
    return sums
