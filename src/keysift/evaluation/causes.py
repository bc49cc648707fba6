"""Why a system found or missed each gold phrase."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from keysift.evaluation.gold import Gold
from keysift.evaluation.hits import match, ranking
from keysift.evaluation.measures import Measure
from keysift.evaluation.presence import TextIndex
from keysift.types import SystemRun

CAUSES = {
    "hit": "hit",
    "ranked_too_low": "ranked too low",
    "overlapped": "overlapped by another phrase",
    "never_a_candidate": "never a candidate",
    "not_in_text": "not in the text",
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one gold phrase. `cause` is a key of `CAUSES`.

    `rank` is its own, or for "overlapped" that of `overlapped_by`. A candidate that did not make
    the system's list is ranked too low with no rank.
    """

    phrase: str
    grade: float
    cause: str
    rank: int | None = None
    overlapped_by: str | None = None


class Diagnosis:
    """One system's outcomes, where a hit is a match among its first `top_n` phrases.

    An outside run has no candidates but the phrases it lists.
    """

    def __init__(self, gold: Gold, system: SystemRun, top_n: int) -> None:
        self._gold = gold
        self._system = system
        self._top_n = top_n
        self.hits = match(gold, system.run, gold.conventions.depth)
        self._reachable = match(gold, system.candidates or system.run, depth=None)
        self._ranks: list[int] = self.hits.item_ranks().tolist()
        self._is_candidate: list[bool] = (self._reachable.item_ranks() > 0).tolist()

    @cached_property
    def recall(self) -> float:
        return Measure("R", self._top_n).statistics(self.hits).score

    @cached_property
    def best_recall(self) -> float:
        """The recall of a list that held every candidate."""
        return Measure("R").statistics(self._reachable).score

    def top(self, document: int) -> list[str]:
        """The phrases that count, best first."""
        phrases = self._system.run.get(self._gold.documents[document].id, ())
        depth = min(self._top_n, int(self.hits.lengths[document]))
        return list(ranking(self._gold, phrases, depth).values())

    def outcomes(self, document: int, text: TextIndex) -> list[Outcome]:
        """The outcome of each relevant gold phrase, in the gold's order."""
        gold = self._gold
        listed = len(self._system.run.get(gold.documents[document].id, ()))
        was_cut = gold.conventions.depth is not None and listed >= gold.conventions.depth
        top = self.top(document)
        # Token number -> the best rank among the top phrases that cover it.
        covering = {
            token: rank
            for rank in range(len(top), 0, -1)
            for occurrence in text.occurrences(top[rank - 1])
            for token in occurrence
        }
        outcomes = []
        for item in gold.relevant_items(document):
            phrase, rank, by = gold.items[item], self._ranks[item], None
            is_candidate = self._is_candidate[item]
            if rank or (is_candidate and was_cut):
                cause = "hit" if 0 < rank <= self._top_n else "ranked_too_low"
            elif overlapping := covering.keys() & chain(*text.gold_occurrences(phrase)):
                rank = min(covering[token] for token in overlapping)
                cause, by = "overlapped", top[rank - 1]
            elif is_candidate:
                cause = "ranked_too_low"
            elif gold.documents[document].text is None or text.has_gold(phrase):
                cause = "never_a_candidate"
            else:
                cause = "not_in_text"
            outcomes.append(Outcome(phrase.phrase, phrase.grade, cause, rank or None, by))
        return outcomes
