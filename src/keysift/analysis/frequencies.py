"""How common words are in general, from the wordfreq package."""

import gzip
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack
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


def common_words(language: str) -> Iterable[str]:
    return _table(language).keys()


def _unlisted(word: str, table: dict[str, float]) -> float:
    if "-" not in word:
        return table.get(word.rstrip("."), RARE)
    return max(RARE, min(table.get(part, RARE) for part in word.split("-")) - 1)


@cache
def _table(language: str) -> dict[str, float]:
    # Importing wordfreq takes longer than a whole small job, so only its data file is read.
    package = find_spec("wordfreq")
    assert package is not None and package.origin is not None
    name = f"small_{_WORDFREQ_CODES.get(language, language)}.msgpack.gz"
    path = Path(package.origin).parent / "data" / name
    if not path.exists():
        return {}
    _, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))  # One list a centibel.
    return {word: 9 - band / 100 for band, words in enumerate(bands) for word in words}
