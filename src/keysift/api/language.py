"""Settling which language a collection is in."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from keysift.analysis.detection import detect_language
from keysift.languages import language_code

AUTO = "auto"
_SAMPLED_TEXTS = 50


def language_or_auto(language: str) -> str:
    return AUTO if str(language).strip().lower() == AUTO else language_code(language)


def resolve_language(language: str | None, texts: Iterable[str | None]) -> str:
    """A language's code. `auto` is that of most of the first texts; None is English."""
    code = language_or_auto(language or "en")
    if code != AUTO:
        return code
    votes = Counter(map(detect_language, islice(filter(None, texts), _SAMPLED_TEXTS)))
    return votes.most_common(1)[0][0] if votes else "en"
