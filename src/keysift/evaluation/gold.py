"""The gold of a dataset, normalised once and ready to match any number of runs."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from keysift.errors import InputError, notice
from keysift.evaluation.conventions import Conventions
from keysift.evaluation.normalise import Normaliser, looks_stemmed
from keysift.evaluation.presence import TextIndex
from keysift.evaluation.wording import counted, examples
from keysift.types import Dataset, Document, GoldPhrase

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Gold:
    """The documents to score, and their distinct gold phrases, which are called items.

    Items are numbered through the whole dataset: those of document `d` run from `starts[d]` up
    to `starts[d + 1]`. `item_by_key[d]` maps every accepted key to its item.
    """

    def __init__(self, dataset: Dataset, conventions: Conventions) -> None:
        self.dataset = dataset
        self.conventions = conventions
        self.normaliser = Normaliser(dataset.language or "en", conventions.matching)
        self.stemmed = _is_stemmed(dataset, self.normaliser)
        self.documents: list[Document] = []
        self.item_by_key: list[dict[str, int]] = []
        self.items: list[GoldPhrase] = []
        self.starts = [0]
        if conventions.gold_subset != "all":
            require_texts(dataset, f"telling which gold is {conventions.gold_subset}")
        self._add_documents()

        # Each has shape (items,).
        self.grades: Floats = np.array([item.grade for item in self.items], dtype=np.float64)
        self.document_of: Integers = np.repeat(np.arange(len(self)), np.diff(self.starts))
        lowest = conventions.min_grade
        self.is_relevant = self.grades > 0 if lowest is None else self.grades >= lowest
        self._check_min_grade()

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def relevant_counts(self) -> Integers:
        """How many phrases there are to find, shape (documents,)."""
        return np.bincount(self.document_of[self.is_relevant], minlength=len(self))

    def items_of(self, document: int) -> range:
        return range(self.starts[document], self.starts[document + 1])

    def relevant_items(self, document: int) -> list[int]:
        return [item for item in self.items_of(document) if self.is_relevant[item]]

    def text_index(self, document: Document) -> TextIndex:
        return TextIndex(document.text or "", self.normaliser, self.stemmed)

    def _add_documents(self) -> None:
        subset = self.conventions.gold_subset
        without_gold = []
        for document in self.dataset.test:
            items, item_by_key = distinct_items(
                self._in_subset(document), self.normaliser, self.stemmed, len(self.items)
            )
            if not any(item.grade > 0 for item in items):
                without_gold.append(document.id)
                continue
            self.documents.append(document)
            self.item_by_key.append(item_by_key)
            self.items += items
            self.starts.append(len(self.items))

        gold = "gold keyphrases" if subset == "all" else f"{subset} gold keyphrases"
        name = self.dataset.name
        if not self.documents:
            raise InputError(
                f"{name}: nothing to score, since no document has {gold}. "
                "`keysift audit` shows what was read."
            )
        if without_gold:
            count = counted(len(without_gold), "document")
            notice(f"{name}: left out {count} with no {gold} ({examples(without_gold)}).")

    def _in_subset(self, document: Document) -> tuple[GoldPhrase, ...]:
        if self.conventions.gold_subset == "all":
            return document.keyphrases
        text = self.text_index(document)
        wanted = self.conventions.gold_subset == "present"
        items, _ = distinct_items(document.keyphrases, self.normaliser, self.stemmed)
        return tuple(item for item in items if text.has_gold(item) == wanted)

    def _check_min_grade(self) -> None:
        below = int(np.count_nonzero(self.relevant_counts == 0))
        name, lowest = self.dataset.name, self.conventions.min_grade
        if below == len(self):
            raise InputError(
                f"{name}: no gold phrase has a grade of {lowest:g} or more. "
                f"Lower min_grade: the highest grade is {self.grades.max():g}."
            )
        if below:
            notice(
                f"{name}: in {counted(below, 'document')} no grade reaches {lowest:g}, "
                "which scores 0 on every measure but nDCG."
            )


def distinct_items(
    phrases: tuple[GoldPhrase, ...], normaliser: Normaliser, stemmed: bool, first: int = 0
) -> tuple[list[GoldPhrase], dict[str, int]]:
    """Drop blanks, and merge phrases that share a key into one with the highest grade.

    Gives the items, and the number of the item for each key, counting from `first`.
    """
    variants = [variant for phrase in phrases for variant in phrase.variants]
    ignore_punctuation = normaliser.matching == "no-punctuation"
    if len(variants) == len(phrases) and not ignore_punctuation:
        keys = normaliser.many(variants, stemmed)
        item_by_key = {key: item for item, key in enumerate(keys, first) if key}
        if len(item_by_key) == len(phrases):  # The usual case: nothing to drop or merge.
            return list(phrases), item_by_key

    items: list[GoldPhrase] = []
    item_by_key = {}
    for phrase in phrases:
        keys = normaliser.many(phrase.variants, stemmed)
        spellings = tuple(text for text, key in zip(phrase.variants, keys, strict=True) if key)
        if not spellings:
            continue
        if ignore_punctuation:
            keys += [normaliser.spaced(spelling, stemmed) for spelling in spellings]
        at = next((item_by_key[key] - first for key in keys if key in item_by_key), len(items))
        if at == len(items):
            items.append(GoldPhrase(spellings, phrase.grade))
        else:
            earlier = items[at]
            items[at] = GoldPhrase(earlier.variants + spellings, max(earlier.grade, phrase.grade))
        for key in filter(None, keys):
            item_by_key.setdefault(key, first + at)
    return items, item_by_key


def require_texts(dataset: Dataset, purpose: str) -> None:
    if dataset.documents and all(document.text is None for document in dataset):
        raise InputError(
            f"{dataset.name} holds keyphrases but no texts, and {purpose} needs them. "
            "Give a dataset that has both."
        )


def _is_stemmed(dataset: Dataset, normaliser: Normaliser) -> bool:
    stemmed = dataset.stemmed
    if stemmed is None and (stemmed := looks_stemmed(dataset, normaliser.language)):
        notice(
            f"{dataset.name}: the gold looks stemmed already, so it is not stemmed again. "
            "Pass --no-stemmed-gold (stemmed_gold=False) if that is wrong."
        )
    if stemmed and normaliser.matching == "exact":
        notice(f"{dataset.name}: exact matching will miss most phrases of stemmed gold.")
    return bool(stemmed)
