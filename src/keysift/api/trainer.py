"""Turning labelled documents into models, and keeping them away from what they will score."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from keysift.analysis.sketches import duplicate_groups, found_among, sketch
from keysift.api.extractor import Extractor, analyse
from keysift.api.texts import in_batches
from keysift.api.trained import TrainedExtractor
from keysift.arrays import Bools
from keysift.errors import InputError, whole_number
from keysift.evaluation.normalise import Normaliser
from keysift.evaluation.stemmed_gold import looks_stemmed
from keysift.methods.learned.fitting import Recipe
from keysift.methods.learned.method import Learned
from keysift.methods.learned.model import Examples, Model
from keysift.methods.options import checked
from keysift.methods.registry import LEARNED
from keysift.types import Dataset, Document

FOLDS = 5


class Trainer:
    """The training documents of a dataset, described once for any number of models."""

    def __init__(
        self,
        dataset: Dataset,
        language: str,
        seed: int,
        options: Mapping[str, Any],
        nlp: Any = None,
    ) -> None:
        self._dataset, self.language, self._nlp = dataset, language, nlp
        self._seed = whole_number("seed", seed, 0)
        self._options = checked(Learned, LEARNED, options)
        self._method = Learned(**self._options)
        self.documents = [item for item in dataset.train if item.text and item.keyphrases]
        if not self.documents:
            raise InputError(
                f"{dataset.name} has no document with both a text and keyphrases to train on. "
                "Check its columns with `keysift audit`."
            )
        self.examples = self._examples()

    def _examples(self) -> Examples:
        normalise = Normaliser(self.language)
        stemmed = self._dataset.stemmed_gold
        if stemmed is None:
            stemmed = looks_stemmed(self._dataset, self.language)

        def grades(document: Document) -> dict[str, float]:
            rising = sorted(document.keyphrases, key=lambda gold: gold.grade)
            return {
                normalise.gold(variant, stemmed): gold.grade
                for gold in rising
                for variant in gold.variants
            }

        parts, remaining = [], iter(self.documents)
        for texts in in_batches(self.documents, self._nlp):
            gold = [grades(next(remaining)) for _ in texts]
            batch = analyse(texts, self.language, self._method)
            candidates = self._method.propose(batch)
            keys = map(normalise, batch.spellings(candidates.first.start, candidates.first.length))
            owners = candidates.document.tolist()
            grade = np.array([gold[at].get(key, 0.0) for at, key in zip(owners, keys, strict=True)])
            parts.append(Examples.of(batch, candidates, grade))
        return Examples.joined(parts)

    def fit(self, is_chosen: Bools | None = None, **card: Any) -> TrainedExtractor:
        """A model of the chosen documents, or of all. `card` adds to what it records."""
        examples = self.examples if is_chosen is None else self.examples.only(is_chosen)
        if not len(examples.grade):
            raise self._too_few()
        model = Model.fit(examples, Recipe(self._seed))
        trained_on = {
            "dataset": self._dataset.name,
            "documents": len(examples.sketches),
            "keyphrases": int((examples.grade > 0).sum()),
        }
        facts = {"language": self.language, "options": self._options, "seed": self._seed}
        card = {**facts, "trained_on": trained_on, **card, **model.card}
        return TrainedExtractor(replace(model, card=card), LEARNED, self._nlp)

    def held_out(self, scored: Sequence[Document]) -> list[tuple[Extractor, Sequence[Document]]]:
        """Models that each come with some of `scored`, and saw neither those nor a duplicate."""
        sketches = np.vstack(
            [sketch(analyse(texts, self.language, self._method)) for texts in in_batches(scored)]
        )
        fold = np.zeros(len(scored), np.intp)
        if not self._dataset.has_splits:
            groups = duplicate_groups(sketches)
            fold = np.random.default_rng(self._seed).permutation(groups.max() + 1)[groups] % FOLDS
        shares: list[tuple[Extractor, Sequence[Document]]] = []
        for number in np.unique(fold):
            is_unseen = ~found_among(self.examples.sketches, sketches[fold == number])
            own = [scored[index] for index in (fold == number).nonzero()[0]]
            shares.append((self.fit(is_unseen), own))
        return shares

    def _too_few(self) -> InputError:
        return InputError(
            f"{self._dataset.name} has too few different labelled documents to train on some "
            "and score others. Label more: 30 is a good start."
        )
