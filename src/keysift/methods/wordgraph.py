"""TextRank, SingleRank and PositionRank: three settings of one word graph."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from keysift.analysis.batch import Batch
from keysift.arrays import Bools, Floats, Ints, group_sum, ranks_within, run_starts
from keysift.candidates.controls import with_a_word
from keysift.candidates.phrases import Candidates
from keysift.candidates.rules import nouns_and_adjectives, shortened, stretches
from keysift.graph import PageRank
from keysift.methods.base import Method, candidate_rule
from keysift.methods.options import option
from keysift.methods.selection import Ranking


class WordGraph:
    """A node for each stem of the marked tokens, and an edge each time two come near."""

    def __init__(self, batch: Batch, is_node: Bools, window: int, weighted: bool = True) -> None:
        self._batch = batch
        self.tokens = is_node.nonzero()[0]  # (node tokens,)
        self.node, first_tokens = batch.terms(self.tokens)
        self.document: Ints = batch.document[first_tokens]  # (nodes,)

        # Spacing documents a window apart keeps edges inside them.
        window = min(window, len(is_node) + 1)
        place = self.tokens + window * batch.document[self.tokens]
        sources, targets = [self.node[:0]], [self.node[:0]]
        for step in range(1, min(window, len(place))):
            near = (place[step:] - place[:-step] < window) & (self.node[step:] != self.node[:-step])
            sources.append(self.node[:-step][near])
            targets.append(self.node[step:][near])
        source, target = np.concatenate(sources), np.concatenate(targets)  # (edges,)
        if not weighted:
            size = max(1, len(first_tokens))
            pairs = np.sort(np.minimum(source, target) * size + np.maximum(source, target))
            source, target = np.divmod(pairs[run_starts(pairs)], size)
        self._edges = source, target

    def rank(self, pagerank: PageRank, by_position: bool = False) -> Floats:
        """(nodes,) scores. With `by_position`, the walk restarts at early words more often."""
        prior: Floats = np.ones(len(self.document))
        if by_position:
            prior = group_sum(self.node, 1 / (1 + self._batch.position[self.tokens]), len(prior))
        return pagerank.sparse(self.document, *self._edges, prior)

    def on_tokens(self, node_values: Floats) -> Floats:
        """(tokens,) each one's node's value, or 0."""
        values = np.zeros(len(self._batch.form))
        values[self.tokens] = node_values[self.node]
        return values


@dataclass(frozen=True)
class GraphMethod(Method):
    damping: float = option(0.85, "chance that the walk follows an edge", low=0, high=0.999)
    tolerance: float = option(1e-4, "summed change at which PageRank stops", low=0, high=1)
    max_iterations: int = option(100, "most PageRank steps", low=1, high=100_000)

    @property
    def pagerank(self) -> PageRank:
        return PageRank(self.damping, self.tolerance, self.max_iterations)


def _window(default: int) -> int:
    window: int = option(
        default, "words fewer than this many tokens apart are joined", low=2, high=100
    )
    return window


@dataclass(frozen=True)
class SingleRank(GraphMethod):
    """Noun phrases whose words are central in a weighted word graph (Wan and Xiao 2008)."""

    window: int = _window(10)

    weighted: ClassVar[bool] = True
    by_position: ClassVar[bool] = False

    def graph(self, batch: Batch, candidates: Candidates) -> WordGraph:
        is_node = nouns_and_adjectives(batch) if self.needs_tags else batch.content.copy()
        covered = candidates.occurrences.tokens
        is_node[covered] = ~batch.stop[covered]
        return WordGraph(batch, is_node, self.window, self.weighted)

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        graph = self.graph(batch, candidates)
        word_scores = graph.on_tokens(graph.rank(self.pagerank, self.by_position))
        return candidates.first.reduce(np.add, word_scores)


@dataclass(frozen=True)
class PositionRank(SingleRank):
    """SingleRank with a bias to words that come early (Florescu and Caragea 2017)."""

    tolerance: float = option(1e-3, "summed change at which PageRank stops", low=0, high=1)

    by_position: ClassVar[bool] = True
    usual_max_words: ClassVar[int | None] = 3


@dataclass(frozen=True)
class TextRank(SingleRank):
    """Phrases whose words have many different neighbours (Mihalcea and Tarau 2004)."""

    candidates: str = candidate_rule("runs")
    window: int = _window(2)
    top_third: bool = option(False, "build phrases from the best third of the words only")

    weighted: ClassVar[bool] = False

    def rank(self, batch: Batch) -> Ranking:
        if not self.top_third:
            return super().rank(batch)
        candidates = self.propose(batch)
        graph = self.graph(batch, candidates)
        node_scores = graph.rank(self.pagerank)
        third = np.ceil(np.bincount(graph.document) / 3)[graph.document]
        is_kept = graph.on_tokens(1.0 * (ranks_within(graph.document, node_scores) < third)) > 0
        if self.vocabulary is None:
            spans = with_a_word(batch, shortened(batch, stretches(batch, is_kept), self.longest))
        else:
            spans = candidates.occurrences
            spans = spans[spans.count(is_kept | batch.stop) == spans.length]
        candidates = Candidates(batch, self.controls(batch.language).allowed(batch, spans))
        return Ranking(candidates, candidates.first.reduce(np.add, graph.on_tokens(node_scores)))
