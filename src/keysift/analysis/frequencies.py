"""How common words are in general, from the wordfreq package."""

from functools import cache

import numpy as np

from keysift.arrays import Floats

# Stands for every word too rare for wordfreq's short lists, which end at one in a million.
RARE = 2.5

_WORDFREQ_CODES = {"no": "nb", "hr": "sh", "tl": "fil"}


def zipf_frequencies(words: list[str], language: str) -> Floats:
    """Log10 of each lower-case word's occurrences per billion words."""
    table = _table(language)
    if not table:  # With no list for the language, longer words are taken to be rarer.
        return np.array([max(RARE, 6.5 - 0.35 * len(word)) for word in words])
    return np.array([table.get(word) or _unlisted(word, table) for word in words], np.float64)


def _unlisted(word: str, table: dict[str, float]) -> float:
    if "-" not in word:
        return table.get(word.rstrip("."), RARE)
    return max(RARE, min(table.get(part, RARE) for part in word.split("-")) - 1)


@cache
def _table(language: str) -> dict[str, float]:
    import wordfreq

    path = wordfreq.available_languages("small").get(_WORDFREQ_CODES.get(language, language))
    bands = wordfreq.read_cBpack(path) if path else []  # One list of words a centibel.
    return {word: 9 - band / 100 for band, words in enumerate(bands) for word in words}
