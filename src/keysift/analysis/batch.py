"""A batch of texts as flat arrays with one entry a token. Every method reads the same batch."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keysift.analysis import tagger
from keysift.analysis.cleaning import clean, display_form
from keysift.analysis.sentences import case_signals, sentence_starts
from keysift.analysis.tokeniser import CLITIC, NUMBER, WORD, tokenise
from keysift.analysis.words import CAPITAL, UPPER, Words
from keysift.arrays import (
    Bools,
    Floats,
    Hashes,
    Ints,
    SpanHasher,
    bounds,
    each,
    first_seen,
    salted,
    shifted,
)
from keysift.errors import OptionError
from keysift.languages import TAGGED, language_name

# Stop words in lower case, names in capitals.
_ACRONYMS = frozenset({"US", "IT", "WHO", "EU", "AI", "UN"})
_LABELLED = frozenset({("vitamin", "a"), ("hepatitis", "a"), ("influenza", "a"), ("war", "i")})
_SURROGATE = re.compile("[\ud800-\udfff]")


def is_acronym_too(stop_word: str) -> bool:
    return stop_word.upper() in _ACRONYMS


@dataclass(frozen=True)
class OutsideTags:
    """Another tagger's reading of a text."""

    starts: Ints  # character offsets, rising
    tags: Ints  # indices into TAGS


@dataclass(frozen=True)
class Tagging:
    tags: Ints  # (tokens,) indices into TAGS
    logits: Floats  # (words, tags)
    words: Ints  # the tokens that the logits are for


class Batch:
    """Tokens, sentences and stems. What only some methods need is worked out on first use."""

    def __init__(
        self,
        texts: Sequence[str],
        language: str,
        outside_tags: Sequence[OutsideTags | None] = (),
        extra_stop_words: frozenset[str] = frozenset(),
    ) -> None:
        self.texts = texts
        self.language = language
        self.size = len(texts)
        self.extra_stop_words = extra_stop_words  # as stems
        self._outside_tags = outside_tags
        self._cleaned = [clean(text) for text in texts]

        joined = "\n\n".join(cleaned.text for cleaned in self._cleaned)
        if not joined.isascii():
            joined = _SURROGATE.sub("\ufffd", joined)
        self._tokens = tokens = tokenise(joined, language)
        self._text_starts = bounds(each(lambda text: len(text.text) + 2, self._cleaned, np.intp))
        self.words = words = Words(tokens.forms, language)

        self.document_bounds: Ints = tokens.start.searchsorted(self._text_starts)  # (size + 1,)
        self.lengths: Ints = np.diff(self.document_bounds)  # (size,) in tokens

        # All of these are (tokens,).
        self.form = tokens.form
        self.kind: Ints = words.kind[self.form]
        self.document: Ints = np.repeat(np.arange(self.size), self.lengths)
        self.position: Ints = np.arange(len(self.form)) - self.document_bounds[self.document]
        self.opens_sentence = sentence_starts(tokens, words, self.document)
        self.sentence: Ints = self.opens_sentence.cumsum() - 1
        self.stop: Bools = words.stop[self.form]
        self._labels = self._find_labels()
        self.stop[self._find_acronyms()] = self.stop[self._labels] = False
        self.barred: Bools = np.zeros(len(self.form), bool)  # the user's own stop words
        if extra_stop_words:
            self.barred = each(extra_stop_words.__contains__, words.stems, bool)[self.form]
            self.stop |= self.barred
        # A word that can carry meaning alone. A single letter cannot, but may be in a phrase.
        self.content: Bools = (self.kind == WORD) & ~self.stop
        self.letter: Bools = ((words.length == 1) | words.initial)[self.form]

    def before(self, values: NDArray[Any], fill: Any = 0) -> NDArray[Any]:
        """At each token, the value of the one before it in its sentence."""
        moved = shifted(values, 1, fill)
        moved[self.opens_sentence] = fill
        return moved

    def after(self, values: NDArray[Any], fill: Any = 0) -> NDArray[Any]:
        """At each token, the value of the one after it in its sentence."""
        moved = shifted(values, -1, fill)
        moved[:-1][self.opens_sentence[1:]] = fill
        return moved

    def _find_acronyms(self) -> Ints:
        suspects = each(_ACRONYMS.__contains__, self.words.forms, bool)[self.form].nonzero()[0]
        if not len(suspects):
            return suspects
        # Among other capitals it is more likely the small word, shouted.
        case = self.words.case[self.form]
        is_word = (self.kind == WORD) & (self.words.length[self.form] > 1)
        has_lower_case = np.bincount(self.sentence, is_word & (case <= CAPITAL)) > 0
        shouted = self.before(case == UPPER) & self.after(case == UPPER)
        is_name: Bools = has_lower_case[self.sentence[suspects]] & ~shouted[suspects]
        return suspects[is_name]

    def _find_labels(self) -> Ints:
        """The A of "vitamin A" and the I of "World War I", which are no stop words there."""
        letters = ((self.words.length == 1) & self.words.stop)[self.form].nonzero()[0]
        letters = letters[~self.opens_sentence[letters]]
        lower, before, own = self.words.lower, self.form[letters - 1], self.form[letters]
        pairs = zip(before.tolist(), own.tolist(), strict=True)
        is_label = np.array([(lower[a], lower[b]) in _LABELLED for a, b in pairs], bool)
        labels: Ints = letters[is_label]
        return labels

    @cached_property
    def case(self) -> Ints:
        """(tokens,) how each is capitalised, given its sentence."""
        return case_signals(self.words, self.form, self.sentence)

    @cached_property
    def stem(self) -> Hashes:
        return self.words.stem[self.form]

    @cached_property
    def _phrase_hasher(self) -> SpanHasher:
        return SpanHasher(self.stem)

    def phrase_keys(self, starts: Ints, lengths: Ints) -> Hashes:
        """A hash of the stems in each span of tokens, the same in any text and process."""
        return self._phrase_hasher(starts, starts + lengths)

    def terms(self, tokens: Ints) -> tuple[Ints, Ints]:
        """Number the stems of these tokens, each document's apart, in order of appearance.

        Returns each token's term, and each term's first token.
        """
        term, first = first_seen(salted(self.stem[tokens], self.document[tokens]))
        return term, tokens[first]

    @property
    def has_tags(self) -> bool:
        outside = self._outside_tags
        return self.language in TAGGED or (bool(outside) and all(outside))

    @cached_property
    def tagging(self) -> Tagging:
        """The content words' parts of speech, which is all that candidate rules ask for."""
        return self._tag(self.content.nonzero()[0])

    @cached_property
    def all_tags(self) -> Ints:
        """(tokens,) parts of speech, with the stop words' too."""
        small_words = self._tag((self.stop & (self.kind <= CLITIC)).nonzero()[0]).tags
        return np.where(self.content, self.tagging.tags, small_words)

    @cached_property
    def _tagger_inputs(self) -> Ints:
        model = tagger.shipped_tagger(self.language)
        return model.embed(self.words, self.form, self.case, self.sentence)

    def _tag(self, word_tokens: Ints) -> Tagging:
        tags = np.where(self.kind == NUMBER, tagger.NUM, tagger.PUNCT).astype(np.uint8)
        tagged = [index for index, outside in enumerate(self._outside_tags) if outside is not None]
        if len(tagged) == self.size or not len(word_tokens):
            logits = np.zeros((len(word_tokens), len(tagger.TAGS)), np.float32)
        elif self.language not in TAGGED:
            raise OptionError(
                f"keysift has no tagger for {language_name(self.language)}, and this method needs "
                "tags. Use auto, tf, tfidf, yake, rake or kpminer, set candidates=ngrams, or pass "
                "a spaCy pipeline as Extractor(..., nlp=...)."
            )
        else:
            model = tagger.shipped_tagger(self.language)
            logits = model.logits(self._tagger_inputs, self.sentence, word_tokens)
        for index in tagged:
            rows = (self.document[word_tokens] == index).nonzero()[0]
            logits[rows] = 0
            logits[rows, self._outside_tags_of(index, word_tokens[rows])] = 10
        tags[word_tokens] = logits.argmax(axis=1)

        # Terms such as C#, H5N1 and US are names, whatever a tagger makes of them.
        is_term = self.words.technical[self.form] | (self.case == UPPER)
        is_stray = (tags > tagger.PART) & ~self.letter
        tags[self.content & ((is_term & (tags > tagger.ADJ)) | is_stray)] = tagger.PROPN
        tags[self._labels] = tagger.PROPN
        return Tagging(tags, logits, word_tokens)

    def _outside_tags_of(self, document: int, tokens: Ints) -> Ints:
        outside = self._outside_tags[document]
        assert outside is not None
        # Where the other tokeniser cuts a word up, its last part speaks for it.
        ends = self.character_spans(tokens, np.ones_like(tokens))[:, 1]
        return outside.tags[np.maximum(outside.starts.searchsorted(ends) - 1, 0)]

    def character_spans(self, starts: Ints, lengths: Ints) -> Ints:
        """(spans, 2): offsets into the caller's strings. Spans come in order of document."""
        document, last = self.document[starts], starts + lengths - 1
        spans = np.stack([self._tokens.start[starts], self._tokens.end[last]], axis=1)
        spans[:, 1] -= self.words.initial[self.form[last]]  # That full stop may end the sentence.
        spans -= self._text_starts[document, None]
        for index, cleaned in enumerate(self._cleaned):
            if cleaned.origins is not None:
                own = slice(*document.searchsorted([index, index + 1]))
                spans[own] = cleaned.origins(spans[own])
        return spans

    def spellings(self, starts: Ints, lengths: Ints) -> list[str]:
        """Each span of tokens as the text spells it."""
        offsets = self.character_spans(starts, lengths).T.tolist()
        return [
            display_form(self.texts[document][start:end])
            for document, start, end in zip(self.document[starts].tolist(), *offsets, strict=True)
        ]
