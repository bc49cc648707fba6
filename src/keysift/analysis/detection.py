"""Telling a text's language by its stop words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import islice

import regex

from keysift.analysis.batch import Batch
from keysift.analysis.folding import fold
from keysift.analysis.limits import UNSEGMENTED_ADVICE, is_unsegmented
from keysift.analysis.tokeniser import CLITIC
from keysift.analysis.words import stop_words
from keysift.arrays import group_sum
from keysift.languages import AUTO, NAMES, TAGGED, language_name, language_or_auto

_SAMPLE = 1500  # characters
_SAMPLED_TEXTS = 50
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LATIN_WORD = regex.compile(r"\p{Latin}+")
# Other stop lists are longer than ours, and their languages less often meant.
_TAGGED_BONUS = 1.25
_BY_PRIORITY = (*TAGGED, "it", "nl", "ru", "pl", "id", "sv")  # These win ties.
# Prose is about 40% stop words. A text with this many in the stated language raises no doubt.
_USUAL_STOP_SHARE = 0.3


def detect_language(text: str) -> str:
    """The likeliest language's code. A text that gives little sign counts as English."""
    votes, total = _votes(text)
    if 2 * len(_LATIN_WORD.findall(text, 0, _SAMPLE)) > total:
        # Among so many stop lists, a few English words are sure to be in one.
        enough = max(3, 0.2 * total)
        votes = Counter({c: n for c, n in votes.items() if n >= (2 if c in TAGGED else enough)})
    return _likeliest(votes)


def resolve_language(language: str | None, texts: Iterable[str | None]) -> str:
    """A language's code. `auto` is that of most of the first texts; None is English."""
    code = language_or_auto(language or "en")
    if code != AUTO:
        return code
    votes = Counter(map(detect_language, islice(filter(None, texts), _SAMPLED_TEXTS)))
    return votes.most_common(1)[0][0] if votes else "en"


def language_doubts(batch: Batch) -> dict[str, str]:
    """A notice for each other language that a text of the batch is plainly in."""
    doubts: dict[str, str] = {}
    words = group_sum(batch.document, batch.kind <= CLITIC, batch.size)
    stops = group_sum(batch.document, batch.stop, batch.size)
    for index in (stops <= _USUAL_STOP_SHARE * words).nonzero()[0].tolist():
        text = batch.texts[index]
        name = f"The text that starts {' '.join(text[:200].split())[:30]!r}"
        if is_unsegmented(text):
            doubts.setdefault("unsegmented", f"{name} {UNSEGMENTED_ADVICE}")
        elif words[index] >= 8:
            votes, total = _votes(text)
            other = _likeliest(votes)
            if votes[other] >= max(4, 0.25 * total, 1.5 * votes[batch.language]):
                doubts.setdefault(
                    other,
                    f"{name} looks like {language_name(other)} but is being read as "
                    f"{language_name(batch.language)}. Set the language to {other}, or to auto.",
                )
    return doubts


def _votes(text: str) -> tuple[Counter[str], int]:
    """How many of the opening words are stop words of each language, and how many there are."""
    counts = Counter(_WORD.findall(fold(text[:_SAMPLE]).casefold()))
    languages_of = _languages_of_stop_words()
    votes: Counter[str] = Counter()
    for word, count in counts.items():
        for language in languages_of.get(word, ()):
            # Single letters are symbols and initials as often as they are words.
            votes[language] += count if len(word) > 1 else 1
    return votes, counts.total()


def _likeliest(votes: Counter[str]) -> str:
    return max(
        (*_BY_PRIORITY, *NAMES),
        key=lambda code: votes[code] * (_TAGGED_BONUS if code in TAGGED else 1),
    )


@cache
def _languages_of_stop_words() -> dict[str, list[str]]:
    languages_of = defaultdict(list)
    for language in NAMES:
        for word in stop_words(language):
            languages_of[word].append(language)
    return dict(languages_of)
