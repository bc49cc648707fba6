"""Matching a run against the gold, once, into the hit matrix that every measure reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import PurePosixPath

import numpy as np

from keysift.arrays import bounds, each, first_seen, salted
from keysift.errors import InputError, notice
from keysift.evaluation.gold import Gold, Integers
from keysift.evaluation.key_hashes import BLANK, key_hashes
from keysift.evaluation.wording import counted, examples
from keysift.types import Run

NO_ITEM = -1

# The length of each list as it is scored, and the item that each of those phrases matches.
_Found = tuple[Integers, Integers]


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
    lists = [run.get(document.id, []) for document in gold.documents]
    find = _find_loosely if gold.conventions.matching in _LOOSE_MATCHERS else _find_equal_keys
    lengths, items = find(gold, lists, depth)
    places = np.flatnonzero(items != NO_ITEM)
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
    item_of_key = np.append(item_of, NO_ITEM).take(first_places, mode="clip")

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


def places_in_groups(groups: Integers) -> Integers:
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


def with_gold_ids(gold: Gold, run: Run, label: str) -> Run:
    """The run under the gold's ids. Those that only one side has are reported.

    `label` names the run in the messages.
    """
    if not any(document.id in run for document in gold.documents):
        # `extract` calls a file notes/a.txt, and a dataset of files calls it a.
        renamed = {PurePosixPath(id_).stem: phrases for id_, phrases in run.items()}
        if len(renamed) == len(run) and any(document.id in renamed for document in gold.documents):
            notice(f"The ids in {label} are matched without their folders and file extensions.")
            run = renamed
    _check_ids(gold, run, label)
    return run


def _check_ids(gold: Gold, run: Run, label: str) -> None:
    name = gold.dataset.name
    missing = [document.id for document in gold.documents if document.id not in run]
    known = {document.id for document in gold.dataset}.union(gold.dataset.empty_ids)
    unknown = [id_ for id_ in run if id_ not in known]
    set_aside = gold.dataset if gold.dataset.has_splits else ()
    untested = [other.id for other in set_aside if other.split != "test" and other.id in run]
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
