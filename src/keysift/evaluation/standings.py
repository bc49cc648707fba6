"""Several systems on one dataset: their order, their intervals, and the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from keysift.display import counted, listed
from keysift.evaluation.gold import Gold
from keysift.evaluation.measures import Measure, Statistics
from keysift.evaluation.run_scores import Evaluation
from keysift.evaluation.significance import (
    ALPHA,
    TIE,
    bootstrap_intervals,
    holm,
    permutation_p_values,
)
from keysift.types import SystemRun

_FEWEST_DOCUMENTS = 10


@dataclass(frozen=True)
class SystemResult:
    """One system on one dataset.

    `p_value` (corrected), `wins`, `ties` and `losses` set it against the best system on the first
    measure; the best has None for each. `seen` counts scored documents that it was trained on.
    """

    name: str
    scores: Evaluation = field(repr=False)
    intervals: dict[str, tuple[float, float]] = field(repr=False)
    words_per_second: float | None
    seen: int
    p_value: float | None = None
    wins: int | None = None
    ties: int | None = None
    losses: int | None = None


@dataclass(frozen=True)
class DatasetResult:
    """Every system on one dataset, best first by `measure`."""

    name: str
    documents: int
    signature: str
    measure: str
    best: str
    tied_with_best: list[str]
    verdict: str
    systems: list[SystemResult]


def rank_systems(
    gold: Gold, runs: Sequence[SystemRun], measures: Sequence[Measure], seed: int
) -> DatasetResult:
    measure = str(measures[0])
    scored = [(run, Evaluation(gold, run.run, measures)) for run in runs]
    # Rounding lets the order given settle a tie that floating point would break at random.
    scored.sort(key=lambda pair: -round(pair[1][measure], 12))
    statistics = [scores._statistics for _, scores in scored]
    intervals = iter(bootstrap_intervals([s for each in statistics for s in each.values()], seed))
    duels = _against_best([each[measure] for each in statistics], seed)
    systems = [
        SystemResult(
            run.name,
            scores,
            {name: next(intervals) for name in scores},
            run.words_per_second,
            run.seen,
            *duel,
        )
        for (run, scores), duel in zip(scored, duels, strict=True)
    ]
    best, *others = systems
    too_few = len(gold) < _FEWEST_DOCUMENTS
    tied = [other for other in others if too_few or (other.p_value or 0) > ALPHA]
    return DatasetResult(
        name=gold.dataset.name,
        documents=len(gold),
        signature=best.scores.signature,
        measure=measure,
        best=best.name,
        tied_with_best=[system.name for system in tied],
        verdict=_verdict(systems, tied, measure),
        systems=systems,
    )


_Duel = tuple[float, int, int, int] | tuple[None, None, None, None]


def _against_best(systems: Sequence[Statistics], seed: int) -> list[_Duel]:
    """Each system's corrected p-value, wins, ties and losses against the first."""
    duels: list[_Duel] = [(None, None, None, None)]
    if len(systems) == 1:
        return duels
    # The best was picked after seeing the scores, so every pair counts towards the correction.
    p_values = permutation_p_values(systems, seed)
    corrected = dict(zip(p_values, holm(list(p_values.values())), strict=True))
    for other in range(1, len(systems)):
        gaps = systems[other].per_document - systems[0].per_document
        wins, losses = int((gaps > TIE).sum()), int((gaps < -TIE).sum())
        duels.append((corrected[0, other], wins, len(gaps) - wins - losses, losses))
    return duels


def _verdict(systems: Sequence[SystemResult], tied: Sequence[SystemResult], measure: str) -> str:
    best, *others = systems
    score, documents = f"{best.scores[measure]:.3f}", best.scores.documents
    if not others:
        sentence = f"{best.name} scores {score} {measure}, with no other system to compare"
    elif documents < _FEWEST_DOCUMENTS:
        sentence = (
            f"Too few documents to name a winner: there {'is' if documents == 1 else 'are'} "
            f"{documents}, and a verdict needs at least {_FEWEST_DOCUMENTS}"
        )
    elif tied:
        names = listed([system.name for system in [best, *tied]])
        sentence = f"{names} are too close to call on {measure}"
        if len(tied) < len(others):
            sentence += f"; {best.name} beats the rest"
    else:
        p_value = max(other.p_value or 0 for other in others)
        chance = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
        sentence = (
            f"{best.name} wins on {measure}, with {score} against "
            f"{others[0].scores[measure]:.3f} for {others[0].name} ({chance})"
        )
    flattered = [
        f"{system.name} was trained on {system.seen:,} of the {counted(documents, 'document')}"
        for system in [best, *tied]
        if system.seen
    ]
    return (
        f"{sentence}, but {listed(flattered)}, which flatters it." if flattered else f"{sentence}."
    )
