"""The one normaliser that serves gold and predictions, and a test for gold that is stemmed."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import Stemmer

from keysift.analysis.folding import fold
from keysift.analysis.porter import porter_stem
from keysift.errors import unknown
from keysift.evaluation.conventions import CHOICES
from keysift.languages import language_code, snowball_name
from keysift.types import Dataset

_CACHED_WORDS = 1_000_000
_NOT_A_LETTER = re.compile(r"[^\w\s]|_")
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLED_DOCUMENTS = 300


class Normaliser:
    """Turns a phrase into its key. Two phrases match when their keys are equal.

    A key is the phrase's folded, stemmed words with single spaces between; a blank's is "".
    """

    def __init__(self, language: str = "en", matching: str = "stemmed") -> None:
        if matching not in CHOICES["matching"]:
            raise unknown("matching", matching, CHOICES["matching"])
        self.language = language_code(language)
        self.matching = matching
        self.stemmer, stem = ("none", str) if matching == "exact" else _stemmer(self.language)
        self.stem = lru_cache(_CACHED_WORDS)(stem)

    def __reduce__(self) -> tuple[type["Normaliser"], tuple[str, str]]:
        """Results hold one, and a stemmer cannot be pickled."""
        return Normaliser, (self.language, self.matching)

    def __call__(self, phrase: str) -> str:
        return " ".join(map(self.stem, self._words(phrase)))

    def gold(self, phrase: str, stemmed: bool) -> str:
        """The key of a gold phrase. Stemming is not idempotent, so stems are left alone."""
        return " ".join(self._words(phrase)) if stemmed else self(phrase)

    def many(self, phrases: Sequence[str], stemmed: bool = False) -> list[str]:
        return [self.gold(phrase, stemmed) for phrase in phrases]

    def spaced(self, phrase: str, stemmed: bool = False) -> str:
        """The key with punctuation read as a space, so that `oil-spill` gives `oil spill`."""
        return self.gold(replace_punctuation(fold(phrase), " "), stemmed)

    def _words(self, phrase: str) -> list[str]:
        folded = fold(phrase).casefold()
        if self.matching == "no-punctuation":
            return replace_punctuation(folded, "").split() or folded.split()
        return folded.split()


def replace_punctuation(text: str, replacement: str) -> str:
    """Replace punctuation and symbols. Combining marks are parts of letters, and stay."""

    def replace(sign: re.Match[str]) -> str:
        return sign[0] if unicodedata.category(sign[0]).startswith("M") else replacement

    return _NOT_A_LETTER.sub(replace, text)


def _stemmer(language: str) -> tuple[str, Callable[[str], str]]:
    if language == "en":
        return "porter", porter_stem
    name = snowball_name(language)
    if name is None:
        return "none", str
    snowball = Stemmer.Stemmer(name, 0)

    def stem(word: str) -> str:
        try:
            return snowball.stemWord(word) or word
        except UnicodeEncodeError:  # A lone surrogate, which JSON can hold.
            return word

    return "snowball", stem


def looks_stemmed(dataset: Dataset, language: str) -> bool:
    """Whether the gold is written in stems, such as `polici` and `hous`.

    A word speaks for that if it is no word of the language or of the texts, but is the stem of
    one. It speaks against if it is a real word that stemming would shorten.
    """
    normaliser = Normaliser(language)
    stem = normaliser.stem
    documents = dataset.documents[:: len(dataset) // _SAMPLED_DOCUMENTS + 1]
    phrases = (phrase.phrase for document in documents for phrase in document.keyphrases)
    gold_words = {word for word in fold(" ".join(phrases)).casefold().split() if word.isalpha()}
    shortened = {word for word in gold_words if stem(word) != word}
    # Stemming changes about half of ordinary words, so most gold is cleared without a lexicon.
    if normaliser.stemmer == "none" or not gold_words or len(shortened) > len(gold_words) / 3 + 2:
        return False

    texts = fold(" ".join(document.text or "" for document in documents)).casefold()
    real_words = _common_words(normaliser.language).union(_WORD.findall(texts))
    in_order = sorted(real_words)

    def is_a_stem(word: str) -> bool:
        start = word[:-1]  # Stemming may change the last letter: policy, polici.
        relatives = in_order[bisect_left(in_order, start) : bisect_left(in_order, start + "\uffff")]
        return len(word) > 2 and word in map(stem, relatives)

    stems = sum(map(is_a_stem, gold_words - real_words))
    return stems >= max(2, len(gold_words) / 20) and stems > 2 * len(shortened & real_words)


@cache
def _common_words(language: str) -> frozenset[str]:
    import wordfreq

    code = "nb" if language == "no" else language
    if code not in wordfreq.available_languages("small"):
        return frozenset()
    return frozenset(wordfreq.iter_wordlist(code, "small"))
