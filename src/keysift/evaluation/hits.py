"""Matching a run against the gold, once, into the hit matrix that every measure reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from keysift.arrays import Ints, bounds, each, first_seen, salted
from keysift.evaluation.gold import Gold
from keysift.evaluation.key_hashes import BLANK, key_hashes
from keysift.types import Run

_NO_ITEM = -1

# The length of each list as it is scored, and the item that each of those phrases matches.
_Found = tuple[Ints, Ints]


@dataclass(frozen=True)
class Hits:
    """A sparse documents x ranks matrix whose cells are the gold items that were found.

    Cells are in order of document, then rank. An item is in at most one cell.
    """

    gold: Gold
    lengths: Ints  # (documents,) how many phrases each list keeps
    document: Ints  # (cells,)
    rank: Ints  # (cells,) counted from 1
    item: Ints  # (cells,)

    def item_ranks(self) -> Ints:
        """The rank at which each item was found, or 0; shape (items,)."""
        ranks = np.zeros(len(self.gold.items), dtype=np.int64)
        ranks[self.item] = self.rank
        return ranks


def match(gold: Gold, run: Run, depth: int | None) -> Hits:
    """Match each document's first `depth` distinct phrases."""
    lists = [run.get(document.id, []) for document in gold.documents]
    find = _find_loosely if gold.conventions.matching in _LOOSE_MATCHERS else _find_equal_keys
    lengths, items = find(gold, lists, depth)
    places = np.flatnonzero(items != _NO_ITEM)
    _, firsts = np.unique(items[places], return_index=True)
    places = places[np.sort(firsts)]  # (cells,) a second variant of an item is no hit
    document_of = gold.document_of[items[places]]
    ranks = places - bounds(lengths)[document_of] + 1
    return Hits(gold, lengths, document_of, ranks, items[places])


def _find_equal_keys(gold: Gold, lists: list[list[str]], depth: int | None) -> _Found:
    hashes = key_hashes(list(chain.from_iterable(lists)), gold.normaliser)  # (phrases,)
    document = np.repeat(np.arange(len(lists)), each(len, lists, np.intp))
    gold_hashes, item_of = gold.spelling_hashes, gold.item_of_spelling  # (spellings,)

    # Gold goes first, so a key that first appears among its spellings is a match.
    keys = salted(np.append(gold_hashes, hashes), np.append(gold.document_of[item_of], document))
    key_numbers, first_places = first_seen(keys)
    key_numbers = key_numbers[len(item_of) :]  # (phrases,)
    item_of_key = np.append(item_of, _NO_ITEM).take(first_places, mode="clip")

    first_phrase = np.full(len(first_places), len(hashes))
    np.minimum.at(first_phrase, key_numbers, np.arange(len(hashes)))
    kept = np.flatnonzero((first_phrase[key_numbers] == np.arange(len(hashes))) & (hashes != BLANK))
    if depth is not None:
        kept = kept[places_in_groups(document[kept]) <= min(depth, len(kept))]
    return np.bincount(document[kept], minlength=len(lists)), item_of_key[key_numbers[kept]]


def _find_loosely(gold: Gold, lists: list[list[str]], depth: int | None) -> _Found:
    matcher = _LOOSE_MATCHERS[gold.conventions.matching]
    found = [
        matcher(gold, ranking(gold, phrases, depth), gold.item_by_key(document))
        for document, phrases in enumerate(lists)
    ]
    return each(len, found, np.int64), np.fromiter(chain.from_iterable(found), np.int64)


def places_in_groups(groups: Ints) -> Ints:
    """Number the members of each run of equal values in a sorted array, from 1."""
    return np.arange(1, len(groups) + 1) - bounds(np.bincount(groups))[groups]


def ranking(gold: Gold, phrases: Sequence[str], depth: int | None) -> dict[str, str]:
    """The list as it is scored, without blanks and repeats: key -> phrase, best first."""
    ranked: dict[str, str] = {}
    for phrase in phrases:
        if len(ranked) == depth:
            break
        if key := gold.normaliser(phrase):
            ranked.setdefault(key, phrase)
    return ranked


def _items_without_punctuation(
    gold: Gold, ranked: dict[str, str], item_by_key: dict[str, int]
) -> list[int]:
    return [
        item_by_key.get(key, item_by_key.get(gold.normaliser.spaced(phrase), _NO_ITEM))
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
            found.append(_NO_ITEM)
        else:
            found.append(item_by_key[closest])
            taken.add(item_by_key[closest])
    return found


_LOOSE_MATCHERS = {"no-punctuation": _items_without_punctuation, "overlap": _items_by_overlap}
