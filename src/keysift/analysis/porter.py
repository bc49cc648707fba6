"""Porter's (1980) stemmer, with the departures of NLTK's default mode.

Published keyphrase scores use that mode. NLTK itself takes seconds to import.
"""

_IRREGULAR = {
    "skies": "sky", "sky": "sky", "dying": "die", "lying": "lie", "tying": "tie", "news": "news",
    "innings": "inning", "inning": "inning", "outings": "outing", "outing": "outing",
    "cannings": "canning", "canning": "canning", "howe": "howe", "proceed": "proceed",
    "exceed": "exceed", "succeed": "succeed",
}  # fmt: skip

# In each table only the first suffix that fits is tried, so longer ones come first.
_DOUBLE_SUFFIXES = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "bli": "ble", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize",
    "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful",
    "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "fulli": "ful",
}  # fmt: skip
_DERIVING_SUFFIXES = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}  # fmt: skip
_LAST_SUFFIXES = dict.fromkeys((
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ou", "ism",
    "ate", "iti", "ous", "ive", "ize",
), "")  # fmt: skip


def porter_stem(word: str) -> str:
    """The stem of a lower-case word."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) <= 2:
        return word
    word = _drop_participle(_drop_plural(word))
    if word.endswith("y") and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    word = _replace_suffix(_shorten_double_suffix(word), _DERIVING_SUFFIXES, syllables=1)
    if word.endswith(("sion", "tion")):
        word = _replace_suffix(word, {"ion": ""}, syllables=2)
    else:
        word = _replace_suffix(word, _LAST_SUFFIXES, syllables=2)
    return _tidy_ending(word)


def _shape(word: str) -> str:
    """`c` for each consonant and `v` for each vowel. A `y` after a consonant is a vowel."""
    kinds = []
    kind = "v"
    for letter in word:
        kind = "v" if letter in "aeiou" or (letter == "y" and kind == "c") else "c"
        kinds.append(kind)
    return "".join(kinds)


def _syllables(stem: str) -> int:
    """Porter's measure m: how often a consonant follows a vowel."""
    return _shape(stem).count("vc")


def _ends_short(stem: str) -> bool:
    shape = _shape(stem)
    return shape == "vc" or (shape.endswith("cvc") and stem[-1] not in "wxy")


def _replace_suffix(word: str, replacements: dict[str, str], syllables: int) -> str:
    for suffix, replacement in replacements.items():
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            return stem + replacement if _syllables(stem) >= syllables else word
    return word


def _drop_plural(word: str) -> str:
    if word.endswith("sses") or (word.endswith("ies") and len(word) != 4):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _drop_participle(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _syllables(word[:-3]) else word
    stem = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if stem == word or "v" not in _shape(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem[-2:] == stem[-1] * 2 and _shape(stem)[-1] == "c":
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if _syllables(stem) == 1 and _ends_short(stem) else stem


def _shorten_double_suffix(word: str) -> str:
    if word.endswith("alli") and _syllables(word[:-4]):
        word = word[:-2]
    if word.endswith("logi"):
        return word[:-1] if _syllables(word[:-3]) else word
    return _replace_suffix(word, _DOUBLE_SUFFIXES, syllables=1)


def _tidy_ending(word: str) -> str:
    if word.endswith("e"):
        syllables = _syllables(word[:-1])
        if syllables > 1 or (syllables == 1 and not _ends_short(word[:-1])):
            word = word[:-1]
    return word[:-1] if word.endswith("ll") and _syllables(word[:-1]) > 1 else word
