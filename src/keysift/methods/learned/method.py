"""Trained models as methods: the user's own, and the one that ships as `auto`."""

from dataclasses import dataclass, field, fields, replace
from functools import cache

import numpy as np

from keysift.analysis.batch import Batch
from keysift.arrays import Floats, Ints
from keysift.candidates.phrases import Candidates
from keysift.methods.base import Method, candidate_rule
from keysift.methods.kpminer import KpMiner
from keysift.methods.learned.model import Model
from keysift.methods.learned.polish import polished
from keysift.methods.options import option
from keysift.methods.selection import Ranking
from keysift.storage import DATA

DEFAULT_MODEL = DATA / "auto.keysift"


@dataclass(frozen=True)
class Learned(Method):
    """What your own labels favour; `keysift train` makes it, and `compare` cross-validates it."""

    candidates: str = candidate_rule("generous")
    trained: Model | None = field(default=None, repr=False)

    @property
    def model(self) -> Model:
        return self.trained or _default_model()

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        return self.model.chances(batch, candidates) if len(candidates) else np.zeros(0)

    @property
    def needs_tags(self) -> bool:
        return True

    @property
    def training_sketches(self) -> Ints:
        return self.model.sketches


@dataclass(frozen=True)
class Auto(Learned):
    """What a small model, trained on news, abstracts and papers, finds likeliest. The default."""

    diversity: float = option(0.1, "how readily overlapping phrases are dropped", low=0, high=1)

    def score(self, batch: Batch, candidates: Candidates) -> Floats:
        scores = super().score(batch, candidates)
        return polished(batch, candidates, scores) if self.vocabulary is None else scores

    def rank(self, batch: Batch) -> Ranking:
        if batch.has_tags:
            return super().rank(batch)
        controls = {entry.name: getattr(self, entry.name) for entry in fields(Method)}
        return replace(KpMiner(**controls), candidates="ngrams").rank(batch)


@cache
def _default_model() -> Model:
    return Model.load(DEFAULT_MODEL)
