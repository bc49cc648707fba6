"""The measures: their names, and how each is read off the hit matrix."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from keysift.arrays import Floats, Ints
from keysift.errors import OptionError, unknown
from keysift.evaluation.conventions import DEFAULT_MEASURES
from keysift.evaluation.hits import Hits, places_in_groups


def _first_column(means: Floats) -> Floats:
    return means[..., 0]


@dataclass(frozen=True)
class Statistics:
    """What a measure needs from each document. Intervals and tests resample these rows.

    `combine` turns means of the columns, shape (..., columns), into scores, shape (...). It is no
    lambda, so that results can be pickled.
    """

    columns: Floats  # (documents, columns)
    combine: Callable[[Floats], Floats] = _first_column

    @property
    def score(self) -> float:
        return float(self.combine(self.columns.mean(axis=0)))

    @property
    def per_document(self) -> Floats:
        return self.combine(self.columns)


@dataclass(frozen=True)
class Measure:
    """A family such as `P`, and a cutoff: a rank, "O" for the gold count, "M" or None for all."""

    family: str
    cutoff: int | str | None = None

    def __str__(self) -> str:
        return self.family if self.cutoff is None else f"{self.family}@{self.cutoff}"

    def statistics(self, hits: Hits) -> Statistics:
        return _FAMILIES[self.family](_Top(hits, self.cutoff))


def parse_measure(name: str) -> Measure:
    """The measure for a name in any case, or for an alias."""
    family, at, cutoff = (part.strip() for part in str(name).partition("@"))
    known = {spelling.lower(): spelling for spelling in _FAMILIES} | _ALIASES
    if family.lower() not in known:
        suffix = at + cutoff if re.fullmatch(_CUTOFF, cutoff) else ""
        raise unknown("measure", name, (spelling + suffix for spelling in _FAMILIES))
    family = known[family.lower()]
    if not at:
        return Measure(family)
    if not re.fullmatch(_CUTOFF, cutoff):
        raise OptionError(
            f"Measure {name!r} has a bad cutoff. After @ put a rank of 1 or more, as in "
            f"{family}@10, or O for the gold count, or M for the whole list."
        )
    return Measure(family, int(cutoff) if cutoff.isdigit() else cutoff.upper())


def parse_measures(names: str | Iterable[str] | None) -> list[Measure]:
    """Measures from a list of names or one comma-separated string; None gives the defaults."""
    if names is None:
        names = DEFAULT_MEASURES
    elif isinstance(names, str) or not isinstance(names, Iterable):
        names = [name for name in str(names).split(",") if name.strip()]
    measures = list(dict.fromkeys(map(parse_measure, names)))
    if not measures:
        raise OptionError("Name at least one measure, such as MAP or F1@10.")
    return measures


class _Top:
    """The hit matrix down to a cutoff. Arrays have shape (documents,) unless noted."""

    def __init__(self, hits: Hits, cutoff: int | str | None) -> None:
        self.hits = hits
        self.gold = hits.gold
        self.relevant = hits.gold.relevant_counts
        self.whole_list = cutoff in (None, "M")
        if cutoff == "O":
            self.k = self.relevant
        else:
            rank = cutoff if isinstance(cutoff, int) else np.iinfo(np.int64).max
            self.k = np.full(len(self.gold), rank, dtype=np.int64)
        self.listed = np.minimum(hits.lengths, self.k)
        self.is_within = hits.rank <= self.k[hits.document]  # (cells,)
        is_hit = self.is_within & self.gold.is_relevant[hits.item]
        self.document, self.rank = hits.document[is_hit], hits.rank[is_hit]  # (hits,)
        self.found = self.total(self.document)

    def total(self, document: Ints, values: Floats | None = None) -> Floats:
        return np.bincount(document, values, minlength=len(self.gold)).astype(np.float64)

    @property
    def predicted(self) -> Ints:
        """What precision divides by."""
        over_list = self.whole_list or self.gold.conventions.precision_over == "list"
        return self.listed if over_list else self.k

    @cached_property
    def hit_number(self) -> Ints:
        """1 for a document's first hit, 2 for its second; shape (hits,)."""
        return places_in_groups(self.document)

    @property
    def precision_sum(self) -> Floats:
        return self.total(self.document, self.hit_number / self.rank)


def _ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """Division in which anything over 0 is 0."""
    return np.asarray(
        np.divide(above, below, out=np.zeros(np.shape(above)), where=np.not_equal(below, 0))
    )


def _quotient(means: Floats) -> Floats:
    return _ratio(means[..., 0], means[..., 1])


def _harmonic_mean(means: Floats) -> Floats:
    return _ratio(2 * means.prod(axis=-1), means.sum(axis=-1))


def _mean_of(scores: Floats) -> Statistics:
    return Statistics(scores[:, None])


def _share(top: _Top, above: Floats, below: Ints) -> Statistics:
    if top.gold.conventions.average != "micro":
        return _mean_of(_ratio(above, below))
    return Statistics(np.column_stack([above, below]), _quotient)


def _f1(top: _Top) -> Statistics:
    if top.gold.conventions.average != "f1-of-means":
        # The harmonic mean of found / predicted and found / relevant.
        return _share(top, 2 * top.found, top.predicted + top.relevant)
    precision, recall = _ratio(top.found, top.predicted), _ratio(top.found, top.relevant)
    return Statistics(np.column_stack([precision, recall]), _harmonic_mean)


def _ndcg(top: _Top, exponential: bool) -> Statistics:
    gold, hits = top.gold, top.hits
    highest = np.maximum.reduceat(gold.grades, gold.starts[:-1])

    def gain(grade: Floats | float, document: Ints) -> Floats:
        """Gains are scaled by the document's highest, which cancels out and cannot overflow."""
        if exponential:
            return np.asarray(np.exp2(grade - highest[document]) - np.exp2(-highest[document]))
        return grade / highest[document]

    document, rank = hits.document[top.is_within], hits.rank[top.is_within]
    discount = 1 / np.log2(rank + 1)
    earned = top.total(document, gain(gold.grades[hits.item[top.is_within]], document) * discount)
    if gold.conventions.penalty_grade:
        discounts_up_to = np.cumsum([0, *(1 / np.log2(np.arange(top.listed.max()) + 2))])
        wrong = discounts_up_to[top.listed] - top.total(document, discount)
        earned += wrong * gain(gold.conventions.penalty_grade, np.arange(len(gold)))

    document, rank = gold.document_of, places_in_groups(gold.document_of)  # (items,)
    ideal_grades = gold.grades[np.lexsort((-gold.grades, document))].clip(min=0)
    ideal = gain(ideal_grades, document) / np.log2(rank + 1) * (rank <= top.k[document])
    return _mean_of(_ratio(earned, top.total(document, ideal)))


_FAMILIES: dict[str, Callable[[_Top], Statistics]] = {
    "P": lambda top: _share(top, top.found, top.predicted),
    "R": lambda top: _share(top, top.found, top.relevant),
    "F1": _f1,
    "MRR": lambda top: _mean_of(top.total(top.document, (top.hit_number == 1) / top.rank)),
    "MAP": lambda top: _mean_of(_ratio(top.precision_sum, top.relevant)),
    "MAP_hits": lambda top: _mean_of(_ratio(top.precision_sum, top.found)),
    "MAP_min": lambda top: _mean_of(_ratio(top.precision_sum, np.minimum(top.k, top.relevant))),
    "nDCG": lambda top: _ndcg(top, exponential=False),
    "nDCG_exp": lambda top: _ndcg(top, exponential=True),
}
_ALIASES = {"ap": "MAP", "rr": "MRR", "precision": "P", "recall": "R"}
_CUTOFF = "[OoMm]|0*[1-9][0-9]{0,14}"
