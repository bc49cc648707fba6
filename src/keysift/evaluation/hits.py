"""Matching a run against the gold, once, into the hit matrix that every measure reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from keysift.errors import InputError, notice
from keysift.evaluation.gold import Gold, Integers
from keysift.evaluation.wording import counted, examples
from keysift.types import Run

NO_ITEM = -1


@dataclass(frozen=True)
class Hits:
    """A sparse documents x ranks matrix whose cells are the gold items that were found.

    Cells are in order of document, then rank. An item is in at most one cell.
    """

    gold: Gold
    lengths: Integers  # (documents,) how many phrases each list keeps
    document: Integers  # (cells,)
    rank: Integers  # (cells,) counted from 1
    item: Integers  # (cells,)

    def item_ranks(self) -> Integers:
        """The rank at which each item was found, or 0; shape (items,)."""
        ranks = np.zeros(len(self.gold.items), dtype=np.int64)
        ranks[self.item] = self.rank
        return ranks


def match(gold: Gold, run: Run, depth: int | None) -> Hits:
    """Match each document's first `depth` distinct phrases."""
    find_items = _LOOSE_MATCHERS.get(gold.conventions.matching)
    lengths: list[int] = []
    found: list[int] = []
    for document, item_by_key in zip(gold.documents, gold.item_by_key, strict=True):
        phrases = run.get(document.id, ())
        if find_items:
            ranked = ranking(gold, phrases, depth)
            lengths.append(len(ranked))
            found += find_items(gold, ranked, item_by_key)
        else:
            keys = list(filter(None, dict.fromkeys(gold.normaliser.many(phrases))))[:depth]
            lengths.append(len(keys))
            found += map(item_by_key.get, keys, repeat(NO_ITEM))

    items = np.array(found, dtype=np.int64)  # (predictions,)
    places = np.flatnonzero(items != NO_ITEM)
    _, firsts = np.unique(items[places], return_index=True)
    places = places[np.sort(firsts)]  # (cells,) a second variant of an item is no hit
    document_of = gold.document_of[items[places]]
    list_starts = np.cumsum([0, *lengths])
    ranks = places - list_starts[document_of] + 1
    return Hits(gold, np.array(lengths, dtype=np.int64), document_of, ranks, items[places])


def ranking(gold: Gold, phrases: Sequence[str], depth: int | None) -> dict[str, str]:
    """The list as it is scored, without blanks and repeats: key -> phrase, best first."""
    ranked: dict[str, str] = {}
    for key, phrase in zip(gold.normaliser.many(phrases), phrases, strict=True):
        if len(ranked) == depth:
            break
        if key:
            ranked.setdefault(key, phrase)
    return ranked


def _items_without_punctuation(
    gold: Gold, ranked: dict[str, str], item_by_key: dict[str, int]
) -> list[int]:
    return [
        item_by_key.get(key, item_by_key.get(gold.normaliser.spaced(phrase), NO_ITEM))
        for key, phrase in ranked.items()
    ]


def _items_by_overlap(gold: Gold, ranked: dict[str, str], item_by_key: dict[str, int]) -> list[int]:
    """Each phrase in turn takes the free item it overlaps most, so no later one changes a hit."""
    gold_words = {key: set(key.split()) for key in item_by_key}
    found: list[int] = []
    taken: set[int] = set()
    for key in ranked:
        words = set(key.split())
        closeness = {
            other: (len(words & other_words) / len(words | other_words), other == key)
            for other, other_words in gold_words.items()
            if item_by_key[other] not in taken and not words.isdisjoint(other_words)
        }
        closest = max(closeness, key=closeness.__getitem__, default=None)
        if closest is None or closeness[closest][0] < gold.conventions.needed_overlap:
            found.append(NO_ITEM)
        else:
            found.append(item_by_key[closest])
            taken.add(item_by_key[closest])
    return found


_LOOSE_MATCHERS = {"no-punctuation": _items_without_punctuation, "overlap": _items_by_overlap}


def check_ids(gold: Gold, run: Run, label: str) -> None:
    """Report the ids that only one side has. `label` names the run in the messages."""
    name = gold.dataset.name
    missing = [document.id for document in gold.documents if document.id not in run]
    known = {document.id for document in gold.dataset}.union(gold.dataset.empty_ids)
    unknown = [id_ for id_ in run if id_ not in known]
    tested = {document.id for document in gold.dataset.test}.union(gold.dataset.empty_ids)
    untested = [id_ for id_ in run if id_ in known and id_ not in tested]
    if len(missing) == len(gold):
        has = f"has ids like {next(iter(run))!r}" if run else "is empty"
        fix = "Only the test split is scored." if untested else "Use the same ids in both."
        raise InputError(
            f"No id is shared: {label} {has}, but the documents to score in {name} have ids like "
            f"{missing[0]!r}. {fix}"
        )
    if missing:
        notice(
            f"{name}: {len(missing):,} of {counted(len(gold), 'document')} missing from {label}, "
            f"scored as 0 ({examples(missing)})."
        )
    if unknown:
        notice(
            f"{name}: ignored {counted(len(unknown), 'unknown id')} in {label} "
            f"({examples(unknown)})."
        )
    if untested:
        notice(
            f"{name}: ignored {counted(len(untested), 'document')} in {label} "
            "from outside the test split."
        )
