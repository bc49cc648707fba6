"""The gold of a dataset, normalised once and ready to match any number of runs."""

from collections.abc import Sequence, Sized
from functools import cached_property
from itertools import chain, compress, pairwise
from operator import attrgetter

import numpy as np

from keysift.arrays import Floats, Hashes, Ints, bounds, each, first_seen, salted
from keysift.display import counted, some_of
from keysift.errors import InputError, notice
from keysift.evaluation.conventions import Conventions
from keysift.evaluation.key_hashes import BLANK, key_hashes
from keysift.evaluation.normalise import Normaliser
from keysift.evaluation.presence import TextIndex
from keysift.evaluation.stemmed_gold import looks_stemmed
from keysift.types import Dataset, Document, GoldPhrase

_Phrases = Sequence[GoldPhrase]
_grade, _variants = attrgetter("grade"), attrgetter("variants")


class Gold:
    """The documents to score, and their distinct gold phrases, which are called items.

    Items are numbered through the whole dataset: those of document `d` run from `starts[d]` up
    to `starts[d + 1]`.
    """

    def __init__(self, dataset: Dataset, conventions: Conventions) -> None:
        self.dataset = dataset
        self.conventions = conventions
        self.normaliser = Normaliser(dataset.language or "en", conventions.matching)
        self.stemmed = _is_stemmed(dataset, self.normaliser)
        if conventions.gold_subset != "all":
            require_texts(dataset, f"telling which gold is {conventions.gold_subset}")

        documents = dataset.test.documents
        lists, hashes = self._tidy(list(map(self._in_subset, documents)))
        has_gold = [max(map(_grade, items), default=0) > 0 for items in lists]
        self._report_left_out(documents, has_gold)
        self.documents = list(compress(documents, has_gold))
        lists = list(compress(lists, has_gold))
        self.items = list(chain.from_iterable(lists))
        self.starts: list[int] = bounds(each(len, lists, np.intp)).tolist()

        # The key hash and the item of every accepted spelling, each of shape (spellings,).
        self.spelling_hashes: Hashes = np.concatenate(list(compress(hashes, has_gold)))
        self.item_of_spelling = _owners(list(map(_variants, self.items)))

        # Each has shape (items,).
        self.grades: Floats = each(_grade, self.items, np.float64)
        self.document_of: Ints = np.repeat(np.arange(len(self)), np.diff(self.starts))
        lowest = conventions.min_grade
        self.is_relevant = self.grades > 0 if lowest is None else self.grades >= lowest
        self._check_min_grade()

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def relevant_counts(self) -> Ints:
        """How many phrases there are to find, shape (documents,)."""
        return np.bincount(self.document_of[self.is_relevant], minlength=len(self))

    def item_by_key(self, document: int) -> dict[str, int]:
        """Every key that the document's gold accepts, and its item."""
        phrases = self._in_subset(self.documents[document])
        return distinct_items(phrases, self.normaliser, self.stemmed, self.starts[document])[1]

    def items_of(self, document: int) -> range:
        return range(self.starts[document], self.starts[document + 1])

    def relevant_items(self, document: int) -> list[int]:
        return [item for item in self.items_of(document) if self.is_relevant[item]]

    def text_index(self, document: Document) -> TextIndex:
        return TextIndex(document.text or "", self.normaliser, self.stemmed)

    def _tidy(self, lists: list[_Phrases]) -> tuple[list[_Phrases], list[Hashes]]:
        """Each list without blanks and repeats, and the key hashes of its spellings.

        Most lists have neither, and finding those that do is far quicker than tidying them all.
        """
        hashes, list_of = self._hashed_spellings(lists)
        is_untidy = np.ones(len(hashes), bool)
        if self.conventions.matching != "no-punctuation":
            is_untidy[first_seen(salted(hashes, list_of))[1]] = False
        untidy = np.unique(list_of[is_untidy | (hashes == BLANK)]).tolist()
        by_list = _split(hashes, list_of, len(lists))

        tidied = [distinct_items(lists[at], self.normaliser, self.stemmed)[0] for at in untidy]
        rehashed = _split(*self._hashed_spellings(tidied), len(tidied))
        for at, items, own_hashes in zip(untidy, tidied, rehashed, strict=True):
            lists[at], by_list[at] = items, own_hashes
        return lists, by_list

    def _hashed_spellings(self, lists: Sequence[_Phrases]) -> tuple[Hashes, Ints]:
        """The key hash of every spelling, and the number of its list."""
        variants = list(map(_variants, chain.from_iterable(lists)))
        hashes = key_hashes(list(chain.from_iterable(variants)), self.normaliser, self.stemmed)
        return hashes, _owners(lists)[_owners(variants)]

    def _report_left_out(self, documents: Sequence[Document], has_gold: list[bool]) -> None:
        name, subset = self.dataset.name, self.conventions.gold_subset
        gold = "gold keyphrases" if subset == "all" else f"{subset} gold keyphrases"
        if not any(has_gold):
            raise InputError(
                f"{name}: nothing to score, since no document has {gold}. "
                "`keysift audit` shows what was read."
            )
        if ids := [left.id for left, kept in zip(documents, has_gold, strict=True) if not kept]:
            count = counted(len(ids), "document")
            notice(f"{name}: left out {count} with no {gold} ({some_of(ids)}).")

    def _in_subset(self, document: Document) -> _Phrases:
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


def _owners(groups: Sequence[Sized]) -> Ints:
    """The number of the group that each member belongs to, with the groups laid end to end."""
    return np.repeat(np.arange(len(groups)), each(len, groups, np.intp))


def _split(hashes: Hashes, owners: Ints, groups: int) -> list[Hashes]:
    edges = bounds(np.bincount(owners, minlength=groups)).tolist()
    return [hashes[start:end] for start, end in pairwise(edges)]


def distinct_items(
    phrases: _Phrases, normaliser: Normaliser, stemmed: bool, first: int = 0
) -> tuple[list[GoldPhrase], dict[str, int]]:
    """Drop blanks, and merge phrases that share a key into one with the highest grade.

    Gives the items, and the number of the item for each key, counting from `first`.
    """
    items: list[GoldPhrase] = []
    item_by_key: dict[str, int] = {}
    for phrase in phrases:
        keys = normaliser.many(phrase.variants, stemmed)
        spellings = tuple(text for text, key in zip(phrase.variants, keys, strict=True) if key)
        if not spellings:
            continue
        if normaliser.matching == "no-punctuation":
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
    stemmed = dataset.stemmed_gold
    if stemmed is None and (stemmed := looks_stemmed(dataset, normaliser.language)):
        notice(
            f"{dataset.name}: the gold looks stemmed already, so it is not stemmed again. "
            "Pass --no-stemmed-gold (stemmed_gold=False) if that is wrong."
        )
    if stemmed and normaliser.matching == "exact":
        notice(f"{dataset.name}: exact matching will miss most phrases of stemmed gold.")
    return bool(stemmed)
