"""Numbers that describe a candidate within its own document, in any language.

A saved model lists its features by name. To change one, add another under a new name.
"""

from collections.abc import Iterator

import numpy as np

from keysift.analysis import tagger
from keysift.analysis.batch import Batch
from keysift.analysis.tokeniser import CLITIC, NUMBER, TERMINATOR
from keysift.analysis.words import CAPITAL, FLAT, MIXED, UPPER
from keysift.arrays import (
    Bools,
    Floats,
    Ints,
    each,
    first_seen,
    group_max,
    group_sum,
    ranks_within,
    salted,
)
from keysift.candidates.phrases import Candidates, Spans
from keysift.candidates.rules import nouns_and_adjectives
from keysift.graph import PageRank
from keysift.methods.wordgraph import WordGraph
from keysift.methods.yake import YakeWords

Columns = Iterator[tuple[str, Floats | Ints | Bools]]

# The first eight are in the order of the tagger's tags.
_NEIGHBOURS = (
    "noun", "name", "adjective", "verb", "adverb", "number", "preposition", "determiner",
    "conjunction", "auxiliary", "clitic", "sentence_edge", "comma", "bracket", "quote", "other",
)  # fmt: skip
_NEIGHBOUR_OF_TAG = np.full(len(tagger.TAGS), _NEIGHBOURS.index("other"))
_NEIGHBOUR_OF_TAG[: tagger.DET + 1] = range(tagger.DET + 1)
_NEIGHBOUR_OF_TAG[tagger.CCONJ] = _NEIGHBOURS.index("conjunction")
_NEIGHBOUR_OF_TAG[tagger.AUX] = _NEIGHBOURS.index("auxiliary")
_MARKS = {
    **dict.fromkeys(",;:", _NEIGHBOURS.index("comma")),
    **dict.fromkeys("()[]", _NEIGHBOURS.index("bracket")),
    **dict.fromkeys(('"', "'", "''"), _NEIGHBOURS.index("quote")),
}


def describe(batch: Batch, candidates: Candidates) -> Columns:
    """Each feature's name, and its value for every candidate."""
    view = _View(batch, candidates)
    for group in (_counts, _positions, _shape, _tags, _neighbours, _cohesion, _words, _centrality):
        yield from group(view)


class _View:
    """What several groups of features need."""

    def __init__(self, batch: Batch, candidates: Candidates) -> None:
        self.batch, self.candidates = batch, candidates
        self.first, self.occurrences = candidates.first, candidates.occurrences
        self.count = candidates.count
        self.document_length = batch.lengths[candidates.document]

        # An occurrence is whole if no noun or adjective goes on from it.
        nominal = nouns_and_adjectives(batch)
        start, last = self.occurrences.start, self.occurrences.end - 1
        opens, closes = ~(nominal & batch.before(nominal)), nominal & ~batch.after(nominal)
        self.whole = opens[start] & closes[last]  # (occurrences,)
        self.whole_count = self.total(self.whole)

        tokens = batch.content.nonzero()[0]
        term, first_tokens = batch.terms(tokens)
        self.word_count = np.zeros(len(batch.form), np.float32)  # (tokens,) 0 for stop words
        self.word_count[tokens] = np.bincount(term)[term]
        self.word_position = np.zeros(len(batch.form), np.float32)
        self.word_position[tokens] = batch.position[first_tokens][term]
        self.content_words = np.maximum(self.first.count(batch.content), 1)

    def total(self, occurrence_values: Floats | Bools) -> Floats:
        return group_sum(self.candidates.of_occurrence, occurrence_values, len(self.candidates))

    def mean(self, occurrence_values: Floats | Bools) -> Floats:
        return self.total(occurrence_values) / self.count

    def rank(self, scores: Floats) -> Floats:
        return np.log1p(ranks_within(self.candidates.document, scores))

    def over_words(self, name: str, token_values: Floats) -> Columns:
        """A value of single words, summed up over a phrase's content words."""
        first, content = self.first, self.batch.content
        values = np.where(content, token_values, 0).astype(np.float32)
        mean = first.reduce(np.add, values) / self.content_words
        yield f"{name}_mean", mean
        yield (
            f"{name}_min",
            np.minimum(first.reduce(np.minimum, np.where(content, values, 99)), mean),
        )
        yield (
            f"{name}_max",
            np.maximum(first.reduce(np.maximum, np.where(content, values, -99)), mean),
        )
        yield f"{name}_first", values[first.start]
        yield f"{name}_last", values[first.end - 1]


def _counts(view: _View) -> Columns:
    document = view.candidates.document
    highest = group_max(document, view.count, view.batch.size)[document]
    yield "document_length", np.log(view.document_length)
    yield "count", np.log(view.count)
    yield "count_is_one", view.count == 1
    yield "count_over_highest", np.log(view.count / highest)
    yield "count_rank", view.rank(1.0 * view.count)
    yield "whole_count", np.log1p(view.whole_count)
    yield "whole_share", view.whole_count / view.count
    yield "whole_ever", view.whole_count > 0
    yield "whole_count_rank", view.rank(view.whole_count * np.minimum(view.content_words, 2))


def _positions(view: _View) -> Columns:
    batch, candidates = view.batch, view.candidates
    position = batch.position[view.occurrences.start]  # (occurrences,)
    last = group_max(candidates.of_occurrence, position, len(candidates))
    sentence = batch.sentence - batch.sentence[batch.document_bounds[batch.document]]  # (tokens,)
    closed = group_sum(batch.sentence, batch.kind == TERMINATOR, 0) > 0  # (sentences,)
    in_heading = ~closed[batch.sentence]
    yield "first_position", np.log1p(candidates.position)
    yield "first_position_share", candidates.position / view.document_length
    yield "last_position_share", last / view.document_length
    yield "spread", (last - candidates.position) / view.document_length
    yield "first_sentence", np.log1p(sentence[view.first.start])
    yield "in_title", (in_heading & (sentence == 0))[view.first.start]
    yield "in_headings", np.log1p(view.total(in_heading[view.occurrences.start]))
    yield "early_count", np.log1p(view.total(np.exp(-position / 150)))
    yield "early_whole_count", np.log1p(view.total(np.exp(-position / 150) * view.whole))
    yield "opening_count", np.log1p(view.total(np.exp(-position / 800)))


def _shape(view: _View) -> Columns:
    batch, first, words = view.batch, view.first, view.batch.words
    last_form = batch.form[first.end - 1]
    for length in range(1, 5):
        yield f"length_{length}", first.length == length
    yield "characters", np.log(first.reduce(np.add, words.length[batch.form]))
    yield "last_word_characters", np.log(words.length[last_form])
    yield "has_stop_word", first.count(batch.stop) > 0
    yield "has_conjunction", first.count(batch.all_tags == tagger.CCONJ) > 0
    yield "has_clitic", first.count(batch.kind == CLITIC) > 0
    yield "has_number", first.count(batch.kind == NUMBER) > 0
    yield "has_letter", first.count(batch.letter) > 0
    yield "has_hyphen", first.count(words.having("-")[batch.form]) > 0
    yield "has_digit", first.count(words.having("0123456789")[batch.form]) > 0
    yield "has_abbreviation", first.count(words.abbreviation[batch.form]) > 0
    ending = words.length - each(len, words.stems, np.intp)  # (words,) letters that stemming cuts
    is_plural = words.ending_in("s") & (ending > 0)
    yield "last_word_ending", np.minimum(ending[last_form], 6)
    yield "first_word_ending", np.minimum(ending[batch.form[first.start]], 6)
    # A plural before the last word tends to mean a clause: "crews laid booms".
    lead = Spans(first.start, first.length - 1)
    yield "inner_plural", lead.count(is_plural[batch.form]) > 0
    yield "has_verb", first.count(batch.tagging.tags == tagger.VERB) > 0
    yield "plural_share", view.mean(is_plural[batch.form[view.occurrences.end - 1]])

    start, last = view.occurrences.start, view.occurrences.end - 1
    is_capital = (batch.case == CAPITAL) | (batch.case == MIXED)
    yield "starts_capital", view.mean(is_capital[start])
    yield "ends_capital", view.mean(is_capital[last])
    yield "has_acronym", view.mean(view.occurrences.count(batch.case == UPPER) > 0)
    yield "case_unknown", view.mean(batch.case[start] == FLAT)
    yield "after_capital", view.mean(batch.before(is_capital)[start])
    yield "before_capital", view.mean(batch.after(is_capital)[last])
    is_open_bracket = each("(".__eq__, words.forms, bool)[batch.form]
    defines = batch.after(is_open_bracket & batch.after(batch.case == UPPER))
    yield "defines_acronym", view.total(defines[last]) > 0


def _tags(view: _View) -> Columns:
    tagging = view.batch.tagging
    odds = np.exp(np.maximum(tagging.logits.T - tagging.logits.max(axis=1), -20))  # (tags, words)
    chances = np.zeros((tagger.VERB + 1, len(tagging.tags)), np.float32)  # (tags, tokens)
    chances[:, tagging.words] = odds[: tagger.VERB + 1] / sum(odds)
    for name, chance in zip(_NEIGHBOURS, chances, strict=False):
        yield f"starts_{name}", view.mean(chance[view.occurrences.start])
        yield f"ends_{name}", view.mean(chance[view.occurrences.end - 1])
    nominal = np.where(view.batch.content, sum(chances[: tagger.VERB]), 1)
    yield "least_nominal", view.mean(view.occurrences.reduce(np.minimum, nominal))
    yield "adjectives", view.first.count(tagging.tags == tagger.ADJ)


def _neighbours(view: _View) -> Columns:
    batch, size = view.batch, len(_NEIGHBOURS)
    marks = each(lambda form: _MARKS.get(form, -1), batch.words.forms, np.intp)[batch.form]
    role = np.where(marks >= 0, marks, _NEIGHBOUR_OF_TAG[batch.all_tags])  # (tokens,)
    edge = _NEIGHBOURS.index("sentence_edge")
    role[batch.kind == CLITIC] = _NEIGHBOURS.index("clitic")
    role[batch.kind == TERMINATOR] = edge
    before = batch.before(role, edge)[view.occurrences.start]
    after = batch.after(role, edge)[view.occurrences.end - 1]
    for side, roles in (("after", before), ("before", after)):
        cells = roles * len(view.count) + view.candidates.of_occurrence
        counts = np.bincount(cells, minlength=size * len(view.count)).reshape(size, -1)
        for name, count in zip(_NEIGHBOURS[:-1], counts, strict=False):
            yield f"{side}_{name}", count / view.count


def _cohesion(view: _View) -> Columns:
    """Whether a phrase stands alone or is a piece of a longer one that recurs."""
    batch, spans, owner = view.batch, view.occurrences, view.candidates.of_occurrence
    for side, neighbour, is_joined in (
        ("left", spans.start - 1, batch.before(batch.content)[spans.start]),
        ("right", spans.end, batch.after(batch.content)[spans.end - 1]),
    ):
        extension, first = first_seen(salted(batch.stem[neighbour[is_joined]], owner[is_joined]))
        extended = owner[is_joined][first]  # (distinct extensions,)
        commonest = group_max(extended, np.bincount(extension), len(view.count))
        yield f"{side}_extension_share", commonest / view.count
        yield f"{side}_extension_count", np.log1p(commonest)
        yield (
            f"{side}_extension_variety",
            np.log1p(np.bincount(extended, minlength=len(view.count))),
        )

    # How often the least and the most frequent pair of adjacent words in the phrase occur.
    pair_starts = (batch.after(batch.kind <= CLITIC) & (batch.kind <= CLITIC)).nonzero()[0]
    pairs = Candidates(batch, Spans(pair_starts, np.full(len(pair_starts), 2)))
    pair_count = np.ones(len(batch.form), np.float32)
    pair_count[pair_starts] = pairs.count[pairs.of_occurrence]
    inner = Spans(view.first.start, np.maximum(view.first.length - 1, 1))
    is_multiword = view.first.length > 1
    yield "rarest_pair", np.log(inner.reduce(np.minimum, pair_count)) * is_multiword
    yield "commonest_pair", np.log(inner.reduce(np.maximum, pair_count)) * is_multiword
    yield "last_pair", np.log(pair_count[inner.end - 1]) * is_multiword


def _words(view: _View) -> Columns:
    batch, first = view.batch, view.first
    zipf = batch.words.zipf[batch.form]
    rarity = np.maximum(6.5 - zipf, 0.1)
    yield from view.over_words("word_count", np.log(np.maximum(view.word_count, 1)))
    yield from view.over_words("word_position", np.log1p(view.word_position))
    yield from view.over_words("general_frequency", zipf)
    salience = view.word_count * rarity  # (tokens,)
    highest = group_max(batch.document, salience, batch.size)[batch.document]
    yield from view.over_words("salience", np.sqrt(salience / np.maximum(highest, 1e-6)))
    phrase_rarity = first.reduce(np.add, rarity * batch.content)
    yield "tfidf_rank", view.rank(view.count * phrase_rarity)
    yield "whole_tfidf_rank", view.rank((view.whole_count + 0.01) * first.reduce(np.add, salience))

    # The phrases that end in the same word are a topic of sorts.
    last = first.end - 1
    topic, leaders = first_seen(salted(batch.stem[last], batch.document[last]))
    is_phrase = (view.whole_count > 0) & (first.length > 1)
    earliest = group_max(topic, is_phrase / (1 + view.candidates.position), len(leaders))
    weight = group_sum(topic, view.whole_count, len(leaders))[topic]
    yield "topic_count", np.log1p(weight)
    yield "topic_share", view.whole_count / np.maximum(weight, 1)
    yield "opens_topic", is_phrase & (earliest[topic] == 1 / (1 + view.candidates.position))


def _centrality(view: _View) -> Columns:
    batch = view.batch
    graph = WordGraph(batch, nouns_and_adjectives(batch), window=10)
    nodes = np.bincount(graph.document, minlength=batch.size)[graph.document]
    for name, by_position in (("singlerank", False), ("positionrank", True)):
        # Scaled so that the average word has 1.
        scores = graph.on_tokens(graph.rank(PageRank(tolerance=1e-2), by_position) * nodes)
        total = view.first.reduce(np.add, scores)
        yield name, np.log(0.1 + total)
        yield f"{name}_rank", view.rank(total * (0.1 + (view.whole_count > 0)))
    yield from view.over_words("positionrank", np.log(0.1 + scores))
    yake = YakeWords(batch).phrase_scores(view.candidates)
    yield "yake", np.clip(np.log(yake), -10, 20)
    yield "yake_rank", view.rank(yake)
