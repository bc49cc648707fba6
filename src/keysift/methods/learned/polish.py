"""Rules that make the default model's list read well, whatever its training labels allowed."""

import numpy as np

from keysift.analysis.batch import Batch
from keysift.analysis.tagger import ADV, CCONJ, PROPN, VERB
from keysift.analysis.tokeniser import CLITIC, NUMBER
from keysift.analysis.words import CAPITAL
from keysift.arrays import Bools, Floats, group_max, ranges
from keysift.candidates.phrases import Candidates
from keysift.candidates.rules import head_comes_first, possible_nouns


def polished(batch: Batch, candidates: Candidates, scores: Floats) -> Floats:
    reads_well = _reads_well(batch, candidates)
    has_better = group_max(candidates.document, reads_well, batch.size)[candidates.document]
    scores = _completed(batch, candidates, scores)
    return np.where(reads_well | ~has_better, scores, -np.inf)


def _reads_well(batch: Batch, candidates: Candidates) -> Bools:
    """Which candidates occur somewhere as a noun phrase, and not as a piece of a clause."""
    spans, tags = candidates.occurrences, batch.tagging.tags
    is_noun = possible_nouns(batch)
    is_verbal = batch.content & ((tags == VERB) | (tags == ADV)) & ~is_noun
    if head_comes_first(batch.language):
        fits = ~is_verbal[spans.start] & (spans.count(is_noun) > 0)
    else:
        # Only a participle can modify a noun: "distributed systems", but not "cuts rates".
        is_participle = is_verbal & batch.words.ending_in("ed", "ing", "ly")[batch.form]
        is_verbal &= ~is_participle
        fits = (is_noun | (batch.kind == NUMBER))[spans.end - 1]
        # After a noun it is likely the clause's verb: "bank raised rates". A term would recur.
        has_subject = is_participle & batch.before(is_noun)
        has_subject &= ~batch.words.ending_in("based", "oriented", "ing")[batch.form]
        fits &= (spans.count(has_subject) == 0) | (candidates.count > 1)[candidates.of_occurrence]
    fits &= spans.count(is_verbal) == 0
    reads_well: Bools = group_max(candidates.of_occurrence, fits, len(candidates))
    return reads_well


def _completed(batch: Batch, candidates: Candidates, scores: Floats) -> Floats:
    """Put "Bank of England" above "Bank" where the text names no bank before it.

    Training labels seldom hold a small word, so the model alone would keep the piece.
    """
    first = candidates.first
    is_name = (batch.case[first.start] == CAPITAL) & (batch.case[first.end - 1] == CAPITAL)
    is_eponym = (batch.tagging.tags[first.start] == PROPN) & (first.length == 3)  # Moore's law
    has_clitic = first.count(batch.kind == CLITIC) > 0
    is_name = np.where(has_clitic, is_eponym, is_name)
    is_term = (candidates.count > 1) | is_name | head_comes_first(batch.language)
    is_linked = (first.count(batch.stop) > 0) & (first.count(batch.all_tags == CCONJ) == 0)
    is_lettered = batch.letter[first.end - 1] & (first.length > 1)  # World War I
    whole = ((is_linked & is_term) | (is_lettered & is_name)).nonzero()[0]
    spans = first[whole]

    # Candidates are in order of their first token, so each whole's pieces lie side by side.
    low = first.start.searchsorted(spans.start)
    nearby = first.start.searchsorted(spans.end) - low
    piece, owner = ranges(low, nearby), np.arange(len(whole)).repeat(nearby)
    # A piece gives way to its whole if it occurs nowhere else.
    gives_way = first.end[piece] <= spans.end[owner]
    gives_way &= candidates.count[piece] == candidates.count[whole][owner]
    # "The Bank" is how a text goes on to speak of the Bank of England.
    is_short_name = is_name[whole][owner] & (first.start[piece] == spans.start[owner])
    gives_way |= is_short_name & (first.length[piece] == 1) & ~has_clitic[whole][owner]
    best_piece = group_max(owner, scores[piece] * gives_way, len(whole))
    scores = scores.copy()
    scores[whole] = best_piece + 1e-3 * best_piece * (1 - best_piece)
    return scores
