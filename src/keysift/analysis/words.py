"""What is known of each distinct token, out of context."""

from functools import cache, cached_property
from operator import methodcaller

import numpy as np

from keysift.analysis.frequencies import zipf_frequencies
from keysift.analysis.stemming import stem_words
from keysift.analysis.tokeniser import CLITIC, WORD, kinds
from keysift.arrays import Bools, Floats, Hashes, Ints, each, hash_strings
from keysift.languages import TAGGED
from keysift.storage import DATA

# How a token is capitalised. The last two depend on its sentence.
LOWER, CAPITAL, UPPER, MIXED, UNCASED, OPENING, FLAT = range(7)


@cache
def stop_words(language: str) -> frozenset[str]:
    if language in TAGGED:
        return frozenset((DATA / "stopwords" / f"{language}.txt").read_text("utf-8").split())
    import stopwordsiso

    return frozenset(map(str.casefold, stopwordsiso.stopwords(language)))


class Words:
    """Columns with one row for each distinct token."""

    def __init__(self, forms: list[str], language: str) -> None:
        self.language = language
        self.forms = forms
        # Casefolding gives Straße and STRASSE one spelling.
        self.lower = list(map(str.casefold, forms))
        self.length: Ints = each(len, forms, np.intp)
        self.plain: Bools = each(str.isalpha, forms, bool)
        self.kind = kinds(forms, self.length, self.plain & each(str.isascii, forms, bool))
        self.stop: Bools = each(stop_words(language).__contains__, self.lower, bool)
        self.stop |= self.kind == CLITIC

        self.case = np.full(len(forms), LOWER, np.uint8)
        has_capitals = (~each(str.islower, forms, bool)).nonzero()[0]
        self.case[has_capitals] = [_case_of(forms[row]) for row in has_capitals.tolist()]

        self.abbreviation: Bools = np.zeros(len(forms), bool)
        compounds = (~self.plain & (self.kind == WORD)).nonzero()[0]
        self.abbreviation[compounds] = [forms[row][-1] == "." for row in compounds.tolist()]
        self.initial: Bools = self.abbreviation & (self.length == 2)

    @cached_property
    def stems(self) -> list[str]:
        stems = stem_words(self.lower, self.language)
        for row in self.initial.nonzero()[0].tolist():
            stems[row] = self.lower[row][0]  # "vitamin C." is "vitamin C".
        return stems

    @cached_property
    def stem(self) -> Hashes:
        return hash_strings(self.stems)

    @cached_property
    def zipf(self) -> Floats:
        """General frequency: log10 of occurrences per billion words."""
        return zipf_frequencies(self.lower, self.language)

    @cached_property
    def technical(self) -> Bools:
        return self.having("0123456789+#*")

    def ending_in(self, *endings: str) -> Bools:
        return each(methodcaller("endswith", endings), self.lower, bool)

    def having(self, characters: str) -> Bools:
        """Which tokens hold any of these digits or marks."""
        found = np.zeros(len(self.forms), bool)
        rows = (~self.plain).nonzero()[0]
        wanted = frozenset(characters)
        found[rows] = [not wanted.isdisjoint(self.forms[row]) for row in rows.tolist()]
        return found


def _case_of(form: str) -> int:
    if form.istitle() and form[1:2] != ".":
        return CAPITAL
    if form.isupper():
        return UPPER if len(form.rstrip(".")) > 1 else CAPITAL
    if form.lower() == form:
        return UNCASED
    return CAPITAL if form[0].isupper() and not form[1].isupper() else MIXED
