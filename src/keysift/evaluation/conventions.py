"""The choices that change a score. Each one is named in the signature."""

import math
from dataclasses import dataclass
from numbers import Real

from keysift.errors import OptionError, unknown, whole_number

CHOICES = {
    "matching": ("stemmed", "exact", "no-punctuation", "overlap"),
    "gold_subset": ("all", "present", "absent"),
    "precision_over": ("k", "list"),
    "average": ("macro", "micro", "f1-of-means"),
}
DEFAULT_MEASURES = ("MAP", "MAP_hits@10", "MRR", "nDCG@10", "P@10", "R@10", "F1@10")
DEFAULT_OVERLAP = 0.5


@dataclass(frozen=True)
class Conventions:
    """How phrases are matched and scores are computed. docs/metrics.md explains each field."""

    matching: str = "stemmed"
    min_overlap: float | None = None
    gold_subset: str = "all"
    precision_over: str = "k"
    average: str = "macro"
    min_grade: float | None = None
    penalty_grade: float = 0.0
    depth: int | None = None

    def __post_init__(self) -> None:
        for option, choices in CHOICES.items():
            if getattr(self, option) not in choices:
                raise unknown(option, getattr(self, option), choices)
        if self.min_overlap is not None:
            if not (_is_number(self.min_overlap) and 0 < self.min_overlap <= 1):
                raise _out_of_range("min_overlap", self.min_overlap, "above 0 and at most 1")
            if self.matching != "overlap":
                raise OptionError("min_overlap has no effect unless matching is 'overlap'.")
        if self.min_grade is not None and not (_is_number(self.min_grade) and self.min_grade > 0):
            raise _out_of_range("min_grade", self.min_grade, "above 0")
        if not (_is_number(self.penalty_grade) and self.penalty_grade <= 0):
            raise _out_of_range("penalty_grade", self.penalty_grade, "of 0 or below, such as -0.5")
        if self.depth is not None:
            whole_number("depth", self.depth, 1)

    @property
    def needed_overlap(self) -> float:
        return DEFAULT_OVERLAP if self.min_overlap is None else self.min_overlap


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def _out_of_range(option: str, value: object, allowed: str) -> OptionError:
    return OptionError(f"{option} must be a number {allowed}, not {value!r}.")
