"""Telling when a phrase repeats a better one."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

from keysift.analysis.batch import Batch
from keysift.analysis.stemming import stem_words

# What tells apart phrases that are spelt much alike: Windows 10, hepatitis B, Henry VII.
_LABEL = re.compile(r"\d+|\b(?:\w|[ivx]+)\b")

# Spellings, and plurals that stemmers miss, brought to one form. Accents are off by then.
_VARIANTS = (("our", "or"), ("z", "s"), ("ll", "l"), ("œ", "oe"), ("ae", "e"))
_ENDINGS = (
    ("oes", "ao"), ("ais", "al"), ("ens", "em"), ("dades", "dad"), ("ses", "s"), ("tre", "ter"),
)  # fmt: skip
_IGNORED = re.compile(r"[\u0300-\u036f.'-]")


@dataclass(frozen=True)
class Redundancy:
    diversity: float  # a repeat shares over 1 - diversity of the shorter phrase's stems
    similarity: float = 1.0  # or is spelt more like the other than this, from 0 to 1

    @property
    def keeps_all(self) -> bool:
        return not self.diversity and self.similarity == 1


class Kept:
    """The phrases chosen so far for one document."""

    def __init__(self, redundancy: Redundancy, batch: Batch) -> None:
        self._batch = batch
        self._diversity = redundancy.diversity
        self._similarity = redundancy.similarity
        self._holding: dict[str, list[frozenset[str]]] = defaultdict(list)
        self._starting: dict[str, list[str]] = defaultdict(list)
        self._outlines: set[str] = set()

    def admit(self, start: int, end: int) -> bool:
        """Keep the phrase on these tokens, unless it repeats one that is kept."""
        batch = self._batch
        forms = batch.form[start:end]
        forms = forms[~batch.stop[start:end]].tolist() or forms.tolist()
        words = [batch.words.lower[form] for form in forms]
        spelling = " ".join(words)
        if self._similarity < 1 and self._resembles(spelling):
            return False
        if self._diversity:
            stems = frozenset([batch.words.stems[form] for form in forms])
            if "-" in spelling:  # So that "real-time" repeats "real time".
                stems = frozenset(stem_words(spelling.replace("-", " ").split(), batch.language))
            outline = "".join(map(_outline, words))
            if outline in self._outlines or self._overlaps(stems):
                return False
            self._outlines.add(outline)
            for stem in stems:
                self._holding[stem].append(stems)
        self._starting[spelling[:2]].append(spelling)
        return True

    def _overlaps(self, stems: frozenset[str]) -> bool:
        return any(
            len(stems & other) > (1 - self._diversity) * min(len(stems), len(other))
            for stem in stems
            for other in self._holding.get(stem, ())
        )

    def _resembles(self, spelling: str) -> bool:
        limit = self._similarity
        for other in self._starting.get(spelling[:2], ()):
            total = len(spelling) + len(other)
            # Cheap bounds on the ratio rule out most pairs.
            if total - abs(len(spelling) - len(other)) <= limit * total:
                continue
            if total - len(set(spelling).symmetric_difference(other)) <= limit * total:
                continue
            if _LABEL.findall(spelling) != _LABEL.findall(other):
                continue
            if SequenceMatcher(None, spelling, other).ratio() > limit:
                return True
        return False


@lru_cache(maxsize=2**14)
def _outline(word: str) -> str:
    """What "colour" and "colors", or "eleição" and "eleições", have in common."""
    word = _IGNORED.sub("", unicodedata.normalize("NFD", word))
    for variant, plain in _VARIANTS if len(word) > 4 else ():
        word = word.replace(variant, plain)
    for ending, plain in _ENDINGS:
        if word.endswith(ending):
            word = word.removesuffix(ending) + plain
    return word.removesuffix("s") if len(word) > 3 else word
