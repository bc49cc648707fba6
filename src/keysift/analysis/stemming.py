"""Stems for extraction: Porter in English, Snowball elsewhere."""

from functools import lru_cache
from typing import Any

from keysift.analysis.porter import porter_stem
from keysift.languages import snowball_name

_porter_stem = lru_cache(maxsize=2**14)(porter_stem)


try:
    import Stemmer
except ImportError:
    Stemmer = None


def snowball(algorithm: str) -> Any:
    """A new stemmer. Each holds state, so threads cannot share one."""
    if Stemmer is not None:
        return Stemmer.Stemmer(algorithm, 0)
    import snowballstemmer

    return snowballstemmer.stemmer(algorithm)


def stem_words(words: list[str], language: str) -> list[str]:
    """The stem of each lower-case word."""
    algorithm = "porter" if language == "en" else snowball_name(language)
    if algorithm is None:
        return list(words)
    stems: list[str] = snowball(algorithm).stemWords(words)
    if language != "en":
        return stems
    # Snowball's Porter is the faster, but its shortest stems merge words that evaluation
    # keeps apart: us and use, new and news.
    return [
        stem if len(stem) > 3 or (stem == word and len(word) < 3) else _porter_stem(word)
        for word, stem in zip(words, stems, strict=True)
    ]
