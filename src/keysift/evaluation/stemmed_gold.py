"""Noticing gold that was published as stems, which must not be stemmed again."""

import re
from bisect import bisect_left

from keysift.analysis.folding import fold
from keysift.analysis.frequencies import common_words
from keysift.evaluation.normalise import Normaliser
from keysift.types import Dataset

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLED_DOCUMENTS = 300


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
    real_words = {*common_words(normaliser.language), *_WORD.findall(texts)}
    in_order = sorted(real_words)

    def is_a_stem(word: str) -> bool:
        start = word[:-1]  # Stemming may change the last letter: policy, polici.
        relatives = in_order[bisect_left(in_order, start) : bisect_left(in_order, start + "\uffff")]
        return len(word) > 2 and word in map(stem, relatives)

    stems = sum(map(is_a_stem, gold_words - real_words))
    return stems >= max(2, len(gold_words) / 20) and stems > 2 * len(shortened & real_words)
