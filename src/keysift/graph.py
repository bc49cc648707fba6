"""PageRank, for many small graphs at once or for one dense one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keysift.arrays import Floats, Ints, group_sum, run_starts


@dataclass(frozen=True)
class PageRank:
    damping: float = 0.85
    tolerance: float = 1e-4  # on the summed change of a graph's scores, which add up to 1
    max_iterations: int = 100

    def sparse(self, graph_of: Ints, source: Ints, target: Ints, prior: Floats) -> Floats:
        """Rank the nodes of undirected graphs laid end to end. An edge may be listed many times.

        `graph_of` and `prior` are (nodes,); `source` and `target` are (edges,).
        """
        size = len(graph_of)
        ends, other_ends = np.concatenate([source, target]), np.concatenate([target, source])
        degree = np.bincount(ends, minlength=size).astype(np.float64)
        return self._iterate(
            # SciPy's sparse product is quicker, but saves less than importing it costs.
            lambda shares: group_sum(ends, shares.take(other_ends), size),
            degree,
            graph_of,
            prior,
        )

    def dense(self, weights: Floats) -> Floats:
        """Rank one graph, where `weights[i, j]` is the edge from i to j."""
        size = len(weights)
        return self._iterate(
            # Unlike BLAS, einsum sums in one order however many threads there are.
            lambda shares: np.einsum("i,ij->j", shares, weights),
            weights.sum(axis=1),
            np.zeros(size, np.intp),
            np.ones(size),
        )

    def _iterate(
        self, spread: Callable[[Floats], Floats], degree: Floats, graph_of: Ints, prior: Floats
    ) -> Floats:
        if not len(degree):
            return prior
        graph_starts = run_starts(graph_of).nonzero()[0]
        sizes = np.bincount(graph_of)[graph_of[graph_starts]]  # (graphs,)

        def normalised(values: Floats) -> Floats:
            return values / np.add.reduceat(values, graph_starts).repeat(sizes)

        prior = normalised(prior)
        # An edgeless node hands its score back in proportion to the prior. That only scales the
        # solution, so it is left out here and made up for at the end.
        has_edges = degree > 0
        restart = (1 - self.damping) * prior
        share = self.damping * has_edges / np.where(has_edges, degree, 1)
        scores = np.where(has_edges, prior, restart)
        final = scores.copy()
        running = np.ones(len(sizes), bool)
        for _ in range(self.max_iterations):
            previous, scores = scores, restart + spread(scores * share)
            change = np.add.reduceat(np.abs(scores - previous), graph_starts)
            # Each graph stops by itself, so that its scores do not depend on its neighbours.
            settled = running & (change < self.tolerance)
            if settled.any():
                np.copyto(final, scores, where=settled.repeat(sizes))
                running &= ~settled
                if not running.any():
                    break
        np.copyto(final, scores, where=running.repeat(sizes))
        return normalised(final)
