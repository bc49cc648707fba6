"""Finding a phrase in a text, in any inflection that the matcher accepts."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import compress

from keysift.analysis.folding import INVISIBLE, fold
from keysift.evaluation.normalise import Normaliser
from keysift.types import GoldPhrase

_EDGE_PUNCTUATION = re.compile(r"(?<!\w)[^\w\s]|[^\w\s](?!\w)")


@cache
def _token_pattern() -> re.Pattern[str]:
    """A word with its combining marks and invisible characters, or one other sign."""
    inside_words = "".join(
        character
        for character in map(chr, range(0x80, 0x10000))
        if unicodedata.category(character).startswith("M") or INVISIBLE.match(character)
    )
    return re.compile(rf"[\w{inside_words}]+|\S")


class TextIndex:
    """One text as a line of stems, in which a phrase's own line of stems is a substring.

    Punctuation marks are tokens too: `Exxon` is found in `Exxon's`, but `oil spill` is not
    found in `oil. Spill`.
    """

    def __init__(self, text: str, normaliser: Normaliser, stemmed_gold: bool) -> None:
        self._text = text
        self._normaliser = normaliser
        self._stemmed_gold = stemmed_gold
        self._stems = self._stems_of(text)
        self._line = _line(self._stems)
        self._occurrences: dict[tuple[str, bool], list[range]] = {}

    def has_gold(self, item: GoldPhrase) -> bool:
        if self.gold_occurrences(item):
            return True
        if not (self._stemmed_gold or self._normaliser.matching == "no-punctuation"):
            return False
        # Such gold cannot be split into the text's tokens: `africanamerican`, `house-pric`.
        keys = self._normaliser.many(item.variants, self._stemmed_gold)
        return any(f" {key} " in self._line_of_keys for key in keys)

    def gold_occurrences(self, item: GoldPhrase) -> list[range]:
        stemmed = self._stemmed_gold
        return [found for variant in item.variants for found in self.occurrences(variant, stemmed)]

    def occurrences(self, phrase: str, stemmed: bool = False) -> list[range]:
        """The token numbers of each occurrence."""
        if (phrase, stemmed) not in self._occurrences:
            self._occurrences[phrase, stemmed] = list(self._find(self._needle(phrase, stemmed)))
        return self._occurrences[phrase, stemmed]

    def span(self, occurrence: range) -> tuple[int, int]:
        """The (start, end) offsets of an occurrence in the text."""
        return self._tokens[occurrence[0]].start(), self._tokens[occurrence[-1]].end()

    def _find(self, needle: str) -> Iterator[range]:
        length = needle.count(" ") - 1
        token = counted_to = 0
        at = self._line.find(needle) if needle.strip() else -1
        while at >= 0:
            token += self._line.count(" ", counted_to, at)
            counted_to = at
            yield range(token, token + length)
            at = self._line.find(needle, at + len(needle) - 1)

    def _stems_of(self, text: str) -> list[str]:
        """A stem for each token; that of an invisible one is empty."""
        if text.isascii():
            tokens: Iterable[str] = _token_pattern().findall(text.lower())
        else:
            # Folding an accent that stands alone gives a space, which would pass for two tokens.
            found = _token_pattern().findall(text)
            tokens = (fold(token).casefold().replace(" ", "") for token in found)
        return list(map(self._normaliser.stem, tokens))

    def _needle(self, phrase: str, stemmed: bool) -> str:
        if not stemmed:
            return _line(self._stems_of(phrase))
        stems = []
        for word in fold(phrase).casefold().split():
            # Stemming `house-prices` as one word left its first part whole.
            *whole, last = _token_pattern().findall(word)
            stems += [*map(self._normaliser.stem, whole), last]
        return _line(stems)

    @cached_property
    def _tokens(self) -> list[re.Match[str]]:
        return list(compress(_token_pattern().finditer(self._text), self._stems))

    @cached_property
    def _line_of_keys(self) -> str:
        """The text as the matcher would read it if it were one long phrase."""
        normaliser = self._normaliser
        line = normaliser(_EDGE_PUNCTUATION.sub(r" \g<0> ", self._text))
        if normaliser.matching == "no-punctuation":
            return f" {line} \n {normaliser.spaced(self._text)} "
        return f" {line} "


def _line(stems: list[str]) -> str:
    return f" {' '.join(filter(None, stems))} "
