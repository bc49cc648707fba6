import itertools
import json
import random

import pytest
from nltk.stem import PorterStemmer

from keysift.analysis.porter import porter_stem

ENDINGS = """s ss sses ies ied eed ed ing y ational tional enci anci izer bly ably ally ently ely
    ously ization ation ator alism iveness fulness ousness ality ivity bility fully logy icate ative
    alize icity ical ful ness al ance ence er ic able ible ant ement ment ent sion tion ion ou ism
    ate ity ous ive ize e ll 's -"""


def disagreements(words):
    nltk_stem = PorterStemmer().stem
    return {word for word in words if porter_stem(word) != nltk_stem(word)}


@pytest.mark.parametrize(
    ("word", "stem"),
    [("house", "hous"), ("hous", "hou"), ("policies", "polici"), ("dying", "die"), ("as", "as")],
)
def test_known_stems(word, stem):
    assert porter_stem(word) == stem


def test_equals_nltk_on_every_short_word():
    letters = "aeisydlw"
    words = ("".join(word) for n in range(5) for word in itertools.product(letters, repeat=n))
    assert not disagreements(words)


def test_equals_nltk_on_generated_words():
    rng = random.Random(0)
    endings = ENDINGS.split()
    words = (
        "".join(rng.choices("aeiouyybcdlstzwxé3", k=rng.randint(0, 6)))
        + "".join(rng.choices(endings, k=rng.randint(1, 3)))
        for _ in range(30_000)
    )
    assert not disagreements(words)


def test_equals_nltk_on_the_corpora(data):
    words = set()
    for name in ("duc2001", "marujo.train", "inspec.train", "fao30.graded"):
        for line in (data / "corpora" / f"{name}.jsonl").read_bytes().splitlines():
            words.update(json.loads(line)["text"].lower().split())
    assert len(words) > 50_000
    assert not disagreements(words)
