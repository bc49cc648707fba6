"""The one normaliser that serves gold and predictions."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from keysift.analysis.folding import fold
from keysift.analysis.porter import porter_stem
from keysift.analysis.stemming import snowball
from keysift.errors import unknown
from keysift.evaluation.conventions import CHOICES
from keysift.languages import language_code, snowball_name

_CACHED_WORDS = 1_000_000
_NOT_A_LETTER = re.compile(r"[^\w\s]|_")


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
    stemmer = snowball(name)

    def stem(word: str) -> str:
        try:
            return stemmer.stemWord(word) or word
        except UnicodeEncodeError:  # A lone surrogate, which JSON can hold.
            return word

    return "snowball", stem
